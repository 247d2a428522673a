//! The Bessel functions J, Y and I of order n = 0 and 1 (DLMF, chapter 10).
//!
//! | function | \|x\| | method |
//! |---|---|---|
//! | J | below 16 | a [`Table`] with a row around each integer |
//! | Y | below 1/2 | its logarithm and pole, with two polynomials |
//! | Y | below 16 | a [`Table`] with a row for each eighth of an octave |
//! | J and Y | from 16 on | modulus and phase |
//! | I | below 8 | a polynomial in x² |
//! | I | from 8 on | e^x / √x times a polynomial in 1/x |
//!
//! Next to a root of J or Y, the error is relative below 16, and absolute from there on.

use super::angle::{Angle, half_turn_bit};
use super::coefficients::bessel as fit;
use super::coefficients::constants::TWO_OVER_PI;
use super::factor::{Exponential, log_plus};
use super::newton::reciprocal;
use super::number::Polynomial;
use super::prelude::*;
use super::trig::{cosine_series, sine_series};
use crate::builtins::shared::{inverse_sqrt, inverse_sqrt_residual};

/// A polynomial for each width.
struct Fit {
    float: Polynomial,
    double: Polynomial,
}

impl Fit {
    const fn new(float: Polynomial, double: Polynomial) -> Fit {
        Fit { float, double }
    }

    fn at(&self, x: Val) -> Val {
        horner(x, by_width(x, self.float, self.double))
    }
}

/// Rows in constant memory, each of which gives f(x) = (x - root)(c + P(x - centre)) in one cell.
///
/// The root is that of f nearest to the cell. Where that is more than twice the centre, as in the
/// first cells of J0 and Y1, -2^60 stands in for it. Then x - root rounds to the constant 2^60.
struct Table {
    name: &'static str,
    float: &'static [&'static str],
    double: &'static [&'static str],
}

impl Table {
    // Where a row holds the two words of its root, c, and P from its constant term up.
    const ROOT_HI: u32 = 0;
    const ROOT_LO: u32 = 1;
    const C: u32 = 2;
    const P: u32 = 3;

    /// f(x) from `row`, whose cell has the given `centre`.
    ///
    /// Budget: the fit's 0.64u or 0.49u at most, the rounding of x - root, and the last one. c is
    /// the second factor at the centre, so the roundings in P count by only up to about 1/2.
    fn at(&self, row: Val, x: Val, centre: Val) -> Val {
        let words = by_width(x, self.float, self.double);
        let length = by_width(x, fit::ROW_LENGTH_F32, fit::ROW_LENGTH_F64);
        let name = format!("{}_{}", self.name, x.ty.suffix());
        let start = table(&name, x.ty, words.iter().copied()).offset(row * length);
        let word = |index: u32| start.offset(index).load();

        // Next to the root the first difference is exact, by Sterbenz's lemma.
        let from_root = (x - word(Self::ROOT_HI)) - word(Self::ROOT_LO);
        let from_centre = x - centre;
        // Horner's rule.
        let mut p = word(length - 1);
        for index in (Self::P..length - 1).rev() {
            p = p.mad(from_centre, word(index));
        }
        from_root.fma(word(Self::C), from_root * p)
    }
}

/// What tells the two orders apart.
struct Order {
    /// n.
    number: u32,
    j_table: Table,
    y_table: Table,
    /// The P of [`Order::y_near_zero`].
    y_log_factor: Fit,
    /// Its Q.
    y_rest: Fit,
    /// This and each below is the P of the method of its name.
    modulus: Fit,
    phase: Fit,
    i_near: Fit,
    i_far: Fit,
}

