//! The specification's "Image Addressing and Filtering". OpenCL has no cubes or gathers, and leaves
//! the choice of a mip level to OpenGL: those follow OpenGL 4.6.

use gcnlib::sim::Filter;

use super::{Colour, Picture, Place};

/// The values are those of `CLK_ADDRESS_*`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Addressing {
    None = 0,
    ClampToEdge = 2,
    Clamp = 4,
    Repeat = 6,
    MirroredRepeat = 8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    pub normalized: bool,
    pub addressing: Addressing,
    /// For y and z, if they differ from x. HIP's textures have this, and OpenCL's samplers do not.
    pub later_axes: Option<[Addressing; 2]>,
    pub filter: Filter,
    pub mip_filter: Filter,
}

impl Sampling {
    /// Every sampler that a program can declare.
    pub fn all() -> Vec<Sampling> {
        use Addressing::*;
        let mut all = Vec::new();
        for addressing in [None, ClampToEdge, Clamp, Repeat, MirroredRepeat] {
            for normalized in [false, true] {
                if normalized || !matches!(addressing, Repeat | MirroredRepeat) {
                    let with = |filter| Sampling {
                        normalized,
                        addressing,
                        later_axes: Option::None,
                        filter,
                        mip_filter: Filter::Nearest,
                    };
                    all.extend([Filter::Nearest, Filter::Linear].map(with));
                }
            }
        }
        all
    }

    /// The sampler that treats every axis as this one treats `axis`.
    pub fn on_axis(self, axis: usize) -> Sampling {
        let [y, z] = self.later_axes.unwrap_or([self.addressing; 2]);
        Sampling {
            addressing: [self.addressing, y, z][axis],
            later_axes: None,
            ..self
        }
    }

    /// The initializer of a `sampler_t`.
    pub fn bits(self) -> u32 {
        u32::from(self.normalized)
            | self.addressing as u32
            | if self.filter == Filter::Linear {
                0x20
            } else {
                0x10
            }
    }
}

/// One read through a sampler. A result is `None` where it is undefined, or hangs on less than
/// `margin`.
pub struct Lookup<'a> {
    pub picture: &'a Picture,
    pub sampling: Sampling,
    /// The axes, or a cube's direction; then the layer.
    pub coordinates: [f64; 4],
    /// How near, in texels, a coordinate may come to a place where the result jumps.
    pub margin: f64,
}

/// How near a level of detail may come to the middle between two levels, at the least.
const LOD_MARGIN: f64 = 1.0 / 65536.0;

