//! The instructions made for video and graphics: medians, bit fields, and arithmetic on the bytes of a word.

use crate::emit::*;

/// The middle one of three scalars, or the least of the numbers if one is NaN. `half` needs gfx9.
pub(crate) fn fmed3(a: Val, b: Val, c: Val) -> Val {
    intrinsic("llvm.amdgcn.fmed3", &[a.ty], a.ty, &[a, b, c])
}
