//! The inverse trigonometric functions, in radians and in half turns.
//!
//! Each function reduces its argument until the angle is k π/4 + t (1 + s P(s)), where k counts
//! eighths of a turn, |t| ≤ 1, and P is the series of asin or atan. s is t², but t²/4 where t is
//! the ±2√z of a [`HalfAngle`]. An [`Arc`] holds k, t and s, and sums them in either unit.
//!
//! | series | s up to | \|s P(s)\| up to | fit in radians | fit in half turns |
//! |---|---|---|---|---|
//! | asin, `half` | 1/4 | 0.05 | 2^-14.7 | 2^-14.9 |
//! | asin, `float` | 1/4 | 0.05 | 0.08u | 0.07u |
//! | asin, `double` | 1/4 | 0.05 | 0.15u | 0.14u |
//! | atan, `half` | 1 | 0.22 | 2^-11.9 | 2^-12.2 |
//! | atan, `float` | 1 | 0.22 | 0.28u | 0.26u |
//! | atan, `double` | 1/4 | 0.08 | 0.08u | 0.09u |
//!
//! The roundings within s P(s) count only by its size, the third column, as a share of t.

use super::coefficients::arc as fit;
use super::coefficients::constants::{HALF_PI, INVERSE_PI};
use super::newton::quotient;
use super::number::Polynomial;
use super::prelude::*;

#[derive(Clone, Copy)]
enum Unit {
    Radians,
    HalfTurns,
}

/// A polynomial for each type of result.
struct Fits {
    half: Polynomial,
    float: Polynomial,
    double: Polynomial,
}

impl Fits {
    fn of(&self, result: Ty) -> Polynomial {
        match result {
            F16 => self.half,
            F32 => self.float,
            _ => self.double,
        }
    }
}

/// The polynomials of f, which is asin or atan.
struct Series {
    /// P, where f(t) = t + t s P(s).
    radians: Fits,
    /// Q, where f(t)/π = t c + t Q(s), and c is 1/π rounded. Q makes up for that rounding.
    half_turns: Fits,
}

const ASIN: Series = Series {
    radians: Fits {
        half: fit::ASIN_F16,
        float: fit::ASIN_F32,
        double: fit::ASIN_F64,
    },
    half_turns: Fits {
        half: fit::ASINPI_F16,
        float: fit::ASINPI_F32,
        double: fit::ASINPI_F64,
    },
};

const ATAN: Series = Series {
    radians: Fits {
        half: fit::ATAN_F16,
        float: fit::ATAN_F32,
        double: fit::ATAN_F64,
    },
    half_turns: Fits {
        half: fit::ATANPI_F16,
        float: fit::ATANPI_F32,
        double: fit::ATANPI_F64,
    },
};

/// The angle k π/4 + (t + `t_low`)(1 + s P(s)).
struct Arc {
    /// k, a whole number from 0 to 4.
    eighths: Val,
    t: Val,
    /// A second word of t, which only asin and acos of a `double` have.
    t_low: Option<Val>,
    /// s.
    square: Val,
    series: &'static Series,
}

impl Arc {
    /// `eighths` π/4 + atan t.
    fn of_tangent(eighths: Val, t: Val) -> Arc {
        Arc {
            eighths,
            t,
            t_low: None,
            square: t * t,
            series: &ATAN,
        }
    }

    /// The angle in `unit`, as a number of type `result`.
    fn measure(&self, unit: Unit, result: Ty) -> Val {
        let angle = match unit {
            Unit::Radians => self.radians(result),
            Unit::HalfTurns => self.half_turns(result),
        };
        angle.cast(result)
    }

    /// k π/4 + (t + (t s P(s) + the low word of k π/4)).
    ///
    /// Budget: the rounding of the outer bracket, and that of the sum, which is exact for k = 0.
    /// Where t has two words, Fast2Sum adds k π/4 and t first, and only the sum rounds at full
    /// size.
    fn radians(&self, result: Ty) -> Val {
        let &Arc { eighths, t, .. } = self;
        let s_p = self.square * horner(self.square, self.series.radians.of(result));
        let quarter_pi = HALF_PI.pair(t.ty).map(|word| word * 0.5);
        if result == F16 {
            // The low word of π/4 is far below the last bit of a `half`.
            return t.fma(s_p, eighths.fma(quarter_pi.hi, t));
        }
        let Some(t_low) = self.t_low else {
            let rest = t + t.mad(s_p, eighths * quarter_pi.lo);
            return eighths.fma(quarter_pi.hi, rest);
        };
        // k is 0, 2 or 4 here, so its products are exact.
        let leading = eighths.fma(quarter_pi.hi, t);
        let lost = t + eighths.fma(quarter_pi.hi, -leading);
        let low_words = eighths.fma(quarter_pi.lo, t_low + lost);
        leading + (t + t_low).fma(s_p, low_words)
    }

