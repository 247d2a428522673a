//! Memory that comes straight from the host, for slabs and for large blocks.

use crate::builtins::prelude::*;

#[derive(Clone, Copy)]
pub(in crate::builtins::runtime) struct HostMemory {
    /// `__ockl_devmem_request`, which a program may replace by its own.
    request: Function,
    /// What fetches slabs in the table's stead. It takes the place in the table, and gives the
    /// address or 0.
    pub(super) slab_source: Option<Function>,
}

impl HostMemory {
    pub fn new(request: Function) -> HostMemory {
        HostMemory {
            request,
            slab_source: None,
        }
    }

    pub fn with_slabs_from(self, source: Function) -> HostMemory {
        HostMemory {
            slab_source: Some(source),
            ..self
        }
    }

    /// The address of `bytes` of new memory, or 0 if the host has none.
    pub fn allocate(self, bytes: Val) -> Val {
        self.request.call([U64.lit(0), bytes])
    }

    pub fn free(self, address: Val) {
        self.request.call([address, U64.lit(0)]);
    }
}
