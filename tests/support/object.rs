//! What LLVM's tools say of bitcode or a code object.

use std::collections::BTreeSet;
use std::process::Command;

use super::process::run;

/// What one of LLVM's tools prints about a file with these bytes.
pub fn inspect(tool: &str, flags: &[&str], bytes: &[u8]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    run(Command::new(format!("{tool}-22"))
        .args(flags)
        .arg(file.path()))
    .ok()
    .text()
}

/// A sanitized kernel's weak symbols, which the linker leaves null if it has no global variable.
pub const SANITIZED_GLOBALS: [&str; 2] = ["__start_asan_globals", "__stop_asan_globals"];

#[derive(Clone, Copy)]
pub enum Symbols {
    Defined,
    Undefined,
}

/// The symbols of bitcode or of a code object.
pub fn symbols(which: Symbols, bytes: &[u8]) -> BTreeSet<String> {
    let flag = ["--defined-only", "--undefined-only"][which as usize];
    inspect("llvm-nm", &[flag, "--just-symbol-name"], bytes)
        .lines()
        .map(String::from)
        .collect()
}
