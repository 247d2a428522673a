//! Events, and the calls that only order commands or wait for them.

use std::ptr::null;
use std::sync::Arc;

use opencl_sys::*;

use super::param::{EventCallback, Out, UserData, objects, to_c};
use super::shim::Submission;
use crate::answer::Answer;
use crate::context::Context;
use crate::error::{Result, require};
use crate::handle::Object;
use crate::queue::{Command, Event, Queue};

pub fn create(context: Arc<Context>) -> Result<Arc<Event>> {
    Ok(Event::of_user(context))
}

pub fn set(event: Arc<Event>, status: cl_int) -> Result<()> {
    event.set(status)
}

pub fn on_status(
    event: Arc<Event>,
    awaited: cl_int,
    callback: Option<EventCallback>,
    data: UserData,
) -> Result<()> {
    let callback = callback.ok_or(CL_INVALID_VALUE)?;
    let address = event.handle().address();
    // SAFETY: the application gave the two to be called so.
    let call = move |status| unsafe { callback(to_c(address), status, data.pointer()) };
    event.on(awaited, Box::new(call))
}

pub fn profiling_info(event: Arc<Event>, name: cl_profiling_info) -> Result<Answer> {
    event.profiling_info(name)
}

pub fn wait(count: cl_uint, handles: *const cl_event) -> Result<()> {
    // SAFETY: `count` is the length of `handles`.
    let events = unsafe { objects::<Event>(handles, count) }?;
    let first = events.first().ok_or(CL_INVALID_VALUE)?;
    for event in &events {
        first.context.require_same(&event.context)?;
    }
    let failures = events.iter().filter(|event| event.wait().is_err()).count();
    require(failures == 0, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
}

/// Every command that can run has.
pub fn flush(_: Arc<Queue>) -> Result<()> {
    Ok(())
}

pub fn finish(queue: Arc<Queue>) -> Result<()> {
    queue.finish()
}

pub fn marker() -> Result<Command> {
    Ok(Command::empty(CL_COMMAND_MARKER))
}

pub fn barrier() -> Result<Command> {
    Ok(Command::empty(CL_COMMAND_BARRIER))
}

pub fn marker_1_1(queue: Arc<Queue>, event: Out<cl_event>) -> Result<()> {
    require(event.is_wanted(), CL_INVALID_VALUE)?;
    // SAFETY: the wait list is null.
    unsafe { Submission::new(queue, 0, null(), event) }?.submit(marker()?)
}

pub fn barrier_1_1(queue: Arc<Queue>) -> Result<()> {
    queue.enqueue(barrier()?, Vec::new()).map(drop)
}

pub fn wait_in_queue(queue: Arc<Queue>, count: cl_uint, handles: *const cl_event) -> Result<()> {
    require(count > 0, CL_INVALID_VALUE)?;
    // SAFETY: `count` is the length of `handles`.
    let events = unsafe { objects(handles, count) }?;
    queue.enqueue(barrier()?, events).map(drop)
}
