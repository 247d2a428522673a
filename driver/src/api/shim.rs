//! Makes C functions of entry points.
//!
//! A shim converts the parameters, contains a panic, and handles the parameters that all calls of its
//! kind end with. Its C signature follows from the entry point's, so the compiler checks each against
//! `opencl-sys` where the table is filled.

use std::ffi::c_void;
use std::ptr::{NonNull, null_mut};
use std::sync::Arc;

use opencl_sys::*;

use super::float_mode::SavedMode;
use super::param::{Out, Param, objects, to_c};
use crate::answer::Answer;
use crate::error::{Result, contained, require};
use crate::handle::{self, Object};
use crate::queue::{Command, Event, Queue};

/// A call that returns only a code.
pub trait Status<Params, C> {
    fn status(self) -> Option<C>;
}

/// A `clGet*Info`. It ends with the room for the answer, the answer's place, and that of its size.
pub trait Query<Params, C> {
    fn query(self) -> Option<C>;
}

/// A call that returns a handle or a pointer. It ends with the place for its code.
pub trait Creation<Params, C> {
    fn creation(self) -> Option<C>;
}

/// A `clEnqueue*`. It begins with the queue, and ends with a wait list and the place for its event.
pub trait Enqueue<Params, C> {
    fn enqueue(self) -> Option<C>;
}

/// What a [`Creation`] returns.
pub trait Created {
    fn into_c(self) -> (*mut c_void, cl_int);
}

impl<T: Object> Created for Arc<T> {
    fn into_c(self) -> (*mut c_void, cl_int) {
        (self, Ok(())).into_c()
    }
}

/// An object that the application gets even after a failure.
impl<T: Object> Created for (Arc<T>, Result<()>) {
    fn into_c(self) -> (*mut c_void, cl_int) {
        (to_c(handle::retain(&self.0)), code(self.1))
    }
}

impl Created for *mut c_void {
    fn into_c(self) -> (*mut c_void, cl_int) {
        (self, CL_SUCCESS)
    }
}

fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let _mode = SavedMode::replace_by_default();
    contained(work)
}

pub fn code(outcome: Result<()>) -> cl_int {
    outcome.err().unwrap_or(CL_SUCCESS)
}

/// # Safety
///
/// `value` is null, or has `room` bytes.
pub unsafe fn reply(
    answer: Answer,
    room: usize,
    value: *mut c_void,
    size: Out<usize>,
) -> Result<()> {
    let Answer(bytes) = answer;
    require(value.is_null() || bytes.len() <= room, CL_INVALID_VALUE)?;
    size.set(bytes.len());
    // SAFETY: the bytes fit.
    unsafe { Out::from_c(value.cast::<u8>())?.set_all(bytes) };
    Ok(())
}

/// The queue of a `clEnqueue*` call, and the three parameters about events.
pub struct Submission {
    queue: Arc<Queue>,
    waits: Vec<Arc<Event>>,
    event: Out<cl_event>,
}

impl Submission {
    /// # Safety
    ///
    /// `waits` is null, or has `count` handles.
    pub unsafe fn new(
        queue: Arc<Queue>,
        count: cl_uint,
        waits: *const cl_event,
        event: Out<cl_event>,
    ) -> Result<Submission> {
        // SAFETY: the caller's promise.
        let waits = unsafe { objects(waits, count) }.or(Err(CL_INVALID_EVENT_WAIT_LIST))?;
        Ok(Submission {
            queue,
            waits,
            event,
        })
    }

    pub fn submit(self, command: Command) -> Result<()> {
        let event = self.queue.enqueue(command, self.waits)?;
        if self.event.is_wanted() {
            self.event.set(to_c(handle::retain(&event)));
        }
        Ok(())
    }
}

/// The entry point whose type is `F`. A C function cannot capture it, and need not: it has no bytes.
///
/// # Safety
///
/// A value of `F` has been seen.
unsafe fn entry_point<F: Copy>() -> F {
    const { assert!(size_of::<F>() == 0) };
    // SAFETY: this copies the value that has been seen, which takes no read.
    unsafe { NonNull::<F>::dangling().read() }
}

