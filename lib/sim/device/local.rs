//! The local memory that each group of a launch has to itself.

use super::buffer::Buffer;
use super::region::Region;
use crate::sim::{Fault, FaultKind};
use crate::target::Gpu;

/// The slot of the area that all `extern __shared__` arrays share. Other variables follow it.
pub(in crate::sim) const DYNAMIC_SLOT: usize = 0;

/// A variable in local memory.
#[derive(Clone, Copy)]
pub(in crate::sim) enum LocalVariable {
    /// The launch gives its size.
    Dynamic,
    Sized {
        slot: usize,
        bytes: usize,
    },
}

impl LocalVariable {
    pub fn address(self) -> Result<u64, Fault> {
        let slot = match self {
            LocalVariable::Dynamic => DYNAMIC_SLOT,
            LocalVariable::Sized { slot, .. } => slot,
        };
        // A launch checks the size, so that it stops only the kernels that use the variable.
        Region::Group.address(slot, 0)
    }
}

/// What one kernel's groups need. As on a GPU, the variables of a program's other kernels take no
/// room.
#[derive(Clone)]
pub(in crate::sim) struct LocalMemory {
    /// The bytes in each slot.
    sizes: Vec<usize>,
    /// What the GPU would give the variables and arguments.
    fixed_bytes: usize,
    has_dynamic_array: bool,
}

impl Default for LocalMemory {
    fn default() -> Self {
        LocalMemory {
            sizes: vec![0; DYNAMIC_SLOT + 1],
            fixed_bytes: 0,
            has_dynamic_array: false,
        }
    }
}

impl LocalMemory {
    pub fn add_variable(&mut self, variable: LocalVariable) {
        match variable {
            LocalVariable::Dynamic => self.has_dynamic_array = true,
            LocalVariable::Sized { slot, bytes } => {
                self.sizes.resize(self.sizes.len().max(slot + 1), 0);
                self.sizes[slot] = bytes;
                self.fixed_bytes = self.fixed_bytes.saturating_add(bytes);
            }
        }
    }

    pub fn fixed_bytes(&self) -> usize {
        self.fixed_bytes
    }

    /// Adds the buffer of a `local` parameter, after all variables, and gives its address.
    pub fn add_argument(&mut self, bytes: usize) -> Result<u64, Fault> {
        let address = Region::Group.address(self.sizes.len(), 0)?;
        self.sizes.push(bytes);
        self.fixed_bytes = self.fixed_bytes.saturating_add(bytes);
        Ok(address)
    }

    /// Gives the dynamic area its size, and checks that all fits `gpu`. With no size given, a
    /// dynamic array gets all that is left.
    pub fn complete(&mut self, gpu: Gpu, dynamic: Option<usize>) -> Result<(), Fault> {
        let room = gpu.local_memory();
        let dynamic = match dynamic {
            Some(bytes) => bytes,
            None if self.has_dynamic_array => room.saturating_sub(self.fixed_bytes),
            None => 0,
        };
        let needed = self.fixed_bytes.saturating_add(dynamic);
        if needed > room {
            return Err(FaultKind::TooMuchLocalMemory.because(format!(
                "a group needs {needed} bytes of local memory, and {gpu} gives it {room}"
            )));
        }
        self.sizes[DYNAMIC_SLOT] = dynamic;
        Ok(())
    }

    /// The buffers of a group that has not yet begun.
    pub fn buffers(&self) -> Result<Vec<Buffer>, Fault> {
        self.sizes.iter().copied().map(Buffer::unwritten).collect()
    }
}
