//! The exponentials: b^x = 2^n b^r, where n is the integer nearest x log2 b, and r = x - n log_b 2.
//!
//! The scaling by 2^n is exact unless the result is subnormal.

use super::coefficients::constants::{
    LOG2_10, LOG2_E, SPLIT_LN_2, SPLIT_LOG2_10, SPLIT_LOG2_E, SPLIT_LOG10_2,
};
use super::coefficients::exp as fit;
use super::number::Constant;
use super::prelude::*;

/// The greatest |x| of [`scaled_expm1`]. Below minus this, e^x - 1 has long rounded to -1.
pub(super) const MODERATE: f64 = 64.0;

/// 2^this overflows and 2^-this underflows in the type of `x`, even beside a factor of 4.
fn exponent_bound(x: Val) -> f64 {
    by_width(x, 160.0, 1088.0)
}

/// 2^x of a `float`, to the hardware's 1 ULP. The instruction flushes a subnormal result, so there
/// it is 2^(x + 64) 2^-64, if the kernel keeps subnormals.
fn hardware_exp2(x: Val) -> Val {
    const LIFT: i32 = 64;
    let is_tiny = needs_scaling(x.lt(LEAST_NORMAL_FLOAT.log2()));
    // This is x + LIFT. A plain sum would absorb an x that is a product, and making x opaque would
    // keep a negation out of the instruction.
    let lifted = select(is_tiny, F32.lit(-1.0), 0.0).mad(-f64::from(LIFT), x);
    amdgcn::exp2(lifted).ldexp(select(is_tiny, I32.lit(-LIFT), 0))
}

/// P(r), where 2^r = 1 + r P(r) for |r| ≤ 1/2.
pub(super) fn exp2_slope(r: Val) -> Val {
    horner(r, by_width(r, fit::EXP2_F32, fit::EXP2_F64))
}

/// 2^(n + r) = 2^n (1 + r P(r)), for an integer n and |r| ≤ 1/2.
///
/// Budget: the fit's 0.06u or 0.18u, and the last rounding. The roundings in P count by up to 0.42.
fn exp2_of_parts(n: Val, r: Val) -> Val {
    r.fma(exp2_slope(r), 1.0).ldexp(to_int(n))
}

/// 2^x, by the hardware. A `double` takes [`exp2_of_parts`], with an exact r.
pub(super) fn exp2(x: Val) -> Val {
    match x.ty {
        F16 => x.unary_intrinsic("llvm.exp2"),
        F32 => hardware_exp2(x),
        _ => {
            let x = clamp_keeping_nan(x, exponent_bound(x));
            exp2_of_parts(x.rint(), x - x.rint())
        }
    }
}

/// The integer nearest a `float` exponent, cut off at [`exponent_bound`]. What is cut off stays in
/// the reduced argument, which the hardware's 2^x then takes to 0 or ∞.
fn whole_exponent(exponent: Val) -> Val {
    let bound = exponent_bound(exponent);
    let n = exponent.rint().max(-bound);
    branch(finite_only(), || n, || n.min(bound))
}

/// 2^(a × b + `correction`), with an exact product.
///
/// `correction` must be below 1 unless the result is 0 or ∞. There it may be anything, even NaN.
/// A `float` takes the polynomial too: by the hardware's 2^x, 3² would not be 9.
///
/// Budget: that of [`exp2_of_parts`], and the rounding of r.
pub(super) fn exp2_of_product(a: Val, b: Val, correction: Val) -> Val {
    let product = Pair::two_prod(a, b);
    let exponent = clamp_keeping_nan(product.hi, exponent_bound(a));
    let correction = (product.lo + correction).clamp(-1.0, 1.0);
    let n = (exponent + correction).rint();
    exp2_of_parts(n, (exponent - n) + correction)
}

/// The Cody-Waite reduction x - n `log_of_two`, in two words of the constant, for an integer n
/// within the range of exponents. The first difference is exact, so it rounds once.
pub(super) fn cody_waite(x: Val, n: Val, log_of_two: Constant) -> Val {
    let Pair { hi, lo } = log_of_two.pair(x.ty);
    (-n).fma(lo, (-n).fma(hi, x))
}

/// What tells e^x and 10^x apart.
#[derive(Clone, Copy)]
struct Base {
    /// log2 b, for use as one word.
    log2: Constant,
    /// log2 b, for use as two.
    split_log2: Constant,
    /// log_b 2.
    split_log_of_two: Constant,
    /// (b^r - 1) / r, for a reduced `double`. The fits have less than 0.08u.
    slope: fn(Val) -> Val,
}

const E: Base = Base {
    log2: LOG2_E,
    split_log2: SPLIT_LOG2_E,
    split_log_of_two: SPLIT_LN_2,
    slope: |r| r.fma(horner(r, fit::EXP_F64), 1.0),
};

const TEN: Base = Base {
    log2: LOG2_10,
    split_log2: SPLIT_LOG2_10,
    split_log_of_two: SPLIT_LOG10_2,
    slope: |r| horner(r, fit::EXP10_F64),
};

