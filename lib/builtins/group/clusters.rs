//! Reductions over clusters in which every lane is active.
//!
//! Blocks of 1, 2, 4 and more lanes join in pairs. Every lane holds its block's total, so any
//! pattern serves that reads some lane of the sibling block.

use super::fold::Combine;
use crate::builtins::prelude::*;
use crate::emit::amdgcn::{Dpp, Rows, dpp, read_lane, swap_rows, swizzle_xor};

/// `x` combined over this lane's cluster. `size` is a power of two, and at most the wave's.
pub(super) fn reduce(operation: Combine, x: Val, size: Val) -> Val {
    let x = operation.isolate(x);
    let within_halves = |sibling: fn(Val, u32) -> Val| {
        [1, 2, 4, 8, 16].into_iter().fold(x, |total, block| {
            let join = || operation.apply(sibling(total, block), total);
            replace_when(size.gt(block), total, join)
        })
    };
    let in_half = tuned_for(
        Capability::Dpp,
        || within_halves(sibling_by_dpp),
        || within_halves(swizzle_xor),
    );
    replace_when(size.gt(32), in_half, || {
        operation.apply(read_lane(in_half, 0), read_lane(in_half, 32))
    })
}

fn sibling_by_dpp(total: Val, block: u32) -> Val {
    let in_row = |source| dpp(total, source, Rows::All, total.ty.zero());
    match block {
        1 => in_row(Dpp::Quad([1, 0, 3, 2])),
        2 => in_row(Dpp::Quad([2, 3, 0, 1])),
        4 => in_row(Dpp::HalfRowMirror),
        8 => in_row(Dpp::RowMirror),
        _ => branch(
            gpu_has(Capability::Permlane),
            || swap_rows(total),
            || swizzle_xor(total, block),
        ),
    }
}
