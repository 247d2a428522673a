//! Arithmetic that the hardware has an instruction for.

use crate::emit::*;

/// LLVM folds only its own form of these operations, and `pow(2, -16)` should cost a kernel nothing.
fn folded_if_constant(x: Val, exact: &str, hardware: &str) -> Val {
    branch(x.is_constant(), || x.unary_intrinsic(exact), || x.unary_intrinsic(hardware))
}

/// 1/x. About 1 ULP for `float`, where subnormals are flushed; about 24 bits for `double`.
pub(crate) fn rcp(x: Val) -> Val {
    x.unary_intrinsic("llvm.amdgcn.rcp")
}

/// 1/√x. About 1 ULP for `float`, where subnormals are flushed; about 24 bits for `double`.
pub(crate) fn rsq(x: Val) -> Val {
    x.unary_intrinsic("llvm.amdgcn.rsq")
}

/// √x. About 1 ULP for `float`, where subnormals are flushed; about 24 bits for `double`.
pub(crate) fn sqrt(x: Val) -> Val {
    x.unary_intrinsic("llvm.amdgcn.sqrt")
}

/// 2^x of a `float`, to about 1 ULP. A subnormal result is flushed.
pub(crate) fn exp2(x: Val) -> Val {
    folded_if_constant(x, "llvm.exp2", "llvm.amdgcn.exp2")
}

/// log2 x of a `float`, to about 1 ULP. A subnormal argument is flushed.
pub(crate) fn log2(x: Val) -> Val {
    folded_if_constant(x, "llvm.log2", "llvm.amdgcn.log")
}

/// `x - floor(x)` of a `float`, kept below 1. NaN for an infinity.
pub(crate) fn fract(x: Val) -> Val {
    x.unary_intrinsic("llvm.amdgcn.fract")
}

/// The `segment`th 53 bits of 2/π, counted from the first bit whose product with the `double` is not a multiple of 4.
/// From 2^945 on, the result is 2^128 times too large, lest it underflow.
pub(crate) fn trig_preop(x: Val, segment: u32) -> Val {
    intrinsic("llvm.amdgcn.trig.preop", &[F64], F64, &[x, I32.lit(segment)])
}
