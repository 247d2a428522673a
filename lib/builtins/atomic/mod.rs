//! Atomic functions: those of OpenCL 1, and those that OpenCL 2 took from C11.

mod c11;
mod dispatcher;
mod float;
mod legacy;
mod tables;

use super::prelude::*;

/// Adds `amount` to `counter` unless that would take it past `limit`. Gives the old count, and
/// whether it added.
pub(super) fn advance_within(counter: Val, amount: Val, limit: Val) -> [Val; 2] {
    let first = counter.atomic_load(Order::Relaxed, Among::Device);
    repeat_until([first, BOOL.lit(false)], |[count, _]| {
        let fits = count.saturating_add(amount).le(limit);
        let (found, advanced) = branch(
            fits,
            || counter.compare_exchange(count, count + amount, [Order::Relaxed; 2], Among::Device),
            || (count, BOOL.lit(false)),
        );
        ([found, advanced], advanced | !fits)
    })
}

pub(super) fn define(lib: &mut Catalog) {
    legacy::define(lib);
    c11::define(lib);

    let add = heading(
        "__ockl_atomic_add_noret_f32",
        ["p", "val"],
        "Adds val to *p atomically, relaxed and among the device's work-items.",
    );
    lib.define(&add, [F32.ptr(Space::Generic), F32], VOID, |[p, val]| {
        p.atomic_update(Update::Add, val, Order::Relaxed, OwnSpace(Among::Device));
    });
}
