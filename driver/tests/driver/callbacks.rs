//! Callbacks that call OpenCL again.

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use opencl_sys::*;

use crate::isolated::{ends_in_time, says};
use crate::session::{Session, device, set};

fn marker(queue: cl_command_queue) -> cl_event {
    let mut event = null_mut();
    status!(clEnqueueMarkerWithWaitList(queue, 0, null(), &mut event)).unwrap();
    event
}

#[test]
fn a_callback_may_register_itself_without_end() {
    const ROUNDS: usize = 100_000;
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    extern "C" fn again(event: cl_event, _: cl_int, queue: *mut c_void) {
        status!(clReleaseEvent(event)).unwrap();
        if CALLS.fetch_add(1, Relaxed) + 1 < ROUNDS {
            let next = marker(queue);
            status!(clSetEventCallback(next, CL_COMPLETE, Some(again), queue)).unwrap();
        }
    }
    let queue = Session::new().queue;
    again(marker(queue), CL_COMPLETE, queue);
    assert_eq!(CALLS.load(Relaxed), ROUNDS);
}

#[test]
fn an_events_callback_may_wait_for_later_commands() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    extern "C" fn finish(event: cl_event, _: cl_int, queue: *mut c_void) {
        status!(clFinish(queue)).unwrap();
        // The application has released the event, but it lasts until its callbacks have run.
        status!(clWaitForEvents(1, &event)).unwrap();
        CALLS.fetch_add(1, Relaxed);
    }
    ends_in_time(|| {
        let cl = Session::new();
        let on = |event, status| status!(clSetEventCallback(event, status, Some(finish), cl.queue));
        let gate = cl.user_event();
        let event = cl.store(cl.buffer(&[0u8]), 1, &[gate]).unwrap();
        marker(cl.queue);
        on(gate, CL_COMPLETE).unwrap();
        for status in [CL_SUBMITTED, CL_RUNNING, CL_COMPLETE] {
            on(event, status).unwrap();
        }
        status!(clReleaseEvent(event)).unwrap();
        status!(clSetUserEventStatus(gate, CL_COMPLETE)).unwrap();
        assert_eq!(CALLS.load(Relaxed), 4);
    });
}

#[test]
fn a_destructor_may_wait_for_the_command_that_held_its_object() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    extern "C" fn finish(_: cl_mem, queue: *mut c_void) {
        status!(clFinish(queue)).unwrap();
        CALLS.fetch_add(1, Relaxed);
    }
    ends_in_time(|| {
        let cl = Session::new();
        let (gate, buffer, queue) = (cl.user_event(), cl.buffer(&[0u8]), cl.queue);
        cl.store(buffer, 1, &[gate]).unwrap();
        status!(clSetMemObjectDestructorCallback(
            buffer,
            Some(finish),
            queue
        ))
        .unwrap();
        status!(clReleaseMemObject(buffer)).unwrap();
        status!(clSetUserEventStatus(gate, CL_COMPLETE)).unwrap();
        assert_eq!(CALLS.load(Relaxed), 1);
    });
}

#[test]
fn the_contexts_callback_may_wait_for_the_launch_that_failed() {
    static QUEUE: AtomicUsize = AtomicUsize::new(0);
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    extern "C" fn finish(_: *const c_char, _: *const c_void, _: usize, _: *mut c_void) {
        status!(clFinish(QUEUE.load(Relaxed) as cl_command_queue)).unwrap();
        CALLS.fetch_add(1, Relaxed);
    }
    let fail = || {
        let device = device(CL_DEVICE_TYPE_GPU).unwrap();
        let context = create!(clCreateContext(
            null(),
            1,
            &device,
            Some(finish),
            null_mut()
        ));
        let cl = Session::with(context.unwrap(), 0);
        QUEUE.store(cl.queue as usize, Relaxed);
        let kernel = cl.kernel("kernel void k(global int *p) { p[1] = 1; }", "");
        set(kernel, 0, cl.buffer(&[0])).unwrap();
        assert_eq!(cl.launch(kernel, &[1], &[]), Err(CL_OUT_OF_RESOURCES));
        assert_eq!(CALLS.load(Relaxed), 1);
    };
    says(&[], &["out of bounds"], || ends_in_time(fail));
}
