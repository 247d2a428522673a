//! Texels through the texture unit's loads, for the reads that gfx90a has no instruction for.

use super::descriptor;
use super::lookup::{Texels, nearest_of, shrunk, weighted_sum};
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
        let one = select(self.holds_integers(), U32.lit(1).bitcast(F32), 1);
        let alpha = select(descriptor::alpha_is_one(self.image), one, zero);
        vector([zero, zero, zero, alpha])
    }
}

impl Texels for Loads {
    /// The load's coordinates, and whether the border stands in for what it gives.
    type Address = (Val, Val);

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

    fn holds_integers(self) -> Val {
        descriptor::holds_integers(self.image)
    }

    fn locate(self, place: [Val; 3]) -> (Val, Val) {
        let coordinates = self.shape.dimensions().map(|dimension| place[dimension]);
        let address = vector(coordinates.chain([self.level])).signed();
        (address, BOOL.lit(false))
    }

    fn or_border(self, (address, _): (Val, Val), is_border: Val) -> (Val, Val) {
        (address, is_border)
    }

    fn blend(self, addresses: &[(Val, Val)], fractions: &[Val]) -> Val {
        let fetch = |&(address, is_border)| {
            let texel =
                texture_unit::load(self.shape, Level::Given, WORDS.texel, self.image, address);
            select(is_border, self.border(), texel)
        };
        let texels: Vec<_> = addresses.iter().map(fetch).collect();
        if fractions.is_empty() {
            return texels[0];
        }
        branch(
            self.holds_integers(),
            || nearest_of(&texels, fractions),
            || weighted_sum(&texels, fractions),
        )
    }
}
