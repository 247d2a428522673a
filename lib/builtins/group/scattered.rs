//! Reductions and scans over any set of active lanes.
//!
//! An inactive lane passes nothing on, so no fixed pattern of DPP will do. Each lane finds its
//! sources in the mask of the active ones.

use super::fold::Combine;
use super::lanes::{active_lanes, lane, wave_size};
use crate::builtins::prelude::*;
use crate::emit::amdgcn::{bpermute, read_first_lane, read_lane};

/// `x` combined over the active lanes of this lane's cluster. `size` is a power of two.
pub(super) fn reduce(operation: Combine, x: Val, size: Val) -> Val {
    let [total, _] = total_and_prefix(operation, x, size);
    total
}

/// The inclusive and the exclusive scan over the wave's active lanes.
pub(super) fn scans(operation: Combine, x: Val) -> [Val; 2] {
    let [_, prefix] = total_and_prefix(operation, x, wave_size());
    [operation.apply(prefix, x), prefix]
}

/// `x` combined over a cluster's active lanes, and over those of them below this one.
fn total_and_prefix(operation: Combine, x: Val, size: Val) -> [Val; 2] {
    let lane = lane();
    tuned_for(
        Capability::Permute,
        || by_doubling(operation, x, size, lane),
        || one_by_one(operation, x, size, lane),
    )
}

/// Blocks of 1, 2, 4 and more lanes join in pairs. Every active lane holds its block's total, so
/// any one of them can give it to the sibling block.
fn by_doubling(operation: Combine, x: Val, size: Val, lane: Val) -> [Val; 2] {
    let identity = operation.identity(x.ty);
    let join = |[total, prefix]: [Val; 2], block: Val, sibling: Val| {
        let below = select(lane.has_any(block), sibling, identity);
        [
            operation.apply(sibling, total),
            operation.apply(below, prefix),
        ]
    };

    let active = active_lanes();
    let in_own_half = (active >> (lane & 32)).cast(U32);
    let double = |(block, [total, prefix]): (Val, [Val; 2])| {
        let start = (lane ^ block) & -block;
        // A shift takes its count modulo 32.
        let idle = (in_own_half >> start).trailing_zeros();
        let sibling = select(idle.lt(block), bpermute(total, start + idle), identity);
        (block * 2, join([total, prefix], block, sibling))
    };
    let first = (U32.lit(1), [operation.isolate(x), identity]);
    let (_, in_half) = repeat_while(first, |(block, _)| block.lt(size.min(32)), double);

    // Not every GPU can permute between the halves of a wave of 64.
    let join_halves = || {
        let [total, _] = in_half;
        let lower = read_first_lane(total);
        let upper = read_lane(total, 63 - active.leading_zeros().cast(U32));
        join(in_half, U32.lit(32), select(lane.lt(32), upper, lower))
    };
    replace_when(wave64(), in_half, || {
        let [lower, upper] = active.halves();
        let spans_both = size.gt(32) & lower.ne(0) & upper.ne(0);
        replace_when(spans_both, in_half, join_halves)
    })
}

/// All lanes read each active lane in turn, and take in those that concern them.
fn one_by_one(operation: Combine, x: Val, size: Val, lane: Val) -> [Val; 2] {
    let identity = operation.identity(x.ty);
    let next = |(unread, [total, prefix]): (Val, [Val; 2])| {
        let source = unread.trailing_zeros().cast(U32);
        let term = select((source ^ lane).lt(size), read_lane(x, source), identity);
        let folds = [
            operation.apply(total, term),
            operation.apply(prefix, select(source.lt(lane), term, identity)),
        ];
        (unread & (unread - 1), folds)
    };
    let first = (active_lanes(), [identity; 2]);
    repeat_while(first, |(unread, _)| unread.ne(0), next).1
}
