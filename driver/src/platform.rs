//! The one platform.

use std::sync::LazyLock;

use opencl_sys::*;

use crate::answer::{Answer, text, uint, ulong, versioned};
use crate::error::Result;
use crate::handle::Handle;

pub const VENDOR: &str = "gcnlib";
pub const PROFILE: &str = "FULL_PROFILE";
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
pub const VERSION: &str = concat!("OpenCL 3.0 gcnlib ", env!("CARGO_PKG_VERSION"));
pub const NUMERIC_VERSION: cl_version = make_version(3, 0, 0);
/// The version of every extension.
pub const FIRST_VERSION: cl_version = make_version(1, 0, 0);

pub static HANDLE: LazyLock<Handle> = LazyLock::new(Handle::new);

/// Stands for a handle that has been found to be the platform's.
pub struct Platform;

impl Platform {
    /// Null means the only platform there is.
    pub fn find(address: usize) -> Result<Platform> {
        if address == 0 || address == HANDLE.address() {
            Ok(Platform)
        } else {
            Err(CL_INVALID_PLATFORM)
        }
    }

    pub fn info(self, name: cl_platform_info) -> Result<Answer> {
        Ok(match name {
            CL_PLATFORM_NAME => text("gcnlib CPU model"),
            CL_PLATFORM_VENDOR => text(VENDOR),
            CL_PLATFORM_PROFILE => text(PROFILE),
            CL_PLATFORM_VERSION => text(VERSION),
            CL_PLATFORM_NUMERIC_VERSION => uint(NUMERIC_VERSION),
            CL_PLATFORM_EXTENSIONS => text("cl_khr_icd"),
            CL_PLATFORM_EXTENSIONS_WITH_VERSION => versioned([("cl_khr_icd", FIRST_VERSION)]),
            CL_PLATFORM_ICD_SUFFIX_KHR => text("GCNLIB"),
            CL_PLATFORM_HOST_TIMER_RESOLUTION => ulong(0),
            _ => return Err(CL_INVALID_VALUE),
        })
    }
}
