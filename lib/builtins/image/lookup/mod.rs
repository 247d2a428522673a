//! A sampler in ordinary instructions, by the formulas of OpenCL's specification. It works on any
//! source of [`Texels`].
//!
//! Whatever a coordinate is, every index is clamped as an integer before it makes an address. The
//! branches here are on the sampler, so a wave that shares one takes them together.

mod axis;
mod blend;
mod cube;

use super::read::{Detail, Read};
use super::shape::{FACES, SLICE, Shape};
use super::{descriptor, sampler};
use crate::builtins::prelude::*;
use axis::{Axis, Index, nearest_layer};
pub(super) use blend::{blend_any, weighted_sum};

/// One mip level of an image, and a way to fetch from it. Sizes, levels and places are `uint`s.
pub(super) trait Texels: Copy {
    /// The width, the height and the number of slices: the depth, the layers or the faces. Only
    /// the shape's [dimensions](Shape::dimensions) count.
    fn size(self) -> [Val; 3];

    fn levels(self) -> Val;

    /// `lod` within the limits of `sampler`, if the samplers of such images have any.
    fn limit_lod(sampler: Val, lod: Val) -> Val;

    /// From the first level to another that the image has.
    fn at_level(self, level: Val) -> Self;

    /// The address of the texel at a column, row and slice within the [size](Texels::size).
    fn locate(self, place: [Val; 3]) -> Val;

    fn or_border(self, address: Val, is_border: Val) -> Val;

    /// The blend of the 1, 2, 4 or 8 texels at `addresses`, as a `float4`: see [`blend_any`].
    fn blend(self, addresses: &[Val], fractions: &[Val]) -> Val;
}

/// The `size` of an image, `levels` further on. Layers and faces stay as many as they are.
pub(super) fn shrunk(shape: &Shape, mut size: [Val; 3], levels: impl Operand) -> [Val; 3] {
    for extent in &mut size[..shape.axes as usize] {
        *extent = (*extent >> levels).max(1);
    }
    size
}

/// Where a read falls, on whatever level.
struct Point {
    /// One coordinate for each axis.
    along: Vec<Val>,
    /// The layer or the face, which the image has.
    slice: Option<Val>,
}

/// One read from one level.
#[derive(Clone, Copy)]
pub(super) struct Lookup<T> {
    read: Read,
    texels: T,
}

impl<T: Texels> Lookup<T> {
    pub fn new(read: Read, texels: T) -> Self {
        // Under fast math a NaN is poison, and so would be any address that was chosen by it.
        let coord = read.coord.freeze();
        let read = Read { coord, ..read };
        Lookup { read, texels }
    }

    pub fn sample(self) -> Val {
        let point = self.point();
        match self.read.detail {
            Detail::FirstLevel => self.filtered(&point),
            Detail::Given(lod) => self.among_levels(&point, lod),
            Detail::Gradients(gradients) => self.among_levels(&point, self.lod(gradients)),
        }
    }

    /// OpenCL allows only a nearest sampler that counts in texels, and does not repeat.
    pub fn sample_at_integers(self) -> Val {
        let Read { shape, coord, .. } = self.read;
        let layer = || {
            let last = self.slices().signed() - 1;
            coord.lane(shape.axes).clamp(0, last).unsigned()
        };
        let along = self.axes().zip(coord.lanes());
        let indices: Vec<_> = along.map(|(axis, number)| vec![axis.at(number)]).collect();
        let addresses = self.addresses(&indices, shape.layered.then(layer));
        self.texels.blend(&addresses, &[])
    }

    /// One channel of the four texels that a linear filter would blend, anticlockwise from the
    /// lower left.
    pub fn gather(self, channel: u32) -> Val {
        let (corners, _) = self.footprint(&self.point());
        vector([2, 3, 1, 0].map(|corner| self.texels.blend(&[corners[corner]], &[]).lane(channel)))
    }

    fn slices(self) -> Val {
        self.texels.size()[SLICE]
    }

    fn axes(self) -> impl Iterator<Item = Axis> {
        let Read { shape, sampler, .. } = self.read;
        let size = self.texels.size();
        (0..shape.axes).map(move |axis| {
            let extent = size[axis as usize];
            if shape.is_cube() {
                Axis::of_a_face(extent)
            } else {
                Axis::new(sampler, axis, extent)
            }
        })
    }

