//! The objects that a runtime hands to a kernel for an image and a sampler.

use std::ops::Range;

use super::channels::{self, ChannelOrder, ChannelType};
use super::layout::{Field, ImageFields, buffer, sampler};
use super::sampler::{AddressMode, Filter};
use super::surface::{Dim, Encoding, minify, volume};
use crate::error::Error;
use crate::target::Gpu;

/// The addresses of an image in a [`Memory`](crate::sim::Memory).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// The argument for an `image2d_t` parameter, or one of its kin.
    pub object: u64,
    /// Where the host reads and writes the texels.
    pub texels: u64,
}

/// The shape of an image, with the size of its first mip level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "named as OpenCL's image types")]
pub enum Geometry {
    D1 {
        width: u32,
    },
    D1Array {
        width: u32,
        layers: u32,
    },
    D1Buffer {
        width: u32,
    },
    D2 {
        width: u32,
        height: u32,
    },
    D2Array {
        width: u32,
        height: u32,
        layers: u32,
    },
    D3 {
        width: u32,
        height: u32,
        depth: u32,
    },
    /// A layer has six faces: +x, -x, +y, -y, +z and -z. A plain cube has one layer.
    Cube {
        side: u32,
        layers: u32,
    },
}

impl Geometry {
    /// The hardware's shape, which a buffer lacks, the size, and the layers.
    pub(super) fn parts(self) -> (Option<Dim>, [u32; 3], u32) {
        match self {
            Self::D1 { width } => (Some(Dim::D1), [width, 1, 1], 1),
            Self::D1Array { width, layers } => (Some(Dim::D1Array), [width, 1, 1], layers),
            Self::D1Buffer { width } => (None, [width, 1, 1], 1),
            Self::D2 { width, height } => (Some(Dim::D2), [width, height, 1], 1),
            Self::D2Array {
                width,
                height,
                layers,
            } => (Some(Dim::D2Array), [width, height, 1], layers),
            Self::D3 {
                width,
                height,
                depth,
            } => (Some(Dim::D3), [width, height, depth], 1),
            Self::Cube { side, layers } => (Some(Dim::Cube), [side, side, 1], layers),
        }
    }

    pub(super) fn faces(self) -> u32 {
        if matches!(self, Self::Cube { .. }) {
            6
        } else {
            1
        }
    }
}

/// What an image is, apart from its texels.
///
/// Texels lie level after level, and within each, layer after layer, face after face, row after row.
/// There are no gaps, unless the first level has pitches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImageLayout {
    pub(super) geometry: Geometry,
    pub(super) order: ChannelOrder,
    pub(super) channel_type: ChannelType,
    pub(super) levels: u32,
    /// The levels and layers that a kernel sees, unless it sees all.
    pub(super) view: Option<[Range<u32>; 2]>,
    /// Those of the first level, in bytes, unless it has no gaps.
    pub(super) row_pitch: Option<u64>,
    pub(super) slice_pitch: Option<u64>,
}

impl ImageLayout {
    /// An image of one mip level.
    pub fn new(geometry: Geometry, order: ChannelOrder, channel_type: ChannelType) -> Self {
        ImageLayout {
            geometry,
            order,
            channel_type,
            levels: 1,
            view: None,
            row_pitch: None,
            slice_pitch: None,
        }
    }

    /// Gives the image `levels` mip levels. Each is half the size of the one before, rounded down,
    /// and at least 1.
    pub fn mip_levels(self, levels: u32) -> Self {
        ImageLayout { levels, ..self }
    }

    /// Lets a kernel see only these levels and layers, which it counts from 0. Software images have no
    /// views.
    pub fn view(self, levels: Range<u32>, layers: Range<u32>) -> Self {
        ImageLayout {
            view: Some([levels, layers]),
            ..self
        }
    }

    /// Puts each row of the first mip level so many `bytes` after the one before. Only
    /// [software images](super::ImageAbi::Software) have pitches.
    pub fn row_pitch(self, bytes: u32) -> Self {
        ImageLayout {
            row_pitch: Some(bytes.into()),
            ..self
        }
    }

    /// The same for its slices, layers or faces. The last takes as many `bytes` as the others.
    pub fn slice_pitch(self, bytes: u64) -> Self {
        ImageLayout {
            slice_pitch: Some(bytes),
            ..self
        }
    }

    pub(super) fn refusal(&self, cause: String) -> Error {
        Error::Unsupported(format!(
            "cannot make the image {:?}: {cause}",
            self.geometry
        ))
    }

    pub(super) fn encoding(&self) -> Result<Encoding, String> {
        channels::encoding(self.order, self.channel_type).ok_or_else(|| self.mismatch())
    }

    fn mismatch(&self) -> String {
        format!(
            "the channel order {:?} does not go with the type {:?}",
            self.order, self.channel_type
        )
    }

    /// The image object for texels at `address`, and the bytes that those take. The object is the
    /// descriptor, and the words that the runtime adds.
    pub(super) fn hardware_object(
        &self,
        gpu: Gpu,
        address: u64,
    ) -> Result<([u32; 12], usize), String> {
        let Self {
            geometry,
            order,
            channel_type,
            ..
        } = *self;
        let encoding = self.encoding()?;
        let code = encoding.format.code(gpu).ok_or_else(|| self.mismatch())?;
        if self.row_pitch.is_some() || self.slice_pitch.is_some() {
            return Err("only software images have pitches".into());
        }

        let (dim, size, layers) = geometry.parts();
        let mut object = [0; 12];
        let descriptor = &mut object[..8];
        let swizzle = if dim.is_some() {
            ImageFields::of(gpu).swizzle
        } else {
            buffer::swizzle(gpu)
        };
        swizzle.set(descriptor, encoding.swizzle.0);
        match dim {
            Some(dim) => self.describe_image(gpu, dim, code, address, descriptor),
            None => self.describe_buffer(gpu, encoding, code, address, descriptor),
        }?;
        object[8..11].copy_from_slice(&[channel_type as u32, order as u32, size[0]]);

        let texels: u64 = (0..self.levels)
            .map(|level| volume(minify(size, level)))
            .sum();
        let needed = texels * u64::from(layers * geometry.faces()) * encoding.format.bytes() as u64;
        Ok((object, needed as usize))
    }

