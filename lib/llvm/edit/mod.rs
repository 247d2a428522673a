//! Reading and rewriting the instructions of IR of any origin.
//!
//! [`edit`] lends an [`Editor`] for one module. Every handle carries that call's lifetime `'m`, and
//! three rules make the handles safe to use:
//!
//! 1. `'m` is invariant and belongs to the one call. A handle can neither outlive the call nor be
//!    given to the editor of another module.
//! 2. Nothing that has a handle is freed during the call. The module is borrowed mutably, so no
//!    pass can run, and an erased instruction is only detached until the call ends. The one way
//!    round that is inkwell's own: it lets a handle taken earlier erase its instruction at any time.
//! 3. A handle of a kind, such as [`Function`], comes only from a checked cast or from a call of
//!    LLVM that gives that kind.
//!
//! The `SAFETY` comments here take these rules as given, and say what else a call needs.

mod editor;
mod instruction;
mod location;
mod ty;
mod value;

pub(crate) use editor::{Editor, Intrinsic, edit};
pub(crate) use instruction::{Call, Instruction, MemoryAccess};
pub(crate) use llvm_sys::{LLVMIntPredicate as Predicate, LLVMOpcode as Opcode};
pub(crate) use location::SourceLine;
pub(crate) use ty::Scalar;
pub(crate) use value::{Block, Function, Passing, Value};

pub(crate) use super::types::Type;
