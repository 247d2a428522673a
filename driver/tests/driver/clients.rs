//! Programs that were written for other drivers, unchanged.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::driver;
use crate::support::peers::optional;
use crate::support::process::run;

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

/// Runs a script of this suite on the driver, in a folder of its own. It judges the results itself.
fn passes(mut python: Command, script: &str, args: &[&str], checks: &str) {
    let folder = tempfile::tempdir().unwrap();
    python.arg(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests")
            .join(script),
    );
    python.args(args).current_dir(&folder).envs([
        ("OCL_ICD_VENDORS", driver()),
        ("GCNLIB_CHECK", checks.into()),
        ("GCNLIB_LOG", folder.path().join("launches.log")),
        ("XDG_CACHE_HOME", folder.path().into()),
        ("XDG_CONFIG_HOME", folder.path().into()),
    ]);
    let finished = run(&mut python);
    print!("{}", finished.text());
    finished.ok();
}

#[test]
#[ignore = "slow: ./x test-long runs it"]
fn opencv_computes_what_its_cpu_code_does() {
    if let Some(python) = installed("OpenCV", PYTHON, &["-c", "import cv2"]) {
        passes(python, "opencv.py", &[], "");
    }
}

/// Its `Canny` does have a data race.
#[test]
#[ignore = "slow: ./x test-long runs it"]
fn opencv_uses_no_unwritten_local_memory() {
    if let Some(python) = installed("OpenCV", PYTHON, &["-c", "import cv2"]) {
        passes(python, "opencv.py", &[], "unwritten");
    }
}

fn darktable(args: &[&str], checks: &str) {
    // Even `darktable-cli --version` makes folders in the user's home.
    let has_darktable = installed("darktable", "sh", &["-c", "command -v darktable-cli"]).is_some();
    let python = installed("NumPy", PYTHON, &["-c", "import numpy"]);
    if let Some(python) = python.filter(|_| has_darktable) {
        passes(python, "darktable.py", args, checks);
    }
}

#[test]
#[ignore = "slow: ./x test-long runs it"]
fn darktable_exports_what_its_cpu_code_does() {
    darktable(&[], "");
}

#[test]
#[ignore = "slow: ./x test-long runs it"]
fn darktable_exports_the_same_with_software_images() {
    darktable(&["--software-images"], "");
}

#[test]
#[ignore = "slow: ./x test-long runs it"]
fn darktable_draws_no_report_from_the_checks() {
    darktable(&[], "all");
}
