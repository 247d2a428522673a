//! The grid, and what a launch reports.

use crate::files::{assert_prints, with_kernel};
use crate::sandbox::Sandbox;

#[test]
fn groups_are_chosen_and_checked_as_by_a_runtime() {
    let sandbox = with_kernel(
        "#define BODY { if (get_global_id(0) + get_global_id(1) == 0) *size = (int2)(get_local_size(0), get_local_size(1)); }
        kernel void loose(global int2 *size) BODY
        __attribute__((reqd_work_group_size(4, 2, 1))) kernel void fixed(global int2 *size) BODY",
    );
    let run = "k.cl zeros:1 --print size --kernel";
    for (flags, size) in [
        ("loose --global 300", "150,1\n"),
        ("loose --global 34,45", "2,15\n"),
        ("fixed --global 8,8", "4,2\n"),
        ("loose --global 10 --local 4 -- -cl-std=CL2.0", "4,1\n"),
    ] {
        assert_prints(&sandbox, &format!("{run} {flags}"), size);
    }
    for (flags, cause) in [
        ("loose --global 10 --local 4", "give --global 12"),
        (
            "loose --global 4294967295 --local 2",
            "give --global 4294967294",
        ),
        ("loose --global 512 --local 512", "up to 256 work-items"),
        ("loose --global 8 --local 2,2", "more dimensions"),
        ("loose --global 100000,100000", "not 10000000000"),
        ("fixed --global 8,8 --local 8,1", "requires --local 4,2,1"),
    ] {
        sandbox.fails(&format!("gcnlib run {run} {flags}"), &[cause]);
    }
    for flags in [
        "",
        "--global 0",
        "--global 1,1,1,1",
        "--global 1 --save size",
        "--global 1 --threads 0",
    ] {
        let finished = sandbox.sh(&format!("gcnlib run {run} loose {flags}"));
        assert_eq!(finished.status.code(), Some(2), "{flags}");
    }
}

#[test]
fn local_memory_is_an_argument() {
    let sandbox = with_kernel(
        "kernel void k(global int *x, local int *l) {
            size_t i = get_local_id(0);
            l[i] = x[i];
            barrier(CLK_LOCAL_MEM_FENCE);
            x[i] = l[3 - i];
        }",
    );
    assert_prints(
        &sandbox,
        "k.cl --global 4 1,2,3,4 local:16 --print x",
        "4,3,2,1\n",
    );
    sandbox.fails(
        "gcnlib run k.cl --global 4 1,2,3,4 local:12",
        &["out of bounds"],
    );
}

#[test]
fn a_seed_decides_the_order() {
    // Only groups that cannot meet are spread over threads.
    let sandbox = with_kernel(
        "kernel void meeting(global int *n, global int *x) { x[get_global_id(0)] = atomic_inc(n); }
        kernel void apart(global int *unused, global int *x) {
            local int n;
            if (get_local_id(0) == 0) n = 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            x[get_global_id(0)] = atomic_inc(&n);
        }",
    );
    let order = |kernel, flags| {
        let run = "gcnlib run k.cl --global 8192 --local 128 0 zeros:8192 --print x";
        sandbox
            .ok(&format!("{run} --kernel {kernel} {flags}"))
            .text()
    };
    for kernel in ["meeting", "apart"] {
        let first = order(kernel, "--seed 1 --threads 1");
        assert!(first == order(kernel, "--seed 1 --threads 4"), "{kernel}");
        assert!(first != order(kernel, "--seed 2"), "{kernel}");
    }
    // These are more work-items than can have a stack at once.
    let line = "k.cl --kernel meeting --global 65536 0 zeros:65536 --seed 1 --print n";
    assert_prints(&sandbox, line, "65536\n");
}

#[test]
fn the_flags_for_arithmetic_reach_the_model() {
    let sandbox =
        with_kernel("kernel void k(global float *x) { x[0] *= x[1]; x[1] = native_recip(x[2]); }");
    for (flags, expected) in [
        ("", "5.877472e-39,0.33333334,3\n"),
        ("--flush", "0,0.33333334,3\n"),
        ("--approximation low", "5.877472e-39,0.3333333,3\n"),
    ] {
        let line = format!("k.cl --global 1 0x1p-126,0.5,3 --print x {flags}");
        assert_prints(&sandbox, &line, expected);
    }
}

#[test]
fn a_service_that_is_not_foreseen_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "k.ll",
        "declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
        define amdgpu_kernel void @k(i64 %offset) {
            %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
            %place = getelementptr i8, ptr addrspace(4) %arguments, i64 %offset
            %service = load ptr addrspace(1), ptr addrspace(4) %place
            store i32 1, ptr addrspace(1) %service
            ret void
        }",
    );
    sandbox.fails(
        "gcnlib run k.ll --global 1 88",
        &["IR with no device library linked"],
    );
}

#[test]
fn a_fault_names_its_line_and_its_argument() {
    let sandbox = with_kernel("kernel void k(global int *a, global int *b) {\n b[-1] = *a;\n}");
    let words = [
        "gcnlib: k.cl:3",
        "out of bounds",
        "work-item [0, 0, 0]",
        "write",
        "(b)",
    ];
    sandbox.fails("gcnlib run k.cl --global 1 zeros:4 zeros:4", &words);
}

#[test]
fn an_inline_function_needs_no_other_definition() {
    let sandbox = with_kernel(
        "inline int twice(int x) { return 2 * x; }
        __inline int next(int x) { return x + 1; }
        __inline__ int same(int x) { return x; }
        kernel void k(global int *p) { *p = same(next(twice(*p))); }",
    );
    assert_prints(&sandbox, "k.cl --global 1 3 --print p", "7\n");
}

#[test]
fn checks_are_on_unless_turned_off() {
    let sandbox = with_kernel(
        "kernel void racing(global int *x, local int *l) { *x = get_global_id(0); }
        kernel void early(global int *x, local int *l) { if (*l) x[get_global_id(0)] = 1; }",
    );
    for (kernel, word, off, other) in [
        ("racing", "race", "--no-race-check", "--no-unwritten-check"),
        (
            "early",
            "nothing has written",
            "--no-unwritten-check",
            "--no-race-check",
        ),
    ] {
        let run = format!("gcnlib run k.cl --global 2 zeros:2 local:4 --kernel {kernel}");
        sandbox.fails(&format!("{run} {other}"), &[word]);
        sandbox.ok(&format!("{run} {off}"));
    }
}
