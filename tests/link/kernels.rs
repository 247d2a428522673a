//! Kernels in IR that each call one function of the library, and their link.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use gcnlib::{Symbol, Target};

use crate::abi::OURS;
use crate::support::clang::{Clang, bundle_flags};
use crate::support::process::run;
use crate::support::scratch_dir;

/// A kernel for each of `symbols`, which passes its own arguments on.
pub fn kernels<'a>(symbols: impl Iterator<Item = &'a Symbol>) -> String {
    let mut ir = String::new();
    for symbol in symbols {
        let name = symbol.name();
        let abi = &OURS[symbol.name()].1;
        let args: Vec<String> = abi
            .params
            .iter()
            .enumerate()
            .map(|(index, param)| format!("{param} %a{index}"))
            .collect();
        let params: String = args.iter().map(|arg| format!(", {arg}")).collect();
        let call = format!("call {} @{name}({})", abi.result, args.join(", "));
        let body = match abi
            .result
            .trim_start_matches("signext ")
            .trim_start_matches("zeroext ")
        {
            "void" => call,
            result => format!("%r = {call}\n  store {result} %r, ptr addrspace(1) %out"),
        };
        writeln!(
            ir,
            "declare {} @{name}({}) convergent",
            abi.result,
            abi.params.join(", ")
        )
        .unwrap();
        writeln!(
            ir,
            "define amdgpu_kernel void @k{name}(ptr addrspace(1) %out{params}) convergent {{\n  \
             {body}\n  ret void\n}}"
        )
        .unwrap();
    }
    ir
}

/// What goes wrong when `clang` makes a code object of `ir` and the bitcode files in `folder`.
pub fn link(
    clang: &Clang,
    target: &Target,
    level: &str,
    folder: &Path,
    ir: &str,
) -> Option<String> {
    let files = target.file_names().into_iter();
    link_files(
        clang,
        target,
        level,
        files.map(|name| folder.join(name)),
        ir,
    )
}

/// As [`link`], with these bitcode `files` in order.
pub fn link_files(
    clang: &Clang,
    target: &Target,
    level: &str,
    files: impl Iterator<Item = PathBuf>,
    ir: &str,
) -> Option<String> {
    assert!(ir.contains("amdgpu_kernel"));
    let input = tempfile::Builder::new()
        .suffix(".ll")
        .tempfile_in(scratch_dir())
        .unwrap();
    fs::write(&input, ir).unwrap();
    let output = tempfile::NamedTempFile::new().unwrap();
    let linked = run(clang
        .command(target)
        .args(files.flat_map(|file| bundle_flags(&file)))
        .args([level, "-w", "-o"])
        .arg(output.path())
        .arg(input.path()));
    if linked.status.success() {
        return None;
    }
    // The input stays, so that the command can be run again.
    input.keep().unwrap();
    let said = linked
        .stderr
        .lines()
        .filter(|line| line.contains("error") || line.contains("on function"));
    let said: Vec<&str> = said.take(8).collect();
    Some(format!("{}\n{}", linked.command, said.join("\n")))
}
