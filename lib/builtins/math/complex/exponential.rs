//! The functions made of e^x, sin y and cos y. The exponent of e^x is applied last, so a small sine can offset it.

use super::super::coefficients::complex::*;
use super::super::exp::minus_multiple;
use super::super::factor::Exponential;
use super::super::prelude::*;
use super::super::trig::sincos;
use super::{Complex, is_infinite};

/// A factor of 2^this lifts any product that matters out of the subnormals.
fn headroom(x: Val) -> i32 {
    by_width(x, 32, 64)
}

/// Beyond this, e^x overflows even beside the least sine.
fn limited(x: Val) -> Val {
    limit(x, by_width(x, 200.0, 1500.0))
}

/// `factor`, with a number for a NaN if `overruled`: there the other factor is the result, whatever the angle.
fn number_if(overruled: Val, factor: Val) -> Val {
    unless_finite_only(overruled, factor.min(1.0), factor)
}

pub(super) fn cexp([x, y]: Complex) -> Complex {
    let ([sin, cos], growth) = (sincos(y), Exponential::new(limited(x), None));
    let lifted = number_if(x.eq(-INFINITY), sin) * two_to(headroom(x));
    let imaginary = growth.scaled(-headroom(x)).times(lifted);
    [growth.times(number_if(is_infinite(x), cos)), unless_finite_only(y.eq(0.0), y, imaginary)]
}

/// sinh x and cosh x, both divided by 2^`exponent`.
struct Hyperbolic {
    sinh: Val,
    cosh: Val,
    exponent: Val,
}

impl Hyperbolic {
    /// With |x| = n ln 2 + r, by the addition theorems.
    fn new(x: Val) -> Hyperbolic {
        let a = limited(x.abs());
        let n = (a * SPLIT_LOG2_E).rint();
        let (r, n) = (minus_multiple(a, n, SPLIT_LN_2), to_int(n));
        let even = r * r * horner(r * r, by_width(x, COSH_F32, COSH_F64));
        let odd = (r * r * r).mad(horner(r * r, by_width(x, SINH_F32, SINH_F64)), r);
        let rising = x.ty.lit(two_to(headroom(x)));
        let falling = rising.ldexp(n * -2);
        let (sum, difference) = (rising + falling, rising - falling);
        Hyperbolic {
            sinh: (sum.mad(odd, difference * even) + difference).copysign(x),
            cosh: difference.mad(odd, sum * even) + sum,
            exponent: n - (1 + headroom(x)),
        }
    }
}

pub(super) fn ccosh([x, y]: Complex) -> Complex {
    let ([sin, cos], Hyperbolic { sinh, cosh, exponent }) = (sincos(y), Hyperbolic::new(x));
    [cosh * number_if(is_infinite(x), cos), number_if(y.eq(0.0), sinh) * number_if(x.eq(0.0), sin)]
        .map(|part| part.ldexp(exponent))
}

pub(super) fn csinh([x, y]: Complex) -> Complex {
    let ([sin, cos], Hyperbolic { sinh, cosh, exponent }) = (sincos(y), Hyperbolic::new(x));
    let real = sinh * number_if(x.eq(0.0) | is_infinite(x), cos);
    [real.ldexp(exponent), unless_finite_only(y.eq(0.0), y, (cosh * sin).ldexp(exponent))]
}

/// (sinh x cosh x + i sin y cos y) / (sinh² x + cos² y), in which nothing cancels.
pub(super) fn ctanh([x, y]: Complex) -> Complex {
    let Hyperbolic { sinh, cosh, exponent } = Hyperbolic::new(x);
    let [sin, cos] = sincos(y).map(|wave| number_if(is_infinite(x), wave).ldexp(-exponent));
    let norm = Pair::product(sinh, sinh) + Pair::product(cos, cos);
    let [real, imaginary] = [[sinh, cosh], [sin, cos]].map(|[a, b]| (Pair::product(a, b) / norm).value());
    [unless_finite_only(x.eq(0.0), x, real).copysign(x), select(y.eq(0.0), y, imaginary.copysign(sin * cos))]
}
