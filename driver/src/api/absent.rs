//! The calls of features that the device does not have. The loader calls through the table
//! unchecked, so each needs a function that refuses.

use std::ffi::c_void;
use std::ptr::null_mut;

use opencl_sys::*;

use super::shim::created;

/// A C function's type for which there is one that only fails.
pub trait Refusal {
    fn with<const CODE: cl_int>() -> Self;
}

/// What OpenCL 3.0 specifies for nearly every call of an optional feature.
pub fn absent<C: Refusal>() -> Option<C> {
    refused::<CL_INVALID_OPERATION, C>()
}

pub fn refused<const CODE: cl_int, C: Refusal>() -> Option<C> {
    Some(C::with::<CODE>())
}

macro_rules! refusals {
    () => {};
    ($First:ident $($P:ident)*) => {
        impl<$First, $($P),*> Refusal for unsafe extern "C" fn($First, $($P),*) -> cl_int {
            fn with<const CODE: cl_int>() -> Self {
                extern "C" fn refuse<const CODE: cl_int, $First, $($P),*>(
                    _: $First, $(_: $P),*
                ) -> cl_int {
                    CODE
                }
                refuse::<CODE, $First, $($P),*>
            }
        }

        impl<$($P),*> Refusal for unsafe extern "C" fn($($P,)* *mut cl_int) -> *mut c_void {
            fn with<const CODE: cl_int>() -> Self {
                unsafe extern "C" fn refuse<const CODE: cl_int, $($P),*>(
                    $(_: $P,)* code: *mut cl_int
                ) -> *mut c_void {
                    // SAFETY: the last parameter of such a call is the place for its code.
                    unsafe { created(Err(CODE), code) }
                }
                refuse::<CODE, $($P),*>
            }
        }

        refusals!($($P)*);
    };
}

refusals!(P1 P2 P3 P4 P5 P6 P7 P8 P9 P10);

pub extern "C" fn svm_alloc(_: cl_context, _: u64, _: usize, _: cl_uint) -> *mut c_void {
    null_mut()
}

/// There is nothing to free, since [`svm_alloc`] gives nothing.
pub extern "C" fn svm_free(_: cl_context, _: *mut c_void) {}
