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

#[derive(Clone, Copy)]
pub enum Symbols {
    Defined,
    Undefined,
}

/// The symbols of bitcode or of a code object.
pub fn symbols(which: Symbols, bytes: &[u8]) -> BTreeSet<String> {
    let flag = match which {
        Symbols::Defined => "--defined-only",
        // The linker has settled a local one: it was weak, and is null.
        Symbols::Undefined => "-gu",
    };
    inspect("llvm-nm", &[flag, "--just-symbol-name"], bytes)
        .lines()
        .map(String::from)
        .collect()
}
