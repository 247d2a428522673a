//! Every offset and layout that the library shares with the HSA, HIP and OpenCL runtimes.
//!
//! Offsets are in bytes, and an address is a `ulong`. The fields that no builtin touches are left
//! out. The hardware's image and sampler descriptors are in `image/`.

pub(super) mod enqueue;

use super::prelude::*;
use crate::emit::amdgcn::Axis;
use crate::target::CodeObject;

/// A member of a structure.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub offset: u32,
    ty: Ty,
}

const fn field(offset: u32, ty: Ty) -> Field {
    Field { offset, ty }
}

impl Field {
    /// A pointer to this field of the structure that `base` points at.
    pub fn of(self, base: Val) -> Val {
        base.field(self.offset, self.ty)
    }

    /// For the first of three fields x, y and z: the one for `axis`.
    pub fn along(self, axis: Axis) -> Field {
        field(self.offset + self.ty.size() * axis as u32, self.ty)
    }
}

/// A pointer to the bytes at `address` in global memory.
pub(super) fn bytes_at(address: Val) -> Val {
    address.to_pointer(U8.ptr(Space::Global))
}

/// Chooses by the kernel's code object version. Version 5 laid the implicit arguments out anew, and
/// 6 kept that layout.
pub(super) fn by_version<T: Values>(
    since_5: impl FnOnce() -> T,
    before_5: impl FnOnce() -> T,
) -> T {
    branch(code_object_since(CodeObject::V5), since_5, before_5)
}

/// The arguments that the runtime puts after a kernel's own.
pub(super) mod implicit {
    use super::{Field, by_version};
    use crate::emit::{Val, amdgcn};

    /// Code object 4. The grid's shape is only in the dispatch packet, and there is no heap.
    pub mod v4 {
        use crate::builtins::abi::{Field, field};
        use crate::emit::U64;

        /// For x, y and z.
        pub const GLOBAL_OFFSET: Field = field(0, U64);
        pub const PRINTF_BUFFER: Field = field(24, U64);
        /// The same place: a kernel that asks for both buffers gets the one for `printf`.
        pub const HOSTCALL_BUFFER: Field = field(24, U64);
        pub const DEFAULT_QUEUE: Field = field(32, U64);
        /// The kernel's slot in the device queue. LLVM calls it the completion action.
        pub const OWN_SLOT: Field = field(40, U64);
        pub const GRID_SYNC: Field = field(48, U64);

        pub const BYTES: u32 = 56;
    }

    /// Code objects 5 and 6.
    pub mod v5 {
        use crate::builtins::abi::{Field, field};
        use crate::emit::{U16, U32, U64};

        /// The number of groups that have the full size, for x, y and z.
        pub const FULL_GROUPS: Field = field(0, U32);
        /// For x, y and z.
        pub const FULL_GROUP_SIZE: Field = field(12, U16);
        /// The size of the partial group after the full ones, or 0 if there is none. For x, y and
        /// z.
        pub const LAST_GROUP_SIZE: Field = field(18, U16);
        /// For x, y and z.
        pub const GLOBAL_OFFSET: Field = field(40, U64);
        pub const DIMENSIONS: Field = field(64, U16);
        pub const PRINTF_BUFFER: Field = field(72, U64);
        pub const HOSTCALL_BUFFER: Field = field(80, U64);
        pub const GRID_SYNC: Field = field(88, U64);
        pub const HEAP: Field = field(96, U64);
        pub const DEFAULT_QUEUE: Field = field(104, U64);
        /// The kernel's slot in the device queue. LLVM calls it the completion action.
        pub const OWN_SLOT: Field = field(112, U64);
        /// The local memory that the launch adds to the kernel's variables.
        pub const DYNAMIC_LOCAL_BYTES: Field = field(120, U32);
        /// Before gfx9: the upper halves of the generic addresses of private and of local memory.
        pub const APERTURES: Field = field(192, U64);
        pub const HSA_QUEUE: Field = field(200, U64);

