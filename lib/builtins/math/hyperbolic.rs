//! The hyperbolic functions and their inverses.

use super::coefficients::constants::{LN_2, LOG2_E, SPLIT_LN_2};
use super::coefficients::hyperbolic as fit;
use super::exp::{MODERATE, multiple_of_ln_2, scaled_expm1};
use super::log::log_of_pair;
use super::newton::{reciprocal, rough_reciprocal};
use super::prelude::*;

/// `value`, or `x` where that is so small that x + x³/3 rounds to it.
fn identity_near_zero(x: Val, value: Val) -> Val {
    let bound = two_to(-1 - x.ty.fraction_bits() as i32 / 2);
    select(x.abs().lt(bound), x, value)
}

/// sinh x and cosh x of a `half`: (e^x ∓ e^-x) / 2, by the hardware. The sinh cancels near 0.
fn half_sinh_and_cosh(x: Val) -> [Val; 2] {
    let rising = amdgcn::exp2(widen_half(x) * LOG2_E);
    let falling = amdgcn::rcp(rising);
    [rising - falling, rising + falling].map(|doubled| round_to_half(doubled * 0.5))
}

/// `factor` × ln x of a `float`, by the hardware, as a `half`.
fn half_log(x: Val, factor: f64) -> Val {
    round_to_half(amdgcn::log2(x) * (F32.lit(LN_2) * factor))
}

/// The half sum or half difference of e^x and e^-x.
#[derive(Clone, Copy)]
enum Hyperbolic {
    Sinh,
    Cosh,
}

/// sinh a or cosh a, by the addition theorems for a = |x| = n ln 2 + r, which need no division.
/// With q = 4^-n / 2:
///
/// - sinh a = 2^n ((1/2 - q) cosh r + (1/2 + q) sinh r).
/// - cosh a = 2^n ((1/2 + q) cosh r + (1/2 - q) sinh r).
///
/// Call the two weights `even` and `odd`. The bracket is summed as even + (odd r + tail), with an
/// exact first word of r. What the weights lose of a tiny q goes into the tail, times e^-r ≈ 1 - r.
///
/// Budget: it is greatest where r is below -0.28, so that the bracket is below 1/2 and the inner
/// sum beyond -1/8. The two sums then have 0.75 ULP, and the tail 0.22 for a `double`, and 0.19 for
/// the worst `float`. At n = 1 the terms of the sinh cancel, but there the last sum is exact. The
/// fits have less than 0.01u.
fn by_addition_theorem(x: Val, function: Hyperbolic) -> Val {
    let a = x.abs();
    let n = multiple_of_ln_2(a);
    let ln_2_lo = by_width(x, LN_2.pair(F32).lo, F64.lit(fit::LN_2_REST));
    let r_hi = (-n).fma(LN_2, a);
    let r = (-n).fma(ln_2_lo, r_hi);
    let z = r * r;

    let q = x.ty.lit(0.5).ldexp(to_int(n) * -2);
    let sum = 0.5 + q;
    let difference = 1.0 - sum;
    let lost = q - (sum - 0.5);
    let (even, odd, lost) = match function {
        Hyperbolic::Sinh => (difference, sum, -lost),
        Hyperbolic::Cosh => (sum, difference, lost),
    };
    let low_words = (-n * ln_2_lo).fma(odd, one_if_nan(lost.fma(-r, lost)));

    // The tail is z (even (cosh r - 1) / z + odd (sinh r - r) / z).
    let of_sinh = odd * r * horner(z, by_width(x, fit::SINH_F32, fit::SINH_F64));
    let curve = if x.ty == F32 {
        even.fma(horner(z, fit::COSH_F32), of_sinh)
    } else {
        even.fma(0.5, (even * z).fma(horner(z, fit::COSH_F64), of_sinh))
    };
    let tail = z.fma(curve, low_words);
    (even + odd.fma(r_hi, tail)).ldexp(to_int(n))
}

fn sinh(x: Val) -> Val {
    if x.ty == F16 {
        identity_near_zero(x, half_sinh_and_cosh(x)[0])
    } else {
        by_addition_theorem(x, Hyperbolic::Sinh).copysign(x)
    }
}

