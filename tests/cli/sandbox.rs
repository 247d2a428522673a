//! A folder of a test's own, and commands that run in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::support::process::{Finished, run};
use crate::support::{library_dir, software_library_dir};

pub const GCNLIB: &str = env!("CARGO_BIN_EXE_gcnlib");
pub const AMDGCN: &str = "--target=amdgcn-amd-amdhsa";

pub struct Sandbox(TempDir);

/// Every file under a folder, by its path from there.
pub type Tree = BTreeMap<PathBuf, Vec<u8>>;

pub fn tree(folder: &Path) -> Tree {
    let files = WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| !entry.file_type().is_dir());
    files
        .map(|file| {
            (
                file.path().strip_prefix(folder).unwrap().into(),
                fs::read(file.path()).unwrap(),
            )
        })
        .collect()
}

/// What `gcnlib build` writes.
pub fn built() -> Tree {
    tree(library_dir().ancestors().nth(2).unwrap())
}

pub fn built_with_software_images() -> Tree {
    tree(software_library_dir().ancestors().nth(2).unwrap())
}

#[track_caller]
pub fn assert_same(found: &Tree, expected: &Tree) {
    let differing: Vec<_> = found
        .keys()
        .chain(expected.keys())
        .filter(|key| found.get(*key) != expected.get(*key))
        .collect();
    assert!(differing.is_empty(), "these files differ: {differing:?}");
}

impl Sandbox {
    pub fn new() -> Self {
        Sandbox(tempfile::tempdir().unwrap())
    }

    /// With a copy of the library in `out`.
    pub fn with_library() -> Self {
        let sandbox = Self::new();
        for (path, bytes) in built() {
            sandbox.write(Path::new("out").join(path), bytes);
        }
        sandbox
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap()
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.read(path)).unwrap()
    }

    /// A shell line, in which `gcnlib` is the program under test.
    pub fn command(&self, line: &str) -> Command {
        let mut path = Path::new(GCNLIB).parent().unwrap().as_os_str().to_owned();
        path.extend([":".into(), std::env::var_os("PATH").unwrap()]);
        let mut command = Command::new("bash");
        command
            .args(["-o", "pipefail", "-c", line])
            .current_dir(&self.0)
            .env("PATH", path);
        command
            .env_remove("HIP_DEVICE_LIB_PATH")
            .env_remove("ROCM_PATH");
        command
    }

    #[track_caller]
    pub fn sh(&self, line: &str) -> Finished {
        run(&mut self.command(line))
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Finished {
        self.sh(line).ok()
    }

    /// Expects a plain failure, and each of `words` in what is printed.
    #[track_caller]
    pub fn fails(&self, line: &str, words: &[&str]) {
        let finished = self.sh(line);
        let said = finished.text() + &finished.stderr;
        assert_eq!(finished.status.code(), Some(1), "{line}:\n{said}");
        assert!(finished.stderr.starts_with("gcnlib: "), "{line}:\n{said}");
        assert!(
            !["panicked", "LLVM ERROR", "PLEASE submit"]
                .iter()
                .any(|crash| said.contains(crash)),
            "{line}:\n{said}"
        );
        assert_has(&said, words);
    }
}

#[track_caller]
pub fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "'{word}' is not in:\n{text}");
    }
}
