//! `malloc` and `free` with red zones, on top of the ordinary allocator. From clang 22 on, a
//! sanitized kernel's local memory comes from here too.
//!
//! A slab is poisoned whole when the heap takes it, so only the bytes of live blocks are good.

use super::block::{ALIGNMENT, Block, chunk_bytes};
use super::report::{Direction, Reporter, Sequel, call_before, call_site, flags};
use super::shadow::{Shadow, is_marked, shadow_of};
use super::{define_outlined, quarantine};
use crate::builtins::abi::bytes_at;
use crate::builtins::abi::heap::{SLAB_BYTES, STATE_BYTES, sanitized};
use crate::builtins::abi::sanitizer::Poison;
use crate::builtins::prelude::*;
use crate::builtins::runtime::heap::{self, HostMemory, State, is_large};
use crate::builtins::workitem::local_linear_id;
use crate::emit::Among::Device;
use crate::emit::Order::{AcqRel, Relaxed};

/// Leaves the state as AMD's sanitized initialiser does, so that its allocator can run too.
fn initialise(address: Val, first_slab: Val, slabs: Val, shadow: Shadow) {
    let state = State::at(address);
    for_range(U32.lit(0), sanitized::ZEROED_WORDS, 1, |word| {
        let first = state.place(sanitized::ZEROED);
        first.field(word * sanitized::ZEROED_STRIDE, U64).store(0)
    });
    let end = first_slab + slabs.cast(U64) * SLAB_BYTES;
    state.place(sanitized::NEXT_INITIAL).store(first_slab);
    state.place(sanitized::INITIAL_END).store(end);
    shadow.poison(address, address + STATE_BYTES, Poison::HeapRedZone);
}

/// The address of a poisoned slab for the place `index` of the heap's table, or 0.
fn fetch_slab(index: Val, memory: HostMemory, shadow: Shadow) -> Val {
    let state = State::of_kernel();
    // No initialiser clears the ring. It takes only chunks of slabs, so this is early enough.
    when(index.eq(0), || quarantine::clear(state));
    let cursor = state.place(sanitized::NEXT_INITIAL);
    let next = cursor.atomic_update(Update::Add, SLAB_BYTES, Relaxed, Device);
    let is_left = next.lt(state.place(sanitized::INITIAL_END).load());
    let slab = branch(is_left, || next, || memory.allocate(U64.lit(SLAB_BYTES)));
    when(slab.ne(0), || {
        shadow.poison(slab, slab + SLAB_BYTES, Poison::HeapRedZone)
    });
    slab
}

#[derive(Clone, Copy)]
struct Heap {
    memory: HostMemory,
    shadow: Shadow,
    reporter: Reporter,
}

impl Heap {
    fn allocate(self, alignment: Val, bytes: Val, site: Val) -> Val {
        let is_power_of_two = alignment.count_ones().eq(1);
        let alignment = alignment.max(ALIGNMENT);
        let size = chunk_bytes(bytes, alignment);
        // The header has 32 bits for a size. The sum cannot wrap if its terms fit them too.
        let fits = (bytes | alignment | size).le(u32::MAX);
        let is_possible = is_power_of_two & bytes.ne(0) & fits;
        // The allocator gives 0 for no bytes.
        let chunk = heap::allocate(select(is_possible, size, 0), self.memory);
        let make = || Block::make(chunk, bytes, alignment, site, self.shadow).address;
        let address = branch(chunk.eq(0), || chunk, make);
        fence(AcqRel, Device, Fenced::Global);
        address
    }

    fn release(self, block: Block, site: Val) {
        let [chunk, end] = block.bounds();
        // The host gets its memory back as it gave it, and marks it as freed itself.
        let at_once = || {
            self.shadow.clear(chunk, end);
            chunk
        };
        let after_quarantine = || {
            block.poison(site, self.shadow);
            quarantine::exchange(State::of_kernel(), chunk)
        };
        let unused = branch(is_large(chunk), at_once, after_quarantine);
        heap::free(unused, self.memory)
    }

    fn free(self, address: Val, site: Val) {
        when(address.ne(0), || {
            fence(AcqRel, Device, Fenced::Global);
            let block = Block { address };
            let flags = flags(Direction::Store, Sequel::Abort);
            let refuse = || self.reporter.report(address, U64.lit(1), flags, site);
            branch(block.retire(), || self.release(block, site), refuse)
        })
    }
}

