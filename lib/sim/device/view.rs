//! Memory as one work-item sees it.

use super::buffer::Buffer;
use super::buffers::Buffers;
use super::located::{Located, locate};
use super::region::Region;
use crate::sim::{Access, Fault};

#[derive(Clone, Copy)]
pub(in crate::sim) struct View<'a> {
    pub shared: &'a Buffers,
    /// Its group's.
    pub local: &'a [Buffer],
    pub private: &'a [Buffer],
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn locate(&self, address: u64, length: usize) -> Result<Located<'a>, Fault> {
        let buffers = |region| match region {
            Region::Stack => self.private,
            Region::Group => self.local,
            _ => self.shared.of(region),
        };
        locate(buffers, address, length)
    }

    /// The bytes of a kernel's access, if it may make that.
    #[inline(always)]
    pub fn admit(&self, address: u64, length: usize, access: Access) -> Result<Located<'a>, Fault> {
        match self.locate(address, length) {
            Ok(bytes) if access == Access::Read || !bytes.is_constant() => Ok(bytes),
            Ok(bytes) => Err(bytes.refuse_write().during(access)),
            Err(fault) => Err(fault.during(access)),
        }
    }
}
