//! The fast forms: `native_*`, which is the hardware as it is, and `half_*`, which is good to 10
//! bits. In `float`, both may flush subnormals.

use std::collections::HashMap;

use super::angle::Angle;
use super::coefficients::constants::{LN_2, LOG2_10, LOG2_E, LOG10_2};
use super::frame::define_float_overloads;
use super::power::rough_power;
use super::prelude::*;
use super::short_power::{has_whole_form, whole_form};
use super::trig::{Wave, rough_tan, rough_wave};
use super::{exp, log, root};

type Formula<const N: usize> = fn([Val; N]) -> Val;

/// The instruction takes turns, and before gfx9 only a few hundred. The back end makes up for both.
fn hardware_sin(x: Val) -> Val {
    x.unary_intrinsic("llvm.sin")
}

/// See [`hardware_sin`].
fn hardware_cos(x: Val) -> Val {
    x.unary_intrinsic("llvm.cos")
}

/// [`rough_wave`]. Beyond 2^16 that means nothing, but OpenCL still wants it within ±1.
fn bounded_wave(wave: Wave, x: Val) -> Val {
    let bounded = amdgcn::fmed3(rough_wave(wave, x, 3), F32.lit(-1.0), F32.lit(1.0));
    // The median loses a NaN, and 0 × x brings it back.
    branch(finite_only(), || bounded, || x.mad(0.0, bounded))
}

/// x × (1/y). Budget: the reciprocal's 1 ULP, and the rounding of the product.
fn hardware_quotient([x, y]: [Val; 2]) -> Val {
    let quotient = x * amdgcn::rcp(y);
    // Clang 22 can crash when it folds a product with zero under finite-only math, so that is
    // folded here.
    let folded = || {
        let is_known_zero = x.is_constant() & x.eq(0.0);
        select(is_known_zero, flip_sign(x, top_word(y)), quotient)
    };
    branch(finite_only(), folded, || quotient)
}

/// [`hardware_quotient`] for any y. The reciprocal of a y above 2^126 would be flushed, so a large
/// y and its x are divided by 4. Above 2^96, an x that underflows by this has a quotient of 0.
fn full_range_quotient([x, y]: [Val; 2]) -> Val {
    let scale = select(y.abs().gt(two_to(96)), F32.lit(0.25), 1.0);
    hardware_quotient([x * scale, y * scale])
}

/// The instruction flushes y and the product keeps x, so two subnormals would give an infinity.
/// The conformance suite wants their quotient, or what a flushed x gives. The back end's division
/// gives that, and is [`full_range_quotient`] in a kernel that flushes.
fn half_quotient([x, y]: [Val; 2]) -> Val {
    let by_division = || (x / y).within_ulps(2.5);
    branch(unsafe_math(), || full_range_quotient([x, y]), by_division)
}

fn native_powr([x, y]: [Val; 2]) -> Val {
    let whole = || whole_form(x, y);
    branch(has_whole_form(x.ty, y), whole, || rough_power(x, y))
}

/// The documentation of the two fast forms of a function.
#[derive(Clone, Copy)]
struct Docs {
    native: &'static str,
    half: &'static str,
}

/// The [`Docs`] of the function that computes `$what`.
macro_rules! docs {
    ($what:literal) => {
        Docs {
            native: concat!(
                $what,
                ", as the hardware approximates it. A `float` subnormal is flushed."
            ),
            half: concat!($what, ", to at least 10 bits. A subnormal may be flushed."),
        }
    };
}

/// The two fast forms of a `float` function.
struct Fast<const N: usize> {
    name: &'static str,
    docs: Docs,
    native: Formula<N>,
    half: Formula<N>,
}

/// A function whose instruction is good enough for `half_*` too.
const fn by_hardware(name: &'static str, docs: Docs, formula: Formula<1>) -> Fast<1> {
    Fast {
        name,
        docs,
        native: formula,
        half: formula,
    }
}

/// The trigonometric `half_*` forms must keep their relative error beside the zeros, up to 2^16.
/// The instructions do not.
#[rustfmt::skip]
const UNARY: [Fast<1>; 12] = [
    by_hardware("exp",   docs!("e^x"),     |[x]| amdgcn::exp2(x * LOG2_E)),
    by_hardware("exp2",  docs!("2^x"),     |[x]| amdgcn::exp2(x)),
    by_hardware("exp10", docs!("10^x"),    |[x]| amdgcn::exp2(x * LOG2_10)),
    by_hardware("log",   docs!("ln x"),    |[x]| amdgcn::log2(x) * LN_2),
    by_hardware("log2",  docs!("log2 x"),  |[x]| amdgcn::log2(x)),
    by_hardware("log10", docs!("log10 x"), |[x]| amdgcn::log2(x) * LOG10_2),
    by_hardware("recip", docs!("1 / x"),   |[x]| amdgcn::rcp(x)),
    by_hardware("rsqrt", docs!("1 / √x"),  |[x]| amdgcn::rsq(x)),
    by_hardware("sqrt",  docs!("√x"),      |[x]| amdgcn::sqrt(x)),
    Fast {
        name: "sin",
        docs: Docs { half: docs!("sin x for |x| <= 2^16").half, ..docs!("sin x") },
        native: |[x]| hardware_sin(x),
        half: |[x]| bounded_wave(Wave::Sine, x),
    },
    Fast {
        name: "cos",
        docs: Docs { half: docs!("cos x for |x| <= 2^16").half, ..docs!("cos x") },
        native: |[x]| hardware_cos(x),
        half: |[x]| select(x.eq(0.0), 1.0, bounded_wave(Wave::Cosine, x)),
    },
    Fast {
        name: "tan",
        docs: Docs { half: docs!("tan x for |x| <= 2^16").half, ..docs!("tan x") },
        native: |[x]| hardware_sin(x) * amdgcn::rcp(hardware_cos(x)),
        half: |[x]| rough_tan(Angle::of_moderate(x, 3)),
    },
];

