//! The hardware's approximate instructions, and what the back end builds from them.

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2, TAU};
use std::hint::select_unpredictable;

use libm::{frexp, ldexp};

use super::float::{Format, floats};
use super::{Lane, Operation, base};
use crate::llvm::edit::Scalar;
use crate::target::{Capability, Gpu};

/// Which of the results that the hardware's specification allows is given by `rcp`, `rsq`, `sqrt`,
/// `exp2`, `log`, `sin` and `cos`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Approximation {
    /// The nearest number of the precision that the instruction has.
    #[default]
    Nearest,
    /// The one of least magnitude.
    Low,
    /// The one of greatest magnitude.
    High,
    /// Either, as this seed and the value decide.
    Mixed(u64),
}

/// How much error an instruction's flags and metadata allow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) enum Care {
    Full,
    /// An ULP or more.
    Loose,
    /// Any, and subnormals need not work.
    None,
}

impl Care {
    pub fn of(approximate: bool, allowed_error: f64) -> Care {
        match (approximate, allowed_error >= 1.0) {
            (true, _) => Care::None,
            (_, true) => Care::Loose,
            _ => Care::Full,
        }
    }
}

/// The manuals give no figure for `sin` and `cos`. This absolute one is assumed.
const TRIGONOMETRIC_ERROR: f64 = 1.0 / (1 << 21) as f64;

/// The instructions on `double` leave this many low bits wrong.
const DOUBLE_ERROR_BITS: i32 = 29;

/// The direction of the error in `exact`: -1 toward zero, 1 away from it, or 0 for none.
#[inline(always)]
fn direction(lane: &Lane, exact: f64) -> i32 {
    match lane.settings.approximation {
        Approximation::Nearest => 0,
        Approximation::Low => -1,
        Approximation::High => 1,
        Approximation::Mixed(seed) => {
            2 * i32::from(fastrand::Rng::with_seed(seed ^ exact.to_bits()).bool()) - 1
        }
    }
}

/// `exact`, which is no less than a normal `float`, with the digits of one. Any further digits are
/// rounded in `direction`, which is not 0.
#[inline(always)]
fn cut_to_float(exact: f64, direction: i32) -> f64 {
    const FURTHER_DIGITS: u64 = (1 << (f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS)) - 1;
    let raised = exact.to_bits() + select_unpredictable(direction > 0, FURTHER_DIGITS, 0);
    f64::from_bits(raised & !FURTHER_DIGITS)
}

/// What an instruction gives for `exact`: under 1 ULP off for `float`, 1 or 0.51 ULP for `half`,
/// and 2^29 ULP for `double`.
fn rough(lane: &Lane, format: Format, exact: f64) -> f64 {
    if exact == 0.0 || !exact.is_finite() {
        return exact;
    }
    let direction = direction(lane, exact);
    if format == Format::Float && direction == 0 {
        return format.flush(single(exact));
    }
    if format == Format::Float && exact.abs() >= f32::MIN_POSITIVE.into() {
        return single(cut_to_float(exact, direction));
    }
    let direction = f64::from(direction);
    let ulp = format.ulp(exact);
    let steps = exact.abs() / ulp;
    let steps = match format {
        Format::Half if !lane.gpu().can(Capability::RoughHalf) => steps + 0.01 * direction,
        // The manuals do not say that a result far below the subnormals is zero. That is assumed.
        Format::Half if steps < 0.25 => 0.0,
        Format::Half | Format::Float if direction < 0.0 => steps.floor(),
        Format::Half | Format::Float if direction > 0.0 => steps.ceil(),
        Format::Half | Format::Float => steps,
        Format::Double if direction == 0.0 => {
            ldexp(ldexp(steps, -DOUBLE_ERROR_BITS).round(), DOUBLE_ERROR_BITS)
        }
        Format::Double => (steps + ldexp(direction, DOUBLE_ERROR_BITS)).max(0.0),
    };
    format.flush(format.round((steps * ulp).copysign(exact)))
}

/// One instruction. Those on `float` know no subnormals, whatever the kernel's mode.
fn hardware(lane: &Lane, format: Format, function: fn(f64) -> f64, x: f64) -> f64 {
    rough(lane, format, function(format.flush(x)))
}

/// The sine of `turns + phase`, so a `phase` of 0.25 gives the cosine. Without `FullRangeSine`, it
/// works only up to 256 turns.
fn sine(lane: &Lane, format: Format, turns: f64, phase: f64) -> f64 {
    let turns =
        if turns.is_finite() && turns.abs() > 256.0 && !lane.gpu().can(Capability::FullRangeSine) {
            0.0
        } else {
            turns
        };
    let turns = format.flush(turns);
    if turns == 0.0 {
        return if phase == 0.0 { turns } else { 1.0 };
    }
    let turns = turns - turns.round() + phase;
    let folded = if turns.abs() > 0.25 {
        0.5f64.copysign(turns) - turns
    } else {
        turns
    };
    let exact = (TAU * folded).sin();
    let error = if format == Format::Float && exact != 0.0 {
        TRIGONOMETRIC_ERROR * f64::from(direction(lane, exact))
    } else {
        0.0
    };
    rough(
        lane,
        format,
        (exact + error * exact.signum()).clamp(-1.0, 1.0),
    )
}

