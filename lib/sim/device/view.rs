//! Memory as one work-item sees it.

use std::fmt;
use std::ops::Range;

use super::buffer::{Buffer, State};
use super::buffers::Buffers;
use super::region::{self, Place, Region};
use super::stray;
use crate::sim::{Access, Fault, FaultKind};

#[derive(Clone, Copy)]
pub(in crate::sim) struct View<'a> {
    pub shared: &'a Buffers,
    /// Its group's.
    pub local: &'a [Buffer],
    pub private: &'a [Buffer],
}

/// Bytes that are known to lie in one buffer.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Located<'a> {
    pub address: u64,
    pub length: usize,
    pub place: Place,
    buffer: &'a Buffer,
}

impl<'a> View<'a> {
    pub(super) fn of_host(shared: &'a Buffers) -> Self {
        View {
            shared,
            local: &[],
            private: &[],
        }
    }

    #[inline]
    pub(super) fn buffers(self, region: Region) -> &'a [Buffer] {
        match region {
            Region::Stack => self.private,
            Region::Group => self.local,
            _ => self.shared.of(region),
        }
    }

    #[inline]
    pub fn locate(self, address: u64, length: usize) -> Result<Located<'a>, Fault> {
        if let Some(place) = Place::of(address)
            && let Some(buffer) = self.buffers(place.region).get(place.slot)
            && buffer.holds(place.offset, length)
        {
            return Ok(Located {
                address,
                length,
                place,
                buffer,
            });
        }
        Err(stray::explain(self, address, length))
    }

    /// The bytes of a kernel's access, if it may make that.
    #[inline]
    pub fn admit(self, address: u64, length: usize, access: Access) -> Result<Located<'a>, Fault> {
        match self.locate(address, length) {
            Ok(bytes) if access == Access::Read || !bytes.is_constant() => Ok(bytes),
            Ok(bytes) => Err(bytes.refuse_write().during(access)),
            Err(fault) => Err(fault.during(access)),
        }
    }
}

impl Located<'_> {
    #[inline]
    pub fn is_constant(self) -> bool {
        self.buffer.state == State::Constant
    }

    /// From the buffer's first byte.
    pub fn offset(self) -> usize {
        self.place.offset - self.buffer.start
    }

    pub fn addresses(self) -> Range<u64> {
        self.address..self.address + self.length as u64
    }

    pub fn buffer_length(self) -> usize {
        self.buffer.length()
    }

    /// Where the host keeps them.
    #[inline]
    pub fn pointer(self) -> *mut u8 {
        let start = self.place.offset;
        self.buffer.bytes.pointer(start..start + self.length)
    }

    /// Fills the first bytes of `to`.
    #[inline]
    pub fn read(self, to: &mut [u8]) {
        let to = &mut to[..self.length];
        self.buffer.bytes.read(self.place.offset, to);
    }

    pub fn to_vec(self) -> Vec<u8> {
        let mut bytes = vec![0; self.length];
        self.read(&mut bytes);
        bytes
    }

    /// Takes the first bytes of `from`.
    #[inline]
    pub fn write(self, from: &[u8]) {
        let from = &from[..self.length];
        self.buffer.bytes.write(self.place.offset, from);
    }

    #[cold]
    fn refuse_write(self) -> Fault {
        let cause = format!(
            "{} bytes are written at offset {} of a constant buffer of {}",
            self.length,
            self.offset(),
            self.buffer_length()
        );
        FaultKind::WriteToConstant
            .because(cause)
            .in_buffer(self.address)
    }
}

impl fmt::Display for Located<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} bytes at offset {} of a {} buffer of {}",
            self.length,
            self.offset(),
            region::name(self.place.region.space()),
            self.buffer_length()
        )
    }
}
