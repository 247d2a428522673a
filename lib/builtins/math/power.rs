//! The powers: |x|^y = 2^(y log2 |x|), with a logarithm precise enough to be multiplied by the
//! largest y that matters. Constant exponents may take the forms of `short_power` instead.
//!
//! The `_fast` forms take the hardware's logarithm as it is. From clang 23 on, LLVM calls them in
//! place of the `float` powers where a kernel allows approximate functions. That flag alone leaves
//! infinities, NaN and subnormals as they are, and so do these forms.

use super::exp::{exp2, exp2_of_product};
use super::frame::{IsShort, Slot, define_float_overloads};
use super::log::{fine_log2, log2};
use super::newton::reciprocal;
use super::prelude::*;
use super::short_power::{
    has_short_form, has_whole_form, is_below_zero_and_finite, short_form, suits_short_form,
    suits_whole_form, whole_form,
};

/// 2^(y log2 x) of `float`s by the hardware alone, which loses a bit for each bit of the result's
/// exponent.
pub(super) fn rough_power(x: Val, y: Val) -> Val {
    amdgcn::exp2(y * amdgcn::log2(x))
}

/// A way to take x^(y + `y_low`) as `powr` defines it: [`power`] or [`fast_power`].
type Power = fn(x: Val, y: Val, y_low: Option<Val>) -> Val;

/// x^y = 2^t of `float`s, where t = y log2 x is one word. It is [`rough_power`] with subnormals.
///
/// Budget: t has the logarithm's 1 ULP and the rounding of the product, which make 3u. A y that is
/// a rounded `int` adds u. One that is a reciprocal adds 1 ULP, but at least halves t. These count
/// by the natural logarithm of the result, which is up to 89 in size for a normal one. With the 1
/// ULP of 2^t, that is at most 360u.
fn fast_power(x: Val, y: Val, _y_low: Option<Val>) -> Val {
    exp2(y * log2(x))
}

/// x^(y + `y_low`) as `powr` defines it. For a `half` x, y is a `float`.
///
/// Budget: that of [`exp2_of_product`], and the error of [`fine_log2`] times the natural logarithm
/// of the result. That is at most 104 or 745, which the logarithm's 9 or 11 extra bits cover.
fn power(x: Val, y: Val, y_low: Option<Val>) -> Val {
    let precise = || {
        let log = fine_log2(x);
        let from_low_words = match y_low {
            Some(y_low) => y.mad(log.lo, y_low * log.value()),
            None => y * log.lo,
        };
        exp2_of_product(y, log.hi, from_low_words)
    };
    match x.ty {
        F16 => round_to_half(rough_power(widen_half(x), y)),
        F32 => branch(unsafe_math(), || fast_power(x, y, y_low), precise),
        _ => precise(),
    }
}

/// `size`, with the sign of `x` where the exponent `is_odd`.
fn with_sign_if_odd(size: Val, x: Val, is_odd: Val) -> Val {
    size.copysign(select(is_odd, x, 0.0))
}

/// Whether y is an odd integer: whether the fraction of |y|/2 is 1/2.
fn is_odd_integer(y: Val) -> Val {
    let half = y.abs() * 0.5;
    let fraction = if y.ty == F32 {
        amdgcn::fract(half)
    } else {
        half - half.trunc()
    };
    fraction.eq(0.5)
}

/// ±|x|^y. It is 1 in size for y = 0 or |x| = 1, even beside a NaN. A finite negative x needs a
/// whole y. Budget: that of `power`.
fn pow([x, y]: [Val; 2], power: Power) -> Val {
    let y = widen_half(y);
    let general = || {
        let size = select(y.eq(0.0) | x.abs().eq(1.0), 1.0, power(x.abs(), y, None));
        let is_odd = is_odd_integer(y);
        let is_complex = is_below_zero_and_finite(x) & y.trunc().ne(y);
        nan_unless_finite_only(is_complex, with_sign_if_odd(size, x, is_odd))
    };
    branch(has_short_form(x.ty, y), || short_form(x, y), general)
}

/// `power`, whose 0 × ∞ and logarithm of a negative x give just the NaNs that `powr` asks for.
fn powr([x, y]: [Val; 2], power: Power) -> Val {
    let x = flushed_if_constant(x);
    let y = widen_half(y);
    let short = || nan_unless_finite_only(x.lt(0.0), short_form(x.abs(), y));
    branch(has_short_form(x.ty, y), short, || power(x, y, None))
}

