//! Which commands of a queue a later one has to wait for.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use super::Event;
use crate::handle::Object;

/// How a command stands to the others of its queue.
pub(super) struct Place {
    /// It waits for all earlier commands, and not only for the last barrier.
    pub follows_all: bool,
    /// All later commands wait for it.
    pub is_barrier: bool,
}

/// When these events have ended, all of the queue's have. A command keeps its event alive until then.
#[derive(Default)]
pub(super) struct Order {
    barrier: Weak<Event>,
    /// Those of an out-of-order queue that are no barriers, by their handles.
    others: BTreeMap<usize, Weak<Event>>,
}

impl Order {
    /// Puts `event` last, and gives the events that must end before its command may start.
    pub fn push(&mut self, event: &Arc<Event>, place: Place) -> Vec<Arc<Event>> {
        let earlier = if place.follows_all {
            let all = self.outstanding();
            // From now on `event` stands for them.
            self.others.clear();
            all
        } else {
            Vec::from_iter(self.barrier.upgrade())
        };
        if place.is_barrier {
            self.barrier = Arc::downgrade(event);
        } else {
            let handle = event.handle().address();
            self.others.insert(handle, Arc::downgrade(event));
        }
        earlier
    }

    /// Forgets `event`, which has ended. The application may hold any number of such events.
    pub fn remove(&mut self, event: &Event) {
        self.others.remove(&event.handle().address());
    }

    pub fn outstanding(&self) -> Vec<Arc<Event>> {
        let events = self.others.values().chain([&self.barrier]);
        events.filter_map(Weak::upgrade).collect()
    }
}
