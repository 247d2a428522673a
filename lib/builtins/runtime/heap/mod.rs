//! The heap behind `malloc` and `new` on the device.
//!
//! ```text
//! state   128 KiB   a table of slabs, and a hint for each size class   state.rs, table.rs
//! slab      2 MiB   15 or 16 pages                                     slab.rs
//! page    128 KiB   a header, then blocks of one size                  page.rs
//! ```
//!
//! The runtime allocates the state and a few *initial* slabs. Later slabs come from the host.
//!
//! A [`small`] block is one that fits a page. It is taken in two steps: one lane *reserves* blocks
//! in a page for all lanes that want that size, and then each lane *claims* one. A [`large`] block
//! comes from the host.
//!
//! An address alone tells the two apart. A large block starts at a multiple of the page size, where
//! a page has its header, so no small block does.
//!
//! The only lock, and the only wait for another wave, is in [`Table::grow`].

mod census;
mod host_memory;
mod large;
mod page;
mod slab;
mod small;
mod state;
mod table;

use super::hostcall;
use crate::builtins::abi::bytes_at;
use crate::builtins::abi::hostcall::Service;
use crate::builtins::abi::round_up;
use crate::builtins::group::lanes::once_per_wave;
use crate::builtins::prelude::*;
pub(super) use host_memory::HostMemory;
pub(super) use large::count as large_blocks;
use page::{HEADER_BYTES, LARGEST_BLOCK, Page, SMALLEST_BLOCK};
pub(super) use state::State;
use table::Table;

/// Whether `bytes` is from 1 to [`LARGEST_BLOCK`]. For 0 the subtraction wraps.
fn is_small(bytes: Val) -> Val {
    (bytes - 1).lt(LARGEST_BLOCK)
}

/// Whether `block`, which is in use, came straight from the host.
pub(super) fn is_large(block: Val) -> Val {
    block.eq(Page::around(block).address)
}

pub(super) fn allocate(bytes: Val, memory: HostMemory) -> Val {
    let small = || small::allocate(bytes.cast(U32), memory);
    let large = || large::allocate(bytes, U64.lit(SMALLEST_BLOCK), memory);
    branch(is_small(bytes), small, large)
}

/// `alignment` is a power of two, and `alloc` is `__ockl_dm_alloc`.
///
/// A page's blocks follow its header without gaps, and the size class of a multiple of a power of
/// two is a multiple of it too. So up to the header's size, rounding `bytes` up aligns the block.
/// Beyond that the block is padded, and the result lies inside it.
fn allocate_aligned(alignment: Val, bytes: Val, alloc: Function, memory: HostMemory) -> Val {
    let natural = alignment.min(HEADER_BYTES);
    let padded = round_up(bytes, natural) + (alignment - natural);
    let small = || round_up(alloc.call([padded]), alignment);
    let large = || large::allocate(bytes, alignment, memory);
    branch(is_small(bytes) & is_small(padded), small, large)
}

pub(super) fn free(block: Val, memory: HostMemory) {
    let page = Page::around(block);
    let null_or_large = || when(block.ne(0), || large::free(block, memory));
    branch(is_large(block), null_or_large, || page.free(block))
}

pub(super) fn define(lib: &mut Catalog) -> HostMemory {
    let request = heading(
        "__ockl_devmem_request",
        ["address", "bytes"],
        "If address is 0, asks the host for bytes of memory, and gives their address or 0; \
         bytes must not be 0 then. Otherwise gives the memory at address back.",
    );
    let request = lib.define(&request, [U64; 2], U64, |words| {
        hostcall::call_inline(Service::Memory, &words).lane(0)
    });
    // The allocator stays a call, and would need a stack to make one itself.
    lib.mark(request, Mark::AlwaysInline);
    let memory = HostMemory::new(request);

    let alloc = heading(
        "__ockl_dm_alloc",
        ["bytes"],
        "The address of a new block of the heap that holds bytes, aligned to 16. \
         It is 0 if bytes is 0, and when memory has run out.",
    );
    let alloc = lib.define(&alloc, [U64], U64, move |[bytes]| allocate(bytes, memory));
    lib.mark(alloc, Mark::NoInline);

    let aligned_alloc = heading(
        "__ockl_dm_aligned_alloc",
        ["alignment", "bytes"],
        "A new block of the heap that holds bytes, at a multiple of alignment and of 16. \
         It is null if bytes is 0, if alignment is no power of two, and when memory has run out.",
    );
    let pointer = U8.ptr(Space::Global);
    lib.define(&aligned_alloc, [U64; 2], pointer, move |args| {
        let [alignment, bytes] = args;
        let block = || allocate_aligned(alignment, bytes, alloc, memory);
        bytes_at(branch(alignment.count_ones().eq(1), block, || U64.lit(0)))
    });

    let dealloc = heading(
        "__ockl_dm_dealloc",
        ["block"],
        "Frees block, an address that __ockl_dm_alloc or __ockl_dm_aligned_alloc gave. \
         Does nothing for 0.",
    );
    lib.define(&dealloc, [U64], VOID, move |[block]| free(block, memory));

    let init = heading(
        "__ockl_dm_init_v1",
        ["state", "first_slab", "must_clear", "slabs"],
        "Sets up the heap at state, with slabs times 2 MiB of memory at first_slab. \
         Clears state first unless must_clear is 0. For one work-group.",
    );
    lib.define(&init, [U64, U64, U32, U32], VOID, |args| {
        let [state, first_slab, must_clear, slabs] = args;
        State::at(state).initialise(first_slab, slabs, must_clear.ne(0))
    });

    let trim = heading(
        "__ockl_dm_trim",
        ["unused"],
        "Gives empty slabs back to the host, except the initial ones. For one wave, \
         while nothing else uses the heap.",
    );
    lib.define(&trim, [I32.ptr(Space::Generic)], VOID, move |[_]| {
        once_per_wave(|| Table(State::of_kernel()).trim(memory))
    });

    let nna = heading(
        "__ockl_dm_nna",
        [],
        "The number of blocks in use that came straight from the host: those too large for a page.",
    );
    lib.define(&nna, [], U64, |[]| large::count());

    let hinfo = heading(
        "__ockl_dm_hinfo",
        ["report"],
        "Writes 50 words at report: 16; for each of 16 ranges of sizes its pages, their blocks in \
         use and all their blocks; and __ockl_dm_nna(). For one work-item.",
    );
    lib.define(&hinfo, [U64.ptr(Space::Generic)], VOID, |[report]| {
        census::write(report)
    });
    memory
}
