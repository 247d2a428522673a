//! The GPU's state. An address names a buffer and an offset, so an access that strays is caught.

mod buffer;
mod buffers;
mod bytes;
mod hardware;
mod local;
mod located;
mod private;
mod region;
mod stray;
mod view;

pub(super) use buffer::{Buffer, GARBAGE};
pub(super) use buffers::Buffers;
pub(super) use hardware::{Hardware, WaveName};
pub(super) use local::{DYNAMIC_SLOT, LocalMemory, LocalVariable};
pub(super) use located::Located;
pub(super) use private::PrivateMemory;
pub(super) use region::{Place, Region, space_of};
pub(super) use view::View;

/// All that outlasts a launch. A group's local memory and a work-item's private memory do not.
#[derive(Default)]
pub(super) struct Device {
    pub buffers: Buffers,
    pub hardware: Hardware,
}
