//! The grid, and what a launch reports.

use crate::files::{assert_prints, with_kernel};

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
    let sandbox = with_kernel(
        "kernel void k(global int *n, global int *x) { x[get_global_id(0)] = atomic_inc(n); }",
    );
    let order = |flags| {
        let line = format!("gcnlib run k.cl --global 16 --local 2 0 zeros:16 --print x {flags}");
        sandbox.ok(&line).text()
    };
    assert_eq!(order("--seed 1 --threads 1"), order("--seed 1 --threads 2"));
    assert_ne!(order("--seed 1"), order("--seed 2"));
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
