//! A context's memory on the model, and the parts of it that objects own.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use gcnlib::sim::Memory;
use gcnlib::{Error, Space};
use opencl_sys::{CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES};
use parking_lot::{Mutex, MutexGuard};

use crate::device::limits;
use crate::error::{Code, Result, complain};

#[derive(Default)]
pub struct Storage {
    memory: Mutex<Memory>,
    /// The bytes of the buffers and images in it.
    used: AtomicUsize,
}

/// One of the model's buffers. It must not be dropped while its storage is locked.
pub struct Allocation {
    storage: Arc<Storage>,
    pub address: u64,
    counted_bytes: usize,
}

/// Reports what the model has refused after the driver's own checks had passed.
pub fn refusal(error: Error) -> Code {
    complain(error);
    CL_OUT_OF_RESOURCES
}

impl Storage {
    pub fn lock(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock()
    }

    /// Makes room for a buffer or for an image's texels. It holds zeros.
    pub fn allocate(self: &Arc<Self>, bytes: usize) -> Result<Allocation> {
        let mut memory = self.lock();
        if bytes > limits::ALLOCATION || self.used.load(Relaxed) + bytes > limits::MEMORY {
            return Err(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        }
        let address = memory.allocate_zeroed(Space::Global, bytes);
        let address = address.or(Err(CL_MEM_OBJECT_ALLOCATION_FAILURE))?;
        self.used.fetch_add(bytes, Relaxed);
        Ok(Allocation {
            storage: self.clone(),
            address,
            counted_bytes: bytes,
        })
    }

    /// Owns the image object or sampler that `make` gives the address of.
    pub fn descriptor(
        self: &Arc<Self>,
        make: impl FnOnce(&mut Memory) -> Result<u64, Error>,
    ) -> Result<Allocation> {
        Ok(Allocation {
            address: make(&mut self.lock()).map_err(refusal)?,
            storage: self.clone(),
            counted_bytes: 0,
        })
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        if let Err(error) = self.storage.lock().free(self.address) {
            complain(error);
        }
        self.storage.used.fetch_sub(self.counted_bytes, Relaxed);
    }
}
