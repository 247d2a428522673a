//! From one formula to every name that it goes by: `__ocml_NAME_{f16,2f16,f32,f64}` and the OpenCL
//! overloads. There are three kinds of function:
//!
//! | kind | its formula | on vectors |
//! |---|---|---|
//! | [`OnScalars`] | takes scalars | calls the scalar function for each lane, by way of a function on up to four |
//! | [`OnVectors`] | is short, and takes vectors too | holds the formula |
//! | [`TwoResults`] | takes scalars, and gives two values | calls for each lane |
//!
//! In each kind, an OpenCL overload on scalars calls the `__ocml_*` function of its type.
//!
//! LLVM replaces OpenCL's math calls by name, often wrongly. So an overload is marked
//! `nobuiltin`, unless [`OnVectors::replaceable`] says otherwise.
//!
//! A formula that has an argument as a term of a sum must be given it through `Val::opaque`.
//! Otherwise that sum alone could absorb a product of the kernel's unrounded, and disagree with the
//! rest of the formula.

mod forms;
mod inlining;
mod on_scalars;
mod on_vectors;
mod two_results;

pub(super) use forms::{HALF2, Ocml, SCALAR_TYPES, Slot, ocml_name};
pub(super) use inlining::weigh_large_functions;
pub(super) use on_scalars::{IsShort, OnScalars, define_float_overloads};
pub(super) use on_vectors::OnVectors;
pub(super) use two_results::TwoResults;
