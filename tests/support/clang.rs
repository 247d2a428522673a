//! The compilers that consume the library.

use std::path::{Path, PathBuf};
use std::process::Command;

use gcnlib::{Gpu, Target};

use super::peers;
use super::process::{Finished, run};

#[derive(Clone, Debug)]
pub struct Clang {
    pub version: u32,
    path: PathBuf,
}

impl Clang {
    /// Clang 19 or 22, which `./x test` installs.
    pub fn debian(version: u32) -> Clang {
        Clang {
            version,
            path: format!("clang-{version}").into(),
        }
    }

    pub fn conda(version: u32) -> Option<Clang> {
        peers::clang(version).map(|path| Clang { version, path })
    }

    /// Clang 19, 22 and, if it is there, 23.
    pub fn all() -> Vec<Clang> {
        [Clang::debian(19), Clang::debian(22)]
            .into_iter()
            .chain(Clang::conda(23))
            .collect()
    }

    /// The bare compiler.
    pub fn program(&self) -> Command {
        let mut command = Command::new(&self.path);
        if self.path.is_absolute() {
            // conda-forge's clang comes without a linker.
            command.args([
                "--start-no-unused-arguments",
                "-B/usr/lib/llvm-22/bin",
                "--end-no-unused-arguments",
            ]);
        }
        command
    }

    /// The compiler, set to compile for `target`.
    pub fn command(&self, target: &Target) -> Command {
        let mut command = self.program();
        command.args(target.clang_flags());
        command
    }

    /// Compiles OpenCL C. The output is in `stdout`, whatever kind `flags` ask for.
    pub fn compile(&self, target: &Target, source: &str, flags: &[&str]) -> Finished {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join("kernel.cl");
        let output = folder.path().join("kernel.out");
        std::fs::write(&input, source).unwrap();
        let finished = run(self
            .command(target)
            .args(flags)
            .arg(&input)
            .arg("-o")
            .arg(&output));
        Finished {
            stdout: std::fs::read(&output).unwrap_or_default(),
            ..finished
        }
    }

    /// The GPUs that this compiler lists.
    pub fn gpus(&self) -> Vec<Gpu> {
        let help = run(self.program().args([
            "--target=amdgcn-amd-amdhsa",
            "-nogpulib",
            "--print-supported-cpus",
        ]))
        .ok();
        help.stderr
            .split_whitespace()
            .filter(|word| word.starts_with("gfx"))
            .map(super::gpu)
            .collect()
    }
}

/// The flag that makes clang link the bitcode files in `folder`.
pub fn library_flag(folder: &Path) -> String {
    format!("--rocm-device-lib-path={}", folder.display())
}

/// The flag that switches on every extension.
pub fn extensions_flag() -> String {
    let prefix = super::library_dir().ancestors().nth(2).unwrap();
    format!("--include={}/include/gcnlib/extensions.h", prefix.display())
}

/// The flags that make clang link `file` and no other library.
pub fn bundle_flags(file: &Path) -> Vec<String> {
    [
        "-nogpulib",
        "-Xclang",
        "-mlink-builtin-bitcode",
        "-Xclang",
        file.to_str().unwrap(),
    ]
    .map(String::from)
    .into()
}
