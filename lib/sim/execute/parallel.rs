//! Groups that cannot meet, on several threads.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::Launch;
use super::worker::{Machine, Worker};
use crate::sim::Fault;
use crate::sim::check::SharedShadow;
use crate::sim::device::{Buffers, Hardware};

/// A thread takes groups in batches. These two keep a batch long enough to be worth its trip to the
/// queue, and short enough that all threads end together.
const MOST_ITEMS_IN_BATCH: usize = 4096;
const LEAST_BATCHES_FOR_THREAD: usize = 32;

/// The device as one of the threads has it. Such groups use no hardware beyond memory, and no host.
struct Apart<'a> {
    buffers: &'a Buffers,
    unused: Hardware,
}

impl Machine for Apart<'_> {
    fn parts(&mut self) -> (&Buffers, &mut Hardware) {
        (self.buffers, &mut self.unused)
    }

    fn serve(&mut self) -> Result<(), Fault> {
        Ok(())
    }
}

/// The groups that are still to run.
struct Queue {
    batch: u64,
    next: AtomicU64,
    /// The number of groups, or of the first that is known to have a fault.
    end: AtomicU32,
    ended: AtomicU64,
}

/// Gives the fault of the first group that has one, as a single thread would.
pub(super) fn run(
    launch: &Launch,
    buffers: &Buffers,
    shadow: &SharedShadow,
    threads: usize,
) -> Result<(), Fault> {
    let groups = launch.grid.group_count();
    let longest = MOST_ITEMS_IN_BATCH / launch.grid.items_in_group();
    let batch = groups as usize / (threads * LEAST_BATCHES_FOR_THREAD);
    let queue = Queue {
        batch: batch.clamp(1, longest) as u64,
        next: 0.into(),
        end: groups.into(),
        ended: 0.into(),
    };
    let work = || launch.with_worker(shadow, |worker| queue.drain(launch, buffers, worker));
    let faults = thread::scope(|scope| {
        // If the system gives fewer threads, those do all the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut faults = vec![work()];
        for helper in helpers {
            faults.push(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        faults
    });
    let first = faults.into_iter().flatten().min_by_key(|(group, _)| *group);
    first.map_or(Ok(()), |(_, fault)| Err(fault))
}

impl Queue {
    /// Runs groups until there are no more, or gives one that has a fault.
    fn drain(
        &self,
        launch: &Launch,
        buffers: &Buffers,
        worker: &mut Worker,
    ) -> Option<(u32, Fault)> {
        let mut machine = Apart {
            buffers,
            unused: Hardware::default(),
        };
        loop {
            let first = self.next.fetch_add(self.batch, Relaxed);
            let end = (first + self.batch).min(self.end.load(Relaxed).into());
            if first >= end {
                return None;
            }
            for group in first as u32..end as u32 {
                let random = launch.random(group);
                if let Err(fault) = worker.run(&mut machine, group..group + 1, random) {
                    self.end.fetch_min(group, Relaxed);
                    return Some((group, fault));
                }
            }
            let count = end - first;
            (launch.progress)(self.ended.fetch_add(count, Relaxed) + count);
        }
    }
}
