//! The integer functions that take more than one operation, or that are shorter in a form of their
//! own for some types.

use super::packed::{self, Round, by_upper_halves, cleared_below, count_in_words, is_bytes};
use crate::builtins::prelude::*;

/// The lower and upper halves of the full product. The type of `a` says whether it is signed.
fn full_product(a: Val, b: Val) -> [Val; 2] {
    if a.ty.bits() < 64 {
        return (a.cast(a.ty.wide()) * b.cast(a.ty.wide())).halves();
    }
    // Schoolbook multiplication of 32-bit pieces, which the back end does in fewer instructions
    // than a 128-bit product. No sum here overflows.
    let pieces = |x: Val| x.halves().map(|half| half.cast(a.ty));
    let [a0, a1] = pieces(a);
    let [b0, b1] = pieces(b);
    let [bottom, carry] = (a0 * b0).unsigned().halves();
    let [middle, first_carry] = pieces(a1 * b0 + carry.cast(a.ty));
    let [middle, second_carry] = (a0 * b1 + middle).halves();
    [
        Val::from_halves([bottom, middle]),
        a1 * b1 + first_carry + second_carry.cast(a.ty),
    ]
}

pub(super) fn mul_hi(a: Val, b: Val) -> Val {
    by_upper_halves(
        [a, b],
        |[a, b]| (a >> 8) * (b >> 8),
        |[a, b]| full_product(a, b)[1],
    )
}

pub(super) fn mad_hi(a: Val, b: Val, c: Val) -> Val {
    by_upper_halves(
        [a, b, c],
        |[a, b, c]| (a >> 8) * (b >> 8) + cleared_below(c),
        |[a, b, c]| full_product(a, b)[1] + c,
    )
}

pub(super) fn mad_sat(a: Val, b: Val, c: Val) -> Val {
    let saturate = |x: Val| x.clamp(a.ty.min_value(), a.ty.max_value());
    by_upper_halves(
        [a, b, c],
        |[a, b, c]| saturate((a >> 8) * (b >> 8) + (c >> 8)) << 8,
        mad_sat_by_lane,
    )
}

/// `a * b + c` in at least twice the width. It fits if the upper half only extends the lower: with
/// zeros if unsigned, and with copies of its sign if signed.
fn mad_sat_by_lane([a, b, c]: [Val; 3]) -> Val {
    let ty = a.ty;
    let widened = |wide| a.cast(wide) * b.cast(wide) + c.cast(wide);
    if ty.bits() < 32 {
        return widened(ty.with_bits(32)).saturate_to(ty);
    }
    if !ty.is_signed() {
        let [low, high] = full_product(a, b);
        return select(high.eq(0), low.saturating_add(c), ty.max_value());
    }
    let sign = |x: Val| x.signed() >> (ty.bits() - 1);
    let limit = |high| sign(high) ^ ty.max_value();
    if ty.bits() == 32 {
        let [low, high] = widened(I64).halves();
        let excess = high - sign(low);
        return select(excess.eq(0), low.signed(), limit(excess));
    }
    let [low, high] = full_product(a, b);
    let sum = low + c.unsigned();
    let high = high + sign(c) + sum.lt(low).cast(ty);
    select(high.eq(sign(sum)), sum.signed(), limit(high))
}

/// The product of the low 24 bits of each factor, which the hardware has at full rate.
pub(in crate::builtins) fn mul24(a: Val, b: Val) -> Val {
    a.bit_field(23, 0) * b.bit_field(23, 0)
}

/// [`mul24`] for a kernel's own factors.
///
/// The back end finds the instruction only if it sees that both factors are short. It loses sight of
/// the masks of unsigned ones in loops, and then multiplies at quarter rate, so this names the
/// instruction. Other products stay plain, so that the optimiser can fold and share them: signed
/// ones, and those with a factor that is known to be short, such as a constant or a group's size.
/// The instruction is the vector unit's, so a product that all lanes share leaves the scalar unit.
pub(super) fn kernels_mul24(a: Val, b: Val) -> Val {
    if a.ty.scalar() != U32 {
        return mul24(a, b);
    }
    let is_known_short = |x: Val| (x >> 24).is_constant();
    lanewise([a, b], |[a, b]| {
        let is_plain = is_known_short(a) | is_known_short(b);
        select(is_plain, mul24(a, b), amdgcn::mul_u24(a, b))
    })
}

