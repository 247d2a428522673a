//! `convert_<type>[_sat][_rte|_rtz|_rtp|_rtn]` and `__ocml_cvt*`. Every result is rounded once.

use super::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rounding {
    Nearest,
    TowardZero,
    Up,
    Down,
}
use Rounding::*;

impl Rounding {
    pub const ALL: [Rounding; 4] = [Nearest, TowardZero, Up, Down];

    pub fn suffix(self) -> &'static str {
        ["rte", "rtz", "rtp", "rtn"][self as usize]
    }
}

/// The float whose magnitude is `steps` floats beyond that of `x`.
fn step(x: Val, steps: Val) -> Val {
    (x.signed() + steps.cast(x.ty.signed())).bitcast(x.ty)
}

fn float_to_integer(x: Val, to: Ty, rounding: Rounding, saturate: bool) -> Val {
    let x = match rounding {
        Nearest => x.rint(),
        TowardZero => x,
        Up => x.ceil(),
        Down => x.floor(),
    };
    if !saturate {
        // Every finite half fits an int.
        let through = if x.ty.bits() == 16 && to.bits() == 64 { to.with_bits(32) } else { to };
        return x.cast_unsaturated(through).cast(to);
    }
    let holds_limits = |float: Ty| to.bits() <= float.fraction_bits();
    let x = if x.ty.bits() == 16 && !holds_limits(F16) { x.cast(F32) } else { x };
    match (holds_limits(x.ty), to.is_signed()) {
        // `max` turns a NaN into the lower limit, which for unsigned types is the 0 that it should be.
        (true, false) => x.clamp(0, to.max_value()).cast_unsaturated(to),
        (true, true) => select(x.is_nan(), 0, x.clamp(to.min_value(), to.max_value()).cast_unsaturated(to)),
        (false, false) => select(x.ge(to.max_value() + 1), to.max_value(), x.max(0).cast_unsaturated(to)),
        (false, true) => x.cast(to),
    }
}

/// Rounds a float to a narrower one.
pub(super) fn narrow(x: Val, to: Ty, rounding: Rounding) -> Val {
    let to = x.ty.of(to);
    if rounding != Nearest && x.ty.bits() == 32 {
        let toward_zero = amdgcn::half_toward_zero(x);
        let back = toward_zero.cast(x.ty);
        return match rounding {
            Up => step(toward_zero, back.lt(x)),
            Down => step(toward_zero, back.gt(x)),
            _ => toward_zero,
        };
    }
    let nearest = if x.ty.bits() == 4 * to.bits() { with_sticky_low_word(x).cast(F32).cast(to) } else { x.cast(to) };
    if rounding == Nearest {
        return nearest;
    }
    let back = nearest.cast(x.ty);
    let upward = (nearest.signed() >> (to.bits() - 1)) | 1;
    match rounding {
        Up => step(nearest, select(back.lt(x), upward, 0)),
        Down => step(nearest, select(back.gt(x), -upward, 0)),
        _ => step(nearest, -back.abs().gt(x.abs()).cast(to.signed())),
    }
}

/// Folds a double's low word into one bit. It then passes through `float` exactly, and rounds to the same `half`.
fn with_sticky_low_word(x: Val) -> Val {
    let [low, high] = x.unsigned().halves();
    Val::from_halves([low.ty.lit(0), high | low.min(1)]).bitcast(x.ty)
}

