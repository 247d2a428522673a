//! What each builtin computes. A family's file defines its `__ockl_*` or `__ocml_*` functions and
//! their OpenCL names. But the `__ocml_*` forms of `min`, `max` and `isnan` and its kin
//! are in `math`.
//!
//! An OpenCL overload on scalars forwards to the `__ockl_*` or `__ocml_*` function of the same
//! meaning and types, whenever there is one. An overload on vectors forwards lane by lane, unless
//! the formula is written for whole vectors. Then it holds that formula, and can use packed
//! instructions.

mod abi;
mod address_space;
mod async_copy;
mod atomic;
mod bits;
mod blit;
mod clock;
mod common;
mod convert;
mod dot;
mod enqueue;
mod enumerations;
mod geometric;
mod group;
mod image;
mod integer;
mod math;
mod media;
mod pipe;
mod printf_buffer;
mod relational;
mod row;
mod runtime;
mod shared;
mod sync;
mod vload;
mod vload_half;
mod workitem;

use crate::catalog::Catalog;
pub(crate) use image::WithoutTextureUnit;

/// What every family's file uses.
mod prelude {
    pub(crate) use crate::catalog::{BodyKey, Catalog, Function, Heading, Home, Mark, heading};
    pub(crate) use crate::emit::{
        Among, BOOL, Class, F16, F32, F64, FLOATS, Fenced, I8, I16, I32, I64, INTEGERS, NUMBERS,
        Named, Operand, Order, OwnSpace, Reach, Space, Ty, U8, U16, U32, U64, Update,
        VECTOR_WIDTHS, VOID, Val, Values, aggregate, amdgcn, branch, code_object_since, fence,
        finite_only, flushes_subnormals, for_range, gentypes, gpu_has, lanewise, private, refuse,
        repeat_until, repeat_while, replace_when, select, static_array, strict_intrinsic, switch,
        table, tuned_for, unsafe_math, vector, wave64, when,
    };
    pub(crate) use crate::target::{Capability, GpuSet};
}

pub(crate) fn catalog(images: WithoutTextureUnit) -> Catalog {
    let mut lib = Catalog::default();
    workitem::define(lib.family("work_item"));
    sync::define(lib.family("barrier"));
    group::define(lib.family("group"));
    integer::define(lib.family("integer"));
    bits::define(lib.family("bits"));
    convert::define(lib.family("conversion"));
    vload::define(lib.family("vload"));
    let texels = image::define(lib.family("image"), images);
    math::define(lib.family("math"));
    common::define(lib.family("common"));
    geometric::define(lib.family("geometric"));
    relational::define(lib.family("relational"));
    vload_half::define(lib.family("vload_half"));
    atomic::define(lib.family("atomic"));
    address_space::define(lib.family("address_space"));
    async_copy::define(lib.family("async_copy"));
    pipe::define(lib.family("pipe"));
    media::define(lib.family("media"));
    printf_buffer::define(lib.family("printf_buffer"));
    dot::define(lib.family("dot"));
    runtime::define(lib.family("runtime"));
    clock::define(lib.family("clock"));
    enqueue::define(lib.family("enqueue"));
    blit::define(lib.family("blit"), texels);
    lib
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn every_builtin_is_documented_and_names_each_parameter_once() {
        for entry in super::catalog(super::WithoutTextureUnit::Software).entries() {
            let symbol = entry.symbol;
            let names: HashSet<_> = symbol.param_names().iter().collect();
            assert_eq!(names.len(), symbol.params().len(), "{symbol}");
            assert!(!symbol.doc().is_empty(), "{symbol}");
        }
    }
}
