//! Images.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use opencl_sys::*;

use super::buffer::host_part;
use super::param::{Out, Param, Source, Triple, elements, pointee, to_c};
use super::shim::Submission;
use crate::context::Context;
use crate::error::{Result, require};
use crate::handle;
use crate::host::HostMemory;
use crate::image::{Format, Image, Kind, Region};
use crate::mem::{Buffer, Flags, Mem, Part, Pitches, Request};
use crate::properties::Properties;
use crate::queue::{Command, Queue};

pub fn create(
    context: Arc<Context>,
    flags: Flags,
    format: Format,
    description: *const cl_image_desc,
    host: Option<HostMemory>,
) -> Result<Arc<Mem>> {
    let none = Properties::default();
    create_with_properties(context, none, flags, format, description, host)
}

pub fn create_with_properties(
    context: Arc<Context>,
    properties: Properties,
    flags: Flags,
    format: Format,
    description: *const cl_image_desc,
    host: Option<HostMemory>,
) -> Result<Arc<Mem>> {
    // SAFETY: it is null or a description.
    let description = unsafe { pointee(description) }.ok_or(CL_INVALID_IMAGE_DESCRIPTOR)?;
    let parent = match description.buffer.addr() {
        0 => None,
        address => Some(handle::find(address).or(Err(CL_INVALID_IMAGE_DESCRIPTOR))?),
    };
    let request = Request {
        context,
        properties,
        flags,
        host,
    };
    Image::create(request, format, &description, parent)
}

pub fn create_2d(
    context: Arc<Context>,
    flags: Flags,
    format: Format,
    width: usize,
    height: usize,
    row: usize,
    host: Option<HostMemory>,
) -> Result<Arc<Mem>> {
    let description = describe(CL_MEM_OBJECT_IMAGE2D, [width, height, 1], row, 0);
    create(context, flags, format, &description, host).map_err(as_in_1_1)
}

pub fn create_3d(
    context: Arc<Context>,
    flags: Flags,
    format: Format,
    width: usize,
    height: usize,
    depth: usize,
    row: usize,
    slice: usize,
    host: Option<HostMemory>,
) -> Result<Arc<Mem>> {
    require(depth > 1, CL_INVALID_IMAGE_SIZE)?;
    let description = describe(CL_MEM_OBJECT_IMAGE3D, [width, height, depth], row, slice);
    create(context, flags, format, &description, host).map_err(as_in_1_1)
}

fn describe(kind: cl_mem_object_type, size: Triple, row: usize, slice: usize) -> cl_image_desc {
    cl_image_desc {
        image_type: kind,
        image_width: size[0],
        image_height: size[1],
        image_depth: size[2],
        image_array_size: 0,
        image_row_pitch: row,
        image_slice_pitch: slice,
        num_mip_levels: 0,
        num_samples: 0,
        buffer: null_mut(),
    }
}

/// The older calls have no description, and blame a bad pitch on the size.
fn as_in_1_1(code: cl_int) -> cl_int {
    match code {
        CL_INVALID_IMAGE_DESCRIPTOR => CL_INVALID_IMAGE_SIZE,
        _ => code,
    }
}

pub fn formats(
    context: Arc<Context>,
    flags: cl_mem_flags,
    kind: cl_mem_object_type,
    room: cl_uint,
    list: Out<cl_image_format>,
    count: Out<cl_uint>,
) -> Result<()> {
    // A kernel can both read and write whatever it can write.
    let flags = Flags::new(flags & !CL_MEM_KERNEL_READ_AND_WRITE)?;
    let kind = Kind::find(kind).ok_or(CL_INVALID_VALUE)?;
    require(room > 0 || !list.is_wanted(), CL_INVALID_VALUE)?;
    let formats = Format::supported(context.device, kind, flags);
    count.set(formats.len() as cl_uint);
    let formats = formats.iter().map(|format| cl_image_format {
        image_channel_order: format.order.code,
        image_channel_data_type: format.channel.code,
    });
    // SAFETY: `room` is the length of `list`.
    unsafe { list.set_all(formats.take(room as usize)) };
    Ok(())
}

/// Where a region begins. How many numbers it has depends on the image.
pub struct Origin(*const usize);

impl Param for Origin {
    type C = *const usize;

    unsafe fn from_c(raw: *const usize) -> Result<Origin> {
        Ok(Origin(raw))
    }
}

