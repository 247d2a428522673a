//! Finding the buffer in which some bytes lie.

use std::fmt;
use std::ops::Range;

use super::buffer::{Buffer, State};
use super::region::{self, Place, Region};
use super::stray;
use crate::sim::{Fault, FaultKind};

/// Bytes that are known to lie in one buffer.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Located<'a> {
    pub address: u64,
    pub length: usize,
    pub place: Place,
    buffer: &'a Buffer,
}

/// `buffers` gives those of a region.
#[inline(always)]
pub(super) fn locate<'a>(
    buffers: impl Fn(Region) -> &'a [Buffer],
    address: u64,
    length: usize,
) -> Result<Located<'a>, Fault> {
    if let Some(place) = Place::of(address)
        && let Some(buffer) = buffers(place.region).get(place.slot)
        && buffer.holds(place.offset, length)
    {
        return Ok(Located {
            address,
            length,
            place,
            buffer,
        });
    }
    Err(stray::explain(buffers, address, length))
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

    /// Up to 16 bytes as one number. A copy of a known size is much the quicker.
    #[inline(always)]
    pub fn number(self) -> u128 {
        let (bytes, offset) = (&self.buffer.bytes, self.place.offset);
        match self.length {
            4 => u32::from_le_bytes(bytes.array(offset)).into(),
            16 => u128::from_le_bytes(bytes.array(offset)),
            _ => {
                let mut number = [0; 16];
                self.read(&mut number);
                u128::from_le_bytes(number)
            }
        }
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
    pub(super) fn refuse_write(self) -> Fault {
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
