//! Writing files, so that a failure, a kill or a second writer never leaves a partial one under a real name.

mod folder;
mod lock;
mod manifest;

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use folder::{Foreign, Staged};
use lock::Lock;
use manifest::Manifest;

use super::Library;
use crate::error::Error;

/// The names and contents of the files of one folder.
type Contents = Vec<(String, Vec<u8>)>;

impl Library {
    /// Writes the library and its CMake package under `prefix`, where `--rocm-path` and `find_package` find them, and
    /// gives the folder of the bitcode files.
    ///
    /// Other people's files stay. It is an error if one of them has the name of one of ours.
    pub fn install(&self, prefix: &Path) -> Result<PathBuf, Error> {
        self.write(prefix, Foreign::Refuse)
    }

    /// As [`install`](Self::install), but replaces any file that has the name of one of ours.
    pub fn force_install(&self, prefix: &Path) -> Result<PathBuf, Error> {
        self.write(prefix, Foreign::Replace)
    }

    /// The names of the bitcode files in `folder` that gcnlib did not write, or that have changed since.
    pub fn foreign_files(folder: &Path) -> Result<Vec<String>, Error> {
        let manifest = Manifest::read(folder)?;
        let names = folder::names(folder).map_err(Error::io(folder))?;
        let bitcode = names.into_iter().filter_map(|name| name.into_string().ok()).filter(|name| name.ends_with(".bc"));
        Ok(bitcode.filter(|name| !manifest.owns(folder, name)).collect())
    }

    fn write(&self, prefix: &Path, foreign: Foreign) -> Result<PathBuf, Error> {
        let bitcode: Contents = self.files()?.into_iter().map(|file| (file.name, file.bytes)).collect();
        let package = cmake_package(&bitcode);
        let folders = [(prefix.join("amdgcn/bitcode"), bitcode), (prefix.join("lib/cmake/AMDDeviceLibs"), package)];

        let _lock = Lock::take(&folders[0].0)?;
        // Whatever can fail for want of room or rights does so before anything is replaced.
        let staged = folders.iter().map(|(folder, contents)| Staged::new(folder, contents, foreign));
        staged.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Staged::commit)?;
        Ok(folders[0].0.clone())
    }
}

fn cmake_package(bitcode: &Contents) -> Contents {
    let targets: Vec<_> = bitcode.iter().map(|(name, _)| name.trim_end_matches(".bc")).collect();
    let config = include_str!("../../../cmake/AMDDeviceLibsConfig.cmake.in");
    vec![
        ("AMDDeviceLibsConfig.cmake".into(), config.replace("@TARGETS@", &targets.join("\n  ")).into()),
        ("GcnlibCodeObject.cmake".into(), include_str!("../../../cmake/GcnlibCodeObject.cmake").into()),
    ]
}

/// Writes one file, whole or not at all. A link is followed, and a device or a pipe is written to as it is.
pub(super) fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    if !folder.exists() {
        fs::create_dir_all(folder)?;
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix(".gcnlib-").suffix(".part").permissions(Permissions::from_mode(0o666));
    // Its errors would name a temporary file that the user has never heard of.
    let mut file = builder.tempfile_in(folder).map_err(|error| error.kind())?;
    file.as_file_mut().write_all(bytes)?;
    file.persist(path).map(drop).map_err(|error| error.error)
}
