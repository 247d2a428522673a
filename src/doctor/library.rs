//! The library under examination.

use std::path::{Path, PathBuf};
use std::{env, fs};

use gcnlib::{Gpu, Library};

use crate::commands::quoted;
use crate::{Failure, input};

pub enum Subject {
    /// A prefix that `build` wrote.
    Prefix(PathBuf),
    /// A file that `bundle` wrote, and the flags that it records.
    Bundle { path: PathBuf, flags: Vec<String> },
    /// Whatever clang finds with no flag.
    Default,
}

const BITCODE: &str = "amdgcn/bitcode";

impl Subject {
    pub fn new(given: Option<PathBuf>) -> Result<Self, Failure> {
        let here = || Some(PathBuf::from("out")).filter(|out| out.join(BITCODE).is_dir());
        match given.or_else(here) {
            None => Ok(Subject::Default),
            Some(path) if path.is_file() => Self::bundle(path),
            Some(path) if path.join(BITCODE).is_dir() => Ok(Subject::Prefix(path)),
            Some(path) => Err(Failure::Message(not_a_prefix(&path))),
        }
    }

    fn bundle(path: PathBuf) -> Result<Self, Failure> {
        match input::read(&path)?.bundled_for() {
            Some(flags) => Ok(Subject::Bundle { flags, path }),
            None => Err(Failure::Message(format!("{} is not a bundle; `gcnlib bundle` writes one", path.display()))),
        }
    }

    /// The flags that choose the GPU and the library.
    pub fn flags(&self, gpu: Option<Gpu>) -> Result<Vec<String>, Failure> {
        let cpu = format!("-mcpu={}", gpu.unwrap_or_default());
        let plain = vec!["--target=amdgcn-amd-amdhsa".to_string(), cpu.clone()];
        match self {
            Subject::Default => Ok(plain),
            Subject::Prefix(prefix) => Ok([plain, vec![format!("--rocm-path={}", prefix.display())]].concat()),
            Subject::Bundle { path, flags } if gpu.is_some() && !flags.contains(&cpu) => {
                Err(Failure::Message(format!(
                    "{} was made for {}, and would give wrong code with {cpu}; make a bundle for each GPU",
                    path.display(),
                    flags.join(" ")
                )))
            }
            Subject::Bundle { path, flags } => {
                let link = ["-nogpulib", "-Xclang", "-mlink-builtin-bitcode", "-Xclang", &path.to_string_lossy()];
                Ok([&flags[..], &link.map(String::from)].concat())
            }
        }
    }

    /// Why clang finds no library, or no file for the GPU, and the cure.
    pub fn explain_absence(&self, gpu: Gpu, complaint: &str) -> String {
        match (self, diversion()) {
            (_, Some(variable)) => format!("{complaint}\nIt looks only where {variable} says: unset that"),
            (Subject::Prefix(prefix), _) => {
                let mut wanted = gcnlib::Target::new(gpu).file_names();
                wanted.retain(|name| !prefix.join(BITCODE).join(name).is_file());
                let lack = match wanted.is_empty() {
                    true => complaint.into(),
                    false => {
                        format!("{} lacks {}, which {gpu} needs", prefix.join(BITCODE).display(), wanted.join(", "))
                    }
                };
                format!("{lack}\nRun: gcnlib build -o {}", quoted(prefix))
            }
            _ => format!(
                "the library was not found, or has no file for {gpu}\nRun `gcnlib build`, and give clang --rocm-path=out"
            ),
        }
    }

    /// Checks that the files which clang chose are the ones meant, and gives their folder.
    pub fn check_linked(&self, files: &[PathBuf]) -> Result<PathBuf, String> {
        let folder = files.first().and_then(|file| file.parent()).ok_or("it links no device library")?;
        if let Subject::Prefix(prefix) = self
            && fs::canonicalize(folder).ok() != fs::canonicalize(prefix.join(BITCODE)).ok()
        {
            let unset = diversion().map(|variable| format!(", or unset {variable}")).unwrap_or_default();
            return Err(format!(
                "it finds another library first, in {}\nGive it --rocm-device-lib-path={}{unset}",
                folder.display(),
                quoted(&prefix.join(BITCODE))
            ));
        }
        let mut foreign = Library::foreign_files(folder).map_err(|error| error.to_string())?;
        foreign.retain(|name| files.contains(&folder.join(name)));
        let folder_name = folder.display();
        match self {
            _ if foreign.is_empty() => Ok(folder.into()),
            Subject::Prefix(prefix) => Err(format!(
                "these files in {folder_name} are another library's, or are damaged: {}\n\
                 To replace them, run: gcnlib build --force -o {}",
                foreign.join(", "),
                quoted(prefix)
            )),
            _ => Err(format!(
                "it finds another library first, in {folder_name}\nRun `gcnlib build`, and give clang --rocm-path=out"
            )),
        }
    }
}

/// The variable that overrules `--rocm-path`, if it is set.
fn diversion() -> Option<&'static str> {
    Some("HIP_DEVICE_LIB_PATH").filter(|variable| env::var_os(variable).is_some_and(|value| !value.is_empty()))
}

fn not_a_prefix(path: &Path) -> String {
    let lead = format!("library not found: there is no {}", path.join(BITCODE).display());
    let near = [Some(path.join("lib")), path.parent().map(Into::into), path.ancestors().nth(2).map(Into::into)];
    match near.into_iter().flatten().find(|near: &PathBuf| path.is_dir() && near.join(BITCODE).is_dir()) {
        Some(near) => format!("{lead}\nThe prefix, for doctor and for --rocm-path, is {}", quoted(&near)),
        None => format!("{lead}\nRun: gcnlib build -o {}", quoted(path)),
    }
}
