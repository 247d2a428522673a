//! What the tests and the benchmark share.
#![allow(dead_code, reason = "each test program uses a part")]

pub mod clang;
pub mod peers;
pub mod pocl;
pub mod process;

use gcnlib::{Gpu, Target};

pub fn gpu(name: &str) -> Gpu {
    name.parse().unwrap()
}

pub fn target(name: &str) -> Target {
    Target::new(gpu(name))
}
