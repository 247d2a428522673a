//! The gamma function and its logarithm: by the recurrence Γ(x + 1) = x Γ(x) near 0, and by Stirling's series beyond.

use super::coefficients::gamma::*;
use super::factor::{Exponential, log_plus};
use super::log::fine_log2;
use super::prelude::*;

/// Past the last factorial that the type holds exactly, so that the recurrence gives all of those.
fn is_far(x: Val) -> Val {
    x.abs().ge(by_width(x, 16.0, 24.0))
}

/// Zero, a negative integer or -∞.
fn is_pole(x: Val) -> Val {
    x.le(0.0) & x.eq(x.floor())
}

/// Whether Γ(x) is negative.
fn is_negative(x: Val) -> Val {
    let half = x.floor() * 0.5;
    x.lt(0.0) & half.gt(half.floor())
}

/// Γ(x) as a numerator and a denominator, by exact steps of 1 to Γ(1 + r) with |r| ≤ 1/2.
fn by_recurrence(x: Val) -> [Val; 2] {
    let (above, one) = (x.gt(0.5), x.ty.lit(1.0));
    let (centre, step) = (select(above, one, 0.0), select(above, -one, one));
    let start = (x, Pair { hi: select(above, one, x), lo: x.ty.lit(0.0) });
    let (last, product) =
        repeat_while(start, |(t, _)| (t - centre).abs().gt(0.5), |(t, product)| (t + step, product * (t + step)));
    let r = last - centre;
    let excess = r * horner(r, by_width(x, INVERSE_GAMMA_F32, INVERSE_GAMMA_F64));
    let below = (product.hi.fma(excess, product.lo) + product.hi).copysign(product.hi);
    [select(above, product.value(), one), select(above, excess + 1.0, below)]
}

/// What Stirling's series adds to (x - 1/2) ln |x| - x. The reflection formula keeps it for a negative x.
fn stirling_series(x: Val) -> Val {
    let t = rough_reciprocal(x);
    t * horner(t * t, by_width(x, STIRLING_F32, STIRLING_F64))
}

/// |sin πx| / π.
fn sine_over_pi(x: Val) -> Val {
    let r = (x - x.rint()).abs();
    (r * r * r).fma(horner(r * r, by_width(x, SINC_F32, SINC_F64)), r)
}

fn far_tgamma(x: Val) -> Val {
    let bound = by_width(x, 48.0, 192.0);
    let near = x.clamp(-bound, bound);
    let log = fine_log2(near.abs()).normalized() * LN_2.pair(x.ty);
    // ln |x| - 1 is exact, and the product dwarfs the other terms.
    let product = Pair { hi: log.hi - 1.0, ..log } * near;
    let exponent = Pair::fused(log.hi, x.ty.lit(-0.5), product.hi);
    let small = log.lo.mad(-0.5, exponent.lo + product.lo) + stirling_series(near);
    let reflection = quotient(x.ty.lit(INVERSE_SQRT_TWO_PI), sine_over_pi(x));
    let factor = select(x.gt(0.0), SQRT_TWO_PI, select(is_negative(x), -reflection, reflection));
    Exponential::new(exponent.hi, Some(small)).times(factor)
}

fn tgamma(x: Val) -> Val {
    let near = || {
        let [numerator, denominator] = by_recurrence(x);
        numerator / denominator
    };
    unless_finite_only(x.lt(0.0) & x.eq(x.floor()), NAN, branch(is_far(x), || far_tgamma(x), near))
}

/// ln Γ(x) from 1/2 to 4, with its roots at 1 and 2 as factors.
fn lgamma_near_roots(x: Val) -> Val {
    let (z, divisor) = (x - 1.0, Pair::ordered_sum(x.ty.lit(2.0), x));
    let Pair { hi, lo } = Pair::from(z.fma(z, -z)) / divisor;
    let rest = horner((x - 1.5) * reciprocal(divisor.hi), by_width(x, LGAMMA_ROOTS_F32, LGAMMA_ROOTS_F64));
    hi.fma(1.75, hi.mad(rest, lo * 1.75))
}

fn far_lgamma(x: Val) -> Val {
    let reflection = branch(x.lt(0.0), || log_plus(sine_over_pi(x), 0.0) + LN_TWO_PI, || x.ty.lit(0.0));
    let series = stirling_series(x.min(two_to(60)));
    (x - 0.5).fma(log_plus(x.abs(), -1.0), series + STIRLING_OFFSET - reflection)
}

fn lgamma(x: Val) -> Val {
    let by_logarithm = || {
        let [numerator, denominator] = by_recurrence(x);
        -log_plus(quotient(denominator.abs(), numerator), 0.0)
    };
    let near = || branch(x.gt(0.5) & x.lt(4.0), || lgamma_near_roots(x), by_logarithm);
    unless_finite_only(is_pole(x), INFINITY, branch(is_far(x), || far_lgamma(x), near))
}

pub(super) fn define(lib: &mut Catalog) {
    math(lib, "tgamma", "The gamma function. Exact wherever the type holds the factorial.")
        .half_in_float()
        .unary(tgamma);
    let lgamma = math(lib, "lgamma", "ln |Γ(x)|.").half_in_float().unary(lgamma);
    let with_sign = math(lib, "lgamma_r", "ln |Γ(x)|. Stores the sign of Γ(x): 1, -1, or 0 at a pole.").half_in_float();
    with_sign.with_second([Real], Int, move |[x]| {
        [lgamma.call([x]), select(is_pole(x), 0, select(is_negative(x), I32.lit(-1), 1))]
    });
}
