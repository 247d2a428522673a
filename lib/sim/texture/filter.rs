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
    (value * 256.0).round_ties_even() / 256.0
}

/// The one or two texels that a filter takes on an axis, with their weights.
type Taps = Vec<(i64, f64)>;

fn linear_taps(position: f64) -> Taps {
    let low = position.floor();
    let fraction = position - low;
    let mut taps = vec![(low as i64, 1.0 - fraction), (low as i64 + 1, fraction)];
    // A neighbour of no weight must not bring its infinity or NaN in.
    taps.retain(|&(_, weight)| weight > 0.0);
    taps
}

/// One read through a sampler.
pub(super) struct Lookup<'a> {
    pub gpu: Gpu,
    pub memory: &'a LaneMemory<'a>,
    pub surface: Surface,
    pub sampler: SamplerState,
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

    pub fn sample(&self, lod: f64) -> Result<Lanes, Fault> {
        let SamplerState {
            mag_filter,
            min_filter,
            z_filter,
            mip_filter,
            lod_limits: [least, most],
            ..
        } = self.sampler;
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
            None => vec![(0, 1.0)],
            Some(Filter::Nearest) => vec![(lod.round() as i64, 1.0)],
            Some(Filter::Linear) => linear_taps(lod),
        };
        let mut texels = Vec::new();
        for (level, weight) in levels {
            let [xs, ys, zs] = [0, 1, 2].map(|axis| self.taps(level as u32, axis, filters[axis]));
            for &(z, z_weight) in &zs {
                for &(y, y_weight) in &ys {
                    for &(x, x_weight) in &xs {
                        texels.push((
                            self.texel(level as u32, [x, y, z])?,
                            weight * x_weight * y_weight * z_weight,
                        ));
                    }
                }
            }
        }
        if let [(only, _)] = texels[..] {
            return Ok(only);
        }
        Ok(std::array::from_fn(|lane| {
            let sum: f64 = texels
                .iter()
                .map(|(texel, weight)| f64::from(f32::from_bits(texel[lane])) * weight)
                .sum();
            (sum as f32).to_bits()
        }))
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
        let [x, y] =
            [0, 1].map(|axis| (fixed_point(self.position(0, axis)) - shift).floor() as i64);
        let [a, b, c, d] = [[x, y + 1, 0], [x + 1, y + 1, 0], [x + 1, y, 0], [x, y, 0]]
            .map(|at| self.texel(0, at));
        Ok([a?, b?, c?, d?].map(|texel| texel[lane]))
    }

    fn scale(&self, value: f64, extent: u32) -> f64 {
        if self.sampler.unnormalized {
            value
        } else {
            value * f64::from(extent)
        }
    }

    /// A coordinate in texels.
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

    fn taps(&self, level: u32, axis: usize, filter: Filter) -> Taps {
        if axis >= self.surface.dim.axes() {
            return vec![(0, 1.0)];
        }
        let position = self.position(level, axis);
        if filter == Filter::Linear {
            return linear_taps(fixed_point(position) - 0.5);
        }
        let mut index = if self.sampler.truncate {
            position
        } else {
            fixed_point(position)
        }
        .floor() as i64;
        if self.is_seamless() {
            index = index.clamp(0, i64::from(self.surface.size(level)[axis]) - 1);
        }
        vec![(index, 1.0)]
    }

    fn is_seamless(&self) -> bool {
        self.surface.dim == Dim::Cube && !self.sampler.separate_faces
    }

    /// The layer is cut to a whole number, not rounded, and clamped.
    fn layer(&self) -> u32 {
        let Surface { dim, layers, .. } = self.surface;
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

    fn texel(&self, level: u32, at: [i64; 3]) -> Result<Lanes, Fault> {
        let Surface { encoding, .. } = self.surface;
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
            let [Some(x), Some(y), Some(z)] =
                [0, 1, 2].map(|axis| modes[axis].apply(at[axis], size[axis]))
            else {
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
