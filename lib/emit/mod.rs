//! The typed layer in which builtins are written.
//!
//! A [`Val`] is a value on the GPU, and carries its [`Ty`]. Rust's `if` and `for` run in the
//! generator; [`select`] and [`branch`] run on the GPU. A literal takes the type of the other
//! operand, and two values of different types panic at the author's line. Integers wrap, casts to
//! integers saturate, and floats follow IEEE 754.
//!
//! The public operations are those that every GPU has. For the rest, such as atomics, lanes and
//! images, call the library's own function through [`Library::function`](crate::Library::function).

pub(crate) mod amdgcn;
mod assembly;
mod atomic;
mod call;
mod cast;
mod constants;
mod control;
mod extremes;
mod float;
mod integer;
mod intrinsic;
mod memory;
mod operators;
mod settings;
mod ty;
mod val;
mod vector;

pub(crate) use assembly::refuse;
pub(crate) use atomic::{Among, Fenced, Order, OwnSpace, Reach, Update, fence};
pub(crate) use call::{Prototype, add_attribute};
pub(crate) use constants::Control;
pub use control::{Values, branch, repeat_while, select, when};
pub(crate) use control::{flatten, for_range, repeat_until, replace_when, switch};
pub(crate) use float::{Class, flushes_subnormals};
pub(crate) use intrinsic::strict_intrinsic;
pub(crate) use memory::{private, static_array, table};
pub use settings::tuned;
pub(crate) use settings::{
    code_object_since, finite_only, gpu_has, known_finite_only, tuned_for, unsafe_math, wave64,
};
pub use ty::{BOOL, F16, F32, F64, I8, I16, I32, I64, Ty, U8, U16, U32, U64, VOID, gentypes};
pub(crate) use ty::{Element, FLOATS, INTEGERS, NUMBERS, Named, Pointer, VECTOR_WIDTHS};
pub use val::{Operand, Val};
pub(crate) use vector::aggregate;
pub use vector::{lanewise, vector};

pub use crate::target::Space;
