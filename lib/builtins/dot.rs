//! Dot products of the fields of two words, added to a third: the `__ockl_*` functions, and
//! `cl_khr_integer_dot_product`.

use super::prelude::*;

/// What becomes of a sum that does not fit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sum {
    Wrapping,
    Saturating,
}

/// `c` plus the products of the `terms` equal fields of `a` and `b`, which have the sign of `c`.
fn exact_dot(terms: u32, [a, b, c]: [Val; 3], kind: Sum) -> Val {
    let width = 32 / terms;
    let field = |x: Val, term: u32| {
        x.bitcast(c.ty)
            .bit_field(width * (term + 1) - 1, width * term)
    };
    let products = (0..terms).map(|term| field(a, term) * field(b, term));
    let sum = |first| products.clone().fold(first, |sum, product| sum + product);
    match (kind, terms, c.ty) {
        (Sum::Wrapping, ..) => sum(c),
        (Sum::Saturating, 2, U32) => products.clone().fold(c, Val::saturating_add),
        // These two products can add up to 2^31, which only fits negated.
        (Sum::Saturating, 2, _) => c.saturating_sub(-sum(c.ty.lit(0))),
        (Sum::Saturating, ..) => c.saturating_add(sum(c.ty.lit(0))),
    }
}

fn integer_dot(terms: u32, operands: [Val; 3], kind: Sum) -> Val {
    let saturate = kind == Sum::Saturating;
    let instruction = || amdgcn::dot(terms, operands, saturate);
    let software = || exact_dot(terms, operands, kind);
    match (terms, operands[2].ty) {
        (2, _) => tuned_for(Capability::SignedDot, instruction, software),
        (_, U32) => tuned_for(Capability::UnsignedDot, instruction, software),
        _ => tuned_for(Capability::SignedDot, instruction, || {
            tuned_for(
                Capability::MixedSignDot,
                || amdgcn::mixed_sign_dot(terms, operands, saturate),
                software,
            )
        }),
    }
}

/// `c` plus the products of the unsigned bytes `u` and the signed bytes `s`.
fn mixed_dot([u, s, c]: [Val; 3], kind: Sum) -> Val {
    /// 128 in each byte. Flipping these bits adds 128 to a signed byte, and leaves it unsigned.
    const BIAS: u32 = 0x8080_8080;
    // u · s = u · (s + 128) - u · 128
    let by_unsigned_dots = || {
        let u_dot = |other| amdgcn::dot(4, [u, other, U32.lit(0)], false);
        (u_dot(s.bitcast(U32) ^ BIAS) - u_dot(U32.lit(BIAS))).signed()
    };
    let software = || (u.cast(I32) * s.cast(I32)).reduce(|sum, product| sum + product);
    tuned_for(
        Capability::MixedSignDot,
        || amdgcn::mixed_sign_dot(4, [u, s, c], kind == Sum::Saturating),
        || {
            let products = tuned_for(Capability::UnsignedDot, by_unsigned_dots, software);
            match kind {
                Sum::Wrapping => c + products,
                Sum::Saturating => c.saturating_add(products),
            }
        },
    )
}

fn half_dot([a, b, c]: [Val; 3]) -> Val {
    // A product of two halves is exact as a float, so it does not matter whether `mad` fuses.
    let software = || {
        (0..2).fold(c, |sum, term| {
            a.lane(term).cast(F32).mad(b.lane(term).cast(F32), sum)
        })
    };
    tuned_for(
        Capability::HalfDot,
        || amdgcn::dot(2, [a, b, c], false),
        software,
    )
}

struct IntegerDot {
    name: &'static str,
    terms: u32,
    /// The type of `a` and `b`.
    factor: Ty,
    /// The type of `c` and of the result.
    sum: Ty,
}

#[rustfmt::skip]
const INTEGER_DOTS: [IntegerDot; 6] = [
    IntegerDot { name: "__ockl_sdot2", terms: 2, factor: I16.x(2), sum: I32 },
    IntegerDot { name: "__ockl_udot2", terms: 2, factor: U16.x(2), sum: U32 },
    IntegerDot { name: "__ockl_sdot4", terms: 4, factor: I8.x(4),  sum: I32 },
    IntegerDot { name: "__ockl_udot4", terms: 4, factor: U8.x(4),  sum: U32 },
    IntegerDot { name: "__ockl_sdot8", terms: 8, factor: I32,      sum: I32 },
    IntegerDot { name: "__ockl_udot8", terms: 8, factor: U32,      sum: U32 },
];

