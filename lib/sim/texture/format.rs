//! The hardware's texel formats: their codes in a descriptor, and the way between a texel and four
//! 32-bit lanes.
//!
//! Codes and swizzles are those of the ROCr runtime. Conversions round to nearest, as OpenCL
//! prefers.

use half::f16;

use crate::sim::Fault;
use crate::target::Gpu;

/// Four registers, which hold floats or integers as the format decides.
pub(super) type Lanes = [u32; 4];

/// What the bits of a channel mean. The value is the number format code up to gfx9.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    Unorm = 0,
    Snorm = 1,
    Uint = 4,
    Sint = 5,
    Float = 7,
    Srgb = 9,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Format {
    /// The width of each channel, from the lowest bit up.
    pub widths: &'static [u32],
    pub number: Number,
}

/// Formats that differ only in their [`Number`]. From gfx10 on they have consecutive codes, in the
/// order of `numbers`.
struct Family {
    widths: &'static [u32],
    /// `None` stands for a format that OpenCL does not use.
    numbers: &'static [Option<Number>],
    /// The data format code up to gfx9.
    data_format: u32,
    first_in_gfx10: u32,
    first_in_gfx11: u32,
}

#[rustfmt::skip]
const FAMILIES: [Family; 13] = {
    use Number::*;
    const BYTE: &[Option<Number>] = &[Some(Unorm), Some(Snorm), None, None, Some(Uint), Some(Sint)];
    const SHORT: &[Option<Number>] =
        &[Some(Unorm), Some(Snorm), None, None, Some(Uint), Some(Sint), Some(Float)];
    const WORD: &[Option<Number>] = &[Some(Uint), Some(Sint), Some(Float)];
    const fn family(
        widths: &'static [u32],
        numbers: &'static [Option<Number>],
        [data_format, first_in_gfx10, first_in_gfx11]: [u32; 3],
    ) -> Family {
        Family { widths, numbers, data_format, first_in_gfx10, first_in_gfx11 }
    }
    [
        family(&[32; 4],         WORD,           [14,  75, 61]),
        family(&[8; 4],          BYTE,           [10,  56, 42]),
        family(&[16; 4],         SHORT,          [12,  65, 51]),
        family(&[8],             BYTE,           [ 1,   1,  1]),
        family(&[16],            SHORT,          [ 2,   7,  7]),
        family(&[32],            WORD,           [ 4,  20, 20]),
        family(&[8; 2],          BYTE,           [ 3,  14, 14]),
        family(&[16; 2],         SHORT,          [ 5,  23, 23]),
        family(&[32; 2],         WORD,           [11,  62, 48]),
        family(&[8; 4],          &[Some(Srgb)],  [10, 130, 66]),
        family(&[10, 10, 10, 2], &[Some(Unorm)], [ 9,  50, 36]),
        family(&[5, 6, 5],       &[Some(Unorm)], [16, 133, 68]),
        family(&[5, 5, 5, 1],    &[Some(Unorm)], [17, 134, 69]),
    ]
};

/// Each format with its code on `gpu`. Up to gfx9 that is the data format, and the number format
/// from bit 6 on.
fn codes(gpu: Gpu) -> impl Iterator<Item = (Format, u32)> {
    FAMILIES.iter().flat_map(move |family| {
        (0..)
            .zip(family.numbers)
            .filter_map(move |(place, &number)| {
                let code = match gpu.generation() {
                    ..=9 => family.data_format | (number? as u32) << 6,
                    11 | 12 => family.first_in_gfx11 + place,
                    // gfx13 has gone back to the codes of gfx10.
                    _ => family.first_in_gfx10 + place,
                };
                Some((
                    Format {
                        widths: family.widths,
                        number: number?,
                    },
                    code,
                ))
            })
    })
}

/// The lane for each byte of [`Number::Unorm`].
static UNORM_BYTES: [u32; 256] = {
    let mut lanes = [0; 256];
    let mut byte = 0;
    while byte < lanes.len() {
        lanes[byte] = ((byte as f64 / 255.0) as f32).to_bits();
        byte += 1;
    }
    lanes
};

impl Format {
    pub fn from_code(gpu: Gpu, code: u32) -> Result<Format, Fault> {
        let found = codes(gpu).find(|&(_, known)| known == code);
        found.map(|(format, _)| format).ok_or_else(|| {
            Fault::no_model(format!(
                "the descriptor's texel format {code} has no model on {gpu}"
            ))
        })
    }

    /// `None` if the hardware has no such format.
    pub fn code(self, gpu: Gpu) -> Option<u32> {
        codes(gpu)
            .find(|&(format, _)| format == self)
            .map(|(_, code)| code)
    }

    #[inline(always)]
    pub fn bytes(self) -> usize {
        self.widths.iter().sum::<u32>() as usize / 8
    }

    pub fn is_integer(self) -> bool {
        matches!(self.number, Number::Uint | Number::Sint)
    }

    pub fn one(self) -> u32 {
        if self.is_integer() { 1 } else { 1f32.to_bits() }
    }

    /// Alpha is linear in an sRGB format.
    #[inline(always)]
    fn number_of(self, channel: usize) -> Number {
        if self.number == Number::Srgb && channel == 3 {
            Number::Unorm
        } else {
            self.number
        }
    }

