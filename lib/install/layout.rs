//! Where in a prefix the files go.

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// The folders of an installed library, relative to its prefix.
///
/// ```
/// use std::path::Path;
///
/// use gcnlib::Layout;
///
/// let layout = Layout::new("lib64", "lib64/amdgcn/bitcode")?;
/// assert_eq!(layout.package_dir(), Path::new("lib64/cmake/AMDDeviceLibs"));
/// assert_eq!(Layout::default(), Layout::new("lib", "amdgcn/bitcode")?);
/// assert!(Layout::new("lib", "../bitcode").is_err());
/// assert_eq!(layout.with_includedir("dev/include")?.header_dir(), Path::new("dev/include/gcnlib"));
/// # Ok::<(), gcnlib::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    libdir: PathBuf,
    bitcode_dir: PathBuf,
    includedir: PathBuf,
}

/// The CMake package's folder within the libdir.
pub(super) const PACKAGE: &str = "cmake/AMDDeviceLibs";

/// The headers' folder within the includedir.
const HEADERS: &str = "gcnlib";

/// How far down a later build looks for the package. It admits `lib64/rocm/llvm/lib`.
pub(super) const DEEPEST_LIBDIR: usize = 4;

/// ROCm's layout, which clang's `--rocm-path` expects.
impl Default for Layout {
    fn default() -> Self {
        Layout {
            libdir: "lib".into(),
            bitcode_dir: "amdgcn/bitcode".into(),
            includedir: "include".into(),
        }
    }
}

impl Layout {
    /// The CMake package goes under `libdir`, the bitcode files in `bitcode_dir`, and the headers
    /// under `include`.
    ///
    /// It is an error if either is not a folder inside the prefix or has a name that CMake would
    /// misread, if `libdir` is more than four folders deep, or if the package and the bitcode
    /// would lie one in the other.
    pub fn new(libdir: impl AsRef<Path>, bitcode_dir: impl AsRef<Path>) -> Result<Self, Error> {
        let includedir = Layout::default().includedir;
        Self::checked(libdir.as_ref(), bitcode_dir.as_ref(), &includedir)
    }

    /// The same with the headers under `includedir`, for which the rules of [`new`](Self::new) hold.
    /// Their folder may not overlap the package's or the bitcode's.
    pub fn with_includedir(&self, includedir: impl AsRef<Path>) -> Result<Self, Error> {
        Self::checked(&self.libdir, &self.bitcode_dir, includedir.as_ref())
    }

    fn checked(libdir: &Path, bitcode_dir: &Path, includedir: &Path) -> Result<Self, Error> {
        let refusal = |role: &str, folder: &Path, cause: &str| {
            Error::Unsupported(format!("the {role} '{}' {cause}", folder.display()))
        };
        let checked =
            |role, folder| inside_prefix(folder).map_err(|cause| refusal(role, folder, cause));
        let layout = Layout {
            libdir: checked("libdir", libdir)?,
            bitcode_dir: checked("bitcode folder", bitcode_dir)?,
            includedir: checked("includedir", includedir)?,
        };
        if layout.libdir.iter().count() > DEEPEST_LIBDIR {
            let cause = format!(
                "is more than {DEEPEST_LIBDIR} folders deep, where a later build would not find \
                 it; make its first folders part of the prefix"
            );
            return Err(refusal("libdir", &layout.libdir, &cause));
        }
        let package = layout.package_dir();
        if overlap(&package, &layout.bitcode_dir) {
            let cause = format!(
                "overlaps the CMake package's, {}; give the bitcode a folder of its own",
                package.display()
            );
            return Err(refusal("bitcode folder", &layout.bitcode_dir, &cause));
        }
        if !layout.has_default_includedir() {
            layout.check_header_dir()?;
        }
        Ok(layout)
    }

    pub(super) fn has_default_includedir(&self) -> bool {
        self.includedir == Layout::default().includedir
    }

    /// Whether the headers have a folder of their own. With the default includedir they need none.
    pub(super) fn check_header_dir(&self) -> Result<(), Error> {
        let headers = self.header_dir();
        let others = [
            ("bitcode's", &self.bitcode_dir),
            ("CMake package's", &self.package_dir()),
        ];
        match others.iter().find(|(_, folder)| overlap(&headers, folder)) {
            None => Ok(()),
            Some((whose, folder)) => Err(Error::Unsupported(format!(
                "the headers' folder '{}' overlaps the {whose}, {}; give each a folder of its own",
                headers.display(),
                folder.display()
            ))),
        }
    }

    /// The folder that CMake calls `CMAKE_INSTALL_LIBDIR`.
    pub fn libdir(&self) -> &Path {
        &self.libdir
    }

    /// The folder of the bitcode files.
    pub fn bitcode_dir(&self) -> &Path {
        &self.bitcode_dir
    }

    /// The folder of the CMake package.
    pub fn package_dir(&self) -> PathBuf {
        self.libdir.join(PACKAGE)
    }

    /// The folder that CMake calls `CMAKE_INSTALL_INCLUDEDIR`, and that a compiler is given as `-I`.
    pub fn includedir(&self) -> &Path {
        &self.includedir
    }

    /// The folder of the headers.
    pub fn header_dir(&self) -> PathBuf {
        self.includedir.join(HEADERS)
    }

    /// Each folder that a build writes.
    pub(super) fn folders(&self) -> [PathBuf; 3] {
        [
            self.bitcode_dir.clone(),
            self.header_dir(),
            self.package_dir(),
        ]
    }
}

fn overlap(a: &Path, b: &Path) -> bool {
    a.starts_with(b) || b.starts_with(a)
}

/// `folder` without `.` and `..`. An error is what is wrong with it, and the cure.
fn inside_prefix(folder: &Path) -> Result<PathBuf, &'static str> {
    let is_misread = |letter: char| letter.is_control() || r#""$;[\]"#.contains(letter);
    if folder.to_str().is_none_or(|text| text.contains(is_misread)) {
        return Err(r#"has a name that CMake would misread; use printable UTF-8 without "$;[\]"#);
    }
    let mut plain = PathBuf::new();
    for part in folder.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            Component::ParentDir => {
                return Err("leaves the prefix; choose a prefix that holds both folders");
            }
            Component::Normal(name) if name.as_encoded_bytes().starts_with(b".gcnlib-") => {
                return Err("has a name that gcnlib keeps for itself; choose another");
            }
            Component::Normal(name) => plain.push(name),
            Component::RootDir | Component::Prefix(_) => {
                return Err("is absolute; give it relative to the prefix");
            }
        }
    }
    if plain.as_os_str().is_empty() {
        return Err("is the prefix itself; name a folder inside it");
    }
    Ok(plain)
}

/// A layout as a manifest records it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Recorded {
    libdir: PathBuf,
    bitcode_dir: PathBuf,
    /// None stands for the default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    includedir: Option<PathBuf>,
}

impl Recorded {
    pub fn new(layout: &Layout) -> Self {
        Recorded {
            libdir: layout.libdir.clone(),
            bitcode_dir: layout.bitcode_dir.clone(),
            includedir: (!layout.has_default_includedir()).then(|| layout.includedir.clone()),
        }
    }

    pub fn layout(&self) -> Result<Layout, Error> {
        let default = Layout::default().includedir;
        let includedir = self.includedir.as_ref().unwrap_or(&default);
        Layout::checked(&self.libdir, &self.bitcode_dir, includedir)
    }
}
