//! The object that describes an image to a library with software images. `docs/images.md` has its
//! layout. The texture unit never sees one: the library's own loads and stores reach the texels.

use bytemuck::{Pod, Zeroable};

use super::object::{Geometry, ImageLayout};
use super::surface::{minify, volume};

const VERSION: u16 = 1;
const MOST_EXTENT: u32 = 1 << 23;
const MOST_BUFFER_WIDTH: u32 = i32::MAX as u32;
/// Enough to halve the greatest extent down to one texel.
const MOST_LEVELS: u32 = MOST_EXTENT.ilog2() + 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Object {
    address: u64,
    row_pitch: u32,
    texel_bytes: u32,
    height: u32,
    /// The depth, or the layers times their faces.
    slices: u32,
    slice_pitch: u64,
    channel_type: u32,
    channel_order: u32,
    width: u32,
    levels: u16,
    version: u16,
}

impl ImageLayout {
    /// The object for texels at `address`, and the bytes that those take.
    pub(super) fn software_object(&self, address: u64) -> Result<([u32; 12], usize), String> {
        let texel = self.encoding()?.format.bytes() as u64;
        self.check_software_limits()?;
        if !address.is_multiple_of(texel) {
            return Err(format!(
                "its address, {address:#x}, is no multiple of a texel's {texel} bytes"
            ));
        }
        let (_, size, layers) = self.geometry.parts();
        let [width, height, depth] = size;
        let planes = layers * self.geometry.faces();
        let (row_pitch, slice_pitch) = self.software_pitches(texel)?;
        let object = Object {
            address,
            row_pitch,
            texel_bytes: texel as u32,
            height,
            slices: depth * planes,
            slice_pitch,
            channel_type: self.channel_type as u32,
            channel_order: self.order as u32,
            width,
            levels: self.levels as u16,
            version: VERSION,
        };

        let too_large = || "its bytes are too many to address".to_string();
        let first_level = slice_pitch.checked_mul(object.slices.into());
        let first_level = first_level.filter(|&bytes| bytes < 1 << 56);
        let first_level = first_level.ok_or_else(too_large)?;
        // No later level is larger than the first, so the sum cannot overflow.
        let later_texels: u64 = (1..self.levels)
            .map(|level| volume(minify(size, level)) * u64::from(planes))
            .sum();
        let needed = first_level + later_texels * texel;
        Ok((bytemuck::must_cast(object), needed as usize))
    }

    fn check_software_limits(&self) -> Result<(), String> {
        let (_, [width, height, depth], layers) = self.geometry.parts();
        let (most_width, most_levels) = match self.geometry {
            Geometry::D1Buffer { .. } => (MOST_BUFFER_WIDTH, 1),
            _ => (MOST_EXTENT, MOST_LEVELS),
        };
        let most_layers = MOST_EXTENT / self.geometry.faces();
        let counts = [
            ("width", width, most_width),
            ("height", height, MOST_EXTENT),
            ("depth", depth, MOST_EXTENT),
            ("number of layers", layers, most_layers),
            ("number of mip levels", self.levels, most_levels),
        ];
        for (what, count, most) in counts {
            if !(1..=most).contains(&count) {
                return Err(format!(
                    "in software the {what} must be from 1 to {most}, not {count}"
                ));
            }
        }
        match &self.view {
            Some(view) if *view != [0..self.levels, 0..layers] => {
                Err("in software a kernel sees all levels and layers".into())
            }
            _ => Ok(()),
        }
    }

    /// The bytes from a row of the first level to the next, and from a slice to the next.
    fn software_pitches(&self, texel: u64) -> Result<(u32, u64), String> {
        let (_, [width, height, _], _) = self.geometry.parts();
        let pitch = |what: &str, given: Option<u64>, least: u64| match given {
            None => Ok(least),
            Some(given) if given >= least && given.is_multiple_of(texel) => Ok(given),
            Some(given) => Err(format!(
                "the {what} pitch must be a multiple of {texel} from {least} on, not {given}"
            )),
        };
        let row = pitch("row", self.row_pitch, u64::from(width) * texel)?;
        let stored_row = match self.geometry {
            // Its one row may take more than 32 bits of bytes.
            Geometry::D1Buffer { .. } => 0,
            _ => u32::try_from(row).expect("it was given as 32 bits, or is at most 2^27"),
        };
        let slice = pitch("slice", self.slice_pitch, u64::from(height) * row)?;
        Ok((stored_row, slice))
    }
}
