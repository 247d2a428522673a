//! What a kernel shares with the HSA and HIP runtimes: signals, calls to the host, grid barriers,
//! the heap and the address sanitizer.

mod clock;
mod cluster;
mod grid_sync;
mod heap;
mod hostcall;
mod printf;
mod sanitizer;
mod signal;
mod wait;

use super::prelude::*;

pub(super) fn define(lib: &mut Catalog) {
    clock::define(lib);
    signal::define(lib);
    grid_sync::define(lib);
    cluster::define(lib);
    let host = hostcall::define(lib);
    printf::define(lib);
    let memory = heap::define(lib);
    sanitizer::define(lib.family("sanitizer"), host, memory);
}
