//! An image's kind and size, and where a region of it lies.
//!
//! Here every image has columns, rows and slices, and the layers of an array are its slices. In
//! OpenCL's coordinates those of a 1D array come second.

use std::array::from_fn;

use gcnlib::sim::Geometry;
use opencl_sys::*;

use crate::device::limits::{IMAGE_3D_SIDE, IMAGE_BUFFER, IMAGE_LAYERS, IMAGE_SIDE};
use crate::error::{Result, require};
use crate::mem::{Block, Pitches};

/// One of OpenCL's image types.
pub struct Kind {
    pub code: cl_mem_object_type,
    /// The dimensions of a layer.
    pub axes: usize,
    pub is_array: bool,
    largest_side: usize,
}

const fn kind(code: cl_mem_object_type, axes: usize, is_array: bool, largest_side: usize) -> Kind {
    Kind {
        code,
        axes,
        is_array,
        largest_side,
    }
}

const KINDS: &[Kind] = &[
    kind(CL_MEM_OBJECT_IMAGE1D, 1, false, IMAGE_SIDE),
    kind(CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, false, IMAGE_BUFFER),
    kind(CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true, IMAGE_SIDE),
    kind(CL_MEM_OBJECT_IMAGE2D, 2, false, IMAGE_SIDE),
    kind(CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true, IMAGE_SIDE),
    kind(CL_MEM_OBJECT_IMAGE3D, 3, false, IMAGE_3D_SIDE),
];

impl Kind {
    pub fn find(code: cl_mem_object_type) -> Option<&'static Kind> {
        KINDS.iter().find(|kind| kind.code == code)
    }

    pub fn has_slices(&self) -> bool {
        self.is_array || self.axes == 3
    }

    fn coordinates(&self) -> usize {
        self.axes + usize::from(self.is_array)
    }

    /// OpenCL's coordinates as a column, a row and a slice.
    fn arrange(&self, [x, y, z]: [usize; 3]) -> [usize; 3] {
        if self.code == CL_MEM_OBJECT_IMAGE1D_ARRAY {
            [x, z, y]
        } else {
            [x, y, z]
        }
    }
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub kind: &'static Kind,
    /// The columns, rows and slices of the first mip level.
    pub size: [usize; 3],
    /// As the application gave it: 0 and 1 both mean one level.
    pub mip_levels: cl_uint,
}

/// A box of texels within a mip level.
#[derive(Clone, Copy)]
pub struct Region {
    pub level: u32,
    pub origin: [usize; 3],
    pub size: [usize; 3],
}

impl Region {
    /// Where it lies in a level that has these `pitches`, and begins at the offset `base`.
    pub fn block(&self, texel: usize, base: usize, pitches: Pitches) -> Result<Block> {
        let [x, y, z] = self.origin;
        let [width, height, depth] = self.size;
        let origin = [base + x * texel, y, z];
        Block::new(origin, [width * texel, height, depth], pitches)
    }
}

impl Shape {
    pub fn new(description: &cl_image_desc) -> Result<Shape> {
        let kind = Kind::find(description.image_type).ok_or(CL_INVALID_IMAGE_DESCRIPTOR)?;
        let sides = [
            description.image_width,
            description.image_height,
            description.image_depth,
        ];
        let sides = &sides[..kind.axes];
        let fits = |side: &usize| (1..=kind.largest_side).contains(side);
        require(sides.iter().all(fits), CL_INVALID_IMAGE_SIZE)?;
        let mut size = from_fn(|axis| sides.get(axis).copied().unwrap_or(1));
        if kind.is_array {
            size[2] = description.image_array_size;
            require((1..=IMAGE_LAYERS).contains(&size[2]), CL_INVALID_IMAGE_SIZE)?;
        }
        let most_levels = match kind.code {
            CL_MEM_OBJECT_IMAGE1D_BUFFER => 1,
            // A smaller image may have as many. Its last levels then have one texel.
            _ => IMAGE_SIDE.ilog2() + 1,
        };
        let mip_levels = description.num_mip_levels;
        let is_valid = mip_levels <= most_levels && description.num_samples == 0;
        require(is_valid, CL_INVALID_IMAGE_DESCRIPTOR)?;
        Ok(Shape {
            kind,
            size,
            mip_levels,
        })
    }

    pub fn one_texel(kind: &'static Kind) -> Shape {
        Shape {
            kind,
            size: [1; 3],
            mip_levels: 0,
        }
    }

    pub fn levels(&self) -> u32 {
        self.mip_levels.max(1)
    }

    pub fn whole(&self, level: u32) -> Region {
        let shrinks = |axis| axis < self.kind.axes;
        let side = |axis| self.size[axis] >> if shrinks(axis) { level } else { 0 };
        Region {
            level,
            origin: [0; 3],
            size: from_fn(|axis| side(axis).max(1)),
        }
    }

    /// The texels of the levels before `level`.
    pub fn texels_before(&self, level: u32) -> usize {
        let texels = |level| self.whole(level).size.iter().product::<usize>();
        (0..level).map(texels).sum()
    }

    /// How many numbers a call's origin has. A mip level follows the last coordinate.
    pub fn origin_length(&self) -> usize {
        match self.levels() {
            1 => 3,
            _ => 3.max(self.kind.coordinates() + 1),
        }
    }

    /// Checks the origin and the region of a call.
    pub fn region(&self, origin: &[usize], size: [usize; 3]) -> Result<Region> {
        let mut origin = origin.to_vec();
        let level = match self.levels() {
            1 => 0,
            _ => std::mem::take(&mut origin[self.kind.coordinates()]),
        };
        require(level < self.levels() as usize, CL_INVALID_MIP_LEVEL)?;
        let origin = self.kind.arrange(from_fn(|axis| origin[axis]));
        let size = self.kind.arrange(size);
        let whole = self.whole(level as u32);
        let room = |axis: usize| whole.size[axis].saturating_sub(origin[axis]);
        let fits = (0..3).all(|axis| (1..=room(axis)).contains(&size[axis]));
        require(fits, CL_INVALID_VALUE)?;
        Ok(Region {
            origin,
            size,
            ..whole
        })
    }

    pub fn geometry(&self) -> Geometry {
        let [width, height, depth] = self.size.map(|side| side as u32);
        let layers = depth;
        match self.kind.code {
            CL_MEM_OBJECT_IMAGE1D => Geometry::D1 { width },
            CL_MEM_OBJECT_IMAGE1D_BUFFER => Geometry::D1Buffer { width },
            CL_MEM_OBJECT_IMAGE1D_ARRAY => Geometry::D1Array { width, layers },
            CL_MEM_OBJECT_IMAGE2D => Geometry::D2 { width, height },
            CL_MEM_OBJECT_IMAGE2D_ARRAY => Geometry::D2Array {
                width,
                height,
                layers,
            },
            _ => Geometry::D3 {
                width,
                height,
                depth,
            },
        }
    }
}