/// The signs of the bytes in a function of `cl_khr_integer_dot_product`.
#[derive(Clone, Copy)]
struct ByteDot {
    /// How the names of its packed forms end.
    suffix: &'static str,
    a: Ty,
    b: Ty,
    sum: Ty,
}

#[rustfmt::skip]
const BYTE_DOTS: [ByteDot; 4] = [
    ByteDot { suffix: "uu_uint", a: U8.x(4), b: U8.x(4), sum: U32 },
    ByteDot { suffix: "ss_int",  a: I8.x(4), b: I8.x(4), sum: I32 },
    ByteDot { suffix: "us_int",  a: U8.x(4), b: I8.x(4), sum: I32 },
    ByteDot { suffix: "su_int",  a: I8.x(4), b: U8.x(4), sum: I32 },
];

impl ByteDot {
    /// Defines `dot` and `dot_acc_sat` on vectors, and on the words that hold the same bytes.
    fn define(self, lib: &mut Catalog) {
        let [unsigned, signed] =
            ["__ockl_udot4", "__ockl_sdot4"].map(|name| lib.function(name).expect("it is defined"));
        let formula = move |[a, b, c]: [Val; 3], kind| {
            let saturate = BOOL.lit(kind == Sum::Saturating);
            match (a.ty.is_signed(), b.ty.is_signed()) {
                (false, false) => unsigned.call([a, b, c, saturate]),
                (true, true) => signed.call([a, b, c, saturate]),
                (false, true) => mixed_dot([a, b, c], kind),
                (true, false) => mixed_dot([b, a, c], kind),
            }
        };
        let ByteDot { suffix, sum, .. } = self;
        let packed = |it: &Heading| it.named(format!("{}_4x8packed_{suffix}", it.name()));

        let dot = heading(
            "dot",
            ["a", "b"],
            "The sum of the products of the four bytes of a and b.",
        );
        let of_vectors = lib.overload(&dot, [self.a, self.b], sum, move |[a, b]| {
            formula([a, b, sum.lit(0)], Sum::Wrapping)
        });
        lib.overload(&packed(&dot), [U32, U32], sum, move |[a, b]| {
            of_vectors.call([a.bitcast(self.a), b.bitcast(self.b)])
        });

        let dot = heading(
            "dot_acc_sat",
            ["a", "b", "acc"],
            "acc plus the sum of the products of the four bytes of a and b, saturated.",
        );
        let of_vectors = lib.overload(&dot, [self.a, self.b, sum], sum, move |operands| {
            formula(operands, Sum::Saturating)
        });
        lib.overload(&packed(&dot), [U32, U32, sum], sum, move |[a, b, acc]| {
            of_vectors.call([a.bitcast(self.a), b.bitcast(self.b), acc])
        });
    }
}

pub(super) fn define(lib: &mut Catalog) {
    let names = ["a", "b", "c", "saturate"];
    for row in INTEGER_DOTS {
        let dot = heading(
            row.name,
            names,
            "c plus the products of the 2, 4 or 8 fields of a and b. The \
             sum wraps unless saturate is true.",
        );
        let params = [row.factor, row.factor, row.sum, BOOL];
        lib.define(&dot, params, row.sum, move |[a, b, c, saturate]| {
            let dot = |kind| integer_dot(row.terms, [a, b, c], kind);
            branch(saturate, || dot(Sum::Saturating), || dot(Sum::Wrapping))
        });
    }

    for row in BYTE_DOTS {
        row.define(lib);
    }

    let fdot2 = heading(
        "__ockl_fdot2",
        names,
        "c plus the products of the lanes of a and b. saturate is ignored.",
    );
    let params = [F16.x(2), F16.x(2), F32, BOOL];
    lib.define(&fdot2, params, F32, |[a, b, c, _]| half_dot([a, b, c]));
}
