//! The logarithms.
//!
//! Where the hardware's log2 is not enough, x = 2^e m, with m = 1 + f between √½ and √2. Then
//! ln m = 2 atanh s, where s = f / (2 + f) is within ±0.1716, and f is exact.

use super::coefficients::constants::{LN_2, LOG2_E, LOG10_2, LOG10_E, SPLIT_LN_2, SPLIT_LOG10_2};
use super::coefficients::log as fit;
use super::newton::reciprocal;
use super::number::Constant;
use super::prelude::*;

/// x = 2^`exponent` × `mantissa`, with the mantissa between √½ and √2.
struct Parts {
    mantissa: Val,
    /// Of the type of x. It is log2 x where that is not finite, and so carries every special case
    /// into the result.
    exponent: Val,
    int_exponent: Val,
}

impl Parts {
    fn of(x: Val) -> Parts {
        let [fraction, exponent] = x.frexp();
        // The fraction is in [1/2, 1), so this is -1 below √½ and 0 above. It is -∞, ∞ or NaN for
        // the x whose logarithm is.
        let nearest_log2 = amdgcn::log2(fraction.cast(F32)).rint();
        let doublings = to_int(-nearest_log2);
        Parts {
            mantissa: fraction.ldexp(doublings),
            exponent: (exponent.cast(F32) + nearest_log2).cast(x.ty),
            int_exponent: exponent - doublings,
        }
    }
}

/// s and a tail, with ln(1 + f) = 2s + tail, for 1 + f between √½ and √2. `plus_small` may add the
/// caller's own small term to the tail.
///
/// s is the rounded f / (2 + f), which leaves the remainder ρ = f - 2s - s f. Then
/// ln(1 + f) = 2 atanh s + ln(1 + ρ / (1 + s)) ≈ 2s + s³ P(s²) + ρ (1 - s).
///
/// Budget, in ULP of ln(1 + f): 0.07 for the missing ρ s², and 0.05 for the fit and the roundings
/// in the tail, which is a hundredth of the whole. If f has a low word, two roundings in ρ add
/// 0.22.
fn log_near_one(f: Pair, plus_small: impl Fn(Val) -> Val) -> [Val; 2] {
    let s = f.value() * reciprocal(f.value() + 2.0);
    let remainder = (-s).fma(f.value(), s.fma(-2.0, f.hi) + f.lo);
    let p = horner(s * s, by_width(s, fit::LOG_F32, fit::LOG_F64));
    [s, s.fma((s * s).fma(p, -remainder), plus_small(remainder))]
}

/// `exponent` ln 2 + ln(1 + f).
///
/// Budget: that of [`log_near_one`] and a rounding make 0.62 ULP of ln(1 + f), or 0.84 if f has a
/// low word. The last sum is either exact, or has twice that ULP or more. So the whole is below
/// 0.81 or 0.92 ULP.
pub(super) fn log_of_parts(exponent: Val, f: Pair) -> Val {
    let ln_2 = SPLIT_LN_2.pair(exponent.ty);
    let [s, tail] = log_near_one(f, |remainder| exponent.fma(ln_2.lo, remainder));
    exponent.fma(ln_2.hi, one_if_nan(s.fma(2.0, tail)))
}

/// log_b x = e log_b 2 + ln(1 + f) log_b e of a `double`.
///
/// Budget: as for [`log_of_parts`], and the rounding of `log_of_e`, which is 0.13u for base 2 and
/// 0.23u for base 10. The whole is below 0.90 or 0.97 ULP.
fn double_log(x: Val, log_of_two: Pair, log_of_e: Constant) -> Val {
    let parts = Parts::of(x);
    let [s, tail] = log_near_one(Pair::from(parts.mantissa - 1.0), |remainder| remainder);
    let small = tail.fma(log_of_e, parts.exponent * log_of_two.lo);
    let of_mantissa = s.fma(F64.lit(log_of_e) * 2.0, small);
    parts.exponent.fma(log_of_two.hi, one_if_nan(of_mantissa))
}

/// L and an offset, with log_b x = L log_b 2 - offset, for a `float` x and `log_of_two` = log_b 2.
///
/// L is the hardware's log2 x. The instruction flushes a subnormal, so that is scaled by 2^32.
fn hardware_log2(x: Val, log_of_two: impl Operand) -> [Val; 2] {
    const LIFT: i32 = 32;
    let is_tiny = needs_scaling(x.lt(LEAST_NORMAL_FLOAT));
    let log2 = amdgcn::log2(x.ldexp(select(is_tiny, I32.lit(LIFT), 0)));
    let offset = select(is_tiny, F32.lit(log_of_two) * f64::from(LIFT), 0.0);
    [log2, offset]
}

/// ln x. Budget of a `float`: the hardware's 1 ULP, and the rounding of its product with ln 2,
/// which a `float` holds to 0.05u. A `double` has that of [`log_of_parts`].
pub(super) fn log(x: Val) -> Val {
    match x.ty {
        F16 => round_to_half(amdgcn::log2(widen_half(x)) * LN_2),
        F32 => {
            let [log2, offset] = hardware_log2(x, LN_2);
            log2.mad(LN_2, -offset)
        }
        _ => {
            let parts = Parts::of(x);
            log_of_parts(parts.exponent, Pair::from(parts.mantissa - 1.0))
        }
    }
}

