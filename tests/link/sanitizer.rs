//! The functions of `asanrtl.bc`, of which a sanitized kernel calls only some.

use std::iter::once;

use gcnlib::Library;

use crate::assert_none;
use crate::kernels::{kernels, link_files};
use crate::support::clang::Clang;
use crate::support::{library_dir, target};

const FILE: &str = "asanrtl.bc";

#[test]
fn each_function_links_with_every_clang() {
    let library = Library::new();
    let ir = kernels(library.symbols().filter(|symbol| symbol.file() == FILE));
    let target = target("gfx90a");
    let mut faults = Vec::new();
    for clang in Clang::all() {
        for level in ["-O0", "-O2"] {
            let names = once(FILE.into()).chain(target.file_names());
            let files = names.map(|name| library_dir().join(name));
            faults.extend(link_files(&clang, &target, level, files, &ir));
        }
    }
    assert_none("failed links", faults);
}
