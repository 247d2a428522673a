//! Command queues.
//!
//! The driver has no thread of its own. A command runs inside the call that makes it ready: the one
//! that enqueues it, or the one that ends the last event that it waits for.

mod callback;
mod command;
mod event;
mod order;

use std::sync::Arc;

use opencl_sys::*;
use parking_lot::Mutex;

pub use callback::call_back;
pub use command::Command;
pub use event::Event;

use crate::answer::{Answer, null, ulong};
use crate::context::Context;
use crate::error::{Code, Result, require};
use crate::handle::{Handle, Object};
use crate::properties::Properties;
use command::Pending;
use order::{Order, Place};

pub struct Queue {
    flags: cl_command_queue_properties,
    properties: Properties,
    order: Mutex<Order>,
    /// The first failure of a command that had to wait, until `clFinish` has returned it.
    late_failure: Mutex<Option<Code>>,
    pub context: Arc<Context>,
    handle: Handle,
}

impl Queue {
    pub fn new(
        context: Arc<Context>,
        flags: cl_command_queue_properties,
        properties: Properties,
    ) -> Result<Arc<Queue>> {
        const ON_HOST: u64 = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
        const ON_DEVICE: u64 = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;
        require(flags & !(ON_HOST | ON_DEVICE) == 0, CL_INVALID_VALUE)?;
        require(flags & ON_DEVICE == 0, CL_INVALID_QUEUE_PROPERTIES)?;
        Ok(Arc::new(Queue {
            flags,
            properties,
            order: Mutex::default(),
            late_failure: Mutex::default(),
            context,
            handle: Handle::new(),
        }))
    }

    pub fn with_properties(context: Arc<Context>, properties: Properties) -> Result<Arc<Queue>> {
        let names = [CL_QUEUE_PROPERTIES, CL_QUEUE_SIZE].map(u64::from);
        let [flags, size] = properties.values(names, CL_INVALID_VALUE)?;
        let queue = Queue::new(context, flags.unwrap_or(0), properties)?;
        // Only a queue on the device has a size.
        require(size.is_none(), CL_INVALID_VALUE)?;
        Ok(queue)
    }

    /// Adds `command`, which also waits for `waits`. If it fails within this call, that is the
    /// call's error.
    pub fn enqueue(
        self: &Arc<Self>,
        command: Command,
        waits: Vec<Arc<Event>>,
    ) -> Result<Arc<Event>> {
        let contexts = waits.iter().map(|event| &event.context);
        for context in contexts.chain(&command.contexts) {
            self.context.require_same(context)?;
        }
        let event = Event::of_command(self, command.kind);
        let place = self.place(command.kind, &waits);
        let earlier = self.order.lock().push(&event, place);
        let is_blocking = command.is_blocking;
        let pending = Pending::new(command, event.clone(), earlier, waits);
        match pending.start() {
            Some(Err(code)) if code != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST => Err(code),
            _ if is_blocking => event.wait().map(|()| event),
            _ => Ok(event),
        }
    }

    fn place(&self, kind: cl_command_type, waits: &[Arc<Event>]) -> Place {
        let is_in_order = self.flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0;
        let is_marker = matches!(kind, CL_COMMAND_BARRIER | CL_COMMAND_MARKER);
        Place {
            follows_all: is_marker && waits.is_empty(),
            is_barrier: is_in_order || kind == CL_COMMAND_BARRIER,
        }
    }

    pub fn finish(&self) -> Result<()> {
        let outstanding = self.order.lock().outstanding();
        for event in outstanding {
            // A command that the application has cancelled is no failure of the queue.
            let _ = event.wait();
        }
        self.late_failure.lock().take().map_or(Ok(()), Err)
    }
}

impl Object for Queue {
    const INVALID: cl_int = CL_INVALID_COMMAND_QUEUE;

    fn handle(&self) -> &Handle {
        &self.handle
    }

    fn info(&self, name: cl_command_queue_info) -> Result<Answer> {
        Ok(match name {
            CL_QUEUE_CONTEXT => self.context.handle().answer(),
            CL_QUEUE_DEVICE => self.context.device.handle.answer(),
            CL_QUEUE_REFERENCE_COUNT => self.handle.reference_count(),
            CL_QUEUE_PROPERTIES => ulong(self.flags),
            CL_QUEUE_PROPERTIES_ARRAY => self.properties.answer(),
            CL_QUEUE_DEVICE_DEFAULT => null(),
            CL_QUEUE_SIZE => return Err(CL_INVALID_COMMAND_QUEUE),
            _ => return Err(CL_INVALID_VALUE),
        })
    }
}