fn cosh(x: Val) -> Val {
    if x.ty == F16 {
        half_sinh_and_cosh(x)[1]
    } else {
        by_addition_theorem(x, Hyperbolic::Cosh)
    }
}

/// tanh x = 1 - 2 / (e^2x + 1) of a `float`, by the hardware. It cancels near 0.
fn tanh_by_exp(x: Val) -> Val {
    let exp = amdgcn::exp2(x * (F32.lit(LOG2_E) * 2.0));
    amdgcn::rcp(exp + 1.0).mad(-2.0, 1.0)
}

/// tanh a of a `float` a = |x|: a + a³ P(a²) below 7/8, and [`tanh_by_exp`] from there on.
///
/// Budget, beside the last rounding:
/// - Below 7/8: the fit's 0.19u. The roundings in a³ P count by up to 1/4.
/// - From there on: the error of the quotient counts by (1 - tanh) / tanh, which is below 0.43.
fn float_tanh(x: Val) -> Val {
    let a = x.abs();
    let z = x * x;
    let is_near = a.lt(fit::TANH_NEAR_END);
    let near = a.mad(z * horner(z, fit::TANH_F32), a);
    select(is_near, near, tanh_by_exp(a))
}

/// tanh a = E / (E + 2) of a `double` a = |x|, where E = e^2a - 1.
///
/// Both are scaled as in [`scaled_expm1`], and held in two words. An estimate of the quotient is
/// corrected by its remainder.
///
/// Budget: the last rounding, and the error of E, which counts by 1 - tanh a. That is 0.44 ULP just
/// above a = ln 2 / 4, and less elsewhere.
fn double_tanh(x: Val) -> Val {
    // tanh has long rounded to 1 there.
    let bound = MODERATE / 2.0;
    let a = select_top_word(x.abs().gt(bound), F64.lit(bound), x).abs();
    let (expm1, two) = scaled_expm1(a * 2.0);
    let sum = Pair::fast_two_sum(two.max(expm1.hi), two.min(expm1.hi)).plus_low(expm1.lo);
    let inverse = rough_reciprocal(sum.hi);
    let estimate = expm1.hi * inverse;
    let remainder = (-estimate).fma(sum.lo, (-estimate).fma(sum.hi, expm1.hi) + expm1.lo);
    remainder.fma(inverse, estimate)
}

fn tanh(x: Val) -> Val {
    match x.ty {
        F16 => identity_near_zero(x, round_to_half(tanh_by_exp(widen_half(x)))),
        F32 => float_tanh(x).copysign(x),
        _ => double_tanh(x).copysign(x),
    }
}

/// ln(x + √(x² + `addend`)) of a `half`, by the hardware.
fn half_log_of_root_sum(x: Val, addend: f64) -> Val {
    let x = widen_half(x);
    half_log(x + amdgcn::sqrt(x.fma(x, addend)), 1.0)
}

/// x² + `addend`, which is ±1. Where the square is too large for Fast2Sum, the 1 does not matter.
fn square_plus(x: Val, addend: f64) -> Pair {
    let square = Pair::two_prod(x, x);
    Pair::fast_two_sum(x.ty.lit(addend), square.hi).plus_low(square.lo)
}

/// ln `sum`, where `sum` is x + √(x² ± 1). Above 2^32, long before the square overflows, that is
/// ln 2x, and `sum` is not used.
fn log_of_root_sum(x: Val, sum: Pair) -> Val {
    let is_huge = x.gt(two_to(32));
    let argument = Pair {
        hi: select(is_huge, x, sum.hi),
        lo: select(is_huge, 0.0, sum.lo),
    };
    log_of_pair(argument, Some(is_huge))
}

/// asinh a = ln(a + √(a² + 1)) for a = |x|. Budget: that of [`log_of_pair`], since all before it is
/// in two words.
fn asinh(x: Val) -> Val {
    let a = x.abs();
    let magnitude = if x.ty == F16 {
        half_log_of_root_sum(a, 1.0)
    } else {
        let root = square_plus(a, 1.0).sqrt();
        log_of_root_sum(a, Pair::fast_two_sum(root.hi, a).plus_low(root.lo))
    };
    identity_near_zero(x, magnitude.copysign(x))
}

