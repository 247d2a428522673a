//! Polynomials, constants and facts about the floating-point formats.

use crate::builtins::prelude::*;

/// Coefficients, lowest degree first.
pub(super) type Polynomial = &'static [&'static str];

/// The polynomial at `x`, by Horner's rule. Where its terms fall quickly, the last step or two
/// make most of the rounding error.
///
/// Some GPUs have a short multiply-add that needs its coefficient in vector registers, and the back
/// end then loads all coefficients at the start. A step with a negated operand cannot become that
/// instruction. So P(x) may be taken as Q(-x), where Q is P with its odd terms negated. That gives
/// the same bits in as many instructions.
pub(super) fn horner(x: Val, coefficients: &[&str]) -> Val {
    /// The registers for so many `float` coefficients do no harm.
    const FEW: usize = 10;

    let mut terms: Vec<Val> = coefficients.iter().map(|&word| x.ty.lit(word)).collect();
    let sign_of = |capability: Capability| gpu_has(capability).cast(x.ty) * 2.0 - 1.0;
    let sign = match x.ty {
        F64 if terms.len() > 2 => sign_of(Capability::LongLiterals),
        F32 if terms.len() > FEW => -sign_of(Capability::FmacWithoutLiteral),
        _ => return horner_of_values(x, &terms),
    };
    // The first step has two constants, so one is in vector registers anyway.
    let highest = horner_of_values(x, &terms.split_off(terms.len() - 2));
    terms.push(highest);
    for term in terms.iter_mut().skip(1).step_by(2) {
        *term *= sign;
    }
    horner_of_values(x * sign, &terms)
}

fn horner_of_values(x: Val, terms: &[Val]) -> Val {
    let steps = terms.iter().rev().copied();
    let sum = steps.reduce(|sum, term| sum.mad(x, term));
    sum.expect("a polynomial has a coefficient")
}

/// `double` if `x` is a `double`, and else `float`.
pub(super) fn by_width<T>(x: Val, float: T, double: T) -> T {
    if x.ty.scalar() == F64 { double } else { float }
}

/// A real number as the sum of three ever smaller words. As an operand it is the first word.
///
/// The words of a constant named `SPLIT_*` are rounded toward zero, so all have its sign, and an
/// infinity times each sums to an infinity. Those of any other are rounded to the nearest.
#[derive(Clone, Copy)]
pub(super) struct Constant {
    pub float: [&'static str; 3],
    pub double: [&'static str; 3],
}

impl Constant {
    pub fn words(self, ty: Ty) -> [Val; 3] {
        let words = if ty.scalar() == F32 {
            self.float
        } else {
            self.double
        };
        words.map(|word| ty.lit(word))
    }
}

impl Operand for Constant {
    fn at(self, ty: Ty) -> Val {
        self.words(ty)[0]
    }
}

pub(super) const INFINITY: f64 = f64::INFINITY;
pub(super) const NAN: f64 = f64::NAN;

/// 2^-126.
pub(super) const LEAST_NORMAL_FLOAT: f64 = f32::MIN_POSITIVE as f64;

/// 2^`exponent`.
pub(super) fn two_to(exponent: i32) -> f64 {
    2f64.powi(exponent)
}

/// The greatest number of type `ty` that is less than 1.
pub(super) fn below_one(ty: Ty) -> f64 {
    1.0 - two_to(-1 - ty.fraction_bits() as i32)
}

/// 3 × 2^(p - 2), where `ty` has p bits of precision. Its sum with a number of magnitude below
/// 2^(p - 2) has an ULP of 1. So the sum rounds that number to an integer, and ends in its bits.
pub(super) fn rounding_shift(ty: Ty) -> f64 {
    1.5 * two_to(ty.fraction_bits() as i32)
}

/// A `float` as the nearest `half`. Any other value stays as it is.
pub(super) fn round_to_half(x: Val) -> Val {
    if x.ty.scalar() == F32 { x.cast(F16) } else { x }
}

/// `x` rounded toward zero, as an `int`. Out of range, the result is some `int`.
pub(super) fn to_int(x: Val) -> Val {
    x.cast_unsaturated(I32)
}
