//! Optimised builds of this checkout's programs.

use std::path::{Path, PathBuf};
use std::process::Command;

fn built(package: &str, file: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--locked", "--quiet"]);
    assert!(cargo.args(["-p", package]).status().unwrap().success());
    Path::new(env!("CARGO_TARGET_TMPDIR"))
        .with_file_name("release")
        .join(file)
}

pub fn tool() -> PathBuf {
    built("gcnlib", "gcnlib")
}

pub fn driver() -> PathBuf {
    built("gcnlib-opencl", "libgcnlib_opencl.so")
}