/// Defines a function that takes the place of `name` of `ockl.bc` in a sanitized kernel.
fn replace<const N: usize, R: Values>(
    lib: &mut Catalog,
    name: &str,
    body: impl Fn([Val; N]) -> R + Send + Sync + 'static,
) {
    let Function(original) = lib.function(name).expect("the heap is defined earlier");
    let sanitized = heading(
        name.replace("__ockl_", "__gcnlib_asan_"),
        original.param_names.clone(),
        "The sanitized form of a function of the heap.",
    );
    let params = original.params().try_into().expect("the body takes all");
    let function = define_outlined(lib, &sanitized, params, original.result(), body);
    lib.mark(function, Mark::Replaces(original.name()));
}

/// `new[]` keeps an array's length before it, in 8 bytes that the program must not touch.
fn define_cookies(lib: &mut Catalog, reporter: Reporter) {
    let poison = heading(
        "__asan_poison_cxx_array_cookie",
        ["cookie"],
        "Makes bad the 8 bytes at cookie, where new[] keeps an array's length.",
    );
    define_outlined(lib, &poison, [U64], VOID, |[cookie]| {
        shadow_of(cookie).store(Poison::ArrayCookie as u32)
    });

    let load = heading(
        "__asan_load_cxx_array_cookie",
        ["cookie"],
        "The length at cookie, for delete[]. If the array has been freed, reports that and gives 0.",
    );
    define_outlined(lib, &load, [U64], U64, move |[cookie]| {
        let refuse = || {
            let flags = flags(Direction::Load, Sequel::Abort);
            reporter.report(cookie, U64.lit(1), flags, call_site());
            U64.lit(0)
        };
        let length = || bytes_at(cookie).pointing_at(U64).load();
        branch(is_marked(cookie, Poison::Freed), refuse, length)
    });
}

pub(super) fn define(lib: &mut Catalog, shadow: Shadow, reporter: Reporter, plain: HostMemory) {
    let fetch = heading(
        "__gcnlib_asan_fetch_slab",
        ["index"],
        "The address of a poisoned slab for this place of the heap's table, or 0.",
    );
    let fetch = define_outlined(lib, &fetch, [U32], U64, move |[index]| {
        fetch_slab(index, plain, shadow)
    });
    let heap = Heap {
        memory: plain.with_slabs_from(fetch),
        shadow,
        reporter,
    };

    let aligned = heading(
        "__asan_aligned_alloc_impl",
        ["alignment", "bytes", "return_address"],
        "The address of a new block of bytes between red zones, at a multiple of alignment and of \
         16. It is 0 if bytes is 0, if alignment is no power of two, if the whole would reach \
         4 GiB, and when memory has run out.",
    );
    let aligned = define_outlined(lib, &aligned, [U64; 3], U64, move |args| {
        let [alignment, bytes, return_address] = args;
        heap.allocate(alignment, bytes, call_before(return_address))
    });

    let malloc = heading(
        "__asan_malloc_impl",
        ["bytes", "return_address"],
        "As __asan_aligned_alloc_impl, with an alignment of 16.",
    );
    let malloc = define_outlined(lib, &malloc, [U64; 2], U64, move |args| {
        let [bytes, return_address] = args;
        aligned.call([U64.lit(ALIGNMENT), bytes, return_address])
    });

    let free = heading(
        "__asan_free_impl",
        ["block", "return_address"],
        "Frees block, and makes its bytes bad. Does nothing for 0, and reports a write of one \
         byte for any other address that is no block in use.",
    );
    let free = define_outlined(lib, &free, [U64; 2], VOID, move |args| {
        let [block, return_address] = args;
        heap.free(block, call_before(return_address))
    });

    replace(lib, "__ockl_dm_alloc", move |[bytes]| {
        malloc.call([bytes, amdgcn::return_address()])
    });
    replace(lib, "__ockl_dm_aligned_alloc", move |[alignment, bytes]| {
        bytes_at(aligned.call([alignment, bytes, amdgcn::return_address()]))
    });
    replace(lib, "__ockl_dm_dealloc", move |[block]| {
        free.call([block, amdgcn::return_address()]);
    });
    replace(lib, "__ockl_dm_init_v1", move |[state, first, _, slabs]| {
        when(local_linear_id().eq(0), || {
            initialise(state, first, slabs, shadow)
        })
    });
    // The slabs stay, so that their freed blocks stay bad.
    replace(lib, "__ockl_dm_trim", |[_]| ());
    replace(lib, "__ockl_dm_nna", |[]| heap::large_blocks());

    define_cookies(lib, reporter);
}
