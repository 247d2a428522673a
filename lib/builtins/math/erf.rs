//! The error functions, the normal distribution, and their inverses (DLMF, chapter 7).
//!
//! erfc x = 1 - erf x, erfcx x = exp(x²) erfc x, and ncdf x = erfc(-x/√2) / 2. Throughout, a = |x|.

use super::coefficients::erf as fit;
use super::exp::exp2_slope;
use super::factor::Exponential;
use super::log::log2;
use super::newton::{reciprocal, rough_reciprocal};
use super::number::Polynomial;
use super::prelude::*;
use crate::builtins::shared::inverse_sqrt;

/// erf a of a `float`: a + a P(a²) below 1, and 1 - 2^Q(a) from there on, where Q fits log2 erfc.
///
/// Q is fitted up to 4, where erf has rounded to 1. Beyond, it goes on falling, so a needs no cut.
///
/// Budget, beside the last rounding:
/// - Below 1: the fit's 0.06u. The roundings in P count by |P| / (1 + P), which is below 1/5.
/// - From 1 on: the fit's 0.28u. The error of 2^Q counts by erfc / erf, which is below 1/5.
fn float_erf(a: Val) -> Val {
    let is_near = a.lt(fit::ERF_NEAR_END_F32);
    let near = a.fma(horner(a * a, fit::ERF_NEAR_F32), a);
    let far = 1.0 - amdgcn::exp2(horner(a, fit::ERF_FAR_F32));
    select(is_near, near, far)
}

/// erf a of a `double` from 3/4 on: 1 - 2^(c + t P(t)), where the exponent fits log2 erfc a, and t is
/// the exact distance from a centre near 3/4. So t P is small wherever erfc is large.
///
/// With n + r as the exponent and 2^r = 1 + r S(r), erf a = (1 - 2^n) - 2^n r S(r).
///
/// Budget, absolute, where 1 ULP is u: the last rounding's 0.5u, and 0.38u at most from the rest.
/// That is the fit's 0.13u, 0.09u from the roundings in P, 0.04u from that of r, and 0.12u from S.
/// Below n = -53, 1 - 2^n rounds to 1, and the whole error is erfc a, which is at most 0.71u.
fn far_double_erf(a: Val) -> Val {
    let t = a.min(fit::ERF_END_F64) - fit::ERF_CENTRE_F64;
    let p = horner(t, fit::ERF_FAR_F64);
    let n = t.fma(p, fit::ERF_AT_CENTRE_F64).rint();
    let r = t.fma(p, fit::ERF_AT_CENTRE_F64 - n);
    let scale = F64.lit(1.0).ldexp(to_int(n));
    (-scale * r).fma(exp2_slope(r), 1.0 - scale)
}

/// erf a of a `double`: a + a P(a²) below 3/4, and [`far_double_erf`] from there on.
///
/// Budget below 3/4: the last rounding's 0.5 ULP, the fit's 0.17u, and the roundings of a² and in
/// P. Those have up to 0.25 ULP, at 3/4.
fn double_erf(a: Val) -> Val {
    let near = || a.fma(horner(a * a, fit::ERF_NEAR_F64), a);
    branch(a.ge(fit::ERF_NEAR_END_F64), || far_double_erf(a), near)
}

fn erf(x: Val) -> Val {
    let a = x.abs();
    let magnitude = if x.ty == F32 {
        float_erf(a)
    } else {
        double_erf(a)
    };
    magnitude.copysign(x)
}

/// A tail of the bell curve divided by the curve. It is 1 at 0 and falls like 1/a, so it is fitted
/// as (1 + s P(s - 1/2)) / (1 + `slope` a). The variable s = a / (a + `pivot`) takes all a ≥ 0 into
/// [0, 1). The form is that of Shepherd and Laframboise, but for the factor s. That damps the
/// roundings in P near 0, where its terms are greatest.
struct ScaledTail {
    /// A power of two, so that its product with a is exact.
    slope: f64,
    pivot: f64,
    polynomial: Polynomial,
}

impl ScaledTail {
    /// erfcx a, for the type of `a`.
    fn of_erfc(a: Val) -> ScaledTail {
        ScaledTail {
            slope: fit::ERFCX_SLOPE,
            pivot: by_width(a, fit::ERFCX_PIVOT_F32, fit::ERFCX_PIVOT_F64),
            polynomial: by_width(a, fit::ERFCX_F32, fit::ERFCX_F64),
        }
    }

    /// erfcx(a/√2), for the type of `a`. With a fit of its own, a/√2 need not be rounded.
    fn of_ncdf(a: Val) -> ScaledTail {
        ScaledTail {
            slope: fit::NCDF_SLOPE,
            pivot: fit::NCDF_PIVOT,
            polynomial: by_width(a, fit::NCDF_F32, fit::NCDF_F64),
        }
    }