impl Origin {
    fn region(self, image: &Image, size: Triple) -> Result<Region> {
        let shape = image.texels().shape;
        // SAFETY: OpenCL makes the application give so many for this image.
        let origin = unsafe { elements(self.0, shape.origin_length(), CL_INVALID_VALUE) }?;
        shape.region(&Vec::from_iter(origin), size)
    }

    fn part(self, image: &Image, size: Triple) -> Result<Part> {
        image.part(self.region(image, size)?)
    }
}

/// An image of one slice has no use for a slice pitch.
fn pitches(image: &Image, row: usize, slice: usize) -> Pitches {
    let has_slices = image.texels().shape.kind.has_slices();
    let slice = if has_slices { slice } else { 0 };
    Pitches { row, slice }
}

pub fn read(
    image: Image,
    blocks: bool,
    origin: Origin,
    region: Triple,
    row: usize,
    slice: usize,
    to: Option<HostMemory>,
) -> Result<Command> {
    let from = origin.part(&image, region)?;
    let to = host_part(to, from.block.like(0, pitches(&image, row, slice))?)?;
    Ok(from.read(CL_COMMAND_READ_IMAGE, to)?.blocking(blocks))
}

pub fn write(
    image: Image,
    blocks: bool,
    origin: Origin,
    region: Triple,
    row: usize,
    slice: usize,
    Source(from): Source,
) -> Result<Command> {
    let to = origin.part(&image, region)?;
    let from = host_part(from, to.block.like(0, pitches(&image, row, slice))?)?;
    Ok(to.write(CL_COMMAND_WRITE_IMAGE, from)?.blocking(blocks))
}

pub fn copy(
    from: Image,
    to: Image,
    from_origin: Origin,
    to_origin: Origin,
    region: Triple,
) -> Result<Command> {
    let is_alike = from.texels().format.codes() == to.texels().format.codes();
    require(is_alike, CL_IMAGE_FORMAT_MISMATCH)?;
    let from = from_origin.part(&from, region)?;
    from.copy(CL_COMMAND_COPY_IMAGE, to_origin.part(&to, region)?)
}

pub fn copy_to_buffer(
    from: Image,
    to: Buffer,
    origin: Origin,
    region: Triple,
    offset: usize,
) -> Result<Command> {
    let from = origin.part(&from, region)?;
    let to = to.part(from.block.like(offset, Pitches::default())?)?;
    from.copy(CL_COMMAND_COPY_IMAGE_TO_BUFFER, to)
}

pub fn copy_from_buffer(
    from: Buffer,
    to: Image,
    offset: usize,
    origin: Origin,
    region: Triple,
) -> Result<Command> {
    let to = origin.part(&to, region)?;
    let from = from.part(to.block.like(offset, Pitches::default())?)?;
    from.copy(CL_COMMAND_COPY_BUFFER_TO_IMAGE, to)
}

pub fn fill(
    image: Image,
    Source(colour): Source,
    origin: Origin,
    region: Triple,
) -> Result<Command> {
    let part = origin.part(&image, region)?;
    let format = image.texels().format;
    let colour = colour.ok_or(CL_INVALID_VALUE)?;
    let texel = format.texel(&colour.values(format.colour_words()));
    Ok(part.fill(CL_COMMAND_FILL_IMAGE, texel))
}

pub fn map(
    queue: Arc<Queue>,
    image: Image,
    blocks: bool,
    flags: cl_map_flags,
    origin: Origin,
    region: Triple,
    row: Out<usize>,
    slice: Out<usize>,
    count: cl_uint,
    waits: *const cl_event,
    event: Out<cl_event>,
) -> Result<*mut c_void> {
    let region = origin.region(&image, region)?;
    let has_slices = image.texels().shape.kind.has_slices();
    let takes_pitches = row.is_wanted() && (slice.is_wanted() || !has_slices);
    require(takes_pitches, CL_INVALID_VALUE)?;
    // SAFETY: `count` is the length of `waits`.
    let submission = unsafe { Submission::new(queue, count, waits, event) }?;
    let enqueue = |command: Command| submission.submit(command.blocking(blocks));
    let part = image.part(region)?;
    let mapped = part.map(CL_COMMAND_MAP_IMAGE, flags, image.mirror(region)?, enqueue)?;
    row.set(mapped.pitches.row);
    slice.set(if has_slices { mapped.pitches.slice } else { 0 });
    Ok(to_c(mapped.address))
}
