//! The complex functions, with the special values of C's Annex G. A number z = x + iy is a vector
//! of its real and imaginary part.
//!
//! Each part of a result is accurate by itself, however much smaller than the other it is. So each
//! formula is arranged to have no difference of rounded terms, and a budget is that of one part.
//! Only the [`power`] is measured as a whole.

mod algebraic;
mod exponential;
mod logarithmic;
mod power;

use super::length::Measure;
use super::prelude::*;

type Complex = [Val; 2];
type Formula = fn(Complex) -> Complex;

/// f(iz) / i, which links each circular function to its hyperbolic one.
fn rotated(f: Formula, [x, y]: Complex) -> Complex {
    let [u, v] = f([-y, x]);
    [v, -u]
}

fn is_infinite(x: Val) -> Val {
    x.abs().eq(INFINITY)
}

/// The greater magnitude of the two parts. An infinity wins over a NaN.
fn longest([x, y]: Complex) -> Val {
    x.abs().max(y.abs())
}

/// `divisor`, with a tiny normal number in place of 0. Any other must be far enough from the
/// subnormals that the tiny number is lost in it.
fn nonzero(divisor: Pair) -> Pair {
    let hi = divisor.hi + two_to(8 - divisor.hi.ty.max_exponent());
    Pair { hi, ..divisor }
}

/// A quotient of pairs that may be tiny. It is taken 2^32 or 2^64 times too large, so that its low
/// word cannot underflow.
fn lifted_quotient(dividend: Pair, divisor: Pair) -> Val {
    let scale = two_to(-(divisor.hi.ty.bits() as i32));
    (dividend / divisor.map(|word| word * scale)).value() * scale
}

/// A function from one complex number to another.
struct Unary {
    name: &'static str,
    doc: &'static str,
    formula: Formula,
}

const UNARY: [Unary; 15] = [
    Unary {
        name: "csqrt",
        doc: "The square root of the complex z, with a real part that is not negative.",
        formula: algebraic::csqrt,
    },
    Unary {
        name: "cexp",
        doc: "The exponential of the complex z.",
        formula: exponential::cexp,
    },
    Unary {
        name: "ccosh",
        doc: "The hyperbolic cosine of the complex z.",
        formula: exponential::ccosh,
    },
    Unary {
        name: "csinh",
        doc: "The hyperbolic sine of the complex z.",
        formula: exponential::csinh,
    },
    Unary {
        name: "ctanh",
        doc: "The hyperbolic tangent of the complex z.",
        formula: exponential::ctanh,
    },
    Unary {
        name: "ccos",
        doc: "The cosine of the complex z.",
        formula: |[x, y]| exponential::ccosh([-y, x]),
    },
    Unary {
        name: "csin",
        doc: "The sine of the complex z.",
        formula: |z| rotated(exponential::csinh, z),
    },
    Unary {
        name: "ctan",
        doc: "The tangent of the complex z.",
        formula: |z| rotated(exponential::ctanh, z),
    },
    Unary {
        name: "clog",
        doc: "The logarithm of the complex z, with an imaginary part within ±π.",
        formula: logarithmic::clog,
    },
    Unary {
        name: "cacos",
        doc: "The arc cosine of the complex z.",
        formula: logarithmic::cacos,
    },
    Unary {
        name: "cacosh",
        doc: "The inverse hyperbolic cosine of the complex z.",
        formula: logarithmic::cacosh,
    },
    Unary {
        name: "casin",
        doc: "The arc sine of the complex z.",
        formula: logarithmic::casin,
    },
    Unary {
        name: "casinh",
        doc: "The inverse hyperbolic sine of the complex z.",
        formula: |z| rotated(logarithmic::casin, z),
    },
    Unary {
        name: "catanh",
        doc: "The inverse hyperbolic tangent of the complex z.",
        formula: logarithmic::catanh,
    },
    Unary {
        name: "catan",
        doc: "The arc tangent of the complex z.",
        formula: |z| rotated(logarithmic::catanh, z),
    },
];

fn parts(z: Val) -> Complex {
    [z.lane(0), z.lane(1)].map(flushed_if_constant)
}

pub(super) fn define(lib: &mut Catalog) {
    for real in [F32, F64] {
        let complex = real.x(2);

        let doc = "The magnitude of the complex z.";
        let cabs = heading(ocml_name("cabs", real), ["z"], doc);
        lib.define(&cabs, [complex], real, |[z]| Measure::Length.of(parts(z)));

        let doc = "z / w of complex numbers, without needless overflow or cancellation.";
        let cdiv = heading(ocml_name("cdiv", real), ["z", "w"], doc);
        lib.define(&cdiv, [complex; 2], complex, |[z, w]| {
            vector(algebraic::cdiv(parts(z), parts(w)))
        });

        let doc = "z^w of complex numbers, with the branch cut of the logarithm. z^0 is 1.";
        let cpow = heading(ocml_name("cpow", real), ["z", "w"], doc);
        lib.define(&cpow, [complex; 2], complex, |[z, w]| {
            vector(power::cpow(parts(z), parts(w)))
        });

        for Unary { name, doc, formula } in UNARY {
            let heading = heading(ocml_name(name, real), ["z"], doc);
            lib.define(&heading, [complex], complex, move |[z]| {
                vector(formula(parts(z)))
            });
        }
    }
}
