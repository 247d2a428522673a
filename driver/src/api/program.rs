//! Programs.

use std::ffi::{CStr, c_char, c_void};
use std::sync::Arc;

use opencl_sys::*;

use super::object::Notice;
use super::param::{Callback, Out, Param, UserData, devices, elements, objects};
use super::shim::{code, reply};
use crate::answer::Answer;
use crate::context::Context;
use crate::device::Device;
use crate::error::{Result, require};
use crate::handle::{self, Object};
use crate::host::HostMemory;
use crate::program::{Header, Program};

/// No source or binary is so long. It keeps an absurd length from being read.
const LONGEST: usize = 1 << 30;

/// # Safety
///
/// `start` is null, or has `length` bytes.
unsafe fn bytes(start: *const c_void, length: usize) -> Result<Vec<u8>> {
    require((1..=LONGEST).contains(&length), CL_INVALID_VALUE)?;
    // SAFETY: the caller's promise.
    let memory = unsafe { HostMemory::new(start) }.ok_or(CL_INVALID_VALUE)?;
    Ok(memory.values(length))
}

pub fn from_source(
    context: Arc<Context>,
    count: cl_uint,
    strings: *mut *const c_char,
    lengths: *const usize,
) -> Result<Arc<Program>> {
    require(count > 0, CL_INVALID_VALUE)?;
    // SAFETY: `count` is the length of both arrays. Without `lengths`, all are 0.
    let (strings, lengths) = unsafe {
        let strings = elements(strings, count as usize, CL_INVALID_VALUE)?;
        (strings, elements(lengths, count as usize, CL_INVALID_VALUE))
    };
    let mut lengths = lengths.into_iter().flatten();
    let mut source = Vec::new();
    for string in strings {
        require(!string.is_null(), CL_INVALID_VALUE)?;
        let text = match lengths.next().unwrap_or(0) {
            // SAFETY: a string with no length ends in a NUL.
            0 => unsafe { CStr::from_ptr(string) }.to_bytes().to_vec(),
            // SAFETY: that is its length.
            length => unsafe { bytes(string.cast(), length) }?,
        };
        // Some applications count the NUL.
        source.extend(text.into_iter().filter(|&byte| byte != 0));
    }
    Ok(Program::from_source(context, source))
}

pub fn from_binary(
    context: Arc<Context>,
    count: cl_uint,
    handles: *const cl_device_id,
    lengths: *const usize,
    binaries: *mut *const u8,
    statuses: Out<cl_int>,
) -> Result<Arc<Program>> {
    // SAFETY: `count` is the length of the three arrays.
    let given = unsafe {
        devices(handles, count)?;
        let lengths = elements(lengths, count as usize, CL_INVALID_VALUE)?;
        elements(binaries, count as usize, CL_INVALID_VALUE)?.zip(lengths)
    };
    let programs = Vec::from_iter(given.map(|(start, length)| {
        // SAFETY: that is its length.
        Program::from_binary(context.clone(), &unsafe { bytes(start.cast(), length) }?)
    }));
    let codes = programs.iter().map(|it| code(it.clone().map(drop)));
    // SAFETY: `count` is its length too.
    unsafe { statuses.set_all(codes) };
    // The list can only repeat the one device, so any of the binaries will do.
    let mut programs: Vec<_> = programs.into_iter().collect::<Result<_>>()?;
    programs.pop().ok_or(CL_INVALID_VALUE)
}

/// The device has none, so whatever is named is not among them.
pub fn from_built_in_kernels(
    _: Arc<Context>,
    count: cl_uint,
    handles: *const cl_device_id,
    _names: *const c_char,
) -> Result<Arc<Program>> {
    // SAFETY: `count` is the length of `handles`.
    unsafe { devices(handles, count) }?;
    Err(CL_INVALID_VALUE)
}

/// Calls back if the work was tried, whether it succeeded or not.
fn notify(notice: Notice, program: &Program, outcome: Result<()>) -> Result<()> {
    if let Ok(()) | Err(CL_BUILD_PROGRAM_FAILURE | CL_COMPILE_PROGRAM_FAILURE) = outcome {
        notice.about(program)();
    }
    outcome
}

pub fn build(
    program: Arc<Program>,
    count: cl_uint,
    handles: *const cl_device_id,
    options: Option<String>,
    callback: Option<Callback>,
    data: UserData,
) -> Result<()> {
    // SAFETY: `count` is the length of `handles`.
    unsafe { devices(handles, count) }?;
    let notice = Notice::optional(callback, data)?;
    let outcome = program.build(&options.unwrap_or_default());
    notify(notice, &program, outcome)
}

pub fn compile(
    program: Arc<Program>,
    count: cl_uint,
    handles: *const cl_device_id,
    options: Option<String>,
    header_count: cl_uint,
    headers: *const cl_program,
    names: *mut *const c_char,
    callback: Option<Callback>,
    data: UserData,
) -> Result<()> {
    // SAFETY: `count` is the length of `handles`, and `header_count` that of the other two.
    let (names, headers) = unsafe {
        devices(handles, count)?;
        let names = elements(names, header_count as usize, CL_INVALID_VALUE)?;
        (names, objects::<Program>(headers, header_count)?)
    };
    let header = |(name, program)| {
        // SAFETY: a name is a string.
        let name = unsafe { Option::<String>::from_c(name) }?.ok_or(CL_INVALID_VALUE)?;
        Ok(Header { name, program })
    };
    let headers: Vec<_> = names.zip(headers).map(header).collect::<Result<_>>()?;
    let notice = Notice::optional(callback, data)?;
    let outcome = program.compile(&options.unwrap_or_default(), &headers);
    notify(notice, &program, outcome)
}

/// The application gets the program after a failed link too, for its log.
pub fn link(
    context: Arc<Context>,
    count: cl_uint,
    handles: *const cl_device_id,
    options: Option<String>,
    input_count: cl_uint,
    inputs: *const cl_program,
    callback: Option<Callback>,
    data: UserData,
) -> Result<(Arc<Program>, Result<()>)> {
    require(input_count > 0, CL_INVALID_VALUE)?;
    // SAFETY: each count is the length of the array after it.
    let inputs = unsafe { devices(handles, count).and_then(|_| objects(inputs, input_count)) }?;
    let notice = Notice::optional(callback, data)?;
    let (program, outcome) = Program::link(context, &options.unwrap_or_default(), &inputs)?;
    // The callback may use the handle, so the application holds it meanwhile.
    handle::retain(&program);
    notice.about(&*program)();
    handle::release(&program)?;
    Ok((program, outcome))
}

pub fn build_info(program: Arc<Program>, _: &'static Device, name: u32) -> Result<Answer> {
    program.build_info(name)
}

/// For `CL_PROGRAM_BINARIES`, `value` is no place for the answer but an array of such places.
pub fn info(
    program: Arc<Program>,
    name: cl_program_info,
    room: usize,
    value: *mut c_void,
    size: Out<usize>,
) -> Result<()> {
    if name != CL_PROGRAM_BINARIES {
        // SAFETY: `room` is the size of `value`.
        return unsafe { reply(program.info(name)?, room, value, size) };
    }
    let array = size_of::<*mut u8>();
    if !value.is_null() {
        require(room >= array, CL_INVALID_VALUE)?;
        // SAFETY: it holds a pointer, to as many bytes as `CL_PROGRAM_BINARY_SIZES` gave.
        let place = unsafe { HostMemory::new(value.cast::<*const c_void>().read_unaligned()) };
        if let Some(place) = place {
            place.write(&program.binary());
        }
    }
    size.set(array);
    Ok(())
}
