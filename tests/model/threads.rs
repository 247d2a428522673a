//! Groups on several threads.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use gcnlib::emit::Space;
use gcnlib::sim::{Call, Fault, FaultKind, Grid, Memory, Program, Service};

use crate::rig::{LENGTH, fault_of, launch_with, opencl};

fn count(threads: usize) -> NonZeroUsize {
    NonZeroUsize::new(threads).unwrap()
}

/// The outcome under `seed`, which must be the same on 1, 2 and 7 threads.
fn on_any_threads(program: &Program, seed: u64) -> Result<Vec<i32>, Fault> {
    let grid = Grid::new([LENGTH as u32 - 3], [40]);
    let [one, two, seven] = [1, 2, 7].map(|threads| {
        launch_with(program, grid, |call| {
            call.shuffled(seed).threads(count(threads))
        })
    });
    assert!(one == two && one == seven, "{one:?}\n{two:?}\n{seven:?}");
    one
}

#[test]
fn a_seed_decides_the_result_whatever_the_threads() {
    let local = "if (me == 0) *tile = 0; barrier(CLK_LOCAL_MEM_FENCE); out[id] = atomic_inc(tile);";
    let global = "out[id + 1] = atomic_inc(out);";
    for body in [local, global] {
        let program = opencl("-O2", body);
        assert_ne!(
            on_any_threads(&program, 1).unwrap(),
            on_any_threads(&program, 2).unwrap()
        );
    }
}

#[test]
fn the_first_group_with_a_fault_is_reported() {
    // The first of them takes longest to get there.
    let body = "if (id == 200) for (int i = 0; i < 100000; i++) out[id]++;
        if (id >= 200 && me == 0) out[-id] = 1;";
    let fault = fault_of(
        on_any_threads(&opencl("-O0", body), 1),
        FaultKind::OutOfBounds,
    );
    assert_eq!(fault.work_item().unwrap().global_id, [200, 0, 0]);
}

#[test]
fn a_race_between_groups_gets_one_report() {
    let body = "if (id == 0) for (int i = 0; i < 100000; i++) out[id]++;
        if (me == 0) out[1] += id;";
    let fault = fault_of(on_any_threads(&opencl("-O0", body), 1), FaultKind::DataRace);
    assert_eq!(fault.work_item().unwrap().group_id, [1, 0, 0]);
}

#[test]
fn so_does_one_that_the_order_of_the_groups_could_excuse() {
    let body = "if (id == 0) { for (int i = 0; i < 100000; i++) out[9]++; *out = 2; }
        if (id == 40) { *out = 1; *out = 2; }";
    fault_of(on_any_threads(&opencl("-O0", body), 1), FaultKind::DataRace);
}

#[test]
fn a_grid_with_more_work_items_than_stacks_can_be_shuffled() {
    let program = opencl(
        "-O2",
        "barrier(CLK_LOCAL_MEM_FENCE); if (me == 0) atomic_inc(out);",
    );
    let grid = Grid::new([70_000], [100]);
    let launch = |adjust: fn(Call) -> Call| {
        launch_with(&program, grid, |call| {
            adjust(call.shuffled(1).threads(count(2)))
        })
    };
    assert_eq!(launch(|call| call).unwrap()[0], 700);
    fault_of(launch(|call| call.concurrent()), FaultKind::NoModel);
    fault_of(
        launch(|call| call.service(Service::GridSync, 0)),
        FaultKind::NoModel,
    );
}

#[test]
fn without_threads_a_seed_runs_any_grid_at_once() {
    let body = "if (id == 0) while (!atomic_add(out, 0)) {} if (id == 33023) atomic_inc(out);";
    let grid = Grid::new([33_024], [64]);
    let out = launch_with(&opencl("-O2", body), grid, |call| call.shuffled(1));
    assert_eq!(out.unwrap()[0], 1);
}

/// The threads that report progress, and the most groups that they report. Each waits for `expected`
/// of them to come, so that one cannot do all the work before the others start.
fn reporters(body: &str, expected: usize) -> (usize, u64) {
    let seen = Mutex::new((HashSet::new(), 0));
    let came = Condvar::new();
    let report = |groups: u64| {
        let mut seen = seen.lock().unwrap();
        seen.0.insert(thread::current().id());
        seen.1 = groups.max(seen.1);
        came.notify_all();
        let limit = Duration::from_secs(30);
        drop(came.wait_timeout_while(seen, limit, |seen| seen.0.len() < expected));
    };
    let mut memory = Memory::new();
    let out = memory.allocate(Space::Global, &[0; LENGTH]).unwrap();
    let program = opencl("-O2", body);
    let call = program.call("k").all(out).grid(Grid::new([40], [8]));
    let call = call.threads(count(3)).progress(report);
    call.launch::<()>(&mut memory).unwrap();
    let (threads, groups) = seen.into_inner().unwrap();
    (threads.len(), groups)
}

#[test]
fn groups_spread_over_the_threads_unless_they_meet() {
    assert_eq!(reporters("out[id] = work_group_reduce_add(me);", 3), (3, 5));
    assert_eq!(reporters("atomic_inc(out);", 1), (1, 5));
}
