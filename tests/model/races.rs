//! Data races, each beside the kernel that mends it.

use std::num::NonZeroUsize;

use gcnlib::sim::{Access, Call, FaultKind, Grid};

use crate::rig::{fault_of, hip, launch, launch_with, opencl};

const BARRIER: &str = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);";
const FENCE: &str =
    "atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);";

/// `body` is right with `cure` in the place of `CURE`, and races with `flaw` there. Both hold under
/// each kind of schedule.
#[track_caller]
fn twins(grid: [u32; 2], body: &str, cure: &str, flaw: &str) {
    let schedules: [fn(Call) -> Call; 3] = [
        |call| call,
        |call| call.shuffled(3),
        |call| call.threads(NonZeroUsize::new(3).unwrap()),
    ];
    let [right, wrong] = [cure, flaw].map(|text| opencl("-O0", &body.replace("CURE", text)));
    let grid = Grid::new([grid[0]], [grid[1]]);
    for schedule in schedules {
        if let Err(fault) = launch_with(&right, grid, schedule) {
            panic!("{fault}");
        }
        fault_of(launch_with(&wrong, grid, schedule), FaultKind::DataRace);
    }
}

#[test]
fn a_barrier_orders_a_group_whether_it_has_one_wave_or_several() {
    let body = format!("tile[me] = 0; {BARRIER} tile[me] = id; CURE out[id] = tile[me ^ 1];");
    twins([64, 16], &body, BARRIER, "");
    twins([256, 128], &body.replace("^ 1", "^ 64"), BARRIER, "");
}

#[test]
fn a_loop_needs_a_barrier_before_it_writes_again() {
    let body = format!(
        "for (int i = 0; i < 3; i++) {{ tile[me] = i; {BARRIER} out[id] += tile[15 - me]; CURE }}"
    );
    twins([32, 16], &body, BARRIER, "");
}

#[test]
fn a_work_items_own_read_does_not_hide_those_of_others() {
    let body = "out[id + 1] = out[0]; CURE if (me == 63) out[0] += 1;";
    twins([64, 64], body, BARRIER, "");
}

#[test]
fn a_barrier_does_not_order_groups() {
    let body = format!("out[id] = 1; {BARRIER} out[512 + id] = out[CURE];");
    twins([128, 64], &body, "id ^ 32", "id ^ 64");
    let body = format!("int x = out[CURE]; {BARRIER} if (id == 64) out[1] = x + 1;");
    twins([128, 64], &body, "id / 64", "1");
}

#[test]
fn a_sum_needs_an_atomic() {
    twins([128, 32], "CURE", "atomic_add(out, id);", "*out += id;");
    let body = "volatile global int *sum = out; CURE";
    twins([128, 64], body, "atomic_inc(sum);", "*sum += 1;");
    twins([16, 16], body, "atomic_inc(sum);", "*sum += 1;");
}

#[test]
fn a_compare_and_swap_may_begin_with_a_plain_read() {
    let body = "int bin = id % 2, old; do old = out[bin]; while (CURE);";
    let cure = "atomic_cmpxchg(&out[bin], old, old + 1) != old";
    twins([128, 64], body, cure, "atomic_xchg(&out[bin], old + 1) < 0");
    let body = "if (id == 0) atomic_cmpxchg(out, 0, 1); else out[id] = CURE;";
    twins([64, 64], body, "atomic_add(out, 0)", "*out");
    let float_sum = "global float *sum = (global float *)out; union { uint u; float f; } old, new;
        do { old.f = *sum; new.f = old.f + 1; }
        while (atomic_cmpxchg((global uint *)sum, old.u, new.u) != old.u);";
    let out = launch(&opencl("-O0", float_sum), 64, 32).unwrap();
    assert_eq!(f32::from_bits(out[0] as u32), 64.0);
}

