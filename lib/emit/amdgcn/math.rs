//! Arithmetic that the hardware has an instruction for.

use crate::emit::*;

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
    x.unary_intrinsic("llvm.amdgcn.exp2")
}

/// log2 x of a `float`, to about 1 ULP. A subnormal argument is flushed.
pub(crate) fn log2(x: Val) -> Val {
    x.unary_intrinsic("llvm.amdgcn.log")
}
