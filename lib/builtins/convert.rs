//! `convert_<type>[_sat][_rte|_rtz|_rtp|_rtn]` and `__ocml_cvt*`. Every result is rounded once.

use super::prelude::*;
use super::shared::{add_ulps, is_known_number};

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
        match self {
            Nearest => "rte",
            TowardZero => "rtz",
            Up => "rtp",
            Down => "rtn",
        }
    }
}

/// What a conversion to an integer makes of a value that does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Overflow {
    /// An integer wraps, and a float gives any value.
    Unchecked,
    Saturate,
}

/// The greatest whole `float` that the type `integer` holds.
fn greatest_float_in(integer: Ty) -> i128 {
    integer.max_value() - (integer.max_value() >> f32::MANTISSA_DIGITS)
}

fn whole(x: Val, rounding: Rounding) -> Val {
    match rounding {
        Nearest => x.rint(),
        // The cast that follows does that.
        TowardZero => x,
        Up => x.ceil(),
        Down => x.floor(),
    }
}

fn float_to_integer(x: Val, to: Ty, rounding: Rounding, overflow: Overflow) -> Val {
    if overflow == Overflow::Unchecked {
        // Every finite half fits an int.
        let through = if x.ty.bits() == 16 && to.bits() == 64 {
            to.with_bits(32)
        } else {
            to
        };
        return whole(x, rounding).cast_unsaturated(through).cast(to);
    }
    let holds_limits = |float: Ty| to.bits() <= float.fraction_bits();
    let x = if x.ty.bits() == 16 && !holds_limits(F16) {
        x.cast(F32)
    } else {
        x
    };
    let is_single = x.ty.scalar() == F32;
    if is_single && holds_limits(F32) && rounding == Nearest {
        return nearest_by_shifting(x, to);
    }
    let by_medians = is_single && to.is_signed() && to.bits() <= 32;
    // Rounding quiets a signalling NaN. Else this does, because a median does not ignore one, and
    // clang 23 folds the `max` of one to a NaN. The back end quiets the operand of a `max` anyway.
    let x = if rounding == TowardZero && (by_medians || !to.is_signed()) {
        x.canonicalize()
    } else {
        whole(x, rounding)
    };
    let from_greatest_on = |below: Val| select(x.ge(to.max_value() + 1), to.max_value(), below);
    if by_medians {
        let limits = [to.min_value(), 0, greatest_float_in(to)].map(|limit| limit as f64);
        let limited = limited(x, limits, x).cast_unsaturated(to);
        return match holds_limits(F32) {
            true => limited,
            false => from_greatest_on(limited),
        };
    }
    match (holds_limits(x.ty), to.is_signed()) {
        // `max` turns a NaN into the lower limit, which for unsigned types is the 0 that it should
        // be.
        (true, false) => x.clamp(0, to.max_value()).cast_unsaturated(to),
        (true, true) => select(
            x.is_nan(),
            0,
            x.clamp(to.min_value(), to.max_value()).cast_unsaturated(to),
        ),
        (false, false) => from_greatest_on(x.max(0).cast_unsaturated(to)),
        (false, true) => x.cast(to),
    }
}

/// The `float` `x` limited to [`low`, `high`], and `middle` for a quiet NaN, unless `source`,
/// from which it comes, is known to be a number.
///
/// Of a NaN and two numbers a median gives the lesser number. So the first one, which is mirrored,
/// makes a lower limit that is `middle` for a NaN, and else x limited to [`low`, `middle`].
fn limited(x: Val, [low, middle, high]: [f64; 3], source: Val) -> Val {
    if low == middle {
        return x.clamp(low, high);
    }
    lanewise([x, is_known_number(source)], |[x, is_number]| {
        let lower = -amdgcn::fmed3(-x, F32.lit(-middle), F32.lit(-low));
        amdgcn::fmed3(x, select(is_number, low, lower), F32.lit(high))
    })
}

