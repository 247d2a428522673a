//! The application's own memory.

use std::ffi::c_void;
use std::ptr;

use bytemuck::Pod;
use gcnlib::sim::Memory;
use opencl_sys::CL_INVALID_VALUE;

use crate::error::Result;
use crate::storage::refusal;

/// A pointer that the application has lent with a call. It is not null.
///
/// It may be that of a map, and so point into the model's memory. A copy between the two therefore
/// makes no reference to either side.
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

    pub fn values<T: Pod>(self, count: usize) -> Vec<T> {
        let mut values = vec![T::zeroed(); count];
        let into: &mut [u8] = bytemuck::cast_slice_mut(&mut values);
        // SAFETY: the driver asks only for bytes that the call describes, which `new` was promised.
        // `values` is new, so they are no part of it.
        unsafe { ptr::copy_nonoverlapping(self.pointer(), into.as_mut_ptr(), into.len()) };
        values
    }

    /// `from` is the driver's own, and no slice of the model's memory.
    pub fn write(self, from: &[u8]) {
        // SAFETY: the call describes these bytes, and is one that writes them. The application has
        // no pointer into `from`.
        unsafe { ptr::copy_nonoverlapping(from.as_ptr(), self.pointer(), from.len()) }
    }

    /// Copies `length` bytes from here to `address` on the model.
    pub fn upload(self, memory: &mut Memory, address: u64, length: usize) -> Result<()> {
        let model = memory.pointer(address, length).map_err(refusal)?;
        // SAFETY: the call describes the application's bytes. `memory` has checked the model's, and
        // lends no slice of them while it is borrowed here. `copy` lets the two overlap.
        unsafe { ptr::copy(self.pointer(), model, length) };
        Ok(())
    }

    /// Copies `length` bytes from `address` on the model to here.
    pub fn download(self, memory: &mut Memory, address: u64, length: usize) -> Result<()> {
        let model = memory.pointer(address, length).map_err(refusal)?;
        // SAFETY: as in `upload`, and the call is one that writes the application's bytes.
        unsafe { ptr::copy(model, self.pointer(), length) };
        Ok(())
    }

    fn pointer(self) -> *mut u8 {
        ptr::with_exposed_provenance_mut(self.0)
    }
}