impl Base {
    /// b^x = 2^n 2^(x log2 b - n) of a `float`.
    ///
    /// Budget: the hardware's 1 ULP, and two roundings of an exponent of at most about 1/2.
    fn float_power(self, x: Val) -> Val {
        let log2 = self.split_log2.pair(F32);
        let n = whole_exponent(x * log2.hi);
        amdgcn::exp2(x.fma(log2.lo, x.fma(log2.hi, -n))).ldexp(to_int(n))
    }

    /// b^x = 2^n (1 + r slope(r)) of a `double`.
    ///
    /// Budget: the last rounding. Those of r and in the slope count by up to 0.42.
    fn double_power(self, x: Val) -> Val {
        // e^this overflows and e^-this underflows, and so do the powers of 10.
        const BOUND: f64 = 768.0;
        let x = clamp_keeping_nan(x, BOUND);
        let n = (x * self.split_log2).rint();
        let r = cody_waite(x, n, self.split_log_of_two);
        r.fma((self.slope)(r), 1.0).ldexp(to_int(n))
    }

    /// b^x. A `half`, and a `float` under unsafe math, are 2^(x log2 b) with a rounded product.
    /// That loses a bit of a `float` for each bit of n.
    fn power(self, x: Val) -> Val {
        match x.ty {
            F16 => round_to_half(amdgcn::exp2(widen_half(x) * self.log2)),
            F32 => branch(
                unsafe_math(),
                || hardware_exp2(x * self.log2),
                || self.float_power(x),
            ),
            _ => self.double_power(x),
        }
    }
}

pub(super) fn exp(x: Val) -> Val {
    E.power(x)
}

/// The integer n with x = n ln 2 + r. The caller must cut off an x far below zero.
///
/// n is cut off at [`exponent_bound`]. Beyond, r grows with x, so a polynomial in r with positive
/// coefficients still overflows to ∞ as it should.
pub(super) fn multiple_of_ln_2(x: Val) -> Val {
    let n = (x * SPLIT_LOG2_E).rint();
    branch(finite_only(), || n, || n.min(exponent_bound(x)))
}

/// P(r), where e^r = 1 + r + r² P(r). The fit has 0.25u or 0.01u of e^r - 1.
fn expm1_curve(r: Val) -> Val {
    horner(r, by_width(r, fit::EXPM1_F32, fit::EXPM1_F64))
}

/// 2^-n (e^x - 1) in two words, and 2^(1 - n), for a `double` x = n ln 2 + r from 0 to
/// [`MODERATE`]. The formula is that of [`expm1`].
///
/// Budget: r has two words, and 1 - 2^-n plus the first is exact until n is 53. That leaves the
/// roundings in r² P(r), which come to 0.16u, absolute.
pub(super) fn scaled_expm1(x: Val) -> (Pair, Val) {
    let n = (x * SPLIT_LOG2_E).rint();
    let ln_2 = SPLIT_LN_2.pair(F64);
    let r = Pair {
        hi: (-n).fma(ln_2.hi, x),
        lo: -n * ln_2.lo,
    };
    let scaled_two = F64.lit(2.0).ldexp(to_int(-n));
    let leading = scaled_two.fma(-0.5, 1.0) + r.hi;
    let tail = (r.value() * r.value()).fma(expm1_curve(r.value()), r.lo);
    (Pair::fast_two_sum(leading, tail), scaled_two)
}

/// e^x - 1 = 2^n ((1 - 2^-n) + r + r² P(r)), for x = n ln 2 + r. For a small x, n is 0, so nothing
/// cancels.
///
/// Budget: the fit, and the roundings of r, of the first sum and of the last. The fit and r
/// count most just above x = ln 2 / 2, where n is 1 and the bracket is only 0.21.
fn expm1(x: Val) -> Val {
    if x.ty == F16 {
        // There x + x²/2 rounds to x. Elsewhere a `float` has bits to spare for the cancellation.
        let is_tiny = x.abs().lt(two_to(-11));
        let usual = round_to_half(amdgcn::exp2(widen_half(x) * LOG2_E) - 1.0);
        return select(is_tiny, x, usual);
    }
    let bounded = select_top_word(x.lt(-MODERATE), x.ty.lit(-MODERATE), x);
    let n = multiple_of_ln_2(bounded);
    let r = cody_waite(bounded, n, SPLIT_LN_2);
    let offset = 1.0 - x.ty.lit(1.0).ldexp(-to_int(n));
    let scaled = (r * r).fma(expm1_curve(r), offset + r);
    scaled.ldexp(to_int(n)).copysign(x)
}

pub(super) fn define(lib: &mut Catalog) {
    OnScalars::new("exp", ["x"], "e^x.").define(lib, |[x]| exp(x));
    OnScalars::new("exp2", ["x"], "2^x.").define(lib, |[x]| exp2(x));
    OnScalars::new("exp10", ["x"], "10^x.").define(lib, |[x]| TEN.power(x));
    OnScalars::new("expm1", ["x"], "e^x - 1, accurate also near 0.").define(lib, |[x]| expm1(x));
}