/// Rounds a `float` to the nearest integer of at most 16 bits, and saturates it, with no conversion.
///
/// Around `ORIGIN`, floats are `STEP` apart. So `ORIGIN + STEP × x` is rounded as x should be, and
/// has the result in its low bits. With a step of 1, a product in x could be fused into the sum. So
/// it could with a step of 2, of which the back end may make x + x.
fn nearest_by_shifting(x: Val, to: Ty) -> Val {
    const STEP: f64 = 4.0;
    /// The middle of a binade, whose low bits are zeros.
    const ORIGIN: f64 = 1.5 * STEP / f32::EPSILON as f64;
    let limits = [to.min_value(), 0, to.max_value()].map(|limit| ORIGIN + STEP * limit as f64);
    let shifted = limited(x.mad(STEP, ORIGIN), limits, x);
    shifted.unsigned().cast(to)
}

/// Rounds the float `x` to the narrower float type `to`.
pub(super) fn round_to(x: Val, to: Ty, rounding: Rounding) -> Val {
    let to = x.ty.of(to);
    if rounding != Nearest && x.ty.bits() == 32 {
        // `to` is `half`. The hardware rounds toward zero, and one more ulp moves away from zero.
        let toward_zero = amdgcn::half_toward_zero(x);
        let back = toward_zero.cast(x.ty);
        return match rounding {
            Up => add_ulps(toward_zero, back.lt(x)),
            Down => add_ulps(toward_zero, back.gt(x)),
            _ => toward_zero,
        };
    }
    let nearest = if x.ty.scalar() == F64 && to.scalar() == F16 {
        with_sticky_low_word(x).cast(F32).cast(to)
    } else {
        x.cast(to)
    };
    match rounding {
        Nearest => nearest,
        TowardZero => add_ulps(
            nearest,
            -nearest.cast(x.ty).abs().gt(x.abs()).cast(to.signed()),
        ),
        Up | Down => redirect(nearest, rounding, nearest.cast(x.ty), x),
    }
}

/// Rounds `x` up or down, given its `nearest` float. `back` is that float in the type of `x`. If it
/// lies on the wrong side of `x`, the result is the next float.
fn redirect(nearest: Val, rounding: Rounding, back: Val, x: Val) -> Val {
    // 1 for a positive float, and -1 for a negative one.
    let upward = (nearest.signed() >> (nearest.ty.bits() - 1)) | 1;
    let ulps = if rounding == Up {
        select(back.lt(x), upward, 0)
    } else {
        select(back.gt(x), -upward, 0)
    };
    add_ulps(nearest, ulps)
}

/// Folds a double's low word into one bit. It then passes through `float` exactly, and rounds to
/// the same `half`.
fn with_sticky_low_word(x: Val) -> Val {
    let [low, high] = x.unsigned().halves();
    Val::from_halves([low.ty.lit(0), high | low.min(1)]).bitcast(x.ty)
}

/// `x` as a 32-bit integer that converts to the same half.
///
/// An `x` that does not fit becomes about 2^30 with its sign, which overflows a half just as `x`
/// does. Saturating would be simpler, but LLVM would then convert all 64 bits.
fn word_or_huge(x: Val) -> Val {
    if x.ty.bits() < 64 {
        return x;
    }
    let word = x.cast(x.ty.with_bits(32));
    let high = (x >> 32).cast(word.ty);
    let fits = word.cast(x.ty).eq(x);
    let huge = word.ty.lit(1 << 30);
    let huge = if x.ty.is_signed() {
        (high >> 31) ^ huge
    } else {
        huge
    };
    select(fits, word, huge)
}

/// The double at or below an unsigned long, and whether it is below. It is built from bits, because
/// most GPUs are slow at arithmetic on doubles.
fn truncate_to_double(x: Val) -> [Val; 2] {
    const SPARE_BITS: u32 = u64::BITS - f64::MANTISSA_DIGITS;
    const BIAS: i32 = f64::MAX_EXP - 1;
    /// Where the exponent starts in a double's high word.
    const EXPONENT_SHIFT: u32 = f64::MANTISSA_DIGITS - 1 - 32;
    let zeros = (x | 1).leading_zeros();
    let normalised = x << zeros;
    let [low, high] = (normalised >> SPARE_BITS).halves();
    // The leading bit has the weight 2^(63 - zeros). It stays in `high`, and so adds 1 to the
    // exponent. Zero has no leading bit, and gets the exponent 0.
    let exponent = select(
        normalised.signed().lt(0),
        (BIAS - 1 + 63 - zeros.cast(U32)) << EXPONENT_SHIFT,
        0,
    );
    [
        Val::from_halves([low, high + exponent]).bitcast(x.ty.of(F64)),
        normalised.has_any((1 << SPARE_BITS) - 1),
    ]
}

