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

/// `position` rounded down, within `0..count`. The last step is on integers, so that it holds of a
/// NaN too, even in a kernel that has promised to have none.
fn index_below(position: Val, count: Val) -> Val {
    let index = amdgcn::fmed3(position, F32.lit(0), F32.lit(FAR)).cast_unsaturated(U32);
    index.min(count.unsigned() - 1)
}

/// `s` less the nearest even number. Its magnitude is the place in a mirrored image.
fn less_nearest_even(s: Val) -> Val {
    (s * 0.5).rint().mad(-2, s)
}

pub(super) fn nearest_layer(coordinate: Val, layers: Val) -> Val {
    index_below(coordinate.rint(), layers)
}

/// A texel that a read wants, on one axis.
#[derive(Clone, Copy)]
pub(super) struct Index {
    /// The nearest one that the image has, as a `uint`.
    pub clamped: Val,
    /// Its number as an `int`, or any `float` within it.
    position: Val,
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
        select(self.is_unnormalized, coordinate, self.scaled(coordinate))
    }

    /// The product is rounded, as in the specification. A coordinate that it rounds to the centre
    /// of a texel then takes nothing of the next, however bright that is.
    fn scaled(self, normalized: Val) -> Val {
        normalized.unfused_mul(self.extent.cast(F32))
    }

    pub fn has_border(self) -> Val {
        self.mode.has_border
    }

    pub fn is_border(self, Index { position, .. }: Index) -> Val {
        let is_inside = position.ge(0) & position.lt(self.extent.cast(position.ty));
        self.has_border() & !is_inside
    }

    /// The texel that has this number, an `int`.
    pub fn at(self, number: Val) -> Index {
        Index {
            clamped: number.clamp(0, self.extent - 1).unsigned(),
            position: number,
        }
    }

    /// The texel that holds `s`.
    pub fn nearest(self, s: Val) -> Index {
        let repeating = || {
            // The specification has s - floor(s), which rounds away the last bits of a negative s.
            // So such an s counts back from the end.
            let within = select(self.mode.mirrors, less_nearest_even(s).abs(), s - s.trunc());
            let number = self.scaled(within).floor();
            select(number.lt(0), number + self.extent.cast(F32), number)
        };
        let position = branch(self.mode.repeats, repeating, || self.in_texels(s));
        Index {
            clamped: index_below(position, self.extent),
            position,
        }
    }

    /// The two texels around `s`, and the weight of the second.
    pub fn linear(self, s: Val) -> (Vec<Index>, Val) {
        let repeating = || {
            let mirrors = self.mode.mirrors;
            let within = select(mirrors, less_nearest_even(s).abs(), s - s.floor());
            let position = self.scaled(within) - 0.5;
            // In a copy that is turned round, the pair is too. A gather shows that.
            let is_turned = mirrors & less_nearest_even(s).lt(0);
            let turned = |x: Val| select(is_turned, -x, x);
            let (number, weight) = split(turned(position));
            let [first, second] = [number, number + 1].map(turned);
            let period = select(mirrors, 0, self.extent);
            let first = select(first.lt(0), first + period, first);
            let second = select(second.ge(self.extent), second - period, second);
            ([first, second], weight)
        };
        let bounded = || {
            // Farther out, both texels stay the same edge or border.
            let position = amdgcn::fmed3(self.in_texels(s) - 0.5, F32.lit(-2), F32.lit(FAR));
            let (number, weight) = split(position);
            ([number, number + 1], weight)
        };
        let (pair, weight) = branch(self.mode.repeats, repeating, bounded);
        (pair.map(|number| self.at(number)).into(), weight)
    }
}
