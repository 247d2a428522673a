//! The formats of texels, and the words for them.

use gcnlib::sim::kernel::Scalar;
use gcnlib::sim::{ChannelOrder, ChannelType};

/// Which functions read and write a type: `read_imagef`, `read_imagei` or `read_imageui`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lanes {
    Float,
    Signed,
    Unsigned,
}

#[derive(Clone, Copy)]
pub struct Type {
    pub word: &'static str,
    pub channel_type: ChannelType,
    /// How an array holds it.
    pub scalar: Scalar,
    pub lanes: Lanes,
    /// The bits of an opaque alpha.
    pub one: u32,
}

const fn row(
    word: &'static str,
    channel_type: ChannelType,
    scalar: Scalar,
    lanes: Lanes,
    one: u32,
) -> Type {
    Type {
        word,
        channel_type,
        scalar,
        lanes,
        one,
    }
}

/// The first that has a scalar is the default for arrays of it.
#[rustfmt::skip]
pub const TYPES: [Type; 12] = [
    row("unorm8",  ChannelType::UnormInt8,     Scalar::U8,  Lanes::Float,    0xFF),
    row("unorm16", ChannelType::UnormInt16,    Scalar::U16, Lanes::Float,    0xFFFF),
    row("half",    ChannelType::HalfFloat,     Scalar::F16, Lanes::Float,    half::f16::ONE.to_bits() as u32),
    row("float",   ChannelType::Float,         Scalar::F32, Lanes::Float,    1f32.to_bits()),
    row("uint8",   ChannelType::UnsignedInt8,  Scalar::U8,  Lanes::Unsigned, 1),
    row("uint16",  ChannelType::UnsignedInt16, Scalar::U16, Lanes::Unsigned, 1),
    row("uint32",  ChannelType::UnsignedInt32, Scalar::U32, Lanes::Unsigned, 1),
    row("int8",    ChannelType::SignedInt8,    Scalar::I8,  Lanes::Signed,   1),
    row("int16",   ChannelType::SignedInt16,   Scalar::I16, Lanes::Signed,   1),
    row("int32",   ChannelType::SignedInt32,   Scalar::I32, Lanes::Signed,   1),
    row("snorm8",  ChannelType::SnormInt8,     Scalar::I8,  Lanes::Float,    0x7F),
    row("snorm16", ChannelType::SnormInt16,    Scalar::I16, Lanes::Float,    0x7FFF),
];

#[derive(Clone, Copy)]
pub struct Order {
    pub word: &'static str,
    pub order: ChannelOrder,
    pub channels: u64,
}

/// The first that has a number of channels is the default for it.
#[rustfmt::skip]
pub const ORDERS: [Order; 6] = [
    Order { word: "r",         order: ChannelOrder::R,         channels: 1 },
    Order { word: "rg",        order: ChannelOrder::Rg,        channels: 2 },
    Order { word: "rgba",      order: ChannelOrder::Rgba,      channels: 4 },
    Order { word: "srgba",     order: ChannelOrder::Srgba,     channels: 4 },
    Order { word: "luminance", order: ChannelOrder::Luminance, channels: 1 },
    Order { word: "depth",     order: ChannelOrder::Depth,     channels: 1 },
];

/// What words have said of a format.
#[derive(Default)]
pub struct Format {
    pub order: Option<Order>,
    pub ty: Option<Type>,
}

impl Format {
    /// Takes `word` if it is an order or a type.
    pub fn take(&mut self, word: &str) -> Result<bool, String> {
        let word = match word {
            "float16" => "half",
            "float32" => "float",
            _ => word,
        };
        let earlier = if let Some(order) = ORDERS.into_iter().find(|it| it.word == word) {
            self.order.replace(order).map(|it| it.word)
        } else if let Some(ty) = TYPES.into_iter().find(|it| it.word == word) {
            self.ty.replace(ty).map(|it| it.word)
        } else {
            return Ok(false);
        };
        earlier.map_or(Ok(true), |it| {
            Err(format!("{it} and {word} exclude each other"))
        })
    }

    pub fn words() -> String {
        format!(
            "a format has an order ({}) and a type ({})",
            ORDERS.map(|it| it.word).join(", "),
            TYPES.map(|it| it.word).join(", ")
        )
    }
}
