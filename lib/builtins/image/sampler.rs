//! Sampler descriptors: reading the runtime's, and making those that a kernel declares as constants.

use super::descriptor::{by_generation, whole};
use super::shape::SAMPLER;
use crate::builtins::prelude::*;

const UNNORMALIZED: u32 = 1 << 15;
const MAGNIFY_LINEAR: u32 = 1 << 20;
const MINIFY_LINEAR: u32 = 1 << 22;
/// No filtering across cube faces, and the depth comparison "less or equal", which no builtin uses.
const FIXED: u32 = 1 << 28 | 3 << 12;

const CLK_NORMALIZED_COORDS_TRUE: u32 = 1;
const CLK_ADDRESS_MASK: u32 = 0xE;
pub(super) const CLK_FILTER_NEAREST: u32 = 0x10;
const CLK_FILTER_LINEAR: u32 = 0x20;

pub(super) fn is_unnormalized(sampler: Val) -> Val {
    whole(sampler, 4).lane(0).has_any(UNNORMALIZED)
}

pub(super) fn is_linear(sampler: Val) -> Val {
    whole(sampler, 4).lane(2).has_any(MAGNIFY_LINEAR)
}

/// What differs between generations.
#[derive(Clone, Copy)]
struct Layout {
    name: &'static str,
    /// Word 1, for levels of detail from 0 to just under 16.
    lod_range: u32,
    anisotropy_override: u32,
}

const LAYOUTS: [(u32, Layout); 4] = [
    (12, Layout { name: "samplers_gfx12", lod_range: 0xFFF << 13, anisotropy_override: 1 << 29 }),
    (10, Layout { name: "samplers_gfx10", lod_range: 0xFFF << 12, anisotropy_override: 1 << 29 }),
    (9, Layout { name: "samplers_gfx9", lod_range: 0xFFF << 12, anisotropy_override: 1 << 31 }),
    (6, Layout { name: "samplers_gfx6", lod_range: 0xFFF << 12, anisotropy_override: 0 }),
];

/// The descriptor for OpenCL's `bits`. The border is transparent black.
fn descriptor(layout: Layout, bits: u32) -> [u32; 4] {
    let [wrap, mirror, edge, border] = [0, 1, 2, 6];
    let address = match bits & CLK_ADDRESS_MASK {
        2 => edge,
        6 => wrap,
        8 => mirror,
        _ => border,
    };
    let unnormalized = if bits & CLK_NORMALIZED_COORDS_TRUE == 0 { UNNORMALIZED } else { 0 };
    let filter = if bits & CLK_FILTER_LINEAR != 0 { MAGNIFY_LINEAR | MINIFY_LINEAR } else { 0 };
    [FIXED | unnormalized | (address * 0o111), layout.lod_range, filter | layout.anisotropy_override, 0]
}

pub(super) fn define(lib: &mut Catalog) -> Function {
    lib.doc("The descriptor of a constant sampler. Without a filter bit it is a nearest one.");
    lib.define("__translate_sampler_initializer", [U32], SAMPLER, |[bits]| {
        let row = (bits & 0xF) | ((bits & CLK_FILTER_LINEAR) >> 1);
        by_generation(&LAYOUTS, &|layout| {
            let rows = [CLK_FILTER_NEAREST, CLK_FILTER_LINEAR].into_iter().flat_map(|filter| filter..filter + 16);
            table(layout.name, U32, rows.flat_map(|bits| descriptor(layout, bits))).offset(row * 4)
        })
    })
}