    /// The value at `a`, where 1 / (1 + `slope` a) is normal.
    ///
    /// The quotient is corrected by its residual, which is summed from the exact terms of dividend
    /// and divisor. So neither 1 + s P nor 1 + `slope` a is rounded in the result.
    ///
    /// Budget: the fit's 0.5u at most, and the last rounding. s P is below 0.3, which damps the
    /// roundings in P to about 0.8u. s is off by up to 4u, which counts by at most 0.26.
    fn at(&self, a: Val) -> Val {
        let s = a.unfused_mul(reciprocal(a + self.pivot));
        let p = horner(s - 0.5, self.polynomial);
        let inverse = rough_reciprocal(a * self.slope + 1.0);
        let estimate = (s * p).mad(inverse, inverse);
        // (1 + s P) - (1 + slope a) × estimate
        let residual = s.fma(p, (-a * self.slope).fma(estimate, 1.0) - estimate);
        residual.fma(inverse, estimate)
    }
}

/// erfc a = exp(-a²) erfcx a, and erfc(-a) = 2 - erfc a.
///
/// Budget: those of [`ScaledTail::at`] and of the [`Exponential`], and the rounding of their
/// product. The square is exact: rounding it would cost up to a² u.
fn erfc(x: Val) -> Val {
    // erfc of this is below half the least subnormal.
    let underflows_at = by_width(x, 10.5, 28.0);
    let a = clamp_keeping_nan(x.abs(), underflows_at);
    let curve = Exponential::of_pair(Pair::two_prod(-a, a));
    let tail = curve.times(ScaledTail::of_erfc(a).at(a));
    select(x.lt(0.0), 2.0 - tail, tail)
}

/// erfcx a is the [`ScaledTail`], and erfcx(-a) = 2 exp(a²) - erfcx a.
///
/// Budget: that of [`ScaledTail::at`]. Below 0, the first term is at least 2 and the second at most
/// 1, so the error of the [`Exponential`] counts at most twice.
fn erfcx(x: Val) -> Val {
    // Beyond 2^100, erfcx x is 1 / (x √π), so erfcx x = s erfcx(s x). With s = 2^-40, the
    // reciprocals stay normal up to the greatest x.
    let shift = select(x.gt(fit::ERFCX_END), I32.lit(-40), 0);
    let a = x.abs().ldexp(shift);
    let tail = ScaledTail::of_erfc(a).at(a).ldexp(shift);

    let below_zero = || {
        // exp of the square of this overflows.
        let overflows_at = by_width(x, -10.0, -27.0);
        let x = x.max(overflows_at);
        let doubled = Exponential::of_pair(Pair::two_prod(x, x)).scaled(1);
        // `tail` is NaN where 2a overflows, and there the first term is ∞.
        doubled.times(x.ty.lit(1.0)) - one_if_nan(tail)
    };
    let from_zero = || unless_finite_only(x.eq(INFINITY), 0.0, tail);
    branch(x.lt(0.0), below_zero, from_zero)
}

/// ncdf(-a) = exp(-a²/2) erfcx(a/√2) / 2, and ncdf a = 1 - ncdf(-a). Budget: as for [`erfc`].
fn ncdf(x: Val) -> Val {
    let underflows_at = by_width(x, fit::NCDF_END_F32, fit::NCDF_END_F64);
    let a = clamp_keeping_nan(x.abs(), underflows_at);
    let half_curve = Exponential::of_pair(Pair::two_prod(a * -0.5, a)).scaled(-1);
    let tail = half_curve.times(ScaledTail::of_ncdf(a).at(a));
    select(x.gt(0.0), 1.0 - tail, tail)
}

/// √w + √w P(1/√w - `centre`), which is erfinv y for a w = -log2(1 - y²) from 8 on.
///
/// Budget: the fit's 0.5u at most, about half the error of w, and the last rounding. |P| is below
/// 1/4, which damps its own roundings. √w is kept in two words.
fn erfinv_tail(w: Val, centre: f64, polynomial: Polynomial) -> Val {
    let root = Pair::from(w).sqrt();
    let p = horner(inverse_sqrt(w) - centre, polynomial);
    // The low word's factor is 1 + P too, but a constant within 5% of that serves.
    root.hi + root.hi.mad(p, root.lo * fit::ERFINV_TAIL_RATIO)
}

/// How small the gap 1 - y² of [`erfinv_magnitude`] can be, apart from 0.
#[derive(Clone, Copy, PartialEq)]
enum LeastGap {
    /// 2u, which is the gap of the greatest y below 1.
    NextToOne,
    /// The gap was not computed from a rounded y, and may be subnormal.
    Subnormal,
}

