//! An image's size and format. These only read memory, so every GPU has them.

use super::descriptor;
use super::primitive::Sizes;
use super::shape::{Access, DESCRIPTOR, FACES, Shape};
use crate::builtins::prelude::*;

/// OpenCL's `CLK_*` value for each of HSA's channel types.
#[rustfmt::skip]
const CHANNEL_TYPES: [u32; 16] = [
    0x10D0, 0x10D1,                 // SNORM_INT8, SNORM_INT16
    0x10D2, 0x10D3, 0x10DF,         // UNORM_INT8, UNORM_INT16, UNORM_INT24
    0x10D5, 0x10D4, 0x10D6,         // UNORM_SHORT_555, UNORM_SHORT_565, UNORM_INT_101010
    0x10D7, 0x10D8, 0x10D9,         // SIGNED_INT8, 16, 32
    0x10DA, 0x10DB, 0x10DC,         // UNSIGNED_INT8, 16, 32
    0x10DD, 0x10DE,                 // HALF_FLOAT, FLOAT
];

/// OpenCL's `CLK_*` value for each of HSA's channel orders.
#[rustfmt::skip]
const CHANNEL_ORDERS: [u32; 20] = [
    0x10B1, 0x10B0, 0x10BA,         // A, R, Rx
    0x10B2, 0x10BB, 0x10B3,         // RG, RGx, RA
    0x10B4, 0x10BC,                 // RGB, RGBx
    0x10B5, 0x10B6, 0x10B7, 0x10C3, // RGBA, BGRA, ARGB, ABGR
    0x10BF, 0x10C0, 0x10C1, 0x10C2, // sRGB, sRGBx, sRGBA, sBGRA
    0x10B8, 0x10B9,                 // INTENSITY, LUMINANCE
    0x10BD, 0x10BE,                 // DEPTH, DEPTH_STENCIL
];

/// An unknown code gives 0.
fn translate(name: &str, codes: &[u32], hsa_code: Val) -> Val {
    table(name, I32, codes.iter().copied().chain([0]))
        .offset(hsa_code.unsigned().min(codes.len()))
        .load()
}

fn array_size(sizes: Sizes, shape: &Shape, image: Val) -> Val {
    let layers = sizes.layers.call([image]);
    if shape.is_cube() {
        layers / FACES
    } else {
        layers
    }
}

/// What OpenCL makes of the `int` that an `__ockl_*` query gives.
#[derive(Clone, Copy)]
enum InOpencl {
    Same,
    /// A `size_t`.
    Size,
    ChannelType,
    ChannelOrder,
}

impl InOpencl {
    fn ty(self) -> Ty {
        match self {
            Self::Size => U64,
            _ => I32,
        }
    }

    fn convert(self, answer: Val) -> Val {
        match self {
            Self::Same => answer,
            Self::Size => answer.unsigned().cast(U64),
            Self::ChannelType => translate("channel_types", &CHANNEL_TYPES, answer),
            Self::ChannelOrder => translate("channel_orders", &CHANNEL_ORDERS, answer),
        }
    }
}

struct Query {
    name: &'static str,
    doc: &'static str,
    applies_to: fn(&Shape) -> bool,
    formula: fn(Sizes, &Shape, Val) -> Val,
    in_opencl: InOpencl,
}

static QUERIES: [Query; 7] = [
    Query {
        name: "width",
        doc: "The width of image in texels.",
        applies_to: |_| true,
        formula: |_, _, image| descriptor::width(image),
        in_opencl: InOpencl::Same,
    },
    Query {
        name: "height",
        doc: "The height of image in texels.",
        applies_to: |shape| shape.axes > 1,
        formula: |sizes, _, image| sizes.height.call([image]),
        in_opencl: InOpencl::Same,
    },
    Query {
        name: "depth",
        doc: "The depth of image in texels.",
        applies_to: |shape| shape.axes > 2,
        formula: |sizes, _, image| sizes.depth.call([image]),
        in_opencl: InOpencl::Same,
    },
    Query {
        name: "array_size",
        doc: "The number of layers in image, or of cubes.",
        applies_to: |shape| shape.layered,
        formula: array_size,
        in_opencl: InOpencl::Size,
    },
    Query {
        name: "num_mip_levels",
        doc: "The number of mip levels in image.",
        applies_to: Shape::is_sampled,
        formula: |sizes, _, image| sizes.levels.call([image]),
        in_opencl: InOpencl::Same,
    },
    Query {
        name: "channel_data_type",
        doc: "The type of the channels of image: a CLK_ value in OpenCL, \
              and HSA's code in the __ockl form.",
        applies_to: |_| true,
        formula: |_, _, image| descriptor::channel_type(image),
        in_opencl: InOpencl::ChannelType,
    },
    Query {
        name: "channel_order",
        doc: "The order of the channels of image: a CLK_ value in OpenCL, \
              and HSA's code in the __ockl form.",
        applies_to: |_| true,
        formula: |_, _, image| descriptor::channel_order(image),
        in_opencl: InOpencl::ChannelOrder,
    },
];

const EVERY_ACCESS: &[Access] = &[Access::Read, Access::Write, Access::ReadWrite];

fn define_query(lib: &mut Catalog, sizes: Sizes, shape: &'static Shape, query: &'static Query) {
    let ockl = heading(shape.ockl_name(query.name), ["image"], query.doc);
    let function = lib.define(&ockl, [DESCRIPTOR], I32, move |[image]| {
        (query.formula)(sizes, shape, image).signed()
    });

    let opencl = ockl.named(format!("get_image_{}", query.name));
    let result = query.in_opencl.ty();
    shape.overload(lib, &opencl, EVERY_ACCESS, &[], result, move |args| {
        query.in_opencl.convert(function.call(args))
    });
}

fn define_dim(lib: &mut Catalog, sizes: Sizes, shape: &'static Shape) {
    let dim = heading(
        "get_image_dim",
        ["image"],
        "The width and height of image; for a 3D image also the depth, and 0.",
    );
    let result = shape.gradient().of(I32);
    shape.overload(lib, &dim, EVERY_ACCESS, &[], result, move |args| {
        let extent = |axis| match axis {
            0 => descriptor::width(args[0]),
            1 => sizes.height.call([args[0]]),
            2 => sizes.depth.call([args[0]]),
            _ => U32.lit(0),
        };
        vector((0..result.lanes()).map(extent)).signed()
    });
}

pub(super) fn define(lib: &mut Catalog, sizes: Sizes, shape: &'static Shape) {
    for query in QUERIES.iter().filter(|query| (query.applies_to)(shape)) {
        define_query(lib, sizes, shape, query);
    }
    if shape.axes > 1 {
        define_dim(lib, sizes, shape);
    }
}
