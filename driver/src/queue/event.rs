//! Events: how far a command has come, and who wants to know.

use std::mem::take;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use opencl_sys::*;
use parking_lot::{Condvar, Mutex};

use super::command::{Pending, conclude};
use super::{Queue, call_back};
use crate::answer::{Answer, int, null, uint, ulong};
use crate::context::Context;
use crate::error::{Result, require};
use crate::handle::{Handle, Object};

/// It falls from `CL_QUEUED` to `CL_COMPLETE`, or to an error's code, which is lower still.
type Status = cl_int;

type Callback = Box<dyn FnOnce(Status) + Send>;

pub struct Event {
    pub(super) kind: cl_command_type,
    progress: Mutex<Progress>,
    ended: Condvar,
    /// Whether the application has set this user event.
    is_set: AtomicBool,
    /// A user event has none.
    pub(super) queue: Option<Arc<Queue>>,
    pub context: Arc<Context>,
    handle: Handle,
}

struct Progress {
    status: Status,
    /// When it reached each status, by the status's value.
    times: [u64; 4],
    /// Each with the status that it waits for.
    callbacks: Vec<(Status, Callback)>,
    waiting: Vec<Pending>,
}

fn nanoseconds() -> u64 {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed().as_nanos() as u64
}

fn outcome(status: Status) -> Option<Result<()>> {
    match status {
        CL_COMPLETE => Some(Ok(())),
        ..CL_COMPLETE => Some(Err(status)),
        _ => None,
    }
}

impl Event {
    pub fn of_user(context: Arc<Context>) -> Arc<Event> {
        Event::new(context, None, CL_COMMAND_USER, CL_SUBMITTED)
    }

    pub(super) fn of_command(queue: &Arc<Queue>, kind: cl_command_type) -> Arc<Event> {
        Event::new(queue.context.clone(), Some(queue.clone()), kind, CL_QUEUED)
    }

    fn new(
        context: Arc<Context>,
        queue: Option<Arc<Queue>>,
        kind: cl_command_type,
        status: Status,
    ) -> Arc<Event> {
        let progress = Progress {
            status,
            times: [nanoseconds(); 4],
            callbacks: Vec::new(),
            waiting: Vec::new(),
        };
        Arc::new(Event {
            kind,
            progress: Mutex::new(progress),
            ended: Condvar::new(),
            is_set: AtomicBool::new(false),
            queue,
            context,
            handle: Handle::new(),
        })
    }

    /// `None` until it has ended.
    pub(super) fn outcome(&self) -> Option<Result<()>> {
        outcome(self.progress.lock().status)
    }

    pub fn wait(&self) -> Result<()> {
        let mut progress = self.progress.lock();
        loop {
            match outcome(progress.status) {
                Some(outcome) => return outcome,
                None => self.ended.wait(&mut progress),
            }
        }
    }

    /// Keeps `pending` until this event ends. If it has, `pending` comes back.
    pub(super) fn keep(&self, pending: Pending) -> Option<Pending> {
        let mut progress = self.progress.lock();
        if progress.status <= CL_COMPLETE {
            return Some(pending);
        }
        progress.waiting.push(pending);
        None
    }

    pub(super) fn advance(self: &Arc<Self>, status: Status) {
        let mut progress = self.progress.lock();
        progress.status = status;
        progress.times[status.max(CL_COMPLETE) as usize] = nanoseconds();
        drop(progress);
        self.call_due();
    }

    /// Gives the commands that have waited for it.
    pub(super) fn end(self: &Arc<Self>, outcome: Result<()>) -> Vec<Pending> {
        self.advance(outcome.err().unwrap_or(CL_COMPLETE));
        self.ended.notify_all();
        if let Some(queue) = &self.queue {
            queue.order.lock().remove(self);
        }
        take(&mut self.progress.lock().waiting)
    }

    /// `clSetUserEventStatus`.
    pub fn set(self: &Arc<Self>, status: Status) -> Result<()> {
        require(self.queue.is_none(), CL_INVALID_EVENT)?;
        let outcome = outcome(status).ok_or(CL_INVALID_VALUE)?;
        let was_set = self.is_set.swap(true, Ordering::Relaxed);
        require(!was_set, CL_INVALID_OPERATION)?;
        conclude(self, outcome);
        Ok(())
    }

    /// Calls `callback` once the event has reached the status `awaited`, or has failed.
    pub fn on(self: &Arc<Self>, awaited: Status, callback: Callback) -> Result<()> {
        let is_known = matches!(awaited, CL_SUBMITTED | CL_RUNNING | CL_COMPLETE);
        require(is_known, CL_INVALID_VALUE)?;
        self.progress.lock().callbacks.push((awaited, callback));
        self.call_due();
        Ok(())
    }

    /// Hands over the callbacks that are due. Nothing is locked meanwhile, since they may call OpenCL.
    fn call_due(self: &Arc<Self>) {
        let mut progress = self.progress.lock();
        let status = progress.status;
        let callbacks = &mut progress.callbacks;
        let due = Vec::from_iter(callbacks.extract_if(.., |(awaited, _)| status <= *awaited));
        drop(progress);
        for (awaited, callback) in due {
            let told = if status < CL_COMPLETE {
                status
            } else {
                awaited
            };
            // The callback gets the event's handle, which the application may have released.
            let event = self.clone();
            call_back(move || {
                callback(told);
                drop(event);
            });
        }
    }

    pub fn profiling_info(&self, name: cl_profiling_info) -> Result<Answer> {
        let status = match name {
            CL_PROFILING_COMMAND_QUEUED => CL_QUEUED,
            CL_PROFILING_COMMAND_SUBMIT => CL_SUBMITTED,
            CL_PROFILING_COMMAND_START => CL_RUNNING,
            CL_PROFILING_COMMAND_END | CL_PROFILING_COMMAND_COMPLETE => CL_COMPLETE,
            _ => return Err(CL_INVALID_VALUE),
        };
        let flags = self.queue.as_ref().map_or(0, |queue| queue.flags);
        let progress = self.progress.lock();
        let is_timed = flags & CL_QUEUE_PROFILING_ENABLE != 0 && progress.status == CL_COMPLETE;
        require(is_timed, CL_PROFILING_INFO_NOT_AVAILABLE)?;
        Ok(ulong(progress.times[status as usize]))
    }
}

impl Object for Event {
    const INVALID: cl_int = CL_INVALID_EVENT;

    fn handle(&self) -> &Handle {
        &self.handle
    }

    fn info(&self, name: cl_event_info) -> Result<Answer> {
        Ok(match name {
            CL_EVENT_COMMAND_QUEUE => match &self.queue {
                Some(queue) => queue.handle().answer(),
                None => null(),
            },
            CL_EVENT_CONTEXT => self.context.handle().answer(),
            CL_EVENT_COMMAND_TYPE => uint(self.kind),
            CL_EVENT_COMMAND_EXECUTION_STATUS => int(self.progress.lock().status),
            CL_EVENT_REFERENCE_COUNT => self.handle.reference_count(),
            _ => return Err(CL_INVALID_VALUE),
        })
    }
}
