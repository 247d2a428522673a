//! The GPU's own operations, a file per family. Builtins reach `llvm.amdgcn.*` only through here.

mod aperture;
mod convert;
mod dispatch;
mod dot;
mod image;
mod math;
mod media;
mod system;
mod wave;

pub(crate) use aperture::*;
pub(crate) use convert::*;
pub(crate) use dispatch::*;
pub(crate) use dot::*;
pub(crate) use image::*;
pub(crate) use math::*;
pub(crate) use media::*;
pub(crate) use system::*;
pub(crate) use wave::*;
