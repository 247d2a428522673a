//! The calls that all objects have.

use std::sync::Arc;

use opencl_sys::{CL_INVALID_VALUE, cl_uint};

use super::param::{Callback, UserData, to_c};
use crate::answer::Answer;
use crate::error::{Result, require};
use crate::handle::{self, Object};

pub fn retain<T: Object>(object: Arc<T>) -> Result<()> {
    handle::retain(&object);
    Ok(())
}

pub fn release<T: Object>(object: Arc<T>) -> Result<()> {
    handle::release(&object)
}

pub fn info<T: Object>(object: Arc<T>, name: cl_uint) -> Result<Answer> {
    object.info(name)
}

/// A callback that gets an object's handle.
#[derive(Clone, Copy)]
pub struct Notice {
    callback: Option<Callback>,
    data: UserData,
}

impl Notice {
    pub fn optional(callback: Option<Callback>, data: UserData) -> Result<Notice> {
        require(callback.is_some() || data.is_null(), CL_INVALID_VALUE)?;
        Ok(Notice { callback, data })
    }

    pub fn required(callback: Option<Callback>, data: UserData) -> Result<Notice> {
        require(callback.is_some(), CL_INVALID_VALUE)?;
        Ok(Notice { callback, data })
    }

    /// The call for `object`. It does not keep the object alive.
    pub fn about<T: Object>(self, object: &T) -> impl FnOnce() + Send + use<T> {
        let address = object.handle().address();
        move || {
            if let Some(callback) = self.callback {
                // SAFETY: the application gave the two to be called so.
                unsafe { callback(to_c(address), self.data.pointer()) }
            }
        }
    }
}
