//! Sine, cosine and tangent, of radians and of half turns.
//!
//! Each reduces its argument to an [`Angle`], takes a polynomial of the rest r, with z = r², and
//! then adds the quarter turns, which is exact.

use super::angle::{Angle, half_turn_bit, nearest_integer};
use super::coefficients::constants::{INVERSE_PI, PI, SPLIT_HALF_PI};
use super::coefficients::trig as fit;
use super::newton::rough_reciprocal;
use super::prelude::*;

/// S(z), where sin r = r + r z S(z) for |r| up to about π/4. The fit has 0.08u or 0.03u.
pub(super) fn sine_series(z: Val) -> Val {
    horner(z, by_width(z, fit::SIN_F32, fit::SIN_F64))
}

/// C(z), where cos r = 1 + z C(z) for |r| up to about π/4. The fit has less than 0.01u.
pub(super) fn cosine_series(z: Val) -> Val {
    if z.ty == F32 {
        horner(z, fit::COS_F32)
    } else {
        z.fma(horner(z, fit::COS_F64), -0.5)
    }
}

/// sin r and cos r, for |r| up to about π/4.
///
/// Budget: the error of r, and the last rounding. The roundings in the series count by up to 0.11
/// in the sine, and 0.42 in the cosine.
pub(super) fn sincos_of_rest(r: Val) -> [Val; 2] {
    let z = r * r;
    let c = cosine_series(z);
    // Adding 0 makes a zero positive, so that the sine of -0 is -0.
    let sine = r.mad(z.mad(sine_series(z), 0.0), r);
    [sine, z.fma(c, 1.0)]
}

/// sin(r + δ) and cos(r + δ), where r and δ are the words of a rest.
///
/// - sin(r + δ) ≈ r + (r³ S(z) + δ)
/// - cos(r + δ) ≈ 1 + r g, where g = -r/2 + (r³ P(z) - δ). So no rounded r² is in the leading term.
///
/// Budget of a `double`, in ULP at π/4, where it is greatest: 0.90 and 0.79. The last rounding has
/// 0.5. The sine adds 0.15 for taking cos r as 1 beside δ, 0.23 for four roundings, and the fit's
/// 0.02. The cosine adds 0.20 for the rounding of g, 0.04 for taking sin r as r beside δ, and 0.05
/// for the rest.
pub(super) fn sincos_of_two_words(Pair { hi: r, lo: delta }: Pair) -> [Val; 2] {
    let z = r * r;
    // For either zero this is +0, and so is the sine's shortfall. That keeps the sine of -0.
    let cube = r.unfused_mul(z);
    let shortfall = cube.fma(-sine_series(z), -delta);
    // The `float` fit begins with the -1/2.
    let p = horner(z, by_width(z, &fit::COS_F32[1..], fit::COS_F64));
    let g = r.fma(-0.5, cube.fma(p, -delta));
    [r - shortfall, r.fma(g, 1.0)]
}

/// sin πr = π r + r z P(z) and cos πr = 1 + z Q(z), for |r| ≤ 1/4.
///
/// Budget: as for [`sincos_of_rest`], but r is exact, and the sine's fit has 0.47u or 0.35u. That
/// is the rounding of π, which P cannot make up for near 0. The roundings in a `double`'s series
/// add 0.14 ULP to the sine at r = 1/6, and 0.40 to the cosine at 1/4, which makes 0.99 and 0.90 in
/// all.
pub(super) fn sincospi_of_rest(r: Val) -> [Val; 2] {
    let z = r * r;
    let sine_tail = r * z * horner(z, by_width(r, fit::SINPI_F32, fit::SINPI_F64));
    let sine = r.fma(PI, sine_tail);
    let cosine = z.fma(horner(z, by_width(r, fit::COSPI_F32, fit::COSPI_F64)), 1.0);
    [sine, cosine]
}

/// The sine and cosine of an angle that is `quadrant` quarter turns greater.
pub(super) fn add_quadrants([sine, cosine]: [Val; 2], quadrant: Val) -> [Val; 2] {
    let is_odd = quadrant.has_any(1);
    [select(is_odd, cosine, sine), select(is_odd, -sine, cosine)]
        .map(|value| flip_sign(value, half_turn_bit(quadrant)))
}

/// The function that [`rough_wave`] gives.
#[derive(Clone, Copy)]
pub(super) enum Wave {
    Sine,
    Cosine,
}

