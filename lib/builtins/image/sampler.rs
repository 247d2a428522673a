//! Sampler descriptors: reading the runtime's, and making those that a kernel declares as
//! constants.

use super::descriptor::{Since, by_generation, whole};
use super::shape::SAMPLER;
use crate::builtins::prelude::*;

/// The size of a descriptor.
pub(super) const SAMPLER_WORDS: u32 = 4;

// Word 0.
const ADDRESS_MODES: u32 = 7 * EACH_AXIS;
/// Repeats a three-bit address mode for x, y and z.
const EACH_AXIS: u32 = 0o111;
const WRAP: u32 = 0;
const MIRROR: u32 = 1;
const EDGE: u32 = 2;
const BORDER: u32 = 6;
const UNNORMALIZED: u32 = 1 << 15;
/// No filtering across cube faces, and the depth comparison "less or equal", which no builtin uses.
const FIXED: u32 = 1 << 28 | 3 << 12;

// Word 1.
const LEAST_LOD: u32 = 0xFFF;

// Word 2.
const LOD_BIAS: u32 = 0xF_FFFF;
const FILTERS: u32 = 0xFF << 20;
const MAGNIFY_LINEAR: u32 = 1 << 20;
const MINIFY_LINEAR: u32 = 1 << 22;
const NEAREST_LEVEL: u32 = 1 << 26;
const BLEND_LEVELS: u32 = 2 << 26;

// Word 3. Transparent black is 0.
const BORDER_COLOUR: u32 = 3 << 30;

// The bits of an OpenCL sampler.
const CLK_NORMALIZED_COORDS_TRUE: u32 = 1;
const CLK_ADDRESS_MASK: u32 = 0xE;
const CLK_ADDRESS_CLAMP_TO_EDGE: u32 = 2;
const CLK_ADDRESS_REPEAT: u32 = 6;
const CLK_ADDRESS_MIRRORED_REPEAT: u32 = 8;
pub(super) const CLK_FILTER_NEAREST: u32 = 0x10;
const CLK_FILTER_LINEAR: u32 = 0x20;

pub(super) fn is_unnormalized(sampler: Val) -> Val {
    whole(sampler, SAMPLER_WORDS).lane(0).has_any(UNNORMALIZED)
}

pub(super) fn is_linear(sampler: Val) -> Val {
    whole(sampler, SAMPLER_WORDS)
        .lane(2)
        .has_any(MAGNIFY_LINEAR)
}

/// Whether it reads other levels than the first.
pub(super) fn uses_levels(sampler: Val) -> Val {
    let words = whole(sampler, SAMPLER_WORDS);
    words.lane(2).has_any(NEAREST_LEVEL | BLEND_LEVELS)
}

pub(super) fn blends_levels(sampler: Val) -> Val {
    whole(sampler, SAMPLER_WORDS).lane(2).has_any(BLEND_LEVELS)
}

/// The least and the greatest level of detail. Before gfx12 each has 4 + 8 bits.
pub(super) fn lod_limits(sampler: Val) -> [Val; 2] {
    let word = whole(sampler, SAMPLER_WORDS).lane(1);
    [word.bit_field(11, 0), word.bit_field(23, 12)].map(|limit| limit.cast(F32) * "0x1p-8")
}

/// What lies beyond the image on one axis. With none of these it is the edge's texel.
#[derive(Clone, Copy)]
pub(super) struct AddressMode {
    /// OpenCL has this only for normalized coordinates.
    pub repeats: Val,
    /// If it repeats: whether every other copy is turned round.
    pub mirrors: Val,
    pub has_border: Val,
}

impl AddressMode {
    /// The runtimes make only four of the eight modes, so single bits tell them apart.
    pub fn of(sampler: Val, axis: u32) -> AddressMode {
        let word = whole(sampler, SAMPLER_WORDS).lane(0);
        let on_axis = |bits: u32| bits << (3 * axis);
        AddressMode {
            repeats: !word.has_any(on_axis(EDGE) | UNNORMALIZED),
            mirrors: word.has_any(on_axis(MIRROR)),
            has_border: word.has_any(on_axis(BORDER & !EDGE)),
        }
    }

    pub fn edge() -> AddressMode {
        let no = BOOL.lit(false);
        AddressMode {
            repeats: no,
            mirrors: no,
            has_border: no,
        }
    }
}

