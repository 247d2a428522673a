//! The manual's recipes, and a folder in which they run as in a checkout.

use std::os::unix::fs::symlink;
use std::path::Path;

use gcnlib::Target;
use gcnlib::sim::Model;

use crate::sandbox::Sandbox;
use crate::support::clang::Clang;
use crate::support::object::{Symbols, symbols};
use crate::support::shipped::Compilation;
use crate::support::{manual, target};

/// The target of every recipe.
pub fn gfx942() -> Target {
    target("gfx942")
}

/// The commands under a heading of the page.
pub fn recipe(heading: &str) -> &'static str {
    manual::commands(include_str!("../../docs/compilers.md"), heading)
}

/// `commands`, with one part replaced. The part must be there.
#[track_caller]
pub fn varied(commands: &str, part: &str, replacement: &str) -> String {
    assert!(commands.contains(part), "'{part}' is not in:\n{commands}");
    commands.replace(part, replacement)
}

/// A folder with `examples`, `tests`, and the library in `out`.
pub fn checkout() -> Sandbox {
    let sandbox = Sandbox::with_library();
    for folder in ["examples", "tests"] {
        let original = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        symlink(original, sandbox.path(folder)).unwrap();
    }
    sandbox
}

/// A model that holds the IR of an LLVM newer than ours, if clang 23 is there to translate it.
pub fn model_of_newer_ir(target: Target, ir: &str) -> Option<Model> {
    let mut compilation = Compilation::new(&Clang::conda(23)?, target);
    compilation.fuses = false;
    Some(compilation.model_of_ir(ir))
}

/// Fails unless `file` is a code object that holds `kernel` and lacks no symbol.
#[track_caller]
pub fn assert_complete(sandbox: &Sandbox, file: &str, kernel: &str) {
    assert_complete_but(sandbox, file, kernel, &[]);
}

/// The same, but the symbols in `absent` may be undefined.
#[track_caller]
pub fn assert_complete_but(sandbox: &Sandbox, file: &str, kernel: &str, absent: &[&str]) {
    let object = sandbox.read(file);
    let mut undefined = symbols(Symbols::Undefined, &object);
    undefined.retain(|name| !absent.contains(&name.as_str()));
    assert!(undefined.is_empty(), "{undefined:?}");
    let defined = symbols(Symbols::Defined, &object);
    let is_descriptor = |name: &String| name.contains(kernel) && name.ends_with(".kd");
    assert!(defined.iter().any(is_descriptor), "{defined:?}");
}
