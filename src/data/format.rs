//! The formats of texels, and the words for them.

use gcnlib::sim::kernel::{Scalar, Texel};
use gcnlib::sim::{ChannelOrder, ChannelType};

#[derive(Clone, Copy)]
pub struct Type {
    pub word: &'static str,
    pub channel_type: ChannelType,
    /// How an array holds it.
    pub scalar: Scalar,
    pub texel: Texel,
    /// The bits of an opaque alpha.
    pub one: u32,
}

const fn row(
    word: &'static str,
    channel_type: ChannelType,
    scalar: Scalar,
    texel: Texel,
    one: u32,
) -> Type {
    Type {
        word,
        channel_type,
        scalar,
        texel,
        one,
    }
}

impl Type {
    /// Whether it holds integers that stand for floats.
    pub fn is_normalized(&self) -> bool {
        self.texel == Texel::Float && !matches!(self.scalar, Scalar::F16 | Scalar::F32)
    }
}

/// Of those that suit an image, the first is its default.
#[rustfmt::skip]
pub const TYPES: [Type; 12] = [
    row("unorm8",  ChannelType::UnormInt8,     Scalar::U8,  Texel::Float,    0xFF),
    row("unorm16", ChannelType::UnormInt16,    Scalar::U16, Texel::Float,    0xFFFF),
    row("half",    ChannelType::HalfFloat,     Scalar::F16, Texel::Float,    half::f16::ONE.to_bits() as u32),
    row("float",   ChannelType::Float,         Scalar::F32, Texel::Float,    1f32.to_bits()),
    row("uint8",   ChannelType::UnsignedInt8,  Scalar::U8,  Texel::Unsigned, 1),
    row("uint16",  ChannelType::UnsignedInt16, Scalar::U16, Texel::Unsigned, 1),
    row("uint32",  ChannelType::UnsignedInt32, Scalar::U32, Texel::Unsigned, 1),
    row("int8",    ChannelType::SignedInt8,    Scalar::I8,  Texel::Signed,   1),
    row("int16",   ChannelType::SignedInt16,   Scalar::I16, Texel::Signed,   1),
    row("int32",   ChannelType::SignedInt32,   Scalar::I32, Texel::Signed,   1),
    row("snorm8",  ChannelType::SnormInt8,     Scalar::I8,  Texel::Float,    0x7F),
    row("snorm16", ChannelType::SnormInt16,    Scalar::I16, Texel::Float,    0x7FFF),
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
