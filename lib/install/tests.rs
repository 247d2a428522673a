//! Layouts, and moving between them, on a library of two small files.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::thread;

use tempfile::tempdir;

use super::{Foreign, Layout, write_file, write_prefix};
use crate::error::Error;

fn layout(libdir: &str, bitcode_dir: &str) -> Layout {
    Layout::new(libdir, bitcode_dir).unwrap()
}

/// The default, the distributions', and some that share or nest their folders.
fn layouts() -> [Layout; 11] {
    [
        Layout::default(),
        layout("lib64", "amdgcn/bitcode"),
        layout("lib", "lib/amdgcn/bitcode"),
        layout(
            "lib/x86_64-linux-gnu",
            "lib/x86_64-linux-gnu/amdgcn/bitcode",
        ),
        layout(
            "lib64/rocm/llvm/lib",
            "lib64/rocm/llvm/lib/clang/22/amdgcn/bitcode",
        ),
        layout("lib", "amdgcn"),
        layout("lib", "amdgcn/bitcode/deeper"),
        layout("lib", "amdgcn/beside"),
        layout("lib", "lib/cmake/beside"),
        layout("lib", "include/beside"),
        Layout::default().with_includedir("dev/include").unwrap(),
    ]
}

fn try_build(prefix: &Path, layout: &Layout) -> Result<PathBuf, Error> {
    try_build_with(false, prefix, layout)
}

fn try_build_with(software_images: bool, prefix: &Path, layout: &Layout) -> Result<PathBuf, Error> {
    let bitcode = ["ocml.bc", "ockl.bc"].map(|name| (name.into(), name.into()));
    write_prefix(
        prefix,
        layout,
        bitcode.into(),
        software_images,
        Foreign::Refuse,
    )
}

fn build(prefix: &Path, layout: &Layout) {
    try_build(prefix, layout).unwrap();
}

fn write(path: PathBuf, text: &str) {
    write_file(&path, text.as_bytes()).unwrap();
}

/// Each file with its text, and each folder and link with none.
type Listing = BTreeSet<(PathBuf, Option<String>)>;

fn listing(folder: &Path) -> Listing {
    let mut all = Listing::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.file_type().unwrap().is_dir() {
            let within = listing(&entry.path()).into_iter();
            all.extend(within.map(|(path, text)| (name.join(path), text)));
        }
        all.insert((name, fs::read_to_string(entry.path()).ok()));
    }
    all
}

fn fresh(layout: &Layout) -> Listing {
    let prefix = tempdir().unwrap();
    build(prefix.path(), layout);
    listing(prefix.path())
}

#[test]
fn a_build_in_other_folders_leaves_nothing_of_the_last() {
    for new in layouts() {
        let expected = fresh(&new);
        for old in layouts() {
            let prefix = tempdir().unwrap();
            build(prefix.path(), &old);
            assert_eq!(Layout::find(prefix.path()).as_ref(), Some(&old));
            build(prefix.path(), &new);
            assert_eq!(listing(prefix.path()), expected, "from {old:?}");
        }
    }
}

#[test]
fn what_the_user_added_changed_or_copied_stays() {
    let folder = tempdir().unwrap();
    let prefix = folder.path();
    let old = layout("lib64", "old/bitcode");
    build(prefix, &old);
    let users = [
        "old/bitcode/ocml.bc",
        "old/bitcode/own.bc",
        "lib64/cmake/AMDDeviceLibs/notes",
    ];
    for path in users {
        write(prefix.join(path), "mine");
    }
    // These have true manifests, but are no part of this prefix.
    build(&prefix.join("inner"), &Layout::default());
    build(&prefix.join("copy"), &old);
    fs::rename(prefix.join("copy/old"), prefix.join("amdgcn")).unwrap();
    let others = || ["inner", "copy", "amdgcn"].map(|name| listing(&prefix.join(name)));
    let before = others();

    build(prefix, &layout("lib", "new"));
    assert_eq!(others(), before);
    let mut left = listing(prefix);
    left.retain(|(path, text)| {
        text.is_some() && (path.starts_with("old") || path.starts_with("lib64"))
    });
    assert_eq!(
        left,
        users.map(|path| (path.into(), Some("mine".into()))).into()
    );
}

#[test]
fn a_refused_build_leaves_the_earlier_folders() {
    let prefix = tempdir().unwrap();
    build(prefix.path(), &Layout::default());
    write(prefix.path().join("new/ocml.bc"), "ROCm's");
    let before = listing(prefix.path());
    let refusal = try_build(prefix.path(), &layout("lib64", "new"));
    assert!(matches!(refusal, Err(Error::NotOurs { .. })));
    assert_eq!(listing(prefix.path()), before);
}

