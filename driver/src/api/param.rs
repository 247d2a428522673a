//! The parameters of entry points, and how each is made from what C passes.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;
use std::sync::Arc;

use opencl_sys::*;

use crate::device::Device;
use crate::error::{Code, Result, require};
use crate::handle::{self, Object};
use crate::host::HostMemory;
use crate::image::{Format, Image};
use crate::mem::{Buffer, Flags};
use crate::platform::Platform;
use crate::properties::Properties;

pub trait Param: Sized {
    type C;

    /// # Safety
    ///
    /// `raw` is what OpenCL allows for such a parameter, or null. A handle may be anything.
    unsafe fn from_c(raw: Self::C) -> Result<Self>;
}

/// Rows of `Rust's type: C's type => how to convert`.
macro_rules! params {
    ($($([$($generics:tt)*])? <$rust:ty>: $c:ty => $convert:expr;)*) => {$(
        impl<$($($generics)*)?> Param for $rust {
            type C = $c;

            unsafe fn from_c(raw: $c) -> Result<Self> {
                let convert: unsafe fn($c) -> Result<Self> = $convert;
                // SAFETY: a conversion asks no more than `from_c` does.
                unsafe { convert(raw) }
            }
        }
    )*};
}

pub type Callback = unsafe extern "C" fn(*mut c_void, *mut c_void);
pub type EventCallback = unsafe extern "C" fn(cl_event, cl_int, *mut c_void);
pub type ErrorCallback = unsafe extern "C" fn(*const c_char, *const c_void, usize, *mut c_void);

params! {
    <i32>: i32 => Ok;
    <u32>: u32 => Ok;
    <u64>: u64 => Ok;
    <usize>: usize => Ok;
    [T] <*const T>: *const T => Ok;
    [T] <*mut T>: *mut T => Ok;
    <Option<Callback>>: Option<Callback> => Ok;
    <Option<EventCallback>>: Option<EventCallback> => Ok;
    <Option<ErrorCallback>>: Option<ErrorCallback> => Ok;
    <bool>: cl_bool => |raw| Ok(raw != CL_FALSE);
    <Flags>: cl_mem_flags => Flags::new;
    <UserData>: *mut c_void => |raw| Ok(UserData(raw.expose_provenance()));
    [T] <Out<T>>: *mut T => |raw| Ok(Out(raw));

    <Platform>: cl_platform_id => |raw| Platform::find(raw.addr());
    <&'static Device>: cl_device_id => |raw| Device::find(raw.addr());
    <AnyDevice>: cl_device_id => any_device;
    [T: Object] <Arc<T>>: *mut c_void => |raw| handle::find(raw.addr());
    <Buffer>: cl_mem => |raw| Buffer::of(handle::find(raw.addr())?);
    <Image>: cl_mem => |raw| Image::of(handle::find(raw.addr())?);

    <Option<HostMemory>>: *mut c_void => host_memory;
    <Source>: *const c_void => source;
    <Option<String>>: *const c_char => string;
    <Triple>: *const usize => triple;
    <Format>: *const cl_image_format => format;
    <Properties>: *const u64 => properties;
}

/// The origin or the region of a rectangle.
pub type Triple = [usize; 3];

/// The application's memory, where the call only reads it.
pub struct Source(pub Option<HostMemory>);

/// The device, in a query that also takes null for it.
pub struct AnyDevice;

/// What a callback gets back. OpenCL lets any thread call it.
#[derive(Clone, Copy)]
pub struct UserData(usize);

impl UserData {
    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    pub fn pointer(self) -> *mut c_void {
        to_c(self.0)
    }
}

/// A place for a result. It is null if the application does not want it.
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    pub fn is_wanted(&self) -> bool {
        !self.0.is_null()
    }

    pub fn set(&self, value: T) {
        if self.is_wanted() {
            // SAFETY: `from_c` was promised room for one value.
            unsafe { self.0.write_unaligned(value) }
        }
    }

    /// # Safety
    ///
    /// There is room for all `values`.
    pub unsafe fn set_all(&self, values: impl IntoIterator<Item = T>) {
        if self.is_wanted() {
            for (index, value) in values.into_iter().enumerate() {
                Out(self.0.wrapping_add(index)).set(value);
            }
        }
    }
}

