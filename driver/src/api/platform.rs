//! The platform and its device.

use std::ffi::{c_char, c_void};
use std::ptr::null_mut;

use opencl_sys::*;

use super::param::{Out, Param, to_c};
use crate::device::Device;
use crate::error::{Result, require};
use crate::handle::{DISPATCH, Handle};
use crate::platform::{self, Platform};

/// The two functions that the loader asks for by name.
///
/// # Safety
///
/// `name` is null or a C string.
pub unsafe extern "C" fn function_address(name: *const c_char) -> *mut c_void {
    // SAFETY: the caller's promise.
    let name = unsafe { Option::<String>::from_c(name) }.unwrap_or_default();
    let address = DISPATCH.get().and_then(|table| match name.as_deref()? {
        "clIcdGetPlatformIDsKHR" => table.clGetPlatformIDs.map(|it| it as *mut c_void),
        "clGetPlatformInfo" => table.clGetPlatformInfo.map(|it| it as *mut c_void),
        _ => None,
    });
    address.unwrap_or(null_mut())
}

/// # Safety
///
/// As for [`function_address`].
pub unsafe extern "C" fn function_address_for(
    platform: cl_platform_id,
    name: *const c_char,
) -> *mut c_void {
    match Platform::find(platform.addr()) {
        // SAFETY: the caller's promise.
        Ok(Platform) => unsafe { function_address(name) },
        Err(_) => null_mut(),
    }
}

/// Answers a call that lists handles, where there is one at most.
fn list(only: Result<&Handle>, room: u32, list: Out<*mut c_void>, count: Out<u32>) -> Result<()> {
    let is_valid = match list.is_wanted() {
        true => room > 0,
        false => count.is_wanted(),
    };
    require(is_valid, CL_INVALID_VALUE)?;
    count.set(only.is_ok().into());
    list.set(to_c(only?.address()));
    Ok(())
}

pub fn platforms(room: cl_uint, platforms: Out<cl_platform_id>, count: Out<u32>) -> Result<()> {
    list(Ok(&platform::HANDLE), room, platforms, count)
}

pub fn devices(
    _: Platform,
    types: cl_device_type,
    room: cl_uint,
    devices: Out<cl_device_id>,
    count: Out<cl_uint>,
) -> Result<()> {
    let device = Device::of_type(types).map(|device| &device.handle);
    list(device, room, devices, count)
}

/// A device that is no sub-device has no reference count.
pub fn retain_or_release(_: &'static Device) -> Result<()> {
    Ok(())
}

/// The device lists no way to partition it.
pub fn sub_devices(
    _: &'static Device,
    _: *const cl_device_partition_property,
    _: cl_uint,
    _: Out<cl_device_id>,
    _: Out<cl_uint>,
) -> Result<()> {
    Err(CL_INVALID_VALUE)
}

/// The compiler is a process that has ended.
pub fn unload_compiler() -> Result<()> {
    Ok(())
}

pub fn unload_platform_compiler(_: Platform) -> Result<()> {
    unload_compiler()
}
