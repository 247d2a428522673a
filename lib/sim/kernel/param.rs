//! One parameter of a kernel.

use super::number::{Number, Scalar};
use super::texel::Texel;
use crate::llvm::kernel::Passed;
use crate::target::Space;

/// The size of a pointer of any space, as an argument.
const POINTER_SIZE: usize = 8;

/// What a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A number, a vector or an enumeration.
    Number(Number),
    /// A pointer, or a C++ reference.
    #[non_exhaustive]
    Pointer {
        /// Where it points. HIP's pointers are global.
        space: Space,
        /// What it points to, if that is known to be a number or a vector.
        element: Option<Number>,
        /// The size of what it points to. Only debug information has that of a structure.
        element_size: Option<usize>,
    },
    /// An OpenCL image.
    Image(ImageShape),
    /// An OpenCL sampler.
    Sampler,
    /// A `hipTextureObject_t`: the address of an image's object, which a sampler's follows.
    Texture,
    /// A `hipSurfaceObject_t`: the address of an image's object.
    Surface,
    /// A structure or a union, by value.
    Structure,
    /// Anything else, such as a pipe or a queue.
    Other,
}

/// Which of OpenCL's image types a parameter has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "named as the types")]
pub enum ImageShape {
    D1,
    D1Array,
    D1Buffer,
    D2,
    D2Array,
    D2Depth,
    D2ArrayDepth,
    D3,
}

impl ImageShape {
    /// The shape of the OpenCL type `name`, such as `image2d_t`.
    pub fn named(name: &str) -> Option<ImageShape> {
        Some(match name {
            "image1d_t" => Self::D1,
            "image1d_array_t" => Self::D1Array,
            "image1d_buffer_t" => Self::D1Buffer,
            "image2d_t" => Self::D2,
            "image2d_array_t" => Self::D2Array,
            "image2d_depth_t" => Self::D2Depth,
            "image2d_array_depth_t" => Self::D2ArrayDepth,
            "image3d_t" => Self::D3,
            _ => return None,
        })
    }
}

/// What a kernel may do with an image or a pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Access {
    ReadOnly,
    WriteOnly,
    ReadWrite,
}

/// What `CL_KERNEL_ARG_TYPE_QUALIFIER` tells. `Const` and `Volatile` are said of what a pointer
/// points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Qualifier {
    Const,
    Restrict,
    Volatile,
    Pipe,
}

/// A part of a structure that consists of one type of scalar, such as an `int`, a `float4` or a
/// `short[3]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Member {
    /// Its path from the structure: `corners[1].x`.
    pub name: String,
    /// In bytes.
    pub offset: usize,
    /// The type of each of its values.
    pub scalar: Scalar,
    /// How many values there are, with nothing between them.
    pub count: usize,
}

/// A parameter of a [`Kernel`](super::Kernel).
///
/// It is read from OpenCL's argument metadata, or else from debug information. Without either, only
/// LLVM's type is known: integers count as signed, and an image as a constant pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    pub(super) name: Option<String>,
    pub(super) type_name: String,
    pub(super) kind: Kind,
    pub(super) size: usize,
    pub(super) access: Option<Access>,
    pub(super) qualifiers: Vec<Qualifier>,
    pub(super) members: Vec<Member>,
    pub(super) texels: Vec<Texel>,
}

impl Param {
    /// Its name in the source.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its type as written, less qualifiers: `float4*`. This is `CL_KERNEL_ARG_TYPE_NAME`.
    pub fn type_name(&self) -> &str {
        &self.type_name
    }

    /// What it takes.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The size of its argument in bytes, with padding. A pointer of any space has 8, as have an
    /// image and a sampler.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The access to an image or a pipe.
    pub fn access(&self) -> Option<Access> {
        self.access
    }

    /// Whether its type has `qualifier`.
    pub fn is(&self, qualifier: Qualifier) -> bool {
        self.qualifiers.contains(&qualifier)
    }

    /// The members of the structure that it is or points to, if there is debug information. Unions,
    /// bit fields and pointers are left out, as is all after the first 4,096.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// As what the kernel reads and writes this image, texture or surface. It is empty if the
    /// kernel does neither, or if the library has been inlined into it.
    pub fn texels(&self) -> &[Texel] {
        &self.texels
    }

    /// What the IR alone tells.
    pub(super) fn bare(passed: Passed) -> Param {
        let is_aggregate = passed.ty.starts_with(['{', '[']);
        let kind = match (passed.space.map(space), Number::named(&passed.ty)) {
            (Some(Some(space)), _) => Kind::Pointer {
                space,
                element: None,
                element_size: None,
            },
            (_, Some(number)) => Kind::Number(number),
            _ if is_aggregate => Kind::Structure,
            _ => Kind::Other,
        };
        // Clang adds this to the name of a value whose type it has changed.
        let name = passed.name.trim_end_matches(".coerce");
        Param {
            name: (!name.is_empty()).then(|| name.into()),
            kind,
            size: passed.space.map_or(passed.bytes as usize, |_| POINTER_SIZE),
            type_name: passed.ty,
            access: None,
            qualifiers: Vec::new(),
            members: Vec::new(),
            texels: Vec::new(),
        }
    }

    /// Says what a pointer points to.
    pub(super) fn point_to(&mut self, number: Option<Number>, size: Option<usize>) {
        if let Kind::Pointer {
            element,
            element_size,
            ..
        } = &mut self.kind
        {
            *element = number.or(*element);
            *element_size = element.map(Number::size).or(size).or(*element_size);
        }
    }
}

fn space(number: u32) -> Option<Space> {
    use Space::*;
    match number {
        // All that a kernel can be passed as a generic pointer is in global memory.
        0 => Some(Global),
        _ => [Global, Local, Constant, Private]
            .into_iter()
            .find(|&space| space as u32 == number),
    }
}
