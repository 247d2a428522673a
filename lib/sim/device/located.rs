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
    match Place::of(address).and_then(|place| at(&buffers, place, address, length)) {
        Some(bytes) => Ok(bytes),
        None => locate_shadow(buffers, address, length),
    }
}

#[inline(always)]
fn at<'a>(
    buffers: &impl Fn(Region) -> &'a [Buffer],
    place: Place,
    address: u64,
    length: usize,
) -> Option<Located<'a>> {
    let buffer = buffers(place.region).get(place.slot)?;
    buffer.holds(place.offset, length).then_some(Located {
        address,
        length,
        place,
        buffer,
    })
}

#[cold]
fn locate_shadow<'a>(
    buffers: impl Fn(Region) -> &'a [Buffer],
    address: u64,
    length: usize,
) -> Result<Located<'a>, Fault> {
    [Region::GlobalShadow, Region::StaticShadow]
        .into_iter()
        .find_map(|region| at(&buffers, Place::within(region, address), address, length))
        .ok_or_else(|| stray::explain(buffers, address, length))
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
