//! Events, the order of commands, and calls from several threads.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::Mutex;
use std::thread;

use opencl_sys::*;

use crate::isolated::ends_in_time;
use crate::session::{Outcome, Session, from, into, kernel, set};

fn status_of(event: cl_event) -> cl_int {
    info!(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS)).uint() as cl_int
}

impl Session {
    pub fn user_event(&self) -> cl_event {
        create!(clCreateUserEvent(self.context)).unwrap()
    }

    /// Sets the first byte of `buffer`, after `waits`.
    pub fn store(&self, buffer: cl_mem, byte: u8, waits: &[cl_event]) -> Outcome<cl_event> {
        let count = waits.len() as u32;
        let waits = if count == 0 { null() } else { waits.as_ptr() };
        let mut event = null_mut();
        let byte = from(&byte);
        status!(clEnqueueFillBuffer(
            self.queue, buffer, byte, 1, 0, 1, count, waits, &mut event
        ))?;
        Ok(event)
    }

    fn sibling(&self, flags: cl_command_queue_properties) -> Session {
        Session::with(self.context, flags)
    }
}

#[test]
fn a_user_event_holds_back_its_queue_alone() {
    let cl = Session::new();
    let buffer = cl.buffer(&[0u8]);
    let gate = cl.user_event();
    cl.store(buffer, 1, &[gate]).unwrap();
    let last = (0..20_000).fold(gate, |_, _| cl.store(buffer, 2, &[]).unwrap());
    assert_eq!(status_of(last), CL_QUEUED);
    assert_eq!(cl.sibling(0).read::<u8>(buffer), [0]);

    status!(clSetUserEventStatus(gate, CL_COMPLETE)).unwrap();
    assert_eq!(
        (status_of(last), cl.read::<u8>(buffer)),
        (CL_COMPLETE, vec![2])
    );
}

