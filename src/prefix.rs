//! A prefix with its folders, and the words that name it to clang and to `gcnlib build`.

use std::fs;
use std::path::{Path, PathBuf};

use gcnlib::Layout;

use crate::report::quoted;

/// The file that clang links for `-fsanitize=address`.
pub const SANITIZER: &str = "asanrtl.bc";

pub struct Prefix {
    pub path: PathBuf,
    pub layout: Layout,
}

impl Prefix {
    /// What gcnlib wrote at `path`, if it wrote anything.
    pub fn built(path: &Path) -> Option<Prefix> {
        Some(Prefix {
            path: path.into(),
            layout: Layout::find(path)?,
        })
    }

    /// What gcnlib wrote at `path`, or else ROCm's layout there.
    pub fn at(path: &Path) -> Prefix {
        Self::built(path).unwrap_or_else(|| Prefix {
            path: path.into(),
            layout: Layout::default(),
        })
    }

    pub fn bitcode(&self) -> PathBuf {
        self.path.join(self.layout.bitcode_dir())
    }

    /// As its CMake package says, which also holds if the bitcode is lost.
    pub fn has_software_images(&self) -> bool {
        let package = self.path.join(self.layout.package_dir());
        fs::read_to_string(package.join("AMDDeviceLibsConfig.cmake"))
            .is_ok_and(|text| text.contains("set(GCNLIB_HAS_SOFTWARE_IMAGES TRUE)"))
    }

    pub fn suits_rocm_path(&self) -> bool {
        self.layout.bitcode_dir() == Layout::default().bitcode_dir()
    }

    /// The flag that makes clang link this library, and its value.
    pub fn clang_flag(&self) -> (&'static str, PathBuf) {
        if self.suits_rocm_path() {
            ("--rocm-path", self.path.clone())
        } else {
            ("--rocm-device-lib-path", self.bitcode())
        }
    }

    /// The flags with which `build` writes this library again.
    pub fn build_flags(&self) -> String {
        match self.has_software_images() {
            true => self.folder_flags() + " --software-images",
            false => self.folder_flags(),
        }
    }

    /// The flags with which `build` writes these folders.
    pub fn folder_flags(&self) -> String {
        let mut flags = format!("-o {}", quoted(&self.path));
        if !self.suits_rocm_path() {
            flags += &format!(" --bitcode-dir {}", quoted(self.layout.bitcode_dir()));
        }
        if self.layout.libdir() != Layout::default().libdir() {
            flags += &format!(" --libdir {}", quoted(self.layout.libdir()));
        }
        if self.layout.includedir() != Layout::default().includedir() {
            flags += &format!(" --includedir {}", quoted(self.layout.includedir()));
        }
        flags
    }
}