    fn describe_image(
        &self,
        gpu: Gpu,
        dim: Dim,
        format: u32,
        address: u64,
        to: &mut [u32],
    ) -> Result<(), String> {
        if !address.is_multiple_of(256) {
            return Err(format!("its address, {address:#x}, is no multiple of 256"));
        }
        let fields = ImageFields::of(gpu);
        let (_, size, layers) = self.geometry.parts();
        let faces = self.geometry.faces();
        let extents = [
            ("width", fields.width),
            ("height", fields.height),
            ("depth", fields.depth),
        ];
        for ((what, field), extent) in extents.into_iter().zip(size) {
            check_count(gpu, what, extent, field.most() + 1)?;
            field.set(to, extent - 1);
        }
        check_count(
            gpu,
            "number of mip levels",
            self.levels,
            fields.last_level.most() + 1,
        )?;
        check_count(
            gpu,
            "number of layers",
            layers,
            (fields.last_layer.most() + 1) / u64::from(faces),
        )?;

        let [seen_levels, seen_layers] = self.view.clone().unwrap_or([0..self.levels, 0..layers]);
        if seen_levels.is_empty()
            || seen_layers.is_empty()
            || seen_levels.end > self.levels
            || seen_layers.end > layers
        {
            return Err("the view is empty, or has levels or layers that the image lacks".into());
        }
        let mut set_span = |[first, last]: [Field; 2], span: Range<u32>| {
            first.set(to, span.start);
            last.set(to, span.end - 1);
        };
        set_span([fields.first_level, fields.last_level], seen_levels);
        if dim.is_layered() {
            set_span(
                [fields.first_layer, fields.last_layer],
                seen_layers.start * faces..seen_layers.end * faces,
            );
        }
        fields.format.set(to, format);
        ImageFields::ADDRESS.set(to, address >> 8);
        ImageFields::TYPE.set(to, dim as u32);
        ImageFields::STORED_LAYERS.set(to, layers * faces);
        Ok(())
    }

    fn describe_buffer(
        &self,
        gpu: Gpu,
        texel: Encoding,
        format: u32,
        address: u64,
        to: &mut [u32],
    ) -> Result<(), String> {
        let (_, [width, ..], _) = self.geometry.parts();
        let stride = texel.format.bytes() as u32;
        check_count(
            gpu,
            "width",
            width,
            buffer::records(gpu).most() / u64::from(stride),
        )?;
        if self.levels != 1 || self.view.as_ref().is_some_and(|view| *view != [0..1, 0..1]) {
            return Err("a buffer has one mip level and one layer".into());
        }
        buffer::set_format(gpu, to, format);
        if buffer::format(gpu, to) != format {
            return Err(format!(
                "{gpu} has no buffers of {:?} {:?}",
                self.order, self.channel_type
            ));
        }
        buffer::ADDRESS.set(to, address);
        buffer::stride(gpu).set(to, stride);
        buffer::records(gpu).set(
            to,
            if buffer::counts_bytes(gpu) {
                width * stride
            } else {
                width
            },
        );
        Ok(())
    }
}

fn check_count(gpu: Gpu, what: &str, count: u32, most: u64) -> Result<(), String> {
    let fits = (1..=most).contains(&count.into());
    if fits {
        Ok(())
    } else {
        Err(format!(
            "on {gpu} the {what} must be from 1 to {most}, not {count}"
        ))
    }
}

/// A sampler that the host makes, as `clCreateSampler` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sampler {
    /// What a read outside the image gives.
    pub address_mode: AddressMode,
    /// The filter within a mip level.
    pub filter: Filter,
    /// The filter between mip levels.
    pub mip_filter: Filter,
    /// Whether coordinates run from 0 to 1, and do not count texels.
    pub normalized: bool,
}

impl Sampler {
    /// A sampler whose coordinates count texels, and which takes the nearest mip level.
    pub fn new(address_mode: AddressMode, filter: Filter) -> Self {
        Sampler {
            address_mode,
            filter,
            mip_filter: Filter::Nearest,
            normalized: false,
        }
    }

    /// `highest_lod` is the one field whose place depends on the GPU.
    pub(super) fn object(self, highest_lod: Field) -> [u32; 4] {
        /// Just under 16, with 8 fraction bits.
        const HIGHEST_LOD: u32 = (16 << 8) - 1;
        let mut object = [0; 4];
        let fields = [
            (sampler::UNNORMALIZED, u32::from(!self.normalized)),
            (highest_lod, HIGHEST_LOD),
            (sampler::MAG_FILTER, self.filter as u32),
            (sampler::MIN_FILTER, self.filter as u32),
            (sampler::MIP_FILTER, self.mip_filter as u32 + 1),
        ];
        for (field, value) in sampler::ADDRESS_MODES
            .map(|field| (field, self.address_mode.code()))
            .into_iter()
            .chain(fields)
        {
            field.set(&mut object, value);
        }
        object
    }
}
