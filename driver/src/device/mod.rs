//! The one device: the model of the GPU that the user chose.

mod extension_info;
mod features;
mod info;
pub mod limits;

use std::sync::LazyLock;

use gcnlib::sim::ImageAbi;
use gcnlib::{Feature, Gpu};
use opencl_sys::*;

use crate::error::{Result, complain, require};
use crate::handle::Handle;
use crate::platform::RELEASE;
use crate::settings::Settings;

/// With a bad setting there is none, so that no program runs on a GPU that was not asked for.
static DEVICE: LazyLock<Option<Device>> = LazyLock::new(|| {
    let settings = Settings::from_environment().map_err(complain).ok()?;
    let handle = Handle::new();
    Some(Device { handle, settings })
});

pub struct Device {
    pub handle: Handle,
    pub settings: Settings,
}

impl Device {
    pub fn find(address: usize) -> Result<&'static Device> {
        let device = DEVICE.as_ref();
        let device = device.filter(|device| device.handle.address() == address);
        device.ok_or(CL_INVALID_DEVICE)
    }

    /// The device, if `types` has its type.
    pub fn of_type(types: cl_device_type) -> Result<&'static Device> {
        const OURS: cl_device_type = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_GPU;
        const KNOWN: cl_device_type =
            OURS | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
        require(types & KNOWN != 0, CL_INVALID_DEVICE_TYPE)?;
        let device = DEVICE.as_ref().filter(|_| types & OURS != 0);
        device.ok_or(CL_DEVICE_NOT_FOUND)
    }

    pub fn gpu(&self) -> Gpu {
        self.settings.target.gpu
    }

    /// The release, and the settings that change how a source is compiled. Applications keep
    /// binaries for as long as this stays the same.
    pub fn driver_version(&self) -> String {
        let note = |applies, words| if applies { words } else { "" };
        let images = note(self.has_software_images(), ", software images");
        let checked = note(self.settings.is_checking(), ", checked");
        format!(
            "{RELEASE} ({}, wave{}{images}{checked})",
            self.gpu(),
            self.wave()
        )
    }

    pub fn image_abi(&self) -> ImageAbi {
        ImageAbi::new(self.gpu(), self.settings.software_images)
    }

    fn has_software_images(&self) -> bool {
        self.image_abi() == ImageAbi::Software
    }

    pub fn has_images(&self) -> bool {
        self.gpu().has(Feature::Images) || self.has_software_images()
    }

    /// gcnlib samples at a level where the hardware cannot, as on gfx90a. Another library may not.
    pub fn has_mip_levels(&self) -> bool {
        let is_gcnlib = self.settings.library.is_none() || self.has_software_images();
        self.gpu().has(Feature::ExtendedImages) || (is_gcnlib && self.has_images())
    }

    /// The work-items of a sub-group.
    pub fn wave(&self) -> usize {
        self.settings.target.wave.lanes() as usize
    }
}
