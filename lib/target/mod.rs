//! What a kernel is compiled for: the GPUs and what each has, clang's settings, and the files that
//! it links for them.

mod capability;
mod extension;
mod feature;
mod file;
mod gpu;
mod record;
mod settings;
mod space;
mod table;

pub(crate) use capability::Capability;
#[cfg(feature = "sim")]
pub(crate) use extension::extension_macros;
pub(crate) use extension::extensions_header;
pub use feature::Feature;
pub(crate) use file::{File, Switch};
pub use gpu::Gpu;
pub(crate) use gpu::GpuSet;
pub(crate) use record::recorded_flags;
pub(crate) use settings::Settled;
pub use settings::{CodeObject, Setting, Target, WaveSize};
pub use space::Space;