    fn point(self) -> Point {
        let Read { shape, coord, .. } = self.read;
        if !shape.is_cube() {
            let layer = || nearest_layer(coord.lane(shape.axes), self.slices());
            return Point {
                along: coord.lanes().take(shape.axes as usize).collect(),
                slice: shape.layered.then(layer),
            };
        }
        let (face, along) = cube::project([0, 1, 2].map(|axis| coord.lane(axis)));
        let slice = if shape.layered {
            nearest_layer(coord.lane(3), self.slices() / FACES) * FACES + face
        } else {
            face
        };
        Point {
            along: along.into(),
            slice: Some(slice),
        }
    }

    /// The texels at each combination of `indices`, which has one or two for each axis. The column
    /// changes fastest.
    fn addresses(self, indices: &[Vec<Index>], slice: Option<Val>) -> Vec<Val> {
        let corners = blend::combinations(indices);
        let locate = |corner: &Vec<Index>| {
            let mut place = [U32.lit(0); 3];
            place[SLICE] = slice.unwrap_or(place[SLICE]);
            for (dimension, index) in corner.iter().enumerate() {
                place[dimension] = index.clamped;
            }
            self.texels.locate(place)
        };
        let clamped: Vec<_> = corners.iter().map(locate).collect();

        let or_border = |(corner, &address): (&Vec<Index>, _)| {
            let along = self.axes().zip(corner);
            let is_border = any(along.map(|(axis, &index)| axis.is_border(index)));
            self.texels.or_border(address, is_border)
        };
        replace_when(
            any(self.axes().map(Axis::has_border)),
            clamped.clone(),
            || corners.iter().zip(&clamped).map(or_border).collect(),
        )
    }

    /// The texels that a linear filter blends, and how far the point lies between them on each
    /// axis.
    fn footprint(self, point: &Point) -> (Vec<Val>, Vec<Val>) {
        let (pairs, fractions): (Vec<_>, _) = self
            .axes()
            .zip(&point.along)
            .map(|(axis, &coordinate)| axis.linear(coordinate))
            .unzip();
        (self.addresses(&pairs, point.slice), fractions)
    }

    fn filtered(self, point: &Point) -> Val {
        let linear = || {
            let (addresses, fractions) = self.footprint(point);
            self.texels.blend(&addresses, &fractions)
        };
        let nearest = || {
            let along = self.axes().zip(&point.along);
            let indices: Vec<_> = along.map(|(axis, &at)| vec![axis.nearest(at)]).collect();
            let addresses = self.addresses(&indices, point.slice);
            self.texels.blend(&addresses, &[])
        };
        branch(sampler::is_linear(self.read.sampler), linear, nearest)
    }

    /// log2 of the longer gradient, in texels of the first level.
    fn lod(self, gradients: [Val; 2]) -> Val {
        let [x, y] = gradients.map(|gradient| {
            let slopes = self.axes().zip(gradient.lanes());
            let in_texels = slopes.map(|(axis, slope)| axis.in_texels(slope));
            in_texels.fold(F32.lit(0), |sum, slope| slope.mad(slope, sum))
        });
        amdgcn::log2(x.max(y)) * 0.5
    }

    /// Reads the level nearest to `lod`, or blends the two around it. A loop does the second, so
    /// that the filters' code stands once.
    fn among_levels(self, point: &Point, lod: Val) -> Val {
        let Lookup { read, texels } = self;
        let last = texels.levels() - 1;
        let lod = T::limit_lod(read.sampler, lod).clamp(0, last.cast(F32));
        let lod = select(sampler::uses_levels(read.sampler), lod, 0);
        let blends = sampler::blends_levels(read.sampler) & !descriptor::holds_integers(read.image);
        let finer = select(blends, lod, lod + 0.5).floor();
        let fraction = lod - finer;

        let start = (U32.lit(0), F32.x(4).zero());
        let (_, color) = repeat_until(start, |(step, before)| {
            let level = (finer.cast_unsaturated(U32) + step).min(last);
            let texels = texels.at_level(level);
            let color = Lookup { read, texels }.filtered(point);
            // A level of no weight must not bring in its infinities.
            let blended = weighted_sum(&[before, color], &[fraction], |color| color);
            let blended = select(fraction.gt(0), blended, before);
            let is_first = step.eq(0);
            (
                (step + 1, select(is_first, color, blended)),
                !(is_first & blends),
            )
        });
        color
    }
}

fn any(conditions: impl Iterator<Item = Val>) -> Val {
    conditions.fold(BOOL.lit(false), |any, condition| any | condition)
}
