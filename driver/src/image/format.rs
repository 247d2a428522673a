//! Image formats: OpenCL's codes, the model's names for them, and a texel's bytes.

#![allow(non_upper_case_globals, reason = "OpenCL names them so")]

use gcnlib::sim::{ChannelOrder, ChannelType, ImageLayout, Memory};
use opencl_sys::*;

use super::shape::{Kind, Shape};
use crate::device::Device;
use crate::error::{Result, require};
use crate::mem::Flags;

/// A row of the specification's table of channel orders.
pub struct Order {
    pub code: cl_channel_order,
    /// `None` for an order that is valid, but that no GPU has.
    model: Option<ChannelOrder>,
    /// The channels in the order of memory. `x` is padding.
    pub channels: &'static str,
}

const fn order(code: u32, model: Option<ChannelOrder>, channels: &'static str) -> Order {
    Order {
        code,
        model,
        channels,
    }
}

const ORDERS: &[Order] = &[
    order(CL_R, Some(ChannelOrder::R), "r"),
    order(CL_A, Some(ChannelOrder::A), "a"),
    order(CL_RG, Some(ChannelOrder::Rg), "rg"),
    order(CL_RA, Some(ChannelOrder::Ra), "ra"),
    order(CL_RGB, Some(ChannelOrder::Rgb), "rgb"),
    order(CL_RGBA, Some(ChannelOrder::Rgba), "rgba"),
    order(CL_BGRA, Some(ChannelOrder::Bgra), "bgra"),
    order(CL_ARGB, Some(ChannelOrder::Argb), "argb"),
    order(CL_ABGR, Some(ChannelOrder::Abgr), "abgr"),
    order(CL_INTENSITY, Some(ChannelOrder::Intensity), "r"),
    order(CL_LUMINANCE, Some(ChannelOrder::Luminance), "r"),
    order(CL_DEPTH, Some(ChannelOrder::Depth), "r"),
    order(CL_sRGBA, Some(ChannelOrder::Srgba), "rgba"),
    order(CL_sBGRA, Some(ChannelOrder::Sbgra), "bgra"),
    order(CL_Rx, None, "rx"),
    order(CL_RGx, None, "rgx"),
    order(CL_RGBx, None, "rgbx"),
    order(CL_sRGB, None, "rgb"),
    order(CL_sRGBx, None, "rgbx"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
    Unorm,
    Snorm,
    Unsigned,
    Signed,
    Float,
    /// Red, green and blue are normalised fields of so many bits in one word, red highest.
    Packed([u32; 3]),
}

/// A row of the specification's table of channel types.
pub struct Type {
    pub code: cl_channel_type,
    model: ChannelType,
    pub number: Number,
    /// Of a channel, or of a whole packed texel.
    pub bytes: usize,
}

const fn kind(code: u32, model: ChannelType, number: Number, bytes: usize) -> Type {
    Type {
        code,
        model,
        number,
        bytes,
    }
}

#[rustfmt::skip]
const TYPES: &[Type] = &[
    kind(CL_SNORM_INT8, ChannelType::SnormInt8, Number::Snorm, 1),
    kind(CL_SNORM_INT16, ChannelType::SnormInt16, Number::Snorm, 2),
    kind(CL_UNORM_INT8, ChannelType::UnormInt8, Number::Unorm, 1),
    kind(CL_UNORM_INT16, ChannelType::UnormInt16, Number::Unorm, 2),
    kind(CL_UNORM_SHORT_565, ChannelType::UnormShort565, Number::Packed([5, 6, 5]), 2),
    kind(CL_UNORM_SHORT_555, ChannelType::UnormShort555, Number::Packed([5, 5, 5]), 2),
    kind(CL_UNORM_INT_101010, ChannelType::UnormInt101010, Number::Packed([10, 10, 10]), 4),
    kind(CL_SIGNED_INT8, ChannelType::SignedInt8, Number::Signed, 1),
    kind(CL_SIGNED_INT16, ChannelType::SignedInt16, Number::Signed, 2),
    kind(CL_SIGNED_INT32, ChannelType::SignedInt32, Number::Signed, 4),
    kind(CL_UNSIGNED_INT8, ChannelType::UnsignedInt8, Number::Unsigned, 1),
    kind(CL_UNSIGNED_INT16, ChannelType::UnsignedInt16, Number::Unsigned, 2),
    kind(CL_UNSIGNED_INT32, ChannelType::UnsignedInt32, Number::Unsigned, 4),
    kind(CL_HALF_FLOAT, ChannelType::HalfFloat, Number::Float, 2),
    kind(CL_FLOAT, ChannelType::Float, Number::Float, 4),
];

/// An order and a type that the specification lets go together.
#[derive(Clone, Copy)]
pub struct Format {
    pub order: &'static Order,
    pub channel: &'static Type,
}

impl Format {
    pub fn new(format: cl_image_format) -> Result<Format> {
        let order = format.image_channel_order;
        let channel = format.image_channel_data_type;
        let is_rare = (order, channel) == (CL_RGBA, CL_UNORM_INT_101010_2);
        require(!is_rare, CL_IMAGE_FORMAT_NOT_SUPPORTED)?;
        let order = ORDERS.iter().find(|it| it.code == order);
        let channel = TYPES.iter().find(|it| it.code == channel);
        let format = order.zip(channel);
        let format = format.map(|(order, channel)| Format { order, channel });
        format
            .filter(Format::is_valid)
            .ok_or(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)
    }

    /// Those that `device` has for images of this kind and use.
    pub fn supported(device: &Device, kind: &'static Kind, flags: Flags) -> Vec<Format> {
        let with_types = |order| TYPES.iter().map(move |channel| Format { order, channel });
        let formats = ORDERS.iter().flat_map(with_types);
        formats
            .filter(|format| format.is_valid() && format.is_supported(device, kind, flags))
            .collect()
    }

    fn is_valid(&self) -> bool {
        let Type { code, number, .. } = *self.channel;
        let is_packed = matches!(number, Number::Packed(_));
        match self.order.code {
            CL_RGB | CL_RGBx => is_packed,
            CL_INTENSITY | CL_LUMINANCE => {
                matches!(number, Number::Unorm | Number::Snorm | Number::Float)
            }
            CL_BGRA | CL_ARGB | CL_ABGR => self.channel.bytes == 1,
            CL_DEPTH => matches!(code, CL_UNORM_INT16 | CL_FLOAT),
            CL_sRGB | CL_sRGBx | CL_sRGBA | CL_sBGRA => code == CL_UNORM_INT8,
            _ => !is_packed,
        }
    }

    pub fn is_supported(&self, device: &Device, kind: &'static Kind, flags: Flags) -> bool {
        let is_2d = matches!(
            kind.code,
            CL_MEM_OBJECT_IMAGE2D | CL_MEM_OBJECT_IMAGE2D_ARRAY
        );
        // Writing sRGB is an extension of its own.
        if (self.order.code == CL_DEPTH && !is_2d) || (self.is_srgb() && flags.kernels_write()) {
            return false;
        }
        // The model knows which formats each GPU's descriptors can express.
        let texel = vec![0u8; self.bytes()];
        let layout = self.layout(&Shape::one_texel(kind));
        let abi = device.image_abi();
        let can_make = |layout| abi.image(&mut Memory::new(), &layout, &texel).is_ok();
        device.has_images() && layout.is_ok_and(can_make)
    }

    pub fn layout(&self, shape: &Shape) -> Result<ImageLayout> {
        let order = self.order.model.ok_or(CL_IMAGE_FORMAT_NOT_SUPPORTED)?;
        let layout = ImageLayout::new(shape.geometry(), order, self.channel.model);
        Ok(layout.mip_levels(shape.levels()))
    }

    pub fn is_srgb(&self) -> bool {
        matches!(self.order.code, CL_sRGBA | CL_sBGRA)
    }

    /// The bytes of a texel.
    pub fn bytes(&self) -> usize {
        match self.channel.number {
            Number::Packed(_) => self.channel.bytes,
            _ => self.channel.bytes * self.order.channels.len(),
        }
    }

    /// As in a `cl_image_format`.
    pub fn codes(&self) -> [cl_uint; 2] {
        [self.order.code, self.channel.code]
    }
}
