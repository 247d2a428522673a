//! What each builtin computes. A family's file defines its `__ockl_*` or `__ocml_*` functions and their OpenCL names.

mod common;
mod integer;
mod relational;

use crate::catalog::Catalog;

/// What every family's file uses.
mod prelude {
    pub(crate) use crate::catalog::{Catalog, Function, Home, Mark};
    pub(crate) use crate::emit::*;
    pub(crate) use crate::gpu::Feature;
}

pub(crate) fn catalog() -> Catalog {
    let mut lib = Catalog::default();
    integer::define(lib.family("integer"));
    common::define(lib.family("common"));
    relational::define(lib.family("relational"));
    lib
}
