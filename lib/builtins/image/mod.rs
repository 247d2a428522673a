//! Images: the `__ockl_image_*` functions and OpenCL's names for them.

mod access;
mod array_texels;
mod descriptor;
mod gather;
mod loads;
mod lookup;
mod primitive;
mod query;
mod read;
mod sample;
mod sampler;
mod shape;
mod software;
mod texture_unit;

use super::prelude::*;
pub(super) use array_texels::ArrayTexels;
use primitive::Primitives;

/// What images are on a GPU that has no texture unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WithoutTextureUnit {
    /// A compile error.
    Refuse,
    /// Plain memory.
    Software,
}

pub(super) fn define(lib: &mut Catalog, choice: WithoutTextureUnit) -> ArrayTexels {
    let primitives = Primitives::new(lib, choice);
    let sizes = primitives.sizes(lib);
    let constant_sampler = sampler::define(lib);
    gather::define(lib, primitives, sizes, constant_sampler);
    let mut array_texels = None;
    for shape in &shape::SHAPES {
        query::define(lib, sizes, shape);
        for format in shape.formats() {
            let first_level = access::define(lib, primitives, shape, format);
            array_texels = array_texels.or(ArrayTexels::of(shape, format, first_level));
            if shape.is_sampled() {
                sample::define(lib, primitives, shape, format);
            }
        }
    }
    array_texels.expect("a 2D array is among the shapes")
}
