//! The image object that the runtime makes: the hardware's descriptor, and three words of its own.
//! A software image has those three too.

use crate::builtins::abi::image::{
    ALIGNMENT, CHANNEL_ORDER_WORD, CHANNEL_TYPE_WORD, INTEGER_CHANNEL_TYPES, WIDTH_WORD,
};
use crate::builtins::prelude::*;

// The size of the hardware's descriptor.
pub(super) const IMAGE_WORDS: u32 = 8;
pub(super) const BUFFER_WORDS: u32 = 4;

/// The first `words` of an image or a sampler, as an instruction takes them.
pub(super) fn whole(object: Val, words: u32) -> Val {
    object.pointing_at(U32.x(words)).load_aligned(ALIGNMENT)
}

/// What holds from one generation of GPUs on.
pub(super) struct Since<T> {
    pub generation: u32,
    pub value: T,
}

/// Runs `body` on the value of the first of `rows` whose generation the GPU has reached, or else on
/// that of the last.
pub(super) fn by_generation<T: Copy>(rows: &[Since<T>], body: &impl Fn(T) -> Val) -> Val {
    let (newest, older) = rows.split_first().expect("a row");
    if older.is_empty() {
        return body(newest.value);
    }
    let has_reached = gpu_has(GpuSet::since(newest.generation));
    branch(
        has_reached,
        || body(newest.value),
        || by_generation(older, body),
    )
}

/// The bits from `high` down to `low` of one `word` of a descriptor.
#[derive(Clone, Copy)]
struct Bits {
    word: u32,
    high: u32,
    low: u32,
}

/// Where a field lies in each generation, the newest first.
type BitField = &'static [Since<Bits>];

/// Holds up to gfx9. Later GPUs have no use for it.
#[rustfmt::skip]
const WIDTH_LESS_1: BitField = &[
    Since { generation: 6,  value: Bits { word: 2, high: 13, low: 0 } },
];
/// What a read takes for alpha: a constant, or one of the channels. Holds up to gfx9.
#[rustfmt::skip]
const ALPHA_SOURCE: BitField = &[
    Since { generation: 6,  value: Bits { word: 3, high: 11, low: 9 } },
];
#[rustfmt::skip]
const HEIGHT_LESS_1: BitField = &[
    Since { generation: 13, value: Bits { word: 2, high: 31, low: 16 } },
    Since { generation: 12, value: Bits { word: 2, high: 29, low: 14 } },
    Since { generation: 6,  value: Bits { word: 2, high: 27, low: 14 } },
];
#[rustfmt::skip]
const DEPTH_LESS_1: BitField = &[
    Since { generation: 12, value: Bits { word: 4, high: 13, low: 0 } },
    Since { generation: 6,  value: Bits { word: 4, high: 12, low: 0 } },
];
#[rustfmt::skip]
const LAST_LAYER: BitField = &[
    Since { generation: 12, value: Bits { word: 4, high: 13, low: 0 } },
    Since { generation: 9,  value: Bits { word: 4, high: 12, low: 0 } },
    Since { generation: 6,  value: Bits { word: 5, high: 25, low: 13 } },
];
/// No source names this field of gfx13. Its runtime leaves gfx12's bits zero.
#[rustfmt::skip]
const FIRST_LAYER: BitField = &[
    Since { generation: 12, value: Bits { word: 4, high: 29, low: 16 } },
    Since { generation: 10, value: Bits { word: 4, high: 28, low: 16 } },
    Since { generation: 6,  value: Bits { word: 5, high: 12, low: 0 } },
];
#[rustfmt::skip]
const LAST_LEVEL: BitField = &[
    Since { generation: 12, value: Bits { word: 3, high: 19, low: 15 } },
    Since { generation: 6,  value: Bits { word: 3, high: 19, low: 16 } },
];
#[rustfmt::skip]
const FIRST_LEVEL: BitField = &[
    Since { generation: 13, value: Bits { word: 1, high: 28, low: 24 } },
    Since { generation: 12, value: Bits { word: 1, high: 29, low: 25 } },
    Since { generation: 6,  value: Bits { word: 3, high: 15, low: 12 } },
];

fn read(image: Val, field: BitField) -> Val {
    by_generation(field, &|Bits { word, high, low }| {
        image.offset(word).load().bit_field(high, low)
    })
}

pub(super) fn channel_type(image: Val) -> Val {
    image.offset(CHANNEL_TYPE_WORD).load()
}

pub(super) fn holds_integers(image: Val) -> Val {
    let (first, last) = INTEGER_CHANNEL_TYPES.into_inner();
    (channel_type(image) - first).le(last - first)
}

pub(super) fn channel_order(image: Val) -> Val {
    image.offset(CHANNEL_ORDER_WORD).load()
}

/// The runtime's word, since a buffer's descriptor counts texels on some GPUs and bytes on others.
pub(super) fn width(image: Val) -> Val {
    image.offset(WIDTH_WORD).load()
}

pub(super) fn height(image: Val) -> Val {
    read(image, HEIGHT_LESS_1) + 1
}

pub(super) fn depth(image: Val) -> Val {
    read(image, DEPTH_LESS_1) + 1
}

/// The number of texels along a spatial axis.
pub(super) fn extent(image: Val, axis: u32) -> Val {
    [width, height, depth][axis as usize](image)
}

/// The width, height and depth of the image's largest level, which a view may leave out. Before
/// gfx10.
pub(super) fn stored_size(image: Val) -> [Val; 3] {
    [read(image, WIDTH_LESS_1) + 1, height(image), depth(image)]
}

/// Whether a texel has no alpha of its own, and reads as 1 there.
pub(super) fn alpha_is_one(image: Val) -> Val {
    const CONSTANT_ONE: u32 = 1;
    read(image, ALPHA_SOURCE).eq(CONSTANT_ONE)
}

/// The number of layers. Each face of a cube counts as one.
pub(super) fn layers(image: Val) -> Val {
    read(image, LAST_LAYER) - read(image, FIRST_LAYER) + 1
}

pub(super) fn first_level(image: Val) -> Val {
    read(image, FIRST_LEVEL)
}

pub(super) fn levels(image: Val) -> Val {
    read(image, LAST_LEVEL) - first_level(image) + 1
}
