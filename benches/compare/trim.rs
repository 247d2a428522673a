//! Libraries cut down to what the probes call. Clang makes the same code from them, and most of a
//! probe's time would otherwise go to reading symbols.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use gcnlib::{Gpu, Target};
use rayon::prelude::*;
use tempfile::TempDir;

use crate::cache::kept;
use crate::probes::Probe;
use crate::support::clang::Clang;
use crate::support::process::run;

/// A library, and a copy that holds only what some probes call.
pub struct Trimmed {
    pub whole: PathBuf,
    pub cut: PathBuf,
    _folder: TempDir,
}

fn called_by(probe: &Probe) -> Vec<String> {
    let mut flags = vec!["-nogpulib", "-O0", "-S", "-emit-llvm"];
    flags.extend(probe.flags.iter().map(String::as_str));
    let ir = kept((&probe.source, &flags), || {
        let target = Target::new(Gpu::default());
        let compiled = Clang::debian(22).compile(&target, &probe.source, &flags);
        compiled.ok().text()
    });
    ir.lines()
        .filter_map(|line| line.strip_prefix("declare ")?.split_once(" @"))
        .filter_map(|(_, rest)| rest.split('(').next())
        .filter(|name| !name.starts_with("llvm."))
        .map(String::from)
        .collect()
}

/// The text of a module that refers to every function that `probes` call.
fn roots(probes: &[&Probe]) -> String {
    let names: BTreeSet<String> = probes
        .par_iter()
        .flat_map_iter(|probe| called_by(probe))
        .collect();
    let declarations: String = names
        .iter()
        .map(|name| format!("declare void @{name}()\n"))
        .collect();
    let uses: Vec<String> = names.iter().map(|name| format!("ptr @{name}")).collect();
    format!(
        "{declarations}@roots = global [{} x ptr] [{}]",
        uses.len(),
        uses.join(", ")
    )
}

impl Trimmed {
    /// `whole` is a folder of files, or one file.
    pub fn new(whole: PathBuf, probes: &[&Probe]) -> Trimmed {
        let folder = tempfile::tempdir().unwrap();
        let roots_file = folder.path().join("roots.ll");
        fs::write(&roots_file, roots(probes)).unwrap();
        let trim = |from: &Path, to: &Path| {
            let mut link = Command::new("llvm-link-22");
            link.arg("--only-needed").args([&roots_file, from]);
            run(link.arg("-o").arg(to)).ok();
        };

        let cut = folder.path().join("library");
        if whole.is_file() {
            trim(&whole, &cut);
        } else {
            fs::create_dir(&cut).unwrap();
            for file in fs::read_dir(&whole).unwrap().map(Result::unwrap) {
                if file.path().is_file() {
                    fs::copy(file.path(), cut.join(file.file_name())).unwrap();
                }
            }
            trim(&whole.join("opencl.bc"), &cut.join("opencl.bc"));
        }
        Trimmed {
            whole,
            cut,
            _folder: folder,
        }
    }
}
