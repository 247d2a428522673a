//! The math library: `__ocml_*`, and OpenCL's math functions on top of it.
//!
//! Above each function stand its identity, its intervals and its error budget. `docs/math.md` has
//! an overview, and `docs/accuracy.md` the measured errors.
//!
//! # Reading a budget
//!
//! A budget says where the error comes from, to first order. It is not a proof of a bound.
//!
//! - u is the unit roundoff: 2^-24 for a `float` and 2^-53 for a `double`. One rounding has a
//!   relative error of at most u, and 1 ULP is between u and 2u. Errors are relative unless they
//!   are called absolute.
//! - An error "counts by" f if the result has f times as much of it.
//! - Of two figures, the first is for `float` and the second for `double`.
//! - P is the polynomial at hand, and "the fit" is its error in exact arithmetic. That figure comes
//!   from the comment on the polynomial in `coefficients/`, which each file imports as `fit`.
//! - The hardware's `rcp`, `rsq`, `sqrt`, `exp2` and `log2` are good to 1 ULP on a `float`, and
//!   flush subnormals. On a `double`, the first three give about 24 bits.
//! - `fma` rounds once. `mad` rounds once or twice, whichever the GPU does faster.
//! - `min` and `max` of a number and a NaN give the number.
//! - A `half` is computed in `float`, which has 13 bits more, and rounded once at the end.
//!
//! # References
//!
//! - Muller and others, *Handbook of Floating-Point Arithmetic*: 2Sum, Fast2Sum, TwoProd,
//!   Sterbenz's lemma, and Newton's iterations for quotients and roots.
//! - Muller, *Elementary Functions*: the Cody-Waite and Payne-Hanek reductions.
//! - NIST's *Digital Library of Mathematical Functions* (DLMF): the special functions.

mod angle;
mod arc;
mod bessel;
mod bits;
mod coefficients;
mod complex;
mod erf;
mod exact;
mod exp;
mod factor;
mod frame;
mod gamma;
mod hyperbolic;
mod length;
mod log;
mod modes;
mod native;
mod newton;
mod number;
mod pair;
mod power;
mod remainder;
mod root;
mod rounding;
mod short_power;
mod trig;

use crate::catalog::Catalog;

/// What most files of the math library use.
mod prelude {
    pub(super) use super::bits::{clamp_keeping_nan, flip_sign, select_top_word, top_word};
    pub(super) use super::frame::Slot::{Int, Real};
    pub(super) use super::frame::{OnScalars, OnVectors, TwoResults, ocml_name};
    pub(super) use super::modes::{
        flushed_if_constant, is_relaxed, nan_unless_finite_only, needs_scaling, one_if_nan,
        unless_finite_only,
    };
    pub(super) use super::number::{
        INFINITY, LEAST_NORMAL_FLOAT, NAN, by_width, horner, round_to_half, to_int, two_to,
    };
    pub(super) use super::pair::Pair;
    pub(super) use crate::builtins::prelude::*;
    pub(super) use crate::builtins::shared::widen_half;
}

pub(super) fn define(lib: &mut Catalog) {
    exact::define(lib);
    rounding::define(lib);
    exp::define(lib);
    log::define(lib);
    root::define(lib);
    length::define(lib);
    power::define(lib);
    trig::define(lib);
    arc::define(lib);
    hyperbolic::define(lib);
    remainder::define(lib);
    native::define(lib);
    erf::define(lib);
    gamma::define(lib);
    bessel::define(lib);
    complex::define(lib);
    frame::weigh_large_functions(lib);
}