const BINARY: [Fast<2>; 2] = [
    Fast {
        name: "divide",
        docs: docs!("x / y"),
        native: hardware_quotient,
        half: half_quotient,
    },
    Fast {
        name: "powr",
        docs: docs!("x^y for x >= 0"),
        native: native_powr,
        half: |[x, y]| rough_power(x, y),
    },
];

/// An `__ocml_native_*` function.
struct Native {
    name: &'static str,
    ty: Ty,
    docs: Docs,
    formula: Formula<1>,
}

/// Those of other types than `float`.
#[rustfmt::skip]
const OTHER_TYPES: [Native; 13] = [
    Native { name: "exp",   ty: F16, docs: docs!("e^x"),     formula: |[x]| exp::exp(x) },
    Native { name: "exp2",  ty: F16, docs: docs!("2^x"),     formula: |[x]| exp::exp2(x) },
    Native { name: "log",   ty: F16, docs: docs!("ln x"),    formula: |[x]| log::log(x) },
    Native { name: "log2",  ty: F16, docs: docs!("log2 x"),  formula: |[x]| log::log2(x) },
    Native { name: "log10", ty: F16, docs: docs!("log10 x"), formula: |[x]| log::log10(x) },
    Native { name: "sin",   ty: F16, docs: docs!("sin x"),   formula: sin_of_half },
    Native { name: "cos",   ty: F16, docs: docs!("cos x"),   formula: cos_of_half },
    Native { name: "rcp",   ty: F16, docs: docs!("1 / x"),   formula: reciprocal_of_half },
    Native { name: "rsqrt", ty: F16, docs: docs!("1 / √x"),  formula: |[x]| root::rsqrt(x) },
    Native { name: "sqrt",  ty: F16, docs: docs!("√x"),      formula: |[x]| x.sqrt() },
    Native { name: "recip", ty: F64, docs: docs!("1 / x"),   formula: |[x]| amdgcn::rcp(x) },
    Native { name: "rsqrt", ty: F64, docs: docs!("1 / √x"),  formula: |[x]| amdgcn::rsq(x) },
    Native { name: "sqrt",  ty: F64, docs: docs!("√x"),      formula: |[x]| x.sqrt() },
];

fn sin_of_half([x]: [Val; 1]) -> Val {
    round_to_half(hardware_sin(widen_half(x)))
}

fn cos_of_half([x]: [Val; 1]) -> Val {
    round_to_half(hardware_cos(widen_half(x)))
}

fn reciprocal_of_half([x]: [Val; 1]) -> Val {
    let by_float = || round_to_half(amdgcn::rcp(widen_half(x)));
    tuned_for(Capability::Half, || amdgcn::rcp(x), by_float)
}

fn define_ocml(lib: &mut Catalog, native: Native) -> Function {
    let name = ocml_name(&format!("native_{}", native.name), native.ty);
    let heading = heading(name, ["x"], native.docs.native);
    lib.define(&heading, [native.ty], native.ty, native.formula)
}

impl<const N: usize> Fast<N> {
    fn heading(&self, prefix: &str, doc: &'static str) -> Heading {
        heading(format!("{prefix}_{}", self.name), &["x", "y"][..N], doc)
    }

    /// The overload on `float` calls `ocml` if there is one, and else holds the formula.
    fn define_native(&self, lib: &mut Catalog, ocml: Option<Function>) {
        let heading = self.heading("native", self.docs.native);
        match ocml {
            Some(function) => {
                define_float_overloads(lib, &heading, [Real; N], move |args| function.call(args))
            }
            None => define_float_overloads(lib, &heading, [Real; N], self.native),
        }
    }

    fn define_half(&self, lib: &mut Catalog) {
        let heading = self.heading("half", self.docs.half);
        define_float_overloads(lib, &heading, [Real; N], self.half);
    }
}

pub(super) fn define(lib: &mut Catalog) {
    let mut in_ocml = HashMap::new();
    // ROCm has no `__ocml_native_tan_f32`.
    for fast in UNARY.iter().filter(|fast| fast.name != "tan") {
        let native = Native {
            name: fast.name,
            ty: F32,
            docs: fast.docs,
            formula: fast.native,
        };
        in_ocml.insert(fast.name, define_ocml(lib, native));
    }
    for native in OTHER_TYPES {
        define_ocml(lib, native);
    }
    for fast in &UNARY {
        fast.define_native(lib, in_ocml.get(fast.name).copied());
    }
    for fast in &BINARY {
        fast.define_native(lib, None);
    }
    for fast in &UNARY {
        fast.define_half(lib);
    }
    for fast in &BINARY {
        fast.define_half(lib);
    }
}
