//! Atomic operations and fences.

use inkwell::{AtomicOrdering, AtomicRMWBinOp};

use super::ty::{BOOL, I32, Ty, U32, U64};
use super::val::{Operand, Val};
use crate::llvm::{self, Synchronisation};
use crate::target::Space;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Relaxed,
    Acquire,
    Release,
    AcqRel,
    SeqCst,
}

/// The work-items among which an operation synchronises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Among {
    WorkItem,
    Wave,
    WorkGroup,
    Device,
    System,
}

/// The memory that a fence orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fenced {
    Local,
    Global,
    All,
}

/// How an atomic operation combines the stored value with its operand. The type gives the sign, or
/// makes it a float's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Update {
    Exchange,
    Add,
    Sub,
    And,
    Or,
    Xor,
    Min,
    Max,
}

/// Whom an atomic operation synchronises with, and through which memory. [`Among`] alone means all
/// memory.
pub(crate) trait Reach: Copy {
    fn among(self) -> Among;

    /// LLVM's name for it.
    fn sync_scope(self) -> &'static str;
}

impl Reach for Among {
    fn among(self) -> Among {
        self
    }

    fn sync_scope(self) -> &'static str {
        ["singlethread", "wavefront", "workgroup", "agent", ""][self as usize]
    }
}

/// Orders only the address space of the atomic object, which spares a local atomic the flushing of
/// global caches.
#[derive(Clone, Copy)]
pub(crate) struct OwnSpace(pub Among);

impl Reach for OwnSpace {
    fn among(self) -> Among {
        self.0
    }

    fn sync_scope(self) -> &'static str {
        [
            "singlethread-one-as",
            "wavefront-one-as",
            "workgroup-one-as",
            "agent-one-as",
            "one-as",
        ][self.0 as usize]
    }
}

fn synchronisation(order: Order, among: impl Reach) -> Synchronisation {
    let order = match order {
        Order::Relaxed => AtomicOrdering::Monotonic,
        Order::Acquire => AtomicOrdering::Acquire,
        Order::Release => AtomicOrdering::Release,
        Order::AcqRel => AtomicOrdering::AcquireRelease,
        Order::SeqCst => AtomicOrdering::SequentiallyConsistent,
    };
    (order, among.sync_scope())
}

/// A relaxed fence is nothing.
pub(crate) fn fence(order: Order, among: Among, memory: Fenced) {
    if order == Order::Relaxed {
        return;
    }
    llvm::with(|s| {
        let fence = s.fence(synchronisation(order, among));
        let space = match memory {
            Fenced::Local => "local",
            Fenced::Global => "global",
            Fenced::All => return,
        };
        // LLVM 19 reads the first tag and LLVM 22 the second. Each ignores the other.
        let tags = ["amdgpu-as", "amdgpu-synchronize-as"].map(|prefix| {
            s.context
                .metadata_node(&[prefix, space].map(|word| s.context.metadata_string(word).into()))
                .into()
        });
        llvm::attach(s, fence, "mmra", s.context.metadata_node(&tags));
    })
}

impl Val {
    #[track_caller]
    pub(crate) fn atomic_load(self, order: Order, among: impl Reach) -> Val {
        let loaded = self.load();
        llvm::with(|s| {
            s.make_atomic(
                loaded.instruction(s).unwrap(),
                synchronisation(order, among),
            )
        });
        loaded
    }

    #[track_caller]
    pub(crate) fn atomic_store(self, value: impl Operand, order: Order, among: impl Reach) {
        let value = value.at(self.pointee());
        llvm::with(|s| {
            s.make_atomic(
                self.build_store(s, value, value.ty.size()),
                synchronisation(order, among),
            )
        })
    }

    /// Gives the value from before the update.
    #[track_caller]
    pub(crate) fn atomic_update(
        self,
        update: Update,
        operand: impl Operand,
        order: Order,
        among: impl Reach,
    ) -> Val {
        use AtomicRMWBinOp::*;
        let operand = operand.at(self.pointee());
        let operation = match update {
            Update::Exchange => Xchg,
            Update::Add => operand.by_kind(Add, Add, FAdd),
            Update::Sub => operand.by_kind(Sub, Sub, FSub),
            Update::And => And,
            Update::Or => Or,
            Update::Xor => Xor,
            Update::Min => operand.by_kind(Min, UMin, FMin),
            Update::Max => operand.by_kind(Max, UMax, FMax),
        };
        let old = Val::build(operand.ty, |s| {
            s.read_modify_write(
                operation,
                [self.get(s), operand.get(s)],
                synchronisation(order, among),
            )
        });
        self.promise_shared(old)
    }

    /// Stores `new` if the integer here is `expected`. Gives the value found, and whether it was
    /// replaced.
    #[track_caller]
    pub(crate) fn compare_exchange(
        self,
        expected: impl Operand,
        new: impl Operand,
        [success, failure]: [Order; 2],
        among: impl Reach,
    ) -> (Val, Val) {
        let ty = self.pointee();
        let operands = [self, expected.at(ty), new.at(ty)];
        let pair = Val::build(
            if ty.bits() == 32 {
                Ty::record(&[U32, BOOL])
            } else {
                Ty::record(&[U64, BOOL])
            },
            |s| {
                let operands = operands.map(|operand| operand.get(s));
                s.compare_exchange(
                    operands,
                    synchronisation(success, among),
                    synchronisation(failure, among).0,
                )
            },
        );
        (
            self.promise_shared(pair).member(0).bitcast(ty),
            pair.member(1),
        )
    }

    /// Promises that this pointer, which `access` goes through, is not to private memory, where
    /// OpenCL has no atomics. From LLVM 20 on, a 64-bit atomic through a generic pointer would test
    /// for that.
    fn promise_shared(self, access: Val) -> Val {
        let private = [0, 1].map(|end| I32.lit(Space::Private as u32 + end));
        if self.space() == Space::Generic {
            access.annotate("noalias.addrspace", &private)
        } else {
            access
        }
    }
}
