//! Polynomials and constants, written by `sollya/generate`.

pub(super) mod arc;
pub(super) mod bessel;
pub(super) mod complex;
pub(super) mod constants;
pub(super) mod erf;
pub(super) mod exp;
pub(super) mod gamma;
pub(super) mod hyperbolic;
pub(super) mod log;
pub(super) mod trig;
