//! Polynomials and constants, written by `sollya/generate`.

pub(super) mod arc;
pub(super) mod constants;
pub(super) mod exp;
pub(super) mod hyperbolic;
pub(super) mod log;
pub(super) mod trig;
