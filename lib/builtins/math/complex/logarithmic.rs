//! The logarithm and the inverse functions. Each has one part from `atan2` and one from `log1p`,
//! and the budget of that function, with the errors of its arguments.

use super::super::arc::fine_atan2;
use super::super::coefficients::constants::{HALF_PI, LN_2};
use super::super::log::{log_of_parts, log1p};
use super::super::newton::quotient;
use super::super::prelude::*;
use super::{Complex, is_infinite, lifted_quotient, longest, nonzero};

/// x² + y² - `level`, accurate however much cancels. `level` is a power of two. The squares are
/// exact, and so is the difference wherever it cancels.
fn excess_norm([x, y]: Complex, level: impl Operand) -> Pair {
    let a = Pair::two_prod(x, x);
    let b = Pair::two_prod(y, y);
    let high = Pair::two_sum(a.hi, b.hi);
    let low = Pair::two_sum(a.lo, b.lo);
    let excess = Pair::two_sum((high.hi - level) + high.lo, low.hi);
    excess.plus_low(low.lo)
}

/// ln z = ln(x² + y²) / 2 + i atan2(y, x).
///
/// x² + y² = 2^k (1 + f), with 1 + f from √½ to √2, so the real part is half of [`log_of_parts`].
/// Next to the unit circle k is 0, and f comes from [`excess_norm`].
pub(super) fn clog(z: Complex) -> Complex {
    let ty = z[0].ty;
    // Beside an x of 1, a tiny y² is the whole result, and must not be scaled down.
    let scale = longest(z).frexp()[1];
    let scale = select(scale.eq(1), 0, scale);
    let [x, y] = z.map(|part| part.ldexp(-scale));
    // This is -∞ or NaN where the logarithm is, and carries that into the result.
    let nearest_log2 = amdgcn::log2(x.mad(x, y * y).cast(F32)).rint();
    let doublings = to_int(nearest_log2);
    let excess = excess_norm([x, y], ty.lit(1.0).ldexp(doublings));
    let k = ((scale * 2).cast(F32) + nearest_log2).cast(ty);
    let log = log_of_parts(k, excess.map(|word| word.ldexp(-doublings))) * 0.5;
    [
        unless_finite_only(longest(z).eq(INFINITY), INFINITY, log),
        fine_atan2(z[1], z[0]),
    ]
}

/// Beside 2^this, 1 does not count, and yet its square is far from overflow.
fn large_exponent(x: Val) -> i32 {
    by_width(x, 28, 58)
}

/// |x| and |y| divided by 2^shift, and that shift. It is 0 unless a part would reach
/// 2^[`large_exponent`]. An infinity becomes that bound, and a number beside it 0.
fn shrunk(z: Complex) -> (Complex, Val) {
    // This takes every finite number to 0.
    const BESIDE_INFINITY: i32 = 4096;
    let large = large_exponent(z[0]);
    let has_infinity = longest(z).eq(INFINITY);
    let excess = (longest(z).frexp()[1] - large).max(0);
    let shift = unless_finite_only(has_infinity, BESIDE_INFINITY, excess);
    let parts = z
        .map(|part| unless_finite_only(is_infinite(part), two_to(large), part.abs().ldexp(-shift)));
    (parts, shift)
}

/// The sum of two pairs of which the first is not the less.
fn descending_sum(large: Pair, small: Pair) -> Pair {
    Pair::fast_two_sum(large.hi, small.hi).plus_low(large.lo + small.lo)
}

impl Pair {
    /// The same pair, with `hi` [after](Val::after) `earlier`.
    fn high_word_after(self, earlier: Val) -> Pair {
        let hi = self.hi.after(earlier);
        Pair { hi, ..self }
    }
}

