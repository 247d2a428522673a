//! A short way for the commonest lookup: a 2D image of one level, with one filter. It gives what
//! [`Lookup`](super::filter::Lookup) gives, and has settled beforehand all that the coordinates do not
//! decide.

use super::format::Lanes;
use super::sampler::{AddressMode, Filter, SamplerState};
use super::surface::{Dim, Encoding, Place, Surface};
use super::taps::{Blend, Taps, in_texels};
use crate::sim::Fault;
use crate::sim::lane::LaneMemory;

struct Axis {
    extent: u32,
    /// Texels for each unit of a coordinate.
    scale: f64,
    mode: AddressMode,
    /// Bytes from one texel to the next.
    stride: u64,
}

pub(super) struct Plane {
    address: u64,
    axes: [Axis; 2],
    encoding: Encoding,
    filter: Filter,
    truncates: bool,
    border: Lanes,
}

impl Plane {
    pub fn new(surface: &Surface, sampler: &SamplerState) -> Option<Plane> {
        let is_plain = surface.dim == Dim::D2
            && surface.levels == 1
            && sampler.mag_filter == sampler.min_filter;
        let origin = Place {
            level: 0,
            layer: 0,
            xyz: [0; 3],
        };
        let address = surface.address(origin).filter(|_| is_plain)?;
        let encoding = surface.encoding;
        let size = surface.size(0);
        let texel = encoding.format.bytes() as u64;
        let axis = |axis: usize, stride| Axis {
            extent: size[axis],
            scale: if sampler.unnormalized {
                1.0
            } else {
                size[axis].into()
            },
            mode: sampler.address_modes[axis],
            stride,
        };
        Some(Plane {
            address,
            axes: [axis(0, texel), axis(1, texel * u64::from(size[0]))],
            encoding,
            filter: sampler.mag_filter.for_format(encoding.format),
            truncates: sampler.truncate,
            border: encoding.border(sampler.border),
        })
    }

    #[inline(always)]
    pub fn sample(&self, memory: &LaneMemory, [x, y]: [f32; 2]) -> Result<Lanes, Fault> {
        let taps = |axis: &Axis, coordinate: f32| {
            let position = in_texels(f64::from(coordinate) * axis.scale);
            Taps::at(position, self.filter, self.truncates)
        };
        let [xs, ys] = [taps(&self.axes[0], x), taps(&self.axes[1], y)];
        if xs.is_single() && ys.is_single() {
            return self.texel(memory, xs.first, ys.first);
        }
        let mut sum = Blend::new();
        for (y, y_weight) in ys.weighted() {
            for (x, x_weight) in xs.weighted() {
                sum.add(self.texel(memory, x, y)?, x_weight * y_weight);
            }
        }
        Ok(sum.lanes())
    }

    #[inline(always)]
    fn texel(&self, memory: &LaneMemory, x: i64, y: i64) -> Result<Lanes, Fault> {
        let offset = |axis: &Axis, index| {
            let index = axis.mode.apply(index, axis.extent)?;
            Some(u64::from(index) * axis.stride)
        };
        match (offset(&self.axes[0], x), offset(&self.axes[1], y)) {
            (Some(x), Some(y)) => {
                let address = self.address.saturating_add(x + y);
                self.encoding.read(memory, Some(address))
            }
            _ => Ok(self.border),
        }
    }
}