const ZEROTH: Order = Order {
    number: 0,
    j_table: Table {
        name: "j0",
        float: fit::J0_F32,
        double: fit::J0_F64,
    },
    y_table: Table {
        name: "y0",
        float: fit::Y0_F32,
        double: fit::Y0_F64,
    },
    y_log_factor: Fit::new(fit::Y0_FACTOR_F32, fit::Y0_FACTOR_F64),
    y_rest: Fit::new(fit::Y0_REST_F32, fit::Y0_REST_F64),
    modulus: Fit::new(fit::MODULUS0_F32, fit::MODULUS0_F64),
    phase: Fit::new(fit::PHASE0_F32, fit::PHASE0_F64),
    i_near: Fit::new(fit::I0_NEAR_F32, fit::I0_NEAR_F64),
    i_far: Fit::new(fit::I0_FAR_F32, fit::I0_FAR_F64),
};

const FIRST: Order = Order {
    number: 1,
    j_table: Table {
        name: "j1",
        float: fit::J1_F32,
        double: fit::J1_F64,
    },
    y_table: Table {
        name: "y1",
        float: fit::Y1_F32,
        double: fit::Y1_F64,
    },
    y_log_factor: Fit::new(fit::Y1_FACTOR_F32, fit::Y1_FACTOR_F64),
    y_rest: Fit::new(fit::Y1_REST_F32, fit::Y1_REST_F64),
    modulus: Fit::new(fit::MODULUS1_F32, fit::MODULUS1_F64),
    phase: Fit::new(fit::PHASE1_F32, fit::PHASE1_F64),
    i_near: Fit::new(fit::I1_NEAR_F32, fit::I1_NEAR_F64),
    i_far: Fit::new(fit::I1_FAR_F32, fit::I1_FAR_F64),
};

/// J = M cos θ and Y = M sin θ, where M is the modulus and θ the phase (DLMF, 10.18).
#[derive(Clone, Copy)]
enum Kind {
    J,
    Y,
}

impl Kind {
    /// The quarter turns to add to θ, so that the function is M times a sine.
    fn quarter_turns(self) -> u32 {
        match self {
            Kind::J => 1,
            Kind::Y => 0,
        }
    }
}

/// `factor` × sin `angle`.
///
/// With r + δ as the rest of the angle, the sine is ±(`lead` + `tail`):
/// - In an even quadrant, sin(r + δ) ≈ r + (r³ S(r²) + δ).
/// - In an odd one, cos(r + δ) ≈ 1 + (r² C(r²) - r δ).
///
/// Budget: the product with `lead` is exact, so only the last sum is rounded at full size. The
/// roundings in `tail` count by up to 0.42, for the cosine of π/4.
fn scaled_sine(factor: Pair, angle: Angle<Pair>) -> Val {
    let Pair { hi: r, lo: delta } = angle.rest;
    let z = r * r;
    let is_odd = angle.quadrant.has_any(1);
    let cosine_tail = z.mad(cosine_series(z), -r * delta);
    let sine_tail = (r * z).mad(sine_series(z), delta);
    let tail = select(is_odd, cosine_tail, sine_tail);
    let lead = select(is_odd, 1.0, r);
    let small = factor.hi.mad(tail, factor.lo * (lead + tail));
    flip_sign(factor.hi.fma(lead, small), half_turn_bit(angle.quadrant))
}

impl Order {
    /// θ = x - (2n + 1) π/4 + t P(t²), plus the quarter turns of `kind`. `x` is already reduced to
    /// q π/2 + r, and `t` is 1/x.
    ///
    /// Let d = t P(t²), and let s = ±1 have the sign opposite to that of r + d. Then
    /// θ = (q - n - (1 + s)/2) π/2 + (r + d + s π/4), whose rest is again within about ±π/4.
    ///
    /// Budget, in radians: the fit's 0.02u, and the roundings in d, which is below 3/128.
    fn phase(&self, kind: Kind, x: Angle<Pair>, t: Val) -> Angle<Pair> {
        // d plus the low word of r.
        let drift = t.mad(self.phase.at(t * t), x.rest.lo);
        let s = t.ty.lit(1.0).copysign(-(x.rest.hi + drift));
        let quarter_pi = fit::QUARTER_PI.pair(t.ty);
        let head = Pair::fast_two_sum(s * quarter_pi.hi, x.rest.hi);
        let rest = Pair::two_sum(head.hi, s.mad(quarter_pi.lo, drift) + head.lo);
        // (1 + s)/2 = 1 - `sign_bit`.
        let sign_bit = top_word(s) >> 31;
        let quadrant = x.quadrant + sign_bit + kind.quarter_turns() - (1 + self.number);
        Angle { rest, quadrant }
    }

