//! The shadow: a signed byte for each *granule* of 8 bytes, which says how many of them are good.
//!
//! ```text
//! 0          all
//! 1 to 7     so many, from the start
//! negative   none, and the value says why
//! ```

use super::define_outlined;
use crate::builtins::abi::bytes_at;
use crate::builtins::abi::sanitizer::{GRANULE, Poison, SHADOW_OFFSET};
use crate::builtins::prelude::*;

/// The type in which long stretches of shadow are written.
const WIDE: Ty = U8.x(16);

/// The address of the shadow of `address`.
fn shadow_address(address: Val) -> Val {
    (address >> GRANULE.ilog2()) + SHADOW_OFFSET
}

/// A pointer to the shadow of `address`.
pub(super) fn shadow_of(address: Val) -> Val {
    bytes_at(shadow_address(address))
}

pub(super) fn is_marked(address: Val, poison: Poison) -> Val {
    shadow_of(address).load().eq(poison as u32)
}

fn granule_of(address: Val) -> Val {
    address & -i64::from(GRANULE)
}

/// If `end` is inside a granule, makes that good up to there. Gives the first granule from `end`
/// on.
fn end_good_bytes_at(end: Val) -> Val {
    let kept = end & (GRANULE - 1);
    when(kept.ne(0), || shadow_of(end).store(kept.cast(U8)));
    granule_of(end + (GRANULE - 1))
}

/// Gives `value` to the shadow of the granules from that of `start` to the one before that of
/// `end`.
fn fill(start: Val, end: Val, value: Val) {
    let end = shadow_address(end);
    let write = |at: Val| {
        let wide = || {
            bytes_at(at).pointing_at(WIDE).store(vector([value; 16]));
            at + WIDE.size()
        };
        let single = || {
            bytes_at(at).store(value);
            at + 1
        };
        let is_aligned = !at.has_any(WIDE.size() - 1);
        branch(is_aligned & (end - at).ge(WIDE.size()), wide, single)
    };
    repeat_while(shadow_address(start), |at| at.lt(end), write);
}

/// The first bad address among the `bytes` from `start` on, or 0.
fn first_bad(start: Val, bytes: Val) -> Val {
    // A size that was computed as negative must not wrap into an empty range.
    let end = start.saturating_add(bytes);
    let is_clean = |granule: Val| {
        let is_good = || shadow_of(granule).load().eq(0);
        branch(granule.lt(end), is_good, || BOOL.lit(false))
    };
    let granule = repeat_while(granule_of(start), is_clean, |granule| granule + GRANULE);
    let past_good_bytes = || {
        let good = shadow_of(granule).load().bitcast(I8).max(0);
        (granule + good.cast(U64)).max(start)
    };
    let bad = branch(granule.lt(end), past_good_bytes, || end);
    select(bad.lt(end), bad, 0)
}

/// The functions that read and write stretches of the shadow.
#[derive(Clone, Copy)]
pub(super) struct Shadow {
    fill: Function,
    first_bad: Function,
}

impl Shadow {
    /// The first bad address among the `bytes` from `start` on, or 0.
    pub fn first_bad(self, start: Val, bytes: Val) -> Val {
        self.first_bad.call([start, bytes])
    }

    /// Makes good the granules from `start` to `end`.
    pub fn clear(self, start: Val, end: Val) {
        self.fill.call([start, end, U8.lit(0)]);
    }

    /// Makes bad the bytes from `start` to the last granule that ends by `end`. Those before
    /// `start` in its granule become good.
    pub fn poison(self, start: Val, end: Val, poison: Poison) {
        let first = end_good_bytes_at(start);
        self.fill.call([first, end, U8.lit(poison as u32)]);
    }
}

pub(super) fn define(lib: &mut Catalog) -> Shadow {
    let filling = heading(
        "__gcnlib_asan_fill",
        ["start", "end", "value"],
        "Gives value to the shadow of the granules from start to end.",
    );
    let search = heading(
        "__asan_region_is_poisoned",
        ["start", "bytes"],
        "The first bad address among the bytes from start on, or 0 if all are good.",
    );
    let shadow = Shadow {
        fill: define_outlined(
            lib,
            &filling,
            [U64, U64, U8],
            VOID,
            |[start, end, value]| fill(start, end, value),
        ),
        first_bad: define_outlined(lib, &search, [U64; 2], U64, |[start, bytes]| {
            first_bad(start, bytes)
        }),
    };

    let poison = heading(
        "__asan_poison_region",
        ["start", "bytes"],
        "Makes a red zone of the bytes from start on, short of a last granule that is not whole.",
    );
    define_outlined(lib, &poison, [U64; 2], VOID, move |[start, bytes]| {
        shadow.poison(start, start + bytes, Poison::HeapRedZone);
        // The compiler passes the block to the rest of the group through a bare barrier.
        fence(Order::Release, Among::WorkGroup, Fenced::Global)
    });
    shadow
}
