//! The sub-group and work-group functions.

mod compiling;
mod constants;
mod extensions;
mod folds;
mod instructions;
mod launch;
mod masks;
mod results;
mod rocm;
mod specification;
#[path = "../support/mod.rs"]
mod support;
mod values;

use gcnlib::{Target, WaveSize};
use support::target;

/// `gpu` with waves of 64 lanes.
fn wide(gpu: &str) -> Target {
    let mut target = target(gpu);
    target.wave = WaveSize::Wave64;
    target
}
