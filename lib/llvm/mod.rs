//! The layer over LLVM: all calls of its C API, behind safe functions.
//!
//! It does not hide inkwell. `emit`, `link`, `import` and `sim` may name inkwell's safe API, and
//! come here for what that lacks or gets wrong. The crate's root asks it for LLVM's version. No
//! other layer names inkwell, none names llvm-sys, and no public item shows a type of theirs.
//!
//! There are two kinds of handle.
//! - inkwell's serve for emitting, and for a module's symbols. Those that come from here borrow
//!   their module, and whatever here may delete something borrows it mutably. inkwell's own
//!   `run_passes` and `link_in_module` do not, and the handles that it gives out live as long as
//!   their context. So it cannot stop one from outliving its value.
//! - Those of `edit` serve for rewriting instructions of any origin, on which inkwell's typed
//!   values panic. The compiler checks their lifetimes and kinds.
//!
//! Neither makes IR valid. That is the verifier's to check, and LLVM's passes rely on it.
#![allow(unsafe_code, reason = "this is the boundary with LLVM's C API")]

mod compat;
mod constant;
mod foreign;
mod instructions;
mod isolate;
mod machine;
mod module;
mod scope;
mod symbol;
mod types;

// Only the CPU model uses these, and nothing else here uses them.
#[cfg(feature = "sim")]
pub(crate) mod edit;
#[cfg(feature = "sim")]
pub(crate) mod host;
#[cfg(feature = "sim")]
pub(crate) mod kernel;
#[cfg(feature = "sim")]
pub(crate) mod metadata;

pub(crate) use compat::{bitcode, new_module, set_target, text, triple};
pub(crate) use constant::{constant_array, parse_float};
pub(crate) use foreign::{
    BITCODE_MAGIC, demote_called_kernels, downgrade_instructions, is_bitcode, parse_foreign,
    remove_string_attributes,
};
pub(crate) use instructions::{Synchronisation, attach, entry_alloca};
pub(crate) use isolate::Halt;
pub(crate) use machine::{assembly, run_passes};
pub(crate) use module::{has_assembly, integer_flag, link, parse};
pub(crate) use scope::{BlockId, Scope, Uses, ValueId, enter, with};
#[cfg(feature = "sim")]
pub(crate) use symbol::variable_size;
pub(crate) use symbol::{
    add_alias, is_used, leave_comdat, name, remove_initializer, remove_unused_variables, symbols,
};
pub(crate) use types::{is_code, spell, spell_value_type};
