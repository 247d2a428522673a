//! The Euclidean length of two to four sides, and its reciprocal.

use std::ops::{Add, BitOr};

use super::frame::SCALAR_TYPES;
use super::prelude::*;
use super::root::moderate_sqrt;
use crate::builtins::shared::refine_inverse_sqrt;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    Length,
    Reciprocal,
}

impl Measure {
    /// The measure from a `sum` of squares that is zero or far from the subnormals.
    ///
    /// Budget: the root's error, and half that of the sum, which rounds once for each side.
    fn of_sum(self, sum: Val) -> Val {
        match self {
            Measure::Length => moderate_sqrt(sum),
            Measure::Reciprocal if sum.ty == F32 => amdgcn::rsq(sum),
            Measure::Reciprocal => refined_rsqrt(sum),
        }
    }

    /// The measure of any `sides`. They are scaled by the power of two that takes the `longest`
    /// into [1/2, 1), which is exact for each side that counts.
    fn of_scaled<const N: usize>(self, sides: [Val; N], longest: Val) -> Val {
        let exponent = longest.frexp()[1];
        let sum = sum_of_squares(sides.map(|side| side.ldexp(-exponent)));
        match self {
            Measure::Length => self.of_sum(sum).ldexp(exponent),
            // Three or four roundings make over 1 ULP of a reciprocal, which leaves no room for
            // the hardware's 1.
            Measure::Reciprocal if N > 2 => refined_rsqrt(sum).ldexp(-exponent),
            Measure::Reciprocal => self.of_sum(sum).ldexp(-exponent),
        }
    }

    /// The measure of `sides`. An infinite side decides the result, even beside a NaN.
    pub fn of<const N: usize>(self, sides: [Val; N]) -> Val {
        let ty = sides[0].ty;
        let sizes = sides.map(Val::abs);
        let ordered = with_greatest_last(sizes);
        let longest = ordered[N - 1];
        let usual = if ty == F16 {
            round_to_half(self.of_sum(sum_of_squares(sides.map(widen_half))))
        } else if N == 2 {
            self.of_scaled(sides, longest)
        } else {
            let has_nan = sizes.into_iter().reduce(Add::add).expect("a side").is_nan();
            nan_unless_finite_only(has_nan, self.of_scaled(ordered, longest))
        };
        if ty == F32 && N == 2 && self == Measure::Length {
            return float_hypot([sizes[0], sizes[1]], longest, usual);
        }

        // A `half` has no other use for its longest side.
        let has_infinity = if ty == F16 {
            let tests = sizes.map(|size| size.eq(INFINITY));
            tests.into_iter().reduce(BitOr::bitor).expect("a side")
        } else {
            longest.eq(INFINITY)
        };
        let at_infinity = match self {
            Measure::Length => INFINITY,
            Measure::Reciprocal => 0.0,
        };
        unless_finite_only(has_infinity, at_infinity, usual)
    }
}

fn sum_of_squares<const N: usize>(sides: [Val; N]) -> Val {
    let mut sum = sides[0] * sides[0];
    for &side in &sides[1..] {
        sum = side.fma(side, sum);
    }
    sum
}

/// 1/√`sum` by Newton's step from an estimate r, for a zero or a `sum` from 1/4 to 4.
///
/// Budget: the last rounding. A `float` adds half the rounding of r², which is 0.25 ULP where the
/// sum's own error counts most. The r of a `double` is cut to its top word, so its square is exact.
fn refined_rsqrt(sum: Val) -> Val {
    // For 0 this is NaN, and the estimate is the result.
    let residual = |r: Val| one_if_nan((-sum).fma(r * r, 1.0));
    let r = amdgcn::rsq(sum);
    if sum.ty == F32 {
        return (r * 0.5).fma(residual(r), r);
    }
    let r = r.bitcast(U32.x(2)).with_lane(0, U32.lit(0)).bitcast(F64);
    refine_inverse_sqrt(r, residual(r))
}

/// `sizes` after a knockout tournament, which loses a NaN.
///
/// The greatest square is then added last. Of four, the first two lost the first round, and so make
/// at most half of the sum. That keeps the early roundings small. The worst cases, in ULP of the root:
///
/// | squares | roundings, in ULP of the sum | error |
/// |---|---|---|
/// | 1, 1, 1 | 1/4 + 1/2 + 1/2 | 1.25 / √3 = 0.73 |
/// | 1, 0, 0, 1 | 1/4 + 1/4 + 1/4 + 1/2 | 1.25 / √2 = 0.89 |
fn with_greatest_last<const N: usize>(mut sizes: [Val; N]) -> [Val; N] {
    let matches: &[[usize; 2]] = match N {
        2 => &[[0, 1]],
        3 => &[[0, 2], [1, 2]],
        4 => &[[0, 2], [1, 3], [2, 3]],
        _ => panic!("no tournament has {N} players"),
    };
    for &[loser, winner] in matches {
        let lesser = sizes[loser].min(sizes[winner]);
        let greater = sizes[loser].max(sizes[winner]);
        sizes[loser] = lesser;
        sizes[winner] = greater;
    }
    sizes
}

/// `longest` where the other of the two sizes is lost in their sum, and else `usual`.
///
/// C wants hypot(x, 0) to be |x|, which the hardware's root may miss. The same test catches an
/// infinite side, since the minimum turns a NaN sum into ∞.
fn float_hypot([a, b]: [Val; 2], longest: Val, usual: Val) -> Val {
    let sum = branch(finite_only(), || a + b, || (a + b).min(INFINITY));
    branch(
        is_relaxed(),
        || usual,
        || select(longest.ge(sum), longest, usual),
    )
}

pub(super) fn define(lib: &mut Catalog) {
    use Measure::{Length, Reciprocal};
    let doc = "√(x² + y²), without needless overflow.";
    OnScalars::new("hypot", ["x", "y"], doc).define(lib, |sides| Length.of(sides));
    let doc = "1 / √(x² + y²), without needless overflow.";
    OnScalars::new("rhypot", ["x", "y"], doc).define_ocml(lib, |sides| Reciprocal.of(sides));

    let of_three = |name, doc| OnScalars::new(name, ["x", "y", "z"], doc).types(SCALAR_TYPES);
    let of_four = |name, doc| OnScalars::new(name, ["x", "y", "z", "w"], doc).types(SCALAR_TYPES);
    let doc = "√(x² + y² + z²), without needless overflow.";
    of_three("len3", doc).define_ocml(lib, |sides| Length.of(sides));
    let doc = "√(x² + y² + z² + w²), without needless overflow.";
    of_four("len4", doc).define_ocml(lib, |sides| Length.of(sides));
    let doc = "1 / √(x² + y² + z²), without needless overflow.";
    of_three("rlen3", doc).define_ocml(lib, |sides| Reciprocal.of(sides));
    let doc = "1 / √(x² + y² + z² + w²), without needless overflow.";
    of_four("rlen4", doc).define_ocml(lib, |sides| Reciprocal.of(sides));
}
