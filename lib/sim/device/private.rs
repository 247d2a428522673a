//! A work-item's private variables.

use super::buffer::Buffer;
use super::region::Region;
use crate::sim::{Fault, FaultKind};

/// A stack of variables. The buffers of those that were given up serve again.
#[derive(Default)]
pub(in crate::sim) struct PrivateMemory {
    buffers: Vec<Buffer>,
    count: usize,
}

impl PrivateMemory {
    #[inline]
    pub fn variables(&self) -> &[Buffer] {
        &self.buffers[..self.count]
    }

    /// Makes a variable that holds garbage, and gives its address.
    pub fn reserve(&mut self, length: usize) -> Result<u64, Fault> {
        if self.count == Region::Stack.extent().buffers {
            let cause = format!("its calls hold more than {} private variables", self.count);
            return Err(FaultKind::StackOverflow.because(cause));
        }
        let address = Region::Stack.address(self.count, length)?;
        match self.buffers.get_mut(self.count) {
            Some(spare) if spare.bytes.len() >= length => {
                spare.end = length;
                spare.forget();
            }
            Some(spare) => *spare = Buffer::unwritten(length)?,
            None => self.buffers.push(Buffer::unwritten(length)?),
        }
        self.count += 1;
        Ok(address)
    }

    /// Gives up all but the first `count` variables.
    pub fn release(&mut self, count: usize) {
        self.count = self.count.min(count);
    }
}
