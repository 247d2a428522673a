//! One buffer.

use super::bytes::Bytes;
use super::region::SHADOW_SCALE;
use crate::sim::Fault;

/// What memory holds before it is written. Zeros would hide a missing store.
pub(in crate::sim) const GARBAGE: u8 = 0xcd;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Writable,
    /// Only the host may write it.
    Constant,
    /// It has no bytes. It keeps its place and bounds, so that a late access is caught.
    Freed,
}

pub(in crate::sim) struct Buffer {
    pub(super) bytes: Bytes,
    /// The bytes before this offset are out of bounds. They only give it a less aligned address.
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) state: State,
}

impl Buffer {
    pub fn zeroed(length: usize) -> Result<Buffer, Fault> {
        let no_room = || Fault::no_model(format!("the host has no memory for {length} bytes"));
        Ok(Buffer {
            bytes: Bytes::zeroed(length).ok_or_else(no_room)?,
            start: 0,
            end: length,
            state: State::Writable,
        })
    }

    pub fn unwritten(length: usize) -> Result<Buffer, Fault> {
        let mut buffer = Buffer::zeroed(length)?;
        buffer.forget();
        Ok(buffer)
    }

    pub fn holding(bytes: &[u8]) -> Result<Buffer, Fault> {
        let buffer = Buffer::zeroed(bytes.len())?;
        buffer.bytes.write(0, bytes);
        Ok(buffer)
    }

    /// What fills a slot that is not in use.
    pub(super) fn vacant() -> Buffer {
        let mut buffer = Buffer::zeroed(0).expect("there is room for no bytes");
        buffer.state = State::Freed;
        buffer
    }

    /// A shadow in which this buffer is good and has a red zone after it, as the host's address
    /// sanitizer would give it.
    pub(super) fn shadow(&self) -> Result<Buffer, Fault> {
        const RED_ZONE: [u8; 32] = [0xfa; 32];
        let granule = 1 << SHADOW_SCALE;
        let granules = self.end.div_ceil(granule);
        let shadow = Buffer::zeroed(granules + RED_ZONE.len())?;
        let last = (self.end % granule) as u8;
        shadow.bytes.write(self.end / granule, &[last]);
        shadow.bytes.write(granules, &RED_ZONE);
        Ok(shadow)
    }

    pub fn constant(self) -> Buffer {
        Buffer {
            state: State::Constant,
            ..self
        }
    }

    /// Its address is `start` past that of its slot.
    pub fn starting_at(self, start: usize) -> Buffer {
        Buffer { start, ..self }
    }

    pub(super) fn copy(&self) -> Result<Buffer, Fault> {
        Ok(Buffer {
            bytes: Buffer::holding(self.bytes.at_rest())?.bytes,
            ..*self
        })
    }

    /// Makes it hold garbage.
    pub fn forget(&mut self) {
        self.bytes.as_mut_slice()[..self.end].fill(GARBAGE);
    }

    pub(super) fn free(&mut self) {
        self.bytes = Bytes::zeroed(0).expect("there is room for no bytes");
        self.state = State::Freed;
    }

    pub fn to_vec(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.end];
        self.bytes.read(0, &mut bytes);
        bytes
    }

    pub fn length(&self) -> usize {
        self.end - self.start
    }

    /// Where the host keeps `size` bytes at `offset`, which is below 4 GiB, if a kernel may have them.
    #[inline(always)]
    pub fn quick_pointer(&self, offset: usize, size: u32, writes: bool) -> Option<*mut u8> {
        let permits = self.state == State::Writable || (!writes && self.state == State::Constant);
        let holds = self.start <= offset && offset + size as usize <= self.end;
        (permits && holds).then(|| self.bytes.start().wrapping_add(offset))
    }

    /// Whether all `length` bytes from `offset` on are its own.
    #[inline]
    pub(super) fn holds(&self, offset: usize, length: usize) -> bool {
        self.state != State::Freed
            && self.start <= offset
            && offset <= self.end
            && length <= self.end - offset
    }
}
