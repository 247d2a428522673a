//! The types of a channel, and OpenCL's conversions to and from each.

use super::srgb;
use crate::builtins::prelude::*;

/// What the bits of a channel mean.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Number {
    /// From 0 to 1.
    Unorm,
    /// From -1 to 1.
    Snorm,
    /// From 0 to 1, on sRGB's curve.
    Srgb,
    Signed,
    Unsigned,
    Half,
    Float,
}
use Number::*;

#[derive(Clone, Copy)]
pub(super) struct ChannelType {
    /// HSA's.
    pub code: u32,
    number: Number,
    /// The bits of each channel that a texel can have, from its lowest.
    widths: &'static [u32],
}

const fn kind(code: u32, number: Number, widths: &'static [u32]) -> ChannelType {
    ChannelType {
        code,
        number,
        widths,
    }
}

pub(super) const UNORM_INT8: ChannelType = kind(2, Unorm, &[8; 4]);
pub(super) const FLOAT: ChannelType = kind(15, Float, &[32; 4]);
/// HSA says this with the order of the channels, so the code is ours.
pub(super) const SRGB_INT8: ChannelType = kind(16, Srgb, &[8; 4]);

/// Every type but [`FLOAT`], whose bits need no converting.
pub(super) const CONVERTED: [ChannelType; 15] = [
    kind(0, Snorm, &[8; 4]),
    kind(1, Snorm, &[16; 4]),
    UNORM_INT8,
    kind(3, Unorm, &[16; 4]),
    kind(5, Unorm, &[5, 5, 5]),
    kind(6, Unorm, &[5, 6, 5]),
    kind(7, Unorm, &[10, 10, 10]),
    kind(8, Signed, &[8; 4]),
    kind(9, Signed, &[16; 4]),
    kind(10, Signed, &[32; 4]),
    kind(11, Unsigned, &[8; 4]),
    kind(12, Unsigned, &[16; 4]),
    kind(13, Unsigned, &[32; 4]),
    kind(14, Half, &[16; 4]),
    SRGB_INT8,
];

impl ChannelType {
    pub fn one(self) -> Val {
        match self.number {
            Signed | Unsigned => U32.lit(1).bitcast(F32),
            _ => F32.lit(1),
        }
    }

    /// The size of a texel of `count` channels.
    pub fn bytes(self, count: u32) -> u32 {
        self.widths[..count as usize]
            .iter()
            .sum::<u32>()
            .div_ceil(8)
    }

    fn channels(self) -> impl Iterator<Item = Channel> {
        (0..self.widths.len()).map(move |index| Channel {
            // sRGB's alpha is linear.
            number: if self.number == Srgb && index == 3 {
                Unorm
            } else {
                self.number
            },
            first_bit: self.widths[..index].iter().sum(),
            width: self.widths[index],
        })
    }

    /// The first `count` channels of `texel`, where a normalized one is still a whole number.
    pub fn unscaled(self, count: u32, texel: Val) -> Val {
        let channels = self.channels().take(count as usize);
        vector(channels.map(|channel| channel.unscaled(texel)))
    }

    /// Finishes what [`unscaled`](Self::unscaled) gave, or a blend of such. The result has four
    /// channels, with zeros for the missing ones.
    pub fn scaled(self, values: Val) -> Val {
        let channels = self.channels().zip(values.lanes());
        let scaled = channels.map(|(channel, value)| channel.scaled(value));
        vector(scaled.chain([F32.lit(0); 3]).take(4))
    }

    /// The texel with these four channels.
    pub fn encode(self, values: Val) -> Val {
        let mut words = [U32.lit(0); 4];
        for (channel, value) in self.channels().zip(values.lanes()) {
            let bits = channel.encode(value).unsigned() & channel.all_ones();
            words[channel.word() as usize] |= bits << channel.shift();
        }
        vector(words)
    }
}

#[derive(Clone, Copy)]
struct Channel {
    number: Number,
    first_bit: u32,
    width: u32,
}

impl Channel {
    fn word(self) -> u32 {
        self.first_bit / 32
    }

    fn shift(self) -> u32 {
        self.first_bit % 32
    }

    fn all_ones(self) -> u32 {
        u32::MAX >> (32 - self.width)
    }

    fn greatest_signed(self) -> i32 {
        (self.all_ones() / 2) as i32
    }

    fn unscaled(self, texel: Val) -> Val {
        let word = texel.lane(self.word());
        let bits = |word: Val| word.bit_field(self.shift() + self.width - 1, self.shift());
        match self.number {
            Unorm => bits(word).cast(F32),
            Snorm => bits(word.signed()).max(-self.greatest_signed()).cast(F32),
            Srgb => srgb::decode(bits(word)),
            Signed => bits(word.signed()).bitcast(F32),
            Unsigned | Float => bits(word).bitcast(F32),
            Half => bits(word).cast(U16).bitcast(F16).cast(F32),
        }
    }

    fn scaled(self, value: Val) -> Val {
        match self.number {
            Unorm => divided(value, self.all_ones().into()),
            Snorm => divided(value, self.greatest_signed().into()),
            Srgb | Signed | Unsigned | Half | Float => value,
        }
    }

    /// The nearest that it can hold, as an `int` or a `uint`. A NaN that it cannot hold is 0.
    fn encode(self, value: Val) -> Val {
        let most = self.greatest_signed();
        match self.number {
            // The product quiets a signalling NaN, which a maximum would otherwise pass on.
            Unorm => (value * self.all_ones())
                .clamp(0, self.all_ones())
                .rint()
                .cast_unsaturated(U32),
            Snorm => {
                let value = select(value.is_nan(), 0, value).clamp(-1, 1);
                (value * most).rint().cast_unsaturated(I32)
            }
            Srgb => srgb::encode(value),
            Signed => value.bitcast(I32).clamp(-most - 1, most),
            Unsigned => value.bitcast(U32).min(self.all_ones()),
            Half => value.cast(F16).bitcast(U16).cast(U32),
            Float => value.bitcast(U32),
        }
    }
}

/// `x / divisor`, correctly rounded for whole numbers of up to 16 bits. The reciprocal has twice a
/// `float`'s bits, and no such quotient comes that near to a tie.
fn divided(x: Val, divisor: f64) -> Val {
    let reciprocal = divisor.recip();
    let head = f64::from(reciprocal as f32);
    x.fma(head, x * (reciprocal - head))
}
