//! The functions that round at most once: rounding to integers, comparing, and taking a number
//! apart. They have no error budget.

use super::frame::{HALF2, Ocml, SCALAR_TYPES};
use super::modes::flushed;
use super::number::below_one;
use super::prelude::*;
use super::rounding::fused;
use crate::builtins::shared::{FLOAT_TESTS, FloatTest, sign_bit};

/// trunc(x ± h), where h is the number just below 1/2, with the sign of x. The rounded sum reaches
/// the next integer exactly when the fraction of x is at least 1/2.
fn round_by_carry(x: Val) -> Val {
    // h is written as a product, since a plain sum would absorb an x that is a product.
    x.ty.lit(below_one(x.ty)).copysign(x).mad(0.5, x).trunc()
}

fn round([x]: [Val; 1]) -> Val {
    if x.ty.scalar() != F16 {
        return round_by_carry(x);
    }
    // Without half arithmetic, LLVM does not round the sum to a half.
    branch(
        gpu_has(Capability::Half),
        || round_by_carry(x),
        || round_to_half(round_by_carry(widen_half(x))),
    )
}

fn fdim(x: Val, y: Val) -> Val {
    select(x.le(y), 0, x - y)
}

/// `x` if `first` holds of the two magnitudes, `y` if it holds of them exchanged, and else `tie`.
fn by_magnitude(x: Val, y: Val, first: fn(Val, Val) -> Val, tie: Val) -> Val {
    select(
        first(x.abs(), y.abs()),
        x,
        select(first(y.abs(), x.abs()), y, tie),
    )
}

/// x - floor(x), kept below 1, and floor(x). A zero or an infinity gives a zero of its sign.
fn fract(x: Val) -> [Val; 2] {
    let by_definition = || {
        let x = x.opaque();
        select(x.is_nan(), x, (x - x.floor()).min(below_one(x.ty)))
    };
    // The back end knows that shape as the instruction, unless the kernel's optimiser changes it.
    let fraction = match x.ty {
        F16 => by_definition(),
        _ => tuned_for(Capability::ExactFract, || amdgcn::fract(x), by_definition),
    };
    let signed_zero = || {
        select(
            x.is(Class::ZERO.or(Class::INFINITE)),
            x.ty.lit(0).copysign(x),
            fraction,
        )
    };
    [branch(is_relaxed(), || fraction, signed_zero), x.floor()]
}

fn modf(x: Val) -> [Val; 2] {
    let fraction = unless_finite_only(x.is(Class::INFINITE), 0, x - x.trunc());
    [fraction.copysign(x), x.trunc()]
}

fn ldexp(args: [Val; 2]) -> Val {
    lanewise(args, |[x, n]| x.ldexp(n))
}

fn ilogb([x]: [Val; 1]) -> Val {
    let exponent = select(x.eq(0), i32::MIN, x.frexp()[1] - 1);
    unless_finite_only(!x.is_finite(), i32::MAX, exponent)
}

fn logb([x]: [Val; 1]) -> Val {
    // Any exponent is exact in a float, and the conversion to one is the cheapest.
    let exponent = (x.frexp()[1] - 1).cast(by_width(x, F32, F64)).cast(x.ty);
    unless_finite_only(
        x.eq(0),
        -INFINITY,
        unless_finite_only(!x.is_finite(), x.abs(), exponent),
    )
}

fn scalb([x, y]: [Val; 2]) -> Val {
    // This is more than the distance from the least subnormal to overflow.
    let span = 4.0 * f64::from(x.ty.max_exponent());
    let scaled = x.ldexp(
        widen_half(y)
            .clamp(-span, span)
            .rint()
            .cast_unsaturated(I32),
    );
    unless_finite_only(!y.is_finite(), x * select(y.lt(0), 0, y), scaled)
}

/// The least number above x. ∞ and NaN stay as they are.
fn successor(x: Val) -> Val {
    let is_below_zero = x.unsigned().gt(x.ty.lit(-0.0).unsigned());
    let next = select(is_below_zero, x.unsigned() - 1, x.abs().unsigned() + 1).bitcast(x.ty);
    select(x.lt(INFINITY), next, x)
}

