//! Kernels and their launches.

use std::ffi::c_void;
use std::sync::Arc;

use opencl_sys::*;

use super::param::{AnyDevice, Out, Source, elements, to_c};
use super::shim::reply;
use crate::answer::Answer;
use crate::error::{Result, require};
use crate::handle;
use crate::kernel::{Kernel, NdRange};
use crate::program::Program;
use crate::queue::Command;

pub fn create(program: Arc<Program>, name: Option<String>) -> Result<Arc<Kernel>> {
    let name = name.ok_or(CL_INVALID_VALUE)?;
    Kernel::named(program, &name)
}

pub fn create_all(
    program: Arc<Program>,
    room: cl_uint,
    list: Out<cl_kernel>,
    count: Out<cl_uint>,
) -> Result<()> {
    let kernels = Kernel::all(program)?;
    let fits = kernels.len() <= room as usize;
    require(fits || !list.is_wanted(), CL_INVALID_VALUE)?;
    count.set(kernels.len() as cl_uint);
    // SAFETY: `room` is the length of `list`.
    unsafe { list.set_all(kernels.iter().map(|kernel| to_c(handle::retain(kernel)))) };
    Ok(())
}

pub fn duplicate(kernel: Arc<Kernel>) -> Result<Arc<Kernel>> {
    Ok(kernel.duplicate())
}

pub fn set_argument(kernel: Arc<Kernel>, index: u32, size: usize, value: Source) -> Result<()> {
    kernel.set_argument(index as usize, size, value.0)
}

pub fn argument_info(kernel: Arc<Kernel>, index: cl_uint, name: cl_uint) -> Result<Answer> {
    kernel.argument_info(index as usize, name)
}

pub fn group_info(kernel: Arc<Kernel>, _: AnyDevice, name: cl_uint) -> Result<Answer> {
    kernel.group_info(name)
}

/// The size of the answer to `CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT` depends on `room`.
pub fn sub_group_info(
    kernel: Arc<Kernel>,
    _: AnyDevice,
    name: cl_kernel_sub_group_info,
    input_size: usize,
    Source(input): Source,
    room: usize,
    value: *mut c_void,
    size: Out<usize>,
) -> Result<()> {
    let words = input_size / size_of::<usize>();
    let is_whole = words <= 3 && input_size.is_multiple_of(size_of::<usize>());
    let input = input.filter(|_| is_whole).map(|it| it.values(words));
    let dimensions = room / size_of::<usize>();
    let answer = kernel.sub_group_info(name, &input.unwrap_or_default(), dimensions)?;
    // SAFETY: `room` is the size of `value`.
    unsafe { reply(answer, room, value, size) }
}

pub fn launch(
    kernel: Arc<Kernel>,
    dimensions: cl_uint,
    offset: *const usize,
    global: *const usize,
    local: *const usize,
) -> Result<Command> {
    require((1..=3).contains(&dimensions), CL_INVALID_WORK_DIMENSION)?;
    let [offset, global, local] = [offset, global, local].map(|sizes| {
        // SAFETY: each is null, or has a size for each dimension.
        let sizes = unsafe { elements(sizes, dimensions as usize, CL_INVALID_VALUE) };
        sizes.ok().map(Vec::from_iter)
    });
    let range = NdRange {
        // Since OpenCL 2.1, null is a range with no work-items.
        global: global.unwrap_or(vec![0; dimensions as usize]),
        offset,
        local,
    };
    kernel.launch(CL_COMMAND_NDRANGE_KERNEL, range)
}

pub fn task(kernel: Arc<Kernel>) -> Result<Command> {
    let range = NdRange {
        global: vec![1],
        offset: None,
        local: Some(vec![1]),
    };
    kernel.launch(CL_COMMAND_TASK, range)
}
