//! The device library that clang links into AMD GPU kernels.

mod catalog;
mod error;
mod gpu;
mod target;

pub use error::Error;
pub use gpu::{Feature, Gpu};
pub use target::{CodeObject, Target, WaveSize};
