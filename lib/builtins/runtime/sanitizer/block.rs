//! A block of the sanitized heap. It lies in a *chunk*, which is a block of the ordinary allocator.
//!
//! ```text
//! | red zone ... header | the bytes that were asked for | red zone |
//! ^ chunk               ^ block                                    ^ end
//! ```
//!
//! The header is the last 32 bytes of the first red zone. The host reads it for its reports.

use super::shadow::{Shadow, is_marked};
use crate::builtins::abi::heap::SLAB_BYTES;
use crate::builtins::abi::sanitizer::Poison;
use crate::builtins::abi::sanitizer::header::{
    BYTES, CHUNK_BYTES, HEADER_BYTES, MAGIC, MAGIC_VALUE, SITE, SLAB,
};
use crate::builtins::abi::{Field, bytes_at, round_up};
use crate::builtins::prelude::*;
use crate::builtins::runtime::heap::is_large;

/// Of every block and every chunk.
pub(super) const ALIGNMENT: u32 = 16;

const WIDEST_RED_ZONE: u32 = 2048;
/// Up to the widest, each red zone has a byte for so many of the block's.
const BYTES_FOR_ONE_RED: u32 = 8;

/// Set in [`CHUNK_BYTES`], which is otherwise a multiple of [`ALIGNMENT`], when the block is freed.
const FREED: u32 = 1;

fn aligned(bytes: Val) -> Val {
    round_up(bytes, U64.lit(ALIGNMENT))
}

/// The least width of each red zone of a block of `bytes`.
fn red_zone(bytes: Val) -> Val {
    aligned(bytes / BYTES_FOR_ONE_RED)
        .max(HEADER_BYTES)
        .min(WIDEST_RED_ZONE)
}

/// The bytes from the start of a block of `bytes` to the end of its second red zone.
fn reach(bytes: Val) -> Val {
    aligned(bytes) + red_zone(bytes)
}

/// The size of a chunk that holds a block of `bytes` at a multiple of `alignment`.
pub(super) fn chunk_bytes(bytes: Val, alignment: Val) -> Val {
    red_zone(bytes) + (alignment - ALIGNMENT) + reach(bytes)
}

#[derive(Clone, Copy)]
pub(super) struct Block {
    pub address: Val,
}

impl Block {
    fn header(self, field: Field) -> Val {
        field.of(bytes_at(self.address - HEADER_BYTES))
    }

    /// Makes a block of `bytes` in `chunk`, for the call at `site`.
    pub fn make(chunk: Val, bytes: Val, alignment: Val, site: Val, shadow: Shadow) -> Block {
        let address = round_up(chunk + red_zone(bytes), alignment);
        let block = Block { address };
        let end = address + reach(bytes);
        let slab = select(is_large(chunk), 0, chunk & -i64::from(SLAB_BYTES));
        block.header(MAGIC).store(MAGIC_VALUE);
        block.header(SLAB).store(slab);
        block.header(SITE).store(site);
        block.header(CHUNK_BYTES).store((end - chunk).cast(U32));
        block.header(BYTES).store(bytes.cast(U32));
        shadow.poison(chunk, address, Poison::HeapRedZone);
        shadow.clear(address, address + bytes);
        shadow.poison(address + bytes, end, Poison::HeapRedZone);
        block
    }

    /// Marks the block as freed, and gives whether it was one in use. Of several work-items that
    /// free it at once, only one finds that.
    ///
    /// The address may be anything. The shadow of its first byte would not tell: that is bad also
    /// in a live array with a cookie, and good inside any block.
    pub fn retire(self) -> Val {
        let no = || BOOL.lit(false);
        let was_in_use = || {
            let size = self.header(CHUNK_BYTES);
            let before = size.atomic_update(Update::Or, FREED, Order::Relaxed, Among::Device);
            !before.has_any(FREED)
        };
        let read_header = || branch(self.header(MAGIC).load().eq(MAGIC_VALUE), was_in_use, no);
        let follows_red_zone = is_marked(self.address - HEADER_BYTES, Poison::HeapRedZone);
        let is_aligned = !self.address.has_any(ALIGNMENT - 1);
        branch(is_aligned & follows_red_zone, read_header, no)
    }

    fn bytes(self) -> Val {
        self.header(BYTES).load().cast(U64)
    }

    /// The addresses of its chunk, and of the end of its second red zone.
    pub fn bounds(self) -> [Val; 2] {
        let end = self.address + reach(self.bytes());
        let size = self.header(CHUNK_BYTES);
        let size = size.atomic_load(Order::Relaxed, Among::Device) & !FREED;
        [end - size.cast(U64), end]
    }

    /// Makes its bytes bad, and records that the call at `site` freed them.
    pub fn poison(self, site: Val, shadow: Shadow) {
        self.header(SITE).store(site);
        let end = self.address + aligned(self.bytes());
        shadow.poison(self.address, end, Poison::Freed);
    }
}
