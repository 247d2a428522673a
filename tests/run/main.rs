//! Kernels from source: `gcnlib::sim::kernel`, and the command `gcnlib run`.

#[path = "../support/mod.rs"]
mod support;

mod printf;
mod units;