/// Implements the four kinds for entry points of these parameters, and of fewer.
macro_rules! shims {
    () => { shims!(@each); };
    ($First:ident $first:ident $($P:ident $p:ident)*) => {
        shims!(@each $First $first $($P $p)*);
        shims!($($P $p)*);
    };
    (@each $($P:ident $p:ident)*) => {
        impl<F, $($P: Param),*> Status<($($P,)*), unsafe extern "C" fn($($P::C),*) -> cl_int> for F
        where
            F: Copy + Fn($($P),*) -> Result<()>,
        {
            fn status(self) -> Option<unsafe extern "C" fn($($P::C),*) -> cl_int> {
                unsafe extern "C" fn shim<F, $($P: Param),*>($($p: $P::C),*) -> cl_int
                where
                    F: Copy + Fn($($P),*) -> Result<()>,
                {
                    // SAFETY: `status` has seen an `F`, and OpenCL's rules bind the caller.
                    code(guarded(|| unsafe { entry_point::<F>()($($P::from_c($p)?),*) }))
                }
                Some(shim::<F, $($P),*>)
            }
        }

        impl<F, $($P: Param),*> Query<($($P,)*), query!($($P)*)> for F
        where
            F: Copy + Fn($($P),*) -> Result<Answer>,
        {
            fn query(self) -> Option<query!($($P)*)> {
                unsafe extern "C" fn shim<F, $($P: Param),*>(
                    $($p: $P::C,)* room: usize, value: *mut c_void, size: *mut usize,
                ) -> cl_int
                where
                    F: Copy + Fn($($P),*) -> Result<Answer>,
                {
                    // SAFETY: `query` has seen an `F`, and OpenCL's rules bind the caller.
                    code(guarded(|| unsafe {
                        let answer = entry_point::<F>()($($P::from_c($p)?),*)?;
                        reply(answer, room, value, Out::from_c(size)?)
                    }))
                }
                Some(shim::<F, $($P),*>)
            }
        }

        impl<F, R: Created, $($P: Param),*> Creation<(R, $($P,)*), creation!($($P)*)> for F
        where
            F: Copy + Fn($($P),*) -> Result<R>,
        {
            fn creation(self) -> Option<creation!($($P)*)> {
                unsafe extern "C" fn shim<F, R: Created, $($P: Param),*>(
                    $($p: $P::C,)* code: *mut cl_int,
                ) -> *mut c_void
                where
                    F: Copy + Fn($($P),*) -> Result<R>,
                {
                    // SAFETY: `creation` has seen an `F`, and OpenCL's rules bind the caller.
                    unsafe {
                        let make = || entry_point::<F>()($($P::from_c($p)?),*).map(R::into_c);
                        created(guarded(make), code)
                    }
                }
                Some(shim::<F, R, $($P),*>)
            }
        }

        impl<F, $($P: Param),*> Enqueue<($($P,)*), enqueue!($($P)*)> for F
        where
            F: Copy + Fn($($P),*) -> Result<Command>,
        {
            fn enqueue(self) -> Option<enqueue!($($P)*)> {
                unsafe extern "C" fn shim<F, $($P: Param),*>(
                    queue: cl_command_queue, $($p: $P::C,)*
                    count: cl_uint, waits: *const cl_event, event: *mut cl_event,
                ) -> cl_int
                where
                    F: Copy + Fn($($P),*) -> Result<Command>,
                {
                    // SAFETY: `enqueue` has seen an `F`, and OpenCL's rules bind the caller.
                    code(guarded(|| unsafe {
                        let queue = Arc::from_c(queue)?;
                        let command = entry_point::<F>()($($P::from_c($p)?),*)?;
                        Submission::new(queue, count, waits, Out::from_c(event)?)?.submit(command)
                    }))
                }
                Some(shim::<F, $($P),*>)
            }
        }
    };
}

macro_rules! query {
    ($($P:ident)*) => { unsafe extern "C" fn($($P::C,)* usize, *mut c_void, *mut usize) -> cl_int };
}

macro_rules! creation {
    ($($P:ident)*) => { unsafe extern "C" fn($($P::C,)* *mut cl_int) -> *mut c_void };
}

macro_rules! enqueue {
    ($($P:ident)*) => {
        unsafe extern "C" fn(
            cl_command_queue, $($P::C,)* cl_uint, *const cl_event, *mut cl_event
        ) -> cl_int
    };
}

shims!(P1 a P2 b P3 c P4 d P5 e P6 f P7 g P8 h P9 i P10 j P11 k);

/// # Safety
///
/// `place` is null, or has room for a code.
pub unsafe fn created(outcome: Result<(*mut c_void, cl_int)>, place: *mut cl_int) -> *mut c_void {
    let (pointer, code) = outcome.unwrap_or_else(|code| (null_mut(), code));
    // SAFETY: the caller's promise.
    if let Ok(place) = unsafe { Out::from_c(place) } {
        place.set(code);
    }
    pointer
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code() {
        fn faulty(_: u32) -> Result<()> {
            panic!("a fault of the driver's own")
        }
        let shim = faulty.status().unwrap();
        // SAFETY: any number will do.
        assert_eq!(unsafe { shim(0) }, CL_OUT_OF_RESOURCES);
    }
}