    /// M = (√(2/π) + t² P(t²)) / √x in two words, where `t` is 1/x.
    ///
    /// For an estimate v of 1/√x, Newton's step gives 1/√x ≈ v (1 + h), with h = (1 - x v²)/2.
    ///
    /// Budget: the fit's 0.09u at most. All that is rounded is below 2^-10 of M.
    fn modulus(&self, x: Val, t: Val) -> Pair {
        let v = inverse_sqrt(x);
        let root = Pair::two_prod(x, v);
        let h = (-root.lo).mad(v, (-root.hi).fma(v, 1.0)) * 0.5;
        let Pair { hi, lo } = fit::AMPLITUDE.pair(x.ty);
        let lo = (t * t).mad(self.modulus.at(t * t), h.mad(hi, lo));
        Pair { hi, lo } * v
    }

    /// J or Y of an x from 16 on. Budget: those of the phase, the modulus and [`scaled_sine`].
    fn by_modulus_and_phase(&self, kind: Kind, x: Val) -> Val {
        let reduced = Angle::in_two_words(x);
        let t = reciprocal(x);
        let phase = self.phase(kind, reduced, t);
        let modulus = self.modulus(x, t);
        unless_finite_only(x.eq(INFINITY), 0.0, scaled_sine(modulus, phase))
    }

    /// J(x). J0 is even, and J1 is odd. A NaN fails the test, and so never picks a row.
    fn j(&self, x: Val) -> Val {
        let a = x.abs();
        let near = || self.j_table.at(to_int(a.rint()).unsigned(), a, a.rint());
        let far = || self.by_modulus_and_phase(Kind::J, a);
        let value = branch(a.lt(fit::TABLES_END), near, far);
        if self.number == 0 {
            value
        } else {
            flip_sign(value, top_word(x))
        }
    }

    /// Y below 1/2, with z = x². The logarithm makes it NaN for a negative x.
    ///
    /// - Y0(x) = (2/π + z P(z)) ln x + Q(z).
    /// - Y1(x) = (-2/π + z (P(z) ln x + Q(z))) / x.
    ///
    /// Budget: the fits' 0.2u at most together, and the last rounding. In Y0, Q has the sign of the
    /// first term, so the logarithm's error counts at most once. In Y1, the terms beside -2/π are
    /// below a sixth of it, and the dividend's rounding counts in full.
    fn y_near_zero(&self, x: Val) -> Val {
        let log = log_plus(x, 0.0);
        let z = x * x;
        let two_over_pi = TWO_OVER_PI.pair(x.ty);
        let p = self.y_log_factor.at(z);
        let value = if self.number == 0 {
            let small_factor = z.mad(p, two_over_pi.lo);
            log.fma(two_over_pi.hi, log.mad(small_factor, self.y_rest.at(z)))
        } else {
            let bracket = log.mad(p, self.y_rest.at(z));
            (z.mad(bracket, -two_over_pi.lo) - two_over_pi.hi) / x
        };
        unless_finite_only(x.eq(0.0), -INFINITY, value)
    }

    /// Y from 1/2 to 16. The cells shrink toward the singularity at 0: the exponent of x and the
    /// first three bits of its fraction name one.
    fn y_from_table(&self, x: Val) -> Val {
        let bits_within_cell = x.ty.fraction_bits() - fit::Y_ROW_BITS;
        let cell = x.unsigned() >> bits_within_cell;
        // The bits of the cell, then a 1, then zeros.
        let centre = ((cell * 2 + 1) << (bits_within_cell - 1)).bitcast(x.ty);
        let first_cell = x.ty.lit(fit::Y_TABLE_START).unsigned() >> bits_within_cell;
        self.y_table.at((cell - first_cell).cast(U32), x, centre)
    }

