//! The host's handle on a device.

use std::fmt;

use bytemuck::Pod;

use super::Fault;
use super::device::{Buffer, Buffers, Device, Region};
use crate::error::Error;
use crate::target::Space;

/// The buffers that calls work on. A pointer of any address space is a `u64`, and is also a valid
/// generic pointer.
#[derive(Default)]
pub struct Memory {
    pub(super) device: Device,
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let buffers = || self.device.buffers.live();
        f.debug_struct("Memory")
            .field("buffers", &buffers().count())
            .field("bytes", &buffers().map(Buffer::length).sum::<usize>())
            .finish_non_exhaustive()
    }
}

impl Memory {
    /// Memory with no buffers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Memory as in a process with the address sanitizer. Each global buffer and variable has a
    /// shadow, in which a red zone follows it, and a [`super::Host`] takes reports.
    #[doc(hidden)]
    pub fn with_shadow() -> Self {
        let mut memory = Self::new();
        memory.device.buffers = Buffers::with_shadow();
        memory
    }

    /// Makes a buffer that holds `values`, and gives its address. All work-items see it, whatever
    /// its space. One of [`Space::Constant`] can be written only by the host.
    pub fn allocate<T: Pod>(&mut self, space: Space, values: &[T]) -> Result<u64, Error> {
        self.hold(space, bytemuck::cast_slice(values))
            .map_err(Fault::into_error)
    }

    /// Makes a buffer of `bytes` zeros. The host spends no memory on pages that nothing touches.
    pub fn allocate_zeroed(&mut self, space: Space, bytes: usize) -> Result<u64, Error> {
        self.insert(space, bytes, Buffer::zeroed)
            .map_err(Fault::into_error)
    }

    pub(super) fn hold(&mut self, space: Space, bytes: &[u8]) -> Result<u64, Fault> {
        self.insert(space, bytes.len(), |_| Buffer::holding(bytes))
    }

    /// Makes a global buffer that holds garbage.
    pub(super) fn allocate_unwritten(&mut self, bytes: u64) -> Result<u64, Error> {
        self.allocate_skewed(bytes, 0)
    }

    /// The same, but its address is `skew` past a multiple of 4 GiB.
    pub(super) fn allocate_skewed(&mut self, bytes: u64, skew: u64) -> Result<u64, Error> {
        let make = |length| Ok(Buffer::unwritten(length)?.starting_at(skew as usize));
        self.insert(Space::Global, bytes.saturating_add(skew) as usize, make)
            .map_err(Fault::into_error)
    }

    /// `length` is checked before `make` asks the host for memory.
    fn insert(
        &mut self,
        space: Space,
        length: usize,
        make: impl FnOnce(usize) -> Result<Buffer, Fault>,
    ) -> Result<u64, Fault> {
        let region = match space {
            Space::Private => Region::Private,
            Space::Local => Region::Local,
            _ => Region::Global,
        };
        region.address(0, length)?;
        let mut buffer = make(length)?;
        if space == Space::Constant {
            buffer = buffer.constant();
        }
        self.device.buffers.insert(region, buffer)
    }

    /// Gives up the buffer that begins at `address`. An access to it is an error from then on,
    /// until its space has run out of new addresses and gives this one out again.
    pub fn free(&mut self, address: u64) -> Result<(), Error> {
        if self.device.buffers.free(address) {
            Ok(())
        } else {
            Err(Error::Model(format!("no buffer begins at {address:#x}")))
        }
    }

    /// The `count` values from `address` on.
    pub fn read<T: Pod>(&self, address: u64, count: usize) -> Result<Vec<T>, Error> {
        let length = count.saturating_mul(size_of::<T>());
        Ok(values(self.bytes(address, length)?))
    }

    /// Stores `values` from `address` on.
    pub fn write<T: Pod>(&mut self, address: u64, values: &[T]) -> Result<(), Error> {
        let bytes = bytemuck::cast_slice(values);
        self.bytes_mut(address, bytes.len())?.copy_from_slice(bytes);
        Ok(())
    }

    /// The `length` bytes from `address` on. The host keeps a buffer in one place until it is
    /// freed, and aligns its start to 128.
    pub fn bytes(&self, address: u64, length: usize) -> Result<&[u8], Error> {
        self.device
            .buffers
            .bytes(address, length)
            .map_err(Fault::into_error)
    }

    /// The same, to write them.
    pub fn bytes_mut(&mut self, address: u64, length: usize) -> Result<&mut [u8], Error> {
        self.device
            .buffers
            .bytes_mut(address, length)
            .map_err(Fault::into_error)
    }

    /// Where the host keeps the `length` bytes from `address` on. Unlike a pointer taken from
    /// [`Memory::bytes_mut`], it is valid until the buffer is freed, whatever is borrowed meanwhile.
    /// It must not be used while a slice of the buffer is lent.
    pub fn pointer(&mut self, address: u64, length: usize) -> Result<*mut u8, Error> {
        self.device
            .buffers
            .pointer(address, length)
            .map_err(Fault::into_error)
    }

    /// The numbers of the events with which kernels have interrupted the host, since a
    /// [`super::Host`] last looked.
    #[doc(hidden)]
    pub fn interrupts(&self) -> &[u32] {
        &self.device.hardware.interrupts
    }
}

/// `bytes`, which need not be aligned, as whole values.
pub(super) fn values<T: Pod>(bytes: &[u8]) -> Vec<T> {
    if size_of::<T>() == 0 {
        Vec::new()
    } else {
        bytemuck::pod_collect_to_vec(bytes)
    }
}
