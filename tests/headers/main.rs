//! The headers in `include/gcnlib`: C and C++ programs that check them, and what they make on the
//! model.

mod hip_texture;
mod image;
#[allow(dead_code, reason = "the tests of the command use the rest")]
#[path = "../cli/sandbox.rs"]
mod sandbox;
#[path = "../support/mod.rs"]
mod support;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// The headers must not be the cause of a warning in a strict project.
const STRICT: &str = "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Werror";

/// What the checks print last, if they ran.
#[track_caller]
fn assert_checked(printed: &str, at_least: u32) {
    let count = printed.strip_suffix(" checks\n").unwrap();
    assert!(count.parse::<u32>().unwrap() >= at_least, "{printed}");
}
