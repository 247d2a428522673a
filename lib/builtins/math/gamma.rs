//! The gamma function and its logarithm (DLMF, chapter 5). They rest on three identities:
//!
//! - The recurrence: Γ(x + 1) = x Γ(x).
//! - Stirling's series: Γ(x) = √(2π) e^E(x) for x > 0, where E(x) = (x - 1/2) ln |x| - x + S(x),
//!   and S is an odd series in 1/x.
//! - The reflection formula: Γ(x) Γ(-x) = -π / (x sin πx). Since S is odd, it gives
//!   |Γ(x)| = e^E(x) / (√(2π) |sin πx| / π) for x < 0, with the same E.
//!
//! | x | `tgamma` | `lgamma` |
//! |---|---|---|
//! | up to -16 or -24 | reflection | reflection |
//! | up to 1/2 | recurrence, upward | recurrence, upward; beside a root, a table of fits |
//! | below 6 | recurrence, downward | a fit with the roots as factors |
//! | below 16 or 24 | recurrence, downward | Stirling |
//! | beyond | Stirling | Stirling |

use super::coefficients::constants::LN_2;
use super::coefficients::gamma as fit;
use super::factor::{Exponential, log_plus};
use super::log::{fine_log2, log1p};
use super::newton::{reciprocal, rough_reciprocal};
use super::prelude::*;

/// Whether x is beyond the reach of the recurrence. Within it is every factorial that the type
/// holds exactly: up to 13! = Γ(14) in a `float`, and 22! = Γ(23) in a `double`.
fn is_far(x: Val) -> Val {
    x.abs().ge(by_width(x, 16.0, 24.0))
}

/// Whether x is zero, a negative integer or -∞.
fn is_pole(x: Val) -> Val {
    x.le(0.0) & x.eq(x.floor())
}

/// Whether Γ(x) is negative: where x is negative and floor(x) is odd.
fn has_negative_gamma(x: Val) -> Val {
    let half = x.floor() * 0.5;
    x.lt(0.0) & half.gt(half.floor())
}

/// Γ(x) in terms of Γ(1 + r), where r is x less a whole number, and |r| ≤ 1/2.
///
/// - Downward, for x > 1/2: Γ(x) = `product` Γ(1 + r), with `product` = (x - 1)(x - 2)...(1 + r).
/// - Upward, for x ≤ 1/2: Γ(x) = Γ(1 + r) / `product`, with `product` = x (x + 1)...r.
struct Recurrence {
    /// Every factor is exact, as it is no further from 0 than x is. Each adds an error of about u².
    /// The product is 1 where there is no factor.
    product: Pair,
    /// 1/Γ(1 + r) - 1 = r P(r), from -0.44 to 0.13. It is 0 for a whole x. The fit has 0.31u.
    excess: Val,
}

impl Recurrence {
    /// `is_downward` must hold just where x > 1/2.
    fn of(x: Val, is_downward: Val) -> Recurrence {
        let one = x.ty.lit(1.0);
        // The last factor is `goal` + r.
        let goal = select(is_downward, one, 0.0);
        let stride = select(is_downward, -one, one);
        let first_product = Pair::from(select(is_downward, one, x));
        let (last, product) = repeat_while(
            (x, first_product),
            |(factor, _)| (factor - goal).abs().gt(0.5),
            |(factor, product)| (factor + stride, product * (factor + stride)),
        );
        let r = last - goal;
        let polynomial = by_width(x, fit::INVERSE_GAMMA_F32, fit::INVERSE_GAMMA_F64);
        let excess = r * horner(r, polynomial);
        Recurrence { product, excess }
    }

