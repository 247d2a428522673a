//! Maps. One lends the model's own bytes, unless the object was made with `CL_MEM_USE_HOST_PTR`.
//! Then the model has a copy, and a map brings the application's memory up to date.

use std::sync::Arc;

use opencl_sys::*;

use super::{Block, HostPart, Mem, Part, Pitches};
use crate::error::{Result, require};
use crate::queue::Command;
use crate::storage::refusal;

pub(super) struct Mapping {
    address: usize,
    /// What the unmap has to copy.
    write_back: Option<(Block, HostPart)>,
}

/// Where the application finds what it has mapped.
pub struct Mapped {
    pub address: usize,
    pub pitches: Pitches,
}

impl Part {
    /// `mirror` is the same part in the memory of `CL_MEM_USE_HOST_PTR`. The map stands if `enqueue`
    /// takes its command.
    pub fn map(
        self,
        kind: cl_command_type,
        flags: cl_map_flags,
        mirror: Option<HostPart>,
        enqueue: impl FnOnce(Command) -> Result<()>,
    ) -> Result<Mapped> {
        let (reads, writes) = access(flags)?;
        let mem = self.mem.clone();
        require(!reads || mem.flags.host_reads(), CL_INVALID_OPERATION)?;
        require(!writes || mem.flags.host_writes(), CL_INVALID_OPERATION)?;

        let (base, block) = match mirror {
            Some(host) => (host.memory.address(), host.block),
            None => {
                let start = mem.context.storage.lock().pointer(mem.address, mem.size);
                (start.map_err(refusal)?.expose_provenance(), self.block)
            }
        };
        let address = base + block.span().start;
        let write_back = mirror.filter(|_| writes).map(|host| (self.block, host));
        let stale = mirror.filter(|_| flags != CL_MAP_WRITE_INVALIDATE_REGION);
        enqueue(self.command(kind, move |part| {
            stale.map_or(Ok(()), |host| part.download(host))
        }))?;
        mem.maps.lock().push(Mapping {
            address,
            write_back,
        });
        Ok(Mapped {
            address,
            pitches: block.pitches(),
        })
    }
}

/// Whether the application reads, and whether it writes.
fn access(flags: cl_map_flags) -> Result<(bool, bool)> {
    const BOTH: cl_map_flags = CL_MAP_READ | CL_MAP_WRITE;
    match flags {
        CL_MAP_READ => Ok((true, false)),
        CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION => Ok((false, true)),
        0 | BOTH => Ok((true, true)),
        _ => Err(CL_INVALID_VALUE),
    }
}

impl Mem {
    pub fn unmap(self: Arc<Self>, address: usize) -> Result<Command> {
        let is_it = move |mapping: &Mapping| mapping.address == address;
        require(self.maps.lock().iter().any(is_it), CL_INVALID_VALUE)?;
        let contexts = vec![self.context.clone()];
        let unmap = move || {
            let mapping = self.maps.lock().extract_if(.., |it| is_it(it)).next();
            match mapping.and_then(|mapping| mapping.write_back) {
                Some((block, host)) => Part { mem: self, block }.upload(host),
                None => Ok(()),
            }
        };
        Ok(Command::new(CL_COMMAND_UNMAP_MEM_OBJECT, contexts, unmap))
    }
}