    /// k/4 + t c + t Q(s), where k/4 is exact.
    ///
    /// Budget: two roundings at about the size of the result. Where t has two words, there is one,
    /// as in radians.
    fn half_turns(&self, result: Ty) -> Val {
        let &Arc { eighths, t, .. } = self;
        let q = horner(self.square, self.series.half_turns.of(result));
        let Some(t_low) = self.t_low else {
            return eighths.mad(0.25, t.fma(INVERSE_PI, t * q));
        };
        let leading = eighths.fma(0.25, t.unfused_mul(INVERSE_PI));
        let lost = t.fma(INVERSE_PI, eighths.fma(0.25, -leading));
        leading + (t + t_low).fma(q, t_low.fma(INVERSE_PI, lost))
    }
}

/// The reduction of asin and acos. Above 1/2, acos |x| = 2 asin √z, where z = (1 - |x|)/2 is exact
/// and below 1/4.
struct HalfAngle {
    /// Whether |x| is above 1/2.
    is_far: Val,
    /// z there, and x² elsewhere. That is the lesser of the two, since they meet at 1/2.
    square: Val,
    /// √z, which is NaN for an |x| above 1. A `float` has the hardware's 1 ULP.
    root: Val,
    /// A second word of the root of a `double`.
    root_low: Option<Val>,
}

impl HalfAngle {
    fn of(x: Val) -> HalfAngle {
        let z = x.abs().mad(-0.5, 0.5);
        let (root, root_low) = if x.ty == F64 {
            let Pair { hi, lo } = Pair::sqrt_of(z);
            (hi, Some(lo))
        } else {
            (amdgcn::sqrt(z), None)
        };
        HalfAngle {
            is_far: x.abs().gt(0.5),
            square: z.min(x * x),
            root,
            root_low,
        }
    }
}

/// asin |x|, with the sign of x.
///
/// | \|x\| | angle | k | t | s |
/// |---|---|---|---|---|
/// | up to 1/2 | asin \|x\| | 0 | \|x\| | x² |
/// | above | π/2 - 2 asin √z | 2 | -2√z | z |
///
/// Budget: that of the [`Arc`]. Just above 1/2 the angle is π/2 - π/3, so the errors of the series
/// and of a `float`'s root count twice. There a `double` has the last rounding, the fit's 0.19 ULP
/// at most, and 0.14 for the roundings in the series.
fn asin(x: Val, unit: Unit) -> Val {
    let wide = widen_half(x);
    let half = HalfAngle::of(wide);
    let eighths = select(half.is_far, wide.ty.lit(2.0), 0.0);
    let arc = Arc {
        eighths,
        t: select(half.is_far, half.root * -2.0, wide.abs()),
        // -k is the factor of √z in t: -2 above 1/2, and else 0.
        t_low: half.root_low.map(|low| low * -eighths),
        square: half.square,
        series: &ASIN,
    };
    arc.measure(unit, x.ty).copysign(x)
}

/// acos x.
///
/// | x | angle | k | t | s |
/// |---|---|---|---|---|
/// | above 1/2 | 2 asin √z | 0 | 2√z | z |
/// | within ±1/2 | π/2 - asin x | 2 | -x | x² |
/// | below -1/2 | π - 2 asin √z | 4 | -2√z | z |
///
/// Budget: that of the [`Arc`], and of a `float`'s root. The series is never greater than the
/// angle, so no error is magnified.
fn acos(x: Val, unit: Unit) -> Val {
    let wide = widen_half(x);
    let half = HalfAngle::of(wide);
    let root_factor = select(half.is_far, wide.ty.lit(2.0).copysign(wide), 0.0);
    let arc = Arc {
        t: select(half.is_far, half.root * root_factor, -wide),
        t_low: half.root_low.map(|low| low * root_factor),
        eighths: 2.0 - root_factor,
        square: half.square,
        series: &ASIN,
    };
    arc.measure(unit, x.ty)
}

