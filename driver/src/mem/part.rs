//! Moving the bytes of a block of a memory object.

use std::ops::Range;
use std::sync::Arc;

use opencl_sys::CL_INVALID_VALUE;

use super::{Block, Mem};
use crate::error::{Result, require};
use crate::host::HostMemory;
use crate::storage::refusal;

/// A block that lies within a memory object.
#[derive(Clone)]
pub struct Part {
    pub mem: Arc<Mem>,
    pub block: Block,
}

/// A block of the application's memory.
#[derive(Clone, Copy)]
pub struct HostPart {
    pub memory: HostMemory,
    pub block: Block,
}

impl HostPart {
    pub fn new(memory: HostMemory, block: Block) -> Result<HostPart> {
        let memory = memory.spanning(block.span().end)?;
        Ok(HostPart { memory, block })
    }

    fn rows(&self) -> impl Iterator<Item = HostMemory> {
        self.block.rows().map(|row| self.memory.at(row.start))
    }
}

impl Part {
    pub fn new(mem: Arc<Mem>, block: Block) -> Result<Part> {
        require(block.span().end <= mem.size, CL_INVALID_VALUE)?;
        Ok(Part { mem, block })
    }

    /// Lends all bytes of the memory object. `work` must not use the application's pointers, which
    /// may point to the same bytes.
    fn with_bytes<R>(&self, work: impl FnOnce(&mut [u8]) -> R) -> Result<R> {
        let mut memory = self.mem.context.storage.lock();
        let bytes = memory.bytes_mut(self.mem.address, self.mem.size);
        bytes.map(work).map_err(refusal)
    }

    pub fn download(&self, to: HostPart) -> Result<()> {
        let mut memory = self.mem.context.storage.lock();
        for (row, host) in self.addresses().zip(to.rows()) {
            host.download(&mut memory, row.start as u64, row.len())?;
        }
        Ok(())
    }

    pub fn upload(&self, from: HostPart) -> Result<()> {
        let mut memory = self.mem.context.storage.lock();
        for (row, host) in self.addresses().zip(from.rows()) {
            host.upload(&mut memory, row.start as u64, row.len())?;
        }
        Ok(())
    }

    pub(super) fn copy_to(&self, to: &Part) -> Result<()> {
        // The model lends one buffer at a time.
        let mut packed = Vec::new();
        self.with_bytes(|bytes| {
            for row in self.block.rows() {
                packed.extend_from_slice(&bytes[row]);
            }
        })?;
        to.with_bytes(|bytes| {
            let mut rest = &packed[..];
            for row in to.block.rows() {
                let (first, later) = rest.split_at(row.len());
                bytes[row].copy_from_slice(first);
                rest = later;
            }
        })
    }

    pub(super) fn fill_with(&self, pattern: &[u8]) -> Result<()> {
        self.with_bytes(|bytes| {
            for row in self.block.rows() {
                for place in bytes[row].chunks_exact_mut(pattern.len()) {
                    place.copy_from_slice(pattern);
                }
            }
        })
    }

    /// Whether the two share a byte. They can as parts of two objects over one buffer, too.
    pub(super) fn overlaps(&self, other: &Part) -> bool {
        let mut theirs = other.addresses().peekable();
        self.addresses().any(|ours| {
            while theirs.next_if(|row| row.end <= ours.start).is_some() {}
            theirs.peek().is_some_and(|row| row.start < ours.end)
        })
    }

    fn addresses(&self) -> impl Iterator<Item = Range<usize>> {
        let base = self.mem.address as usize;
        let rows = self.block.rows();
        rows.map(move |row| base + row.start..base + row.end)
    }
}
