//! The heap's state, which the runtime allocates, and the initial slabs that come with it. The
//! fields are in `abi::heap`.

use super::page::WIDEST_STORE;
use crate::builtins::abi::heap::{
    AMD_CLASS_COUNT, AMD_CLASS_START, AMD_CLASS_STRIDE, AMD_CLASSES, INITIAL_END, INITIAL_START,
    NEXT_INITIAL, SLAB_BYTES, STATE_BYTES,
};
use crate::builtins::abi::implicit::{self, v5};
use crate::builtins::abi::{Field, by_version, bytes_at};
use crate::builtins::prelude::*;
use crate::builtins::sync::work_group_barrier;
use crate::builtins::workitem::{local_linear_id, local_size};
use crate::emit::Among::Device;
use crate::emit::Order::Relaxed;
use crate::emit::amdgcn::Axis;

/// A pointer to the state.
#[derive(Clone, Copy)]
pub(in crate::builtins::runtime) struct State(Val);

impl State {
    pub fn at(address: Val) -> State {
        State(bytes_at(address))
    }

    /// Code object 4 has no argument for the heap, so there each code object has a heap of its own.
    pub fn of_kernel() -> State {
        let shared = || bytes_at(implicit::load(v5::HEAP));
        let own = || static_array("heap", U8, STATE_BYTES, Space::Global);
        State(by_version(shared, own))
    }

    /// A pointer to `field`.
    pub fn place(self, field: Field) -> Val {
        field.of(self.0)
    }

    /// Records that the runtime has allocated `slabs` slabs from the address `start` on. One whole
    /// work-group runs this, and its work-items share the clearing.
    pub fn initialise(self, start: Val, slabs: Val, must_clear: Val) {
        let item = local_linear_id();
        let pieces = self.0.pointing_at(WIDEST_STORE);
        let [x, y, z] = Axis::ALL.map(local_size);
        when(must_clear, || {
            let count = STATE_BYTES / WIDEST_STORE.size();
            for_range(item, count, x * y * z, |index| {
                pieces.offset(index).store(0)
            })
        });
        work_group_barrier(Fenced::Global);
        when(item.eq(0), || {
            let end = start + slabs.cast(U64) * SLAB_BYTES;
            self.place(NEXT_INITIAL).store(start);
            self.place(INITIAL_END).store(end);
            self.place(INITIAL_START).store(start);
            self.prepare_for_amd();
        })
    }

    /// Writes what AMD's allocator needs and ours never reads. A runtime that has been given our
    /// library runs our initialiser, also for kernels that were built with AMD's.
    fn prepare_for_amd(self) {
        for_range(U32.lit(0), AMD_CLASS_COUNT, 1, |class| {
            let word = self.place(AMD_CLASSES).field(class * AMD_CLASS_STRIDE, U32);
            word.store(AMD_CLASS_START)
        })
    }

    /// Whether the slab at `address` is an initial one, which the host cannot take back singly.
    pub fn is_initial(self, address: Val) -> Val {
        address.ge(self.place(INITIAL_START).load()) & address.lt(self.place(INITIAL_END).load())
    }

    /// The address of an unused initial slab, or 0 if there are no more.
    pub fn take_initial(self) -> Val {
        // The cursor runs on past the last initial slab, and is never put back.
        let cursor = self.place(NEXT_INITIAL);
        let next = cursor.atomic_update(Update::Add, SLAB_BYTES, Relaxed, Device);
        select(self.is_initial(next), next, 0)
    }
}