/// erfinv |y|, given also `gap` = 1 - y². The variable is w = -log2 `gap`, after Giles,
/// "Approximating the erfinv function". A |y| above 1 makes w NaN.
///
/// | w | formula |
/// |---|---|
/// | below 8 | \|y\| + \|y\| P(w) |
/// | below 24 or 53 | [`erfinv_tail`] |
/// | beyond, which takes [`LeastGap::Subnormal`] | [`erfinv_tail`], with a second fit |
///
/// Budget below 8: the fit's 0.5u at most, the roundings in P, which rises from -0.11 to 1.2, and
/// the last rounding. The logarithm's error counts by at most 0.6, and that of `gap` by 0.3.
fn erfinv_magnitude(y: Val, gap: Val, least: LeastGap) -> Val {
    let w = if y.ty == F32 && least == LeastGap::NextToOne {
        // The bare instruction serves, since `gap` is not subnormal.
        -amdgcn::log2(gap)
    } else {
        -log2(gap)
    };
    let central = || {
        let polynomial = by_width(y, fit::ERFINV_CENTRAL_F32, fit::ERFINV_CENTRAL_F64);
        y.abs().fma(horner(w, polynomial), y.abs())
    };
    let near_tail = || {
        let polynomial = by_width(y, fit::ERFINV_TAIL_F32, fit::ERFINV_TAIL_F64);
        erfinv_tail(w, fit::ERFINV_TAIL_CENTRE, polynomial)
    };
    let far_tail = || {
        let centre = by_width(y, fit::ERFINV_FAR_CENTRE_F32, fit::ERFINV_FAR_CENTRE_F64);
        let polynomial = by_width(y, fit::ERFINV_FAR_F32, fit::ERFINV_FAR_F64);
        erfinv_tail(w, centre, polynomial)
    };
    let near_tail_end = by_width(y, fit::ERFINV_TAIL_END_F32, fit::ERFINV_TAIL_END_F64);
    let tail = || {
        let finite = match least {
            LeastGap::NextToOne => near_tail(),
            LeastGap::Subnormal => branch(w.lt(near_tail_end), near_tail, far_tail),
        };
        unless_finite_only(gap.eq(0.0), INFINITY, finite)
    };
    branch(w.lt(fit::ERFINV_CENTRAL_END), central, tail)
}

/// Budget: that of [`erfinv_magnitude`], with a gap that is rounded once.
fn erfinv(y: Val) -> Val {
    let gap = (-y).fma(y, 1.0);
    erfinv_magnitude(y, gap, LeastGap::NextToOne).copysign(y)
}

/// |erfcinv c| = erfinv |1 - c|, whose gap is 1 - (1 - c)² = 2 (c - c²/2).
///
/// Budget: that of [`erfinv_magnitude`], with a gap that is rounded once. Below 1/2, 1 - c is
/// rounded too, but only the central formula uses it.
fn erfcinv_magnitude(c: Val) -> Val {
    let y = 1.0 - c;
    let gap = (c * -0.5).fma(c, c) * 2.0;
    erfinv_magnitude(y, gap, LeastGap::Subnormal)
}

fn erfcinv(c: Val) -> Val {
    erfcinv_magnitude(c).copysign(1.0 - c)
}

/// ncdfinv p = -√2 erfcinv 2p. Budget: that of [`erfcinv_magnitude`], and one rounding.
fn ncdfinv(p: Val) -> Val {
    let magnitude = erfcinv_magnitude(p + p);
    let sqrt_2 = fit::SQRT_2.pair(p.ty);
    // Every finite magnitude is below 28. The cut keeps an infinite one from giving ∞ - ∞.
    let low = magnitude.min(64.0) * sqrt_2.lo;
    magnitude.fma(sqrt_2.hi, low).copysign(p - 0.5)
}

pub(super) fn define(lib: &mut Catalog) {
    let unary = |name, param, doc| OnScalars::new(name, [param], doc).half_in_float();
    unary("erf", "x", "The error function of x.").define(lib, |[x]| erf(x));
    unary("erfc", "x", "1 - erf x, accurate also where it is small.").define(lib, |[x]| erfc(x));
    unary("erfcx", "x", "exp(x²) erfc x, without needless overflow.")
        .define_ocml(lib, |[x]| erfcx(x));
    unary("erfinv", "y", "The x with erf x = y.").define_ocml(lib, |[y]| erfinv(y));
    let doc = "The cumulative distribution function of the standard normal distribution, at x.";
    unary("ncdf", "x", doc).define_ocml(lib, |[x]| ncdf(x));
    unary("erfcinv", "y", "The x with erfc x = y.").define_ocml(lib, |[y]| erfcinv(y.opaque()));
    unary("ncdfinv", "p", "The x with ncdf x = p.").define_ocml(lib, |[p]| ncdfinv(p.opaque()));
}
