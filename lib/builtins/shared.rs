//! Formulas that math shares with other families.

use super::prelude::*;

/// A `half` as a `float`, in which no square of one overflows or underflows. Any other value stays
/// as it is.
pub(super) fn widen_half(x: Val) -> Val {
    if x.ty.scalar() == F16 { x.cast(F32) } else { x }
}

/// 1/√x to about 1 ULP, for a positive normal `float` or `double`.
pub(super) fn inverse_sqrt(x: Val) -> Val {
    let estimate = amdgcn::rsq(x);
    if x.ty != F64 {
        return estimate;
    }
    refine_inverse_sqrt(estimate, inverse_sqrt_residual(x, estimate))
}

/// 1 - x r², where r is an `estimate` of 1/√x. The rounding of x r adds up to u, absolute.
pub(super) fn inverse_sqrt_residual(x: Val, estimate: Val) -> Val {
    (-x * estimate).fma(estimate, 1.0)
}

/// Newton's step for 1/√x with one more term, which triples the bits of `estimate`.
///
/// With r = `estimate` and e = `residual`, 1/√x = r (1 - e)^(-1/2) = r (1 + e/2 + 3e²/8 + ...).
///
/// Budget: half the absolute error of e, and the last rounding.
pub(super) fn refine_inverse_sqrt(estimate: Val, residual: Val) -> Val {
    (estimate * residual).fma(residual.fma(3.0 / 8.0, 1.0 / 2.0), estimate)
}

/// The number whose magnitude is `count` representable numbers above that of `x`, or below it for
/// a negative `count`. The magnitudes of a format are in the order of their bits.
pub(super) fn add_ulps(x: Val, count: Val) -> Val {
    (x.signed() + count.cast(x.ty.signed())).bitcast(x.ty)
}

/// Whether the sign bit of `x` is set, also in a zero or a NaN.
pub(super) fn sign_bit(x: Val) -> Val {
    x.signed().lt(0)
}

/// A test of one number `x`, which both OpenCL and `ocml.bc` have.
pub(super) struct FloatTest {
    pub name: &'static str,
    pub doc: &'static str,
    pub holds: fn(Val) -> Val,
}

pub(super) const FLOAT_TESTS: [FloatTest; 5] = [
    FloatTest {
        name: "isfinite",
        doc: "Whether x is neither infinite nor NaN: 1 or 0, and -1 or 0 in a vector.",
        holds: Val::is_finite,
    },
    FloatTest {
        name: "isinf",
        doc: "Whether x is infinite: 1 or 0, and -1 or 0 in a vector.",
        holds: |x| x.is(Class::INFINITE),
    },
    FloatTest {
        name: "isnan",
        doc: "Whether x is NaN: 1 or 0, and -1 or 0 in a vector.",
        holds: Val::is_nan,
    },
    FloatTest {
        name: "isnormal",
        doc: "Whether x is a normal number: 1 or 0, and -1 or 0 in a vector.",
        holds: |x| x.is(Class::NORMAL),
    },
    FloatTest {
        name: "signbit",
        doc: "Whether the sign bit of x is set: 1 or 0, and -1 or 0 in a vector.",
        holds: sign_bit,
    },
];

/// For each lane of `x`, whether the kernel's optimiser knows that it is no NaN. One answer for all
/// would be poison wherever a lane is, such as the fourth of a `float3`.
pub(super) fn is_known_number(x: Val) -> Val {
    x.map(|lane| {
        let is_nan = lane.is_nan();
        finite_only() | (is_nan.is_constant() & !is_nan)
    })
}

/// `x` as an operand of a median, with its constant infinities hidden. From LLVM 22 on, a median
/// with one becomes a `min` or `max` of the other two, which is wrong if they hold a NaN.
///
/// This misses a value that only partial unrolling or a later link makes constant. Hiding every
/// operand would cost a move for each bound that all lanes share.
pub(super) fn hiding_infinities(x: Val) -> Val {
    let hide = |lane: Val| {
        let if_infinite = || {
            select(
                lane.is(Class::INFINITE),
                lane.pinned_to_vector_registers(),
                lane,
            )
        };
        // The inliner would count a select's arm against the kernel's own functions.
        replace_when(lane.is_constant() & !finite_only(), lane, if_infinite)
    };
    x.map(hide)
}