        pub const BYTES: u32 = 256;
    }

    /// The running kernel's value of `argument`.
    pub fn load(argument: Field) -> Val {
        amdgcn::implicit_argument(argument.offset, argument.ty)
    }

    /// The running kernel's value of an argument that both layouts have.
    pub fn load_either(since_5: Field, before_5: Field) -> Val {
        by_version(|| load(since_5), || load(before_5))
    }
}

/// HSA's kernel dispatch packet.
pub(super) mod dispatch {
    use super::{Field, field};
    use crate::emit::{U16, U32, U64, Val, amdgcn};

    pub const HEADER: Field = field(0, U16);
    pub const SETUP: Field = field(2, U16);
    /// The bits of [`SETUP`] that hold the number of dimensions.
    pub const DIMENSIONS_MASK: u32 = 3;
    /// The size of a full group, for x, y and z.
    pub const GROUP_SIZE: Field = field(4, U16);
    /// In work-items, for x, y and z.
    pub const GRID_SIZE: Field = field(12, U32);
    /// For each work-item.
    pub const PRIVATE_BYTES: Field = field(24, U32);
    /// For each group.
    pub const LOCAL_BYTES: Field = field(28, U32);
    pub const KERNEL: Field = field(32, U64);
    /// The address of the kernel's arguments.
    pub const ARGUMENTS: Field = field(40, U64);
    /// The signal that counts down when the kernel ends, or 0.
    pub const COMPLETION: Field = field(56, U64);

    /// The [`HEADER`] of a kernel that waits for no earlier packet, and that acquires and releases
    /// within the device.
    pub const CHILD_HEADER: u32 = 0x0A02;

    /// The size of a packet, in 32-bit words.
    pub const WORDS: u32 = 16;
    /// The most work-items that a group may have.
    pub const LARGEST_GROUP: u32 = 1024;

    /// The value of `member` in the running kernel's packet.
    pub fn load(member: Field) -> Val {
        amdgcn::dispatch_field(member.offset, member.ty)
    }
}

/// An HSA signal. Its handle is its address.
pub(super) mod signal {
    use super::{Field, field};
    use crate::emit::{U32, U64};

    pub const KIND: Field = field(0, U64);
    /// A queue's doorbell has the address of its register here, in place of a value.
    pub const VALUE: Field = field(8, U64);
    /// The address at which to store [`EVENT`] before interrupting the host, or 0 for no interrupt.
    pub const MAILBOX: Field = field(16, U64);
    pub const EVENT: Field = field(24, U32);
    /// The address of a doorbell's queue.
    pub const QUEUE: Field = field(48, U64);

    /// The [`KIND`] of every signal but a doorbell.
    pub const USER: u32 = 1;
}

/// An HSA queue, with AMD's additions.
pub(super) mod queue {
    use super::{Field, field};
    use crate::emit::{U32, U64};

    /// The address of the packets.
    pub const RING: Field = field(8, U64);
    /// The signal that takes the index of the last packet.
    pub const DOORBELL: Field = field(16, U64);
    /// The number of packets in the ring, which is a power of two.
    pub const CAPACITY: Field = field(24, U32);
    pub const WRITE_INDEX: Field = field(56, U64);
    /// Before gfx9: the greatest index that the doorbell has been rung with.
    pub const RUNG_INDEX: Field = field(80, U64);
    /// Before gfx9: 1 while someone is ringing the doorbell.
    pub const DOORBELL_LOCK: Field = field(88, U32);
    pub const READ_INDEX: Field = field(128, U64);
}

/// The buffer through which kernels call the host. A packet is a header and a payload of the same
/// index. The buffer and the headers have a layout for each protocol, and the payloads have one.
pub(super) mod hostcall {
    use crate::emit::{Ty, U64};

    /// The protocol of ROCm 6 and 7.
    pub mod stacks {
        use crate::builtins::abi::{Field, field};
        use crate::emit::{U32, U64};

