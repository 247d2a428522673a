//! Freed chunks wait in a ring before they are reused, so that a late access still finds them bad.

use crate::builtins::abi::heap::{FREES, QUARANTINE, QUARANTINE_SLOTS};
use crate::builtins::prelude::*;
use crate::builtins::runtime::heap::State;
use crate::emit::Among::Device;
use crate::emit::Order::{AcqRel, Relaxed};

/// Empties the ring. No block may be in use.
pub(super) fn clear(state: State) {
    for_range(U32.lit(0), QUARANTINE_SLOTS, 1, |slot| {
        state.place(QUARANTINE).offset(slot).store(0)
    })
}

/// Puts `chunk` in the place of the one that has waited longest. Gives that, or 0 while the ring
/// fills.
pub(super) fn exchange(state: State, chunk: Val) -> Val {
    let frees = state.place(FREES);
    let slot = frees.atomic_update(Update::Add, 1, Relaxed, Device) % QUARANTINE_SLOTS;
    let place = state.place(QUARANTINE).offset(slot);
    place.atomic_update(Update::Exchange, chunk, AcqRel, Device)
}
