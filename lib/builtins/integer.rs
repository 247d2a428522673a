//! OpenCL's integer functions, and their `__ockl_*` forms.

use super::prelude::*;

/// The lower and upper halves of the full product. The type of `a` says whether it is signed.
fn full_product(a: Val, b: Val) -> [Val; 2] {
    if a.ty.bits() < 64 {
        return (a.cast(a.ty.wide()) * b.cast(a.ty.wide())).halves();
    }
    // The back end makes a longer job of a 128-bit product than of these 32-bit pieces. No sum here overflows.
    let pieces = |x: Val| x.halves().map(|half| half.cast(a.ty));
    let ([a0, a1], [b0, b1]) = (pieces(a), pieces(b));
    let [bottom, carry] = (a0 * b0).unsigned().halves();
    let [middle, first_carry] = pieces(a1 * b0 + carry.cast(a.ty));
    let [middle, second_carry] = (a0 * b1 + middle).halves();
    [Val::from_halves([bottom, middle]), a1 * b1 + first_carry + second_carry.cast(a.ty)]
}

pub(super) fn mul_hi(a: Val, b: Val) -> Val {
    full_product(a, b)[1]
}

fn mad_sat(a: Val, b: Val, c: Val) -> Val {
    let ty = a.ty;
    if ty.bits() < 32 || (ty.bits() == 32 && ty.is_signed()) {
        let wide = ty.with_bits(32.max(2 * ty.bits()));
        return (a.cast(wide) * b.cast(wide) + c.cast(wide)).saturate_to(ty);
    }
    let [low, high] = full_product(a, b);
    if !ty.is_signed() {
        return select(high.eq(0), low.saturating_add(c), ty.max_value());
    }
    let sum = low + c.unsigned();
    let high = high + (c >> 63) + sum.lt(low).cast(ty);
    let sum = sum.signed();
    select(high.eq(sum >> 63), sum, (high >> 63) ^ ty.max_value())
}

/// The product of the low 24 bits of each factor, which the hardware has at full rate.
pub(super) fn mul24(a: Val, b: Val) -> Val {
    a.bit_field(23, 0) * b.bit_field(23, 0)
}

type Unary = fn(Val) -> Val;
type Binary = fn(Val, Val) -> Val;
type Ternary = fn(Val, Val, Val) -> Val;

const WORDS: &[Ty] = &[I32, U32];
const WORDS_AND_LONGS: &[Ty] = &[I32, U32, I64, U64];
const UNSIGNED: &[Ty] = &[U8, U16, U32, U64];

/// Name, the types of its `__ockl_*` forms, documentation, formula.
const UNARY: [(&str, &[Ty], &str, Unary); 3] = [
    ("clz", UNSIGNED, "The number of zeros above the highest set bit.", Val::leading_zeros),
    ("ctz", UNSIGNED, "The number of zeros below the lowest set bit.", Val::trailing_zeros),
    ("popcount", &[U32, U64], "The number of set bits.", Val::count_ones),
];

const BINARY: [(&str, &[Ty], &str, Binary); 8] = [
    ("mul_hi", WORDS_AND_LONGS, "The upper half of the full product.", mul_hi),
    ("add_sat", WORDS_AND_LONGS, "a + b, saturated.", Val::saturating_add),
    ("sub_sat", WORDS_AND_LONGS, "a - b, saturated.", Val::saturating_sub),
    ("hadd", &[], "(a + b) >> 1, with no overflow.", |a, b| (a & b) + ((a ^ b) >> 1)),
    ("rhadd", &[], "(a + b + 1) >> 1, with no overflow.", |a, b| (a | b) - ((a ^ b) >> 1)),
    ("rotate", &[], "a rotated left by b bits.", |a, b| a.funnel_left(a, b)),
    ("min", &[], "The lesser.", Val::min),
    ("max", &[], "The greater.", Val::max),
];

const TERNARY: [(&str, &str, Ternary); 3] = [
    ("mad_hi", "The upper half of the full product of a and b, plus c, wrapping.", |a, b, c| mul_hi(a, b) + c),
    ("mad_sat", "a * b + c, saturated.", mad_sat),
    ("clamp", "min(max(x, low), high).", Val::clamp),
];

pub(super) fn define(lib: &mut Catalog) {
    let ockl = |name: &str, t: Ty| format!("__ockl_{name}_{}", t.suffix());
    for (name, ockl_types, doc, formula) in UNARY {
        lib.doc(doc);
        gentypes(INTEGERS).for_each(|t| _ = lib.overload(name, [t], t, move |[x]| formula(x)));
        ockl_types.iter().for_each(|&t| _ = lib.define(ockl(name, t), [t], t, move |[x]| formula(x)));
    }
    for (name, ockl_types, doc, formula) in BINARY {
        lib.doc(doc);
        gentypes(INTEGERS).for_each(|t| _ = lib.overload(name, [t, t], t, move |[a, b]| formula(a, b)));
        ockl_types.iter().for_each(|&t| _ = lib.define(ockl(name, t), [t, t], t, move |[a, b]| formula(a, b)));
    }
    for (name, doc, formula) in TERNARY {
        lib.doc(doc);
        gentypes(INTEGERS).for_each(|t| _ = lib.overload(name, [t, t, t], t, move |[a, b, c]| formula(a, b, c)));
    }

    for t in gentypes(INTEGERS) {
        lib.doc("The magnitude, unsigned.").overload("abs", [t], t.unsigned(), |[x]| x.abs().unsigned());
        lib.doc("|a - b|, unsigned, with no overflow.");
        lib.overload("abs_diff", [t, t], t.unsigned(), |[a, b]| (a.max(b) - a.min(b)).unsigned());
        if t.bits() < 64 {
            lib.doc("The integer whose upper half is a and whose lower half is b.");
            lib.overload("upsample", [t, t.unsigned()], t.wide(), |[high, low]| Val::from_halves([low, high]));
        }
        if let (s, n @ 2..) = (t.scalar(), t.lanes()) {
            lib.doc("The lesser.").overload("min", [t, s], t, move |[a, b]| a.min(b.splat(n)));
            lib.doc("The greater.").overload("max", [t, s], t, move |[a, b]| a.max(b.splat(n)));
            lib.doc("min(max(x, low), high).");
            lib.overload("clamp", [t, s, s], t, move |[x, low, high]| x.clamp(low.splat(n), high.splat(n)));
        }
    }

    for t in gentypes(WORDS.iter().copied()) {
        lib.doc("The product of the low 24 bits of a and b, plus c.");
        lib.overload("mad24", [t, t, t], t, |[a, b, c]| mul24(a, b) + c);
        lib.doc("The product of the low 24 bits of a and b.").overload("mul24", [t, t], t, |[a, b]| mul24(a, b));
        if t.lanes() == 1 {
            lib.define(ockl("mul24", t), [t, t], t, |[a, b]| mul24(a, b));
        }
    }
}
