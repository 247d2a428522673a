use gcnlib::emit::Space;
use gcnlib::sim::{Grid, Memory};

use crate::{assert_says, bare, kernel};

#[test]
fn what_has_no_model_is_named() {
    for (body, words) in [
        (
            "call void @llvm.amdgcn.s.ttracedata(i32 1)",
            "llvm.amdgcn.s.ttracedata has no model",
        ),
        (
            "store volatile double 2.0, ptr null",
            "there is no buffer at 0x0",
        ),
        (
            "%y = call double @llvm.pow.f64(double %x, double %x)\n store double %y, ptr @g",
            "llvm.pow.f64 has no model",
        ),
        (
            "call float @sinf(float 1.0)",
            "no linked file defines the function sinf",
        ),
        (
            "call void asm sideeffect \"s_nop 0\", \"\"()",
            "the inline assembly 's_nop 0' has no model",
        ),
        ("call void @llvm.trap()", "trapped"),
    ] {
        let ir = format!(
            "@g = global double 0.0\n declare float @sinf(float)\n \
             define void @f(double %x) {{ {body}\n ret void }}"
        );
        assert_says(
            bare("gfx900", &ir)
                .compile(["f"])
                .unwrap()
                .call("f")
                .all(2f64)
                .run::<()>(),
            words,
        );
    }
    assert_says(
        bare("gfx900", "").compile(["f"]),
        "no linked file defines the function f",
    );
    assert_says(
        bare("gfx900", "nonsense").compile(["f"]),
        "expected top-level entity",
    );
}

#[test]
fn wrong_calls_are_refused() {
    let program = bare("gfx900", "define i32 @f(i32 %a, i32 %b) { ret i32 %a }")
        .compile(["f"])
        .unwrap();
    assert_says(
        program.call("g").run::<u32>(),
        "g: it is not among the names",
    );
    assert_says(
        program.call("f").all(1).run::<u32>(),
        "takes 2 arguments, not 1",
    );
    assert_says(
        program.call("f").all(1).all(1u8).run::<u32>(),
        "argument 2 has 1 bytes",
    );
    assert_says(
        program.call("f").each(&[1, 2]).each(&[1]).run::<u32>(),
        "not 2 times 4",
    );
    assert_says(
        program.call("f").all(1).all(1).run::<u64>(),
        "result has 4 bytes",
    );
    assert_says(
        program
            .call("f")
            .all(1)
            .all(1)
            .grid(Grid::new([8], [0]))
            .run::<u32>(),
        "a group has 1 to 1024",
    );
    assert!(
        program
            .call("f")
            .each::<u32>(&[])
            .all(1)
            .run::<u32>()
            .unwrap()
            .is_empty()
    );
}

#[test]
fn a_barrier_that_some_never_reach_is_an_error() {
    let source = "kernel void k(uint n) { if (get_local_id(0) < n) barrier(CLK_LOCAL_MEM_FENCE); }";
    let program = kernel("gfx1100", "-O2", source);
    let launch = |reaching: u32| {
        program
            .call("k")
            .all(reaching)
            .grid(Grid::new([64], [64]))
            .run::<()>()
    };
    launch(64).unwrap();
    assert_says(
        launch(5),
        "work-item [5, 0, 0] of group [0, 0, 0] never reaches a barrier",
    );
    assert_says(
        launch(32),
        "work-item [32, 0, 0] of group [0, 0, 0] never reaches a barrier",
    );
}

#[test]
fn waiting_for_a_lane_of_ones_own_wave_hangs() {
    let source = "kernel void k(global int *lock) { \
        while (atomic_cmpxchg(lock, 0, 1)) {} atomic_xchg(lock, 0); }";
    let program = kernel("gfx1100", "-O2", source);
    let mut memory = Memory::new();
    let lock = memory.allocate(Space::Global, &[0]).unwrap();
    let mut launch = |group| {
        program
            .call("k")
            .all(lock)
            .grid(Grid::new([2], [group]))
            .shuffled(1)
            .run_in::<()>(&mut memory)
    };
    launch(1).unwrap();
    assert_says(launch(2), "it hangs");
}
