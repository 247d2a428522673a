//! From a coordinate to the indices of texels, along one axis.

use crate::builtins::image::sampler::{self, AddressMode};
use crate::builtins::prelude::*;

/// Beyond every image, and within an `int`.
const FAR: f64 = (1 << 30) as f64;

/// `x` rounded down to an `int`, and the rest. Of a NaN the `int` is any.
fn split(x: Val) -> (Val, Val) {
    let whole = x.floor();
    (whole.cast_unsaturated(I32), x - whole)
}

/// `x`, or a nearer position with the same texels: two before the first, or far beyond the last.
fn within_reach(x: Val) -> Val {
    amdgcn::fmed3(x, F32.lit(-2), F32.lit(FAR))
}

/// `s` less the nearest even number. Its magnitude is the place in a mirrored image.
fn less_nearest_even(s: Val) -> Val {
    (s * 0.5).rint().mad(-2, s)
}

pub(super) fn nearest_layer(coordinate: Val, layers: Val) -> Val {
    let layer = within_reach(coordinate).rint().cast_unsaturated(I32);
    layer.clamp(0, layers.signed() - 1).unsigned()
}

#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// The number of texels, as an `int`.
    extent: Val,
    is_unnormalized: Val,
    mode: AddressMode,
}

impl Axis {
    pub fn new(sampler: Val, axis: u32, extent: Val) -> Axis {
        Axis {
            extent: extent.signed(),
            is_unnormalized: sampler::is_unnormalized(sampler),
            mode: AddressMode::of(sampler, axis),
        }
    }

    /// A cube's face runs from 0 to 1 and ends in its edge, whatever the sampler says.
    pub fn of_a_face(extent: Val) -> Axis {
        Axis {
            extent: extent.signed(),
            is_unnormalized: BOOL.lit(false),
            mode: AddressMode::edge(),
        }
    }

    pub fn in_texels(self, coordinate: Val) -> Val {
        coordinate * self.scale()
    }

    fn scale(self) -> Val {
        select(self.is_unnormalized, 1, self.extent).cast(F32)
    }

    pub fn has_border(self) -> Val {
        self.mode.has_border
    }

    pub fn is_border(self, index: Val) -> Val {
        self.has_border() & index.unsigned().ge(self.extent.unsigned())
    }

    /// The nearest index within the image, as a `uint`.
    pub fn clamp(self, index: Val) -> Val {
        index.max(0).unsigned().min(self.extent.unsigned() - 1)
    }

    /// The index of the texel that holds `s`. It is outside the image only where the image does not
    /// repeat, or at the very end of a mirrored one.
    pub fn nearest(self, s: Val) -> Val {
        let repeating = || {
            // The specification has s - floor(s), which rounds away the last bits of a negative s.
            // So such an s counts back from the end.
            let within = select(self.mode.mirrors, less_nearest_even(s).abs(), s - s.trunc());
            let (index, _) = split(within * self.extent.cast(F32));
            select(index.lt(0), index + self.extent, index)
        };
        let bounded = || split(within_reach(self.in_texels(s))).0;
        branch(self.mode.repeats, repeating, bounded)
    }

    /// The indices of the two texels around `s`, and the weight of the second.
    pub fn linear(self, s: Val) -> (Vec<Val>, Val) {
        let repeating = || {
            // The period around 0 is taken, so an index can be wrong only by being negative.
            let within = select(self.mode.mirrors, less_nearest_even(s), s - s.rint());
            let (index, weight) = split(within.mad(self.extent.cast(F32), -0.5));
            let wrap = |index: Val| {
                let wrapped = select(self.mode.mirrors, -1 - index, index + self.extent);
                select(index.lt(0), wrapped, index)
            };
            (vec![wrap(index), wrap(index + 1)], weight)
        };
        let bounded = || {
            let (index, weight) = split(within_reach(s.mad(self.scale(), -0.5)));
            (vec![index, index + 1], weight)
        };
        branch(self.mode.repeats, repeating, bounded)
    }
}
