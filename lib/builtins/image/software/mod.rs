//! Images in plain memory, for the GPUs that have no texture unit.
//!
//! The commonest formats are converted in line. The others go through two [`Converters`] that a
//! kernel holds once, however many reads it has.

mod channel;
mod converters;
mod format;
mod srgb;

use super::descriptor;
use super::lookup::{Texels, blend_any, shrunk};
use super::shape::{SLICE, Shape};
use crate::builtins::abi::image::software as object;
use crate::builtins::prelude::*;
pub(super) use converters::Converters;
use format::{DEPTH32F, R32F, RGBA8, RGBA32F, TexelFormat, zero_texel};

pub(super) fn height(image: Val) -> Val {
    object::HEIGHT.of(image).load()
}

pub(super) fn slices(image: Val) -> Val {
    object::SLICES.of(image).load()
}

/// Read as a whole word, since the scalar unit of gfx9 loads nothing smaller.
pub(super) fn levels(image: Val) -> Val {
    object::LEVELS_AND_VERSION.of(image).load().bit_field(15, 0)
}

/// Where the texels of one mip level lie.
#[derive(Clone, Copy)]
struct LevelLayout {
    address: Val,
    row_pitch: Val,
    slice_pitch: Val,
    size: [Val; 3],
}

impl Values for LevelLayout {
    fn each(&mut self, visit: &mut dyn FnMut(&mut Val)) {
        visit(&mut self.address);
        visit(&mut self.row_pitch);
        visit(&mut self.slice_pitch);
        self.size.each(visit);
    }
}

/// One level of an image that `gcnlib/image.h` has described.
#[derive(Clone, Copy)]
pub(super) struct Image {
    shape: &'static Shape,
    converters: Converters,
    object: Val,
    texel_bytes: Val,
    level: LevelLayout,
}

impl Converters {
    /// The first level of the image that `object` describes.
    pub fn image(self, shape: &'static Shape, object: Val) -> Image {
        Image {
            shape,
            converters: self,
            object,
            texel_bytes: object::TEXEL_BYTES.of(object).load(),
            level: LevelLayout {
                address: object::ADDRESS.of(object).load(),
                row_pitch: object::ROW_PITCH.of(object).load(),
                slice_pitch: object::SLICE_PITCH.of(object).load(),
                size: [descriptor::width(object), height(object), slices(object)],
            },
        }
    }
}

impl Image {
    /// `address` is what the texture unit's load would take. Outside the image is the border.
    pub fn load(self, address: Val) -> Val {
        let (texel, is_inside) = self.find(address);
        self.blend(&[self.or_border(texel, !is_inside)], &[])
    }

    /// A store outside the image is dropped.
    pub fn store(self, address: Val, color: Val) {
        let (texel, is_inside) = self.find(address);
        when(is_inside, || {
            self.by_format(
                (),
                |format| format.write(texel, color),
                |format| self.converters.write(format, texel, color),
            )
        });
    }

    /// The texel at `address`, which may end with a level, and whether the image has it.
    fn find(self, address: Val) -> (Val, Val) {
        // As in `Lookup::new`.
        let address = address.freeze().unsigned();
        let given_level = address.lanes().nth(self.shape.address_lanes() as usize);
        let (image, mut is_inside) = match given_level {
            Some(level) => {
                let exists = level.lt(self.levels());
                (self.at_level(select(exists, level, 0)), exists)
            }
            None => (self, BOOL.lit(true)),
        };
        let mut place = [U32.lit(0); 3];
        for (dimension, index) in self.shape.dimensions().zip(address.lanes()) {
            place[dimension] = index;
            is_inside &= index.lt(image.size()[dimension]);
        }
        (image.locate(place), is_inside)
    }

    /// Runs `inline` on the image's format if that is a common one, and else `shared` on its code.
    /// Their result replaces `blank`.
    fn by_format<T: Values>(
        self,
        blank: T,
        inline: impl Fn(TexelFormat) -> T,
        shared: impl Fn(Val) -> T,
    ) -> T {
        let common: &[TexelFormat] = if self.shape.depth {
            &[DEPTH32F]
        } else {
            &[RGBA32F, R32F, RGBA8]
        };
        let code = format::code(
            descriptor::channel_order(self.object),
            descriptor::channel_type(self.object),
        );
        // One test after another takes half the instructions that the back end makes of a switch.
        const SERVED: u32 = u32::MAX;
        let (result, code) = common
            .iter()
            .fold((blank, code), |(result, code), &format| {
                replace_when(code.eq(format.code()), (result, code), || {
                    (inline(format), U32.lit(SERVED))
                })
            });
        replace_when(code.ne(SERVED), result, || {
            shared(converters::with_size(code, self.texel_bytes))
        })
    }

    /// The level that follows `level` in memory. It has no padding.
    fn after(self, level: LevelLayout) -> LevelLayout {
        let size = shrunk(self.shape, level.size, 1);
        let [width, height, _] = size;
        let row_pitch = width * self.texel_bytes;
        LevelLayout {
            address: level.address + level.size[SLICE].cast(U64) * level.slice_pitch,
            row_pitch,
            slice_pitch: height.cast(U64) * row_pitch.cast(U64),
            size,
        }
    }
}

impl Texels for Image {
    fn size(self) -> [Val; 3] {
        self.level.size
    }

    fn levels(self) -> Val {
        levels(self.object)
    }

    /// GPUs differ in where a descriptor has its limits, and one sampler must serve them all.
    fn limit_lod(_: Val, lod: Val) -> Val {
        lod
    }

    /// Each lane walks from the first level to its own.
    fn at_level(self, wanted: Val) -> Image {
        let (_, level) = repeat_while(
            (U32.lit(0), self.level),
            |(number, _)| number.lt(wanted),
            |(number, level)| (number + 1, self.after(level)),
        );
        Image { level, ..self }
    }

    /// A `ulong`.
    fn locate(self, place: [Val; 3]) -> Val {
        let LevelLayout { address, .. } = self.level;
        let strides = [
            self.texel_bytes,
            self.level.row_pitch,
            self.level.slice_pitch,
        ];
        // From the outermost, so that neighbours share their row's address.
        self.shape
            .dimensions()
            .rev()
            .fold(address, |address, dimension| {
                address + place[dimension].cast(U64) * strides[dimension].cast(U64)
            })
    }

    /// In every format, a texel of zeros has the border's colour.
    fn or_border(self, address: Val, is_border: Val) -> Val {
        select(is_border, zero_texel(), address)
    }

    fn blend(self, addresses: &[Val], fractions: &[Val]) -> Val {
        // Any colour would do, and R32F keeps three lanes of this one.
        let opaque_black = vector([0, 0, 0, 1].map(|lane| F32.lit(lane)));
        self.by_format(
            opaque_black,
            |format| format.read(addresses, fractions),
            |format| {
                let fetch = |address| self.converters.read(format, address);
                blend_any(self.object, addresses, fractions, fetch)
            },
        )
    }
}
