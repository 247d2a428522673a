//! Channel orders and types, and the specification's "Conversion Rules".

use fastrand::Rng;
use gcnlib::emit::{F16, F32, I32, Ty, U32};
use gcnlib::sim::ChannelOrder::{self, *};
use gcnlib::sim::ChannelType::{self, *};
use half::f16;

use super::Shape;
use crate::support::numbers::lane_size;

/// Red, green, blue and alpha. A double holds the value of any channel exactly enough.
pub type Colour = [f64; 4];

/// The type in which a function takes or returns a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    Float,
    Half,
    Int,
    Uint,
}

impl Lane {
    pub fn ty(self) -> Ty {
        match self {
            Lane::Float => F32,
            Lane::Half => F16,
            Lane::Int => I32,
            Lane::Uint => U32,
        }
    }

    pub fn size(self) -> usize {
        lane_size(self.ty())
    }

    pub fn encode(self, value: f64) -> u32 {
        match self {
            Lane::Float => (value as f32).to_bits(),
            Lane::Half => f16::from_f32(value as f32).to_bits().into(),
            Lane::Int => value as i32 as u32,
            Lane::Uint => value as u32,
        }
    }

    pub fn decode(self, bits: u32) -> f64 {
        match self {
            Lane::Float => f32::from_bits(bits).into(),
            Lane::Half => f16::from_bits(bits as u16).into(),
            Lane::Int => (bits as i32).into(),
            Lane::Uint => bits.into(),
        }
    }

    /// The lanes of a packed vector.
    pub fn decode_all(self, bytes: &[u8]) -> Vec<f64> {
        let bits = |bytes: &[u8]| {
            let high_first = bytes.iter().rev();
            high_first.fold(0, |bits, &byte| bits << 8 | u32::from(byte))
        };
        let lanes = bytes.chunks(self.size());
        lanes.map(|lane| self.decode(bits(lane))).collect()
    }

    /// `value`, rounded to this type.
    pub fn round(self, value: f64) -> f64 {
        self.decode(self.encode(value))
    }

