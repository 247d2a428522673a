//! Contexts, and the queues and samplers that are made in them.

use std::ffi::CString;
use std::ptr::null;
use std::sync::Arc;

use opencl_sys::*;

use super::object::Notice;
use super::param::{Callback, ErrorCallback, Param, UserData, devices};
use crate::context::{Context, Notify};
use crate::device::Device;
use crate::error::{Result, require};
use crate::properties::Properties;
use crate::queue::Queue;
use crate::sampler::{Modes, Sampler};

pub fn create(
    properties: *const cl_context_properties,
    count: cl_uint,
    handles: *const cl_device_id,
    callback: Option<ErrorCallback>,
    data: UserData,
) -> Result<Arc<Context>> {
    // SAFETY: `count` is the length of `handles`.
    let device = unsafe { devices(handles, count) }?.ok_or(CL_INVALID_VALUE);
    on_device(device, properties, callback, data)
}

pub fn create_from_type(
    properties: *const cl_context_properties,
    types: cl_device_type,
    callback: Option<ErrorCallback>,
    data: UserData,
) -> Result<Arc<Context>> {
    on_device(Device::of_type(types), properties, callback, data)
}

fn on_device(
    device: Result<&'static Device>,
    properties: *const cl_context_properties,
    callback: Option<ErrorCallback>,
    data: UserData,
) -> Result<Arc<Context>> {
    require(callback.is_some() || data.is_null(), CL_INVALID_VALUE)?;
    // SAFETY: it is a list of properties, whose words differ from others only in their sign.
    let properties = unsafe { Properties::from_c(properties.cast()) }?;
    let notify = callback.map(|callback| -> Notify {
        Box::new(move |message| {
            let message = CString::new(message.replace('\0', "")).unwrap_or_default();
            // SAFETY: the application gave the two to be called so.
            unsafe { callback(message.as_ptr(), null(), 0, data.pointer()) }
        })
    });
    Context::new(device?, properties, notify)
}

pub fn on_end(context: Arc<Context>, callback: Option<Callback>, data: UserData) -> Result<()> {
    let notice = Notice::required(callback, data)?;
    context.destructors.push(notice.about(&*context));
    Ok(())
}

pub fn queue(context: Arc<Context>, _: &'static Device, flags: u64) -> Result<Arc<Queue>> {
    Queue::new(context, flags, Properties::default())
}

pub fn queue_with_properties(
    context: Arc<Context>,
    _: &'static Device,
    properties: Properties,
) -> Result<Arc<Queue>> {
    Queue::with_properties(context, properties)
}

pub fn sampler(
    context: Arc<Context>,
    normalized: cl_bool,
    addressing: cl_addressing_mode,
    filter: cl_filter_mode,
) -> Result<Arc<Sampler>> {
    let modes = Modes {
        normalized,
        addressing,
        filter,
        mip_filter: CL_FILTER_NEAREST,
    };
    Sampler::new(context, modes, Properties::default())
}

pub fn sampler_with_properties(
    context: Arc<Context>,
    properties: Properties,
) -> Result<Arc<Sampler>> {
    Sampler::new(context, Modes::from_properties(&properties)?, properties)
}
