//! The commands that read, write, copy and fill. Buffers, rectangles and images share them.

use opencl_sys::*;

use super::{HostPart, Part};
use crate::error::{Result, require};
use crate::queue::Command;

impl Part {
    pub fn read(self, kind: cl_command_type, to: HostPart) -> Result<Command> {
        require(self.mem.flags.host_reads(), CL_INVALID_OPERATION)?;
        Ok(self.command(kind, move |part| part.download(to)))
    }

    pub fn write(self, kind: cl_command_type, from: HostPart) -> Result<Command> {
        require(self.mem.flags.host_writes(), CL_INVALID_OPERATION)?;
        Ok(self.command(kind, move |part| part.upload(from)))
    }

    pub fn copy(self, kind: cl_command_type, to: Part) -> Result<Command> {
        self.mem.context.require_same(&to.mem.context)?;
        require(!self.overlaps(&to), CL_MEM_COPY_OVERLAP)?;
        Ok(self.command(kind, move |part| part.copy_to(&to)))
    }

    pub fn fill(self, kind: cl_command_type, pattern: Vec<u8>) -> Command {
        self.command(kind, move |part| part.fill_with(&pattern))
    }

    pub(super) fn command(
        self,
        kind: cl_command_type,
        work: impl FnOnce(Part) -> Result<()> + Send + 'static,
    ) -> Command {
        Command::new(kind, vec![self.mem.context.clone()], move || work(self))
    }
}