    /// A value to write, now and then beyond what a narrow channel holds.
    pub fn random(self, rng: &mut Rng) -> f64 {
        match self {
            Lane::Float | Lane::Half => self.round(rng.f64() * 2.5 - 1.25),
            Lane::Int => (rng.i32(..) >> rng.u32(..32)).into(),
            Lane::Uint => (rng.u32(..) >> rng.u32(..32)).into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TexelFormat(pub ChannelOrder, pub ChannelType);

const BYTES: &[ChannelType] = &[UnormInt8, SnormInt8, SignedInt8, UnsignedInt8];
const FRACTIONS: &[ChannelType] = &[
    UnormInt8, UnormInt16, SnormInt8, SnormInt16, HalfFloat, Float,
];
const INTEGERS: &[ChannelType] = &[
    SignedInt8,
    SignedInt16,
    SignedInt32,
    UnsignedInt8,
    UnsignedInt16,
    UnsignedInt32,
];

impl TexelFormat {
    /// The pairs that the specification allows.
    pub fn all() -> Vec<TexelFormat> {
        let table: [(&[ChannelOrder], &[ChannelType]); 6] = [
            (&[R, A, Rg, Ra, Rgba, Intensity, Luminance], FRACTIONS),
            (&[R, A, Rg, Ra, Rgba], INTEGERS),
            (&[Bgra, Argb, Abgr], BYTES),
            (&[Rgb], &[UnormShort565, UnormShort555, UnormInt101010]),
            (&[Srgba, Sbgra], &[UnormInt8]),
            (&[Depth], &[UnormInt16, Float]),
        ];
        let pairs = |(orders, types): (&'static [_], &'static [_])| {
            orders
                .iter()
                .flat_map(move |&order| types.iter().map(move |&kind| TexelFormat(order, kind)))
        };
        table.into_iter().flat_map(pairs).collect()
    }

    /// The pairs that a software image may have, which are more.
    pub fn in_software() -> Vec<TexelFormat> {
        let orders = [
            R, A, Rg, Ra, Rgba, Bgra, Argb, Abgr, Intensity, Luminance, Depth,
        ];
        let mut formats = TexelFormat::all();
        formats.retain(|it| !orders.contains(&it.0));
        for &kind in FRACTIONS.iter().chain(INTEGERS) {
            formats.extend(orders.map(|order| TexelFormat(order, kind)));
        }
        formats
    }

    /// The 32-bit type that reads and writes this format.
    pub fn lane(self) -> Lane {
        match self.1 {
            SignedInt8 | SignedInt16 | SignedInt32 => Lane::Int,
            UnsignedInt8 | UnsignedInt16 | UnsignedInt32 => Lane::Uint,
            _ => Lane::Float,
        }
    }

    /// `CL_RGBA` and so on.
    pub fn order_code(self) -> u32 {
        #[rustfmt::skip]
        const CODES: [(ChannelOrder, u32); 14] = [
            (R, 0x10B0), (A, 0x10B1), (Rg, 0x10B2), (Ra, 0x10B3), (Rgb, 0x10B4), (Rgba, 0x10B5),
            (Bgra, 0x10B6), (Argb, 0x10B7), (Intensity, 0x10B8), (Luminance, 0x10B9),
            (Depth, 0x10BD), (Srgba, 0x10C1),
            (Sbgra, 0x10C2), (Abgr, 0x10C3),
        ];
        CODES.iter().find(|row| row.0 == self.0).unwrap().1
    }

    /// `CL_FLOAT` and so on.
    pub fn type_code(self) -> u32 {
        #[rustfmt::skip]
        const IN_ORDER: [ChannelType; 15] = [
            SnormInt8, SnormInt16, UnormInt8, UnormInt16, UnormShort565, UnormShort555,
            UnormInt101010, SignedInt8, SignedInt16, SignedInt32, UnsignedInt8, UnsignedInt16,
            UnsignedInt32, HalfFloat, Float,
        ];
        0x10D0 + IN_ORDER.iter().position(|&it| it == self.1).unwrap() as u32
    }

    /// Whether an image of `shape` can have this format. The hardware's buffers have no sRGB or
    /// 16-bit packed texels.
    pub fn suits(self, shape: Shape) -> bool {
        let needs_image = self.is_srgb() || matches!(self.1, UnormShort555 | UnormShort565);
        (self.0 == Depth) == shape.is_depth() && !(shape == Shape::D1Buffer && needs_image)
    }

    fn is_srgb(self) -> bool {
        matches!(self.0, Srgba | Sbgra)
    }

    /// Each channel from the lowest bit up: its width, and the components of the colour that it
    /// gives.
    fn channels(self) -> Vec<(u32, &'static [usize])> {
        let [r, g, b, a]: [&[usize]; 4] = [&[0], &[1], &[2], &[3]];
        let width = match self.1 {
            UnormShort565 => return vec![(5, b), (6, g), (5, r)],
            UnormShort555 => return vec![(5, b), (5, g), (5, r), (1, &[])],
            UnormInt101010 => return vec![(10, b), (10, g), (10, r), (2, &[])],
            SignedInt32 | UnsignedInt32 | Float => 32,
            narrow if BYTES.contains(&narrow) => 8,
            _ => 16,
        };
        let components: &[&'static [usize]] = match self.0 {
            R | Depth => &[r],
            A => &[a],
            Rg => &[r, g],
            Ra => &[r, a],
            Rgba | Srgba => &[r, g, b, a],
            Bgra | Sbgra => &[b, g, r, a],
            Argb => &[a, r, g, b],
            Abgr => &[a, b, g, r],
            Intensity => &[&[0, 1, 2, 3]],
            Luminance => &[&[0, 1, 2]],
            other => panic!("{other:?} needs a packed type"),
        };
        components
            .iter()
            .map(|&components| (width, components))
            .collect()
    }

    pub fn size(self) -> usize {
        self.channels()
            .iter()
            .map(|channel| channel.0 as usize)
            .sum::<usize>()
            / 8
    }

    /// Transparent black if the order has alpha, else opaque black.
    pub fn border(self) -> Colour {
        let has_alpha = self.channels().iter().any(|channel| channel.1.contains(&3));
        [0.0, 0.0, 0.0, if has_alpha { 0.0 } else { 1.0 }]
    }

    /// The least and the greatest integer in a channel.
    fn range(self, width: u32) -> (f64, f64) {
        let count = 2f64.powi(width as i32);
        let signed = self.lane() == Lane::Int || matches!(self.1, SnormInt8 | SnormInt16);
        if signed {
            (-count / 2.0, count / 2.0 - 1.0)
        } else {
            (0.0, count - 1.0)
        }
    }

    pub fn read(self, texel: &[u8]) -> Colour {
        let mut rest = texel
            .iter()
            .rev()
            .fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        let mut colour = [0.0, 0.0, 0.0, 1.0];
        for (width, components) in self.channels() {
            let bits = (rest % (1 << width)) as u32;
            rest >>= width;
            let (least, most) = self.range(width);
            let integer = if f64::from(bits) > most {
                f64::from(bits) + 2.0 * least
            } else {
                bits.into()
            };
            let value = match self.1 {
                Float => Lane::Float.decode(bits),
                HalfFloat => Lane::Half.decode(bits),
                _ if self.lane() != Lane::Float => integer,
                _ if self.is_srgb() && components != [3] => from_srgb(integer / most),
                _ => (integer / most).max(-1.0),
            };
            for &component in components {
                colour[component] = value;
            }
        }
        colour
    }

    pub fn write(self, colour: Colour) -> Vec<u8> {
        let mut texel = 0u128;
        for (width, components) in self.channels().into_iter().rev() {
            let value = components
                .first()
                .map_or(0.0, |&component| colour[component]);
            let (least, most) = self.range(width);
            let bits = match self.1 {
                Float => Lane::Float.encode(value).into(),
                HalfFloat => Lane::Half.encode(value).into(),
                _ if self.lane() != Lane::Float => value.clamp(least, most),
                _ if self.is_srgb() && components != [3] => (to_srgb(value) * most + 0.5).floor(),
                _ => f64::from(value as f32 * most as f32)
                    .round_ties_even()
                    .clamp(least.max(-most), most),
            };
            texel = texel << width | (bits as i128).rem_euclid(1 << width) as u128;
        }
        texel.to_le_bytes()[..self.size()].into()
    }

    /// Any bits, except that floats stay between -1 and 1, where the error of a blend has a bound.
    pub fn random_texels(self, count: usize, rng: &mut Rng) -> Vec<u8> {
        if matches!(self.1, Float | HalfFloat) {
            (0..count)
                .flat_map(|_| self.write([(); 4].map(|()| rng.f64() * 2.0 - 1.0)))
                .collect()
        } else {
            let mut bytes = vec![0; count * self.size()];
            rng.fill(&mut bytes);
            bytes
        }
    }
}

fn from_srgb(c: f64) -> f64 {
    if c <= 0.04045 {
        c / 12.92
    } else {
        ((c + 0.055) / 1.055).powf(2.4)
    }
}

fn to_srgb(c: f64) -> f64 {
    let c = c.clamp(0.0, 1.0);
    if c < 0.0031308 {
        12.92 * c
    } else {
        1.055 * c.powf(1.0 / 2.4) - 0.055
    }
}
