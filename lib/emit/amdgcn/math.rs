//! Arithmetic that the hardware has an instruction for.

use crate::emit::*;

/// 1/x. About 1 ULP for `float`, where subnormals are flushed; about 24 bits for `double`.
pub(crate) fn rcp(x: Val) -> Val {
    x.unary_intrinsic("llvm.amdgcn.rcp")
}
