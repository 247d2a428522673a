//! Sampling: from float coordinates to a level, a footprint of texels, and their weighted sum.

use super::cube;
use super::format::Lanes;
use super::sampler::{Filter, SamplerState};
use super::surface::{Dim, Place, Surface};
use crate::sim::Fault;
use crate::sim::lane::LaneMemory;
use crate::target::{Capability, Gpu};

/// Coordinates and levels of detail are rounded to 8 fraction bits. That is the number in AMD's
/// emulator. Its manuals give none.
fn fixed_point(value: f64) -> f64 {
    // Adding 1.5 × 2^44 pushes all further bits out, for any value of up to 2^40 in size. The host may
    // have no instruction that rounds.
    const SHIFT: f64 = (3u64 << 43) as f64;
    value + SHIFT - SHIFT
}

/// For values of up to 2^40, and without the call that `f64::floor` may be.
#[inline]
fn floor(value: f64) -> i64 {
    let whole = value as i64;
    whole - i64::from(whole as f64 > value)
}

/// The one or two texels that a filter takes on an axis, or the levels, with their weights.
#[derive(Clone, Copy)]
struct Taps {
    first: i64,
    /// The weight of the next one.
    fraction: f64,
}

impl Taps {
    fn only(first: i64) -> Taps {
        Taps {
            first,
            fraction: 0.0,
        }
    }

    fn linear(position: f64) -> Taps {
        let first = floor(position);
        Taps {
            first,
            fraction: position - first as f64,
        }
    }

    /// A neighbour of no weight is left out, so that it does not bring its infinity or NaN in.
    fn weighted(self) -> impl Iterator<Item = (i64, f64)> {
        let both = [
            (self.first, 1.0 - self.fraction),
            (self.first + 1, self.fraction),
        ];
        both.into_iter().take(1 + usize::from(self.fraction > 0.0))
    }
}

/// One read through a sampler.
pub(super) struct Lookup<'a> {
    pub gpu: Gpu,
    pub memory: &'a LaneMemory<'a>,
    pub surface: &'a Surface,
    pub sampler: &'a SamplerState,
    /// The sampler or the instruction may ask for that.
    pub unnormalized: bool,
    /// The axes, and then the layer if there is one.
    pub coordinates: &'a [f32],
}