/// A handle or another address, as the application gets it.
pub fn to_c(address: usize) -> *mut c_void {
    ptr::with_exposed_provenance_mut(address)
}

/// The elements of an array, each read when it is asked for. A null array must have none, and
/// another must have some: otherwise the error is `invalid`.
///
/// # Safety
///
/// `start` is null, or points to `count` elements for as long as they are asked for.
pub unsafe fn elements<T>(
    start: *const T,
    count: usize,
    invalid: Code,
) -> Result<impl Iterator<Item = T>> {
    require(start.is_null() == (count == 0), invalid)?;
    // SAFETY: the index is below `count`.
    Ok((0..count).map(move |index| unsafe { start.add(index).read_unaligned() }))
}

/// The objects of an array of handles.
///
/// # Safety
///
/// As for [`elements`].
pub unsafe fn objects<T: Object>(start: *const *mut c_void, count: cl_uint) -> Result<Vec<Arc<T>>> {
    // SAFETY: the caller's promise.
    let handles = unsafe { elements(start, count as usize, CL_INVALID_VALUE) }?;
    handles.map(|raw| handle::find(raw.addr())).collect()
}

/// The device, if an array of handles has any. All must be its.
///
/// # Safety
///
/// As for [`elements`].
pub unsafe fn devices(start: *const cl_device_id, count: u32) -> Result<Option<&'static Device>> {
    // SAFETY: the caller's promise.
    let mut handles = unsafe { elements(start, count as usize, CL_INVALID_VALUE) }?;
    handles.try_fold(None, |_, raw| Device::find(raw.addr()).map(Some))
}

/// # Safety
///
/// `raw` is null, or points to a value.
pub unsafe fn pointee<T>(raw: *const T) -> Option<T> {
    // SAFETY: it is not null.
    (!raw.is_null()).then(|| unsafe { raw.read_unaligned() })
}

fn any_device(raw: cl_device_id) -> Result<AnyDevice> {
    if !raw.is_null() {
        Device::find(raw.addr())?;
    }
    Ok(AnyDevice)
}

unsafe fn host_memory(raw: *mut c_void) -> Result<Option<HostMemory>> {
    // SAFETY: OpenCL makes the application keep the memory that it lends.
    Ok(unsafe { HostMemory::new(raw) })
}

unsafe fn source(raw: *const c_void) -> Result<Source> {
    // SAFETY: as in `host_memory`.
    Ok(Source(unsafe { HostMemory::new(raw) }))
}

unsafe fn string(raw: *const c_char) -> Result<Option<String>> {
    // SAFETY: a string that is not null ends in a NUL.
    let string = (!raw.is_null()).then(|| unsafe { CStr::from_ptr(raw) });
    Ok(string.map(|it| it.to_string_lossy().into_owned()))
}

unsafe fn triple(raw: *const usize) -> Result<Triple> {
    // SAFETY: such an array has three elements.
    unsafe { pointee(raw.cast()) }.ok_or(CL_INVALID_VALUE)
}

unsafe fn format(raw: *const cl_image_format) -> Result<Format> {
    // SAFETY: it is null or a format.
    Format::new(unsafe { pointee(raw) }.ok_or(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)?)
}

unsafe fn properties(raw: *const u64) -> Result<Properties> {
    let mut words = Vec::new();
    // A value may be 0, but a name that is 0 ends the list.
    while !raw.is_null() && (words.len().is_multiple_of(2) || words.last() != Some(&0)) {
        // SAFETY: the list has not ended.
        words.push(unsafe { raw.add(words.len()).read_unaligned() });
    }
    Ok(Properties(words))
}