    /// 1/Γ(x) = `product` (1 + `excess`), of an upward recurrence. A zero keeps its sign.
    ///
    /// The low word gathers a rounding from each factor, so its product with `excess` counts too.
    ///
    /// Budget: 3.6u. That is the fit, the last rounding, 0.8u from the one before, and 1.2u from
    /// those in `excess`, or 1.5u where `mad` rounds twice. Both are greatest at r = -1/2.
    fn inverse_gamma(&self) -> Val {
        let Pair { hi, lo } = self.product;
        (hi.fma(self.excess, lo.mad(self.excess, lo)) + hi).copysign(hi)
    }
}

/// S(x) = P(1/x²) / x, for |x| ≥ 6. It is about 1/(12x), so a rough reciprocal serves. The fit has
/// 0.11u or 0.03u, absolute.
fn stirling_series(x: Val) -> Val {
    let t = rough_reciprocal(x);
    t * horner(t * t, by_width(x, fit::STIRLING_F32, fit::STIRLING_F64))
}

/// |sin πx| / π = r + r³ P(r²), where r is the exact distance from x to the nearest integer.
///
/// Budget: the fit's 0.12u or 0.28u. The roundings in the second term count by up to 0.57, at
/// r = 1/2, which makes 1.2u. The high word alone has one rounding more.
fn sine_over_pi(x: Val) -> Pair {
    let r = (x - x.rint()).abs();
    let p = horner(r * r, by_width(x, fit::SINC_F32, fit::SINC_F64));
    Pair::fast_two_fma(r * r * r, p, r)
}

/// Γ(x) by the [`Recurrence`]: `product` / (1 + `excess`) downward, and 1 over
/// [`Recurrence::inverse_gamma`] upward.
///
/// Budget: the division's 0.5 ULP, and that of [`Recurrence::inverse_gamma`]. Downward, the
/// roundings of `product` and of 1 + `excess` take the place of its last two, which makes 3.8u. For
/// a whole x, only `product` is rounded.
fn near_tgamma(x: Val) -> Val {
    let is_downward = x.gt(0.5);
    let recurrence = Recurrence::of(x, is_downward);
    let dividend = select(is_downward, recurrence.product.value(), 1.0);
    let divisor = select(
        is_downward,
        recurrence.excess + 1.0,
        recurrence.inverse_gamma(),
    );
    dividend / divisor
}

/// Γ(x) as a factor times e^E(x), with E(x) = x (L - 1) - L/2 + S(x) and L = ln |x|.
///
/// Budget: an absolute error in E is a relative one in the result, so L and E are kept in two
/// words. The error of [`fine_log2`] is magnified by |x| L, to about u/2 where the result is about
/// to overflow or underflow. Then come the [`Exponential`], the rounding of the factor and that of
/// the product. Below 0, [`sine_over_pi`] adds its own. The factor is then a quotient of two pairs,
/// so that it too is rounded only once.
fn far_tgamma(x: Val) -> Val {
    // Γ of this overflows. Below minus this, it underflows even next to a pole.
    let bound = by_width(x, 48.0, 192.0);
    let clamped = x.clamp(-bound, bound);
    let log = fine_log2(clamped.abs()).normalized() * LN_2.pair(x.ty);

    // L is above 2, so L - 1 is exact, and x (L - 1) is far greater than L/2.
    let log_less_one = Pair {
        hi: log.hi - 1.0,
        lo: log.lo,
    };
    let product = log_less_one * clamped;
    let exponent = Pair::fast_two_fma(log.hi, x.ty.lit(-0.5), product.hi);
    let small = log.lo.mad(-0.5, exponent.lo + product.lo) + stirling_series(clamped);

    let reflected = (fit::INVERSE_SQRT_TWO_PI.pair(x.ty) / sine_over_pi(x)).value();
    let factor = select(
        x.gt(0.0),
        fit::SQRT_TWO_PI,
        select(has_negative_gamma(x), -reflected, reflected),
    );
    Exponential::new(exponent.hi, Some(small)).times(factor)
}

