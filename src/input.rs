//! Finding the user's IR files, and reading them where LLVM can do no harm.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use gcnlib::{Error, Ir};
use rustix::process::{Resource, Rlimit, Signal, setrlimit};
use walkdir::{DirEntry, WalkDir};

use crate::failure::Failure;

const MIB: u64 = 1 << 20;
const MOST_BYTES: u64 = 32 * MIB;
const MOST_MEMORY: u64 = 4096 * MIB;

/// The processor time in which LLVM must have read a file. Sound files take a tenth of it.
fn seconds_for(bytes: usize) -> u64 {
    3 + 10 * bytes as u64 / MIB
}

fn refusal(path: &Path, cause: impl ToString) -> Error {
    Error::Input {
        path: path.into(),
        cause: cause.to_string(),
    }
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn is_ir(path: &Path) -> bool {
    has_extension(path, "ll") || has_extension(path, "bc")
}

/// The IR files under `roots`, each once, in the order of their names. A folder among `outputs`
/// is passed over.
pub fn find(roots: &[PathBuf], outputs: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let real = |path: &Path| fs::canonicalize(path).ok();
    let outputs: Vec<_> = outputs.iter().map(|output| real(output)).collect();
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    // Editors, git and macOS keep their own files under hidden names.
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0
            || !(is_hidden(entry.path())
                || entry.file_type().is_dir() && outputs.contains(&real(entry.path())))
    };
    for root in roots {
        for entry in WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_wanted)
        {
            match entry {
                Ok(entry)
                    if !entry.file_type().is_dir()
                        && (entry.depth() == 0 || is_ir(entry.path())) =>
                {
                    found.extend(seen.insert(real(entry.path())).then(|| entry.into_path()));
                }
                Ok(_) => {}
                Err(error) => pass_over(root, error)?,
            }
        }
    }
    Ok(found)
}

/// Takes an earlier bundle at `output` out of `inputs`. Any other input there would be lost.
pub fn spare(inputs: &mut Vec<PathBuf>, output: &Path) -> Result<(), Error> {
    let Ok(real) = fs::canonicalize(output) else {
        return Ok(());
    };
    if let Some(index) = inputs
        .iter()
        .position(|input| fs::canonicalize(input).is_ok_and(|input| input == real))
    {
        read(output)?
            .bundled_for()
            .ok_or_else(|| refusal(output, "it is an input; write the bundle elsewhere"))?;
        inputs.remove(index);
    }
    Ok(())
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// A dead link that does not look like IR is of no account. Any other fault may hide a file.
fn pass_over(root: &Path, error: walkdir::Error) -> Result<(), Error> {
    let path = error.path().unwrap_or(root);
    match (error.io_error(), error.loop_ancestor()) {
        _ if error.depth() > 0 && is_hidden(path) => Ok(()),
        (Some(cause), _)
            if cause.kind() == io::ErrorKind::NotFound && error.depth() > 0 && !is_ir(path) =>
        {
            Ok(())
        }
        (_, Some(ancestor)) => Err(refusal(
            path,
            format!(
                "this symbolic link makes a loop back to {}",
                ancestor.display()
            ),
        )),
        (cause, _) => Err(refusal(
            path,
            cause.map(ToString::to_string).unwrap_or_default(),
        )),
    }
}

/// Reads a file in a child process, since corrupt input can make LLVM spin, abort or take all
/// memory.
pub fn read(path: &Path) -> Result<Ir, Error> {
    let (size, child) = run_reader(path).map_err(|error| refusal(path, error))?;
    let said = String::from_utf8_lossy(&child.stderr);
    let last_words = said
        .lines()
        .find(|line| !line.trim().is_empty())
        .unwrap_or_default();
    // What comes before the child's own account of a fault, as against LLVM's.
    let complaint = format!("gcnlib: {}: ", path.display());
    let cause = match said.split_once(&complaint) {
        _ if child.status.success() => return Ir::parse(path, &child.stdout),
        Some((_, cause)) => cause.trim_end().into(),
        _ if child.status.signal() == Some(Signal::XCPU.as_raw()) => {
            format!(
                "it is corrupt: LLVM was still reading it after {} seconds",
                seconds_for(size as usize)
            )
        }
        _ if last_words.is_empty() => "it is corrupt: LLVM's reader fails on it".into(),
        _ => format!(
            "it is corrupt or invalid: {}",
            last_words.trim_start_matches("LLVM ERROR: ")
        ),
    };
    Err(refusal(path, cause))
}

/// Gives the size of the file, and what `gcnlib print-ir` made of it.
fn run_reader(path: &Path) -> io::Result<(u64, Output)> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MOST_BYTES {
        let limit = MOST_BYTES / MIB;
        return Err(io::Error::other(format!(
            "it has {size} bytes, and the limit is {limit} MiB"
        )));
    }
    let mut reader = Command::new(env::current_exe()?);
    reader.args(["print-ir", "--"]).arg(path);
    Ok((size, reader.stdin(file).stderr(Stdio::piped()).output()?))
}

/// The child's side: prints standard input as text that is known to parse.
pub fn print_ir(name: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let mut bytes = Vec::new();
    io::stdin()
        .take(MOST_BYTES)
        .read_to_end(&mut bytes)
        .map_err(|error| refusal(name, error))?;
    for (resource, most) in [
        (Resource::Cpu, seconds_for(bytes.len())),
        (Resource::Data, MOST_MEMORY),
        (Resource::Core, 0),
    ] {
        // This fails only where the user's own limit is lower.
        _ = setrlimit(
            resource,
            Rlimit {
                current: Some(most),
                ..rustix::process::getrlimit(resource)
            },
        );
    }
    let ir = Ir::parse(name, &bytes)?;
    // Corrupt bitcode can pass the verifier and still print as nonsense.
    let ir = Ir::parse(name, ir.text().as_bytes())
        .map_err(|_| refusal(name, "it is corrupt: LLVM cannot read it back"))?;
    Ok(out.write_all(ir.text().as_bytes())?)
}