#[test]
fn out_of_order_only_a_barrier_holds_commands_back() {
    let cl = Session::new().sibling(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    let buffer = cl.buffer(&[0u8]);
    let gate = cl.user_event();
    cl.store(buffer, 1, &[gate]).unwrap();
    let mut marker = null_mut();
    status!(clEnqueueMarkerWithWaitList(
        cl.queue,
        0,
        null(),
        &mut marker
    ))
    .unwrap();
    let free = cl.store(buffer, 2, &[]).unwrap();
    enqueue!(clEnqueueBarrierWithWaitList(cl.queue)).unwrap();
    let held = cl.store(buffer, 3, &[]).unwrap();
    let statuses = || [marker, free, held].map(status_of);
    assert_eq!(statuses(), [CL_QUEUED, CL_COMPLETE, CL_QUEUED]);

    status!(clSetUserEventStatus(gate, CL_COMPLETE)).unwrap();
    assert_eq!(
        (statuses(), cl.read::<u8>(buffer)),
        ([CL_COMPLETE; 3], vec![3])
    );
}

/// In quadratic time, so many commands would take far longer than the limit.
#[test]
fn out_of_order_a_command_costs_the_same_after_any_number_of_others() {
    const COMMANDS: usize = 150_000;
    ends_in_time(|| {
        let cl = Session::new().sibling(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        let buffer = cl.buffer(&[0u8]);
        for _ in 0..COMMANDS {
            cl.store(buffer, 1, &[]).unwrap();
            status!(clFinish(cl.queue)).unwrap();
        }
        let gate = cl.user_event();
        for _ in 0..COMMANDS {
            cl.store(buffer, 2, &[gate]).unwrap();
        }
        for _ in 0..COMMANDS {
            enqueue!(clEnqueueMarkerWithWaitList(cl.queue)).unwrap();
        }
        enqueue!(clEnqueueBarrierWithWaitList(cl.queue)).unwrap();
        cl.store(buffer, 3, &[]).unwrap();
        status!(clSetUserEventStatus(gate, CL_COMPLETE)).unwrap();
        assert_eq!(cl.read::<u8>(buffer), [3]);
    });
}

#[test]
fn a_failure_spreads_through_wait_lists() {
    const FAILED: cl_int = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    let cl = Session::new();
    let buffer = cl.buffer(&[0u8]);
    let gate = cl.user_event();
    let cancelled = cl.store(buffer, 1, &[gate]).unwrap();
    status!(clSetUserEventStatus(gate, -100)).unwrap();
    assert_eq!([gate, cancelled].map(status_of), [-100, FAILED]);
    assert_eq!(status!(clWaitForEvents(1, &cancelled)), Err(FAILED));
    let mut byte = 0u8;
    let to = into(&mut byte);
    let read = status!(clEnqueueReadBuffer(
        cl.queue,
        buffer,
        1,
        0,
        1,
        to,
        1,
        &gate,
        null_mut()
    ));
    assert_eq!(read, Err(FAILED));
    assert_eq!(cl.read::<u8>(buffer), [0]);
}

#[test]
fn bad_events_and_lists_are_refused() {
    let cl = Session::new();
    let buffer = cl.buffer(&[0u8]);
    assert_eq!(
        cl.store(buffer, 1, &[buffer]),
        Err(CL_INVALID_EVENT_WAIT_LIST)
    );
    let foreign = Session::new().user_event();
    assert_eq!(cl.store(buffer, 1, &[foreign]), Err(CL_INVALID_CONTEXT));
    let listless = status!(clEnqueueMarkerWithWaitList(cl.queue, 1, null(), null_mut()));
    assert_eq!(listless, Err(CL_INVALID_EVENT_WAIT_LIST));

    let set = |event, status| status!(clSetUserEventStatus(event, status));
    let done = cl.store(buffer, 1, &[]).unwrap();
    assert_eq!(set(done, CL_COMPLETE), Err(CL_INVALID_EVENT));
    assert_eq!(set(foreign, CL_RUNNING), Err(CL_INVALID_VALUE));
    assert_eq!(set(foreign, CL_COMPLETE), Ok(()));
    assert_eq!(set(foreign, CL_COMPLETE), Err(CL_INVALID_OPERATION));
}

#[test]
fn callbacks_come_in_order_and_may_call_opencl() {
    static SEEN: Mutex<Vec<[cl_int; 2]>> = Mutex::new(Vec::new());
    extern "C" fn note(event: cl_event, status: cl_int, _: *mut c_void) {
        SEEN.lock().unwrap().push([status, status_of(event)]);
    }
    let cl = Session::new();
    let gate = cl.user_event();
    let event = cl.store(cl.buffer(&[0u8]), 1, &[gate]).unwrap();
    let on = |status| status!(clSetEventCallback(event, status, Some(note), null_mut()));
    assert_eq!([CL_COMPLETE, CL_RUNNING].map(on), [Ok(()); 2]);
    assert_eq!(on(CL_QUEUED), Err(CL_INVALID_VALUE));
    assert!(SEEN.lock().unwrap().is_empty());

    status!(clSetUserEventStatus(gate, CL_COMPLETE)).unwrap();
    on(CL_SUBMITTED).unwrap();
    let expected = [
        [CL_RUNNING, CL_COMPLETE],
        [CL_COMPLETE; 2],
        [CL_SUBMITTED, CL_COMPLETE],
    ];
    assert_eq!(*SEEN.lock().unwrap(), expected);
}

#[test]
fn only_a_profiling_queue_gives_times() {
    let cl = Session::new();
    let buffer = cl.buffer(&[0u8]);
    let time = |event, name| query!(clGetEventProfilingInfo(event, name)).map(|it| it.ulong());
    let plain = cl.store(buffer, 1, &[]).unwrap();
    let untimed = time(plain, CL_PROFILING_COMMAND_END);
    assert_eq!(untimed, Err(CL_PROFILING_INFO_NOT_AVAILABLE));
    let timed = cl.sibling(CL_QUEUE_PROFILING_ENABLE).store(buffer, 1, &[]);
    let names = CL_PROFILING_COMMAND_QUEUED..=CL_PROFILING_COMMAND_COMPLETE;
    let times = Vec::from_iter(names.map(|name| time(timed.unwrap(), name).unwrap()));
    assert!(times.is_sorted() && times[0] < times[4], "{times:?}");
}

#[test]
fn threads_share_a_queue_and_wake_each_other() {
    let cl = Session::new();
    let program = cl.program("kernel void k(global int *p) { *p += 1; }", "");
    let counter = cl.buffer(&[0i32]);
    let gate = cl.user_event();
    cl.store(counter, 0, &[gate]).unwrap();
    let handles = [cl.device, cl.context, cl.queue, program, counter].map(|it| it as usize);
    let count = move || {
        let [device, context, queue, program, counter] = handles.map(|it| it as *mut c_void);
        let cl = Session {
            device,
            context,
            queue,
        };
        let kernel = kernel(program, "k").unwrap();
        set(kernel, 0, counter).unwrap();
        for _ in 0..50 {
            cl.launch(kernel, &[1], &[]).unwrap();
        }
        cl.read::<i32>(counter)[0]
    };
    let threads = [(); 4].map(|()| thread::spawn(count));
    thread::sleep(std::time::Duration::from_millis(20));
    assert!(!threads.iter().any(|it| it.is_finished()));
    status!(clSetUserEventStatus(gate, CL_COMPLETE)).unwrap();
    let seen = threads.map(|it| it.join().unwrap());
    assert_eq!(seen.into_iter().max(), Some(200));
}
