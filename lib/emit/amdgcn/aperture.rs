//! Which memory a generic pointer points into.

use crate::emit::*;

pub(crate) fn is_shared(pointer: Val) -> Val {
    intrinsic("llvm.amdgcn.is.shared", &[], BOOL, &[pointer])
}

pub(crate) fn is_private(pointer: Val) -> Val {
    intrinsic("llvm.amdgcn.is.private", &[], BOOL, &[pointer])
}
