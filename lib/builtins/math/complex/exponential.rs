//! The functions made of e^x, sin y and cos y. The exponent of e^x is applied last, so a small sine
//! can offset it.

use super::super::angle::Angle;
use super::super::coefficients::complex as fit;
use super::super::coefficients::constants::{SPLIT_LN_2, SPLIT_LOG2_E};
use super::super::factor::Exponential;
use super::super::prelude::*;
use super::super::trig::{add_quadrants, sincos_of_rest, sincos_of_two_words};
use super::{Complex, is_infinite, lifted_quotient};

/// sin y and cos y of any y. Relaxed math lets the real sine drift far out, but makes no such
/// allowance for these functions. A product may double their error in ULP, so a `float` too is
/// reduced to two words.
fn full_range_sincos(y: Val) -> [Val; 2] {
    let Angle { rest, quadrant } = Angle::in_two_words(y);
    add_quadrants(sincos_of_two_words(rest), quadrant)
}

/// A factor of 2^this lifts any product that matters out of the subnormals.
fn headroom(x: Val) -> i32 {
    by_width(x, 32, 64)
}

/// `x`, cut off where e^|x| overflows even beside the least subnormal: from 193 or 1455 on.
fn clamp_exponent(x: Val) -> Val {
    clamp_keeping_nan(x, by_width(x, 200.0, 1500.0))
}

/// `factor`, with 1 in place of a NaN where `overruled` holds. There the other factor is the
/// result, whatever the angle.
fn number_if(overruled: Val, factor: Val) -> Val {
    unless_finite_only(overruled, factor.min(1.0), factor)
}

/// e^z = e^x cos y + i e^x sin y.
///
/// Budget: those of the sine or cosine and of the [`Exponential`], and the rounding of the product.
pub(super) fn cexp([x, y]: Complex) -> Complex {
    // A `double`'s exponential is good enough to leave room for an angle of one word.
    let [sin, cos] = if y.ty == F64 {
        let Angle { rest, quadrant } = Angle::of(y);
        add_quadrants(sincos_of_rest(rest), quadrant)
    } else {
        full_range_sincos(y)
    };
    let growth = Exponential::new(clamp_exponent(x), None);
    let lifted = number_if(x.eq(-INFINITY), sin) * two_to(headroom(x));
    let imaginary = growth.scaled(-headroom(x)).times(lifted);
    [
        growth.times(number_if(is_infinite(x), cos)),
        select(y.eq(0.0), y, imaginary),
    ]
}

/// |sinh x| and cosh x, both divided by 2^`exponent`. The low words are up to a fifth of the high
/// ones.
struct Hyperbolic {
    sinh: Pair,
    cosh: Pair,
    exponent: Val,
}

impl Hyperbolic {
    /// With |x| = n ln 2 + r, by the addition theorems, as for the real sinh and cosh.
    ///
    /// Budget: the roundings in the low words, and the fit of sinh r, which has 0.24u for a
    /// `float`. The other fits have less than 0.04u. r and the leading terms are in two words.
    fn new(x: Val) -> Hyperbolic {
        let a = clamp_exponent(x.abs());
        let n = (a * SPLIT_LOG2_E).rint();
        // The Cody-Waite reduction, whose first difference is exact.
        let ln_2 = SPLIT_LN_2.pair(x.ty);
        let rest = Pair {
            hi: (-n).fma(ln_2.hi, a),
            lo: -n * ln_2.lo,
        };
        let r = rest.value();
        let n = to_int(n);
        // cosh r - 1, and sinh r less the high word of r.
        let even = r * r * horner(r * r, by_width(x, fit::COSH_F32, fit::COSH_F64));
        let odd = (r * r * r).mad(
            horner(r * r, by_width(x, fit::SINH_F32, fit::SINH_F64)),
            rest.lo,
        );
        let rising = x.ty.lit(two_to(headroom(x)));
        let falling = rising.ldexp(n * -2);
        // These have a low word only where `falling` is below the last place of `rising`.
        let sum = Pair::fast_two_sum(rising, falling);
        let difference = Pair::fast_two_sum(rising, -falling);
        // `same` cosh r + `other` sinh r.
        let combine = |same: Pair, other: Pair| {
            let leading = Pair::fast_two_fma(other.hi, rest.hi, same.hi);
            let lo = leading.lo + other.lo.mad(r, same.lo);
            let lo = same.hi.mad(even, other.hi.mad(odd, lo));
            Pair { lo, ..leading }
        };
        Hyperbolic {
            sinh: combine(difference, sum),
            cosh: combine(sum, difference),
            exponent: n - (1 + headroom(x)),
        }
    }

    /// [`Self::new`], which for a `double` waits for the sine and cosine to spare registers.
    fn after([sin, cos]: [Val; 2], x: Val) -> Hyperbolic {
        Hyperbolic::new(if x.ty == F64 {
            x.after(sin).after(cos)
        } else {
            x
        })
    }

    /// sinh x × `first`, and cosh x × `second`, each rounded once. A factor of 0 gives 0 even if
    /// `x` is NaN.
    fn times(&self, x: Val, [first, second]: [Val; 2]) -> [Val; 2] {
        [
            (self.sinh, flip_sign(first, top_word(x))),
            (self.cosh, second),
        ]
        .map(|(Pair { hi, lo }, factor)| {
            let product = hi.fma(factor, lo * factor).ldexp(self.exponent);
            select(factor.eq(0.0), factor, product.copysign(factor))
        })
    }
}

/// cosh z = cosh x cos y + i sinh x sin y.
///
/// Budget: those of the sine or cosine and of [`Hyperbolic`], and the rounding of the product.
pub(super) fn ccosh([x, y]: Complex) -> Complex {
    let [sin, cos] = full_range_sincos(y);
    let [imaginary, real] = Hyperbolic::after([sin, cos], x).times(
        x,
        [number_if(x.eq(0.0), sin), number_if(is_infinite(x), cos)],
    );
    [real, imaginary]
}

/// sinh z = sinh x cos y + i cosh x sin y. Budget: as for [`ccosh`].
pub(super) fn csinh([x, y]: Complex) -> Complex {
    let [sin, cos] = full_range_sincos(y);
    Hyperbolic::after([sin, cos], x).times(x, [number_if(x.eq(0.0) | is_infinite(x), cos), sin])
}

/// tanh z = (sinh x cosh x + i sin y cos y) / (sinh² x + cos² y), in which nothing cancels.
///
/// Budget: the errors of the four functions, of which those in the divisor count up to twice, and
/// the last rounding. The rest is in two words.
pub(super) fn ctanh([x, y]: Complex) -> Complex {
    let waves = full_range_sincos(y);
    let Hyperbolic {
        sinh,
        cosh,
        exponent,
    } = Hyperbolic::after(waves, x);
    let sinh = sinh.normalized();
    let cosh = cosh.normalized();
    let [sin, cos] = waves.map(|wave| number_if(is_infinite(x), wave).ldexp(-exponent));
    let norm = sinh * sinh + Pair::two_prod(cos, cos);
    let [real, imaginary] =
        [sinh * cosh, Pair::two_prod(sin, cos)].map(|product| lifted_quotient(product, norm));
    [
        real.copysign(x),
        select(y.eq(0.0), y, imaginary.copysign(sin * cos)),
    ]
}
