//! What the runtime prepares before a launch that allocates, or that is cooperative.

use bytemuck::{Pod, Zeroable};

use super::runtime::{HeapInitialiser, Runtime};
use crate::error::Error;
use crate::sim::memory::Memory;
use crate::target::Space;

/// The size of the heap's slabs.
pub(super) const SLAB_BYTES: u64 = 2 << 20;

/// The size of the heap's state.
const STATE_BYTES: usize = 128 << 10;

/// Where in the state AMD's initialiser leaves three addresses: of the next free slab, of the end
/// of the slabs, and of their start.
const INITIAL_SLABS: u64 = 108_544;

// The initialiser of 2026 also stores a number for each of AMD's size classes. All the rest is zero.
const CLASSES: u64 = 16;
const FIRST_CLASS: u64 = 4096;
const CLASS_STRIDE: u64 = 128;
const CLASS_VALUE: u32 = 256;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GridSync {
    shared_counter: u64,
    rank: u32,
    grids: u32,
    earlier_items: u64,
    all_items: u64,
    own_counter: [u32; 2],
    groups: u32,
    padding: u32,
}

impl Runtime {
    /// Makes a device heap with `slabs` slabs of 2 MiB, as this runtime's initialiser leaves it.
    /// Gives the heap service.
    pub fn heap(&self, memory: &mut Memory, slabs: u32) -> Result<u64, Error> {
        let bytes = u64::from(slabs) * SLAB_BYTES;
        let start = if slabs == 0 {
            0
        } else {
            memory.allocate_skewed(bytes, self.slab_skew(0))?
        };
        let state = memory.allocate(Space::Global, &vec![0u8; STATE_BYTES])?;
        memory.write(state + INITIAL_SLABS, &[start, start + bytes, start])?;
        if self.initialiser == HeapInitialiser::Of2026 {
            for class in 0..CLASSES {
                memory.write(state + FIRST_CLASS + class * CLASS_STRIDE, &[CLASS_VALUE])?;
            }
        }
        Ok(state)
    }
}

impl Memory {
    /// Makes a device heap with `slabs` slabs of 2 MiB, as ROCm 6's initialiser leaves it. Gives
    /// the heap service. [`Runtime::heap`] makes those of other runtimes.
    pub fn heap(&mut self, slabs: u32) -> Result<u64, Error> {
        Runtime::default().heap(self, slabs)
    }

    /// Prepares a cooperative launch of `groups` work-groups on one GPU. Gives the grid sync
    /// service.
    pub fn cooperative_launch(&mut self, groups: u32) -> Result<u64, Error> {
        self.prepare(GridSync {
            groups,
            ..GridSync::zeroed()
        })
    }

    /// Prepares the grid `rank` of a cooperative launch on several GPUs, where `items` has the
    /// number of work-items in each grid. They meet at the `uint` at `counter`, where the launch's
    /// host plays the other grids. Gives the grid sync service.
    #[doc(hidden)]
    pub fn multi_grid_launch(
        &mut self,
        groups: u32,
        rank: u32,
        items: &[u64],
        counter: u64,
    ) -> Result<u64, Error> {
        let grids = items.len() as u32;
        if rank >= grids {
            return Err(Error::Unsupported(format!(
                "a launch of {grids} grids has no grid {rank}"
            )));
        }
        let earlier_items = items[..rank as usize].iter().sum();
        let all_items = items.iter().sum();
        let info = GridSync {
            shared_counter: counter,
            rank,
            grids,
            earlier_items,
            all_items,
            ..GridSync::zeroed()
        };
        self.prepare(GridSync { groups, ..info })
    }

    fn prepare(&mut self, info: GridSync) -> Result<u64, Error> {
        self.device
            .hardware
            .set_up_barrier(0, info.groups.saturating_sub(1));
        self.allocate(Space::Global, &[info])
    }
}