/// acosh x = ln(x + √(x² - 1)), and NaN below 1. Budget: as for [`asinh`].
fn acosh(x: Val) -> Val {
    let is_outside = x.lt(1.0);
    let value = if x.ty == F16 {
        half_log_of_root_sum(x, -1.0)
    } else {
        let mut radicand = square_plus(x, -1.0);
        if x.ty == F64 {
            // Next to 1 the low word is a large part of x² - 1, and the rough reciprocal root of a
            // `double` would spoil it.
            radicand = radicand.normalized();
        }
        let root = radicand.sqrt_or_zero();
        log_of_root_sum(x, Pair::fast_two_sum(x, root.hi).plus_low(root.lo))
    };
    nan_unless_finite_only(is_outside, value)
}

/// atanh a = ln((1 + a) / (1 - a)) / 2 for a = |x|.
///
/// Let k = 2^e be the power of two nearest that ratio, and g = 1 - a. Then
/// atanh a = e ln 2 / 2 + atanh s, where s = (2 - (k + 1) g) / (2 + (k - 1) g) is within ±0.1716.
/// So there is only one division. Near 0, k is 1 and s is a.
///
/// Budget: s has two words, but misses the low word of g in the divisor, which is 0.12 ULP of
/// atanh s. The missing s² times its own low word is 0.07, and the fit and the tail have 0.05. The
/// two last sums round as in a logarithm, so the whole is below 0.9 ULP.
fn atanh(x: Val) -> Val {
    if x.ty == F16 {
        let ratio = (1.0 + widen_half(x)) * amdgcn::rcp(1.0 - widen_half(x));
        return identity_near_zero(x, half_log(ratio, 0.5));
    }
    let gap = Pair::fast_two_sum(x.ty.lit(1.0), -x.abs());
    let rough_ratio = amdgcn::rcp(gap.hi.cast(F32)).mad(2.0, -1.0);
    // This is ∞ at the pole and NaN beyond it, and carries those into the result.
    let exponent = amdgcn::log2(rough_ratio).rint();
    let k = x.ty.lit(1.0).ldexp(to_int(exponent));
    let exponent = exponent.cast(x.ty);

    // The high word of g is a multiple of u, so that of the dividend is exact.
    let dividend = (-gap.hi).fma(k + 1.0, 2.0);
    let plus_low_word = |high: Val| (-gap.lo).fma(k + 1.0, high);
    let divisor = Pair::fast_two_fma(k - 1.0, gap.hi, x.ty.lit(2.0));
    let inverse = reciprocal(divisor.hi);
    let s = plus_low_word(dividend).unfused_mul(inverse);
    let remainder = (-s).mad(divisor.lo, plus_low_word((-s).fma(divisor.hi, dividend)));

    let half_ln_2 = SPLIT_LN_2.pair(x.ty).map(|word| word * 0.5);
    let low_words = remainder.mad(inverse, exponent * half_ln_2.lo);
    let p = horner(s * s, by_width(x, fit::ATANH_F32, fit::ATANH_F64));
    let series = s + (s * s * s).mad(p, low_words);
    exponent.fma(half_ln_2.hi, one_if_nan(series)).copysign(x)
}

pub(super) fn define(lib: &mut Catalog) {
    let unary = |name, doc| OnScalars::new(name, ["x"], doc);
    unary("sinh", "The hyperbolic sine of x.").define(lib, |[x]| sinh(x));
    unary("cosh", "The hyperbolic cosine of x.").define(lib, |[x]| cosh(x));
    unary("tanh", "The hyperbolic tangent of x.").define(lib, |[x]| tanh(x));
    unary("asinh", "The inverse hyperbolic sine of x.").define(lib, |[x]| asinh(x));
    unary("acosh", "The inverse hyperbolic cosine of x.").define(lib, |[x]| acosh(x.opaque()));
    unary("atanh", "The inverse hyperbolic tangent of x.").define(lib, |[x]| atanh(x.opaque()));
}