        /// The address of the array of headers.
        pub const HEADERS: Field = field(0, U64);
        /// The address of the array of payloads.
        pub const PAYLOADS: Field = field(8, U64);
        /// The signal that tells the host of a ready packet.
        pub const DOORBELL: Field = field(16, U64);
        /// The top entry of the stack of unused packets.
        pub const FREE_STACK: Field = field(24, U64);
        /// The top entry of the stack of packets that wait for the host.
        pub const READY_STACK: Field = field(32, U64);
        /// The bits of an entry that are a packet's index. Above them is a tag that changes with
        /// each use. The entry 0 ends a stack.
        pub const INDEX_MASK: Field = field(40, U64);

        pub const HEADER_BYTES: u32 = 24;
        /// In a header: the entry below this one on its stack.
        pub const NEXT: Field = field(0, U64);
        /// In a header: a bit for each lane that takes part.
        pub const LANES: Field = field(8, U64);
        /// In a header: a [`Service`](super::Service).
        pub const SERVICE: Field = field(16, U32);
        /// In a header: [`PENDING`] until the host has replied.
        pub const CONTROL: Field = field(20, U32);
        pub const PENDING: u32 = 1;
    }

    /// The protocol of a runtime that is built with `USE_NEW_HOSTCALL_IMPL`. It was read from
    /// source of 2026, and has met none of AMD's code.
    pub mod phases {
        use crate::builtins::abi::{Field, field};
        use crate::emit::{U32, U64};

        /// The address of a `uint` for each packet, whose bit 0 a wave flips to submit it.
        pub const DEVICE_PHASES: Field = field(0, U64);
        /// The address of a `uint` for each packet, which the host makes equal to reply.
        pub const HOST_PHASES: Field = field(8, U64);
        /// The address of `uint`s with a bit for each packet, set while a wave has it. They are in
        /// the device's memory.
        pub const CLAIMS: Field = field(16, U64);
        /// The address of the array of headers.
        pub const HEADERS: Field = field(24, U64);
        /// The address of the array of payloads.
        pub const PAYLOADS: Field = field(32, U64);
        /// The signal that tells the host of a submitted packet.
        pub const DOORBELL: Field = field(40, U64);
        /// The number of packets.
        pub const PACKETS: Field = field(48, U32);

        pub const HEADER_BYTES: u32 = 16;
        /// In a header: a bit for each lane that takes part.
        pub const LANES: Field = field(0, U64);
        /// In a header: a [`Service`](super::Service).
        pub const SERVICE: Field = field(8, U32);

        // This is how a kernel tells the protocols apart.
        const _: () = assert!(DOORBELL.offset == super::stacks::INDEX_MASK.offset);
    }

    /// The number of `ulong`s that a lane sends.
    pub const WORDS_IN_SLOT: u32 = 8;
    /// A payload has a slot for each of 64 lanes, whatever the size of a wave.
    pub const PAYLOAD_BYTES: u32 = 64 * WORDS_IN_SLOT * 8;
    /// What the host writes over the start of a slot.
    pub const REPLY: Ty = U64.x(2);

    #[derive(Clone, Copy)]
    pub enum Service {
        /// Takes a host function's address and seven arguments.
        Function = 1,
        /// Takes a piece of a [`message`](super::message).
        Printf = 2,
        /// Takes 0 and a size to allocate, or an address to free.
        Memory = 3,
        /// Takes a report of a bad access. Only a sanitized runtime has it.
        Sanitizer = 4,
    }
}

/// A piece of a message to the host's `printf`: a descriptor, then words of data.
pub(super) mod message {
    // The low byte of a descriptor. Above it is the number that the host gave the message.
    pub const BEGINS: u32 = 1;
    pub const ENDS: u32 = 2;
    /// One of three bits that must be 0 for the host.
    pub const SPARE_BIT: u64 = 4;
    pub const COUNT_SHIFT: u32 = 5;
    pub const COUNT_MASK: u64 = 7 << COUNT_SHIFT;