/// Applies a `formula` that only compares and picks. It serves for upper halves as it is: the bits
/// below a byte decide only between bytes that are equal.
fn picking<const N: usize>(operands: [Val; N], formula: impl Fn([Val; N]) -> Val) -> Val {
    by_upper_halves(operands, &formula, &formula)
}

pub(super) fn min(a: Val, b: Val) -> Val {
    picking([a, b], |[a, b]| a.min(b))
}

pub(super) fn max(a: Val, b: Val) -> Val {
    picking([a, b], |[a, b]| a.max(b))
}

pub(super) fn clamp(x: Val, low: Val, high: Val) -> Val {
    picking([x, low, high], |[x, low, high]| x.clamp(low, high))
}

/// Applies a `formula` that adds or subtracts. For upper halves, the bits below each byte of `b`
/// are cleared, so that nothing carries into the byte.
pub(super) fn summing(a: Val, b: Val, formula: fn(Val, Val) -> Val) -> Val {
    by_upper_halves(
        [a, b],
        |[a, b]| formula(a, cleared_below(b)),
        |[a, b]| formula(a, b),
    )
}

pub(super) fn abs(x: Val) -> Val {
    if x.ty.is_signed() {
        by_upper_halves([x], |[x]| cleared_below(x).abs(), |[x]| x.abs())
    } else {
        x
    }
}

pub(super) fn abs_diff(a: Val, b: Val) -> Val {
    let distance = |[a, b]: [Val; 2]| a.max(b) - a.min(b);
    by_upper_halves([a, b], |pair| distance(pair.map(cleared_below)), distance)
}

pub(super) fn mean(a: Val, b: Val, round: Round) -> Val {
    let by_lane = || match round {
        Round::Down => (a & b) + ((a ^ b) >> 1),
        // The back end would turn the usual form into a longer sum of 64 bits.
        Round::Up if a.ty.scalar() == I32 => (a >> 1) + (b >> 1) + ((a | b) & 1),
        Round::Up if a.ty.scalar() == U32 => a - ((a.cast(U64) - b.cast(U64)) >> 1).cast(U32),
        Round::Up => (a | b) - ((a ^ b) >> 1),
    };
    if is_bytes(a.ty) {
        tuned_for(
            Capability::ByteArithmetic,
            || packed::byte_means(a, b, round),
            by_lane,
        )
    } else {
        by_lane()
    }
}

pub(super) fn rotate(x: Val, count: Val) -> Val {
    let ty = x.ty;
    let [x, count] = [x, count].map(Val::unsigned);
    // A byte is rotated by shifting two copies of it, side by side. The upper one becomes the
    // result, and the lower supplies the bits that come round.
    let doubled_and_shifted = |x: Val, count: Val| (x | x << 8) << (count & 7);
    let by_lane = |[x, count]: [Val; 2]| match ty.bits() {
        8 => (doubled_and_shifted(x.cast(U32), count.cast(U32)) >> 8).cast(U8),
        _ => x.funnel_left(x, count),
    };
    by_upper_halves(
        [x, count],
        |[x, count]| doubled_and_shifted(x >> 8, count >> 8),
        by_lane,
    )
    .cast(ty)
}

/// A narrow lane is counted in a word, with a bit set just beyond the lane so that the count stops
/// there. [`ctz`] does the same for 16 bits.
pub(super) fn clz(x: Val) -> Val {
    match x.ty.bits() {
        bits @ ..32 => count_in_words(x, |word, low| {
            (word << (32 - bits - low) | 1 << (31 - bits)).leading_zeros()
        }),
        _ => x.leading_zeros(),
    }
}

pub(super) fn ctz(x: Val) -> Val {
    match x.ty.bits() {
        16 => count_in_words(x, |word, low| (word >> low | 1 << 16).trailing_zeros()),
        _ => x.trailing_zeros(),
    }
}

pub(super) fn popcount(x: Val) -> Val {
    match x.ty.bits() {
        8 if is_bytes(x.ty) => packed::count_ones(x),
        16 => count_in_words(x, |word, low| word.bit_field(low + 15, low).count_ones()),
        _ => x.count_ones(),
    }
}
