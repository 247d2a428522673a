//! Memory objects: what buffers and images have in common.

mod block;
mod buffer;
mod flags;
mod map;
mod part;
mod transfer;

use std::sync::Arc;

use opencl_sys::*;
use parking_lot::Mutex;

pub use block::{Block, Pitches};
pub use buffer::Buffer;
pub use flags::Flags;
pub use part::{HostPart, Part};

use crate::answer::{Answer, boolean, null, pointer, size, uint, ulong};
use crate::context::Context;
use crate::error::{Result, require};
use crate::handle::{Destructors, Handle, Object};
use crate::host::HostMemory;
use crate::image::Texels;
use crate::properties::Properties;
use crate::storage::Allocation;
use map::Mapping;

pub struct Mem {
    // The fields go in this order, so that an object's callbacks run before its parent's.
    pub destructors: Destructors,
    pub flags: Flags,
    /// Where its bytes are on the model.
    pub address: u64,
    pub size: usize,
    /// The memory of `CL_MEM_USE_HOST_PTR`.
    pub host: Option<HostMemory>,
    /// What makes it an image.
    pub texels: Option<Texels>,
    backing: Backing,
    maps: Mutex<Vec<Mapping>>,
    properties: Properties,
    pub context: Arc<Context>,
    handle: Handle,
}

enum Backing {
    Own { _bytes: Allocation },
    Within { parent: Arc<Mem>, offset: usize },
}

/// The arguments with which every memory object is made.
pub struct Request {
    pub context: Arc<Context>,
    pub properties: Properties,
    pub flags: Flags,
    pub host: Option<HostMemory>,
}

impl Request {
    fn check(&self) -> Result<()> {
        self.properties.values([], CL_INVALID_PROPERTY)?;
        let needs_host = self.flags.has(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
        require(self.host.is_some() == needs_host, CL_INVALID_HOST_PTR)
    }
}

impl Mem {
    /// An object with `size` bytes of its own, all 0.
    pub fn new(request: Request, size: usize) -> Result<Mem> {
        request.check()?;
        let bytes = request.context.storage.allocate(size)?;
        let keeps_host = request.flags.has(CL_MEM_USE_HOST_PTR);
        Ok(Mem {
            destructors: Destructors::default(),
            flags: request.flags,
            address: bytes.address,
            size,
            host: request.host.filter(|_| keeps_host),
            texels: None,
            backing: Backing::Own { _bytes: bytes },
            maps: Mutex::default(),
            properties: request.properties,
            context: request.context,
            handle: Handle::new(),
        })
    }

    /// An object over a line of another's bytes.
    pub fn within(request: Request, part: Part) -> Result<Mem> {
        let parent = part.mem;
        let span = part.block.span();
        let flags = request.flags.within(parent.flags)?;
        request.check()?;
        Ok(Mem {
            destructors: Destructors::default(),
            flags,
            address: parent.address + span.start as u64,
            size: span.len(),
            host: parent.host.map(|host| host.at(span.start)),
            texels: None,
            backing: Backing::Within {
                parent,
                offset: span.start,
            },
            maps: Mutex::default(),
            properties: request.properties,
            context: request.context,
            handle: Handle::new(),
        })
    }

    /// The handle of the object whose bytes it uses, or null.
    pub fn parent(&self) -> Answer {
        match &self.backing {
            Backing::Own { .. } => null(),
            Backing::Within { parent, .. } => parent.handle.answer(),
        }
    }
}

impl Object for Mem {
    const INVALID: cl_int = CL_INVALID_MEM_OBJECT;

    fn handle(&self) -> &Handle {
        &self.handle
    }

    fn info(&self, name: cl_mem_info) -> Result<Answer> {
        Ok(match name {
            CL_MEM_TYPE => match &self.texels {
                Some(texels) => uint(texels.shape.kind.code),
                None => uint(CL_MEM_OBJECT_BUFFER),
            },
            CL_MEM_FLAGS => ulong(self.flags.bits()),
            CL_MEM_SIZE => size(self.size),
            CL_MEM_HOST_PTR => pointer(self.host.map_or(0, HostMemory::address)),
            CL_MEM_MAP_COUNT => uint(self.maps.lock().len() as u32),
            CL_MEM_REFERENCE_COUNT => self.handle.reference_count(),
            CL_MEM_CONTEXT => self.context.handle().answer(),
            CL_MEM_ASSOCIATED_MEMOBJECT => self.parent(),
            CL_MEM_OFFSET => match self.backing {
                Backing::Own { .. } => size(0),
                Backing::Within { offset, .. } => size(offset),
            },
            CL_MEM_USES_SVM_POINTER => boolean(false),
            CL_MEM_PROPERTIES => self.properties.answer(),
            _ => return Err(CL_INVALID_VALUE),
        })
    }
}
