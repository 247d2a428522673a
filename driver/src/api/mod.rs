//! The boundary with C.
//!
//! An entry point is a Rust function whose parameters are [`param::Param`]s. [`shim`] makes a C
//! function of it, and [`table`] gives that to the loader. Nothing else calls an entry point, so each
//! may rely on what OpenCL demands of its caller: that a pointer is null, or valid for as many elements
//! as the call says.

#![allow(clippy::too_many_arguments, reason = "OpenCL fixes the signatures")]

mod absent;
mod buffer;
mod context;
mod event;
mod float_mode;
mod image;
mod kernel;
mod object;
mod param;
mod platform;
mod program;
mod shim;
mod table;

use std::ffi::{c_char, c_void};

use crate::handle::DISPATCH;

/// The one exported symbol, through which the loader finds the rest. Any other `cl` name would
/// collide with the loader's own.
///
/// # Safety
///
/// `name` is null or a C string.
#[unsafe(no_mangle)]
unsafe extern "C" fn clGetExtensionFunctionAddress(name: *const c_char) -> *mut c_void {
    DISPATCH.get_or_init(table::table);
    // SAFETY: it asks the same of `name`.
    unsafe { platform::function_address(name) }
}
