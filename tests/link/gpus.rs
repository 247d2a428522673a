//! A kernel that uses every family links on every GPU, with every clang, both ways, at -O0 and -O2.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use gcnlib::{CodeObject, Feature, Gpu, Library, Symbol, Target, WaveSize};
use rayon::prelude::*;

use crate::abi::function_in;
use crate::assert_none;
use crate::support::clang::{Clang, bundle_flags};
use crate::support::process::{Finished, run};
use crate::support::{library_dir, target};

const SOURCE: &str = include_str!("families.cl");

fn compile(clang: &Clang, target: &Target, more: &[&str]) -> Finished {
    let gpu = target.gpu;
    let switches = [
        // gfx6 has no generic pointers.
        (Feature::Since(7), "-cl-std=CL2.0"),
        (Feature::BufferImages, "-DBUFFER_IMAGES"),
        (Feature::Images, "-DIMAGES"),
    ];
    let flags = switches
        .into_iter()
        .filter(|(feature, _)| gpu.has(*feature))
        .map(|(_, flag)| flag);
    // With or without a library, clang 23 at -O0 keeps a sampler behind a generic pointer, and
    // cannot compile that on gfx6.
    let has_samplers = clang.version < 23 || gpu.has(Feature::Since(7)) || !more.contains(&"-O0");
    let flags = flags.filter(|flag| has_samplers || *flag != "-DIMAGES");
    clang.compile(
        target,
        SOURCE,
        &flags.chain(more.iter().copied()).collect::<Vec<_>>(),
    )
}

fn warnings(finished: &Finished) -> impl Iterator<Item = String> {
    finished
        .stderr
        .lines()
        .filter_map(|line| Some(line.split_once("warning: ")?.1.into()))
}

/// What clang says of the kernel with no library at all.
fn own_warnings(clang: &Clang) -> BTreeSet<String> {
    warnings(&compile(clang, &target("gfx9-generic"), &["-O2", "-nogpulib", "-c"]).ok()).collect()
}

fn faults(
    clang: &Clang,
    target: &Target,
    bundle: &[u8],
    tolerated: &BTreeSet<String>,
) -> Vec<String> {
    let file = tempfile::Builder::new().suffix(".bc").tempfile().unwrap();
    fs::write(&file, bundle).unwrap();
    let rocm_path = vec![format!(
        "--rocm-path={}",
        library_dir().ancestors().nth(2).unwrap().display()
    )];
    let fault = |level, library: &[String]| {
        let linked = compile(
            clang,
            target,
            &library
                .iter()
                .map(String::as_str)
                .chain([level])
                .collect::<Vec<_>>(),
        );
        let said: BTreeSet<_> = warnings(&linked).collect();
        let is_quiet = linked.stderr.is_empty() || (!said.is_empty() && said.is_subset(tolerated));
        let is_right = linked.status.success() && linked.stdout.starts_with(b"\x7fELF") && is_quiet;
        (!is_right).then(|| {
            format!(
                "{}\n{}",
                linked.command,
                linked.stderr.chars().take(600).collect::<String>()
            )
        })
    };
    let ways = [rocm_path, bundle_flags(file.path())];
    ways.iter()
        .flat_map(|way| ["-O0", "-O2"].map(|level| fault(level, way)))
        .flatten()
        .collect()
}

/// Clang 19 and 20 default to version 5, but need 6 for a generic target.
pub fn default_target(clang: &Clang, gpu: Gpu) -> Target {
    let mut target = Target::new(gpu);
    if clang.version <= 20 && !gpu.is_generic() {
        target.code_object = CodeObject::V5;
    }
    target
}

/// The library's functions that the kernel calls on any GPU.
fn called<'a>(library: &'a Library, clang: &Clang) -> Vec<&'a Symbol> {
    let called_on = |gpu: &str| {
        let target = default_target(clang, gpu.parse().unwrap());
        let ir = compile(clang, &target, &["-O0", "-nogpulib", "-S", "-emit-llvm"])
            .ok()
            .text();
        let declared = ir
            .lines()
            .filter(|line| line.starts_with("declare "))
            .filter_map(function_in);
        let names = declared.map(|(name, _)| name);
        names
            .filter(|name| !name.starts_with("llvm.") && name != "printf")
            .map(|name| library.find(&name).unwrap())
            .collect::<Vec<_>>()
    };
    ["gfx900", "gfx600", "gfx942"]
        .into_iter()
        .flat_map(called_on)
        .collect()
}

pub fn check_every_gpu(clang: Clang) {
    let library = Library::new();
    let called = called(&library, &clang);
    let tolerated = own_warnings(&clang);
    let check = |gpu: Gpu| {
        let target = default_target(&clang, gpu);
        let bundle = called
            .iter()
            .fold(library.bundle(&target), |bundle, symbol| {
                bundle.only(symbol.name()).unwrap()
            });
        faults(&clang, &target, &bundle.bitcode().unwrap(), &tolerated)
    };
    // The manual asks for clang 22 on gfx1250: at -O0 the back end of 21 crashes on plain integer
    // code.
    let gpus = clang
        .gpus()
        .into_par_iter()
        .filter(|gpu| (clang.version, gpu.name()) != (21, "gfx1250"));
    assert_none("failed links", gpus.flat_map(check).collect());
}

#[test]
fn the_kernel_uses_every_family() {
    let library = Library::new();
    let used: BTreeSet<_> = called(&library, &Clang::debian(22))
        .into_iter()
        .map(Symbol::family)
        .collect();
    assert_eq!(
        used,
        library.symbols().map(Symbol::family).collect(),
        "give each family a block in families.cl"
    );
}

#[test]
#[ignore = "part of ./x test-long"]
fn clang_19_links_on_every_gpu() {
    check_every_gpu(Clang::debian(19));
}

#[test]
fn clang_22_links_on_every_gpu() {
    check_every_gpu(Clang::debian(22));
}

#[test]
#[ignore = "part of ./x test-long"]
fn clang_23_links_on_every_gpu() {
    if let Some(clang) = Clang::conda(23) {
        check_every_gpu(clang);
    }
}

#[test]
fn every_setting_links_with_a_whole_bundle() {
    let mut old_and_wide = target("gfx1030");
    let mut relaxed = target("gfx906");
    old_and_wide.code_object = CodeObject::V4;
    old_and_wide.wave = WaveSize::Wave64;
    relaxed.code_object = CodeObject::V5;
    relaxed.finite_only = true;
    relaxed.unsafe_math = true;
    for target in [old_and_wide, relaxed] {
        let bundle = Library::new().bundle(&target).bitcode().unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, &bundle).unwrap();
        run(Command::new("opt-19")
            .args(["-passes=verify", "-disable-output"])
            .arg(file.path()))
        .ok();
        assert_none(
            "failed links",
            Clang::all()
                .iter()
                .flat_map(|clang| faults(clang, &target, &bundle, &own_warnings(clang)))
                .collect(),
        );
    }
}
