//! A read through a sampler, as a kernel asks for it.

use super::shape::{DESCRIPTOR, Shape};
use crate::builtins::prelude::*;
use crate::emit::amdgcn::Lod;

/// What a read says about the mip level.
#[derive(Clone, Copy)]
pub(super) enum Detail {
    FirstLevel,
    /// A level of detail, which may lie between two levels.
    Given(Val),
    /// How far the coordinates move from one pixel to the next, in x and in y.
    Gradients([Val; 2]),
}

#[derive(Clone, Copy)]
pub(super) struct Read {
    pub shape: &'static Shape,
    pub image: Val,
    pub sampler: Val,
    pub coord: Val,
    pub detail: Detail,
}

impl Read {
    /// The types of `image, sampler, coord`, and of what `lod` needs.
    pub fn params(shape: &Shape, lod: Lod) -> Vec<Ty> {
        let detail = match lod {
            Lod::Implicit | Lod::Zero => vec![],
            Lod::Explicit => vec![F32],
            Lod::Gradients => vec![shape.gradient(); 2],
        };
        let coord = if shape.is_cube() {
            F32.x(4)
        } else {
            shape.coord(F32)
        };
        [vec![DESCRIPTOR, DESCRIPTOR, coord], detail].concat()
    }

    /// From arguments of the types that [`Read::params`] gives.
    pub fn new(shape: &'static Shape, args: &[Val]) -> Read {
        let (image, sampler, coord, detail) = match *args {
            [image, sampler, coord] => (image, sampler, coord, Detail::FirstLevel),
            [image, sampler, coord, lod] => (image, sampler, coord, Detail::Given(lod)),
            [image, sampler, coord, x, y] => (image, sampler, coord, Detail::Gradients([x, y])),
            _ => unreachable!("a read has three to five arguments"),
        };
        Read {
            shape,
            image,
            sampler,
            coord,
            detail,
        }
    }
}