/// atan a of a `float` a ≥ 0: itself up to 1, and π/2 + atan(-1/a) above.
///
/// Budget: the reciprocal's 1 ULP counts by at most 2/π, at a = 1.
fn float_arc_of_slope(a: Val) -> Arc {
    let is_steep = a.gt(1.0);
    let eighths = select(is_steep, F32.lit(2.0), 0.0);
    let t = select(is_steep, amdgcn::rcp(-a), a);
    Arc::of_tangent(eighths, t)
}

/// atan a of a `double` a ≥ 0. Turning the point (1, a) back by the angle of (dx, dy) leaves the
/// slope t = (dx a - dy) / (dy a + dx), with |t| ≤ 1/2.
///
/// | a | (dx, dy) | k | t |
/// |---|---|---|---|
/// | up to 1/2 | (1, 0) | 0 | a |
/// | up to 2 | (1, 1) | 1 | (a - 1) / (a + 1) |
/// | above | (0, 1) | 2 | -1/a |
///
/// Budget: a - 1 is exact. The roundings of a + 1 and of the quotient count by at most 2/3, just
/// above 1/2. There the sum with π/4 is exact.
fn double_arc_of_slope(a: Val) -> Arc {
    let [dx, dy] = [a.le(2.0), a.gt(0.5)].map(|is_one| select(is_one, F64.lit(1.0), 0.0));
    // From here on the angle rounds to π/2. The cut keeps 0 × ∞ out of the quotient.
    let vertical = two_to(64);
    let a = select_top_word(a.gt(vertical), F64.lit(vertical), a);
    let eighths = dy + (1.0 - dx);
    let t = quotient(dx.fma(a, -dy), dy.fma(a, dx));
    Arc::of_tangent(eighths, t)
}

/// atan |x|, with the sign of x. Budget: those of the reduction and of the [`Arc`].
fn atan(x: Val, unit: Unit) -> Val {
    let a = widen_half(x).abs();
    let arc = if x.ty == F64 {
        double_arc_of_slope(a)
    } else {
        float_arc_of_slope(a)
    };
    arc.measure(unit, x.ty).copysign(x)
}

/// `short` and `long` times one power of two, which makes `long` and its reciprocal normal.
/// `short` underflows only if their ratio does.
fn scaled_for_division(short: Val, long: Val) -> [Val; 2] {
    // A large `long` must go down by three bits or more, so that the reciprocal of `long + short`
    // is normal. Any other goes up by more than the fraction's 23 or 52, to lift every subnormal.
    let down = I32.lit(-16);
    let up = by_width(long, 32, 64);
    let shift = select(long.gt(two_to(long.ty.max_exponent() / 2)), down, up);
    [short.ldexp(shift), long.ldexp(shift)]
}

/// `short / long` of `float`s, with 0 for 0/0 and 1 for ∞/∞. They need no scaling if they came
/// from `half`s, as the type of the `result` tells.
///
/// Budget: the reciprocal's 1 ULP, and the rounding of the product.
fn rough_ratio(short: Val, long: Val, result: Ty) -> Val {
    let [short, long] = if result == F16 {
        [short, long]
    } else {
        scaled_for_division(short, long)
    };
    one_if_nan(short * amdgcn::rcp(long.max(LEAST_NORMAL_FLOAT)))
}

/// [`rough_ratio`] to little over half an ULP, by its residual.
fn fine_ratio(short: Val, long: Val) -> Val {
    let [short, long] = scaled_for_division(short, long);
    let inverse = amdgcn::rcp(long.max(LEAST_NORMAL_FLOAT));
    let estimate = short * inverse;
    // An infinite `long` has the estimate 0, and the cut keeps ∞ × 0 out of the residual.
    let finite_long = branch(finite_only(), || long, || long.min(f64::from(f32::MAX)));
    let residual = (-finite_long).fma(estimate, short);
    one_if_nan(residual.fma(inverse, estimate))
}

/// The ratio that a `result` of `half` or `float` needs.
fn float_ratio(short: Val, long: Val, result: Ty) -> Val {
    let rough = || rough_ratio(short, long, result);
    if result == F16 {
        rough()
    } else {
        branch(unsafe_math(), rough, || fine_ratio(short, long))
    }
}

