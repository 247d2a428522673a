//! The square root and the quotient.

use super::super::prelude::*;
use super::super::root::moderate_sqrt;
use super::{Complex, is_infinite, longest, nonzero};
use crate::builtins::shared::sign_bit;

/// The greater part is √((|z| + |x|) / 2), and the product of the parts is y/2. The greater is the
/// real part if x is positive.
///
/// Budget: half the error of |z| + |x|, which has three roundings and a root's 1 ULP, and the last
/// rounding. The outer root and the quotient are in two words.
pub(super) fn csqrt(z: Complex) -> Complex {
    let [x, y] = z;
    // An odd power of two leaves a factor of 2 under the root.
    let shift = -longest(z).frexp()[1] | 1;
    let [a, b] = z.map(|part| part.abs().ldexp(shift));
    let root = Pair::sqrt_of(moderate_sqrt(a.fma(a, b * b)) + a);
    // The quotient is taken far above the subnormals, where its remainder would be lost.
    let lift = x.ty.bits() as i32;
    let exponent = (shift >> 1) + lift;
    let lesser = (Pair::from(y.abs().ldexp(exponent)) / nonzero(root)).value() * two_to(-lift);

    let infinite = longest(z).eq(INFINITY);
    let greater = unless_finite_only(infinite, INFINITY, root.value().ldexp(lift - 1 - exponent));
    let lesser = unless_finite_only(
        infinite,
        y.abs() * select(is_infinite(y), x.ty.lit(1.0), 0.0),
        lesser,
    );
    [
        select(sign_bit(x), lesser, greater),
        select(sign_bit(x), greater, lesser).copysign(y),
    ]
}

/// A number as a fraction and an exponent, which can neither overflow nor underflow.
#[derive(Clone, Copy)]
struct Split {
    fraction: Val,
    exponent: Val,
}

impl Split {
    /// So low that a product with 0 has a lower exponent than every other product.
    const EXPONENT_OF_ZERO: i32 = -8192;

    fn negated(self) -> Split {
        let fraction = -self.fraction;
        Split { fraction, ..self }
    }

    fn new(x: Val) -> Split {
        let [fraction, exponent] = x.frexp();
        Split {
            fraction,
            exponent: select(x.eq(0.0), Self::EXPONENT_OF_ZERO, exponent),
        }
    }
}

/// ac + bd, by Kahan's method: bd is exact, so the sum is within 2u however much cancels.
fn sum_of_products([a, b]: [Split; 2], [c, d]: [Split; 2]) -> Split {
    let ac_exponent = a.exponent + c.exponent;
    let bd_exponent = b.exponent + d.exponent;
    let exponent = ac_exponent.max(bd_exponent);
    let bd = Pair::two_prod(b.fraction.ldexp(bd_exponent - exponent), d.fraction);
    let scaled_a = a.fraction.ldexp(ac_exponent - exponent);
    let fraction = scaled_a.fma(c.fraction, bd.hi) + bd.lo;
    Split { fraction, exponent }
}

/// (a + ib) / (c + id) = ((ac + bd) + i (bc - ad)) / (c² + d²).
///
/// Budget: the 2u of [`sum_of_products`], and the last rounding. The divisor is in two words.
fn finite_quotient(z: Complex, w: Complex) -> Complex {
    let [a, b] = z.map(Split::new);
    let [c, d] = w.map(Split::new);
    // One part after the other, and then the divisor, to spare registers.
    let real = sum_of_products([a, b], [c, d]);
    let exponent = a.exponent.after(real.fraction);
    let imaginary = sum_of_products([b, Split { exponent, ..a }.negated()], [c, d]);
    let scale = c.exponent.max(d.exponent).after(imaginary.fraction);
    let [long, short] = [longest(w), w[0].abs().min(w[1].abs())].map(|part| part.ldexp(-scale));
    let square = Pair::two_prod(long, long);
    let norm = Pair::fast_two_fma(short, short, square.hi).plus_low(square.lo);
    [real, imaginary].map(|part| {
        let quotient = (Pair::from(part.fraction) / norm).value();
        quotient.ldexp(part.exponent - scale - scale)
    })
}

/// `z` if it is finite. Of an infinite one, each infinite part becomes ±1/2 and the other ±0.
fn direction(z: Complex) -> Complex {
    z.map(|part| {
        let has_infinity = longest(z).eq(INFINITY);
        let unit = select(is_infinite(part), part.ty.lit(0.5), 0.0).copysign(part);
        select(has_infinity, unit, part)
    })
}

/// An infinity or a zero in the direction of the quotient, or NaN where it has no limit.
fn limiting_quotient(z: Complex, w: Complex) -> Complex {
    let zero_if_finite = z[0].abs().mad(0.0, z[1].abs() * 0.0);
    let [a, b] = direction(z);
    let [c, d] = direction(w);
    let size = select(
        w[0].is_finite() & w[1].is_finite(),
        INFINITY,
        zero_if_finite,
    );
    let by_zero = c.eq(0.0) & d.eq(0.0);
    [
        select(by_zero, z[0], a.mad(c, b * d)) * size,
        select(by_zero, z[1], b.mad(c, -a * d)) * size,
    ]
}

/// z / w. The usual formula gives NaN for an infinite argument or a zero divisor.
pub(super) fn cdiv(z: Complex, w: Complex) -> Complex {
    let usual = finite_quotient(z, w);
    branch(
        finite_only(),
        || usual,
        || branch(usual[0].is_nan(), || limiting_quotient(z, w), || usual),
    )
}
