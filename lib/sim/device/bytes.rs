//! Bytes that compiled code reads and writes, from any thread.
#![allow(unsafe_code, reason = "compiled code shares these bytes")]

use std::ops::Range;
use std::{ptr, slice};

/// As much as any OpenCL type needs.
const ALIGNMENT: usize = 128;

/// They stay at one address. Kernels write them through a shared reference, so two threads of a
/// kernel that has a data race do race here, as they would on a GPU.
pub(super) struct Bytes {
    /// The first aligned byte of `storage`.
    start: *mut u8,
    length: usize,
    _storage: Vec<u8>,
}

// SAFETY: `start` points into the storage, which is tied to no thread.
unsafe impl Send for Bytes {}
// SAFETY: slices are lent only to a `Memory`, which no launch holds at that time.
unsafe impl Sync for Bytes {}

impl Bytes {
    /// `None` if the host has no room. Pages that nothing touches take none.
    pub fn zeroed(length: usize) -> Option<Bytes> {
        let mut storage: Vec<u8> = bytemuck::try_zeroed_vec(length.checked_add(ALIGNMENT)?).ok()?;
        let unaligned = storage.as_mut_ptr();
        Some(Bytes {
            start: unaligned.wrapping_add(unaligned.align_offset(ALIGNMENT)),
            length,
            _storage: storage,
        })
    }

    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn start(&self) -> *mut u8 {
        self.start
    }

    #[inline]
    pub fn pointer(&self, range: Range<usize>) -> *mut u8 {
        assert!(range.start <= range.end && range.end <= self.length);
        self.start.wrapping_add(range.start)
    }

    #[inline]
    pub fn read(&self, offset: usize, to: &mut [u8]) {
        let from = self.pointer(offset..offset + to.len());
        // SAFETY: `pointer` has checked the range.
        unsafe { ptr::copy(from, to.as_mut_ptr(), to.len()) }
    }

    #[inline]
    pub fn array<const N: usize>(&self, offset: usize) -> [u8; N] {
        let mut array = [0; N];
        self.read(offset, &mut array);
        array
    }

    #[inline]
    pub fn write(&self, offset: usize, from: &[u8]) {
        let to = self.pointer(offset..offset + from.len());
        // SAFETY: `pointer` has checked the range.
        unsafe { ptr::copy(from.as_ptr(), to, from.len()) }
    }

    /// The bytes, while no kernel runs.
    pub fn at_rest(&self) -> &[u8] {
        // SAFETY: they are `length` initialised bytes, which only a running kernel writes through
        // a shared reference.
        unsafe { slice::from_raw_parts(self.start, self.length) }
    }

    pub fn as_mut_slice(&mut self) -> &mut [u8] {
        // SAFETY: they are `length` initialised bytes, and nothing else refers to them.
        unsafe { slice::from_raw_parts_mut(self.start, self.length) }
    }
}
