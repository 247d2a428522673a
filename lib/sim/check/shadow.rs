//! The last accesses to each byte of memory.

use std::iter::repeat_n;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::order::Time;
use super::{Actor, Manner};
use crate::sim::Access;

const PAGE_BYTES: u64 = 1024;

/// The most bytes that share one record.
const LARGEST_GRAIN: usize = 16;

/// Enough that threads seldom want the same lock.
const SHARDS: usize = 256;

/// One access.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    group: u32,
    item: u16,
    line: u32,
    pub time: Time,
    pub access: Access,
    pub manner: Manner,
}

// Each grain has up to three, so an `Actor`'s padding is worth saving.
const _: () = assert!(size_of::<Option<Stamp>>() == 16);

impl Stamp {
    pub fn new(actor: Actor, time: Time, access: Access, manner: Manner) -> Stamp {
        let Actor { group, item, line } = actor;
        Stamp {
            group,
            item,
            line,
            time,
            access,
            manner,
        }
    }

    pub fn actor(self) -> Actor {
        Actor {
            group: self.group,
            item: self.item,
            line: self.line,
        }
    }

    /// Whether it conflicts with every other access.
    pub fn is_exclusive(self) -> bool {
        self.access != Access::Read && !self.manner.is_atomic()
    }

    fn conflicts_with(self, other: Stamp) -> bool {
        let both_read = self.access == Access::Read && other.access == Access::Read;
        let both_atomic = self.manner.is_atomic() && other.manner.is_atomic();
        !both_read && !both_atomic
    }
}

/// Of the reads and atomic operations on a grain, the last one, and an older one that is not ordered
/// before that. With the last alone, a work-item's own read would hide all others from its write.
#[derive(Clone, Copy, Default)]
struct Sharers {
    last: Option<Stamp>,
    older: Option<Stamp>,
}

impl Sharers {
    /// It keeps one of another group if it can, since no barrier will order that.
    fn add(&mut self, stamp: Stamp, ordered: impl Fn(Stamp) -> bool) {
        let is_foreign = |it: Option<Stamp>| it.is_some_and(|it| it.group != stamp.group);
        if self.older.is_none_or(ordered) || (is_foreign(self.last) && !is_foreign(self.older)) {
            self.older = self.last;
        }
        self.last = Some(stamp);
    }
}

/// Its bytes are recorded in grains, which are as large as its accesses allow. Each list is empty
/// until there is such an access.
pub(super) struct Page {
    grain: usize,
    writers: Vec<Option<Stamp>>,
    sharers: Vec<Sharers>,
}

impl Default for Page {
    fn default() -> Page {
        Page {
            grain: LARGEST_GRAIN,
            writers: Vec::new(),
            sharers: Vec::new(),
        }
    }
}

fn split<T: Copy>(grains: &mut Vec<T>, parts: usize) {
    *grains = grains.iter().flat_map(|&it| repeat_n(it, parts)).collect();
}

impl Page {
    /// The grains that are exactly `bytes`.
    fn grains(&mut self, bytes: Range<usize>) -> Range<usize> {
        let grain = 1 << (bytes.start | bytes.end | self.grain).trailing_zeros();
        if grain < self.grain {
            split(&mut self.writers, self.grain / grain);
            split(&mut self.sharers, self.grain / grain);
            self.grain = grain;
        }
        bytes.start / grain..bytes.end / grain
    }

    /// Records `stamp`, and gives `race` each earlier access that conflicts with it and is not
    /// `ordered` before it.
    pub fn record(
        &mut self,
        bytes: Range<usize>,
        stamp: Stamp,
        ordered: impl Fn(Stamp) -> bool,
        mut race: impl FnMut(Stamp),
    ) {
        let grains = self.grains(bytes);
        let writers = self.writers.get(grains.clone()).unwrap_or_default();
        let sharers = self.sharers.get(grains.clone()).unwrap_or_default();
        let sharers = sharers.iter().flat_map(|it| [&it.last, &it.older]);
        for &earlier in writers.iter().chain(sharers).flatten() {
            if earlier.conflicts_with(stamp) && !ordered(earlier) {
                race(earlier);
            }
        }

        let count = PAGE_BYTES as usize / self.grain;
        if stamp.is_exclusive() {
            self.writers.resize(count, None);
            self.writers[grains].fill(Some(stamp));
        } else {
            self.sharers.resize(count, Sharers::default());
            for sharers in &mut self.sharers[grains] {
                sharers.add(stamp, &ordered);
            }
        }
    }

    pub fn forget(&mut self, bytes: Range<usize>) {
        let grains = self.grains(bytes);
        let writers = self.writers.get_mut(grains.clone()).unwrap_or_default();
        writers.fill(None);
        let sharers = self.sharers.get_mut(grains).unwrap_or_default();
        sharers.fill(Sharers::default());
    }
}

/// The number of each page that `addresses` touch, with their bytes in it.
pub(super) fn pages(addresses: Range<u64>) -> impl Iterator<Item = (u64, Range<usize>)> {
    (addresses.start / PAGE_BYTES..addresses.end.div_ceil(PAGE_BYTES)).map(move |page| {
        let within = |address: u64| address.saturating_sub(page * PAGE_BYTES).min(PAGE_BYTES);
        let bytes = within(addresses.start) as usize..within(addresses.end) as usize;
        (page, bytes)
    })
}

/// Pages by their numbers.
pub(super) type Shadow = HashMap<u64, Page>;

/// The shadow of the memory that all groups see.
pub(in crate::sim) struct SharedShadow {
    shards: Vec<Mutex<Shadow>>,
    has_doubt: AtomicBool,
}

impl SharedShadow {
    pub fn new() -> SharedShadow {
        SharedShadow {
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            has_doubt: false.into(),
        }
    }

    /// Two groups have written the same bytes. Whether the second changed them depends on their order.
    pub(super) fn note_doubt(&self) {
        self.has_doubt.store(true, Relaxed);
    }

    pub fn has_doubt(&self) -> bool {
        self.has_doubt.load(Relaxed)
    }

    /// The part that has `page`.
    pub(super) fn lock(&self, page: u64) -> MutexGuard<'_, Shadow> {
        let shard = &self.shards[page as usize % SHARDS];
        shard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
