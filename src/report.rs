//! Telling the user things.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

pub fn note(text: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "gcnlib: note: {text}");
}

pub fn warn(text: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "gcnlib: warning: {text}");
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A path as a shell must be given it.
pub fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    shlex::try_quote(&text)
        .unwrap_or(Cow::Borrowed(&text))
        .into()
}

/// The clang flags that link the bundle `file`, and no other library.
pub fn bundle_flags(file: &str) -> [&str; 5] {
    [
        "-nogpulib",
        "-Xclang",
        "-mlink-builtin-bitcode",
        "-Xclang",
        file,
    ]
}
