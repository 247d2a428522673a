//! The `gcnlib` command, as its users run it.

mod api;
mod bad_ir;
mod bundle;
mod docs;
mod doctor;
mod names;
mod output;
mod own_ir;
mod package;
mod parsers;
mod sandbox;
#[path = "../support/mod.rs"]
mod support;
