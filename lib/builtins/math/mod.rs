//! The math library: `__ocml_*`, and OpenCL's math functions on top of it. `docs/math.md` describes the methods.

mod coefficients;
mod exact;
mod exp;
mod frame;
mod log;
mod number;
mod pair;
mod root;
mod rounding;

use crate::catalog::Catalog;

/// What every file of the math library uses.
mod prelude {
    pub(super) use super::coefficients::constants::*;
    pub(super) use super::frame::Slot::{Int, Real};
    pub(super) use super::frame::*;
    pub(super) use super::number::*;
    pub(super) use super::pair::*;
    pub(super) use crate::builtins::prelude::*;
}

pub(super) fn define(lib: &mut Catalog) {
    exact::define(lib);
    rounding::define(lib);
    exp::define(lib);
    log::define(lib);
    root::define(lib);
}
