//! The libraries that are compared.

use std::path::{Path, PathBuf};

use crate::support::clang::{bundle_flags, library_flag};
use crate::support::{library_dir, peers};

pub const NO_PEERS: &str = "the benchmark needs its peers: run ./x peers";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Contender {
    Ours,
    /// ROCm 7, the baseline.
    Rocm,
    Libclc,
}

impl Contender {
    /// A folder of files, or libclc's one file.
    pub fn library(self) -> PathBuf {
        match self {
            Self::Ours => library_dir().into(),
            Self::Rocm => peers::rocm_7().expect(NO_PEERS),
            Self::Libclc => peers::libclc().expect(NO_PEERS),
        }
    }
}

/// The flags that make clang link `library`, which is a file or a folder.
pub fn link_flags(library: &Path) -> Vec<String> {
    if library.is_file() {
        bundle_flags(library)
    } else {
        vec![library_flag(library)]
    }
}
