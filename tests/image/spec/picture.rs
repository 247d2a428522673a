//! An image as the specification sees it.

use std::fmt;
use std::ops::Range;

use fastrand::Rng;
use gcnlib::sim::{Geometry, ImageLayout};

use super::{Colour, TexelFormat};

/// A geometry of the image functions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    D1,
    D1Array,
    D1Buffer,
    D2,
    D2Array,
    D2Depth,
    D2ArrayDepth,
    D3,
    Cube,
    CubeArray,
}

impl Shape {
    #[rustfmt::skip]
    pub const ALL: [Shape; 10] = {
        use Shape::*;
        [D1, D1Array, D1Buffer, D2, D2Array, D2Depth, D2ArrayDepth, D3, Cube, CubeArray]
    };

    pub fn axes(self) -> usize {
        match self {
            Shape::D1 | Shape::D1Array | Shape::D1Buffer => 1,
            Shape::D3 => 3,
            _ => 2,
        }
    }

    pub fn is_array(self) -> bool {
        matches!(
            self,
            Shape::D1Array | Shape::D2Array | Shape::D2ArrayDepth | Shape::CubeArray
        )
    }

    pub fn is_depth(self) -> bool {
        matches!(self, Shape::D2Depth | Shape::D2ArrayDepth)
    }

    pub fn is_cube(self) -> bool {
        matches!(self, Shape::Cube | Shape::CubeArray)
    }

    pub fn faces(self) -> u32 {
        if self.is_cube() { 6 } else { 1 }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub level: u32,
    pub layer: u32,
    pub face: u32,
    pub xyz: [u32; 3],
}

/// The texels that follow each row and each slice of level 0, and belong to no place.
#[derive(Clone, Copy, Debug)]
pub struct Padding {
    pub row: usize,
    pub slice: usize,
}

#[derive(Clone)]
pub struct Picture {
    pub shape: Shape,
    pub format: TexelFormat,
    /// Of level 0.
    pub size: [u32; 3],
    pub stored_levels: u32,
    pub stored_layers: u32,
    /// The levels and layers that a kernel sees, and counts from 0.
    pub levels: Range<u32>,
    pub layers: Range<u32>,
    pub padding: Option<Padding>,
    /// Level after level, layer after layer, face after face.
    pub texels: Vec<u8>,
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} with the padding {:?}", self.layout(), self.padding)
    }
}

impl Picture {
    pub fn new(
        shape: Shape,
        format: TexelFormat,
        size: [u32; 3],
        layers: u32,
        levels: u32,
        rng: &mut Rng,
    ) -> Picture {
        Picture::outline(shape, format, size, layers, levels).filled(rng)
    }

    pub fn blank(
        shape: Shape,
        format: TexelFormat,
        size: [u32; 3],
        layers: u32,
        levels: u32,
    ) -> Picture {
        let outline = Picture::outline(shape, format, size, layers, levels);
        Picture {
            texels: vec![0; outline.byte_count()],
            ..outline
        }
    }

    pub fn filled(self, rng: &mut Rng) -> Picture {
        let count = self.byte_count() / self.format.size();
        Picture {
            texels: self.format.random_texels(count, rng),
            ..self
        }
    }

    /// A picture like this one, with gaps in which there are other texels. A buffer has none.
    pub fn padded(self, rng: &mut Rng) -> Picture {
        let padding = Padding {
            row: rng.usize(1..4),
            slice: rng.usize(1..8),
        };
        let padding = (self.shape != Shape::D1Buffer).then_some(padding);
        Picture { padding, ..self }.filled(rng)
    }

    /// It has no texels. What `shape` lacks, of the axes, layers and levels, is dropped.
    pub fn outline(
        shape: Shape,
        format: TexelFormat,
        mut size: [u32; 3],
        layers: u32,
        levels: u32,
    ) -> Picture {
        size[shape.axes()..].fill(1);
        if shape.is_cube() {
            size[1] = size[0];
        }
        let layers = if shape.is_array() { layers } else { 1 };
        let levels = if shape == Shape::D1Buffer { 1 } else { levels };
        Picture {
            shape,
            format,
            size,
            stored_levels: levels,
            stored_layers: layers,
            levels: 0..levels,
            layers: 0..layers,
            padding: None,
            texels: Vec::new(),
        }
    }

