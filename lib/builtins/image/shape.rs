//! The ten geometries of an image, and the types that go with each.

use crate::builtins::prelude::*;
use crate::emit::amdgcn::Dim;

/// A pointer to an image's or a sampler's descriptor.
pub(super) const DESCRIPTOR: Ty = U32.const_ptr(Space::Constant);
pub(super) const SAMPLER: Ty = Ty::named(&Named {
    source: "sampler_t",
    mangled: "ocl_sampler",
    repr: DESCRIPTOR,
});

/// A texel's place is a column, a row and a slice, which is its depth, its layer or its face.
pub(super) const SLICE: usize = 2;

/// The faces of a cube.
pub(super) const FACES: u32 = 6;

#[derive(Clone, Copy)]
pub(super) enum Access {
    Read,
    Write,
    ReadWrite,
}

/// Which mip level a load or a store reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    First,
    /// The one that the last coordinate gives.
    Given,
}

pub(super) struct Shape {
    /// The end of its `__ockl_image_*` names.
    pub suffix: &'static str,
    pub dim: Dim,
    /// The number of spatial coordinates.
    pub axes: u32,
    pub layered: bool,
    /// A texel is one `float`.
    pub depth: bool,
    /// OpenCL's type for each [`Access`]. It has no cubes.
    opencl: Option<[Ty; 3]>,
}

macro_rules! opencl {
    ($name:literal) => {
        Some([
            opencl!($name, "read_only", "ro"),
            opencl!($name, "write_only", "wo"),
            opencl!($name, "read_write", "rw"),
        ])
    };
    ($name:literal, $access:literal, $code:literal) => {
        Ty::named(&Named {
            source: concat!($access, " ", $name, "_t"),
            mangled: concat!("ocl_", $name, "_", $code),
            repr: DESCRIPTOR,
        })
    };
}

#[rustfmt::skip]
pub(super) static SHAPES: [Shape; 10] = [
    Shape { suffix: "2D",   dim: Dim::D2,      axes: 2, layered: false, depth: false, opencl: opencl!("image2d") },
    Shape { suffix: "2Da",  dim: Dim::D2Array, axes: 2, layered: true,  depth: false, opencl: opencl!("image2d_array") },
    Shape { suffix: "2Dd",  dim: Dim::D2,      axes: 2, layered: false, depth: true,  opencl: opencl!("image2d_depth") },
    Shape { suffix: "2Dad", dim: Dim::D2Array, axes: 2, layered: true,  depth: true,  opencl: opencl!("image2d_array_depth") },
    Shape { suffix: "1D",   dim: Dim::D1,      axes: 1, layered: false, depth: false, opencl: opencl!("image1d") },
    Shape { suffix: "1Da",  dim: Dim::D1Array, axes: 1, layered: true,  depth: false, opencl: opencl!("image1d_array") },
    Shape { suffix: "1Db",  dim: Dim::Buffer,  axes: 1, layered: false, depth: false, opencl: opencl!("image1d_buffer") },
    Shape { suffix: "3D",   dim: Dim::D3,      axes: 3, layered: false, depth: false, opencl: opencl!("image3d") },
    Shape { suffix: "CM",   dim: Dim::Cube,    axes: 2, layered: false, depth: false, opencl: None },
    Shape { suffix: "CMa",  dim: Dim::Cube,    axes: 2, layered: true,  depth: false, opencl: None },
];

pub(super) static PLAIN_2D: &Shape = &SHAPES[0];
pub(super) static ARRAY_2D: &Shape = &SHAPES[1];

/// How texels travel between the texture unit and the kernel.
#[derive(Clone, Copy)]
pub(super) struct Format {
    /// What follows the verb in `__ockl_image_*` names.
    pub infix: &'static str,
    pub texel: Ty,
    /// The hardware moves bits, so one instruction serves all of these.
    pub views: &'static [View],
}

/// A type as which OpenCL reads and writes a texel.
#[derive(Clone, Copy)]
pub(super) struct View {
    /// What follows `read_image` and `write_image`.
    pub letters: &'static str,
    pub ty: Ty,
}

pub(super) const WORDS: Format = Format {
    infix: "",
    texel: F32.x(4),
    views: &[
        View {
            letters: "f",
            ty: F32.x(4),
        },
        View {
            letters: "i",
            ty: I32.x(4),
        },
        View {
            letters: "ui",
            ty: U32.x(4),
        },
    ],
};
const HALVES: Format = Format {
    infix: "h",
    texel: F16.x(4),
    views: &[View {
        letters: "h",
        ty: F16.x(4),
    }],
};
const DEPTH: Format = Format {
    infix: "",
    texel: F32,
    views: &[View {
        letters: "f",
        ty: F32,
    }],
};

/// OpenCL passes three coordinates as four.
fn padded(scalar: Ty, lanes: u32) -> Ty {
    scalar.x(lanes.next_power_of_two())
}

impl Shape {
    pub fn formats(&self) -> Vec<Format> {
        if self.depth {
            vec![DEPTH]
        } else {
            vec![WORDS, HALVES]
        }
    }

    pub fn ockl_name(&self, operation: &str) -> String {
        format!("__ockl_image_{operation}_{}", self.suffix)
    }

    pub fn is_cube(&self) -> bool {
        self.dim == Dim::Cube
    }

    /// Whether it has samplers and mip levels.
    pub fn is_sampled(&self) -> bool {
        self.dim != Dim::Buffer
    }

    /// The number of coordinates that an instruction takes. A cube's face and layer share one.
    pub fn address_lanes(&self) -> u32 {
        self.axes + u32::from(self.layered || self.is_cube())
    }

    /// Which of column, row and slice each of those coordinates is.
    pub fn dimensions(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let slice = (self.address_lanes() > self.axes).then_some(SLICE);
        (0..self.axes as usize).chain(slice)
    }

    pub fn coord(&self, scalar: Ty) -> Ty {
        padded(scalar, self.axes + u32::from(self.layered))
    }

    pub fn gradient(&self) -> Ty {
        padded(F32, self.axes)
    }

    /// The OpenCL types with one of these kinds of access.
    pub fn images(&self, kinds: &[Access]) -> Vec<Ty> {
        self.opencl
            .iter()
            .flat_map(|types| kinds.iter().map(|&access| types[access as usize]))
            .collect()
    }

    /// Defines an OpenCL function for each of `kinds` of access, all with one body. `rest` are its
    /// parameters after the image.
    pub fn overload(
        &self,
        lib: &mut Catalog,
        heading: &Heading,
        kinds: &[Access],
        rest: &[Ty],
        result: Ty,
        body: impl Fn(Vec<Val>) -> Val + Copy + Send + Sync + 'static,
    ) {
        for image in self.images(kinds) {
            let key = BodyKey::new(format!("{}_{}", heading.name(), self.suffix), rest);
            let params = [&[image], rest].concat();
            let function = lib.shared_overload(key, heading, params, result, body);
            lib.mark(function, Mark::AlwaysInline);
        }
    }
}
