//! The state of a running group.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::Launch;
use super::thread::Thread;
use crate::sim::Fault;
use crate::sim::device::{Buffer, PrivateMemory};
use crate::sim::grid::positions;
use crate::sim::lane::Registers;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum State {
    #[default]
    Ready,
    Waiting,
    AtBarrier,
    Ended,
}

#[derive(Default)]
pub(super) struct Item {
    pub state: State,
    /// `None` before it begins and after it ends.
    pub thread: Option<Thread>,
    /// The positions of the calls that it is in.
    pub path: Vec<u32>,
    pub private: PrivateMemory,
}

impl Item {
    /// Where it waits, if it does: its path, and then its position in the last function.
    #[inline]
    pub fn place(&self) -> Option<(&[u32], u32)> {
        let stop = self.thread.as_ref()?.stop?;
        (self.state == State::Waiting).then_some((&self.path, stop.position))
    }
}

/// A hash of all that the lanes of a wave hold.
pub(super) fn sum_up(wave: &[Item]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for item in wave {
        item.thread.as_ref().map(Thread::frames).hash(&mut hasher);
        for variable in item.private.variables() {
            variable.to_vec().hash(&mut hasher);
        }
    }
    hasher.finish()
}

/// One serves for many groups in a row, since its parts cost more to make than to reset.
pub(super) struct Group {
    pub number: u32,
    pub id: [u32; 3],
    pub local: Vec<Buffer>,
    pub items: Vec<Item>,
    /// One for each item. Compiled code holds their addresses.
    pub registers: Vec<Registers>,
    /// How many of its items are at a barrier, and how many have ended.
    pub at_barrier: usize,
    pub ended: usize,
}

impl Group {
    pub fn new(launch: &Launch) -> Result<Group, Fault> {
        Ok(Group {
            number: 0,
            id: [0; 3],
            local: launch.local.buffers()?,
            items: Vec::new(),
            registers: Vec::new(),
            at_barrier: 0,
            ended: 0,
        })
    }

    /// Becomes the group `number` before it begins, with the state of its first `count` items.
    pub fn reset(&mut self, launch: &Launch, number: u32, count: usize) {
        self.number = number;
        self.id = launch.grid.group_id(number);
        self.local.iter_mut().for_each(Buffer::forget);
        self.at_barrier = 0;
        self.ended = 0;

        let ids = positions(launch.grid.size_of(self.id)).take(count);
        self.registers.clear();
        self.registers.extend(ids.map(|(item, id)| Registers {
            item: id.into(),
            item_number: item.into(),
            group: self.id,
            group_number: number,
            packet: launch.packet,
            implicit_arguments: launch.implicit_arguments,
            ..Registers::default()
        }));
        self.items.resize_with(self.registers.len(), Item::default);
        for item in &mut self.items {
            item.state = State::Ready;
        }
    }

    /// The items of each wave.
    pub fn waves(&self, lanes: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let count = self.items.len();
        (0..count)
            .step_by(lanes)
            .map(move |first| first..count.min(first + lanes))
    }
}
