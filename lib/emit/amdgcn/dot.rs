//! The dot product instructions.

use crate::emit::intrinsic::intrinsic;
use crate::emit::ty::{BOOL, U32};
use crate::emit::val::Val;

/// `c` plus the products of the `terms` equal fields of `a` and `b`. The type of `c` says what the
/// fields are.
pub(crate) fn dot(terms: u32, [a, b, c]: [Val; 3], clamp: bool) -> Val {
    let name = format!("llvm.amdgcn.{}dot{terms}", c.by_kind('s', 'u', 'f'));
    let [a, b] = [a, b].map(|x| if terms == 2 { x } else { x.bitcast(U32) });
    intrinsic(&name, &[], c.ty, &[a, b, c, BOOL.lit(clamp)])
}

/// The [`dot`] of 4 or 8 terms with a signed `c`, on GPUs whose instruction takes each factor's sign
/// as an operand. The types of `a` and `b` give those signs.
pub(crate) fn mixed_sign_dot(terms: u32, [a, b, c]: [Val; 3], clamp: bool) -> Val {
    let operands = [
        BOOL.lit(a.ty.is_signed()),
        a.bitcast(U32),
        BOOL.lit(b.ty.is_signed()),
        b.bitcast(U32),
        c,
        BOOL.lit(clamp),
    ];
    intrinsic(&format!("llvm.amdgcn.sudot{terms}"), &[], c.ty, &operands)
}
