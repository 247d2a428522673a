//! Buffers, and the calls that take any memory object.

use std::ffi::c_void;
use std::sync::Arc;

use opencl_sys::*;

use super::object::Notice;
use super::param::{Callback, Out, Source, Triple, UserData, objects, pointee, to_c};
use super::shim::Submission;
use crate::context::Context;
use crate::error::{Result, require};
use crate::host::HostMemory;
use crate::mem::{Block, Buffer, Flags, HostPart, Mem, Pitches, Request};
use crate::properties::Properties;
use crate::queue::{Command, Queue};

pub fn create(
    context: Arc<Context>,
    flags: Flags,
    size: usize,
    host: Option<HostMemory>,
) -> Result<Arc<Mem>> {
    create_with_properties(context, Properties::default(), flags, size, host)
}

pub fn create_with_properties(
    context: Arc<Context>,
    properties: Properties,
    flags: Flags,
    size: usize,
    host: Option<HostMemory>,
) -> Result<Arc<Mem>> {
    let request = Request {
        context,
        properties,
        flags,
        host,
    };
    Buffer::create(request, size)
}

pub fn sub_buffer(
    buffer: Buffer,
    flags: Flags,
    kind: cl_buffer_create_type,
    region: *const c_void,
) -> Result<Arc<Mem>> {
    require(kind == CL_BUFFER_CREATE_TYPE_REGION, CL_INVALID_VALUE)?;
    // SAFETY: `kind` says that it is a region.
    let region = unsafe { pointee(region.cast::<cl_buffer_region>()) }.ok_or(CL_INVALID_VALUE)?;
    buffer.sub_buffer(flags, region.origin, region.size)
}

pub fn on_end(mem: Arc<Mem>, callback: Option<Callback>, data: UserData) -> Result<()> {
    let notice = Notice::required(callback, data)?;
    mem.destructors.push(notice.about(&*mem));
    Ok(())
}

pub fn host_part(host: Option<HostMemory>, block: Block) -> Result<HostPart> {
    HostPart::new(host.ok_or(CL_INVALID_VALUE)?, block)
}

pub fn read(
    buffer: Buffer,
    blocks: bool,
    offset: usize,
    size: usize,
    to: Option<HostMemory>,
) -> Result<Command> {
    let from = buffer.line(offset, size)?;
    let to = host_part(to, Block::line(0, size)?)?;
    Ok(from.read(CL_COMMAND_READ_BUFFER, to)?.blocking(blocks))
}

pub fn write(
    buffer: Buffer,
    blocks: bool,
    offset: usize,
    size: usize,
    Source(from): Source,
) -> Result<Command> {
    let to = buffer.line(offset, size)?;
    let from = host_part(from, Block::line(0, size)?)?;
    Ok(to.write(CL_COMMAND_WRITE_BUFFER, from)?.blocking(blocks))
}

pub fn copy(
    from: Buffer,
    to: Buffer,
    from_offset: usize,
    to_offset: usize,
    size: usize,
) -> Result<Command> {
    let from = from.line(from_offset, size)?;
    from.copy(CL_COMMAND_COPY_BUFFER, to.line(to_offset, size)?)
}

fn rectangle(origin: Triple, region: Triple, row: usize, slice: usize) -> Result<Block> {
    let block = Block::new(origin, region, Pitches { row, slice })?;
    require(slice.is_multiple_of(block.pitches().row), CL_INVALID_VALUE)?;
    Ok(block)
}

pub fn read_rectangle(
    buffer: Buffer,
    blocks: bool,
    origin: Triple,
    host_origin: Triple,
    region: Triple,
    row: usize,
    slice: usize,
    host_row: usize,
    host_slice: usize,
    to: Option<HostMemory>,
) -> Result<Command> {
    let from = buffer.part(rectangle(origin, region, row, slice)?)?;
    let to = host_part(to, rectangle(host_origin, region, host_row, host_slice)?)?;
    Ok(from.read(CL_COMMAND_READ_BUFFER_RECT, to)?.blocking(blocks))
}

