//! The CPU model: runs finished amdgcn bitcode, ours or anyone's, on this machine.
//!
//! A [`Model`] links bitcode as clang would, and compiles it to a [`Program`]. A [`Call`] runs one
//! of its functions on many inputs, or once for each work-item of a [`Grid`]. Every access to
//! [`Memory`] is checked.
//!
//! The IR runs natively in this process, so it must be [trusted](Model#trust).
//!
//! ```
//! use gcnlib::sim::Model;
//! use gcnlib::{Library, Target};
//!
//! let target = Target::new("gfx1100".parse()?);
//! let bitcode = Library::new().bundle(&target).only("mad_hi(uint, uint, uint)")?.bitcode()?;
//! let program = Model::new(&target).link(bitcode).compile(["_Z6mad_hijjj"])?;
//! let call = program.call("_Z6mad_hijjj").each(&[4u32, 6]).all(1u32 << 31).all(10u32);
//! let sums: Vec<u32> = call.run()?;
//! assert_eq!(sums, [12, 13]);
//! # Ok::<(), gcnlib::Error>(())
//! ```

mod arguments;
mod call;
mod check;
#[doc(hidden)]
pub mod coverage;
mod device;
mod execute;
mod fault;
mod grid;
mod host;
#[doc(hidden)]
pub mod intrinsics;
pub mod kernel;
mod lane;
mod lower;
mod memory;
mod model;
mod operations;
mod options;
mod program;
mod texture;

pub use bytemuck::Pod;
pub use call::Call;
pub use check::Check;
pub use fault::{Access, Culprit, Fault, FaultKind, Location, WorkItem};
pub use grid::{Grid, Service};
pub use host::{DeviceQueue, HeapInitialiser, Host, HostcallProtocol, Runtime};
pub use memory::Memory;
pub use model::Model;
pub use operations::Approximation;
pub use options::Folding;
pub use program::Program;
pub use texture::{
    AddressMode, ChannelOrder, ChannelType, Filter, Geometry, Image, ImageAbi, ImageLayout, Sampler,
};
