//! Contexts. Each has a memory of its own on the model.

use std::fmt::Display;
use std::ptr;
use std::sync::Arc;

use opencl_sys::*;

use crate::answer::{Answer, uint};
use crate::device::Device;
use crate::error::{Result, complain, require};
use crate::handle::{Destructors, Handle, Object};
use crate::platform;
use crate::properties::Properties;
use crate::queue::call_back;
use crate::storage::Storage;

/// The application's callback for errors.
pub type Notify = Box<dyn Fn(&str) + Send + Sync>;

pub struct Context {
    pub device: &'static Device,
    pub storage: Arc<Storage>,
    properties: Properties,
    notify: Option<Notify>,
    pub destructors: Destructors,
    handle: Handle,
}

impl Context {
    pub fn new(
        device: &'static Device,
        properties: Properties,
        notify: Option<Notify>,
    ) -> Result<Arc<Context>> {
        let names = [CL_CONTEXT_PLATFORM, CL_CONTEXT_INTEROP_USER_SYNC].map(|name| name as u64);
        let [platform, user_sync] = properties.values(names, CL_INVALID_PROPERTY)?;
        let ours = platform::HANDLE.address() as u64;
        require(platform.is_none_or(|it| it == ours), CL_INVALID_PLATFORM)?;
        require(user_sync.is_none_or(|it| it <= 1), CL_INVALID_PROPERTY)?;
        Ok(Arc::new(Context {
            device,
            storage: Arc::default(),
            properties,
            notify,
            destructors: Destructors::default(),
            handle: Handle::new(),
        }))
    }

    /// Objects of two contexts cannot meet in a call.
    pub fn require_same(&self, other: &Context) -> Result<()> {
        require(ptr::eq(self, other), CL_INVALID_CONTEXT)
    }

    /// Tells the user and the application why something failed.
    pub fn report(self: &Arc<Self>, message: impl Display) {
        complain(&message);
        let (context, message) = (self.clone(), message.to_string());
        call_back(move || {
            if let Some(notify) = &context.notify {
                notify(&message);
            }
        });
    }
}

impl Object for Context {
    const INVALID: cl_int = CL_INVALID_CONTEXT;

    fn handle(&self) -> &Handle {
        &self.handle
    }

    fn info(&self, name: cl_context_info) -> Result<Answer> {
        Ok(match name {
            CL_CONTEXT_REFERENCE_COUNT => self.handle.reference_count(),
            CL_CONTEXT_NUM_DEVICES => uint(1),
            CL_CONTEXT_DEVICES => self.device.handle.answer(),
            CL_CONTEXT_PROPERTIES => self.properties.answer(),
            _ => return Err(CL_INVALID_VALUE),
        })
    }
}