    pub fn layout(&self) -> ImageLayout {
        let [width, height, depth] = self.size;
        let layers = self.stored_layers;
        let geometry = match self.shape {
            Shape::D1 => Geometry::D1 { width },
            Shape::D1Array => Geometry::D1Array { width, layers },
            Shape::D1Buffer => Geometry::D1Buffer { width },
            Shape::D2 | Shape::D2Depth => Geometry::D2 { width, height },
            Shape::D2Array | Shape::D2ArrayDepth => Geometry::D2Array {
                width,
                height,
                layers,
            },
            Shape::D3 => Geometry::D3 {
                width,
                height,
                depth,
            },
            Shape::Cube | Shape::CubeArray => Geometry::Cube {
                side: width,
                layers,
            },
        };
        let layout =
            ImageLayout::new(geometry, self.format.0, self.format.1).mip_levels(self.stored_levels);
        let is_whole = (&self.levels, &self.layers) == (&(0..self.stored_levels), &(0..layers));
        match is_whole {
            true => layout,
            false => layout.view(self.levels.clone(), self.layers.clone()),
        }
    }

    fn stored_size(&self, level: u32) -> [u32; 3] {
        self.size.map(|n| 1.max(n / 2u32.pow(level)))
    }

    /// The bytes from row to row and from slice to slice, in a stored level.
    pub fn pitches(&self, level: u32) -> [usize; 2] {
        let [width, height, _] = self.stored_size(level).map(|n| n as usize);
        let padding = self.padding.filter(|_| level == 0);
        let row = width + padding.map_or(0, |it| it.row);
        let slice = row * height + padding.map_or(0, |it| it.slice);
        [row, slice].map(|texels| texels * self.format.size())
    }

    fn bytes_below(&self, level: u32) -> usize {
        let bytes_in = |level| {
            let slices = self.stored_size(level)[2] * self.stored_layers * self.shape.faces();
            slices as usize * self.pitches(level)[1]
        };
        (0..level).map(bytes_in).sum()
    }

    pub fn byte_count(&self) -> usize {
        self.bytes_below(self.stored_levels)
    }

    pub fn size_at(&self, level: u32) -> [u32; 3] {
        self.stored_size(self.levels.start + level)
    }

    pub fn level_count(&self) -> u32 {
        self.levels.len() as u32
    }

    pub fn layer_count(&self) -> u32 {
        self.layers.len() as u32
    }

    /// Every texel that a kernel sees.
    pub fn places(&self) -> Vec<Place> {
        let faces = self.shape.faces();
        let mut places = Vec::new();
        for level in 0..self.level_count() {
            let [width, height, depth] = self.size_at(level);
            for slice in 0..self.layer_count() * faces {
                places.extend((0..width * height * depth).map(|index| Place {
                    level,
                    layer: slice / faces,
                    face: slice % faces,
                    xyz: [
                        index % width,
                        index / width % height,
                        index / width / height,
                    ],
                }));
            }
        }
        places
    }

    pub fn random_place(&self, level: u32, rng: &mut Rng) -> Place {
        let xyz = self.size_at(level).map(|n| rng.u32(..n));
        Place {
            level,
            layer: rng.u32(..self.layer_count()),
            face: rng.u32(..self.shape.faces()),
            xyz,
        }
    }

    pub fn bytes(
        &self,
        Place {
            level,
            layer,
            face,
            xyz: [x, y, z],
        }: Place,
    ) -> Range<usize> {
        let depth = self.size_at(level)[2];
        let level = self.levels.start + level;
        let slice = ((self.layers.start + layer) * self.shape.faces() + face) * depth + z;
        let [row_pitch, slice_pitch] = self.pitches(level);
        let size = self.format.size();
        let start = self.bytes_below(level)
            + slice as usize * slice_pitch
            + y as usize * row_pitch
            + x as usize * size;
        start..start + size
    }

    pub fn read(&self, place: Place) -> Colour {
        self.format.read(&self.texels[self.bytes(place)])
    }

    pub fn write(&mut self, place: Place, colour: Colour) {
        let bytes = self.bytes(place);
        self.texels[bytes].copy_from_slice(&self.format.write(colour));
    }
}