    /// Y(x). A NaN fails both tests, and so never picks a row.
    fn y(&self, x: Val) -> Val {
        let near = || {
            branch(
                x.ge(fit::Y_TABLE_START),
                || self.y_from_table(x),
                || self.y_near_zero(x),
            )
        };
        let far = || self.by_modulus_and_phase(Kind::Y, x);
        branch(x.ge(fit::TABLES_END), far, near)
    }

    /// I0(a) = 1 + z P(z) and I1(a) = a (1/2 + z P(z)), with z = a², for 0 ≤ a < 8.
    ///
    /// Budget: the fit's 0.36u at most, and the roundings of Horner's rule. The terms are positive,
    /// so none is magnified, but near 8 several terms are large and each step counts. The last step
    /// is rounded once on every GPU, and I1 has one product more.
    fn i_near(&self, a: Val) -> Val {
        // The rounding of z would count up to 3.7 times, at a = 8. There the logarithm of the sum
        // grows by about 1/(2a) for each unit of z, so the low word of z is put back at that rate.
        // For a smaller a the true rate is greater, and the rest of the rounding stays.
        const GROWTH: f64 = 1.0 / (2.0 * fit::I_NEAR_END);

        let z = Pair::two_prod(a, a);
        let p = self.i_near.at(z.hi);
        let from_low_word = z.hi * GROWTH * z.lo;
        let sum = |lead: f64| z.hi.fma(p, from_low_word.mad(p, lead));
        if self.number == 0 {
            sum(1.0)
        } else {
            a * sum(0.5)
        }
    }

    /// I(a) = e^a (3/8 + P(1/a)) / √a, for a ≥ 8 (DLMF, 10.40).
    ///
    /// For an estimate v of 1/√a, Newton's step gives 1/√a ≈ v (1 + e/2), with e = 1 - a v². Only
    /// the 3/8 needs that correction, since P is below a twelfth of it.
    ///
    /// Budget: the fit's 0.36u at most, u/2 from e, the rounding of the factor, the
    /// [`Exponential`], and the rounding of their product.
    fn i_far(&self, a: Val) -> Val {
        let lead = fit::I_FAR_LEAD;
        let a = a.min(by_width(a, fit::I_FAR_END_F32, fit::I_FAR_END_F64));
        let v = inverse_sqrt(a);
        let e = inverse_sqrt_residual(a, v);
        let small = e.mad(lead / 2.0, self.i_far.at(v * v));
        Exponential::new(a, None).times(v.fma(lead, v * small))
    }

    /// I(x). I0 is even, and I1 is odd.
    fn i(&self, x: Val) -> Val {
        let a = x.abs();
        let value = branch(a.ge(fit::I_NEAR_END), || self.i_far(a), || self.i_near(a));
        if self.number == 0 {
            value
        } else {
            value.copysign(x)
        }
    }
}

pub(super) fn define(lib: &mut Catalog) {
    let unary = |name, doc| OnScalars::new(name, ["x"], doc).half_in_float();

    let doc = "The Bessel function of the first kind and order 0, at x.";
    unary("j0", doc).define_ocml(lib, |[x]| ZEROTH.j(x));
    let doc = "The Bessel function of the first kind and order 1, at x.";
    unary("j1", doc).define_ocml(lib, |[x]| FIRST.j(x));

    let doc = "The Bessel function of the second kind and order 0, at x.";
    unary("y0", doc).define_ocml(lib, |[x]| ZEROTH.y(x.opaque()));
    let doc = "The Bessel function of the second kind and order 1, at x.";
    unary("y1", doc).define_ocml(lib, |[x]| FIRST.y(x.opaque()));

    let doc = "The modified Bessel function of the first kind and order 0, at x.";
    unary("i0", doc).define_ocml(lib, |[x]| ZEROTH.i(x));
    let doc = "The modified Bessel function of the first kind and order 1, at x.";
    unary("i1", doc).define_ocml(lib, |[x]| FIRST.i(x));
}
