//! Kernels from source: `gcnlib::sim::kernel`, and the command `gcnlib run`.

#[allow(dead_code, reason = "the other commands' tests use the rest")]
#[path = "../cli/sandbox.rs"]
mod sandbox;
#[path = "../support/mod.rs"]
mod support;

mod arrays;
mod enqueue;
mod files;
mod hip;
mod images;
mod launches;
mod outputs;
mod printf;
mod software_images;
mod sources;
mod structures;
mod texels;
mod units;
