//! The instructions made for video and graphics: medians, bit fields, and arithmetic on the bytes
//! of a word.

use crate::emit::intrinsic::intrinsic;
use crate::emit::ty::U32;
use crate::emit::val::Val;
use crate::target::Capability;

/// The middle one of three scalars, or the least of the numbers if one is NaN. `half` needs gfx9.
pub(crate) fn fmed3(a: Val, b: Val, c: Val) -> Val {
    intrinsic("llvm.amdgcn.fmed3", &[a.ty], a.ty, &[a, b, c])
}

/// `width` bits of `x` from `offset` up, extended by its sign. Both counts are taken modulo 32.
pub(crate) fn bfe(x: Val, offset: Val, width: Val) -> Val {
    let name = if x.ty.is_signed() {
        "llvm.amdgcn.sbfe"
    } else {
        "llvm.amdgcn.ubfe"
    };
    intrinsic(name, &[x.ty], x.ty, &[x, offset, width])
}

/// The product of the low 24 bits of two `uint`s, in the vector unit.
pub(crate) fn mul_u24(a: Val, b: Val) -> Val {
    intrinsic("llvm.amdgcn.mul.u24", &[U32], U32, &[a, b])
}

/// The low word of `high:low` shifted right by `bytes` modulo 4.
pub(crate) fn alignbyte(high: Val, low: Val, bytes: Val) -> Val {
    intrinsic("llvm.amdgcn.alignbyte", &[], U32, &[high, low, bytes])
}

/// Four of the eight bytes of `high:low`, lowest first. Since gfx8.
pub(crate) fn pick_bytes(high: Val, low: Val, picks: [u8; 4]) -> Val {
    intrinsic(
        "llvm.amdgcn.perm",
        &[],
        U32,
        &[high, low, U32.lit(u32::from_le_bytes(picks))],
    )
}

/// `word` with one byte replaced by `x`, rounded to the nearest `uchar`.
pub(crate) fn cvt_pk_u8_f32(x: Val, byte: u32, word: Val) -> Val {
    intrinsic(
        "llvm.amdgcn.cvt.pk.u8.f32",
        &[],
        U32,
        &[x, U32.lit(byte), word],
    )
}

/// An instruction that combines the parts of two operands with a third, whose type the result has.
#[derive(Clone, Copy)]
pub(crate) enum Packed {
    Lerp,
    Sad,
    SadHigh,
    SadShorts,
    MaskedSad,
    QuadSad,
    MaskedQuadSad,
}

impl Packed {
    pub fn feature(self) -> Capability {
        if let Packed::QuadSad = self {
            Capability::QuadSad
        } else {
            Capability::ByteArithmetic
        }
    }

    pub fn apply(self, operands: [Val; 3]) -> Val {
        let name = match self {
            Packed::Lerp => "llvm.amdgcn.lerp",
            Packed::Sad => "llvm.amdgcn.sad.u8",
            Packed::SadHigh => "llvm.amdgcn.sad.hi.u8",
            Packed::SadShorts => "llvm.amdgcn.sad.u16",
            Packed::MaskedSad => "llvm.amdgcn.msad.u8",
            Packed::QuadSad => "llvm.amdgcn.qsad.pk.u16.u8",
            Packed::MaskedQuadSad => "llvm.amdgcn.mqsad.pk.u16.u8",
        };
        intrinsic(name, &[], operands[2].ty, &operands)
    }
}