impl Lookup<'_> {
    fn on_axis(&self, axis: usize) -> Self {
        Lookup {
            sampling: self.sampling.on_axis(axis),
            ..*self
        }
    }

    /// The face, and s, t and r.
    fn point(&self) -> (u32, [f64; 3]) {
        let [x, y, z, _] = self.coordinates;
        if !self.picture.shape.is_cube() {
            return (0, [x, y, z]);
        }
        let faces = [
            (x, -z, -y),
            (-x, z, -y),
            (y, x, z),
            (-y, x, -z),
            (z, x, -y),
            (-z, -x, -y),
        ];
        let (face, (major, s, t)) = (0..)
            .zip(faces)
            .max_by(|a, b| a.1.0.total_cmp(&b.1.0))
            .unwrap();
        (
            face,
            [(s / major + 1.0) / 2.0, (t / major + 1.0) / 2.0, 0.0],
        )
    }

    fn layer(&self) -> u32 {
        let shape = self.picture.shape;
        let given = if shape.is_array() {
            self.coordinates[shape.axes() + usize::from(shape.is_cube())]
        } else {
            0.0
        };
        given
            .round_ties_even()
            .clamp(0.0, f64::from(self.picture.layer_count() - 1)) as u32
    }

    fn floor(&self, u: f64) -> Option<i64> {
        ((u - u.round()).abs() >= self.margin).then_some(u.floor() as i64)
    }

    /// The specification's u, for a size of `w`.
    fn unnormalize(&self, s: f64, w: i64) -> f64 {
        match self.sampling.addressing {
            Addressing::Repeat => (s - s.floor()) * w as f64,
            Addressing::MirroredRepeat => (s - 2.0 * (0.5 * s).round_ties_even()).abs() * w as f64,
            _ if self.sampling.normalized => s * w as f64,
            _ => s,
        }
    }

    /// The specification's `address_mode`. An index of -1 or `w` is the border.
    fn address(&self, i: i64, w: i64) -> Option<i64> {
        let inside = (0..w).contains(&i).then_some(i);
        match self.sampling.addressing {
            // Whether a filter crosses to the next face is up to the sampler's maker.
            _ if self.picture.shape.is_cube() => inside,
            Addressing::None => inside,
            Addressing::ClampToEdge | Addressing::MirroredRepeat => Some(i.clamp(0, w - 1)),
            Addressing::Clamp => Some(i.clamp(-1, w)),
            Addressing::Repeat => Some((i + w) % w),
        }
    }

    /// The indices on one axis, with their weights.
    fn footprint(&self, s: f64, w: i64) -> Option<Vec<(i64, f64)>> {
        let u = self.unnormalize(s, w);
        if self.sampling.filter == Filter::Nearest {
            return Some(vec![(self.address(self.floor(u)?, w)?, 1.0)]);
        }
        let i0 = (u - 0.5).floor() as i64;
        let a = (u - 0.5).rem_euclid(1.0);
        Some(vec![
            (self.address(i0, w)?, 1.0 - a),
            (self.address(i0 + 1, w)?, a),
        ])
    }

    fn texel(&self, level: u32, face: u32, ijk: [i64; 3]) -> Colour {
        let size = self.picture.size_at(level);
        if (0..3).any(|axis| !(0..size[axis].into()).contains(&ijk[axis])) {
            return self.picture.format.border();
        }
        self.picture.read(Place {
            level,
            layer: self.layer(),
            face,
            xyz: ijk.map(|i| i as u32),
        })
    }

    pub fn at_level(&self, level: u32) -> Option<Colour> {
        let (face, point) = self.point();
        let size = self.picture.size_at(level);
        let mut corners = vec![([0; 3], 1.0)];
        for axis in 0..self.picture.shape.axes() {
            let footprint = self
                .on_axis(axis)
                .footprint(point[axis], size[axis].into())?;
            let spread = |(mut ijk, weight): ([i64; 3], f64)| {
                footprint.iter().map(move |&(i, share)| {
                    ijk[axis] = i;
                    (ijk, weight * share)
                })
            };
            corners = corners.into_iter().flat_map(spread).collect();
        }
        Some(blend(
            corners
                .into_iter()
                .map(|(ijk, weight)| (self.texel(level, face, ijk), weight)),
        ))
    }

    pub fn at_lod(&self, lod: f64) -> Option<Colour> {
        let lod = lod.clamp(0.0, f64::from(self.picture.level_count() - 1));
        if self.sampling.mip_filter == Filter::Nearest {
            let is_clear = (lod.fract() - 0.5).abs() >= self.margin.max(LOD_MARGIN);
            return self.at_level(is_clear.then_some(lod.round() as u32)?);
        }
        let [finer, coarser] = [lod.floor(), lod.ceil()].map(|level| self.at_level(level as u32));
        Some(blend([
            (finer?, 1.0 - lod.fract()),
            (coarser?, lod.fract()),
        ]))
    }

    /// The level of detail for two gradients in normalized coordinates.
    pub fn lod(&self, dx: [f64; 4], dy: [f64; 4]) -> f64 {
        let size = self.picture.size_at(0);
        let squared = |d: [f64; 4]| -> f64 {
            (0..self.picture.shape.axes())
                .map(|axis| (d[axis] * f64::from(size[axis])).powi(2))
                .sum()
        };
        squared(dx).max(squared(dy)).log2() / 2.0
    }

    pub fn gather(&self, component: usize) -> Option<Colour> {
        let [columns, rows] = [0, 1].map(|axis| {
            let lookup = self.on_axis(axis);
            let s = self.coordinates[axis];
            let w = self.picture.size_at(0)[axis].into();
            let i0 = self.floor(lookup.unnormalize(s, w) - 0.5)?;
            let pair = [lookup.address(i0, w)?, lookup.address(i0 + 1, w)?];
            // The formula for u folds a mirrored tile over, but the results keep the order of the
            // unfolded plane.
            let folded = lookup.sampling.addressing == Addressing::MirroredRepeat
                && s.rem_euclid(2.0) >= 1.0;
            Some(if folded { [pair[1], pair[0]] } else { pair })
        });
        let [i0, i1] = columns?;
        let [j0, j1] = rows?;
        Some(
            [[i0, j1, 0], [i1, j1, 0], [i1, j0, 0], [i0, j0, 0]]
                .map(|ijk| self.texel(0, 0, ijk)[component]),
        )
    }
}

fn blend(parts: impl IntoIterator<Item = (Colour, f64)>) -> Colour {
    parts.into_iter().fold([0.0; 4], |sum, (colour, weight)| {
        std::array::from_fn(|i| sum[i] + weight * colour[i])
    })
}
