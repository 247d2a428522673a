//! A sampler descriptor, decoded.

use super::format::Format;
use super::layout::sampler as field;
use crate::sim::Fault;
use crate::target::Gpu;

/// What a read outside the image gives: OpenCL's `CLK_ADDRESS_*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AddressMode {
    /// The nearest texel of the image.
    ClampToEdge,
    /// The border colour.
    Clamp,
    /// The image, repeated.
    Repeat,
    /// The image and its mirror image, repeated.
    MirroredRepeat,
}

impl AddressMode {
    const ALL: [Self; 4] = [
        Self::ClampToEdge,
        Self::Clamp,
        Self::Repeat,
        Self::MirroredRepeat,
    ];

    pub(super) fn code(self) -> u32 {
        match self {
            Self::Repeat => 0,
            Self::MirroredRepeat => 1,
            Self::ClampToEdge => 2,
            Self::Clamp => 6,
        }
    }

    /// The texel that stands for `index` on an axis of `extent` texels, or `None` for the border.
    #[inline(always)]
    pub(super) fn apply(self, index: i64, extent: u32) -> Option<u32> {
        let extent = i64::from(extent);
        let inside = match self {
            Self::ClampToEdge => index.clamp(0, extent - 1),
            Self::Clamp => (0..extent).contains(&index).then_some(index)?,
            Self::Repeat => index.rem_euclid(extent),
            Self::MirroredRepeat => index
                .rem_euclid(2 * extent)
                .min((-1 - index).rem_euclid(2 * extent)),
        };
        Some(inside as u32)
    }
}

/// How a read between two texels, or two mip levels, is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// With the nearer one.
    Nearest = 0,
    /// With their weighted mean.
    Linear = 1,
}

impl Filter {
    /// Integers are never blended.
    pub(super) fn for_format(self, format: Format) -> Filter {
        if format.is_integer() {
            Filter::Nearest
        } else {
            self
        }
    }
}

pub(super) struct SamplerState {
    pub address_modes: [AddressMode; 3],
    pub unnormalized: bool,
    /// A nearest read takes the floor of the coordinate itself, not of its fixed-point form.
    pub truncate: bool,
    /// Filtering stops at the edge of a cube's face.
    pub separate_faces: bool,
    pub mag_filter: Filter,
    pub min_filter: Filter,
    /// `None`: as on the other axes.
    pub z_filter: Option<Filter>,
    /// `None`: the first level, whatever the level of detail.
    pub mip_filter: Option<Filter>,
    pub lod_limits: [f64; 2],
    /// Which of the border's r, g, b and a are one, not zero.
    pub border: [bool; 4],
}

impl SamplerState {
    pub fn decode(gpu: Gpu, descriptor: &[u32]) -> Result<SamplerState, Fault> {
        let no_model = |what: &str, code: u32| {
            Fault::no_model(format!("the sampler's {what}, {code}, has no model"))
        };
        let filter = |code| match code {
            0 => Ok(Filter::Nearest),
            1 => Ok(Filter::Linear),
            _ => Err(no_model("anisotropic filter", code)),
        };
        let optional_filter = |code: u32| code.checked_sub(1).map(filter).transpose();
        let [x, y, z] = field::ADDRESS_MODES.map(|field| {
            let code = field.get(descriptor);
            AddressMode::ALL
                .into_iter()
                .find(|mode| mode.code() == code)
                .ok_or_else(|| no_model("address mode", code))
        });
        Ok(SamplerState {
            address_modes: [x?, y?, z?],
            unnormalized: field::UNNORMALIZED.get(descriptor) == 1,
            truncate: field::TRUNCATE.get(descriptor) == 1,
            separate_faces: field::SEPARATE_FACES.get(descriptor) == 1,
            mag_filter: filter(field::MAG_FILTER.get(descriptor))?,
            min_filter: filter(field::MIN_FILTER.get(descriptor))?,
            z_filter: optional_filter(field::Z_FILTER.get(descriptor))?,
            mip_filter: optional_filter(field::MIP_FILTER.get(descriptor))?,
            lod_limits: field::lod_limits(gpu)
                .map(|field| f64::from(field.get(descriptor)) / 256.0),
            border: match field::BORDER.get(descriptor) {
                0 => [false; 4],
                1 => [false, false, false, true],
                2 => [true; 4],
                code => return Err(no_model("border colour", code)),
            },
        })
    }
}
