//! Programs that were written for other drivers, unchanged.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::peers::optional;
use crate::process::run;
use crate::session::driver;

/// Debian's packages are for this one.
const PYTHON: &str = "/usr/bin/python3";

/// The program, if it runs with these arguments.
fn installed(peer: &str, program: &str, trial: &[&str]) -> Option<Command> {
    let output = Command::new(program).args(trial).output();
    let runs = output.is_ok_and(|output| output.status.success());
    optional(peer, runs.then(|| Command::new(program)))
}

#[test]
fn only_the_loaders_way_in_is_exported() {
    let mut nm = Command::new("nm");
    nm.args(["--dynamic", "--defined-only", "--just-symbols"]);
    let symbols = run(nm.arg(driver())).ok().text();
    assert_eq!(symbols, "clGetExtensionFunctionAddress\n");
}

#[test]
fn clinfo_gets_an_answer_to_every_query() {
    let Some(mut clinfo) = installed("clinfo", "clinfo", &["--version"]) else {
        return;
    };
    let text = run(clinfo.env("OCL_ICD_VENDORS", driver())).ok().text();
    assert!(text.contains("gcnlib CPU model of gfx1100"), "{text}");
    assert!(
        !text.contains("error") && !text.contains("mismatch"),
        "{text}"
    );
}

/// PoCL brings another LLVM into the process.
#[test]
fn pyopencl_computes_what_numpy_and_pocl_do() {
    let pocl = Path::new("/etc/OpenCL/vendors/pocl.icd");
    let python = installed("pyopencl", PYTHON, &["-c", "import pyopencl, mako"]);
    let (Some(mut python), Some(pocl)) = (python, optional("PoCL", fs::read(pocl).ok())) else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("pocl.icd"), pocl).unwrap();
    fs::write(
        folder.join("gcnlib.icd"),
        format!("{}\n", driver().display()),
    )
    .unwrap();
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/arrays.py"));
    python
        .env("OCL_ICD_VENDORS", folder)
        .env("XDG_CACHE_HOME", folder);
    let text = run(&mut python).ok().text();
    assert_eq!(
        text,
        "gcnlib CPU model: ok\nPortable Computing Language: ok\n"
    );
}