#[test]
fn only_headers_that_nobody_asked_for_may_lack_a_place() {
    let folder = tempdir().unwrap();
    let prefix = folder.path();
    let under = |includedir| Layout::default().with_includedir(includedir).unwrap();
    build(prefix, &under("dev"));
    write(prefix.join("include"), "a file");
    write(prefix.join("taken"), "a file");
    let before = listing(prefix);
    assert!(try_build(prefix, &under("taken")).is_err());
    assert!(try_build_with(true, prefix, &Layout::default()).is_err());
    assert_eq!(listing(prefix), before);

    build(prefix, &Layout::default());
    assert_eq!(Layout::find(prefix), Some(Layout::default()));
    assert!(prefix.join("dev/gcnlib/image.h").is_file());
}

#[test]
fn the_bitcode_may_have_the_default_place_of_the_headers() {
    for bitcode_dir in ["include", "include/gcnlib"] {
        let folder = tempdir().unwrap();
        let prefix = folder.path();
        let crowded = layout("lib", bitcode_dir);
        assert!(try_build_with(true, prefix, &crowded).is_err());
        build(prefix, &crowded);
        assert!(!prefix.join("include/gcnlib/image.h").exists());
        build(prefix, &crowded.with_includedir("dev").unwrap());
        assert!(prefix.join("dev/gcnlib/image.h").is_file());

        build(prefix, &crowded);
        let elsewhere = layout("lib", "new").with_includedir("dev").unwrap();
        build(prefix, &elsewhere);
        assert_eq!(listing(prefix), fresh(&elsewhere));
    }
}

#[test]
fn a_new_name_for_the_same_folder_loses_nothing() {
    let folder = tempdir().unwrap();
    let prefix = folder.path();
    let [old, new] = ["lib", "lib64"].map(|lib| layout(lib, &format!("{lib}/bitcode")));
    build(prefix, &old);
    symlink("lib", prefix.join("lib64")).unwrap();
    build(prefix, &new);
    assert_eq!(Layout::find(prefix).as_ref(), Some(&new));

    let expected = tempdir().unwrap();
    build(expected.path(), &new);
    assert_eq!(
        listing(&prefix.join("lib")),
        listing(&expected.path().join("lib64"))
    );
}

#[test]
fn nothing_is_removed_beyond_a_link_out_of_the_prefix() {
    let [prefix, other] = [(); 2].map(|()| tempdir().unwrap());
    build(other.path(), &Layout::default());
    for name in ["amdgcn", "include", "lib"] {
        symlink(other.path().join(name), prefix.path().join(name)).unwrap();
    }
    let new = layout("lib64", "new").with_includedir("headers").unwrap();
    build(prefix.path(), &new);
    assert_eq!(listing(other.path()), fresh(&Layout::default()));
}

#[test]
fn what_a_killed_build_left_goes_with_its_folders() {
    let prefix = tempdir().unwrap();
    build(prefix.path(), &Layout::default());
    for left in [
        ".gcnlib-lock",
        "amdgcn/.gcnlib-lock",
        "amdgcn/.gcnlib-staging/ocml.bc",
        "lib/cmake/AMDDeviceLibs/.gcnlib-staging/.gcnlib-manifest",
    ] {
        write(prefix.path().join(left), "");
    }
    let new = layout("lib64", "new/bitcode");
    build(prefix.path(), &new);
    assert_eq!(listing(prefix.path()), fresh(&new));
}

#[test]
fn builds_in_different_folders_take_turns() {
    let prefix = tempdir().unwrap();
    thread::scope(|scope| {
        for layout in layouts() {
            let prefix = prefix.path();
            scope.spawn(move || (0..5).for_each(|_| build(prefix, &layout)));
        }
    });
    let last = Layout::find(prefix.path()).unwrap();
    assert_eq!(listing(prefix.path()), fresh(&last));
}

#[test]
fn a_manifest_cannot_name_a_folder_outside_the_prefix() {
    let folder = tempdir().unwrap();
    let prefix = folder.path().join("prefix");
    let old = layout("lib", "old");
    build(&prefix, &old);
    let path = prefix.join(old.package_dir()).join(".gcnlib-manifest");
    let text = fs::read_to_string(&path).unwrap();
    write(path, &text.replace(r#""old""#, r#""../old""#));
    assert_eq!(Layout::find(&prefix), None);
}

#[test]
fn folders_are_taken_in_any_spelling() {
    assert_eq!(
        layout("./lib/", "lib/../amdgcn//bitcode/."),
        Layout::default()
    );
}
