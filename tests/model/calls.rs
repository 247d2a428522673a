//! Calls through pointers, recursion, and structures by value.

use gcnlib::sim::{FaultKind, Program};

use crate::bare;
use crate::rig::{fault_of, hip, launch};

/// The kernel as clang 19 makes it at -O0, and as clang 22 does at -O0 and -O2.
fn programs(definitions: &str, body: &str) -> [Program; 3] {
    [(19, "-O0"), (22, "-O0"), (22, "-O2")]
        .map(|(version, level)| hip(version, level, definitions, body))
}

#[track_caller]
pub fn assert_gives(definitions: &str, body: &str, expected: &[i32]) {
    for program in programs(definitions, body) {
        let size = expected.len() as u32;
        assert_eq!(
            launch(&program, size, size).unwrap()[..expected.len()],
            *expected
        );
    }
}

#[test]
fn lanes_call_different_functions_through_a_table() {
    let definitions = "int twice(signed char x) { return 2 * x; }
        int voters(signed char) { return __builtin_amdgcn_ballot_w32(true); }";
    let body = "static int (*volatile table[])(signed char) = {twice, voters};
        auto function = table[id % 2];
        out[id] = function(-id);";
    assert_gives(definitions, body, &[0, 0b1010, -4, 0b1010]);
}

#[test]
fn virtual_calls_reach_their_class() {
    let definitions = "extern \"C\" __attribute__((device)) void __cxa_pure_virtual();
        struct Triple { long a, b, c, d, e, f, g, h, i, j; };
        struct Shape { virtual Triple area(Triple scale) const = 0; };
        struct Square : Shape { Triple area(Triple s) const override { s.j *= 4; return s; } };
        struct Line : Shape { Triple area(Triple s) const override { s.j = 0; return s; } };";
    let body = "Square square; Line line;
        const Shape *volatile shape = id % 2 ? (Shape *)&square : &line;
        Triple scale = {.j = id};
        out[id] = 10 * shape->area(scale).j + scale.j;";
    assert_gives(definitions, body, &[0, 41, 2, 123]);
}

#[test]
fn a_wild_function_pointer_is_a_fault() {
    let definitions = "int one() { return 1; }";
    let body = "int (*volatile f)() = id < 2 ? one : (int (*)())(long)out; out[id] = f();";
    for program in programs(definitions, body) {
        assert_eq!(launch(&program, 2, 2).unwrap()[..2], [1, 1]);
        let fault = fault_of(launch(&program, 3, 3), FaultKind::Illegal);
        assert!(
            fault.to_string().contains("pointer to no function"),
            "{fault}"
        );
    }
}

#[test]
fn functions_recurse_alone_and_in_pairs() {
    let definitions =
        "int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
        int down(int *n);
        int up(int *n) { int less = *n - 1; return *n ? 3 * down(&less) % 1000 : 1; }
        int down(int *n) { int less = *n - 1; return *n ? 1 + up(&less) : 0; }";
    let body = "int n = id; out[id] = 100 * fibonacci(10 + id) + up(&n);";
    assert_gives(definitions, body, &[5501, 8900, 14406, 23303]);
}

#[test]
fn a_recursion_without_end_is_a_fault() {
    let definitions = "int depth(int n) { return n ? 1 + depth(n - 1) : 0; }";
    let program = hip(22, "-O0", definitions, "out[id] = depth(id ? -1 : 5000);");
    assert_eq!(launch(&program, 1, 1).unwrap()[0], 5000);
    fault_of(launch(&program, 2, 2), FaultKind::StackOverflow);
}

#[test]
fn a_byval_argument_is_the_callees_own_copy() {
    let ir = "target datalayout = \"A5\"
        define i32 @bump(ptr addrspace(5) byval([2 x i32]) %pair) {
            %old = atomicrmw add ptr addrspace(5) %pair, i32 1 monotonic
            ret i32 %old
        }
        define i32 @f(i32 %x) {
            %pair = alloca [2 x i32], addrspace(5)
            store i32 %x, ptr addrspace(5) %pair
            call i32 @bump(ptr addrspace(5) byval([2 x i32]) %pair)
            %again = call i32 @bump(ptr addrspace(5) byval([2 x i32]) %pair)
            ret i32 %again
        }";
    let program = bare("gfx900", ir).compile(["f", "bump"]).unwrap();
    assert_eq!(program.call("f").all(7).run::<i32>().unwrap(), [7]);
    assert_eq!(program.call("bump").all([8, 9]).run::<i32>().unwrap(), [8]);
}
