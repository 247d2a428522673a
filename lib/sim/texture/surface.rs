//! An image or a buffer as its descriptor describes it, and single texels in it.
//!
//! The layout in memory is the model's own, since hardware tiles its images in ways that no kernel
//! can see: level after level, in a level layer after layer, in a layer row after row, with no
//! padding.

use super::format::{Format, Lanes, Swizzle};
use super::layout::{ImageFields, buffer};
use crate::sim::lane::LaneMemory;
use crate::sim::{Access, Fault};
use crate::target::Gpu;

/// The shape of an image. The value is its code in a descriptor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dim {
    D1 = 8,
    D2 = 9,
    D3 = 10,
    Cube = 11,
    D1Array = 12,
    D2Array = 13,
}

impl Dim {
    pub const ALL: [Dim; 6] = [
        Dim::D1,
        Dim::D2,
        Dim::D3,
        Dim::Cube,
        Dim::D1Array,
        Dim::D2Array,
    ];

    /// As in the name of an intrinsic.
    pub fn name(self) -> &'static str {
        match self {
            Dim::D1 => "1d",
            Dim::D2 => "2d",
            Dim::D3 => "3d",
            Dim::Cube => "cube",
            Dim::D1Array => "1darray",
            Dim::D2Array => "2darray",
        }
    }

    /// The axes that are scaled and filtered.
    pub fn axes(self) -> usize {
        match self {
            Dim::D1 | Dim::D1Array => 1,
            Dim::D2 | Dim::D2Array | Dim::Cube => 2,
            Dim::D3 => 3,
        }
    }

    /// Whether a layer, or a cube's face, follows the axes.
    pub fn is_layered(self) -> bool {
        matches!(self, Dim::Cube | Dim::D1Array | Dim::D2Array)
    }
}

/// The size of mip level `level`.
pub(super) fn minify(size: [u32; 3], level: u32) -> [u32; 3] {
    size.map(|extent| (extent >> level).max(1))
}

pub(super) fn volume(size: [u32; 3]) -> u64 {
    size.map(u64::from).iter().product()
}

/// How texels are stored.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub format: Format,
    pub swizzle: Swizzle,
}

impl Encoding {
    fn new(gpu: Gpu, format: u32, swizzle: u32) -> Result<Encoding, Fault> {
        Ok(Encoding {
            format: Format::from_code(gpu, format)?,
            swizzle: Swizzle(swizzle),
        })
    }

    /// A texel that is out of range has no address, and all its channels are zero.
    #[inline(always)]
    pub fn read(self, memory: &LaneMemory, address: Option<u64>) -> Result<Lanes, Fault> {
        let texel = match address {
            Some(address) => memory
                .access(address, self.format.bytes(), Access::Read)?
                .number(),
            None => 0,
        };
        let channels = self.format.unpack(texel);
        Ok(self
            .swizzle
            .read(self.format, |_, channel| channels[channel]))
    }

    /// The border's colour, of which `is_one` says for r, g, b and a whether it is one or zero.
    pub fn border(self, is_one: [bool; 4]) -> Lanes {
        let border = is_one.map(|is_one| if is_one { self.format.one() } else { 0 });
        self.swizzle.read(self.format, |lane, _| border[lane])
    }

    /// A write that is out of range is dropped.
    pub fn write(
        self,
        memory: &LaneMemory,
        address: Option<u64>,
        lanes: Lanes,
    ) -> Result<(), Fault> {
        let texel = self.format.pack(self.swizzle.write(lanes)).to_le_bytes();
        let size = self.format.bytes();
        if let Some(address) = address {
            memory.access(address, size, Access::Write)?.write(&texel);
        }
        Ok(())
    }
}

/// A texel's place. Levels and layers count from the descriptor's first.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub level: u32,
    pub layer: u32,
    pub xyz: [u32; 3],
}

pub(super) struct Surface {
    pub dim: Dim,
    pub encoding: Encoding,
    pub levels: u32,
    pub layers: u32,
    address: u64,
    size: [u32; 3],
    first_level: u32,
    first_layer: u32,
    stored_layers: u32,
}

impl Surface {
    pub fn decode(gpu: Gpu, descriptor: &[u32]) -> Result<Surface, Fault> {
        let fields = ImageFields::of(gpu);
        let code = ImageFields::TYPE.get(descriptor);
        let dim = Dim::ALL.into_iter().find(|&dim| dim as u32 == code);
        let dim = dim.ok_or_else(|| {
            Fault::no_model(format!(
                "the descriptor's type, {code}, is not an image that has a model"
            ))
        })?;
        let mut size =
            [fields.width, fields.height, fields.depth].map(|field| field.get(descriptor) + 1);
        size[dim.axes()..].fill(1);
        let span = |[first, last]: [u32; 2]| (first, (last + 1).saturating_sub(first));
        let (first_level, levels) =
            span([fields.first_level, fields.last_level].map(|it| it.get(descriptor)));
        let (first_layer, layers) = span(if dim.is_layered() {
            [fields.first_layer, fields.last_layer].map(|it| it.get(descriptor))
        } else {
            [0; 2]
        });
        if levels == 0 || layers == 0 {
            return Err(Fault::illegal(
                "the descriptor's last level or layer comes before its first",
            ));
        }
        Ok(Surface {
            dim,
            encoding: Encoding::new(
                gpu,
                fields.format.get(descriptor),
                fields.swizzle.get(descriptor),
            )?,
            levels,
            layers,
            address: ImageFields::ADDRESS.get_wide(descriptor) << 8,
            size,
            first_level,
            first_layer,
            stored_layers: ImageFields::STORED_LAYERS
                .get(descriptor)
                .max(first_layer + layers),
        })
    }

    #[inline(always)]
    pub fn size(&self, level: u32) -> [u32; 3] {
        minify(self.size, self.first_level + level)
    }

    /// `None` outside the image.
    #[inline(always)]
    pub fn address(&self, Place { level, layer, xyz }: Place) -> Option<u64> {
        let size = (level < self.levels && layer < self.layers).then(|| self.size(level))?;
        if (0..3).any(|axis| xyz[axis] >= size[axis]) {
            return None;
        }
        let below: u64 = (0..self.first_level + level)
            .map(|level| volume(minify(self.size, level)))
            .sum();
        let within = (0..3)
            .rev()
            .fold(u64::from(self.first_layer + layer), |index, axis| {
                index * u64::from(size[axis]) + u64::from(xyz[axis])
            });
        // A wild descriptor gives a wild address, which the memory refuses.
        let index = below
            .saturating_mul(self.stored_layers.into())
            .saturating_add(within);
        Some(
            self.address
                .saturating_add(index.saturating_mul(self.encoding.format.bytes() as u64)),
        )
    }
}

/// The encoding of a buffer, and the address of its record `index` unless that is out of range.
pub(super) fn record(
    gpu: Gpu,
    descriptor: &[u32],
    index: u32,
    offset: u64,
) -> Result<(Encoding, Option<u64>), Fault> {
    let encoding = Encoding::new(
        gpu,
        buffer::format(gpu, descriptor),
        buffer::swizzle(gpu).get(descriptor),
    )?;
    let start = u64::from(index) * u64::from(buffer::stride(gpu).get(descriptor)) + offset;
    let position = if buffer::counts_bytes(gpu) {
        start
    } else {
        index.into()
    };
    let inside = position < buffer::records(gpu).get_wide(descriptor);
    Ok((
        encoding,
        inside.then(|| buffer::ADDRESS.get_wide(descriptor) + start),
    ))
}