/// log2 x: the hardware's, or [`double_log`].
pub(super) fn log2(x: Val) -> Val {
    match x.ty {
        F16 => x.unary_intrinsic("llvm.log2"),
        F32 => {
            let [log2, offset] = hardware_log2(x, 1.0);
            log2 - offset
        }
        _ => {
            // The mantissa may be a hair beyond √2 or √½. Where its logarithm then cancels with the
            // exponent, this low word keeps it within ±1/2, so that its ULP does not double.
            let lo = F64.lit(two_to(-20));
            double_log(x, Pair { hi: 1.0 - lo, lo }, LOG2_E)
        }
    }
}

/// log10 x, in the way and with the budget of [`log`] for a `float`, or by [`double_log`].
/// One `float` word of log10 2 is off by 0.8u, so it takes two unless math is unsafe.
pub(super) fn log10(x: Val) -> Val {
    match x.ty {
        F16 => round_to_half(amdgcn::log2(widen_half(x)) * LOG10_2),
        F32 => {
            let [log2, offset] = hardware_log2(x, LOG10_2);
            let log10_2 = SPLIT_LOG10_2.pair(F32);
            branch(
                unsafe_math(),
                || log2.mad(LOG10_2, -offset),
                || log2.fma(log10_2.hi, log2.mad(log10_2.lo, -offset)),
            )
        }
        _ => double_log(x, SPLIT_LOG10_2.pair(F64), LOG10_E),
    }
}

/// ln x of a pair whose high word is not subnormal, or ln 2x where `is_doubled` holds.
///
/// Budget: that of [`log_of_parts`], where f has the low word of x.
pub(super) fn log_of_pair(x: Pair, is_doubled: Option<Val>) -> Val {
    let parts = Parts::of(x.hi);
    let f = Pair {
        hi: parts.mantissa - 1.0,
        lo: x.lo.ldexp(-parts.int_exponent),
    };
    let exponent = match is_doubled {
        Some(is_doubled) => parts.exponent + is_doubled.cast(x.hi.ty),
        None => parts.exponent,
    };
    log_of_parts(exponent, f)
}

/// ln(1 + x), with the sum in two words. Budget: that of [`log_of_pair`].
pub(super) fn log1p(x: Val) -> Val {
    if x.ty == F16 {
        // There x - x²/2 rounds to x. Elsewhere 1 + x is exact in a `float`.
        let is_tiny = x.abs().lt(two_to(-11));
        let usual = round_to_half(amdgcn::log2(widen_half(x) + 1.0) * LN_2);
        return select(is_tiny, x, usual);
    }
    // The sum is exact until x is so large that the 1 does not matter.
    log_of_pair(Pair::fast_two_sum(x.ty.lit(1.0), x), None).copysign(x)
}

/// log2 x of a `float` or `double`, to about 9 and 11 bits more than the type has. The low word is
/// up to 2^-12 of the high one. Where the high word is not finite, the low one is NaN.
///
/// log2 x = e + 2 atanh s / ln 2, where atanh s = s + s³/3 + s³ P(s²). P makes up for the rounding
/// of 1/3.
///
/// Budget: s and s³/3 are kept in two words. s³ P is below 2^-12 of s, and its roundings are most
/// of the error. The fit has 2^-37.6 or 2^-69.4.
pub(super) fn fine_log2(x: Val) -> Pair {
    let parts = Parts::of(x);
    let f = parts.mantissa - 1.0;
    let inverse = reciprocal(parts.mantissa + 1.0);
    let s = one_if_nan(f.unfused_mul(inverse));
    // The remainder of the division is f - s (2 + f).
    let s_lo = (-s).fma(f, s.fma(-2.0, f)) * inverse;
    let square = Pair::two_prod(s, s);
    let z = square.hi;
    let cube = square * s;

    let third = x.ty.lit(1.0 / 3.0);
    let atanh = Pair::fast_two_fma(cube.hi, third, s);
    // The derivative of atanh is 1 + z + z² + ...
    let from_s_lo = s_lo.mad(by_width(x, z, z.mad(z, z)), s_lo);
    let from_low_words = cube.lo.mad(third, from_s_lo);
    let p = horner(z, by_width(x, fit::FINE_LOG_F32, fit::FINE_LOG_F64));
    let atanh = atanh.plus_low(cube.hi.mad(p, from_low_words));

    let factor = LOG2_E.pair(x.ty).map(|word| word * 2.0);
    let Pair { hi, lo } = Pair::fast_two_fma(atanh.hi, factor.hi, parts.exponent);
    let lo = atanh.lo.mad(factor.hi, atanh.hi.mad(factor.lo, lo));
    Pair { hi, lo }
}

pub(super) fn define(lib: &mut Catalog) {
    OnScalars::new("log", ["x"], "The natural logarithm of x.").define(lib, |[x]| log(x));
    OnScalars::new("log2", ["x"], "The logarithm of x to base 2.").define(lib, |[x]| log2(x));
    OnScalars::new("log10", ["x"], "The logarithm of x to base 10.").define(lib, |[x]| log10(x));
    OnScalars::new("log1p", ["x"], "ln(1 + x), accurate also near 0.")
        .define(lib, |[x]| log1p(x.opaque()));
}
