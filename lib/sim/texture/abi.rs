//! Makes the images and samplers that a kernel's library expects.

use bytemuck::Pod;

use super::layout::sampler;
use super::object::{Image, ImageLayout, Sampler};
use crate::error::Error;
use crate::sim::Memory;
use crate::target::{Feature, Gpu, Space};

/// What a kernel's library takes an image and a sampler to be.
///
/// ```
/// use gcnlib::sim::{ChannelOrder, ChannelType, Geometry, ImageAbi, ImageLayout, Memory};
///
/// let geometry = Geometry::D2 { width: 2, height: 2 };
/// let layout = ImageLayout::new(geometry, ChannelOrder::R, ChannelType::UnormInt8).row_pitch(3);
/// let mut memory = Memory::new();
/// let image = ImageAbi::Software.image(&mut memory, &layout, &[1u8, 2, 0, 3, 4, 0])?;
/// assert_eq!(memory.read::<u64>(image.object, 1)?, [image.texels]);
/// # Ok::<(), gcnlib::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageAbi {
    /// This GPU's descriptors, as the runtime makes them.
    Hardware(Gpu),
    /// The objects of a library with software images, as `gcnlib/image.h` makes them. They are the
    /// same on every GPU.
    Software,
}

impl ImageAbi {
    /// That of `gpu` under a library with or without software images. A GPU that has a texture unit
    /// uses it either way.
    pub fn new(gpu: Gpu, software_images: bool) -> ImageAbi {
        if software_images && !gpu.has(Feature::Images) {
            ImageAbi::Software
        } else {
            ImageAbi::Hardware(gpu)
        }
    }

    /// Makes an image of a copy of `texels`. They fill a buffer of their own, so an access just
    /// outside them is a fault.
    pub fn image<T: Pod>(
        self,
        memory: &mut Memory,
        layout: &ImageLayout,
        texels: &[T],
    ) -> Result<Image, Error> {
        let address = memory.allocate(Space::Global, texels)?;
        let image = self.object(layout, address).and_then(|(object, needed)| {
            let given = size_of_val(texels);
            if needed != given {
                let cause = format!("its texels take {needed} bytes, and {given} were given");
                return Err(layout.refusal(cause));
            }
            add_image(memory, object, address)
        });
        image.or_else(|error| memory.free(address).and(Err(error)))
    }

    /// Makes an image of the bytes from `texels` on, which are in a global buffer. In software the
    /// address must be a multiple of a texel's size. For hardware, see [`Memory::image_at`].
    pub fn image_at(
        self,
        memory: &mut Memory,
        layout: &ImageLayout,
        texels: u64,
    ) -> Result<Image, Error> {
        let (object, needed) = self.object(layout, texels)?;
        memory.bytes(texels, needed)?;
        add_image(memory, object, texels)
    }

    /// Makes a sampler, and gives the argument for a `sampler_t` parameter.
    pub fn sampler(self, memory: &mut Memory, sampler: Sampler) -> Result<u64, Error> {
        let [_, highest_lod] = match self {
            ImageAbi::Hardware(gpu) => sampler::lod_limits(gpu),
            ImageAbi::Software => sampler::NARROW_LOD_LIMITS,
        };
        memory.allocate(Space::Constant, &sampler.object(highest_lod))
    }

    /// The image object for texels at `address`, and the bytes that those take.
    fn object(self, layout: &ImageLayout, address: u64) -> Result<([u32; 12], usize), Error> {
        let object = match self {
            ImageAbi::Hardware(gpu) => layout.hardware_object(gpu, address),
            ImageAbi::Software => layout.software_object(address),
        };
        object.map_err(|cause| layout.refusal(cause))
    }
}

fn add_image(memory: &mut Memory, object: [u32; 12], texels: u64) -> Result<Image, Error> {
    Ok(Image {
        object: memory.allocate(Space::Constant, &object)?,
        texels,
    })
}

impl Memory {
    /// Makes an image with `gpu`'s descriptor. [`ImageAbi`] makes software images too.
    pub fn image<T: Pod>(
        &mut self,
        gpu: Gpu,
        layout: &ImageLayout,
        texels: &[T],
    ) -> Result<Image, Error> {
        ImageAbi::Hardware(gpu).image(self, layout, texels)
    }

    /// Makes an image of the bytes from `texels` on, which are in a global buffer. Only a
    /// [`Geometry::D1Buffer`](super::Geometry::D1Buffer) may begin at an address that is no multiple
    /// of 256.
    pub fn image_at(
        &mut self,
        gpu: Gpu,
        layout: &ImageLayout,
        texels: u64,
    ) -> Result<Image, Error> {
        ImageAbi::Hardware(gpu).image_at(self, layout, texels)
    }

    /// Makes a sampler with `gpu`'s descriptor, and gives the argument for a `sampler_t` parameter.
    pub fn sampler(&mut self, gpu: Gpu, sampler: Sampler) -> Result<u64, Error> {
        ImageAbi::Hardware(gpu).sampler(self, sampler)
    }
}
