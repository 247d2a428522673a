//! What is particular to `cl_ext_float_atomics`: contention, and the choice of instructions.
//! `atomics.rs` checks the result of each function.

use gcnlib::Library;
use gcnlib::emit::{F16, F32, F64, Space};
use gcnlib::sim::{Grid, Memory};

use crate::support::clang::{Clang, extensions_flag};
use crate::support::numbers::{Number, lane_size};
use crate::support::shipped::{Compilation, with_each_clang};
use crate::support::{model, target};

const RELAXED: u32 = 0;
const DEVICE: u32 = 2;
const ALL_DEVICES: u32 = 3;

/// Each work-item adds 1, so the old values are those of a count.
#[test]
fn no_addition_is_lost_and_each_sees_another_value() {
    const ITEMS: u32 = 200;
    let library = Library::new();
    for ty in [F16, F32, F64] {
        let signature = format!(
            "atomic_fetch_add_explicit(volatile generic atomic_{ty} *, {ty}, memory_order, \
             memory_scope)"
        );
        let name = library.find(&signature).unwrap().name();
        let program = model::ours(&target("gfx942")).compile([name]).unwrap();
        let bytes = |x| Number::pack(&[Number::from_float(ty, x)]);
        for space in [Space::Global, Space::Local] {
            for scope in [DEVICE, ALL_DEVICES] {
                let mut memory = Memory::new();
                let sum = memory.allocate(space, &bytes(0.0)).unwrap();
                let ones = bytes(1.0).repeat(ITEMS as usize);
                let call = program.call(name).all(sum).each(&ones);
                let call = call
                    .all(RELAXED)
                    .all(scope)
                    .grid(Grid::new([ITEMS], [ITEMS]));
                let mut seen = call.shuffled(1).run_in::<u8>(&mut memory).unwrap();
                seen.extend(memory.read::<u8>(sum, lane_size(ty)).unwrap());
                let mut seen =
                    Vec::from_iter(Number::unpack(ty, &seen).iter().map(|it| it.float()));
                seen.sort_by(f64::total_cmp);
                let count = Vec::from_iter((0..=ITEMS).map(f64::from));
                assert_eq!(seen, count, "{ty} in {space:?}, scope {scope}");
            }
        }
    }
}

/// Without `opencl-c.h`, clang declares the stored value as an `atomic_half`.
fn the_store_of_a_half_that_clang_declares_stores_it(clang: &Clang, gpu: &str) {
    let source = "kernel void k(global atomic_half *p) {
        atomic_store(p, 1.5h);
        atomic_store_explicit(p + 1, -2.0h, memory_order_release);
        atomic_store_explicit(p + 3, 0.25h, memory_order_relaxed, memory_scope_device);
    }";
    let compilation = Compilation::new(clang, target(gpu));
    let ir = compilation.listing(source, &["-emit-llvm", &extensions_flag()]);
    let program = compilation.model_of_ir(&ir).compile(["k"]).unwrap();
    let mut memory = Memory::new();
    let halves = memory.allocate(Space::Global, &[7u16; 4]).unwrap();
    let launch = program.call("k").all(halves).grid(Grid::new([1], [1]));
    launch.run_in::<()>(&mut memory).unwrap();
    let stored = memory.read::<u16>(halves, 4).unwrap();
    assert_eq!(stored, [0x3e00, 0xc000, 7, 0x3400]);
}
with_each_clang!(the_store_of_a_half_that_clang_declares_stores_it, 19: "gfx942", 22: "gfx1100", 23: "gfx1201");

/// An update, the type and the address space of its object, and its scope.
const UPDATES: [[&str; 4]; 16] = [
    ["add", "float", "local", "work_group"],
    ["sub", "float", "local", "all_svm_devices"],
    ["max", "double", "local", "work_group"],
    ["add", "float", "global", "device"],
    ["sub", "double", "global", "device"],
    ["min", "float", "global", "device"],
    ["add", "float", "global", "all_svm_devices"],
    ["add", "double", "generic", "all_svm_devices"],
    ["add", "half", "global", "device"],
    ["add", "double", "local", "work_group"],
    ["min", "double", "global", "device"],
    ["max", "double", "global", "device"],
    ["add", "float", "generic", "device"],
    ["max", "float", "generic", "device"],
    ["add", "double", "generic", "device"],
    ["min", "double", "generic", "device"],
];

/// For each of [`UPDATES`], `I` if it becomes an instruction and `L` if a loop.
fn choices(compilation: &Compilation) -> String {
    let function = |(number, [update, ty, space, scope]): (usize, [&str; 4])| {
        let params = format!("volatile {space} atomic_{ty} *p, {ty} x");
        let name = format!("atomic_fetch_{update}_explicit");
        format!(
            "{ty} __attribute__((overloadable)) {name}({params}, memory_order, memory_scope);
             {ty} update{number}({params}) {{
                 return {name}(p, x, memory_order_relaxed, memory_scope_{scope});
             }}\n"
        )
    };
    let source = String::from_iter(UPDATES.into_iter().enumerate().map(function));
    let listing = compilation.listing(&source, &[]);
    let choice = |function: &str| {
        let code = function.split(".Lfunc_end").next().unwrap();
        let loops = ["_cmpswap", "_cmpst"].iter().any(|it| code.contains(it));
        assert!(
            code.contains("_atomic_") || code.contains("\tds_"),
            "{code}"
        );
        if loops { 'L' } else { 'I' }
    };
    listing.split("\nupdate").skip(1).map(choice).collect()
}

/// Global memory may be the host's. Only gfx942 and gfx12 reach that with their instructions, and
/// then only within the device.
fn instructions_are_used_only_where_they_are_right(
    clang: &Clang,
    [on_gfx942, on_gfx1201]: [&str; 2],
) {
    for (gpu, expected) in [
        ("gfx700", "LLILLLLLLLLLLLLL"),
        ("gfx803", "IIILLLLLLLLLLLLL"),
        ("gfx90a", "IIILLLLLLILLLLLL"),
        ("gfx942", on_gfx942),
        ("gfx1030", "IIILLLLLLLLLLLLL"),
        ("gfx1100", "IIILLLLLLLLLLLLL"),
        ("gfx1201", on_gfx1201),
    ] {
        let compilation = Compilation::new(clang, target(gpu));
        assert_eq!(choices(&compilation), expected, "{compilation}");
    }
}
with_each_clang!(
    instructions_are_used_only_where_they_are_right,
    19: ["IIIIILLLLILLILIL", "IIILLLLLLLLLLLLL"],
    22: ["IIIIILLLLIIIILII", "IIIILILLLLLLIILL"],
    23: ["IIIIILLLLIIIILII", "IIIILILLLLLLIILL"],
);
