//! What each builtin computes. A family's file defines its `__ockl_*` or `__ocml_*` functions and their OpenCL names.

mod common;
mod convert;
mod image;
mod integer;
mod relational;
mod sync;
mod vload;
mod workitem;

use crate::catalog::Catalog;

/// What every family's file uses.
mod prelude {
    pub(crate) use crate::catalog::{Catalog, Function, Home, Mark};
    pub(crate) use crate::emit::*;
    pub(crate) use crate::gpu::Feature;
}

pub(crate) fn catalog() -> Catalog {
    let mut lib = Catalog::default();
    workitem::define(lib.family("work-item"));
    sync::define(lib.family("barrier"));
    integer::define(lib.family("integer"));
    convert::define(lib.family("conversion"));
    vload::define(lib.family("vload"));
    image::define(lib.family("image"));
    common::define(lib.family("common"));
    relational::define(lib.family("relational"));
    lib
}
