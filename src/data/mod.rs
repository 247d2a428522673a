//! What `run` and `eval` pass to the model besides numbers, and what they take back from it.

mod array;
pub mod bound;
pub mod buffer;
mod dtype;
mod file;
mod format;
pub mod image;
mod npy;
mod output;
mod picture;
mod placed;
pub mod sampler;
mod structure;
pub mod usage;

pub use file::is_file;
pub use output::save;
pub use placed::Placed;
