//! Atomic arithmetic on floats, for `cl_ext_float_atomics`.
//!
//! Some GPUs' instructions do nothing on memory that is shared with the host, and some flush
//! subnormals. An OpenCL pointer may be to any memory, so nothing is promised about it here. The
//! back end then takes an instruction only where that is always right, and else loops around a
//! compare-and-exchange.

use crate::builtins::prelude::*;

/// Whether the update must be a loop whatever the back end would choose. On gfx942, LLVM 19 makes a
/// sum of system scope one instruction, which PCIe cannot carry to the host's memory.
pub(super) fn needs_loop(update: Update, object: Ty, among: Among) -> bool {
    update == Update::Add
        && matches!(object.pointee(), Some(F32 | F64))
        && object.space() != Some(Space::Local)
        && among == Among::System
}

/// Adds `operand` to `*object`, and gives the old value. `orders` are those of the exchange that
/// succeeds and of one that fails.
pub(super) fn add_in_loop(object: Val, operand: Val, orders: [Order; 2], reach: impl Reach) -> Val {
    // Bits are compared, so that a NaN ends the loop too.
    let bits = object.pointing_at(operand.ty.unsigned());
    let first = bits.atomic_load(Order::Relaxed, reach);
    let old = repeat_until(first, |old| {
        let sum = old.bitcast(operand.ty) + operand;
        bits.compare_exchange(old, sum.unsigned(), orders, reach)
    });
    old.bitcast(operand.ty)
}