    /// The channels of a texel, in the order of memory.
    #[inline(always)]
    pub fn unpack(self, texel: u128) -> Lanes {
        // The commonest two formats get code of their own, with no loop.
        match (self.widths, self.number) {
            ([8, 8, 8, 8], Number::Unorm) => {
                let channel = |index: u32| UNORM_BYTES[usize::from((texel >> (8 * index)) as u8)];
                [channel(0), channel(1), channel(2), channel(3)]
            }
            ([32, 32, 32, 32], _) => bytemuck::must_cast(texel),
            _ => self.unpack_any(texel),
        }
    }

    fn unpack_any(self, mut texel: u128) -> Lanes {
        let mut channels = [0; 4];
        for (index, &width) in self.widths.iter().enumerate() {
            channels[index] = self
                .number_of(index)
                .widen(texel as u32 & ones(width), width);
            texel >>= width;
        }
        channels
    }

    pub fn pack(self, channels: Lanes) -> u128 {
        self.widths
            .iter()
            .enumerate()
            .rev()
            .fold(0, |texel, (index, &width)| {
                texel << width
                    | u128::from(self.number_of(index).narrow(channels[index], width) & ones(width))
            })
    }

    /// A lane as the 16-bit forms of the instructions return it.
    pub fn to_d16(self, lane: u32) -> u32 {
        if self.is_integer() {
            lane & 0xFFFF
        } else {
            Number::Float.narrow(lane, 16)
        }
    }

    /// The lane for a value that a 16-bit store is given.
    pub fn of_d16(self, value: u32) -> u32 {
        if self.is_integer() {
            self.number
        } else {
            Number::Float
        }
        .widen(value, 16)
    }
}

pub(super) fn ones(width: u32) -> u32 {
    u32::MAX >> (32 - width)
}

impl Number {
    #[inline(always)]
    fn widen(self, bits: u32, width: u32) -> u32 {
        let signed = (bits << (32 - width)) as i32 >> (32 - width);
        let unorm = f64::from(bits) / f64::from(ones(width));
        let value = match self {
            Self::Uint => return bits,
            Self::Sint => return signed as u32,
            Self::Float if width == 32 => return bits,
            Self::Float => f16::from_bits(bits as u16).to_f64(),
            Self::Unorm => unorm,
            Self::Snorm => (f64::from(signed) / f64::from(ones(width - 1))).max(-1.0),
            Self::Srgb if unorm <= 0.04045 => unorm / 12.92,
            Self::Srgb => ((unorm + 0.055) / 1.055).powf(2.4),
        };
        (value as f32).to_bits()
    }

    fn narrow(self, lane: u32, width: u32) -> u32 {
        let value = f64::from(f32::from_bits(lane));
        let most = ones(width);
        let most_signed = (most / 2) as i32;
        // The cast turns NaN into 0.
        let scale = |value: f64, least, by: u32| {
            (value.clamp(least, 1.0) as f32 * by as f32).round_ties_even() as i32 as u32
        };
        match self {
            Self::Uint => lane.min(most),
            Self::Sint => (lane as i32).clamp(-most_signed - 1, most_signed) as u32,
            Self::Float if width == 32 => lane,
            Self::Float => f16::from_f32(f32::from_bits(lane)).to_bits().into(),
            Self::Unorm => scale(value, 0.0, most),
            Self::Snorm => scale(value, -1.0, most / 2),
            Self::Srgb if value < 0.0031308 => scale(value * 12.92, 0.0, most),
            Self::Srgb => scale(1.055 * value.powf(1.0 / 2.4) - 0.055, 0.0, most),
        }
    }
}

/// Where each of a read's four lanes comes from: three bits a lane, as in a descriptor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swizzle(pub u32);

impl Swizzle {
    pub const ZERO: u32 = 0;
    pub const ONE: u32 = 1;
    /// The first channel in memory; the others follow.
    pub const X: u32 = 4;

    pub fn new(sources: [u32; 4]) -> Swizzle {
        Swizzle(
            sources
                .iter()
                .rev()
                .fold(0, |bits, source| bits << 3 | source),
        )
    }

    fn sources(self) -> [u32; 4] {
        [0, 3, 6, 9].map(|shift| self.0 >> shift & 7)
    }

    /// The result of a read, where `value(lane, channel)` gives a lane that is not constant.
    #[inline(always)]
    pub fn read(self, format: Format, value: impl Fn(usize, usize) -> u32) -> Lanes {
        let lane = |lane: usize| match self.0 >> (3 * lane) & 7 {
            Self::ONE => format.one(),
            source @ Self::X.. => value(lane, (source - Self::X) as usize),
            _ => 0,
        };
        [lane(0), lane(1), lane(2), lane(3)]
    }

    /// The channels that a write stores: each takes the first lane that would read it.
    pub fn write(self, lanes: Lanes) -> Lanes {
        let sources = self.sources();
        [0, 1, 2, 3].map(|channel| {
            sources
                .iter()
                .position(|&it| it == Self::X + channel)
                .map_or(0, |lane| lanes[lane])
        })
    }
}