pub(super) fn find(name: &str) -> Option<Operation> {
    let instruction =
        |function| floats(move |lane, format, [x]| hardware(lane, format, function, x));
    Some(match base(name).strip_prefix("amdgcn.")? {
        "rcp" => instruction(f64::recip),
        "rsq" => instruction(|x| x.sqrt().recip()),
        "sqrt" => instruction(f64::sqrt),
        "exp2" => instruction(f64::exp2),
        "log" => instruction(f64::log2),
        "sin" => floats(|lane, format, [x]| sine(lane, format, x, 0.0)),
        "cos" => floats(|lane, format, [x]| sine(lane, format, x, 0.25)),
        _ => return None,
    })
}

fn single(x: f64) -> f64 {
    Format::Float.round(x)
}

fn is_moderate(x: f64) -> bool {
    (1e-15..1e15).contains(&x.abs())
}

/// `exp2`, scaled so that a subnormal result is kept.
fn exp2(lane: &Lane, x: f64) -> f64 {
    let shift = if x < -126.0 { 64 } else { 0 };
    ldexp(
        hardware(lane, Format::Float, f64::exp2, single(x + f64::from(shift))),
        -shift,
    )
}

/// 2^(x × factor), where `factor` is not 1.
fn power(factor: f64, care: Care) -> Operation {
    floats(move |lane, format, [x]| {
        if care == Care::None || format == Format::Half {
            return exp2(lane, single(x * single(factor)));
        }
        let exponent = (x * factor).clamp(-200.0, 200.0);
        let whole = exponent.round_ties_even();
        ldexp(
            hardware(lane, format, f64::exp2, single(exponent - whole)),
            whole as i32,
        )
    })
}

/// The power of two that makes a subnormal `x` an argument for the hardware's logarithm.
fn subnormal_shift(format: Format, x: f64) -> i32 {
    if format == Format::Float && x < f32::MIN_POSITIVE.into() {
        32
    } else {
        0
    }
}

fn log2(lane: &Lane, x: f64) -> f64 {
    let shift = subnormal_shift(Format::Float, x);
    single(hardware(lane, Format::Float, f64::log2, ldexp(x, shift)) - f64::from(shift))
}

/// log2 x × factor, scaled so that a subnormal argument works.
fn logarithm(factor: f64, care: Care) -> Operation {
    floats(move |lane, format, [x]| {
        let shift = subnormal_shift(format, x);
        let factor = if care == Care::None || format == Format::Half {
            format.round(factor)
        } else {
            factor
        };
        format.round(hardware(lane, format, f64::log2, ldexp(x, shift)) * factor)
            - format.round(f64::from(shift) * factor)
    })
}

fn radians(phase: f64) -> Operation {
    floats(move |lane, format, [x]| {
        let turns = format.round(x * format.round(TAU.recip()));
        sine(
            lane,
            format,
            if !lane.gpu().can(Capability::FullRangeSine) {
                format.round(turns - turns.floor())
            } else {
                turns
            },
            phase,
        )
    })
}

/// The model of one of LLVM's own operations, if the back end does not round it correctly.
pub(in crate::sim) fn expansion(
    name: &str,
    scalar: Scalar,
    care: Care,
    gpu: Gpu,
) -> Option<Operation> {
    let is_float = scalar == Scalar::Float;
    if !is_float && scalar != Scalar::Half {
        return None;
    }
    // The back end takes the `half` root and reciprocal to be correctly rounded, and uses the bare
    // instructions.
    let care = if !is_float && gpu.can(Capability::Half) && matches!(name, "sqrt" | "reciprocal") {
        Care::None
    } else {
        care
    };
    Some(match (name, care) {
        ("exp2", _) if is_float => floats(|lane, _, [x]| exp2(lane, x)),
        ("exp2", _) => floats(|lane, format, [x]| hardware(lane, format, f64::exp2, x)),
        ("exp", _) => power(LOG2_E, care),
        ("exp10", _) => power(LOG2_10, care),
        ("log2", _) => logarithm(1.0, care),
        ("log", _) => logarithm(LN_2, care),
        ("log10", _) => logarithm(LOG10_2, care),
        ("pow", _) => floats(|lane, _, [x, y]| {
            // The product is a legacy one, in which zero times anything is zero.
            let logarithm = log2(lane, x);
            let is_zero = logarithm == 0.0 || y == 0.0;
            exp2(lane, if is_zero { 0.0 } else { single(logarithm * y) })
        }),
        ("sin", _) => radians(0.0),
        ("cos", _) => radians(0.25),
        ("sqrt", Care::None) => floats(|lane, format, [x]| hardware(lane, format, f64::sqrt, x)),
        ("sqrt", Care::Loose) if is_float => {
            floats(|lane, format, [x]| rough(lane, format, x.sqrt()))
        }
        ("fdiv" | "reciprocal", Care::None) => {
            floats(|lane, format, [x, y]| x * hardware(lane, format, f64::recip, y))
        }
        ("fdiv" | "reciprocal", Care::Loose) if is_float => floats(|lane, format, [x, y]| {
            // Scaling changes no digit, so it can be left out where nothing comes near the ends of the range.
            if lane.settings.approximation == Approximation::Nearest
                && is_moderate(x)
                && is_moderate(y)
            {
                return x * single(y.recip());
            }
            let (x, x_exponent) = frexp(x);
            let (y, y_exponent) = frexp(y);
            ldexp(
                single(x * hardware(lane, format, f64::recip, y)),
                x_exponent - y_exponent,
            )
        }),
        _ => return None,
    })
}
