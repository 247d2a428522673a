//! The library under examination.

use std::path::{Path, PathBuf};
use std::{env, fs};

use gcnlib::{Gpu, Target};

use super::origin::{Found, Origin};
use crate::args::BITCODE;
use crate::failure::Failure;
use crate::input;
use crate::prefix::{Prefix, SANITIZER};
use crate::report::{bundle_flags, quoted};

pub enum Subject {
    /// A prefix that `build` wrote.
    Prefix(Prefix),
    /// A file that `bundle` wrote, and the target that it records.
    Bundle { path: PathBuf, target: Target },
    /// Whatever clang finds with no flag.
    Default,
}

/// The cure that leaves another library as it is.
pub const BUILD_BESIDE: &str = "To use gcnlib, run `gcnlib build -o PREFIX` with a new folder, and give clang --rocm-path=PREFIX";

impl Subject {
    pub fn new(given: Option<PathBuf>) -> Result<Self, Failure> {
        let prefix = Prefix::at(given.as_deref().unwrap_or(Path::new("out")));
        match given {
            _ if prefix.bitcode().is_dir() => Ok(Subject::Prefix(prefix)),
            None => Ok(Subject::Default),
            Some(path) if path.is_file() => Self::bundle(path),
            Some(_) => Err(Failure::Message(not_a_prefix(&prefix))),
        }
    }

    fn bundle(path: PathBuf) -> Result<Self, Failure> {
        match input::read(&path)?.bundle_target() {
            Some(target) => Ok(Subject::Bundle { path, target }),
            None => Err(Failure::Message(format!(
                "{} is not a bundle; `gcnlib bundle` writes one",
                path.display()
            ))),
        }
    }

    /// What to compile for. `asked` is the user's choice, if there is one.
    pub fn target(&self, asked: Option<Target>) -> Result<Target, Failure> {
        match (self, asked) {
            // The library's code is the same with and without a setting such as xnack.
            (Subject::Bundle { path, target }, Some(asked)) if asked.gpu != target.gpu => {
                Err(Failure::Message(format!(
                    "{} was made for {}, and would give wrong code with -mcpu={}; \
                     make a bundle for each GPU",
                    path.display(),
                    target.clang_flags().join(" "),
                    asked.gpu
                )))
            }
            (Subject::Bundle { target, .. }, _) => Ok(*target),
            _ => Ok(asked.unwrap_or(Target::new(Gpu::default()))),
        }
    }

    /// The flags that choose the GPU and the library for OpenCL.
    pub fn flags(&self, target: &Target) -> Vec<String> {
        let mut flags = target.clang_flags();
        if let Subject::Bundle { path, .. } = self {
            flags.extend(bundle_flags(&path.to_string_lossy()).map(String::from));
            return flags;
        }
        // Each clang keeps its default version, unless the GPU needs the newest.
        flags.retain(|flag| !flag.starts_with("-mcode-object-version"));
        if let Subject::Prefix(prefix) = self {
            let (flag, value) = prefix.clang_flag();
            flags.push(format!("{flag}={}", value.display()));
        }
        if target.gpu.is_generic() {
            flags.push("-mcode-object-version=6".into());
        }
        flags
    }

    /// Why clang finds no library, or no file for the GPU, and the cure.
    pub fn explain_absence(&self, gpu: Gpu, complaint: &str) -> String {
        match (self, self.diversion()) {
            (_, Some(variable)) => {
                format!("{complaint}\nIt looks only where {variable} says: unset that")
            }
            (Subject::Prefix(prefix), _) => {
                let folder = prefix.bitcode();
                let mut wanted = Target::new(gpu).file_names();
                let found = Found::new(&folder, wanted.clone())
                    .ok()
                    .filter(|found| found.owner().is_some());
                wanted.retain(|name| !folder.join(name).is_file());
                let place = found
                    .as_ref()
                    .map_or(folder.display().to_string(), Found::to_string);
                let lack = match wanted.is_empty() {
                    true => complaint.into(),
                    false => format!("{place} lacks {}, which {gpu} needs", wanted.join(", ")),
                };
                match found {
                    Some(_) => format!("{lack}\n{BUILD_BESIDE}"),
                    None => format!("{lack}\nRun: gcnlib build {}", prefix.build_flags()),
                }
            }
            _ => format!(
                "the library was not found, or has no file for {gpu}\nRun `gcnlib build`, and \
                 give clang --rocm-path=out"
            ),
        }
    }