pub fn write_rectangle(
    buffer: Buffer,
    blocks: bool,
    origin: Triple,
    host_origin: Triple,
    region: Triple,
    row: usize,
    slice: usize,
    host_row: usize,
    host_slice: usize,
    Source(from): Source,
) -> Result<Command> {
    let to = buffer.part(rectangle(origin, region, row, slice)?)?;
    let from = host_part(from, rectangle(host_origin, region, host_row, host_slice)?)?;
    let command = to.write(CL_COMMAND_WRITE_BUFFER_RECT, from)?;
    Ok(command.blocking(blocks))
}

pub fn copy_rectangle(
    from: Buffer,
    to: Buffer,
    from_origin: Triple,
    to_origin: Triple,
    region: Triple,
    from_row: usize,
    from_slice: usize,
    to_row: usize,
    to_slice: usize,
) -> Result<Command> {
    let from = from.part(rectangle(from_origin, region, from_row, from_slice)?)?;
    let to = to.part(rectangle(to_origin, region, to_row, to_slice)?)?;
    let [ours, theirs] = [&from, &to].map(|part| part.block.pitches());
    let has_two_shapes = ours.row != theirs.row && ours.slice != theirs.slice;
    let is_one_buffer = Arc::ptr_eq(&from.mem, &to.mem);
    require(!(is_one_buffer && has_two_shapes), CL_INVALID_VALUE)?;
    from.copy(CL_COMMAND_COPY_BUFFER_RECT, to)
}

pub fn fill(
    buffer: Buffer,
    Source(pattern): Source,
    pattern_size: usize,
    offset: usize,
    size: usize,
) -> Result<Command> {
    let is_valid = pattern_size.is_power_of_two()
        && pattern_size <= size_of::<[cl_long; 16]>()
        && offset.is_multiple_of(pattern_size)
        && size.is_multiple_of(pattern_size);
    require(is_valid, CL_INVALID_VALUE)?;
    let pattern = pattern.ok_or(CL_INVALID_VALUE)?.values(pattern_size);
    let part = buffer.line(offset, size)?;
    Ok(part.fill(CL_COMMAND_FILL_BUFFER, pattern))
}

pub fn map(
    queue: Arc<Queue>,
    buffer: Buffer,
    blocks: bool,
    flags: cl_map_flags,
    offset: usize,
    size: usize,
    count: cl_uint,
    waits: *const cl_event,
    event: Out<cl_event>,
) -> Result<*mut c_void> {
    require(size > 0, CL_INVALID_VALUE)?;
    let part = buffer.line(offset, size)?;
    let mirror = part.mem.host.map(|host| HostPart::new(host, part.block));
    // SAFETY: `count` is the length of `waits`.
    let submission = unsafe { Submission::new(queue, count, waits, event) }?;
    let enqueue = |command: Command| submission.submit(command.blocking(blocks));
    let mapped = part.map(CL_COMMAND_MAP_BUFFER, flags, mirror.transpose()?, enqueue)?;
    Ok(to_c(mapped.address))
}

pub fn unmap(mem: Arc<Mem>, mapped: *mut c_void) -> Result<Command> {
    mem.unmap(mapped.addr())
}

/// With one device there is nowhere to move to.
pub fn migrate(count: cl_uint, handles: *const cl_mem, flags: u64) -> Result<Command> {
    const KNOWN: u64 = CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
    require(count > 0 && flags & !KNOWN == 0, CL_INVALID_VALUE)?;
    // SAFETY: `count` is the length of `handles`.
    let mems = unsafe { objects::<Mem>(handles, count) }?;
    let contexts = mems.iter().map(|mem| mem.context.clone()).collect();
    let kind = CL_COMMAND_MIGRATE_MEM_OBJECTS;
    Ok(Command::new(kind, contexts, || Ok(())))
}