/// For asin z = α + iβ: two numbers in the ratio of sin α to cos α, and β.
///
/// This is Kahan's product of √(1 + z) and √(1 - z), from "Branch cuts for complex elementary
/// functions" (1987), multiplied out so that every sum has positive terms. For x, y ≥ 0, let
///
/// - p = |z + 1| + (x + 1), q = |z - 1| + |x - 1|, and m = √(pq);
/// - odd = y (p + q) / 2m, and even = m/2 + y² / 2m.
///
/// Up to x = 1, tan α = x / even and sinh β = odd. Beyond, the two change places. All is in two
/// words, so the arguments of `atan2` and `log1p` are off by little more than a rounding or two.
fn arcsine_parts(z: Complex) -> [Val; 3] {
    let ([x, y], shift) = shrunk(z);
    // These carry the signs to the end, so that z needs no registers meanwhile.
    let signed = [x.copysign(z[0]), y.copysign(z[1])].map(Val::opaque);
    let [x, y] = signed.map(Val::abs);
    let beyond = x.gt(1.0);
    let square = Pair::two_prod(y, y);
    let long = select(beyond, x, 1.0);
    let short = select(beyond, 1.0, x);
    let distance = |side: Pair| (side * side + square).sqrt_or_zero();
    // |z + 1|, and only then |z - 1|, to spare registers.
    let above = Pair::fast_two_sum(long, short);
    let far = distance(above);
    let p = descending_sum(far, above);
    let below = Pair::fast_two_sum(long.after(p.lo), -short);
    let below = below.high_word_after(below.lo);
    let near = distance(below);
    // At x = 1, y² may underflow.
    let near = Pair {
        hi: select(x.eq(1.0), y, near.hi),
        lo: select(x.eq(1.0), 0.0, near.lo),
    };
    // cosh β is the mean of the two distances.
    let cosh_plus_one = (far.value() + near.value()).mad(0.5, 1.0);
    let q = descending_sum(near, below).high_word_after(cosh_plus_one);
    // q may be tiny, so the product is lifted away from the subnormals.
    let lift = large_exponent(x);
    let mean = (p * q.map(|word| word * two_to(2 * lift)))
        .sqrt_or_zero()
        .map(|word| word * two_to(-lift));
    let divisor = nonzero(mean.map(|word| word * 2.0));
    // Beside a tiny y, only the high word survives.
    let odd = (descending_sum(p, q) / divisor).normalized() * y;
    let even = Pair::from(y) / divisor * y + mean.map(|word| word * 0.5);
    let cosine = select(beyond, odd.value(), even.value());
    let sinh = Pair {
        hi: select(beyond, even.hi, odd.hi),
        lo: select(beyond, even.lo, odd.lo),
    }
    .normalized();
    // e^β - 1 = sinh β (1 + tanh β/2), where tanh β/2 = sinh β / (cosh β + 1).
    let tanh = quotient(sinh.hi, cosh_plus_one);
    let log = log1p(sinh.hi + sinh.hi.fma(tanh, sinh.lo.mad(tanh, sinh.lo)));
    let size = unless_finite_only(
        longest(z).eq(INFINITY),
        INFINITY,
        shift.cast(x.ty).fma(LN_2, log),
    );
    [
        signed[0],
        unless_finite_only(x.eq(0.0), 1.0, cosine),
        size.copysign(signed[1]),
    ]
}

pub(super) fn casin(z: Complex) -> Complex {
    let [sine, cosine, imaginary] = arcsine_parts(z);
    [fine_atan2(sine, cosine), imaginary]
}

/// acos z = π/2 - asin z, which exchanges the sine and cosine of the real part.
pub(super) fn cacos(z: Complex) -> Complex {
    let [cosine, sine, imaginary] = arcsine_parts(z);
    [fine_atan2(sine, cosine), -imaginary]
}

/// acosh z = ±i acos z, with the sign that makes the real part positive. The ± is the sign of
/// Im z, and the imaginary part of acos z has the other.
pub(super) fn cacosh(z: Complex) -> Complex {
    let [angle, size] = cacos(z);
    [
        size.abs(),
        nan_unless_finite_only(z[1].is_nan(), angle).copysign(-size),
    ]
}

/// atanh z = ln(1 + 4x / |1 - z|²) / 4 + i atan2(2y, 1 - |z|²) / 2, for x, y ≥ 0. Each part has the
/// sign of its part of z.
pub(super) fn catanh(z: Complex) -> Complex {
    let ([x, y], shift) = shrunk(z);
    // At x = 1, y² may underflow. There y is scaled by 2^lift, and lift ln 2 / 2 is added back.
    let lift = select(x.eq(1.0), (-large_exponent(x) - y.frexp()[1]).max(0), 0);
    let gap = Pair::two_sum(x.ty.lit(1.0), -x);
    let lifted = y.ldexp(lift);
    let distance = gap * gap + Pair::two_prod(lifted, lifted);
    let log = log1p(lifted_quotient(Pair::from(x * 4.0), distance)) * 0.25;
    let real = (lift.cast(x.ty) * 0.5).fma(LN_2, log).ldexp(-shift);
    let real = unless_finite_only(distance.hi.eq(0.0), INFINITY, real);
    let real = unless_finite_only(longest(z).eq(INFINITY) | x.eq(0.0), 0.0, real);
    let imaginary = unless_finite_only(
        is_infinite(z[1]),
        HALF_PI,
        fine_atan2(y + y, 0.0 - excess_norm([x, y], 1.0).value()) * 0.5,
    );
    [real.copysign(z[0]), imaginary.copysign(z[1])]
}