/// Γ(x). A negative pole gives NaN. At ±0, the recurrence's division gives ±∞.
fn tgamma(x: Val) -> Val {
    let is_negative_pole = x.lt(0.0) & x.eq(x.floor());
    let value = branch(is_far(x), || far_tgamma(x), || near_tgamma(x));
    unless_finite_only(is_negative_pole, NAN, value)
}

/// ln Γ(x) = (7/4 + P(q)) (x - 1)(x - 2) / (x + 2), where q = (x - 3/2) / (x + 2), from 1/2 to 6.
/// The roots are factors, so the error is relative next to them too.
///
/// Budget: the fit's 0.2u or 0.31u, the rounding of (x - 1)(x - 2), and the last one. The quotient
/// is kept in two words. |P| is below a tenth of 7/4, which damps its own roundings.
fn lgamma_near_roots(x: Val) -> Val {
    let lead = fit::LGAMMA_ROOTS_LEAD;
    // z is exact, and z² - z = (x - 1)(x - 2).
    let z = x - 1.0;
    let divisor = Pair::fast_two_sum(x.ty.lit(fit::LGAMMA_ROOTS_SHIFT), x);
    let Pair { hi, lo } = Pair::from(z.fma(z, -z)) / divisor;
    let q = (x - fit::LGAMMA_ROOTS_CENTRE) * reciprocal(divisor.hi);
    let p = horner(q, by_width(x, fit::LGAMMA_ROOTS_F32, fit::LGAMMA_ROOTS_F64));
    hi.fma(lead, hi.mad(p, lo * lead))
}

/// The words of a row in constant memory: `start`, up to but not including `end`.
struct Row {
    start: Val,
    end: Val,
}

impl Row {
    // Where a row holds the two words of each root, the centre, c, and P from its highest degree.
    const ROOTS: [u32; 2] = [0, 2];
    const CENTRE: u32 = 4;
    const C: u32 = 5;
    const P: u32 = 6;

    /// The row for an x beside a negative root of `lgamma`. Each half of a unit has one such root.
    fn beside_root(x: Val) -> Row {
        let rows = by_width(x, fit::BESIDE_ROOT_F32, fit::BESIDE_ROOT_F64);
        let name = format!("lgamma_{}", x.ty.suffix());
        let words = table(&name, x.ty, rows.concat());
        let words_before = |row| rows[..row].concat().len() as u32;
        let bounds = (0..=rows.len()).map(words_before);
        let bounds = table(&format!("{name}_rows"), U32, bounds);

        let number = to_int((fit::LGAMMA_ROOTS_BELOW - x) * 2.0).unsigned();
        let bounds = bounds.offset(number);
        let [start, end] = [0, 1].map(|index| words.offset(bounds.offset(index).load()));
        Row { start, end }
    }
}

/// ln |Γ(x)| = -ln(1 + f), for an x below -2 whose result is within about ±1.
///
/// f = (x - a)(x - b)(c + P(x - centre)), where a and b are the two roots between the poles around
/// x. So the error is relative right up to the roots. The rows end where the roots come so close to
/// the poles that no x is beside them.
///
/// Budget: that of [`log1p`], and the fit's 0.25u. The differences and their product are in two
/// words. f is rounded once, and the roundings in P count by up to 0.27. Those errors of f count
/// by up to 1.8, where the result is 1, which makes 2.8 ULP.
fn lgamma_beside_root(x: Val) -> Val {
    let row = Row::beside_root(x);
    let word = |index: u32| row.start.offset(index).load();

    // Horner's rule. It is a loop, since the rows differ in length.
    let from_centre = x - word(Row::CENTRE);
    let (_, p) = repeat_until((row.start.offset(Row::P), x.ty.lit(0.0)), |(at, p)| {
        let next = at.offset(1);
        ((next, p.mad(from_centre, at.load())), next.eq(row.end))
    });

    // The first difference is exact, by Sterbenz's lemma.
    let [from_a, from_b] = Row::ROOTS.map(|at| Pair::fast_two_sum(x - word(at), -word(at + 1)));
    let Pair { hi, lo } = from_a * from_b;
    let c = word(Row::C);
    -log1p(hi.fma(c, hi.mad(p, lo * (c + p))))
}

