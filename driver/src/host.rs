//! The application's own memory.

use std::ffi::c_void;
use std::ptr;

use bytemuck::Pod;
use opencl_sys::CL_INVALID_VALUE;

use crate::error::Result;

/// A pointer that the application has lent with a call. It is not null.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct HostMemory(usize);

impl HostMemory {
    /// # Safety
    ///
    /// `start` is null, or the bytes that the call describes are valid until its command has ended
    /// or its memory object is gone. They are writable if the call is one that writes them.
    pub unsafe fn new(start: *const c_void) -> Option<HostMemory> {
        (!start.is_null()).then(|| HostMemory(start.expose_provenance()))
    }

    pub fn address(self) -> usize {
        self.0
    }

    pub fn at(self, offset: usize) -> HostMemory {
        HostMemory(self.0 + offset)
    }

    /// Refuses a `length` that no memory at this address can have.
    pub fn spanning(self, length: usize) -> Result<HostMemory> {
        let end = self.0.checked_add(length).map(isize::try_from);
        match end {
            Some(Ok(_)) => Ok(self),
            _ => Err(CL_INVALID_VALUE),
        }
    }

    pub fn read(self, into: &mut [u8]) {
        let from = ptr::with_exposed_provenance(self.0);
        // SAFETY: the driver asks only for bytes that the call describes, which `new` was promised.
        // They may overlap `into`, if they are those of a map.
        unsafe { ptr::copy(from, into.as_mut_ptr(), into.len()) }
    }

    pub fn values<T: Pod>(self, count: usize) -> Vec<T> {
        let mut values = vec![T::zeroed(); count];
        self.read(bytemuck::cast_slice_mut(&mut values));
        values
    }

    pub fn write(self, from: &[u8]) {
        let into = ptr::with_exposed_provenance_mut(self.0);
        // SAFETY: as in `read`.
        unsafe { ptr::copy(from.as_ptr(), into, from.len()) }
    }
}
