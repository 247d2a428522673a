//! Arithmetic that the hardware has an instruction for.

use crate::emit::control::select;
use crate::emit::intrinsic::intrinsic;
use crate::emit::ty::{F64, I32};
use crate::emit::val::Val;

/// Calls `instruction` on `x`. LLVM cannot evaluate these instructions at compile time, so for a
/// constant `x` this gives `generic(x)`, the same function in operations that it can evaluate.
fn folding(x: Val, instruction: &str, generic: impl FnOnce(Val) -> Val) -> Val {
    select(x.is_constant(), generic(x), x.unary_intrinsic(instruction))
}

/// 1/x. About 1 ULP for `float`, where subnormals are flushed; about 24 bits for `double`.
pub(crate) fn rcp(x: Val) -> Val {
    x.unary_intrinsic("llvm.amdgcn.rcp")
}

/// 1/√x. About 1 ULP for `float`, where subnormals are flushed; about 24 bits for `double`.
pub(crate) fn rsq(x: Val) -> Val {
    folding(x, "llvm.amdgcn.rsq", |x| {
        (1.0 / x.cast(F64).sqrt()).cast(x.ty)
    })
}

/// √x of a `float`, to about 1 ULP. Subnormals are flushed.
pub(crate) fn sqrt(x: Val) -> Val {
    folding(x, "llvm.amdgcn.sqrt", Val::sqrt)
}

/// 2^x of a `float`, to about 1 ULP. A subnormal result is flushed.
pub(crate) fn exp2(x: Val) -> Val {
    folding(x, "llvm.amdgcn.exp2", |x| x.unary_intrinsic("llvm.exp2"))
}

/// log2 x of a `float`, to about 1 ULP. A subnormal argument is flushed.
pub(crate) fn log2(x: Val) -> Val {
    folding(x, "llvm.amdgcn.log", |x| x.unary_intrinsic("llvm.log2"))
}

/// `x - floor(x)` of a `float` or `double`, kept below 1. NaN for an infinity.
pub(crate) fn fract(x: Val) -> Val {
    x.unary_intrinsic("llvm.amdgcn.fract")
}

/// The `segment`th 53 bits of 2/π, counted from the first bit whose product with the `double` is
/// not a multiple of 4. From 2^945 on, the result is 2^128 times too large, lest it underflow.
pub(crate) fn trig_preop(x: Val, segment: u32) -> Val {
    intrinsic(
        "llvm.amdgcn.trig.preop",
        &[F64],
        F64,
        &[x, I32.lit(segment)],
    )
}
