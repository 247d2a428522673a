//! A texel's format: which channels it has in what order, and of what type.
//!
//! A texel's bits travel as a `uint4`, and a colour as a `float4`, which holds an integer's bits.

use super::channel::{ChannelType, FLOAT, UNORM_INT8};
use crate::builtins::abi::bytes_at;
use crate::builtins::image::lookup::weighted_sum;
use crate::builtins::prelude::*;

/// What a colour has in one of red, green, blue and alpha.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Zero,
    One,
    /// A channel of the texel, counted from its lowest bits.
    Channel(u32),
}

#[derive(Clone, Copy)]
pub(super) struct ChannelOrder {
    /// HSA's.
    pub code: u32,
    sources: [Source; 4],
}

const fn order(code: u32, sources: [Source; 4]) -> ChannelOrder {
    ChannelOrder { code, sources }
}

use Source::{One, Zero};
const X: Source = Source::Channel(0);
const Y: Source = Source::Channel(1);
const Z: Source = Source::Channel(2);
const W: Source = Source::Channel(3);

const A: ChannelOrder = order(0, [Zero, Zero, Zero, X]);
const R: ChannelOrder = order(1, [X, Zero, Zero, One]);
const RG: ChannelOrder = order(3, [X, Y, Zero, One]);
const RA: ChannelOrder = order(5, [X, Zero, Zero, Y]);
/// Only of the packed types, where red has the highest bits.
const RGB: ChannelOrder = order(6, [Z, Y, X, One]);
pub(super) const RGBA: ChannelOrder = order(8, [X, Y, Z, W]);
const BGRA: ChannelOrder = order(9, [Z, Y, X, W]);
const ARGB: ChannelOrder = order(10, [Y, Z, W, X]);
const ABGR: ChannelOrder = order(11, [W, Z, Y, X]);
pub(super) const SRGBA: ChannelOrder = order(14, RGBA.sources);
pub(super) const SBGRA: ChannelOrder = order(15, BGRA.sources);
const INTENSITY: ChannelOrder = order(16, [X, X, X, X]);
const LUMINANCE: ChannelOrder = order(17, [X, X, X, One]);
const DEPTH: ChannelOrder = order(18, [X, Zero, Zero, Zero]);

/// Those that rearrange the channels. [`RGBA`] and [`SRGBA`] do not.
pub(super) const REARRANGING: [ChannelOrder; 12] = [
    A, R, RG, RA, RGB, BGRA, ARGB, ABGR, SBGRA, INTENSITY, LUMINANCE, DEPTH,
];

impl ChannelOrder {
    /// Which of red, green, blue and alpha is stored in `channel`.
    fn stored_in(self, channel: u32) -> Option<u32> {
        (0..4).find(|&lane| self.sources[lane as usize] == Source::Channel(channel))
    }

    fn channel_count(self) -> u32 {
        (0..4).map_while(|channel| self.stored_in(channel)).count() as u32
    }

    /// `one` is 1 in the channels' type.
    pub fn color(self, channels: Val, one: Val) -> Val {
        vector(self.sources.map(|source| match source {
            Zero => F32.lit(0),
            One => one,
            Source::Channel(channel) => channels.lane(channel),
        }))
    }

    /// Four, of which those that the texel lacks are zero.
    pub fn channels(self, color: Val) -> Val {
        let stored = |channel| self.stored_in(channel).map(|lane| color.lane(lane));
        vector((0..4).map(|channel| stored(channel).unwrap_or(F32.lit(0))))
    }
}

/// A format that is known when the code is made, and holds no integers.
#[derive(Clone, Copy)]
pub(super) struct TexelFormat {
    order: ChannelOrder,
    kind: ChannelType,
}

const fn format(order: ChannelOrder, kind: ChannelType) -> TexelFormat {
    TexelFormat { order, kind }
}

pub(super) const RGBA8: TexelFormat = format(RGBA, UNORM_INT8);
pub(super) const R32F: TexelFormat = format(R, FLOAT);
pub(super) const RGBA32F: TexelFormat = format(RGBA, FLOAT);
pub(super) const DEPTH32F: TexelFormat = format(DEPTH, FLOAT);

/// The bits of HSA's code for a channel type.
pub(super) const TYPE_BITS: u32 = 4;

/// One number for HSA's two.
pub(super) fn code<T: std::ops::Shl<u32, Output = T> + std::ops::Add<Output = T>>(
    order: T,
    kind: T,
) -> T {
    (order << TYPE_BITS) + kind
}

impl TexelFormat {
    pub fn code(self) -> u32 {
        code(self.order.code, self.kind.code)
    }

    fn bytes(self) -> u32 {
        self.kind.bytes(self.order.channel_count())
    }

    /// The blend of the texels at `addresses`. It comes before the scaling, which is then done once.
    pub fn read(self, addresses: &[Val], fractions: &[Val]) -> Val {
        let TexelFormat { order, kind } = self;
        let blend = weighted_sum(addresses, fractions, |address| {
            kind.unscaled(order.channel_count(), load_texel(address, self.bytes()))
        });
        order.color(kind.scaled(blend), kind.one())
    }

    pub fn write(self, address: Val, color: Val) {
        let TexelFormat { order, kind } = self;
        store_texel(address, self.bytes(), kind.encode(order.channels(color)));
    }
}

/// The sizes that a texel may have.
pub(super) const TEXEL_BYTES: [u32; 5] = [1, 2, 4, 8, 16];

/// A pointer to the whole of a texel, which is aligned to its size.
fn texel_at(address: Val, bytes: u32) -> Val {
    let word = U32.with_bits(8 * bytes.min(4));
    bytes_at(address).pointing_at(word.x(bytes.div_ceil(4)))
}

pub(super) fn load_texel(address: Val, bytes: u32) -> Val {
    let words = texel_at(address, bytes).load().cast(U32);
    vector(words.lanes().chain([U32.lit(0); 3]).take(4))
}

pub(super) fn store_texel(address: Val, bytes: u32, texel: Val) {
    let place = texel_at(address, bytes);
    let stored = place.ty.pointee().expect("a pointer");
    place.store(texel.slice(0..stored.lanes()).cast(stored));
}

/// The address of the largest texel, all zeros.
pub(super) fn zero_texel() -> Val {
    table("zero_texel", U32, [0; 4]).address()
}