fn integer_to_float(x: Val, to: Ty, rounding: Rounding) -> Val {
    if to.bits() == 16 && (x.ty.bits() > 16 || rounding != Nearest) {
        // An integer that a float does not hold exactly is far beyond the greatest half.
        return narrow(x.saturate_to(x.ty.with_bits(32)).cast(F32), to, rounding);
    }
    if rounding == Nearest {
        return x.cast(to);
    }
    let magnitude = x.abs().unsigned();
    let spare_bits = x.ty.bits() - (to.fraction_bits() + 1);
    let zeros = (magnitude | 1).leading_zeros();
    let (truncated, inexact) = if x.ty.bits() == to.bits() {
        let lost = magnitude.ty.lit((1 << spare_bits) - 1) >> zeros;
        ((magnitude & !lost).cast(to), magnitude.has_any(lost))
    } else {
        let normalised = magnitude << zeros;
        let significand = (normalised >> spare_bits).cast(U32).cast(to);
        (significand.ldexp(spare_bits as i32 - zeros.cast(I32)), normalised.has_any((1i64 << spare_bits) - 1))
    };
    let negative = if x.ty.is_signed() { x.lt(0) } else { x.ty.of(BOOL).lit(false) };
    let rounded = match rounding {
        Up => step(truncated, inexact & !negative),
        Down => step(truncated, inexact & negative),
        _ => truncated,
    };
    if x.ty.is_signed() {
        rounded.copysign((x >> (x.ty.bits() - to.bits())).cast(to.signed()).bitcast(to))
    } else {
        rounded
    }
}

/// Whether no value of `from` needs rounding on its way to `to`.
fn is_exact(from: Ty, to: Ty) -> bool {
    match (from.is_float(), to.is_float()) {
        (false, false) => true,
        (true, false) => false,
        (true, true) => from.bits() <= to.bits(),
        (false, true) => from.bits() <= to.fraction_bits(),
    }
}

fn convert(x: Val, to: Ty, rounding: Rounding, saturate: bool) -> Val {
    match (x.ty.is_float(), to.is_float()) {
        (false, false) if saturate => x.saturate_to(to),
        _ if is_exact(x.ty, to) => x.cast(to),
        (true, false) => float_to_integer(x, to, rounding, saturate),
        (true, true) => narrow(x, to, rounding),
        (false, _) => integer_to_float(x, to, rounding),
    }
}

/// The five names of one conversion. Those that round alike share a body.
fn define_roundings(lib: &mut Catalog, from: Ty, to: Ty, saturate: bool) {
    let name = format!("convert_{to}{}", if saturate { "_sat" } else { "" });
    let default = if to.is_float() { Nearest } else { TowardZero };
    let plain = lib.overload(&name, [from], to, move |[x]| convert(x, to, default, saturate));
    for rounding in Rounding::ALL {
        let name = format!("{name}_{}", rounding.suffix());
        if rounding == default || is_exact(from, to) {
            lib.overload_alias(name, [from], to, plain);
        } else {
            lib.overload(name, [from], to, move |[x]| convert(x, to, rounding, saturate));
        }
    }
}

pub(super) fn define(lib: &mut Catalog) {
    for (to, from) in gentypes(NUMBERS).flat_map(|to| NUMBERS.map(|from| (to, to.of(from)))) {
        lib.doc(
            "Converts, rounding as the suffix says; with none, toward zero to an integer and to the nearest float.",
        );
        define_roundings(lib, from, to, false);
        if to.is_integer() {
            lib.doc("Converts, rounding as the suffix says or toward zero. Out of range gives the nearest limit, and NaN 0.");
            define_roundings(lib, from, to, true);
        }
    }

    lib.doc("Converts to the first type of the name from the second, rounding as the name says.");
    let pairs =
        [(F16, F32), (F16, F64), (F32, F64), (F32, I32), (F32, U32), (F32, I64), (F32, U64), (F64, I64), (F64, U64)];
    let directed = pairs.into_iter().flat_map(|(to, from)| [TowardZero, Up, Down].map(|rounding| (to, from, rounding)));
    for (to, from, rounding) in directed.chain([(F16, F64, Nearest)]) {
        let name = format!("__ocml_cvt{}_{}_{}", rounding.suffix(), to.suffix(), from.suffix().replace('i', "s"));
        lib.define(name, [from], to, move |[x]| convert(x, to, rounding, false));
    }
}
