//! Blocks too large for a page. Each has memory of its own from the host.

use super::host_memory::HostMemory;
use super::page::PAGE_BYTES;
use super::state::State;
use crate::builtins::abi::bytes_at;
use crate::builtins::abi::heap::LARGE_BLOCKS;
use crate::builtins::prelude::*;
use crate::emit::Among::Device;
use crate::emit::Order::Relaxed;

/// No address space is larger. Refusing more keeps sizes from overflowing, here and on the host.
const LARGEST_REQUEST: u64 = 1 << 57;

/// A pointer to the word just below `block`, which holds the address that the host gave.
fn origin_of(block: Val) -> Val {
    bytes_at(block - 8).pointing_at(U64)
}

fn counter() -> Val {
    State::of_kernel().place(LARGE_BLOCKS)
}

/// The number of large blocks that are in use.
pub(in crate::builtins::runtime) fn count() -> Val {
    counter().atomic_load(Relaxed, Device)
}

/// The address of a block of `bytes`, or 0 if `bytes` is 0 or the host has no memory. It is a
/// multiple of the page size, and of `alignment`, a power of two.
///
/// The host is asked for one such boundary more than `bytes`, and the block starts at the first
/// above the start of that memory. The host aligns to at least 8 bytes, so there is room for
/// [`origin_of`].
pub(super) fn allocate(bytes: Val, alignment: Val, memory: HostMemory) -> Val {
    let boundary = alignment.max(PAGE_BYTES);
    let is_possible = bytes.ne(0) & bytes.max(boundary).le(LARGEST_REQUEST);
    let ask = || memory.allocate(bytes + boundary);
    let origin = branch(is_possible, ask, || U64.lit(0));
    let record = || {
        let block = (origin + boundary) & !(boundary - 1);
        origin_of(block).store(origin);
        counter().atomic_update(Update::Add, 1, Relaxed, Device);
        block
    };
    branch(origin.eq(0), || origin, record)
}

pub(super) fn free(block: Val, memory: HostMemory) {
    counter().atomic_update(Update::Sub, 1, Relaxed, Device);
    memory.free(origin_of(block).load())
}
