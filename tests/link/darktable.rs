//! Real input: darktable's programs.

use gcnlib::Library;
use rayon::prelude::*;

use crate::assert_none;
use crate::support::clang::{Clang, library_flag};
use crate::support::darktable::programs;
use crate::support::{library_dir, peers, software_library_dir, target};

fn link_all(gpu: &str, library: &[&str]) {
    let Some(programs) = programs() else { return };
    assert_eq!(programs.len(), 36);
    let flags = [&["-cl-fast-relaxed-math"], library].concat();
    let link = |source: &String| Clang::debian(22).compile(&target(gpu), source, &flags);
    let failed = programs
        .par_iter()
        .map(|program| link(&program.source))
        .filter(|linked| !linked.status.success());
    assert_none(
        "programs did not link",
        failed.map(|linked| linked.stderr).collect(),
    );
}

#[test]
#[ignore = "part of ./x test-long"]
fn links_with_our_files_alone() {
    link_all("gfx1100", &["-O2", &library_flag(library_dir())]);
}

#[test]
#[ignore = "part of ./x test-long"]
fn links_for_gfx942_with_software_images() {
    link_all("gfx942", &["-O2", &library_flag(software_library_dir())]);
}

#[test]
#[ignore = "part of ./x test-long"]
fn links_with_our_bundle_before_rocm() {
    let Some(rocm) = peers::rocm() else { return };
    let mut target = target("gfx1100");
    target.finite_only = true;
    target.unsafe_math = true;
    let bundle = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&bundle, Library::new().bundle(&target).bitcode().unwrap()).unwrap();
    // The driver would put its own files first, so all are named here.
    let files = [bundle.path().into()]
        .into_iter()
        .chain(target.file_names().into_iter().map(|name| rocm.join(name)));
    let flags: Vec<String> = files
        .flat_map(|file| crate::support::clang::bundle_flags(&file))
        .collect();
    // By C99's rules its `inline` functions have no definition at -O0.
    link_all(
        "gfx1100",
        &["-O0", "-fgnu89-inline"]
            .into_iter()
            .chain(flags.iter().map(String::as_str))
            .collect::<Vec<_>>(),
    );
}
