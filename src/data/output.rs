//! Saving arrays: checked before the run, and written whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{self, Path, PathBuf};

use gcnlib::sim::Memory;
use tempfile::NamedTempFile;

use super::npy;
use super::picture::Encoding;
use super::placed::Placed;
use crate::input::has_extension;

/// A file that an array will be saved to.
pub struct Output<'a> {
    placed: &'a Placed,
    /// As the user wrote it.
    name: &'a Path,
    /// Without symbolic links.
    path: PathBuf,
    picture: Option<Encoding>,
}

impl<'a> Output<'a> {
    /// Checks now what could go wrong after the run.
    pub fn new(placed: &'a Placed, name: &'a Path) -> Result<Output<'a>, String> {
        let refuse = |cause: &dyn ToString| cannot_write(name, cause);
        let picture = if has_extension(name, "png") {
            Some(Encoding::of(&placed.form, placed.axes).map_err(|cause| refuse(&cause))?)
        } else if has_extension(name, "npy") {
            None
        } else {
            return Err(refuse(&"its name must end in .npy or .png"));
        };
        let output = Output {
            placed,
            name,
            path: resolve(name).map_err(|error| refuse(&error))?,
            picture,
        };
        match fs::metadata(&output.path) {
            Ok(old) if !old.is_file() => Err(refuse(&"it is not a regular file")),
            Ok(old) if old.permissions().readonly() => Err(refuse(&"it is read-only")),
            _ => match output.temporary() {
                Ok(_) => Ok(output),
                Err(error) => Err(refuse(&error)),
            },
        }
    }

    /// Whether `path` is another name of this file.
    pub fn is(&self, path: &Path) -> bool {
        resolve(path).is_ok_and(|path| path == self.path)
    }

    fn temporary(&self) -> io::Result<NamedTempFile> {
        let old = fs::metadata(&self.path).ok();
        let mut builder = tempfile::Builder::new();
        builder.prefix(".gcnlib-").suffix(".part");
        builder.permissions(Permissions::from_mode(
            old.as_ref().map_or(0o666, MetadataExt::mode),
        ));
        let folder = self.path.parent().unwrap_or(&self.path);
        // Its errors would name a file that the user has never heard of.
        let file = builder.tempfile_in(folder).map_err(|error| error.kind())?;
        if let Some(old) = old {
            // A new file has the user's group, and has lost what the umask takes. Neither can
            // always be put back, as on FAT.
            _ = fchown(file.as_file(), None, Some(old.gid()));
            _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(file)
    }

    fn stage(&self, memory: &Memory) -> io::Result<NamedTempFile> {
        let array = self.placed.fetch(memory).map_err(io::Error::other)?;
        let staged = self.temporary()?;
        let mut file = BufWriter::<&File>::new(staged.as_file());
        match &self.picture {
            Some(encoding) => encoding.write(&array.bytes, &mut file)?,
            None => npy::write(&array, &mut file)?,
        }
        file.flush()?;
        drop(file);
        Ok(staged)
    }
}

/// The file that `name` stands for, which need not exist. Its folder must.
fn resolve(name: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(name) {
        // A loop of links is another error, so this ends.
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        resolved => return resolved,
    }
    let path = path::absolute(name)?;
    let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
    match fs::read_link(&path) {
        Ok(target) => resolve(&folder.join(target)),
        Err(_) => Ok(folder.join(path.file_name().unwrap_or_default())),
    }
}

fn cannot_write(name: &Path, cause: &dyn ToString) -> String {
    format!("cannot write {}: {}", name.display(), cause.to_string())
}

/// Replaces no file until all are written.
pub fn save(outputs: &[Output], memory: &Memory) -> Result<(), String> {
    let stage = |output: &Output| {
        let staged = output.stage(memory);
        staged.map_err(|error| cannot_write(output.name, &error))
    };
    let staged: Vec<_> = outputs.iter().map(stage).collect::<Result<_, _>>()?;
    for (output, staged) in outputs.iter().zip(staged) {
        let moved = staged.persist(&output.path);
        moved.map_err(|failure| cannot_write(output.name, &failure.error))?;
    }
    Ok(())
}
