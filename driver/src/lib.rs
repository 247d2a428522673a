//! An OpenCL driver that runs kernels on [`gcnlib::sim`], the CPU model of an AMD GPU.
//!
//! The system's OpenCL loader opens this library: `OCL_ICD_VENDORS=libgcnlib_opencl.so program`.
//!
//! `api` is the boundary with C. It turns pointers and handles into Rust's types and back. The other
//! modules have OpenCL's objects and their rules. Of those, only two are unsafe: `host` copies to and
//! from the application's memory, and `exit` registers a handler.

mod answer;
#[allow(unsafe_code)]
mod api;
mod context;
mod device;
mod error;
#[allow(unsafe_code)]
mod exit;
mod handle;
#[allow(unsafe_code)]
mod host;
mod image;
mod kernel;
mod mem;
mod platform;
mod program;
mod properties;
mod queue;
mod sampler;
mod settings;
mod storage;