#[test]
fn printing_does_not_hide_a_race() {
    let definitions = "extern \"C\" __attribute__((device)) int printf(const char *, ...);";
    let kernel = |add: &str| {
        let print = "printf(\"\\n\");";
        hip(22, "-O0", definitions, &[print, add, print].concat())
    };
    launch(&kernel("out[id] += 1;"), 2, 1).unwrap();
    fault_of(launch(&kernel("out[0] += 1;"), 2, 1), FaultKind::DataRace);
}

#[test]
fn atomics_race_with_plain_accesses() {
    let zero = "if (me < 4) tile[me] = 0;";
    let count = "atomic_inc(tile + me % 4);";
    let read = "out[id] = tile[me % 4];";
    let early = format!("{zero} CURE {count} {BARRIER} {read}");
    let late = format!("{zero} {BARRIER} {count} CURE {read}");
    for body in [early, late] {
        twins([128, 64], &body, BARRIER, "");
    }
}

#[test]
fn writes_of_one_value_do_not_race() {
    twins([128, 32], "*out = CURE;", "7", "id");
    twins([2, 1], "*out = CURE;", "7", "id + 1");
}

#[test]
fn neighbouring_bytes_do_not_race() {
    let body = "if (id == 0) ((global int4 *)out)[1] = 1; ((global char *)out)[CURE] = 5 + id;";
    twins([16, 4], body, "id", "id + 1");
}

#[test]
fn a_wave_is_ordered_by_its_own_barrier_and_other_waves_are_not() {
    let body = format!(
        "tile[me] = 0; {BARRIER} tile[me] = id;
        sub_group_barrier(CLK_LOCAL_MEM_FENCE); out[id] = tile[me ^ CURE];"
    );
    twins([64, 64], &body, "31", "32");
}

#[test]
fn the_last_group_may_read_what_the_others_released() {
    let body = "if (me == 0) {
        out[1 + id] = id; CURE
        if (atomic_inc(out) == 3) { out[500] = out[1] + out[17] + out[33] + out[49]; *out = 0; }
    }";
    twins([64, 16], body, FENCE, "");
}

#[test]
fn a_lock_orders_its_holders() {
    let body = "global atomic_int *lock = (global atomic_int *)out;
        if (me == 0) {
            while (atomic_exchange_explicit(lock, 1, memory_order_acquire)) {}
            out[1] += 1;
            atomic_store_explicit(lock, 0, CURE);
        }";
    twins(
        [256, 32],
        body,
        "memory_order_release",
        "memory_order_relaxed",
    );
}

#[test]
fn the_librarys_group_functions_draw_no_report() {
    let body = "out[id] = work_group_reduce_add(me) + work_group_scan_inclusive_max(me)
            + work_group_broadcast(me, 70) + work_group_any(me == 3) + sub_group_reduce_add(1);
        barrier(CLK_GLOBAL_MEM_FENCE);
        event_t copy = async_work_group_copy(tile, out + id - me, 100, 0);
        wait_group_events(1, &copy);
        out[512 + id] = tile[99 - me];";
    let out = launch(&opencl("-O0", body), 200, 100).unwrap();
    assert_eq!(out[512], 4950 + 99 + 70 + 1 + 4);
}

#[test]
fn a_report_names_both_sides() {
    let program = opencl("-O0", "tile[me] = 1;\nout[id] = tile[0];");
    let fault = fault_of(launch(&program, 8, 8), FaultKind::DataRace);
    assert_eq!(fault.location().unwrap().line, 2);
    assert_eq!(fault.access(), Some(Access::Read));
    assert_eq!(fault.work_item().unwrap().global_id, [1, 0, 0]);
    let report = fault.to_string();
    for words in [
        "a data race on the 4 bytes at offset 0 of a local buffer of 1024",
        "a read of the variable k.tile",
        "it races with a write at ",
        "kernel.cl:1:",
        "by work-item [0, 0, 0] of group [0, 0, 0]",
    ] {
        assert!(report.contains(words), "{report}");
    }
}
