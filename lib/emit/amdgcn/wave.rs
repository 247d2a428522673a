//! Operations between the lanes of a wave. Those that move data take a scalar or vector of any
//! size.

use crate::emit::control::branch;
use crate::emit::intrinsic::intrinsic;
use crate::emit::settings::wave64;
use crate::emit::ty::{BOOL, U32, U64, VOID};
use crate::emit::val::{Operand, Val};
use crate::emit::vector::{lanewise, vector};

/// Applies `operation` to the corresponding 32-bit words of values of one type.
fn wordwise<const N: usize>(values: [Val; N], operation: impl Fn([Val; N]) -> Val) -> Val {
    let ty = values[0].ty;
    // Three narrow lanes travel as four.
    let values = values.map(|x| {
        if ty.lanes() == 3 && ty.bits() < 32 {
            x.shuffle(ty.zero(), 0..4)
        } else {
            x
        }
    });
    let bits = ty.bits() * values[0].ty.lanes();
    let pieces = U32.with_bits(bits.min(32)).x(bits.div_ceil(32));
    // LLVM's builder folds a constant through an integer's halves, but not through a vector.
    let moved = if bits == 64 && ty.lanes() == 1 {
        let halves = values.map(|x| x.unsigned().halves());
        vector([0, 1].map(|half| operation(halves.map(|pair| pair[half]))))
    } else {
        lanewise(values.map(|x| x.bitcast(pieces).cast(U32)), operation).cast(pieces)
    };
    moved.bitcast(values[0].ty).slice(0..ty.lanes())
}

/// A `ulong` with a bit for each active lane in which `condition` holds.
pub(crate) fn ballot(condition: Val) -> Val {
    // Only this width compiles for both wave sizes.
    intrinsic("llvm.amdgcn.ballot", &[U64], U64, &[condition.at(BOOL)])
}

/// The number of bits of a `ulong` that are set and belong to lower lanes.
pub(crate) fn count_below(mask: Val) -> Val {
    let [low, high] = mask.halves();
    let count = intrinsic("llvm.amdgcn.mbcnt.lo", &[], U32, &[low, U32.lit(0)]);
    branch(
        wave64(),
        || intrinsic("llvm.amdgcn.mbcnt.hi", &[], U32, &[high, count]),
        || count,
    )
}

/// `x` of the lowest active lane.
pub(crate) fn read_first_lane(x: Val) -> Val {
    wordwise([x], |[word]| {
        word.unary_intrinsic("llvm.amdgcn.readfirstlane")
    })
}

/// `x` of `lane`, which must be the same in all lanes.
pub(crate) fn read_lane(x: Val, lane: impl Operand) -> Val {
    wordwise([x], |[word]| {
        word.binary_intrinsic("llvm.amdgcn.readlane", lane)
    })
}

/// `x` of `lane`, which each lane chooses for itself. Since gfx8.
pub(crate) fn bpermute(x: Val, lane: Val) -> Val {
    wordwise([x], |[word]| {
        intrinsic("llvm.amdgcn.ds.bpermute", &[], U32, &[lane << 2, word])
    })
}

/// `x` of the lane `(own & keep) | set`, in the same 32 lanes.
pub(crate) fn swizzle(x: Val, keep: u32, set: u32) -> Val {
    swizzle_by(x, keep & 31 | set << 5)
}

/// `x` of the lane `own ^ flip`, in the same 32 lanes.
pub(crate) fn swizzle_xor(x: Val, flip: u32) -> Val {
    swizzle_by(x, 31 | flip << 10)
}

fn swizzle_by(x: Val, pattern: u32) -> Val {
    wordwise([x], |[word]| {
        let operands = [word, U32.lit(pattern)];
        intrinsic("llvm.amdgcn.ds.swizzle", &[], U32, &operands)
    })
}

