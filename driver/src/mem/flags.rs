//! `cl_mem_flags`: who may read and write a memory object, and where its bytes come from.

use opencl_sys::*;

use crate::error::{Result, require};

const KERNEL_ACCESS: cl_mem_flags = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
const HOST_ACCESS: cl_mem_flags =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
const HOST_POINTER: cl_mem_flags =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

/// Flags that do not contradict each other.
#[derive(Clone, Copy)]
pub struct Flags(cl_mem_flags);

impl Flags {
    pub fn new(bits: cl_mem_flags) -> Result<Flags> {
        let at_most_one = |group: cl_mem_flags| (bits & group).count_ones() <= 1;
        let is_valid = bits & !(KERNEL_ACCESS | HOST_ACCESS | HOST_POINTER) == 0
            && at_most_one(KERNEL_ACCESS)
            && at_most_one(HOST_ACCESS)
            && at_most_one(CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)
            && at_most_one(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
        require(is_valid, CL_INVALID_VALUE)?;
        Ok(Flags(bits))
    }

    /// The flags of an object over the bytes of `parent`. It inherits what it does not state, and
    /// may allow no more than its parent does.
    pub fn within(self, parent: Flags) -> Result<Flags> {
        require(!self.has(HOST_POINTER), CL_INVALID_VALUE)?;
        let groups = [KERNEL_ACCESS, HOST_ACCESS, HOST_POINTER];
        let unstated: cl_mem_flags = groups.into_iter().filter(|&it| !self.has(it)).sum();
        let flags = Flags(self.0 | parent.0 & unstated);
        let rights = [
            Flags::kernels_read,
            Flags::kernels_write,
            Flags::host_reads,
            Flags::host_writes,
        ];
        let is_narrower = rights.iter().all(|right| right(parent) || !right(flags));
        require(is_narrower, CL_INVALID_VALUE)?;
        Ok(flags)
    }

    pub fn bits(self) -> cl_mem_flags {
        self.0
    }

    /// Whether it has any of `bits`.
    pub fn has(self, bits: cl_mem_flags) -> bool {
        self.0 & bits != 0
    }

    pub fn kernels_read(self) -> bool {
        !self.has(CL_MEM_WRITE_ONLY)
    }

    pub fn kernels_write(self) -> bool {
        !self.has(CL_MEM_READ_ONLY)
    }

    pub fn host_reads(self) -> bool {
        !self.has(CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)
    }

    pub fn host_writes(self) -> bool {
        !self.has(CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)
    }
}
