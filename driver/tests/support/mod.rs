//! What the driver's suites share.

use std::env;
use std::path::PathBuf;

#[allow(dead_code, reason = "the other suites use the rest")]
#[path = "../../../tests/support/peers.rs"]
pub mod peers;
#[allow(dead_code, reason = "the other suites use the rest")]
#[path = "../../../tests/support/process.rs"]
pub mod process;

pub fn scratch_dir() -> PathBuf {
    env!("CARGO_TARGET_TMPDIR").into()
}

/// The library that cargo has built beside this test.
pub fn driver() -> PathBuf {
    let test = env::current_exe().unwrap();
    test.with_file_name("libgcnlib_opencl.so")
}
