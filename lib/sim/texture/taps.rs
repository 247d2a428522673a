//! The arithmetic of filtering: which texels a position takes, and their weighted sum.

use super::format::Lanes;
use super::sampler::Filter;

/// A scaled coordinate as a position that is a number, and of a size that the rest here can take.
#[inline(always)]
pub(super) fn in_texels(scaled: f64) -> f64 {
    const FAR: f64 = (1u64 << 40) as f64;
    if scaled.is_nan() {
        0.0
    } else {
        scaled.clamp(-FAR, FAR)
    }
}

/// Coordinates and levels of detail are rounded to so many fraction bits. That is the number in AMD's
/// emulator. Its manuals give none.
const FRACTION_BITS: u32 = 8;
const ONE: i64 = 1 << FRACTION_BITS;

/// `value` in units of its last fraction bit, rounded to even. It is up to 2^40 in size.
#[inline(always)]
fn to_fixed(value: f64) -> i64 {
    // Adding 1.5 × 2^44 pushes all further bits out, and leaves the rest at the significand's end.
    const SHIFT: f64 = (3u64 << 43) as f64;
    (value + SHIFT).to_bits() as i64 - SHIFT.to_bits() as i64
}

pub(super) fn fixed_point(value: f64) -> f64 {
    to_fixed(value) as f64 / ONE as f64
}

/// For values of up to 2^40, and without the call that `f64::floor` may be.
#[inline(always)]
pub(super) fn floor(value: f64) -> i64 {
    let whole = value as i64;
    whole - i64::from(whole as f64 > value)
}

/// The one or two texels that a filter takes on an axis, or the levels, with their weights.
#[derive(Clone, Copy)]
pub(super) struct Taps {
    pub first: i64,
    /// The weight of the next one.
    fraction: f64,
}

impl Taps {
    #[inline(always)]
    pub fn only(first: i64) -> Taps {
        Taps {
            first,
            fraction: 0.0,
        }
    }

    /// `position` is in fixed point.
    #[inline(always)]
    fn between(position: i64) -> Taps {
        Taps {
            first: position >> FRACTION_BITS,
            fraction: (position & (ONE - 1)) as f64 / ONE as f64,
        }
    }

    pub fn linear(position: f64) -> Taps {
        Taps::between(to_fixed(position))
    }

    /// Those of `filter` at `position`. `truncates` is the sampler's.
    #[inline(always)]
    pub fn at(position: f64, filter: Filter, truncates: bool) -> Taps {
        match filter {
            Filter::Linear => Taps::between(to_fixed(position) - ONE / 2),
            Filter::Nearest if truncates => Taps::only(floor(position)),
            Filter::Nearest => Taps::only(to_fixed(position) >> FRACTION_BITS),
        }
    }

    /// A single texel is not blended, and passes with its bits as they are.
    pub fn is_single(&self) -> bool {
        self.fraction == 0.0
    }

    /// A neighbour of no weight is left out, so that it does not bring its infinity or NaN in.
    #[inline(always)]
    pub fn weighted(self) -> impl Iterator<Item = (i64, f64)> {
        let both = [
            (self.first, 1.0 - self.fraction),
            (self.first + 1, self.fraction),
        ];
        both.into_iter().take(1 + usize::from(!self.is_single()))
    }
}

/// A weighted sum of texels whose lanes are floats.
pub(super) struct Blend([f64; 4]);

impl Blend {
    /// It begins at -0, which adds nothing to either zero.
    pub fn new() -> Blend {
        Blend([-0.0; 4])
    }

    #[inline(always)]
    pub fn add(&mut self, texel: Lanes, weight: f64) {
        for (sum, lane) in self.0.iter_mut().zip(texel) {
            *sum += f64::from(f32::from_bits(lane)) * weight;
        }
    }

    #[inline(always)]
    pub fn lanes(self) -> Lanes {
        self.0.map(|sum| (sum as f32).to_bits())
    }
}
