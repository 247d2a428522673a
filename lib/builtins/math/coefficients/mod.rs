//! Polynomials and constants, written by `sollya/generate`.

pub(super) mod constants;
pub(super) mod exp;
pub(super) mod log;
