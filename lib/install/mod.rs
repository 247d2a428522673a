//! Writing files, so that a failure, a kill or a second writer never leaves a partial one under a
//! real name.

mod earlier;
mod file;
mod folder;
mod headers;
mod layout;
mod lock;
mod manifest;
mod package;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use earlier::Abandoned;
use file::Contents;
pub(crate) use file::write_file;
pub(crate) use folder::Foreign;
use folder::Staged;
pub use layout::Layout;
use lock::Lock;
use manifest::Manifest;
use package::cmake_package;

use crate::error::Error;

/// Release 0.1.0 did not write this file, and served a folder that held ROCm's. Such a folder keeps it.
const SANITIZER: &str = "asanrtl.bc";

/// Writes `bitcode`, the headers and the CMake package under `prefix`, and gives the folder of the
/// bitcode.
pub(crate) fn write_prefix(
    prefix: &Path,
    layout: &Layout,
    mut bitcode: Contents,
    has_software_images: bool,
    foreign: Foreign,
) -> Result<PathBuf, Error> {
    let bitcode_folder = prefix.join(layout.bitcode_dir());
    let package_folder = prefix.join(layout.package_dir());
    let header_folder = prefix.join(layout.header_dir());
    let headers = headers::contents();

    let _locks = Lock::take(prefix, &bitcode_folder)?;
    if foreign == Foreign::Refuse && has_foreign_sanitizer(&bitcode_folder, &bitcode, layout)? {
        bitcode.retain(|(name, _)| name != SANITIZER);
    }
    let package = cmake_package(&bitcode, has_software_images, layout);
    // Whatever can fail for want of room or rights does so before anything is replaced.
    let [old_bitcode, old_headers, old_package] = Abandoned::find(prefix, layout)?;
    let staged_bitcode = Staged::new(&bitcode_folder, &bitcode, layout, foreign)?;
    let staged_package = Staged::new(&package_folder, &package, layout, foreign)?;
    let staged_headers = (layout.check_header_dir())
        .and_then(|()| Staged::new(&header_folder, &headers, layout, foreign));
    // Release 0.1.0 had no headers. A build that it served must not fail for want of a place for them.
    let are_headers_optional = layout.has_default_includedir() && !has_software_images;
    let staged_headers = match staged_headers {
        Err(error) if are_headers_optional && leaves_no_place(&error) => None,
        staged => Some(staged?),
    };
    staged_bitcode.commit()?;
    // Only the old package says where the other old folders are, so it outlasts them.
    if let Some(staged_headers) = staged_headers {
        staged_headers.commit()?;
        old_headers.clear()?;
    }
    old_bitcode.clear()?;
    staged_package.commit()?;
    old_package.clear()?;
    Ok(bitcode_folder)
}

fn has_foreign_sanitizer(folder: &Path, new: &Contents, layout: &Layout) -> Result<bool, Error> {
    if folder.join(SANITIZER).symlink_metadata().is_err() {
        return Ok(false);
    }
    let ours = Manifest::read(folder)?.union(&Manifest::of(new, layout));
    Ok(!ours.owns(folder, SANITIZER))
}

/// Whether a folder is forbidden, or its name is taken.
fn leaves_no_place(error: &Error) -> bool {
    match error {
        Error::Write { cause, .. } | Error::Io { cause, .. } => matches!(
            cause.kind(),
            ErrorKind::PermissionDenied
                | ErrorKind::ReadOnlyFilesystem
                | ErrorKind::NotADirectory
                | ErrorKind::AlreadyExists
        ),
        Error::Unsupported(_) => true,
        _ => false,
    }
}

pub(crate) fn foreign_files(folder: &Path) -> Result<Vec<String>, Error> {
    let manifest = Manifest::read(folder)?;
    let names = folder::names(folder).map_err(Error::io(folder))?;
    let bitcode = names
        .into_iter()
        .filter_map(|name| name.into_string().ok())
        .filter(|name| name.ends_with(".bc"));
    Ok(bitcode
        .filter(|name| !manifest.owns(folder, name))
        .collect())
}

#[cfg(test)]
mod tests;
