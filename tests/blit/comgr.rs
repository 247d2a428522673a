//! The real comgr and hipRTC, through the programs and the commands of docs/runtime.md.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::program::{OPTIONS, Pieces, check_kernels};
use crate::support::object::{Symbols, symbols};
use crate::support::process::{Finished, run};
use crate::support::{gpu, library_dir, manual, peers};

const MANUAL: &str = include_str!("../../docs/runtime.md");

/// Which device library comgr is left to use.
#[derive(Clone, Copy)]
enum Files {
    Ours,
    Embedded,
}

/// A folder in which a recipe of the manual has run.
struct Recipe(TempDir);

impl Recipe {
    /// Runs the first block of commands under `heading`, as from the root of a checkout.
    fn follow(heading: &str, prefixes: &[(&str, PathBuf)]) -> Recipe {
        let commands = manual::commands(MANUAL, heading);
        let recipe = Recipe(tempfile::tempdir().unwrap());
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
        symlink(examples, recipe.path("examples")).unwrap();
        symlink(
            library_dir().ancestors().nth(2).unwrap(),
            recipe.path("out"),
        )
        .unwrap();
        let mut shell = recipe.command(Path::new("bash"), Files::Embedded);
        shell.args(["-euo", "pipefail", "-c", commands]);
        let finished = run(shell.envs(prefixes.iter().cloned())).ok();
        assert_eq!(finished.stderr, "");
        recipe
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn command(&self, program: &Path, files: Files) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0);
        match files {
            Files::Ours => command.env("HIP_DEVICE_LIB_PATH", library_dir()),
            Files::Embedded => command.env_remove("HIP_DEVICE_LIB_PATH"),
        };
        command
    }

    /// Builds `source` to `built.hsaco`, with the runtime's options.
    fn comgr(&self, files: Files, gpu: &str, source: &str) -> Finished {
        fs::write(self.path("source.cl"), source).unwrap();
        let mut comgr = self.command(&self.path("comgr"), files);
        run(comgr.args([gpu, "source.cl", "built.hsaco"]).args(OPTIONS))
    }
}

/// Whether a code object has one of the functions that only our files call.
fn has_our_code(code_object: &[u8]) -> bool {
    let defined = symbols(Symbols::Defined, code_object);
    defined.iter().any(|name| name.starts_with("__gcnlib_"))
}

fn undefined(failed: &Finished) -> Vec<&str> {
    assert!(!failed.status.success());
    let lines = failed.stderr.lines();
    let names = lines.filter_map(|line| line.split_once("undefined hidden symbol: "));
    names.map(|(_, name)| name).collect()
}

#[test]
fn comgr_builds_the_runtimes_programs_from_our_files() {
    let (Some(runtime), Some(pieces)) = (peers::hip_runtime(), Pieces::extract()) else {
        return;
    };
    let recipe = Recipe::follow("comgr", &[("ROCM", runtime)]);
    let defined = symbols(Symbols::Defined, &recipe.read("sines.hsaco"));
    assert!(defined.contains("sines.kd"), "{defined:?}");

    for name in ["gfx90a", "gfx942", "gfx1100"] {
        for source in [pieces.of_hip(gpu(name)), pieces.of_opencl(gpu(name))] {
            assert_eq!(recipe.comgr(Files::Ours, name, &source).ok().stderr, "");
            check_kernels(&source, &recipe.read("built.hsaco"));
        }
    }

    // It is our files that comgr took: its own lack this function.
    let newest = "void __amd_streamOpsIncrement(global uint *, global ulong *, ulong);
        kernel void k(global uint *p) { __amd_streamOpsIncrement(p, 0, 1); }";
    recipe.comgr(Files::Ours, "gfx942", newest).ok();
    let embedded = recipe.comgr(Files::Embedded, "gfx942", newest);
    assert_eq!(undefined(&embedded), ["__amd_streamOpsIncrement"]);
}

#[test]
fn hiprtc_puts_our_code_into_a_kernel() {
    let (Some(runtime), Some(headers)) = (peers::hip_runtime(), peers::hip_6_4()) else {
        return;
    };
    let recipe = Recipe::follow("hipRTC", &[("ROCM", runtime), ("HIP", headers)]);
    assert!(has_our_code(&recipe.read("hello.hsaco")));

    let uses_ours = |files, options: &[&str]| {
        let mut hiprtc = recipe.command(&recipe.path("hiprtc"), files);
        hiprtc.args(["hello.hip", "built.hsaco", "--offload-arch=gfx942"]);
        run(hiprtc.args(options)).ok();
        has_our_code(&recipe.read("built.hsaco"))
    };
    assert!(uses_ours(Files::Ours, &[]));
    assert!(!uses_ours(Files::Embedded, &[]));
}
