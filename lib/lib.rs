//! The device library that clang links into AMD GPU kernels.

mod builtins;
mod catalog;
pub mod emit;
mod error;
mod gpu;
mod link;
mod llvm;
mod target;

pub use catalog::{Function, Params, Symbol};
pub use error::Error;
pub use gpu::{Feature, Gpu};
pub use link::{BitcodeFile, Bundle, Library};
pub use target::{CodeObject, Target, WaveSize};
