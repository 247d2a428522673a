//! What a fault tells.

use gcnlib::emit::Space;
use gcnlib::sim::{Access, Culprit, FaultKind, Grid, Memory};

use crate::rig::{LENGTH, fault_of, hip, launch, launch_with, opencl};
use crate::{bare, kernel};

#[test]
fn it_has_the_line_the_work_item_the_argument_and_the_direction() {
    for level in ["-O0", "-O2"] {
        for (statement, access) in [
            ("out[id] = 1;", Access::Write),
            ("out[0] = out[id];", Access::Read),
            // These two go wrong within the library.
            ("atomic_inc(out + id);", Access::Update),
            ("vstore2((int2)1, 0, out + id - 1);", Access::Write),
        ] {
            let program = opencl(level, &format!("if (me == 5)\n\n{statement}"));
            let grid = |last: u64| Grid::new([16], [8]).offset([last - 13]);
            let last = LENGTH as u64 - 1;
            launch_with(&program, grid(last), |call| call).unwrap();
            let outcome = launch_with(&program, grid(last + 1), |call| call);
            let fault = fault_of(outcome, FaultKind::OutOfBounds);

            let location = fault.location().unwrap();
            assert!(
                location.file.ends_with("kernel.cl") && location.line == 3,
                "{fault}"
            );
            let item = fault.work_item().unwrap();
            assert_eq!(item.global_id, [last + 1, 0, 0]);
            assert_eq!((item.local_id, item.group_id), ([5, 0, 0], [1, 0, 0]));
            assert_eq!((fault.access(), fault.argument()), (Some(access), Some(0)));
            assert_eq!(fault.kind().culprit(), Culprit::Kernel);
            let report = fault.to_string();
            assert!(report.starts_with(&format!("{location}: k: ")), "{report}");
            assert!(
                report.ends_with(&format!("{access} of argument 1 (out)")),
                "{report}"
            );
        }
    }
}

#[test]
fn it_blames_the_argument_that_was_indexed() {
    let source = "kernel void k(global int *a, local int *b, global int *c, int3 i) {
        a[i.x] = 1; *(volatile local int *)&b[i.y] = 2; c[i.z] = 3; }";
    let program = kernel("gfx900", "-O2", source);
    let mut memory = Memory::new();
    let [a, c] = [(); 2].map(|()| memory.allocate(Space::Global, &[0]).unwrap());
    for (argument, stray) in (0..3).flat_map(|argument| [(argument, -1), (argument, 1)]) {
        let mut indices = [0; 3];
        indices[argument] = stray;
        let call = program.call("k").all(a).local(4).all(c).all(indices);
        let fault = fault_of(call.launch::<()>(&mut memory), FaultKind::OutOfBounds);
        assert_eq!(fault.argument(), Some(argument));
    }
}

#[test]
fn what_the_optimiser_calls_undefined_is_a_fault_and_no_crash() {
    for (level, body, kind) in [
        ("-O2", "global int *p; *p = 1;", FaultKind::Illegal),
        (
            "-O2",
            "int x; if (x) out[0] = 1; else out[1] = 2;",
            FaultKind::Illegal,
        ),
        (
            "-O0",
            "global int *p; if (id == 1) *p = 1;",
            FaultKind::OutOfBounds,
        ),
        (
            "-O0",
            "int *p = 0; if (id == 1) *p = 1;",
            FaultKind::OutOfBounds,
        ),
        (
            "-O0",
            "if (id == 1) __builtin_unreachable();",
            FaultKind::Illegal,
        ),
    ] {
        let program = opencl(level, body);
        fault_of(launch(&program, 2, 2), kind);
        assert_eq!(launch(&program, 1, 1).is_ok(), level == "-O0", "{body}");
    }
}

#[test]
fn a_long_loop_of_atomics_that_change_nothing_is_no_hang() {
    let counts = opencl(
        "-O2",
        "for (int i = 0; i < 30000; i++) atomic_max(out, i & 7);",
    );
    assert_eq!(launch(&counts, 1, 1).unwrap()[0], 7);
    let spins = opencl("-O2", "\nwhile (atomic_max(out, 7) < 8) {}");
    let fault = fault_of(launch(&spins, 1, 1), FaultKind::Hang);
    assert_eq!(fault.location().unwrap().line, 2);
}

#[test]
fn a_variable_is_named_as_in_the_source() {
    let program = hip(
        22,
        "-O0",
        "",
        "static __attribute__((shared)) int tile[2]; tile[id] = 1;",
    );
    let report = fault_of(launch(&program, 3, 3), FaultKind::OutOfBounds).to_string();
    assert!(
        report.ends_with("a write of the variable k::tile"),
        "{report}"
    );
}

#[test]
fn a_missed_barrier_has_the_barriers_line() {
    let program = opencl(
        "-O0",
        "if (me != 40)\nbarrier(CLK_LOCAL_MEM_FENCE);\nout[id] = 1;",
    );
    launch(&program, 40, 40).unwrap();
    let fault = fault_of(launch(&program, 64, 64), FaultKind::MissedBarrier);
    assert_eq!(fault.location().unwrap().line, 2);
    assert_eq!(fault.work_item().unwrap().local_id, [40, 0, 0]);
}

#[test]
fn a_missing_printf_buffer_is_the_callers_fault() {
    let fault = fault_of(
        launch(&opencl("-O2", "printf(\"%d\", id);"), 1, 1),
        FaultKind::MissingService,
    );
    assert_eq!(fault.kind().culprit(), Culprit::Caller);
    assert!(fault.to_string().contains("Service::Printf"), "{fault}");
    let null = opencl("-O0", "global int *p = 0; p[1] = 1;");
    fault_of(launch(&null, 1, 1), FaultKind::OutOfBounds);
}

#[test]
fn what_has_no_model_is_not_the_kernels_fault() {
    for body in [
        "call void asm sideeffect \"s_nop 0\", \"\"()",
        "%x = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float 1.0, float 1.0, \
            <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
        store <4 x float> %x, ptr @g",
        // A lane's operation and a wave's, on types that their models do not know.
        "%x = call i128 @llvm.amdgcn.frexp.exp.i128.f32(float 1.0)\n store i128 %x, ptr @g",
        "%x = call i128 @llvm.amdgcn.ballot.i128(i1 true)\n store i128 %x, ptr @g",
    ] {
        let ir = format!("@g = global i128 0, align 16\n define void @f() {{ {body}\n ret void }}");
        let program = bare("gfx908", &ir).compile(["f"]).unwrap();
        let outcome = program.call("f").launch::<()>(&mut Memory::new());
        let fault = fault_of(outcome, FaultKind::NoModel);
        assert_eq!(fault.kind().culprit(), Culprit::Model);
    }
}
