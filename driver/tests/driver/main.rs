//! The driver as applications see it: through the system's OpenCL loader.

#[macro_use]
mod session;

mod buffers;
mod callbacks;
mod clients;
mod events;
mod extensions;
mod images;
mod isolated;
mod kernels;
mod lifecycle;
mod objects;
mod programs;
mod settings;
#[path = "../support/mod.rs"]
mod support;