/// ln |Γ(x)| = -ln |1/Γ(x)| by the upward [`Recurrence`], for x ≤ 1/2. There the terms of the
/// reflection formula would cancel.
///
/// Budget: that of [`log_plus`], and the relative error of 1/Γ(x) as an absolute one. That serves
/// from -2 on, where the result is above 1/2. Below, [`lgamma_beside_root`] gives those within ±1.
/// The sum is greatest near -3/2, at 4.6 ULP. The limit of 4 is measured: the roundings do not all
/// peak at one x.
fn lgamma_by_recurrence(x: Val) -> Val {
    let inverse = Recurrence::of(x, BOOL.lit(false)).inverse_gamma().abs();
    let is_near_one = inverse.gt(fit::BESIDE_ROOT_FROM) & inverse.lt(fit::BESIDE_ROOT_TO);
    branch(
        is_near_one & x.lt(fit::LGAMMA_ROOTS_BELOW),
        || lgamma_beside_root(x),
        || -log_plus(inverse, 0.0),
    )
}

/// ln |Γ(x)| = (x - 1/2)(ln |x| - 1) + S(x) + (ln √(2π) - 1/2). Below 0, the reflection formula
/// takes ln(|sin πx| / π) + ln 2π off that.
///
/// Budget: the error of ln |x| - 1, the rounding of x - 1/2 where it has one, and the last one.
/// A `double` rounds ln |x| before it subtracts 1, which magnifies that error by up to 2.3 at
/// x = 6. Next to a negative pole, the sine's term cancels a part of the product, which magnifies
/// the product's errors.
fn far_lgamma(x: Val) -> Val {
    let reflection = branch(
        x.lt(0.0),
        || log_plus(sine_over_pi(x).hi, 0.0) + fit::LN_TWO_PI,
        || x.ty.lit(0.0),
    );
    // Long before 2^60, S is lost in the sum. The cut keeps ∞ from making its reciprocal NaN.
    let series = stirling_series(x.min(two_to(60)));
    (x - 0.5).fma(
        log_plus(x.abs(), -1.0),
        series + fit::STIRLING_OFFSET - reflection,
    )
}

/// ln |Γ(x)|, which is ∞ at a pole.
fn lgamma(x: Val) -> Val {
    let at_pole = is_pole(x);
    let by_stirling = x.ge(fit::STIRLING_FROM) | is_far(x);
    let near = || {
        branch(
            x.gt(0.5),
            || lgamma_near_roots(x),
            || lgamma_by_recurrence(x),
        )
    };
    let value = branch(by_stirling, || far_lgamma(x), near);
    unless_finite_only(at_pole, INFINITY, value)
}

/// The sign of Γ(x) as an `int`, which is 0 at a pole.
fn sign_of_gamma(x: Val) -> Val {
    select(is_pole(x), 0, select(has_negative_gamma(x), I32.lit(-1), 1))
}

pub(super) fn define(lib: &mut Catalog) {
    let doc = "The gamma function of x. Exact wherever the type holds the factorial.";
    OnScalars::new("tgamma", ["x"], doc)
        .half_in_float()
        .define(lib, |[x]| tgamma(x.opaque()));
    let ocml_lgamma = OnScalars::new("lgamma", ["x"], "ln |Γ(x)|.")
        .half_in_float()
        .define(lib, |[x]| lgamma(x.opaque()));
    let doc = "ln |Γ(x)|. Stores the sign of Γ(x) at signp: 1, -1, or 0 at a pole.";
    TwoResults::new("lgamma_r", ["x"], "signp", Int, doc)
        .half_in_float()
        .define(lib, move |[x]| {
            let x = flushed_if_constant(x);
            [ocml_lgamma.call([x]), sign_of_gamma(x)]
        });
}
