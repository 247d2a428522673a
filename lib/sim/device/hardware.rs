//! What the GPU keeps outside memory: its clock, its interrupts, and the barriers of global wave
//! sync.

use std::collections::{HashMap, HashSet};

use crate::sim::Fault;

/// A wave, by its group and its first work-item.
pub(in crate::sim) type WaveName = [[u32; 3]; 2];

#[derive(Default)]
pub(in crate::sim) struct Hardware {
    /// The events that have interrupted the host.
    pub interrupts: Vec<u32>,
    /// Whether a wait has come nearer to its end since the last turn, with no change in memory: the
    /// clock has moved, or the host is at work on an answer.
    pub time_has_passed: bool,
    ticks: u64,
    barriers: HashMap<u32, Barrier>,
}

#[derive(Default)]
struct Barrier {
    /// How many waves must wait before the next one releases them.
    others: u32,
    waiting: HashSet<WaveName>,
    released: HashSet<WaveName>,
}

impl Hardware {
    /// Reads the clock of constant rate, which moves only when it is read.
    pub fn tick(&mut self) -> u64 {
        /// A microsecond on most GPUs.
        const TICKS_PER_READ: u64 = 100;
        self.ticks += TICKS_PER_READ;
        self.time_has_passed = true;
        self.ticks
    }

    pub fn set_up_barrier(&mut self, resource: u32, others: u32) {
        self.barriers.insert(
            resource,
            Barrier {
                others,
                ..Barrier::default()
            },
        );
    }

    /// Whether `wave` may go on. The wave that completes a round says how many `others` the next
    /// one has.
    pub fn pass_barrier(
        &mut self,
        resource: u32,
        others: u32,
        wave: WaveName,
    ) -> Result<bool, Fault> {
        let barrier = self
            .barriers
            .get_mut(&resource)
            .ok_or_else(|| Fault::illegal(format!("barrier {resource} was never set up")))?;
        if !barrier.released.contains(&wave)
            && barrier.waiting.insert(wave)
            && barrier.waiting.len() as u32 > barrier.others
        {
            barrier.released.extend(barrier.waiting.drain());
            barrier.others = others;
        }
        Ok(barrier.released.remove(&wave))
    }
}
