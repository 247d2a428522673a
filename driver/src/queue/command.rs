//! Commands, and running them when their events have ended.

use std::collections::VecDeque;
use std::sync::Arc;

use opencl_sys::*;

use super::Event;
use super::callback::Postponement;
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
    /// What is left of its wait list.
    waits: Vec<Arc<Event>>,
    /// Whether an event of its wait list has failed. Then it does not run.
    is_cancelled: bool,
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
            is_cancelled: false,
        }
    }

    /// Runs it and gives the outcome, unless it has to wait.
    pub fn start(self) -> Option<Result<()>> {
        let _postponement = Postponement::begin();
        let (event, outcome) = self.ready()?.run();
        conclude(&event, outcome);
        Some(outcome)
    }

    /// Itself, if all its events have ended. Otherwise one that has not keeps it.
    fn ready(mut self) -> Option<Pending> {
        while let Some(event) = self.awaited() {
            self = event.keep(self)?;
        }
        Some(self)
    }

    /// An event that has not ended. It drops those that it passes, so as to look at each only once.
    fn awaited(&mut self) -> Option<Arc<Event>> {
        let has_ended = |event: &mut Arc<Event>| event.outcome().is_some();
        while self.earlier.pop_if(has_ended).is_some() {}
        while let Some(event) = self.waits.pop_if(has_ended) {
            self.is_cancelled |= event.outcome() != Some(Ok(()));
        }
        self.earlier.last().or(self.waits.last()).cloned()
    }

    fn run(self) -> (Arc<Event>, Result<()>) {
        if self.is_cancelled {
            let outcome = Err(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
            return (self.event, outcome);
        }
        self.event.advance(CL_SUBMITTED);
        self.event.advance(CL_RUNNING);
        (self.event, contained(self.work))
    }
}

/// Ends `event`, runs the commands that this makes ready, and then calls back. It does not recurse,
/// since any number of commands can wait in a row.
pub(super) fn conclude(event: &Arc<Event>, outcome: Result<()>) {
    let _postponement = Postponement::begin();
    let mut woken = VecDeque::from(event.end(outcome));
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
