//! The logarithm and the inverse functions. Each has one part from `atan2` and one from `log1p`.

use super::super::arc::{self, Unit};
use super::super::log::log1p;
use super::super::prelude::*;
use super::super::root::moderate_sqrt;
use super::{Complex, is_infinite, longest};

fn atan2(y: Val, x: Val) -> Val {
    arc::atan2(y, x, Unit::Radians)
}

/// x² + y² - 1, accurate however near the unit circle.
fn excess_norm([x, y]: Complex) -> Val {
    let (a, b) = (Pair::product(x, x), Pair::product(y, y));
    let (high, low) = (Pair::sum(a.hi, b.hi), Pair::sum(a.lo, b.lo));
    (high.hi - 1.0) + high.lo + low.hi + low.lo
}

pub(super) fn clog(z: Complex) -> Complex {
    let [x, y] = z;
    // Next to the unit circle, a multiple of ln 2 would only cancel.
    let exponent = longest(z).frexp()[1];
    let exponent = select(exponent.eq(1), 0, exponent);
    let log = exponent.cast(x.ty).fma(LN_2, log1p(excess_norm(z.map(|part| part.ldexp(-exponent)))) * 0.5);
    [unless_finite_only(longest(z).eq(INFINITY), INFINITY, log), atan2(y, x)]
}

/// Beside 2^this, 1 does not count, and yet its square is far from overflow.
fn large_exponent(x: Val) -> i32 {
    by_width(x, 28, 58)
}

/// The magnitudes of the parts, both divided by a power of two if that is needed to keep them below 2^[`large_exponent`],
/// and that power's exponent. An infinity becomes that bound, and a number beside it 0.
fn shrunk(z: Complex) -> (Complex, Val) {
    let large = large_exponent(z[0]);
    let shift = unless_finite_only(longest(z).eq(INFINITY), 4096, (longest(z).frexp()[1] - large).max(0));
    (z.map(|part| unless_finite_only(is_infinite(part), two_to(large), part.abs().ldexp(-shift))), shift)
}

/// For asin z = u + iv: two numbers in the ratio of sin u to cos u, and |v|.
///
/// This is Kahan's product of √(1 + z) and √(1 - z), multiplied out so that every sum has positive terms.
fn arcsine_parts(z: Complex) -> [Val; 3] {
    let ([x, y], shift) = shrunk(z);
    let (above, below) = (x + 1.0, (x - 1.0).abs());
    let [far, near] = [above, below].map(|side| moderate_sqrt(side.fma(side, y * y)));
    // At x = 1, y² may underflow.
    let near = near.max(y);
    let (p, q, lift) = (far + above, near + below, large_exponent(x));
    let mean = Pair::sqrt_of(p * two_to(2 * lift) * q).value() * two_to(-lift);
    let divisor = mean.mad(2.0, two_to(8 - x.ty.max_exponent()));
    let (odd, even) = (y * quotient(p + q, divisor), quotient(y, divisor).mad(y, mean * 0.5));
    let (cosine, sinh) = (select(x.gt(1.0), odd, even), select(x.gt(1.0), even, odd));
    let log = log1p(sinh.mad(quotient(sinh, (far + near).mad(0.5, 1.0)), sinh));
    let size = unless_finite_only(longest(z).eq(INFINITY), INFINITY, shift.cast(x.ty).fma(LN_2, log));
    [x.copysign(z[0]), unless_finite_only(z[0].eq(0.0), 1.0, cosine), size]
}

pub(super) fn casin(z: Complex) -> Complex {
    let [sine, cosine, size] = arcsine_parts(z);
    [atan2(sine, cosine), size.copysign(z[1])]
}

pub(super) fn cacos(z: Complex) -> Complex {
    let [cosine, sine, size] = arcsine_parts(z);
    [atan2(sine, cosine), size.copysign(-z[1])]
}

pub(super) fn cacosh(z: Complex) -> Complex {
    let [angle, size] = cacos(z);
    [size.abs(), angle.copysign(z[1])]
}

/// ln(1 + 4x / |1 - z|²) / 4 + i atan2(2y, 1 - |z|²) / 2.
pub(super) fn catanh(z: Complex) -> Complex {
    let ([x, y], shift) = shrunk(z);
    // Next to the pole, y² may underflow, and a factor in y is a term in the result.
    let lift = select(x.eq(1.0), (-large_exponent(x) - y.frexp()[1]).max(0), 0);
    let distance = (1.0 - x).fma(1.0 - x, y.ldexp(lift) * y.ldexp(lift));
    let log = log1p(quotient(x * 4.0, distance)) * 0.25;
    let real = (lift.cast(x.ty) * 0.5).fma(LN_2, log).ldexp(-shift);
    let real = unless_finite_only(distance.eq(0.0), INFINITY, real);
    let real = unless_finite_only(longest(z).eq(INFINITY) | x.eq(0.0), 0.0, real);
    let imaginary = unless_finite_only(is_infinite(z[1]), HALF_PI, atan2(y + y, 0.0 - excess_norm([x, y])) * 0.5);
    [real.copysign(z[0]), imaginary.copysign(z[1])]
}