    /// The most words of data in a piece.
    pub const WORDS_IN_PIECE: usize = 7;

    // A message's first word of data.
    pub const STDOUT: u32 = 0;
    pub const STDERR: u32 = 1;
}

/// What the runtime tells a cooperative launch.
pub(super) mod grid_sync {
    use super::{Field, field};
    use crate::emit::{U32, U64};

    /// The address of the `uint` counter at which the grids meet. It outlives a launch.
    pub const SHARED_COUNTER: Field = field(0, U64);
    pub const GRID_RANK: Field = field(8, U32);
    pub const GRIDS: Field = field(12, U32);
    /// The number of work-items in the grids of lower rank.
    pub const EARLIER_ITEMS: Field = field(16, U64);
    pub const ALL_ITEMS: Field = field(24, U64);
    /// The counter at which this grid's groups meet.
    pub const OWN_COUNTER: Field = field(32, U32);
    pub const GROUPS: Field = field(40, U32);

    // The number of a counter's low bits that count arrivals. The bits above them count rounds.
    pub const OWN_ARRIVAL_BITS: u32 = 16;
    pub const SHARED_ARRIVAL_BITS: u32 = 8;

    /// What older runtimes pass in place of this structure's address, for a launch on one GPU.
    pub const SINGLE_GRID: u32 = 1;
}

/// The state of the device's heap.
///
/// A stock runtime sets it up with AMD's initialiser instead of ours. That of ROCm 6.4 and 7.1
/// leaves zeros, except in the three fields for the initial slabs. That of 2026 also writes
/// [`AMD_CLASSES`](heap::AMD_CLASSES).
pub(super) mod heap {
    use super::{Field, field};
    use crate::emit::{U32, U64};

    pub const STATE_BYTES: u32 = 128 << 10;
    /// The unit in which the heap grows. Newer runtimes align a request of just this size to it,
    /// but the runtime of October 2024 asks for no alignment.
    pub const SLAB_BYTES: u32 = 2 << 20;

    /// The address of the first unused one of the initial slabs, which the runtime allocated in one
    /// piece.
    pub const NEXT_INITIAL: Field = field(108_544, U64);
    /// The address just past the initial slabs.
    pub const INITIAL_END: Field = field(108_552, U64);
    /// The address of the first initial slab.
    pub const INITIAL_START: Field = field(108_560, U64);

    /// The first of a word for each size class of AMD's allocator. That of 2026 faults unless each
    /// starts as [`AMD_CLASS_START`], and the older ones run with or without.
    pub const AMD_CLASSES: Field = field(4096, U32);
    pub const AMD_CLASS_COUNT: u32 = 16;
    /// The bytes from one such word to the next.
    pub const AMD_CLASS_STRIDE: u32 = 128;
    pub const AMD_CLASS_START: u32 = 256;

    // The rest is ours to lay out. It keeps to the bytes from 8 KiB on, where every initialiser
    // leaves zeros: the sanitized one only in the first word of each 128 bytes. Words that many
    // waves write have a cache line each.

    /// The number of slabs in [`TABLE`].
    pub const COUNT: Field = field(8192, U32);
    /// A lock: 1 while a wave is adding slabs.
    pub const GROWING: Field = field(8320, U32);
    /// The number of blocks in use that came straight from the host.
    pub const LARGE_BLOCKS: Field = field(8448, U64);
    /// For each size class, the number of the page that last had room. Classes go up to 64.
    pub const HINTS: Field = field(8576, U32);
    /// The address of each slab.
    pub const TABLE: Field = field(9216, U64);
    pub const MOST_SLABS: u32 = 12 << 10;
    const _: () = assert!(TABLE.offset + 8 * MOST_SLABS <= NEXT_INITIAL.offset);