/// A kernel that flushes compares subnormals as zeros. So the neighbour is found from the bits of
/// x, and where x and y compare equal, y is flushed too.
fn nextafter([x, y]: [Val; 2]) -> Val {
    let bits = x.signed();
    let neighbour = bits + select(x.lt(y) ^ sign_bit(x), bits.ty.lit(1), -1);
    let least = bits.ty.lit(1).bitcast(x.ty).copysign(y);
    let next = select(x.is(Class::ZERO), least, neighbour.bitcast(x.ty));
    select(
        x.lt(y) | x.gt(y),
        next,
        unless_finite_only(x.is_nan(), x, flushed(y)),
    )
}

fn nan([code]: [Val; 1], ty: Ty) -> Val {
    (code | ty.lit(NAN).unsigned()).bitcast(ty)
}

/// `FP_NAN`, `FP_INFINITE`, `FP_ZERO`, `FP_SUBNORMAL` and `FP_NORMAL` are 0 to 4, as in glibc.
fn fpclassify([x]: [Val; 1]) -> Val {
    let classes = [Class::NAN, Class::INFINITE, Class::ZERO, Class::SUBNORMAL];
    let mut result = I32.lit(4);
    for (number, class) in (0..).zip(classes) {
        result = select(x.is(class), number, result);
    }
    result
}

fn define_arithmetic(lib: &mut Catalog) {
    const WITH_FLOAT2: &[Ty] = &[F32, F64, F16, HALF2, F32.x(2)];
    let ternary = |name, doc| OnVectors::new(name, ["a", "b", "c"], doc).types(WITH_FLOAT2);
    let binary = |name, doc| OnVectors::new(name, ["x", "y"], doc);

    // LLVM's `fma` of halves rounds twice on a GPU without half arithmetic.
    ternary("fma", "a * b + c, rounded once.")
        .replaceable(&[F32, F64])
        .define(lib, fused);
    let doc = "a * b + c, rounded once or twice, whichever is faster.";
    ternary("mad", doc)
        .replaceable(&FLOATS)
        .define(lib, |[a, b, c]| a.mad(b, c));
    ternary("fmuladd", doc).define_ocml(lib, |[a, b, c]| a.mad(b, c));

    OnVectors::new("fabs", ["x"], "The magnitude of x.")
        .replaceable(&FLOATS)
        .define(lib, |[x]| x.abs());
    binary("copysign", "x with the sign of y.")
        .replaceable(&FLOATS)
        .define(lib, |[x, y]| x.copysign(y));
    binary("fdim", "x - y if x > y, and else +0.")
        .define(lib, |[x, y]| fdim(x.opaque(), y.opaque()));

    let lesser = "The lesser of x and y. Of a number and NaN, the number.";
    let greater = "The greater of x and y. Of a number and NaN, the number.";
    binary("fmin", lesser)
        .replaceable(&FLOATS)
        .scalar_last()
        .define(lib, |[x, y]| x.min(y));
    binary("fmax", greater)
        .replaceable(&FLOATS)
        .scalar_last()
        .define(lib, |[x, y]| x.max(y));
    binary("min", lesser).define_ocml(lib, |[x, y]| x.min(y));
    binary("max", greater).define_ocml(lib, |[x, y]| x.max(y));

    let doc = "Of x and y, the one of lesser magnitude; if neither is, fmin(x, y).";
    binary("minmag", doc).define(lib, |[x, y]| by_magnitude(x, y, Val::lt, x.min(y)));
    let doc = "Of x and y, the one of greater magnitude; if neither is, fmax(x, y).";
    binary("maxmag", doc).define(lib, |[x, y]| by_magnitude(x, y, Val::gt, x.max(y)));
}

