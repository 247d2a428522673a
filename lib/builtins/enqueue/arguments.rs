//! A child's argument buffer: the block, an offset in local memory for each of its parameters, and
//! the implicit arguments.

use super::ndrange::Range;
use crate::builtins::abi::enqueue::{handle, literal};
use crate::builtins::abi::implicit::{self, v4, v5};
use crate::builtins::abi::{Field, by_version, round_up};
use crate::builtins::prelude::*;
use crate::emit::amdgcn::Axis;

/// The most local memory that a child may have.
const LOCAL_LIMIT: u32 = 64 << 10;

/// That of the widest access to local memory.
const LOCAL_ALIGNMENT: u32 = 16;

/// A block, and the sizes of the local memory that its parameters point at.
#[derive(Clone, Copy)]
pub(super) struct Arguments {
    pub handle: Val,
    pub block: Val,
    pub size_count: Val,
    pub sizes: Val,
}

/// What a group of the child needs of local memory.
#[derive(Clone, Copy)]
pub(super) struct LocalMemory {
    pub bytes: Val,
    pub has_empty_argument: Val,
}

impl LocalMemory {
    pub fn is_too_large(self) -> Val {
        self.bytes.gt(LOCAL_LIMIT)
    }
}

impl Arguments {
    fn block_bytes(self) -> Val {
        literal::BYTES.of(self.block).load()
    }

    fn offsets_start(self) -> Val {
        round_up(self.block_bytes(), U32.lit(U32.size()))
    }

    fn implicit_start(self) -> Val {
        let end = self.offsets_start() + self.size_count * U32.size();
        round_up(end, U32.lit(U64.size()))
    }

    pub fn bytes(self) -> Val {
        self.implicit_start() + implicit_bytes()
    }

    fn variable_bytes(self) -> Val {
        handle::LOCAL_BYTES.of(self.handle).load()
    }

    /// Lays the arguments out after the kernel's variables. `place` gets each one's index and
    /// offset.
    fn lay_out_local(self, place: impl FnOnce(Val, Val)) -> LocalMemory {
        let start = [U32.lit(0), self.variable_bytes(), BOOL.lit(false)];
        let goes_on = |[index, ..]: [Val; 3]| index.lt(self.size_count);
        let [_, bytes, has_empty_argument] = repeat_while(start, goes_on, |state| {
            let [index, used, has_empty] = state;
            let size = self.sizes.offset(index).load();
            let offset = round_up(used, U32.lit(LOCAL_ALIGNMENT));
            place(index, offset);
            // A sum that is too large must not wrap.
            let end = size.saturating_add(offset.cast(U64)).min(LOCAL_LIMIT + 1);
            [index + 1, end.cast(U32), has_empty | size.eq(0)]
        });
        LocalMemory {
            bytes,
            has_empty_argument,
        }
    }

    pub fn local_memory(self) -> LocalMemory {
        self.lay_out_local(|_, _| ())
    }

    /// Fills the `buffer` of the child in `slot`.
    pub fn write(self, buffer: Val, slot: Val, range: Range) {
        let whole_words = self.block_bytes() & !(U64.size() - 1);
        let parts = [
            (U64, U32.lit(0), whole_words),
            (U8, whole_words, self.block_bytes()),
        ];
        for (piece, start, end) in parts {
            for_range(start, end, piece.size(), |done| {
                let value = self.block.field(done, piece).load();
                buffer.field(done, piece).store(value)
            })
        }

        let offsets = buffer.field(self.offsets_start(), U32);
        let local = self.lay_out_local(|index, offset| offsets.offset(index).store(offset));

        // The buffer has held other commands' arguments.
        let child = buffer.offset(self.implicit_start());
        for_range(U32.lit(0), implicit_bytes(), U64.size(), |done| {
            child.field(done, U64).store(0)
        });
        let dynamic_bytes = local.bytes - self.variable_bytes();
        by_version(
            || write_since_5(child, slot, range, dynamic_bytes),
            || write_before_5(child, slot, range),
        )
    }
}

fn implicit_bytes() -> Val {
    by_version(|| U32.lit(v5::BYTES), || U32.lit(v4::BYTES))
}

/// Gives `child` the running kernel's own values of these implicit `arguments`.
fn inherit(child: Val, arguments: &[Field]) {
    for &argument in arguments {
        argument.of(child).store(implicit::load(argument));
    }
}

fn write_before_5(child: Val, slot: Val, range: Range) {
    for (axis, offset) in Axis::ALL.into_iter().zip(range.offset) {
        v4::GLOBAL_OFFSET.along(axis).of(child).store(offset);
    }
    v4::OWN_SLOT.of(child).store(slot.address());
    inherit(child, &[v4::PRINTF_BUFFER, v4::DEFAULT_QUEUE]);
}

fn write_since_5(child: Val, slot: Val, range: Range, dynamic_bytes: Val) {
    for axis in Axis::ALL {
        let place = |first: Field| first.along(axis).of(child);
        let global = range.global[axis as usize].cast(U32);
        let local = range.local[axis as usize].cast(U32);
        place(v5::FULL_GROUPS).store(global / local);
        place(v5::FULL_GROUP_SIZE).store(local.cast(U16));
        place(v5::LAST_GROUP_SIZE).store((global % local).cast(U16));
        place(v5::GLOBAL_OFFSET).store(range.offset[axis as usize]);
    }
    v5::DIMENSIONS.of(child).store(range.dimensions.cast(U16));
    v5::OWN_SLOT.of(child).store(slot.address());
    v5::DYNAMIC_LOCAL_BYTES.of(child).store(dynamic_bytes);
    let inherited = [
        v5::PRINTF_BUFFER,
        v5::DEFAULT_QUEUE,
        v5::APERTURES,
        v5::HSA_QUEUE,
    ];
    inherit(child, &inherited);
}
