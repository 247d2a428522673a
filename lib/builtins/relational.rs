//! OpenCL's relational functions, and those that pick bits and lanes.

use super::prelude::*;

type Test = fn(Val) -> Val;
type Comparison = fn(Val, Val) -> Val;

const TESTS: [(&str, &str, Test); 5] = [
    ("isfinite", "Whether x is neither infinite nor NaN.", |x| x.abs().lt(f64::INFINITY)),
    ("isinf", "Whether x is infinite.", |x| x.is(Class::INFINITE)),
    ("isnan", "Whether x is NaN.", Val::is_nan),
    ("isnormal", "Whether x is finite, and neither zero nor subnormal.", |x| x.is(Class::NORMAL)),
    ("signbit", "Whether the sign bit is set.", |x| x.signed().lt(0)),
];

const COMPARISONS: [(&str, &str, Comparison); 9] = [
    ("isequal", "x == y.", Val::eq),
    ("isnotequal", "x != y.", Val::ne),
    ("isgreater", "x > y.", Val::gt),
    ("isgreaterequal", "x >= y.", Val::ge),
    ("isless", "x < y.", Val::lt),
    ("islessequal", "x <= y.", Val::le),
    ("islessgreater", "x < y || x > y.", |x, y| x.lt(y) | x.gt(y)),
    ("isordered", "Whether neither is NaN.", |x, y| !(x.is_nan() | y.is_nan())),
    ("isunordered", "Whether either is NaN.", |x, y| x.is_nan() | y.is_nan()),
];

/// The type of a test of `t`.
fn answer_type(t: Ty) -> Ty {
    if t.lanes() == 1 { I32 } else { t.signed() }
}

/// True is 1 in a scalar, and -1 in a vector.
fn answer(holds: Val, ty: Ty) -> Val {
    if ty.lanes() == 1 { holds.cast(ty) } else { -holds.cast(ty) }
}

/// Folds the lanes with `combine`, whole words at a time. Gives the sign bits of the result, and a mask of them.
fn folded_signs(x: Val, combine: fn(Val, Val) -> Val) -> [Val; 2] {
    let (bits, total) = (x.ty.bits(), x.ty.bits() * x.ty.lanes());
    let word = if total.is_power_of_two() { total.min(32).max(bits) } else { bits };
    let words = x.bitcast(U8.with_bits(word).x(total / word));
    let signs = words.ty.scalar().lit((1..=word / bits).map(|lane| 1u64 << (lane * bits - 1)).sum::<u64>());
    [words.lanes().reduce(combine).expect("at least one lane") & signs, signs]
}

fn bitselect(zeros: Val, ones: Val, picks: Val) -> Val {
    let [a, b, c] = [zeros, ones, picks].map(Val::unsigned);
    (((a ^ b) & c) ^ a).bitcast(zeros.ty)
}

fn shuffle2(x: Val, y: Val, picks: Val) -> Val {
    let lanes = x.ty.lanes();
    // No register tuple is wider than 1,024 bits, and the back end indexes a longer vector through scratch memory.
    if 2 * lanes * x.ty.bits() > 1024 {
        return picks.map(|pick| select(pick.has_any(lanes), y.lane_at(pick), x.lane_at(pick)));
    }
    let both = x.shuffle(y, 0..2 * lanes);
    picks.map(|pick| both.lane_at(pick))
}

pub(super) fn define(lib: &mut Catalog) {
    for t in gentypes(FLOATS) {
        let result = answer_type(t);
        for (name, doc, test) in TESTS {
            lib.doc(doc).overload(name, [t], result, move |[x]| answer(test(x), result));
        }
        for (name, doc, compare) in COMPARISONS {
            lib.doc(doc).overload(name, [t, t], result, move |[x, y]| answer(compare(x, y), result));
        }
    }

    for t in gentypes([I8, I16, I32, I64]) {
        lib.doc("Whether any lane is negative.");
        lib.overload("any", [t], I32, |[x]| folded_signs(x, |a, b| a | b)[0].ne(0).cast(I32));
        lib.doc("Whether every lane is negative.").overload("all", [t], I32, |[x]| {
            let [found, signs] = folded_signs(x, |a, b| a & b);
            found.eq(signs).cast(I32)
        });
    }

    for t in gentypes(NUMBERS) {
        lib.doc("Each bit from b where that of c is set, and from a elsewhere.");
        lib.signless_overload("bitselect", [t, t, t], t, |[a, b, c]| bitselect(a, b, c));
        lib.doc("b where c holds, and a elsewhere. A scalar c holds if not 0; a lane, if its top bit is set.");
        for condition in [t.signed(), t.unsigned()] {
            lib.signless_overload("select", [t, t, condition], t, |[a, b, c]| {
                select(if c.ty.lanes() == 1 { c.ne(0) } else { c.signed().lt(0) }, b, a)
            });
        }
    }

    const WIDTHS: [u32; 4] = [2, 4, 8, 16];
    for source in NUMBERS.into_iter().flat_map(|scalar| WIDTHS.map(|lanes| scalar.x(lanes))) {
        for result in WIDTHS.map(|lanes| source.x(lanes)) {
            let picks = result.unsigned();
            lib.doc("The lanes of x that the mask numbers, modulo their count.");
            lib.signless_overload("shuffle", [source, picks], result, |[x, picks]| picks.map(|pick| x.lane_at(pick)));
            lib.doc("The lanes of x followed by y that the mask numbers, modulo their count.");
            lib.signless_overload("shuffle2", [source, source, picks], result, |[x, y, picks]| shuffle2(x, y, picks));
        }
    }
}
