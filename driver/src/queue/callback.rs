//! Calling the application back, at a time when it may call OpenCL again.
//!
//! A callback may wait for a command that this thread has yet to run, so it comes after all those
//! that are ready. It may make another callback due, without end, so callbacks do not nest.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::mem::ManuallyDrop;

/// The callbacks that a thread has put off, oldest first. `None` while it puts none off.
type Due = Option<VecDeque<Box<dyn FnOnce()>>>;

thread_local! {
    /// It has no destructor, since exit handlers call OpenCL after those have run.
    static DUE: ManuallyDrop<RefCell<Due>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

fn with_due<R>(action: impl FnOnce(&mut Due) -> R) -> R {
    DUE.with(|due| action(&mut due.borrow_mut()))
}

/// Puts off this thread's callbacks while it lives. The outermost one runs them as it is dropped.
#[must_use]
pub(super) struct Postponement {
    is_outermost: bool,
}

impl Postponement {
    pub fn begin() -> Postponement {
        with_due(|due| {
            let is_outermost = due.is_none();
            due.get_or_insert_default();
            Postponement { is_outermost }
        })
    }
}

impl Drop for Postponement {
    fn drop(&mut self) {
        if self.is_outermost {
            while let Some(callback) = with_due(|due| due.as_mut()?.pop_front()) {
                callback();
            }
            with_due(|due| *due = None);
        }
    }
}

/// Runs `callback` now, or when this thread has done with its commands and earlier callbacks.
pub fn call_back(callback: impl FnOnce() + 'static) {
    let _postponement = Postponement::begin();
    with_due(|due| due.get_or_insert_default().push_back(Box::new(callback)));
}
