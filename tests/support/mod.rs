//! What the tests, the benchmark and the manual's page generator share.
#![allow(dead_code, reason = "each test program uses a part")]

pub mod clang;
pub mod darktable;
pub mod faults;
pub mod findings;
pub mod manual;
pub mod model;
pub mod numbers;
pub mod object;
pub mod peers;
pub mod pocl;
pub mod process;
pub mod shipped;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

use gcnlib::{Gpu, Library, Target};

/// The folder `tmp` in cargo's target folder.
pub fn scratch_dir() -> PathBuf {
    if let Some(folder) = option_env!("CARGO_TARGET_TMPDIR") {
        return folder.into();
    }
    // Cargo does not tell an example, which runs as TARGET/PROFILE/examples/NAME.
    let program = env::current_exe().unwrap();
    let folder = program.ancestors().nth(3).unwrap().join("tmp");
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The folder of our bitcode files. They are written once for each build of the crate.
pub fn library_dir() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| install_library("library", Library::new))
}

/// The same with software images.
pub fn software_library_dir() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| install_library("software-library", Library::with_software_images))
}

/// Writes a library to the scratch folder `name`, unless that was done for this build of the crate.
fn install_library(name: &str, library: fn() -> Library) -> PathBuf {
    let (name, program) = match option_env!("CARGO_BIN_EXE_gcnlib") {
        Some(tool) => (name.into(), tool.into()),
        // Cargo does not build the tool for an example.
        None => (format!("example-{name}"), env::current_exe().unwrap()),
    };
    let prefix = scratch_dir().join(name);
    let lock = fs::File::create(prefix.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    let built = format!("{:?}", fs::metadata(program).unwrap().modified().unwrap());
    let stamp = prefix.with_extension("stamp");
    if !fs::read_to_string(&stamp).is_ok_and(|stamp| stamp == built) {
        library().force_install(&prefix).unwrap();
        fs::write(stamp, built).unwrap();
    }
    prefix.join("amdgcn/bitcode")
}

pub fn gpu(name: &str) -> Gpu {
    name.parse().unwrap()
}

pub fn target(name: &str) -> Target {
    Target::new(gpu(name))
}
