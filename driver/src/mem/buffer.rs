//! Buffers and sub-buffers.

use std::sync::Arc;

use opencl_sys::*;

use super::{Backing, Block, Flags, HostPart, Mem, Part, Request};
use crate::device::limits;
use crate::error::{Result, require};
use crate::properties::Properties;

/// A memory object that is no image.
pub struct Buffer(pub Arc<Mem>);

impl Buffer {
    pub fn of(mem: Arc<Mem>) -> Result<Buffer> {
        require(mem.texels.is_none(), CL_INVALID_MEM_OBJECT)?;
        Ok(Buffer(mem))
    }

    pub fn create(request: Request, size: usize) -> Result<Arc<Mem>> {
        let is_possible = (1..=limits::ALLOCATION).contains(&size);
        require(is_possible, CL_INVALID_BUFFER_SIZE)?;
        let contents = request.host;
        let whole = Buffer(Arc::new(Mem::new(request, size)?)).line(0, size)?;
        if let Some(host) = contents {
            whole.upload(HostPart::new(host, whole.block)?)?;
        }
        Ok(whole.mem)
    }

    pub fn sub_buffer(self, flags: Flags, offset: usize, size: usize) -> Result<Arc<Mem>> {
        let is_root = matches!(self.0.backing, Backing::Own { .. });
        require(is_root, CL_INVALID_MEM_OBJECT)?;
        require(size > 0, CL_INVALID_BUFFER_SIZE)?;
        let part = self.line(offset, size)?;
        let is_aligned = offset.is_multiple_of(limits::ALIGNMENT);
        require(is_aligned, CL_MISALIGNED_SUB_BUFFER_OFFSET)?;
        let request = Request {
            context: part.mem.context.clone(),
            properties: Properties::default(),
            flags,
            host: None,
        };
        Mem::within(request, part).map(Arc::new)
    }

    pub fn part(self, block: Block) -> Result<Part> {
        Part::new(self.0, block)
    }

    pub fn line(self, offset: usize, size: usize) -> Result<Part> {
        self.part(Block::line(offset, size)?)
    }
}