fn define_rounding(lib: &mut Catalog) {
    let unary = |name, doc| OnVectors::new(name, ["x"], doc);
    let instruction = |name, doc| unary(name, doc).replaceable(&FLOATS);

    instruction("floor", "x rounded down to an integer.").define(lib, |[x]| x.floor());
    instruction("ceil", "x rounded up to an integer.").define(lib, |[x]| x.ceil());
    instruction("trunc", "x rounded toward zero to an integer.").define(lib, |[x]| x.trunc());
    let doc = "The integer nearest x, ties to even.";
    instruction("rint", doc).define(lib, |[x]| x.rint());
    unary("nearbyint", doc).define_ocml(lib, |[x]| x.rint());
    unary("round", "The integer nearest x, ties away from zero.").define(lib, round);

    let doc = "x - floor(x), kept below 1. Stores floor(x) at iptr.";
    TwoResults::new("fract", ["x"], "iptr", Real, doc).define(lib, |[x]| fract(x));
    let doc = "x - trunc(x), with the sign of x. Stores trunc(x) at iptr.";
    TwoResults::new("modf", ["x"], "iptr", Real, doc).define(lib, |[x]| modf(x.opaque()));
}

fn define_exponents(lib: &mut Catalog) {
    OnVectors::new("ldexp", ["x", "n"], "x * 2^n.")
        .taking([Real, Int])
        .replaceable(&FLOATS)
        .scalar_last()
        .define(lib, ldexp);
    OnScalars::new("scalbn", ["x", "n"], "x * 2^n.")
        .taking([Real, Int])
        .define_ocml(lib, ldexp);
    OnScalars::new("scalb", ["x", "y"], "x * 2^rint(y).").define_ocml(lib, scalb);

    let doc = "The m with x = m * 2^e and 1/2 <= |m| < 1. Stores e at exp.";
    TwoResults::new("frexp", ["x"], "exp", Int, doc).define(lib, |[x]| x.frexp());
    let doc = "floor(log2 |x|) as an int: INT_MIN for a zero, and INT_MAX for an infinity or NaN.";
    OnScalars::new("ilogb", ["x"], doc)
        .giving(Int)
        .define(lib, ilogb);
    OnScalars::new("logb", ["x"], "floor(log2 |x|).").define(lib, logb);
}

fn define_neighbours(lib: &mut Catalog) {
    let doc = "The neighbour of x in the direction of y.";
    OnScalars::new("nextafter", ["x", "y"], doc).define(lib, nextafter);
    OnScalars::new("succ", ["x"], "The least number above x.")
        .types(SCALAR_TYPES)
        .define_ocml(lib, |[x]| successor(x));
    OnScalars::new("pred", ["x"], "The greatest number below x.")
        .types(SCALAR_TYPES)
        .define_ocml(lib, |[x]| -successor(-x));
}

fn define_nan(lib: &mut Catalog) {
    let doc = "A quiet NaN that carries the low bits of nancode.";
    let opencl = heading("nan", ["nancode"], doc);
    let mut ocml = Ocml::default();
    for t in [F16, F32, F64, HALF2] {
        let heading = opencl.named(ocml_name("nan", t));
        let function = lib.define(&heading, [t.unsigned()], t, move |code| nan(code, t));
        ocml.keep(t, function);
    }
    for t in gentypes(FLOATS) {
        lib.overload(&opencl, [t.unsigned()], t, move |code| match ocml.get(t) {
            Some(function) => function.call(code),
            None => nan(code, t),
        });
    }
}

fn define_tests(lib: &mut Catalog) {
    for FloatTest { name, doc, holds } in FLOAT_TESTS {
        let form = |t| heading(ocml_name(name, t), ["x"], doc);
        lib.define(&form(HALF2), [HALF2], I16.x(2), move |[x]| {
            -holds(x).cast(I16)
        });
        for t in FLOATS {
            lib.define(&form(t), [t], I32, move |[x]| holds(x).cast(I32));
        }
    }
    let doc = "The class of x: 0 for NaN, 1 for an infinity, 2 for a zero, \
               3 for a subnormal and 4 for a normal number.";
    OnScalars::new("fpclassify", ["x"], doc)
        .giving(Int)
        .types(SCALAR_TYPES)
        .define_ocml(lib, fpclassify);
}

pub(super) fn define(lib: &mut Catalog) {
    define_arithmetic(lib);
    define_rounding(lib);
    define_exponents(lib);
    define_neighbours(lib);
    define_nan(lib);
    define_tests(lib);
}
