//! Finding what earlier builds wrote in a prefix, and clearing it away.
//!
//! A prefix such as `/usr` is no place for a record of ours. So the CMake package is searched for,
//! and its manifest says where the bitcode is. Each manifest also says where its own folder lies,
//! which tells it from a user's copy and from the folder of a prefix within this one.

use std::fs;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access};

use super::file::is_same;
use super::folder::{names, remove_staging};
use super::layout::{DEEPEST_LIBDIR, Layout, PACKAGE};
use super::lock::Lock;
use super::manifest::Manifest;
use crate::error::Error;

impl Layout {
    /// The layout in which gcnlib wrote a library under `prefix`, if it did.
    pub fn find(prefix: &Path) -> Option<Layout> {
        layouts(prefix).into_iter().next()
    }
}

/// There are several only after a killed build, or an install that was copied over another.
fn layouts(prefix: &Path) -> Vec<Layout> {
    let default = Layout::default();
    let mut folders = packages(prefix, DEEPEST_LIBDIR);
    folders.push(prefix.join(default.bitcode_dir()));
    let mut layouts = Vec::new();
    for layout in folders.iter().filter_map(|it| layout_of(it, prefix)) {
        if !layouts.contains(&layout) {
            layouts.push(layout);
        }
    }
    layouts
}

/// The CMake packages of libdirs that lie at most `depth` below `folder`. Only a libdir itself may
/// be a link, so the search cannot stray.
fn packages(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(kind) = entry.file_type() else {
            continue;
        };
        let package = entry.path().join(PACKAGE);
        if !kind.is_file() && package.is_dir() {
            found.push(package);
        }
        if kind.is_dir() && depth > 1 {
            found.extend(packages(&entry.path(), depth - 1));
        }
    }
    found.sort();
    found
}

/// The layout that `folder` was written in, if it was written as a part of `prefix`.
fn layout_of(folder: &Path, prefix: &Path) -> Option<Layout> {
    let layout = Manifest::read(folder).ok()?.layout()?;
    let is_in_place = (layout.folders().iter()).any(|it| is_same(folder, &prefix.join(it)));
    is_in_place.then_some(layout)
}

/// Folders of a prefix that hold our files, and that the new layout has no use for.
pub(super) struct Abandoned {
    /// Its real path, as the others are.
    prefix: PathBuf,
    folders: Vec<PathBuf>,
}

impl Abandoned {
    /// Those of the bitcode, of the headers and of the package.
    pub fn find(prefix: &Path, new: &Layout) -> Result<[Self; 3], Error> {
        // An empty prefix is the current folder.
        let prefix = &Path::new(".").join(prefix);
        let real = prefix.canonicalize().map_err(Error::write(prefix))?;
        let earlier = layouts(prefix);
        let kept = new.folders().map(|it| prefix.join(it));
        let among = |part: fn(&Layout) -> Option<PathBuf>| {
            let mut folders: Vec<_> = earlier
                .iter()
                .filter_map(|layout| prefix.join(part(layout)?).canonicalize().ok())
                // Beyond a link out of the prefix may lie the files of another.
                .filter(|folder| folder.starts_with(&real))
                .filter(|folder| layout_of(folder, prefix).is_some())
                .filter(|folder| !kept.iter().any(|kept| is_same(kept, folder)))
                .collect();
            folders.sort();
            folders.dedup();
            for folder in &folders {
                access(folder, Access::WRITE_OK)
                    .map_err(|cause| Error::write(folder)(cause.into()))?;
            }
            let prefix = real.clone();
            Ok(Abandoned { prefix, folders })
        };
        Ok([
            among(|layout| Some(layout.bitcode_dir().into()))?,
            among(|layout| {
                layout
                    .check_header_dir()
                    .is_ok()
                    .then(|| layout.header_dir())
            })?,
            among(|layout| Some(layout.package_dir()))?,
        ])
    }

    /// Removes the files that are as we wrote them, and the folders that this leaves empty.
    pub fn clear(self) -> Result<(), Error> {
        for folder in &self.folders {
            let manifest = Manifest::read(folder)?;
            let names = names(folder).map_err(Error::io(folder))?;
            let ours = names
                .iter()
                .filter_map(|name| name.to_str())
                .filter(|name| manifest.owns(folder, name));
            // The manifest goes last, so that the next build can finish after a kill.
            for path in ours.chain([Manifest::NAME]).map(|name| folder.join(name)) {
                fs::remove_file(&path).map_err(Error::write(&path))?;
            }
            remove_staging(folder);
            Lock::remove_unheld(folder);
            for inside in folder.ancestors().take_while(|it| *it != self.prefix) {
                _ = fs::remove_dir(inside);
            }
        }
        Ok(())
    }
}