    /// The number of chunks that the sanitizer has put into [`QUARANTINE`].
    pub const FREES: Field = field(8960, U32);
    const _: () = assert!(HINTS.offset + 4 * 64 < FREES.offset && FREES.offset < TABLE.offset);
    /// The address of each chunk that waits to be reused. A slot means nothing until it is written.
    pub const QUARANTINE: Field = field(112 << 10, U64);
    pub const QUARANTINE_SLOTS: u32 = 1024;
    const _: () = assert!(QUARANTINE.offset + 8 * QUARANTINE_SLOTS <= STATE_BYTES);

    /// What AMD's initialiser writes in a sanitized runtime. It leaves all else as it was.
    pub mod sanitized {
        use super::{COUNT, FREES, GROWING, LARGE_BLOCKS};
        use crate::builtins::abi::{Field, field};
        use crate::emit::U64;

        pub const NEXT_INITIAL: Field = field(512, U64);
        pub const INITIAL_END: Field = field(520, U64);
        /// The first of the words that start as 0, [`NEXT_INITIAL`] aside.
        pub const ZEROED: Field = field(0, U64);
        pub const ZEROED_WORDS: u32 = 263;
        pub const ZEROED_STRIDE: u32 = 128;

        const fn is_zeroed(field: Field) -> bool {
            field.offset.is_multiple_of(ZEROED_STRIDE)
                && field.offset / ZEROED_STRIDE < ZEROED_WORDS
        }

        // Only these need to be. Any hint will do, and a slot is written before it is read.
        const _: () = assert!(
            is_zeroed(COUNT) && is_zeroed(GROWING) && is_zeroed(LARGE_BLOCKS) && is_zeroed(FREES)
        );
    }
}

/// What is shared with the compiler's checks, and with the host's address sanitizer.
pub(super) mod sanitizer {
    /// The bytes that one byte of shadow describes.
    pub const GRANULE: u32 = 8;
    /// The address of the shadow of the address 0.
    pub const SHADOW_OFFSET: u32 = 0x7fff_8000;

    /// The shadow of a granule that is all bad.
    #[derive(Clone, Copy)]
    pub enum Poison {
        ArrayCookie = 0xac,
        GlobalRedZone = 0xf9,
        HeapRedZone = 0xfa,
        Freed = 0xfd,
    }

    // The flags of a report.
    pub const WRITES: u64 = 1;
    pub const GOES_ON: u64 = 0xffff_ffff << 32;
    /// A report names a call by the address so far before the one that it returns to.
    pub const CALL_BYTES: u32 = 4;

    /// The compiler's descriptor of a global variable.
    pub mod global {
        use crate::builtins::abi::{Field, field};
        use crate::emit::U64;

        pub const ADDRESS: Field = field(0, U64);
        pub const BYTES: Field = field(8, U64);
        /// With the red zone that follows it.
        pub const PADDED_BYTES: Field = field(16, U64);
        pub const DESCRIPTOR_BYTES: u32 = 64;
    }

    /// What stands before a block of the heap. The host finds it by [`MAGIC_VALUE`](header::MAGIC_VALUE).
    pub mod header {
        use crate::builtins::abi::{Field, field};
        use crate::emit::{U32, U64};

        pub const MAGIC: Field = field(0, U64);
        pub const MAGIC_VALUE: u64 = 0xfedc_ba1e_e1ab_cdef;
        /// The address of the slab, if that is aligned, or 0 for a block that is in none.
        pub const SLAB: Field = field(8, U64);
        /// The call that allocated the block, and later the one that freed it.
        pub const SITE: Field = field(16, U64);
        /// With the red zones.
        pub const CHUNK_BYTES: Field = field(24, U32);
        /// As they were asked for.
        pub const BYTES: Field = field(28, U32);
        pub const HEADER_BYTES: u32 = 32;
    }
}

/// The buffer for OpenCL's `printf`.
pub(super) mod printf_buffer {
    use super::{Field, field};
    use crate::emit::{U8, U32};