impl Lookup<'_> {
    /// The level of detail for the gradients `dx` and `dy`.
    pub fn lod(&self, gradients: [&[f32]; 2]) -> f64 {
        let [dx, dy] = gradients.map(|gradient| {
            let in_texels = gradient
                .iter()
                .zip(self.surface.size(0))
                .map(|(&slope, n)| self.scale(slope.into(), n));
            in_texels.fold(0.0, f64::hypot)
        });
        dx.max(dy).log2()
    }

    #[inline(always)]
    pub fn sample(&self, lod: f64) -> Result<Lanes, Fault> {
        let SamplerState {
            mag_filter,
            min_filter,
            z_filter,
            mip_filter,
            lod_limits: [least, most],
            ..
        } = *self.sampler;
        let lod = fixed_point(lod.max(least).min(most));
        // Integers are never blended.
        let usable = |filter| {
            if self.surface.encoding.format.is_integer() {
                Filter::Nearest
            } else {
                filter
            }
        };
        let across = usable(if lod > 0.0 { min_filter } else { mag_filter });
        let filters = [across, across, z_filter.map_or(across, usable)];

        let lod = lod.min((self.surface.levels - 1).into());
        let levels = match mip_filter.map(usable) {
            None => Taps::only(0),
            Some(Filter::Nearest) => Taps::only((lod + 0.5) as i64),
            Some(Filter::Linear) => Taps::linear(lod),
        };
        // The sum begins at -0, which adds nothing to either zero.
        let mut sum = [-0.0; 4];
        for (level, weight) in levels.weighted() {
            let taps = |axis| self.taps(level as u32, axis, filters[axis]);
            let [xs, ys, zs] = [taps(0), taps(1), taps(2)];
            // One texel passes with its bits as they are.
            if [levels, xs, ys, zs].iter().all(|it| it.fraction == 0.0) {
                return self.texel(level as u32, [xs.first, ys.first, zs.first]);
            }
            for (z, z_weight) in zs.weighted() {
                for (y, y_weight) in ys.weighted() {
                    for (x, x_weight) in xs.weighted() {
                        let texel = self.texel(level as u32, [x, y, z])?;
                        let weight = weight * x_weight * y_weight * z_weight;
                        for (sum, lane) in sum.iter_mut().zip(texel) {
                            *sum += f64::from(f32::from_bits(lane)) * weight;
                        }
                    }
                }
            }
        }
        Ok(sum.map(|sum| (sum as f32).to_bits()))
    }

    /// One lane of each of the four texels that a linear filter would blend, anticlockwise from the
    /// lower left.
    pub fn gather(&self, lane: usize) -> Result<Lanes, Fault> {
        // On older GPUs an integer format forces the nearest filter here too, which lacks the
        // half-texel shift.
        let is_integer = self.surface.encoding.format.is_integer();
        let shift = if is_integer && !self.gpu.can(Capability::CentredIntegerGather) {
            0.0
        } else {
            0.5
        };
        let [x, y] = [0, 1].map(|axis| floor(fixed_point(self.position(0, axis)) - shift));
        let [a, b, c, d] = [[x, y + 1, 0], [x + 1, y + 1, 0], [x + 1, y, 0], [x, y, 0]]
            .map(|at| self.texel(0, at));
        Ok([a?, b?, c?, d?].map(|texel| texel[lane]))
    }

    fn scale(&self, value: f64, extent: u32) -> f64 {
        if self.unnormalized {
            value
        } else {
            value * f64::from(extent)
        }
    }

    /// A coordinate in texels.
    #[inline(always)]
    fn position(&self, level: u32, axis: usize) -> f64 {
        const FAR: f64 = (1u64 << 40) as f64;
        // A cube's face runs from 1 to 2.
        let origin = if self.surface.dim == Dim::Cube {
            1.0
        } else {
            0.0
        };
        let position = self.scale(
            f64::from(self.coordinates[axis]) - origin,
            self.surface.size(level)[axis],
        );
        if position.is_nan() {
            0.0
        } else {
            position.clamp(-FAR, FAR)
        }
    }

    #[inline(always)]
    fn taps(&self, level: u32, axis: usize, filter: Filter) -> Taps {
        if axis >= self.surface.dim.axes() {
            return Taps::only(0);
        }
        let position = self.position(level, axis);
        if filter == Filter::Linear {
            return Taps::linear(fixed_point(position) - 0.5);
        }
        let mut index = floor(if self.sampler.truncate {
            position
        } else {
            fixed_point(position)
        });
        if self.is_seamless() {
            index = index.clamp(0, i64::from(self.surface.size(level)[axis]) - 1);
        }
        Taps::only(index)
    }

    fn is_seamless(&self) -> bool {
        self.surface.dim == Dim::Cube && !self.sampler.separate_faces
    }

    /// The layer is cut to a whole number, not rounded, and clamped.
    #[inline(always)]
    fn layer(&self) -> u32 {
        let Surface { dim, layers, .. } = *self.surface;
        if !dim.is_layered() {
            return 0;
        }
        let given = self.coordinates[dim.axes()].floor() as i64;
        if dim != Dim::Cube {
            return given.clamp(0, i64::from(layers) - 1) as u32;
        }
        // The coordinate is 8 × cube + face. Older GPUs raise a negative one to 0 as a whole, which
        // loses the face.
        let given = if self.gpu.can(Capability::NegativeCubeLayers) {
            given
        } else {
            given.max(0)
        };
        let cube = given.div_euclid(8).min(i64::from(layers / 6) - 1).max(0);
        (6 * cube + given.rem_euclid(8).min(5)) as u32
    }

    #[inline(always)]
    fn texel(&self, level: u32, at: [i64; 3]) -> Result<Lanes, Fault> {
        let Surface { encoding, .. } = *self.surface;
        let size = self.surface.size(level);
        let layer = self.layer();
        let place = if self.is_seamless() {
            let (face, [x, y]) = cube::across_edge(layer % 6, [at[0], at[1]], size[0]);
            Place {
                level,
                layer: layer - layer % 6 + face,
                xyz: [x, y, 0],
            }
        } else {
            let modes = self.sampler.address_modes;
            let inside = |axis: usize| modes[axis].apply(at[axis], size[axis]);
            let (Some(x), Some(y), Some(z)) = (inside(0), inside(1), inside(2)) else {
                let border = self
                    .sampler
                    .border
                    .map(|is_one| if is_one { encoding.format.one() } else { 0 });
                return Ok(encoding
                    .swizzle
                    .read(encoding.format, |lane, _| border[lane]));
            };
            Place {
                level,
                layer,
                xyz: [x, y, z],
            }
        };
        encoding.read(self.memory, self.surface.address(place))
    }
}