/// The sine or cosine of a `float` up to 2^16, to the 13 bits of the fit.
///
/// With φ = 0 for the sine and 1/2 for the cosine, sin(x + φπ) = (-1)^n sin r. Here
/// r = x - (n - φ) π is within ±π/2, by a Cody-Waite reduction with `words` words of π.
pub(super) fn rough_wave(wave: Wave, x: Val, words: usize) -> Val {
    let phase = match wave {
        Wave::Sine => 0.0,
        Wave::Cosine => 0.5,
    };
    let (n, parity) = match wave {
        Wave::Sine => nearest_integer(x, INVERSE_PI),
        Wave::Cosine => nearest_integer(x.fma(INVERSE_PI, phase), 1.0),
    };
    let pi = SPLIT_HALF_PI.words(F32).map(|word| word * 2.0);
    let mut r = x;
    for &word in &pi[..words] {
        r = (-(n - phase)).fma(word, r);
    }
    flip_sign(r * horner(r * r, fit::ROUGH_SIN), parity << 31)
}

/// The tangent of a `float` angle, to 13 bits: tan r in an even quadrant, and else -1 / tan r.
pub(super) fn rough_tan(Angle { rest, quadrant }: Angle<Val>) -> Val {
    let z = rest * rest;
    let tangent = rest * z.mad(horner(z, fit::ROUGH_TAN), 1.0);
    select(quadrant.has_any(1), amdgcn::rcp(-tangent), tangent)
}

/// The reduction under relaxed math. Without the branch for huge angles, a kernel's sine and cosine
/// of one angle share all their work. The clamp keeps both within ±1 for those angles too.
fn relaxed_angle(x: Val) -> Angle<Val> {
    let Angle { rest, quadrant } = Angle::of_moderate(x, 3);
    let rest = rest.clamp(-1.0, 1.0);
    Angle { rest, quadrant }
}

/// Budget: for a `float`, those of [`Angle::of`] and [`sincos_of_rest`]. For a `double`, that of
/// [`sincos_of_two_words`].
fn sincos(x: Val) -> [Val; 2] {
    match x.ty {
        F16 => {
            [Wave::Sine, Wave::Cosine].map(|wave| round_to_half(rough_wave(wave, widen_half(x), 2)))
        }
        F32 => {
            let angle = branch(is_relaxed(), || relaxed_angle(x), || Angle::of(x));
            add_quadrants(sincos_of_rest(angle.rest), angle.quadrant)
        }
        _ => {
            let angle = Angle::in_two_words(x);
            add_quadrants(sincos_of_two_words(angle.rest), angle.quadrant)
        }
    }
}

/// sin πa and cos πa of a `float` a ≥ 0, to the 13 bits of the fit. Both are (-1)^n sin πr: the
/// sine for n = rint(a) and r = a - n, and the cosine for n = floor(a) and r = 1/2 - (a - n).
fn rough_sincospi(a: Val) -> [Val; 2] {
    let wave = |r: Val, n: Val| flip_sign(r * horner(r * r, fit::ROUGH_SINPI), to_int(n) << 31);
    let sine = wave(a - a.rint(), a.rint());
    let cosine = wave(0.5 - amdgcn::fract(a), a);
    [sine, cosine]
}

/// sin πx and cos πx. Budget: that of [`sincospi_of_rest`], since the reduction is exact.
fn sincospi(x: Val) -> [Val; 2] {
    let wide = widen_half(x);
    let a = wide.abs();
    let [sine, cosine] = if x.ty == F16 {
        rough_sincospi(a)
    } else {
        let Angle { rest, quadrant } = Angle::of_half_turns(a);
        add_quadrants(sincospi_of_rest(rest), quadrant)
    };
    // The zeros of the cosine are +0, and those of the sine have the sign of x.
    [flip_sign(sine + 0.0, top_word(wide)), cosine + 0.0].map(|value| value.cast(x.ty))
}

/// tan r = r + r z P(z) of a `float` in an even quadrant, and -1 / tan r in an odd one. The low
/// word of r counts by the derivative, which is about 1 + z.
///
/// Budget: the fit's 0.48u, and the last rounding. The roundings in r z P(z) count by up
/// to 0.22. Newton's step for the reciprocal takes both words of tan r, so an odd quadrant too has
/// only one rounding at full size.
fn float_tangent(Angle { rest: r, quadrant }: Angle<Pair>) -> Val {
    let z = r.hi * r.hi;
    let z_p = z * horner(z, fit::TAN_F32);
    let tangent = Pair::fast_two_sum(r.hi, r.hi.fma(z_p, r.lo.mad(z, r.lo)));
    let estimate = amdgcn::rcp(-tangent.hi);
    let error = estimate.mad(tangent.lo, estimate.fma(tangent.hi, 1.0));
    let minus_cotangent = estimate.fma(error, estimate);
    select(quadrant.has_any(1), minus_cotangent, tangent.hi)
}

