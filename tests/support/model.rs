//! The CPU model, with our library or ROCm's.

use std::path::PathBuf;

use gcnlib::Target;
use gcnlib::sim::{Model, coverage};

use super::clang::Clang;
use super::{library_dir, peers, scratch_dir, software_library_dir};

/// Where the tests note what they have run of our library.
pub fn coverage_file() -> PathBuf {
    scratch_dir().join("coverage.txt")
}

/// Our files, as clang links them for `target`.
pub fn ours(target: &Target) -> Model {
    coverage::record(
        Model::new(target).link_library(library_dir()).unwrap(),
        &coverage_file(),
    )
}

/// The same with software images.
pub fn software(target: &Target) -> Model {
    let model = Model::new(target).link_library(software_library_dir());
    coverage::record(model.unwrap(), &coverage_file())
}

pub fn rocm(target: &Target) -> Option<Model> {
    peers::rocm_on_the_model().map(|folder| Model::new(target).link_library(&folder).unwrap())
}

/// Whose library a test runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Maker {
    Gcnlib,
    Rocm,
}

impl Maker {
    pub const ALL: [Maker; 2] = [Maker::Gcnlib, Maker::Rocm];

    /// `None` if ROCm is not installed.
    pub fn model(self, target: &Target) -> Option<Model> {
        match self {
            Maker::Gcnlib => Some(ours(target)),
            Maker::Rocm => rocm(target),
        }
    }
}

/// Our library and, if it is there, ROCm's.
pub fn of_each_maker(target: &Target) -> Vec<(Maker, Model)> {
    Maker::ALL
        .into_iter()
        .filter_map(|maker| Some((maker, maker.model(target)?)))
        .collect()
}

/// The bitcode of OpenCL C, with no library linked yet.
pub fn opencl(target: &Target, source: &str, flags: &[&str]) -> Vec<u8> {
    Clang::debian(22)
        .compile(
            target,
            source,
            &[&["-nogpulib", "-c", "-emit-llvm"], flags].concat(),
        )
        .ok()
        .stdout
}
