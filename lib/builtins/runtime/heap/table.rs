//! The table of the slabs that the heap has. All zeros is a table that has none yet.
//!
//! While kernels allocate, the table only grows, and has no gaps. A slab's pages are cleared and
//! its slot is filled before [`COUNT`] covers it. So whoever acquires the count may use every page
//! below it. Pages are numbered through the slabs, in the table's order.

use super::host_memory::HostMemory;
use super::page::Page;
use super::slab::{PAGES_IN_SLAB, Slab};
use super::state::State;
use crate::builtins::abi::heap::{COUNT, GROWING, MOST_SLABS, SLAB_BYTES, TABLE};
use crate::builtins::prelude::*;
use crate::emit::Among::Device;
use crate::emit::Order::{Acquire, Relaxed, Release};

/// The table grows by one slab, and by one more for every so many that it has. A search of the
/// whole heap comes before each growth, so a fixed step would make filling it take quadratic time.
const SLABS_FOR_ONE_MORE: u32 = 8;

/// The sleep of a wave that waits for a slab, in units of 64 clock cycles.
const PAUSE: u32 = 63;

#[derive(Clone, Copy)]
pub(super) struct Table(pub State);

impl Table {
    /// The number of slabs that are ready for use.
    pub fn count(self) -> Val {
        self.0.place(COUNT).atomic_load(Acquire, Device)
    }

    fn set_count(self, count: Val) {
        self.0.place(COUNT).atomic_store(count, Release, Device)
    }

    pub fn slab(self, index: Val) -> Slab {
        let slot = self.0.place(TABLE).offset(index);
        Slab::at(slot.atomic_load(Relaxed, Device))
    }

    fn set_slab(self, index: Val, slab: Slab) {
        let slot = self.0.place(TABLE).offset(index);
        slot.atomic_store(slab.address, Relaxed, Device)
    }

    pub fn page(self, number: Val) -> Page {
        self.slab(number / PAGES_IN_SLAB)
            .page(number % PAGES_IN_SLAB)
    }

    /// Makes the table longer than `count`, the length that the caller last saw, unless memory has
    /// run out. Gives the length that it has then. For one lane of a wave.
    ///
    /// Thousands of waves find the heap full at once, and they must not each fetch a slab. So one
    /// takes the lock [`GROWING`], and the others wait until it has added a slab or has failed.
    /// They wait however long that takes: the holder waits only for the host, which may be slow,
    /// and would be no faster for them.
    pub fn grow(self, count: Val, memory: HostMemory) -> Val {
        let lock = self.0.place(GROWING);
        let has_not_grown = || self.count().eq(count);
        let try_lock = || {
            lock.atomic_update(Update::Exchange, 1, Acquire, Device)
                .eq(0)
        };
        let is_locked = || lock.atomic_load(Relaxed, Device).ne(0);

        let has_lock = repeat_until(BOOL.lit(false), |_| {
            // Looking first keeps the waiting waves from writing to the lock.
            let has_lock = branch(is_locked(), || BOOL.lit(false), try_lock);
            when(!has_lock, || amdgcn::sleep(PAUSE));
            (has_lock, has_lock | !has_not_grown())
        });
        when(has_lock, || {
            when(has_not_grown(), || self.extend(count, memory));
            lock.atomic_store(0, Release, Device)
        });
        self.count()
    }

    /// Adds slabs to the `count` that there are, and stops early if the host has none. Other waves
    /// can use each as soon as it is there.
    fn extend(self, count: Val, memory: HostMemory) {
        let goal = (count + 1 + count / SLABS_FOR_ONE_MORE).min(MOST_SLABS);
        let add_slab = |index: Val| {
            let slab = match memory.slab_source {
                Some(source) => Slab::at(source.call([index])),
                None => self.fetch(memory),
            };
            let append = || {
                slab.for_each_page(Page::clear);
                self.set_slab(index, slab);
                self.set_count(index + 1);
                index + 1
            };
            branch(slab.address.eq(0), || goal, append)
        };
        repeat_while(count, |index| index.lt(goal), add_slab);
    }

    /// An unused slab: an initial one while they last, and then one from the host. Its address is 0
    /// if the host has none.
    fn fetch(self, memory: HostMemory) -> Slab {
        let initial = self.0.take_initial();
        let from_host = || memory.allocate(U64.lit(SLAB_BYTES));
        Slab::at(branch(initial.eq(0), from_host, || initial))
    }

    /// Gives the host back its slabs that are empty, and closes the gaps in the table. The initial
    /// slabs stay. Nothing else may be using the heap.
    ///
    /// A hint may then name a page that is gone. That does no harm: a search takes it modulo the
    /// number of pages.
    pub fn trim(self, memory: HostMemory) {
        let count = self.count();
        let keep_or_free = |[index, kept]: [Val; 2]| {
            let slab = self.slab(index);
            let stays = self.0.is_initial(slab.address) | slab.is_in_use();
            let keep = || self.set_slab(kept, slab);
            branch(stays, keep, || memory.free(slab.address));
            [index + 1, kept + stays.cast(U32)]
        };
        let [_, kept] = repeat_while([U32.lit(0); 2], |[index, _]| index.lt(count), keep_or_free);
        self.set_count(kept)
    }
}