/// ±|x|^n. A `float` does not hold every n, so it takes two words. Budget: that of `power`.
fn pown([x, n]: [Val; 2], power: Power) -> Val {
    let y = n.cast(by_width(x, F32, F64));
    let general = || {
        // An n that rounds to 2^31 does not convert back. But then the result is 0, 1 or ∞,
        // whatever the low word is.
        let y_low = (x.ty == F32).then(|| (n - to_int(y)).cast(F32));
        let is_zeroth = n.eq(0);
        let size = power(x.abs(), y, y_low);
        select(is_zeroth, 1.0, with_sign_if_odd(size, x, n.has_any(1)))
    };
    branch(has_whole_form(x.ty, y), || whole_form(x, y), general)
}

/// ±|x|^(1/n), with 1/n in two words by Newton's step. Budget: that of `power`.
fn rootn([x, n]: [Val; 2], power: Power) -> Val {
    let x = flushed_if_constant(x);
    let degree = n.cast(by_width(x, F32, F64));
    let is_odd = n.has_any(1);
    let general = || {
        let y = reciprocal(degree);
        let size = power(x.abs(), y, Some((-degree).fma(y, 1.0) * y));
        with_sign_if_odd(size, x, is_odd)
    };
    let short = || short_form(x, 1.0 / degree);
    let root = branch(has_short_form(x.ty, 1.0 / degree), short, general);
    nan_unless_finite_only(n.eq(0) | (x.lt(0.0) & !is_odd), root)
}

/// One of the four powers.
struct Row {
    name: &'static str,
    /// The name and the type of the second parameter.
    exponent: (&'static str, Slot),
    doc: &'static str,
    fast_doc: &'static str,
    formula: fn([Val; 2], Power) -> Val,
    is_short: IsShort<2>,
}

const POWERS: [Row; 4] = [
    Row {
        name: "pow",
        exponent: ("y", Real),
        doc: "x^y.",
        fast_doc: "x^y, to about 15 bits.",
        formula: pow,
        is_short: |[x, y]| suits_short_form(x.ty, y) | y.eq(0.0),
    },
    Row {
        name: "powr",
        exponent: ("y", Real),
        doc: "x^y for x >= 0, with NaN for 0^0, ∞^0 and 1^∞.",
        fast_doc: "x^y for x >= 0, to about 15 bits, with NaN for 0^0, ∞^0 and 1^∞.",
        formula: powr,
        is_short: |[x, y]| suits_short_form(x.ty, y),
    },
    Row {
        name: "pown",
        exponent: ("n", Int),
        doc: "x^n.",
        fast_doc: "x^n, to about 15 bits.",
        formula: pown,
        is_short: |[x, n]| suits_whole_form(x.ty, n.cast(x.ty)) | n.eq(0),
    },
    Row {
        name: "rootn",
        exponent: ("n", Int),
        doc: "x^(1/n).",
        fast_doc: "x^(1/n), to about 15 bits.",
        formula: rootn,
        is_short: |[x, n]| suits_short_form(x.ty, 1.0 / n.cast(x.ty)),
    },
];

impl Row {
    fn define(&self, lib: &mut Catalog) {
        let (exponent, slot) = self.exponent;
        let formula = self.formula;
        OnScalars::new(self.name, ["x", exponent], self.doc)
            .taking([Real, slot])
            .short_if(self.is_short)
            .define(lib, move |args| formula(args, power));
    }

    /// Defines `__ocml_NAME_fast_f32`, and `__NAME_fast` in each width. The overload on `float`
    /// holds the formula too, since the `ocml.bc` of ROCm 6 and 7.0 could not serve a call.
    fn define_fast(&self, lib: &mut Catalog) {
        let (exponent, slot) = self.exponent;
        let formula = self.formula;
        let body = move |args| formula(args, fast_power);
        let name = format!("{}_fast", self.name);
        let ocml = heading(ocml_name(&name, F32), ["x", exponent], self.fast_doc);
        lib.define(&ocml, [F32, slot.at(F32)], F32, body);
        define_float_overloads(lib, &ocml.named(format!("__{name}")), [Real, slot], body);
    }
}

pub(super) fn define(lib: &mut Catalog) {
    for row in &POWERS {
        row.define(lib);
    }
    for row in &POWERS {
        row.define_fast(lib);
    }
}