/// The float at or below an unsigned integer, and whether it is below.
fn truncate_to_float(x: Val) -> [Val; 2] {
    /// The bits of a normalised word that a float has no room for.
    const SPARE_MASK: u32 = u32::MAX >> f32::MANTISSA_DIGITS;
    let zeros = (x | 1).leading_zeros();
    if x.ty.bits() == 32 {
        let kept = x & !(x.ty.lit(SPARE_MASK) >> zeros);
        return [kept.cast(F32), kept.ne(x)];
    }
    let [low, high] = (x << zeros).halves();
    [
        (high & !SPARE_MASK).cast(F32).ldexp(32 - zeros.cast(I32)),
        (high & SPARE_MASK | low).ne(0),
    ]
}

fn integer_to_float(x: Val, to: Ty, rounding: Rounding) -> Val {
    let truncate = if to.bits() == 64 {
        truncate_to_double
    } else {
        truncate_to_float
    };
    match (to.bits(), rounding) {
        (16, Nearest) if x.ty.bits() <= 16 => x.cast(to),
        // An integer that a float does not hold exactly is far beyond the greatest half.
        (16, _) => round_to(word_or_huge(x).cast(F32), to, rounding),
        (_, Nearest) => x.cast(to),
        (_, Up | Down) if x.ty.bits() == 32 => {
            // `x` is first limited to the greatest float that converts back to its type.
            let nearest = x.min(greatest_float_in(x.ty)).cast(to);
            redirect(nearest, rounding, nearest.cast_unsaturated(x.ty), x)
        }
        _ if x.ty.is_signed() => {
            let [truncated, inexact] = truncate(x.abs().unsigned());
            let magnitude = match rounding {
                Up => add_ulps(truncated, inexact & x.ge(0)),
                Down => add_ulps(truncated, inexact & x.lt(0)),
                _ => truncated,
            };
            magnitude.copysign(
                (x >> (x.ty.bits() - to.bits()))
                    .cast(to.signed())
                    .bitcast(to),
            )
        }
        _ => {
            let [truncated, inexact] = truncate(x);
            if rounding == Up {
                add_ulps(truncated, inexact)
            } else {
                truncated
            }
        }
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

fn convert(x: Val, to: Ty, rounding: Rounding, overflow: Overflow) -> Val {
    match (x.ty.is_float(), to.is_float()) {
        (false, false) if overflow == Overflow::Saturate => x.saturate_to(to),
        _ if is_exact(x.ty, to) => x.cast(to),
        (true, false) => float_to_integer(x, to, rounding, overflow),
        (true, true) => round_to(x, to, rounding),
        (false, _) => integer_to_float(x, to, rounding),
    }
}

/// Whether the integer type `to` holds every value of the integer type `from`.
fn always_fits(from: Ty, to: Ty) -> bool {
    to.min_value() <= from.min_value() && from.max_value() <= to.max_value()
}

/// The rounding of a name with no suffix.
fn default_rounding(to: Ty) -> Rounding {
    if to.is_float() { Nearest } else { TowardZero }
}

/// The simplest rounding that gives the results of `rounding`.
fn simplest_rounding(from: Ty, to: Ty, rounding: Rounding) -> Rounding {
    // Down and toward zero part only below zero. An unsigned source is never there. For an unsigned
    // result that is out of range: both saturate to 0, and unsaturated may give anything. An
    // `__ocml_cvt*` form is still called by its own name.
    let has_unsigned = [from, to].iter().any(|t| t.is_integer() && !t.is_signed());
    match rounding {
        _ if is_exact(from, to) => default_rounding(to),
        Down if has_unsigned && !has_ocml_form(from, to, Down) => TowardZero,
        _ => rounding,
    }
}

/// Conversions that give the same bits have the same key.
fn body_key(from: Ty, to: Ty, rounding: Rounding, overflow: Overflow) -> BodyKey {
    let only_resizes = from.is_integer()
        && to.is_integer()
        && (overflow == Overflow::Unchecked || always_fits(from, to));
    if !only_resizes {
        BodyKey::new(format!("convert {rounding:?} {overflow:?}"), [from, to])
    } else if from.is_signed() && from.bits() < to.bits() {
        BodyKey::new("extend the sign", [from, to]).signless()
    } else {
        BodyKey::new("truncate or extend by zeros", [from, to]).signless()
    }
}

/// The five names of one conversion.
fn define_roundings(lib: &mut Catalog, from: Ty, to: Ty, overflow: Overflow) {
    let plain = match overflow {
        Overflow::Unchecked => heading(
            format!("convert_{to}"),
            ["x"],
            "Converts x, rounding as the suffix says; with none, toward zero \
             to an integer and to the nearest float.",
        ),
        Overflow::Saturate => heading(
            format!("convert_{to}_sat"),
            ["x"],
            "Converts x, rounding as the suffix says or toward zero. Out of \
             range gives the nearest limit, and NaN 0.",
        ),
    };
    let suffixed = |rounding: Rounding| format!("{}_{}", plain.name(), rounding.suffix());
    let mut overload = |heading: &Heading, rounding| {
        let rounding = simplest_rounding(from, to, rounding);
        let key = body_key(from, to, rounding, overflow);
        // Only scalars have an `__ocml_cvt*` form. A vector holds the formula, because lane by lane
        // it compiles to other code, which is longer from floats to halves.
        if has_ocml_form(from, to, rounding) {
            let ocml = lib.declare(&ocml_heading(from, to, rounding), [from], to);
            lib.shared_overload(key, heading, [from], to, move |args| ocml.call(args));
        } else {
            lib.shared_overload(key, heading, [from], to, move |[x]| {
                convert(x, to, rounding, overflow)
            });
        }
    };
    overload(&plain, default_rounding(to));
    for rounding in Rounding::ALL {
        overload(&plain.named(suffixed(rounding)), rounding);
    }
}

/// The scalar conversions that have `__ocml_cvt*` names for the directed roundings, as (to, from).
const OCML_PAIRS: [(Ty, Ty); 9] = [
    (F16, F32),
    (F16, F64),
    (F32, F64),
    (F32, I32),
    (F32, U32),
    (F32, I64),
    (F32, U64),
    (F64, I64),
    (F64, U64),
];

fn has_ocml_form(from: Ty, to: Ty, rounding: Rounding) -> bool {
    match rounding {
        Nearest => (to, from) == (F16, F64),
        _ => OCML_PAIRS.contains(&(to, from)),
    }
}

fn ocml_heading(from: Ty, to: Ty, rounding: Rounding) -> Heading {
    let from = from.suffix().replace('i', "s");
    heading(
        format!("__ocml_cvt{}_{}_{from}", rounding.suffix(), to.suffix()),
        ["x"],
        "Converts x to the first type of the name, rounding as the name says.",
    )
}

fn define_ocml(lib: &mut Catalog, from: Ty, to: Ty, rounding: Rounding) {
    lib.define(&ocml_heading(from, to, rounding), [from], to, move |[x]| {
        convert(x, to, rounding, Overflow::Unchecked)
    });
}

pub(super) fn define(lib: &mut Catalog) {
    for to in gentypes(NUMBERS) {
        for from in NUMBERS.map(|scalar| to.of(scalar)) {
            define_roundings(lib, from, to, Overflow::Unchecked);
            if to.is_integer() {
                define_roundings(lib, from, to, Overflow::Saturate);
            }
        }
    }

    for (to, from) in OCML_PAIRS {
        for rounding in [TowardZero, Up, Down] {
            define_ocml(lib, from, to, rounding);
        }
    }
    define_ocml(lib, F64, F16, Nearest);
}
