//! What release 0.1.0 offered, all of which must keep working. Additions pass.
//!
//! The lists here were made from that release, and record a promise. When a test fails, mend the
//! change and leave the list.

#[allow(dead_code, reason = "the tests of linking use the rest")]
#[path = "../link/abi.rs"]
mod abi;
mod commands;
mod files;
mod rust;
#[allow(dead_code, reason = "the tests of the command use the rest")]
#[path = "../cli/sandbox.rs"]
mod sandbox;
mod software_images;
#[path = "../support/mod.rs"]
mod support;
mod symbols;

/// The lines of a list, without comments and blank lines.
fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}
