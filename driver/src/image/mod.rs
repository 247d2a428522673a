//! Images. On the model their texels lie without gaps, level after level.

mod colour;
mod format;
mod shape;

use std::sync::Arc;

use gcnlib::sim::Memory;
use opencl_sys::*;

pub use format::Format;
pub use shape::{Kind, Region, Shape};

use crate::answer::{Answer, list, size, uint};
use crate::error::{Result, require};
use crate::mem::{Buffer, HostPart, Mem, Part, Pitches, Request};
use crate::storage::Allocation;

/// How the bytes of a memory object are an image.
pub struct Texels {
    pub format: Format,
    pub shape: Shape,
    /// Those of the memory of `CL_MEM_USE_HOST_PTR`, or else of the first level.
    pitches: Pitches,
    /// A kernel's argument is its address.
    pub descriptor: Allocation,
}

/// A memory object that has texels.
pub struct Image(pub Arc<Mem>);

/// The pitches of a whole level with no gaps.
fn tight(level: Region, texel: usize) -> Pitches {
    let row = level.size[0] * texel;
    let slice = level.size[1] * row;
    Pitches { row, slice }
}

/// The pitches of the texels that an image is made from.
fn host_pitches(description: &cl_image_desc, shape: &Shape, texel: usize) -> Option<Pitches> {
    let given = Pitches {
        row: description.image_row_pitch,
        slice: match shape.kind.has_slices() {
            true => description.image_slice_pitch,
            false => 0,
        },
    };
    let pitches = shape.whole(0).block(texel, 0, given).ok()?.pitches();
    let is_whole = pitches.row.is_multiple_of(texel) && pitches.slice.is_multiple_of(pitches.row);
    is_whole.then_some(pitches)
}

impl Image {
    pub fn of(mem: Arc<Mem>) -> Result<Image> {
        require(mem.texels.is_some(), CL_INVALID_MEM_OBJECT)?;
        Ok(Image(mem))
    }

    /// `parent` is the memory object that `description` names.
    pub fn create(
        request: Request,
        format: Format,
        description: &cl_image_desc,
        parent: Option<Arc<Mem>>,
    ) -> Result<Arc<Mem>> {
        let device = request.context.device;
        require(device.has_images(), CL_INVALID_OPERATION)?;
        let shape = Shape::new(description)?;
        let texel = format.bytes();
        let contents = request.host;
        let has_pitch = description.image_row_pitch != 0 && parent.is_none();
        let can_have_levels = device.has_mip_levels() && contents.is_none();
        let is_valid =
            (contents.is_some() || !has_pitch) && (shape.levels() == 1 || can_have_levels);
        require(is_valid, CL_INVALID_IMAGE_DESCRIPTOR)?;
        let packed = tight(shape.whole(0), texel);
        let given = match contents {
            Some(_) => host_pitches(description, &shape, texel),
            None => Some(packed),
        };
        let given = given.ok_or(CL_INVALID_IMAGE_DESCRIPTOR)?;

        let mut mem = Image::bytes(request, &shape, texel, parent)?;
        let is_supported = format.is_supported(device, shape.kind, mem.flags);
        require(is_supported, CL_IMAGE_FORMAT_NOT_SUPPORTED)?;
        let layout = format.layout(&shape)?;
        let describe = |memory: &mut Memory| {
            let image = device.image_abi().image_at(memory, &layout, mem.address)?;
            Ok(image.object)
        };
        mem.texels = Some(Texels {
            format,
            shape,
            pitches: if mem.host.is_some() { given } else { packed },
            descriptor: mem.context.storage.descriptor(describe)?,
        });

        let image = Image(Arc::new(mem));
        if let Some(host) = contents {
            let whole = image.part(shape.whole(0))?;
            whole.upload(HostPart::new(host, whole.block.like(0, given)?)?)?;
        }
        Ok(image.0)
    }

    /// The memory object, before it has texels.
    fn bytes(
        request: Request,
        shape: &Shape,
        texel: usize,
        parent: Option<Arc<Mem>>,
    ) -> Result<Mem> {
        let size = shape.texels_before(shape.levels()) * texel;
        match (shape.kind.code, parent) {
            (CL_MEM_OBJECT_IMAGE1D_BUFFER, Some(parent)) => {
                request.context.require_same(&parent.context)?;
                let part = Buffer::of(parent).and_then(|buffer| buffer.line(0, size));
                Mem::within(request, part.or(Err(CL_INVALID_IMAGE_DESCRIPTOR))?)
            }
            // OpenCL 3.0 leaves 2D images over other objects to the device.
            (CL_MEM_OBJECT_IMAGE2D, Some(_)) => Err(CL_INVALID_OPERATION),
            (CL_MEM_OBJECT_IMAGE1D_BUFFER, None) | (_, Some(_)) => Err(CL_INVALID_IMAGE_DESCRIPTOR),
            (_, None) => Mem::new(request, size),
        }
    }

    pub fn texels(&self) -> &Texels {
        self.0.texels.as_ref().expect("an image has texels")
    }

    pub fn part(&self, region: Region) -> Result<Part> {
        let Texels { format, shape, .. } = self.texels();
        let texel = format.bytes();
        let base = shape.texels_before(region.level) * texel;
        let block = region.block(texel, base, tight(shape.whole(region.level), texel))?;
        Part::new(self.0.clone(), block)
    }

    /// Where `region` lies in the memory of `CL_MEM_USE_HOST_PTR`.
    pub fn mirror(&self, region: Region) -> Result<Option<HostPart>> {
        let texels = self.texels();
        let block = || region.block(texels.format.bytes(), 0, texels.pitches);
        let mirror = self.0.host.map(|host| HostPart::new(host, block()?));
        mirror.transpose()
    }

    pub fn info(self, name: cl_image_info) -> Result<Answer> {
        let texels = self.texels();
        let kind = texels.shape.kind;
        let [width, height, slices] = texels.shape.size;
        let size_if = |applies: bool, value| size(if applies { value } else { 0 });
        Ok(match name {
            CL_IMAGE_FORMAT => list(&texels.format.codes()),
            CL_IMAGE_ELEMENT_SIZE => size(texels.format.bytes()),
            CL_IMAGE_ROW_PITCH => size(texels.pitches.row),
            CL_IMAGE_SLICE_PITCH => size_if(kind.has_slices(), texels.pitches.slice),
            CL_IMAGE_WIDTH => size(width),
            CL_IMAGE_HEIGHT => size_if(kind.axes >= 2, height),
            CL_IMAGE_DEPTH => size_if(kind.axes == 3, slices),
            CL_IMAGE_ARRAY_SIZE => size_if(kind.is_array, slices),
            CL_IMAGE_BUFFER => self.0.parent(),
            CL_IMAGE_NUM_MIP_LEVELS => uint(texels.shape.mip_levels),
            CL_IMAGE_NUM_SAMPLES => uint(0),
            _ => return Err(CL_INVALID_VALUE),
        })
    }
}
