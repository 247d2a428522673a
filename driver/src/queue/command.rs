//! Commands, and running them when their events have ended.

use std::collections::VecDeque;
use std::sync::Arc;

use opencl_sys::*;

use super::Event;
use crate::context::Context;
use crate::error::{Result, contained};

type Work = Box<dyn FnOnce() -> Result<()> + Send>;

/// What a `clEnqueue*` call asks for, once its arguments have been checked.
pub struct Command {
    pub(super) kind: cl_command_type,
    /// Those of the objects that it uses.
    pub(super) contexts: Vec<Arc<Context>>,
    pub(super) is_blocking: bool,
    work: Work,
}

impl Command {
    pub fn new(
        kind: cl_command_type,
        contexts: Vec<Arc<Context>>,
        work: impl FnOnce() -> Result<()> + Send + 'static,
    ) -> Command {
        Command {
            kind,
            contexts,
            is_blocking: false,
            work: Box::new(work),
        }
    }

    /// A command that only takes its place among the others.
    pub fn empty(kind: cl_command_type) -> Command {
        Command::new(kind, Vec::new(), || Ok(()))
    }

    pub fn blocking(self, is_blocking: bool) -> Command {
        Command {
            is_blocking,
            ..self
        }
    }
}

/// A command in a queue. While it waits, the event that it waits for keeps it.
pub(super) struct Pending {
    work: Work,
    event: Arc<Event>,
    /// Commands before it in its queue. Their failure is not its own.
    earlier: Vec<Arc<Event>>,
    /// Its wait list. If one of these fails, it does not run.
    waits: Vec<Arc<Event>>,
}

impl Pending {
    pub fn new(
        command: Command,
        event: Arc<Event>,
        earlier: Vec<Arc<Event>>,
        waits: Vec<Arc<Event>>,
    ) -> Pending {
        Pending {
            work: command.work,
            event,
            earlier,
            waits,
        }
    }

    /// Runs it and gives the outcome, unless it has to wait.
    pub fn start(self) -> Option<Result<()>> {
        let (event, outcome) = self.ready()?.run();
        resume(event.end(outcome));
        Some(outcome)
    }

    /// Itself, if all its events have ended. Otherwise the first that has not keeps it.
    fn ready(mut self) -> Option<Pending> {
        while let Some(event) = self.awaited() {
            self = event.keep(self)?;
        }
        Some(self)
    }

    fn awaited(&self) -> Option<Arc<Event>> {
        let mut events = self.earlier.iter().chain(&self.waits);
        events.find(|event| event.outcome().is_none()).cloned()
    }

    fn run(self) -> (Arc<Event>, Result<()>) {
        let has_failed = |event: &Arc<Event>| event.outcome() != Some(Ok(()));
        if self.waits.iter().any(has_failed) {
            let outcome = Err(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
            return (self.event, outcome);
        }
        self.event.advance(CL_SUBMITTED);
        self.event.advance(CL_RUNNING);
        (self.event, contained(self.work))
    }
}

/// Runs those of `woken` that are ready, and those that they make ready. It does not recurse, since
/// any number of commands can wait in a row.
pub(super) fn resume(woken: Vec<Pending>) {
    let mut woken = VecDeque::from(woken);
    while let Some(pending) = woken.pop_front() {
        let Some((event, outcome)) = pending.ready().map(Pending::run) else {
            continue;
        };
        if let (Some(queue), Err(code)) = (&event.queue, outcome)
            && code != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
        {
            queue.late_failure.lock().get_or_insert(code);
        }
        woken.extend(event.end(outcome));
    }
}
