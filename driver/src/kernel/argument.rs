//! `clSetKernelArg`.

use std::any::Any;
use std::sync::{Arc, Weak};

use gcnlib::Space;
use gcnlib::sim::kernel::{Access, ImageShape, Kind, Param};
use opencl_sys::*;

use crate::context::Context;
use crate::error::{Result, require};
use crate::handle::{self, Object};
use crate::host::HostMemory;
use crate::image::Image;
use crate::mem::{Buffer, Mem};
use crate::sampler::Sampler;

/// What keeps an address on the model valid.
pub type Owner = dyn Any + Send + Sync;

#[derive(Clone)]
pub enum Argument {
    Bytes(Vec<u8>),
    /// So many bytes of local memory.
    Local(usize),
    /// A buffer, an image or a sampler. OpenCL forbids a kernel object to keep one alive.
    Object {
        address: u64,
        owner: Weak<Owner>,
    },
}

impl Argument {
    pub fn new(
        context: &Context,
        param: &Param,
        size: usize,
        value: Option<HostMemory>,
    ) -> Result<Argument> {
        if is_local(param) {
            require(value.is_none(), CL_INVALID_ARG_VALUE)?;
            require(size > 0, CL_INVALID_ARG_SIZE)?;
            return Ok(Argument::Local(size));
        }
        require(size == param.size(), CL_INVALID_ARG_SIZE)?;
        let given = value.ok_or(CL_INVALID_ARG_VALUE);
        let handle = || given.map(|value| value.values::<usize>(1)[0]);
        match param.kind() {
            Kind::Number(_) | Kind::Structure => Ok(Argument::Bytes(given?.values(size))),
            Kind::Pointer { .. } => match handle().unwrap_or(0) {
                0 => Ok(Argument::Bytes(vec![0; size])),
                handle => Argument::buffer(context, handle::find(handle)?),
            },
            Kind::Image(shape) => {
                Argument::image(context, handle::find(handle()?)?, shape, param.access())
            }
            Kind::Sampler => {
                let sampler = handle::find::<Sampler>(handle().unwrap_or(0))?;
                Argument::object(
                    context,
                    &sampler.context,
                    &sampler,
                    sampler.descriptor.address,
                )
            }
            // The device has no pipes and no queues.
            _ => Err(CL_INVALID_ARG_VALUE),
        }
    }

    fn buffer(context: &Context, mem: Arc<Mem>) -> Result<Argument> {
        let Buffer(mem) = Buffer::of(mem)?;
        Argument::object(context, &mem.context, &mem, mem.address)
    }

    fn image(
        context: &Context,
        mem: Arc<Mem>,
        shape: ImageShape,
        access: Option<Access>,
    ) -> Result<Argument> {
        let image = Image::of(mem)?;
        let Image(mem) = &image;
        let texels = image.texels();
        let is_allowed = match access {
            Some(Access::ReadOnly) | None => mem.flags.kernels_read(),
            Some(Access::WriteOnly) => mem.flags.kernels_write(),
            Some(Access::ReadWrite) => mem.flags.kernels_read() && mem.flags.kernels_write(),
        };
        let has_shape = image_type(shape) == Some(texels.shape.kind.code);
        require(is_allowed && has_shape, CL_INVALID_ARG_VALUE)?;
        Argument::object(context, &mem.context, mem, texels.descriptor.address)
    }

    fn object<T: Object>(
        context: &Context,
        its_context: &Context,
        object: &Arc<T>,
        address: u64,
    ) -> Result<Argument> {
        context.require_same(its_context).or(Err(T::INVALID))?;
        let owner: Weak<T> = Arc::downgrade(object);
        Ok(Argument::Object { address, owner })
    }
}

fn is_local(param: &Param) -> bool {
    matches!(param.kind(), Kind::Pointer { space, .. } if space == Space::Local)
}

fn image_type(shape: ImageShape) -> Option<cl_mem_object_type> {
    Some(match shape {
        ImageShape::D1 => CL_MEM_OBJECT_IMAGE1D,
        ImageShape::D1Array => CL_MEM_OBJECT_IMAGE1D_ARRAY,
        ImageShape::D1Buffer => CL_MEM_OBJECT_IMAGE1D_BUFFER,
        ImageShape::D2 | ImageShape::D2Depth => CL_MEM_OBJECT_IMAGE2D,
        ImageShape::D2Array | ImageShape::D2ArrayDepth => CL_MEM_OBJECT_IMAGE2D_ARRAY,
        ImageShape::D3 => CL_MEM_OBJECT_IMAGE3D,
        _ => return None,
    })
}
