//! The driver as applications see it: through the system's OpenCL loader.

#[macro_use]
mod session;

mod buffers;
mod callbacks;
mod clients;
mod events;
mod images;
mod isolated;
mod kernels;
mod lifecycle;
mod objects;
#[allow(dead_code, reason = "the other suites use the rest")]
#[path = "../../../tests/support/peers.rs"]
mod peers;
#[path = "../../../tests/support/process.rs"]
mod process;
mod programs;
mod settings;

fn scratch_dir() -> std::path::PathBuf {
    env!("CARGO_TARGET_TMPDIR").into()
}
