//! Texels through the texture unit's loads, for the reads that gfx90a has no instruction for.
//!
//! The runtimes give every sampler a transparent border, no bias of the level, and one filter for
//! magnifying and minifying. These reads take that for granted.

use super::descriptor;
use super::lookup::{Texels, blend_any, shrunk};
use super::sampler;
use super::shape::{Level, Shape, WORDS};
use super::texture_unit;
use crate::builtins::prelude::*;

/// One level of an image that the runtime made.
#[derive(Clone, Copy)]
pub(super) struct Loads {
    shape: &'static Shape,
    image: Val,
    level: Val,
}

impl Loads {
    pub fn new(shape: &'static Shape, image: Val) -> Loads {
        let level = U32.lit(0);
        Loads {
            shape,
            image,
            level,
        }
    }

    /// A load outside the image is not left to give this: the manuals promise that only of buffers.
    fn border(self) -> Val {
        let zero = F32.lit(0);
        let one = select(
            descriptor::holds_integers(self.image),
            U32.lit(1).bitcast(F32),
            1,
        );
        let alpha = select(descriptor::alpha_is_one(self.image), one, zero);
        vector([zero, zero, zero, alpha])
    }
}

impl Texels for Loads {
    fn size(self) -> [Val; 3] {
        let Loads { shape, image, .. } = self;
        let [width, height, depth] = descriptor::stored_size(image);
        let slices = if shape.axes == 3 {
            depth
        } else {
            descriptor::layers(image)
        };
        let level = descriptor::first_level(image) + self.level;
        shrunk(shape, [width, height, slices], level)
    }

    fn levels(self) -> Val {
        descriptor::levels(self.image)
    }

    fn limit_lod(sampler: Val, lod: Val) -> Val {
        let [least, most] = sampler::lod_limits(sampler);
        lod.clamp(least, most)
    }

    fn at_level(self, level: Val) -> Loads {
        Loads { level, ..self }
    }

    /// The load's coordinates and level.
    fn locate(self, place: [Val; 3]) -> Val {
        let coordinates = self.shape.dimensions().map(|dimension| place[dimension]);
        vector(coordinates.chain([self.level])).signed()
    }

    /// A negative column stands for the border.
    fn or_border(self, address: Val, is_border: Val) -> Val {
        address.with_lane(0, select(is_border, -1, address.lane(0)))
    }

    fn blend(self, addresses: &[Val], fractions: &[Val]) -> Val {
        let Loads { shape, image, .. } = self;
        blend_any(image, addresses, fractions, |address| {
            let column = address.lane(0);
            let inside = address.with_lane(0, column.max(0));
            let texel = texture_unit::load(shape, Level::Given, WORDS.texel, image, inside);
            select(column.lt(0), self.border(), texel)
        })
    }
}