/// Which lane a DPP operand comes from. A row is 16 lanes.
#[derive(Clone, Copy)]
pub(crate) enum Dpp {
    Own,
    /// For each lane of a group of four, the one of them that it reads.
    Quad([u32; 4]),
    /// The lane that is this far up the row.
    RowAbove(u32),
    /// The lane that is this far down the row.
    RowBelow(u32),
    /// The lane that is this far up the row, going on at its start. From 1 to 15.
    RowAround(u32),
    /// The lane `own ^ 7`.
    HalfRowMirror,
    /// The lane `own ^ 15`.
    RowMirror,
    /// The lane before. Until gfx9.
    Previous,
    /// The lane after. Until gfx9.
    Next,
    /// The lane before, which for the first is the last. Until gfx9.
    PreviousAround,
    /// The lane after, which for the last is the first. Until gfx9.
    NextAround,
    /// The last of the row before. Until gfx9.
    EndOfPreviousRow,
    /// Until gfx9.
    Lane31,
    /// Since gfx10.
    StartOfRow,
    /// The lane `own ^` this, which is below 16. Since gfx10.
    RowXor(u32),
}

/// Sets of rows, a bit for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rows {
    All = 0b1111,
    Odd = 0b1010,
    UpperTwo = 0b1100,
}

/// `x` of another lane, usually as a free operand of the next instruction. Lanes outside `rows`,
/// and those whose source is missing or inactive, get `otherwise`. Since gfx8.
pub(crate) fn dpp(x: Val, source: Dpp, rows: Rows, otherwise: Val) -> Val {
    let control = match source {
        Dpp::Own => 0b11_10_01_00,
        Dpp::Quad([a, b, c, d]) => a | b << 2 | c << 4 | d << 6,
        Dpp::RowAbove(distance) => 0x100 + distance,
        Dpp::RowBelow(distance) => 0x110 + distance,
        Dpp::RowAround(distance) => 0x120 + (16 - distance),
        Dpp::Next => 0x130,
        Dpp::NextAround => 0x134,
        Dpp::Previous => 0x138,
        Dpp::PreviousAround => 0x13c,
        Dpp::RowMirror => 0x140,
        Dpp::HalfRowMirror => 0x141,
        Dpp::EndOfPreviousRow => 0x142,
        Dpp::Lane31 => 0x143,
        Dpp::StartOfRow => 0x150,
        Dpp::RowXor(flip) => 0x160 + flip,
    };
    let [control, rows, banks] = [control, rows as u32, 0b1111].map(|field| U32.lit(field));
    wordwise([x, otherwise], |[word, old]| {
        intrinsic(
            "llvm.amdgcn.update.dpp",
            &[U32],
            U32,
            &[old, word, control, rows, banks, fills_with_zero(old)],
        )
    })
}

/// `x` of lane `position` in the other row of the same 32 lanes, or `otherwise` if that is
/// inactive. Since gfx10.
pub(crate) fn read_other_row(x: Val, position: u32, otherwise: Val) -> Val {
    permlane_across(x, [position * 0x1111_1111; 2], otherwise)
}

/// `x` of the lane `own ^ 16`, or zero if that is inactive. Since gfx10.
pub(crate) fn swap_rows(x: Val) -> Val {
    around_other_row(x, 0)
}

/// `x` of position `(own + distance) % 16` in the other row of the same 32 lanes, or zero if that is
/// inactive. Since gfx10.
pub(crate) fn around_other_row(x: Val, distance: u32) -> Val {
    let positions = 0xfedc_ba98_7654_3210_u64.rotate_right(4 * distance);
    let selectors = [positions as u32, (positions >> 32) as u32];
    permlane_across(x, selectors, x.ty.zero())
}

/// `x` of the lane `own ^ 32`, in a wave of 64. Since gfx11.
pub(crate) fn swap_halves(x: Val) -> Val {
    wordwise([x], |[word]| word.unary_intrinsic("llvm.amdgcn.permlane64"))
}

/// `selectors` has four bits for each lane of a row: the position that it reads in the other row.
fn permlane_across(x: Val, selectors: [u32; 2], otherwise: Val) -> Val {
    let [low, high] = selectors.map(|word| U32.lit(word));
    let reads_inactive = BOOL.lit(false);
    wordwise([x, otherwise], |[word, old]| {
        let operands = [old, word, low, high, reads_inactive, fills_with_zero(old)];
        intrinsic("llvm.amdgcn.permlanex16", &[U32], U32, &operands)
    })
}

/// The instruction can supply a zero itself, which saves setting up a register.
fn fills_with_zero(old: Val) -> Val {
    BOOL.lit(old.known() == Some(0))
}

/// Keeps the compiler from moving code across this point, at which the wave's lanes are together.
/// No instruction.
pub(crate) fn wave_barrier() {
    intrinsic("llvm.amdgcn.wave.barrier", &[], VOID, &[]);
}