    /// The number of bytes of records.
    pub const USED: Field = field(0, U32);
    /// The room for records, in bytes.
    pub const CAPACITY: Field = field(4, U32);
    pub const RECORDS: Field = field(8, U8);
}

/// An OpenCL pipe.
pub(super) mod pipe {
    use super::{Field, field};
    use crate::emit::{U8, U32, U64};

    /// The number of packets ever read.
    pub const READ_COUNT: Field = field(0, U64);
    /// The number of packets ever written.
    pub const WRITE_COUNT: Field = field(8, U64);
    /// In packets. This is the low half of the runtime's `ulong`.
    pub const CAPACITY: Field = field(16, U32);
    pub const PACKETS: Field = field(128, U8);
}

/// An image object: the hardware's descriptor, then three 32-bit words of the runtime's. These are
/// indices of words.
pub(super) mod image {
    /// HSA's code for the type of the channels.
    pub const CHANNEL_TYPE_WORD: u32 = 8;
    /// HSA's code for the order of the channels.
    pub const CHANNEL_ORDER_WORD: u32 = 9;
    /// In texels.
    pub const WIDTH_WORD: u32 = 10;

    /// The alignment in bytes of an image, and of a sampler.
    pub const ALIGNMENT: u32 = 16;

    /// The codes of the signed and the unsigned integer types.
    pub const INTEGER_CHANNEL_TYPES: std::ops::RangeInclusive<u32> = 8..=13;

    /// Version 1 of what `gcnlib/image.h` puts in place of the hardware's descriptor. Users store
    /// this format, and `docs/images.md` describes it.
    pub mod software {
        use crate::builtins::abi::{Field, field};
        use crate::emit::{U32, U64};

        pub const ADDRESS: Field = field(0, U64);
        pub const ROW_PITCH: Field = field(8, U32);
        pub const TEXEL_BYTES: Field = field(12, U32);
        pub const HEIGHT: Field = field(16, U32);
        /// The depth, or the number of layers or of faces.
        pub const SLICES: Field = field(20, U32);
        pub const SLICE_PITCH: Field = field(24, U64);
        /// The number of mip levels is the lower half.
        pub const LEVELS_AND_VERSION: Field = field(44, U32);
    }
}

/// What the runtime passes to its own kernels.
pub(super) mod blit {
    /// In place of the number of bytes in a copy's last word: the copy goes byte by byte.
    pub const ALL_BYTES: u32 = 8;

    /// The type of the colour that fills an image.
    #[derive(Clone, Copy)]
    pub enum Colour {
        Float = 0,
        Signed = 1,
        Unsigned = 2,
    }

    /// What a stream waits for, as HIP's `hipStreamWaitValue*` flags.
    #[derive(Clone, Copy)]
    pub enum Condition {
        AtLeast = 0,
        Equal = 1,
        And = 2,
        Nor = 3,
    }

    /// What a record of a batch asks for.
    #[derive(Clone, Copy)]
    pub enum Request {
        Wait32 = 1,
        Write32 = 2,
        Wait64 = 4,
        Write64 = 5,
    }

    /// A record of a batch of operations on memory.
    pub mod batch {
        use crate::builtins::abi::{Field, field};
        use crate::emit::{U32, U64};

        pub const RECORD_BYTES: u32 = 48;
        /// A [`Request`](super::Request).
        pub const REQUEST: Field = field(0, U32);
        pub const ADDRESS: Field = field(8, U64);
        /// For a word of 32 bits, only the low half is set.
        pub const VALUE: Field = field(16, U64);
        /// For a wait, a [`Condition`](super::Condition).
        pub const CONDITION: Field = field(24, U32);
    }
}

/// `x` rounded up to a multiple of `step`, a power of two.
pub(super) fn round_up(x: Val, step: Val) -> Val {
    (x + step - 1) & !(step - 1)
}
