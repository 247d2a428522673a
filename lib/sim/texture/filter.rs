//! Sampling: from float coordinates to a level, a footprint of texels, and their weighted sum.

use super::cube;
use super::format::Lanes;
use super::sampler::{Filter, SamplerState};
use super::surface::{Dim, Place, Surface};
use super::taps::{Blend, Taps, fixed_point, floor, in_texels};
use crate::sim::Fault;
use crate::sim::lane::LaneMemory;
use crate::target::{Capability, Gpu};

/// One read through a sampler.
pub(super) struct Lookup<'a> {
    pub gpu: Gpu,
    pub memory: &'a LaneMemory<'a>,
    pub surface: &'a Surface,
    pub sampler: &'a SamplerState,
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
        } = *self.sampler;
        let lod = fixed_point(lod.max(least).min(most));
        let usable = |filter: Filter| filter.for_format(self.surface.encoding.format);
        let across = usable(if lod > 0.0 { min_filter } else { mag_filter });
        let filters = [across, across, z_filter.map_or(across, usable)];

        let lod = lod.min((self.surface.levels - 1).into());
        let levels = match mip_filter.map(usable) {
            None => Taps::only(0),
            Some(Filter::Nearest) => Taps::only((lod + 0.5) as i64),
            Some(Filter::Linear) => Taps::linear(lod),
        };
        let mut sum = Blend::new();
        for (level, weight) in levels.weighted() {
            let taps = |axis| self.taps(level as u32, axis, filters[axis]);
            let [xs, ys, zs] = [taps(0), taps(1), taps(2)];
            if [levels, xs, ys, zs].iter().all(Taps::is_single) {
                return self.texel(level as u32, [xs.first, ys.first, zs.first]);
            }
            for (z, z_weight) in zs.weighted() {
                for (y, y_weight) in ys.weighted() {
                    for (x, x_weight) in xs.weighted() {
                        let texel = self.texel(level as u32, [x, y, z])?;
                        sum.add(texel, weight * x_weight * y_weight * z_weight);
                    }
                }
            }
        }
        Ok(sum.lanes())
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
        if self.sampler.unnormalized {
            value
        } else {
            value * f64::from(extent)
        }
    }

    /// A coordinate in texels.
    fn position(&self, level: u32, axis: usize) -> f64 {
        // A cube's face runs from 1 to 2.
        let origin = if self.surface.dim == Dim::Cube {
            1.0
        } else {
            0.0
        };
        let coordinate = f64::from(self.coordinates[axis]) - origin;
        in_texels(self.scale(coordinate, self.surface.size(level)[axis]))
    }

    fn taps(&self, level: u32, axis: usize, filter: Filter) -> Taps {
        if axis >= self.surface.dim.axes() {
            return Taps::only(0);
        }
        let mut taps = Taps::at(self.position(level, axis), filter, self.sampler.truncate);
        if filter == Filter::Nearest && self.is_seamless() {
            let last = i64::from(self.surface.size(level)[axis]) - 1;
            taps.first = taps.first.clamp(0, last);
        }
        taps
    }

    fn is_seamless(&self) -> bool {
        self.surface.dim == Dim::Cube && !self.sampler.separate_faces
    }

    /// The layer is cut to a whole number, not rounded, and clamped.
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
                return Ok(encoding.border(self.sampler.border));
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
