//! The `gcnlib` command, as its users run it.

mod api;
mod bad_ir;
mod bundle;
mod docs;
mod doctor;
mod eval;
mod examples;
mod folders;
mod kernel_target;
mod names;
mod no_abort;
mod output;
mod own_ir;
mod package;
mod parsers;
mod progress;
mod project;
mod sandbox;
mod software_images;
#[path = "../support/mod.rs"]
mod support;
