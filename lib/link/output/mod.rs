//! Writing files.

use std::fs;
use std::path::{Path, PathBuf};

use super::Library;
use crate::error::Error;

impl Library {
    /// Writes the library under `prefix`, where `--rocm-path` finds it, and gives the folder of its bitcode files.
    pub fn install(&self, prefix: &Path) -> Result<PathBuf, Error> {
        let folder = prefix.join("amdgcn/bitcode");
        let files = self.files()?;
        fs::create_dir_all(&folder).map_err(Error::io(&folder))?;
        for file in files {
            let path = folder.join(&file.name);
            fs::write(&path, &file.bytes).map_err(Error::io(&path))?;
        }
        Ok(folder)
    }
}