/// Whether the kernel's optimiser knows that this is a nearest sampler in texels, with a
/// transparent border all round.
pub(super) fn is_known_to_act_as_a_load(sampler: Val) -> Val {
    let words = whole(sampler, SAMPLER_WORDS);
    let has_border = (words.lane(0) & ADDRESS_MODES).eq(BORDER * EACH_AXIS)
        & !words.lane(3).has_any(BORDER_COLOUR);
    words.is_constant() & has_border & is_unnormalized(sampler) & !is_linear(sampler)
}

/// The words for a read of the first level.
///
/// The back end makes a constant descriptor with four moves. Without the fields that such a read
/// ignores, words 1 and 3 are zero, and two 64-bit moves will do.
pub(super) fn for_first_level(sampler: Val) -> Val {
    let words = whole(sampler, SAMPLER_WORDS);
    let stays_there =
        !(words.lane(1).has_any(LEAST_LOD) | words.lane(2).has_any(LOD_BIAS)) & words.lane(3).eq(0);
    let in_two_moves = || {
        let pairs = [words.lane(0), words.lane(2) & FILTERS]
            .map(|low| low.cast(U64).pinned_to_scalar_registers());
        vector(pairs).bitcast(words.ty)
    };
    branch(words.is_constant() & stays_there, in_two_moves, || words)
}

/// What differs between generations.
#[derive(Clone, Copy)]
struct Layout {
    name: &'static str,
    /// Word 1, for levels of detail from 0 to just under 16.
    lod_range: u32,
    anisotropy_override: u32,
}

const LAYOUTS: [Since<Layout>; 4] = [
    Since {
        generation: 12,
        value: Layout {
            name: "samplers_gfx12",
            lod_range: 0xFFF << 13,
            anisotropy_override: 1 << 29,
        },
    },
    Since {
        generation: 10,
        value: Layout {
            name: "samplers_gfx10",
            lod_range: 0xFFF << 12,
            anisotropy_override: 1 << 29,
        },
    },
    Since {
        generation: 9,
        value: Layout {
            name: "samplers_gfx9",
            lod_range: 0xFFF << 12,
            anisotropy_override: 1 << 31,
        },
    },
    Since {
        generation: 6,
        value: Layout {
            name: "samplers_gfx6",
            lod_range: 0xFFF << 12,
            anisotropy_override: 0,
        },
    },
];

/// The descriptor for OpenCL's `bits`. The border is transparent black.
fn descriptor(layout: Layout, bits: u32) -> [u32; 4] {
    let address = match bits & CLK_ADDRESS_MASK {
        CLK_ADDRESS_CLAMP_TO_EDGE => EDGE,
        CLK_ADDRESS_REPEAT => WRAP,
        CLK_ADDRESS_MIRRORED_REPEAT => MIRROR,
        _ => BORDER,
    };
    // OpenCL reads other levels only at normalized coordinates, and by default from the nearest
    // one.
    let (unnormalized, levels) = if bits & CLK_NORMALIZED_COORDS_TRUE == 0 {
        (UNNORMALIZED, 0)
    } else {
        (0, NEAREST_LEVEL)
    };
    let filter = if bits & CLK_FILTER_LINEAR != 0 {
        MAGNIFY_LINEAR | MINIFY_LINEAR
    } else {
        0
    };
    [
        FIXED | unnormalized | (address * EACH_AXIS),
        layout.lod_range,
        filter | levels | layout.anisotropy_override,
        0,
    ]
}

/// The descriptor for OpenCL's `bits`, from a table of 32: each setting of the low four bits with
/// the nearest filter, then each with the linear one.
fn constant_sampler(bits: Val) -> Val {
    const LOW_BITS: u32 = CLK_ADDRESS_MASK | CLK_NORMALIZED_COORDS_TRUE;
    let row = (bits & LOW_BITS) | ((bits & CLK_FILTER_LINEAR) >> 1);
    by_generation(&LAYOUTS, &|layout| {
        let words = [CLK_FILTER_NEAREST, CLK_FILTER_LINEAR]
            .into_iter()
            .flat_map(|filter| filter..=filter | LOW_BITS)
            .flat_map(|bits| descriptor(layout, bits));
        table(layout.name, U32, words).offset(row * SAMPLER_WORDS)
    })
}

pub(super) fn define(lib: &mut Catalog) -> Function {
    let translate = heading(
        "__translate_sampler_initializer",
        ["bits"],
        "The descriptor of the constant sampler with these CLK_ bits. \
         Without a filter bit it is a nearest one.",
    );
    lib.define(&translate, [U32], SAMPLER, |[bits]| constant_sampler(bits))
}
