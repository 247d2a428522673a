//! The texture unit. It decodes each generation's descriptor bits, and shares no code with the
//! image builtins.

mod abi;
mod channels;
pub(super) mod cube;
mod filter;
mod format;
mod instruction;
mod layout;
mod object;
mod plane;
mod recent;
mod sampler;
mod software;
mod surface;
mod taps;

pub use abi::ImageAbi;
pub use channels::{ChannelOrder, ChannelType};
pub(super) use instruction::{Instruction, OperandList};
pub use object::{Geometry, Image, ImageLayout, Sampler};
pub(super) use recent::Descriptors;
pub use sampler::{AddressMode, Filter};
