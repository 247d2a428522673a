//! Other people's software that we compare with. `./x peers` fetches it.

use std::collections::BTreeSet;
use std::env;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use super::scratch_dir;

fn folder() -> PathBuf {
    let cache = env::var_os("XDG_CACHE_HOME")
        .map_or_else(|| env::home_dir().unwrap().join(".cache"), PathBuf::from);
    env::var_os("GCNLIB_PEERS").map_or_else(|| cache.join("gcnlib"), PathBuf::from)
}

/// Passes `found` on. A missing peer is reported, or is a failure where `GCNLIB_REQUIRE_PEERS` is
/// set.
pub fn optional<T>(peer: &str, found: Option<T>) -> Option<T> {
    if found.is_none() {
        assert!(
            env::var_os("GCNLIB_REQUIRE_PEERS").is_none(),
            "{peer} is missing: run ./x peers"
        );
        report_left_out(peer);
    }
    found
}

/// Says once for each test that it goes without `peer`: on standard error, and in `left-out.txt`,
/// whose lines `./x test` counts.
fn report_left_out(peer: &str) {
    static REPORTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    let program = env!("CARGO_CRATE_NAME");
    let line = format!("left out of {program}::{test}: {peer} (./x peers gets it)\n");
    if !REPORTED.lock().unwrap().insert(line.clone()) {
        return;
    }
    // The test runner hides `eprint!` in a test that passes.
    std::io::stderr().write_all(line.as_bytes()).unwrap();
    let path = scratch_dir().join("left-out.txt");
    let mut file = File::options()
        .create(true)
        .append(true)
        .open(path)
        .unwrap();
    file.write_all(line.as_bytes()).unwrap();
}

fn fetched(peer: &str, path: &str) -> Option<PathBuf> {
    optional(peer, Some(folder().join(path)).filter(|path| path.exists()))
}

/// The folder of ROCm 6.4.3's bitcode files.
pub fn rocm() -> Option<PathBuf> {
    fetched("ROCm's device-libs", "rocm/lib/amdgcn/bitcode")
}

/// The folder of ROCm 7.0.2's bitcode files.
pub fn rocm_7() -> Option<PathBuf> {
    fetched(
        "ROCm 7's device-libs",
        "rocm-7/usr/lib/llvm-21/lib/clang/21/amdgcn/bitcode",
    )
}

/// The release in that folder, such as `7.0.2`. Debian's version goes on with `+dfsg-3` or the like.
pub fn rocm_7_release() -> String {
    let version = std::fs::read_to_string(folder().join("rocm-7/version")).unwrap();
    version.trim().split(['+', '-']).next().unwrap().into()
}

/// The folder of the ROCm that runs on the model: 6.4.3, or with `GCNLIB_ROCM=7` the newer one.
pub fn rocm_on_the_model() -> Option<PathBuf> {
    match Release::on_the_model() {
        Release::Rocm6 => rocm(),
        Release::Rocm7 => rocm_7(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Release {
    Rocm6,
    Rocm7,
}

impl Release {
    pub fn on_the_model() -> Release {
        match env::var("GCNLIB_ROCM").as_deref() {
            Err(_) | Ok("6") => Release::Rocm6,
            Ok("7") => Release::Rocm7,
            Ok(other) => panic!("GCNLIB_ROCM is '{other}': set it to 6 or 7"),
        }
    }

    /// Such as `6.4.3`.
    pub fn number(self) -> String {
        match self {
            Release::Rocm6 => "6.4.3".into(),
            Release::Rocm7 => rocm_7_release(),
        }
    }
}

pub fn libclc() -> Option<PathBuf> {
    fetched("libclc", "libclc/usr/lib/clc/amdgcn-amd-amdhsa.bc")
}

/// A clang from conda-forge.
pub fn clang(version: u32) -> Option<PathBuf> {
    fetched(
        &format!("clang {version}"),
        &format!("clang-{version}/bin/clang-{version}"),
    )
}

/// The folder of darktable's OpenCL programs.
pub fn darktable() -> Option<PathBuf> {
    fetched(
        "darktable's programs",
        "darktable/usr/share/darktable/kernels",
    )
}

/// The prefix that holds `include/hip`.
pub fn hip() -> Option<PathBuf> {
    fetched("HIP's headers", "hip/usr")
}

/// The same prefix for HIP 6.4.
pub fn hip_6_4() -> Option<PathBuf> {
    fetched("HIP 6.4's headers", "hip-6.4/usr")
}

/// The prefix of the HIP runtime, comgr and hipRTC of ROCm 6.3.3.
pub fn hip_runtime() -> Option<PathBuf> {
    fetched("the HIP runtime", "hip-runtime")
}

/// The folder that holds the Python package `triton`.
pub fn triton() -> Option<PathBuf> {
    fetched("Triton", "triton")
}

/// The prefix that holds `bin/mlir-opt-22`.
pub fn mlir() -> Option<PathBuf> {
    fetched("MLIR", "mlir/usr")
}

/// The prefix of what clang 19 needs to offload OpenMP: its linker's wrapper and the runtimes.
pub fn openmp() -> Option<PathBuf> {
    fetched("OpenMP's runtime", "openmp/usr/lib/llvm-19")
}

/// The folder that holds the Python package `iree` and `bin/iree-compile`. `./x sweep` fetches it.
pub fn iree() -> Option<PathBuf> {
    fetched("IREE", "iree")
}

/// The folder that holds piglit's OpenCL tests: `bin`, `lib`, `tests` and `generated_tests`.
pub fn piglit() -> Option<PathBuf> {
    fetched("piglit", "piglit")
}