/// r cot r = 1 + z P(z), in two words, of a `double` rest with the words r and δ.
///
/// With c + z Q(z) for P, this is 1 + r g, where g = c r + (r³ Q(z) + k δ). k r stands for the
/// derivative, so k goes from -2/3 at 0 to -0.727 at π/4, where it matters most.
///
/// Budget at π/4, where it is greatest: 0.25u for the rounding of g, 0.04u for those within its
/// bracket, and the fit's 0.07u.
fn rest_times_cotangent(Pair { hi: r, lo: delta }: Pair) -> Pair {
    const K: f64 = -23.0 / 32.0;
    let z = r * r;
    let small = (r * z).fma(horner(z, &fit::COT_F64[1..]), delta * K);
    let g = r.fma(fit::COT_F64[0], small);
    Pair::fast_two_fma(r, g, F64.lit(1.0))
}

/// With D = r cot r, the tangent of a `double` is r / D in an even quadrant, and -D / r in an odd
/// one. D's series falls much faster than the tangent's, and one long division serves both.
///
/// Budget: that of [`rest_times_cotangent`] and the last rounding, or 0.86 ULP.
fn double_tangent(Angle { rest: r, quadrant }: Angle<Pair>) -> Val {
    let d = rest_times_cotangent(r);
    // D's low word needs few bits. That of r may be large, and keeps all.
    let d_if = |condition: Val| Pair {
        hi: select(condition, d.hi, r.hi),
        lo: select_top_word(condition, d.lo, r.lo),
    };
    let odd_bit = quadrant << 31;
    let is_odd = odd_bit.ne(0);
    let dividend = d_if(is_odd);
    let divisor = d_if(!is_odd);

    let inverse = rough_reciprocal(divisor.value());
    let estimate = dividend.hi * inverse;
    // For either zero this is +0, which keeps the tangent of -0.
    let excess = estimate.fma(divisor.hi, -dividend.hi) - dividend.lo;
    let excess = estimate.fma(divisor.lo, excess);
    flip_sign((-excess).fma(inverse, estimate), odd_bit)
}

/// Budget: that of [`float_tangent`] or [`double_tangent`]. Under relaxed math, a `float`'s rest
/// has only one word.
fn tan(x: Val) -> Val {
    let precise = || flip_sign(float_tangent(Angle::in_two_words(x.abs())), top_word(x));
    let relaxed = || {
        let Angle { rest, quadrant } = relaxed_angle(x);
        let rest = Pair::from(rest);
        float_tangent(Angle { rest, quadrant })
    };
    match x.ty {
        F16 => round_to_half(rough_tan(Angle::of_moderate(widen_half(x), 2))),
        F32 => branch(is_relaxed(), relaxed, precise),
        _ => double_tangent(Angle::in_two_words(x)),
    }
}

/// tan πx. Budget: that of [`tan`], since the rest is exact and its product with π has two
/// words.
fn tanpi(x: Val) -> Val {
    let wide = widen_half(x);
    let Angle { rest, quadrant } = Angle::of_half_turns(wide.abs());
    let usual = if x.ty == F16 {
        let rest = rest * PI;
        rough_tan(Angle { rest, quadrant })
    } else {
        let rest = PI.pair(x.ty) * rest;
        let tangent = if x.ty == F64 {
            double_tangent
        } else {
            float_tangent
        };
        tangent(Angle { rest, quadrant })
    };
    // For x ≥ 0, a zero or pole is positive in the first half turn, and negative in the second.
    let zero_or_pole = select(quadrant.has_any(1), wide.ty.lit(INFINITY), 0.0);
    let zero_or_pole = flip_sign(zero_or_pole, half_turn_bit(quadrant));
    flip_sign(select(rest.eq(0.0), zero_or_pole, usual), top_word(wide)).cast(x.ty)
}

pub(super) fn define(lib: &mut Catalog) {
    OnScalars::new("sin", ["x"], "The sine of x.").define(lib, |[x]| sincos(x)[0]);
    OnScalars::new("cos", ["x"], "The cosine of x.").define(lib, |[x]| sincos(x)[1]);
    OnScalars::new("tan", ["x"], "The tangent of x.").define(lib, |[x]| tan(x));
    let doc = "The sine of x. Stores its cosine at cosval.";
    TwoResults::new("sincos", ["x"], "cosval", Real, doc).define(lib, |[x]| sincos(x));

    OnScalars::new("sinpi", ["x"], "sin πx.").define(lib, |[x]| sincospi(x)[0]);
    OnScalars::new("cospi", ["x"], "cos πx.").define(lib, |[x]| sincospi(x)[1]);
    OnScalars::new("tanpi", ["x"], "tan πx.").define(lib, |[x]| tanpi(x));
    let doc = "sin πx. Stores cos πx at cosval.";
    TwoResults::new("sincospi", ["x"], "cosval", Real, doc).define_ocml(lib, |[x]| sincospi(x));
}
