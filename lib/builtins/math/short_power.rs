//! Powers whose exponent the kernel's optimiser knows: a few products, a reciprocal or a square
//! root.
//!
//! Each form is right for every x, as `pow` defines it. The exponent y is a `double` for a `double`
//! x, and else a `float`. All tests of y fold away.
//!
//! Budget: x^n by plain products is off by up to (n - 1) u, and the error of a reciprocal counts n
//! times. A `double` takes long chains in pairs, and so rounds once.

use std::ops::Mul;

use super::prelude::*;
use super::root::rsqrt;

/// The greatest exponent for which plain products keep every limit on the error.
const SHORT_CHAIN: u32 = 3;

/// The greatest exponent that is taken by squaring: in pairs, or where the limit is wide enough.
const LONG_CHAIN: u32 = 15;

/// Whether y is a whole number for which [`whole_form`] is accurate enough, for an x of type `ty`.
pub(super) fn suits_whole_form(ty: Ty, y: Val) -> Val {
    let from_to = |least: i32, greatest: u32| y.ge(least) & y.le(greatest);
    let precise = from_to(-1, SHORT_CHAIN);
    let all = from_to(-(LONG_CHAIN as i32), LONG_CHAIN);
    let in_range = match ty.scalar() {
        F16 => all,
        F32 => branch(unsafe_math(), || all, || precise),
        // Pairs cannot take an infinity.
        _ => branch(finite_only(), || from_to(-1, LONG_CHAIN), || precise),
    };
    in_range & y.trunc().eq(y) & y.ne(0.0)
}

/// Whether [`short_form`] takes y: as [`suits_whole_form`] says, or as ±1/2.
pub(super) fn suits_short_form(ty: Ty, y: Val) -> Val {
    suits_whole_form(ty, y) | y.abs().eq(0.5)
}

/// Whether y is a constant that [`suits_whole_form`].
pub(super) fn has_whole_form(ty: Ty, y: Val) -> Val {
    y.is_constant() & suits_whole_form(ty, y)
}

/// Whether y is a constant that [`suits_short_form`].
pub(super) fn has_short_form(ty: Ty, y: Val) -> Val {
    y.is_constant() & suits_short_form(ty, y)
}

/// x^n for n from 1 to `greatest`, by left-to-right binary exponentiation.
fn by_squaring<T: Values + Copy + Mul<Output = T>>(x: T, n: Val, greatest: u32) -> T {
    let mut power = x;
    for place in (0..greatest.ilog2()).rev() {
        let bit = 1u32 << place;
        let squared = || branch(n.has_any(bit), || power * power * x, || power * power);
        // Only the bits below the leading one of n count.
        power = branch(n.ge(2 * bit), squared, || power);
    }
    power
}

/// x^y for a y that [`has_whole_form`].
pub(super) fn whole_form(x: Val, y: Val) -> Val {
    // The inliner evaluates this cast, and so sees how little is left. It stops at a `to_int`.
    let n = y.abs().cast(I32);
    // The reciprocal comes first. A power could be subnormal, which the instruction flushes.
    let inverse = || match x.ty {
        F16 => amdgcn::rcp(widen_half(x)),
        F32 => branch(unsafe_math(), || amdgcn::rcp(x), || 1.0 / x),
        _ => 1.0 / x,
    };
    let base = branch(y.lt(0.0), inverse, || widen_half(x));
    if x.ty != F64 {
        return by_squaring(base, n, LONG_CHAIN).cast(x.ty);
    }
    let by_pairs = || {
        by_squaring(Pair::from(base), n, LONG_CHAIN)
            .value()
            .copysign(select(n.has_any(1), x, 0.0))
    };
    branch(n.gt(SHORT_CHAIN), by_pairs, || {
        by_squaring(base, n, SHORT_CHAIN)
    })
}

/// Whether x has no real root. Those of -0 and -∞ are taken from their magnitudes.
pub(super) fn is_below_zero_and_finite(x: Val) -> Val {
    x.is(Class::NEGATIVE.and(Class::NORMAL.or(Class::SUBNORMAL)))
}

/// x^y for y = ±1/2.
fn root_form(x: Val, y: Val) -> Val {
    let size = x.abs();
    let root = || match x.ty {
        F32 => branch(unsafe_math(), || amdgcn::sqrt(size), || size.sqrt()),
        _ => size.sqrt(),
    };
    nan_unless_finite_only(
        is_below_zero_and_finite(x),
        branch(y.lt(0.0), || rsqrt(size), root),
    )
}

/// x^y for a y that [`has_short_form`].
pub(super) fn short_form(x: Val, y: Val) -> Val {
    branch(y.abs().eq(0.5), || root_form(x, y), || whole_form(x, y))
}