/// The k and t with atan(`short / long`) = k π/4 + atan t, of `double`s. They and their budget are
/// those of the first two rows of [`double_arc_of_slope`].
fn double_ratio(short: Val, long: Val) -> [Val; 2] {
    // ∞ - ∞ fails this test, so ∞/∞ gets k = 1.
    let is_flat = (long - short).ge(short);
    let eighths = select(is_flat, F64.lit(0.0), 1.0);
    let [short, long] = scaled_for_division(short, long);
    let t = quotient((-eighths).fma(long, short), eighths.fma(short, long));
    // Where `long` is 0 or ∞, t comes out as NaN and k is the whole angle.
    let is_whole = branch(finite_only(), || long.eq(0.0), || t.is_nan());
    [eighths, select(is_whole, 0.0, t)]
}

/// The angle of the point (x, |y|), with the sign of y.
///
/// Let α be the atan of the lesser of |x| and |y| over the greater. The point's angle from the
/// vertical axis is β = α if it is steep, that is |y| > |x|, and else β = π/2 - α. Its angle from
/// the positive x axis is π/2 - β or π/2 + β, as the sign bit of x is clear or set.
///
/// Budget: those of the ratio and of the [`Arc`]. α is never greater than the angle, so no error
/// is magnified.
fn angle_of_point(y: Val, x: Val, unit: Unit, float_ratio: fn(Val, Val, Ty) -> Val) -> Val {
    let [y, x] = [y, x].map(flushed_if_constant);
    let ty = x.ty;
    let across = widen_half(x);
    let up = widen_half(y).abs();
    let is_steep = up.gt(across.abs());
    let short = select(is_steep, across.abs(), up);
    let long = select(is_steep, up, across.abs());

    // β is `from_vertical` eighths, plus atan `slope` if the point is steep, and else minus.
    let from_vertical;
    let slope;
    if ty == F64 {
        let [eighths, t] = double_ratio(short, long);
        from_vertical = select(is_steep, eighths, 2.0 - eighths);
        slope = t;
    } else {
        from_vertical = select(is_steep, F32.lit(0.0), 2.0);
        slope = float_ratio(short, long, ty);
    }

    // `slope` enters the angle with the sign of `side`. Only that of a `double` can be negative.
    let side = select(is_steep, -across, across);
    let t = if ty == F64 {
        flip_sign(slope, top_word(side))
    } else {
        slope.copysign(side)
    };
    let arc = Arc::of_tangent(2.0 - from_vertical.copysign(across), t);
    let angle = arc.measure(unit, ty).copysign(y);
    nan_unless_finite_only(x.is_nan() | y.is_nan(), angle)
}

fn atan2(y: Val, x: Val, unit: Unit) -> Val {
    angle_of_point(y, x, unit, float_ratio)
}

/// [`atan2`] in radians of `float`s or `double`s. It leaves room for errors in its arguments under
/// unsafe math too.
pub(super) fn fine_atan2(y: Val, x: Val) -> Val {
    let ratio = |short, long, _| fine_ratio(short, long);
    angle_of_point(y, x, Unit::Radians, ratio)
}

pub(super) fn define(lib: &mut Catalog) {
    use Unit::{HalfTurns, Radians};
    OnScalars::new("asin", ["x"], "The arc sine of x.").define(lib, |[x]| asin(x, Radians));
    OnScalars::new("acos", ["x"], "The arc cosine of x.").define(lib, |[x]| acos(x, Radians));
    OnScalars::new("atan", ["x"], "The arc tangent of x.").define(lib, |[x]| atan(x, Radians));
    OnScalars::new("atan2", ["y", "x"], "The angle of the point (x, y).")
        .define(lib, |[y, x]| atan2(y, x, Radians));
    OnScalars::new("asinpi", ["x"], "asin(x) / π.").define(lib, |[x]| asin(x, HalfTurns));
    OnScalars::new("acospi", ["x"], "acos(x) / π.").define(lib, |[x]| acos(x, HalfTurns));
    OnScalars::new("atanpi", ["x"], "atan(x) / π.").define(lib, |[x]| atan(x, HalfTurns));
    OnScalars::new("atan2pi", ["y", "x"], "atan2(y, x) / π.")
        .define(lib, |[y, x]| atan2(y, x, HalfTurns));
}
