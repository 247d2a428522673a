//! Loads and stores of an `image2d_array_t`, for another family.

use super::access::FirstLevel;
use super::shape::{ARRAY_2D, Access, Format, Shape, WORDS};
use crate::builtins::prelude::*;

/// The bare primitives, which clamp no coordinate. A texel is a `uint4` of bits.
#[derive(Clone, Copy)]
pub(in crate::builtins) struct ArrayTexels(FirstLevel);

impl ArrayTexels {
    /// `None` for the primitives of any other shape or format.
    pub(super) fn of(shape: &Shape, format: Format, first_level: FirstLevel) -> Option<Self> {
        let is_wanted = std::ptr::eq(shape, ARRAY_2D) && format.texel == WORDS.texel;
        is_wanted.then_some(ArrayTexels(first_level))
    }

    /// The type of an image that is read.
    pub fn read() -> Ty {
        ARRAY_2D.images(&[Access::Read])[0]
    }

    /// The type of an image that is written.
    pub fn written() -> Ty {
        ARRAY_2D.images(&[Access::Write])[0]
    }

    pub fn load(self, image: Val, coord: Val) -> Val {
        self.0.load.call([image, address(coord)]).unsigned()
    }

    pub fn store(self, image: Val, coord: Val, texel: Val) {
        let color = texel.bitcast(WORDS.texel);
        self.0.store.call([image, address(coord), color]);
    }
}

fn address(coord: Val) -> Val {
    coord.slice(0..ARRAY_2D.address_lanes())
}