    /// Clang sanitizes only with `xnack+`, and only against a folder of files.
    pub fn may_sanitize(&self, target: &Target) -> bool {
        target.xnack == Some(true) && !matches!(self, Subject::Bundle { .. })
    }

    /// Earlier releases wrote no file for the sanitizer, and clang does not name what it misses.
    pub fn check_sanitizer(&self) -> Result<(), String> {
        match self {
            Subject::Prefix(prefix) if !prefix.bitcode().join(SANITIZER).is_file() => Err(format!(
                "{} lacks {SANITIZER}, which -fsanitize=address needs\nRun: gcnlib build {}",
                prefix.bitcode().display(),
                prefix.build_flags()
            )),
            _ => Ok(()),
        }
    }

    /// Checks that the files which clang chose are the ones meant, and says whose they are.
    pub fn check_linked(&self, files: &[PathBuf]) -> Result<Found, String> {
        let folder = files
            .first()
            .and_then(|file| file.parent())
            .ok_or("it links no device library")?;
        let names = files
            .iter()
            .filter_map(|file| Some(file.file_name()?.to_string_lossy().into_owned()));
        let found = Found::new(folder, names)?;
        let damaged = found.names(Origin::Damaged).join(", ");
        match self {
            Subject::Prefix(prefix)
                if fs::canonicalize(folder).ok() != fs::canonicalize(prefix.bitcode()).ok() =>
            {
                let unset = self
                    .diversion()
                    .map(|variable| format!(", or unset {variable}"))
                    .unwrap_or_default();
                Err(format!(
                    "it finds another library first, in {found}\nGive it \
                     --rocm-device-lib-path={}{unset}",
                    quoted(&prefix.bitcode())
                ))
            }
            Subject::Default if found.is_foreign() => Err(format!(
                "it finds another library first, in {found}\n{BUILD_BESIDE}"
            )),
            _ if damaged.is_empty() => Ok(found),
            Subject::Prefix(prefix) => Err(format!(
                "these files in {found} have changed since gcnlib wrote them, or are damaged: \
                 {damaged}\n\
                 To replace them, run: gcnlib build --force {}",
                prefix.build_flags()
            )),
            _ => Err(format!(
                "these files in {found} have changed, or are damaged: {damaged}\n{BUILD_BESIDE}"
            )),
        }
    }

    /// The variable that overrules `--rocm-path`, if it is set and has a say.
    fn diversion(&self) -> Option<&'static str> {
        if matches!(self, Subject::Prefix(prefix) if !prefix.suits_rocm_path()) {
            return None;
        }
        Some("HIP_DEVICE_LIB_PATH")
            .filter(|variable| env::var_os(variable).is_some_and(|value| !value.is_empty()))
    }
}

fn not_a_prefix(prefix: &Prefix) -> String {
    let path = &prefix.path;
    let lead = format!(
        "library not found: there is no {}",
        prefix.bitcode().display()
    );
    if path.join("ocml.bc").is_file() && !path.ends_with(BITCODE) {
        return format!(
            "{lead}\nThis is the folder of the bitcode: give doctor the prefix that holds it"
        );
    }
    let near = [
        Some(path.join("lib")),
        path.parent().map(Into::into),
        path.ancestors().nth(2).map(Into::into),
    ];
    match near
        .into_iter()
        .flatten()
        .find(|near: &PathBuf| path.is_dir() && near.join(BITCODE).is_dir())
    {
        Some(near) => format!(
            "{lead}\nThe prefix, for doctor and for --rocm-path, is {}",
            quoted(&near)
        ),
        None => format!("{lead}\nRun: gcnlib build {}", prefix.build_flags()),
    }
}
