//! The device library that clang links into AMD GPU kernels.

mod builtins;
mod catalog;
pub mod emit;
mod error;
mod gpu;
mod link;
mod llvm;
pub mod sim;
mod target;

pub use catalog::{Function, Params, Symbol};
pub use error::Error;
pub use gpu::{Feature, Gpu};
pub use link::{BitcodeFile, Bundle, Ir, Library, Note};
pub use target::{CodeObject, Target, WaveSize};

/// The release of LLVM that this process has loaded, such as `22.1.8`.
pub fn llvm_version() -> String {
    let (major, minor, patch) = inkwell::support::get_llvm_version();
    format!("{major}.{minor}.{patch}")
}
