//! The CPU model itself: that it behaves as a GPU where the host would not, and says so when it
//! cannot.

mod arguments;
mod arithmetic;
mod calls;
mod eval;
mod faults;
mod frames;
mod local;
mod memory;
mod ordinary;
mod races;
mod reports;
mod rig;
mod software_images;
#[path = "../support/mod.rs"]
mod support;
mod threads;
mod unwritten;
mod waves;

use gcnlib::sim::{Model, Program};

/// The model of `gpu` with nothing but this IR.
fn bare(gpu: &str, ir: &str) -> Model {
    Model::new(&support::target(gpu)).link(ir.as_bytes())
}

#[track_caller]
fn assert_says<T>(result: Result<T, gcnlib::Error>, words: &str) {
    let message = result.err().expect("it should fail").to_string();
    assert!(message.contains(words), "{message}");
}

/// The kernel `k` of some OpenCL C, linked with our library.
fn kernel(gpu: &str, level: &str, source: &str) -> Program {
    let target = support::target(gpu);
    let ir = support::model::opencl(&target, source, &[level, "-cl-std=CL2.0"]);
    support::model::ours(&target)
        .link_first(ir)
        .compile(["k"])
        .unwrap()
}
