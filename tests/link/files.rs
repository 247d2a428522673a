//! The files themselves: which there are, who can read them, and what they export.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use gcnlib::{Gpu, Library};

use crate::abi::{OURS, disassemble, exported, function_in};
use crate::assert_none;
use crate::support::clang::{Clang, bundle_flags};
use crate::support::process::run;
use crate::support::{library_dir, peers, target};

#[test]
fn llvm_19_verifies_every_file() {
    let files: Vec<_> = fs::read_dir(library_dir())
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    let bitcode: Vec<_> = files
        .iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "bc"))
        .collect();
    assert_eq!(bitcode.len(), 5 + 10 + 63 + 3);
    for file in bitcode {
        assert_eq!(
            run(Command::new("opt-19")
                .args(["-passes=verify", "-disable-output"])
                .arg(file))
            .ok()
            .stderr,
            ""
        );
    }
}

#[test]
fn the_gpus_are_those_that_the_clangs_list() {
    let clangs = Clang::all();
    // A name that the table lacks fails to parse.
    let listed: BTreeSet<Gpu> = clangs.iter().flat_map(Clang::gpus).collect();
    if clangs.len() == 3 {
        assert_eq!(listed, Gpu::all().collect());
    }
}

#[test]
fn the_catalog_lists_what_the_files_export() {
    let library = Library::new();
    let listed: BTreeSet<_> = library
        .symbols()
        .map(|symbol| (symbol.name(), symbol.file()))
        .collect();
    let public = OURS
        .iter()
        .filter(|(name, _)| !name.starts_with("__gcnlib_"));
    let exported: BTreeSet<_> = public
        .map(|(name, (file, _))| (name.as_str(), *file))
        .collect();
    assert_none(
        "differences",
        listed
            .symmetric_difference(&exported)
            .map(|name| format!("{name:?}"))
            .collect(),
    );
    let undocumented = library.symbols().filter(|symbol| symbol.doc().is_empty());
    assert_none(
        "functions have no documentation",
        undocumented.map(|symbol| symbol.to_string()).collect(),
    );
}

fn declared_in(file: &str) -> Vec<String> {
    let ir = disassemble(&library_dir().join(file));
    let declared = ir
        .lines()
        .filter(|line| line.starts_with("declare "))
        .filter_map(function_in);
    declared
        .map(|(name, _)| name)
        .filter(|name| !name.starts_with("llvm."))
        .collect()
}

#[test]
fn ocml_calls_no_other_file() {
    assert_none("calls", declared_in("ocml.bc"));
}

/// ROCm's names that are its own affair, or that the README lists as limits.
fn is_left_out(name: &str) -> bool {
    let internal = [
        "__llvm_",
        "__ocmlpriv_",
        "__ocmltbl_",
        "__amd_wresvn",
        "__half_",
        "__memcpy_",
        "__get_scratch",
        "sh_",
        "sh2_",
        "__ockl_hostcall_internal",
    ];
    let limits = ["__amd_scheduler_pal"];
    internal
        .iter()
        .chain(&limits)
        .any(|start| name.starts_with(start))
}

/// Where ROCm's type is not the one that clang calls with. Ours is, which the tests of the headers
/// check.
fn rocm_differs_from_clang(name: &str) -> bool {
    let narrow_unsigned = |start: &str| {
        name.strip_prefix(start)
            .is_some_and(|params| params.len() == 3 && params.contains(['h', 't']))
    };
    narrow_unsigned("_Z6select")
        || narrow_unsigned("_Z9bitselect")
        || (name.contains("commit_") && name.ends_with("_pipe"))
        || name.contains("async_work_group")
        || matches!(
            name,
            "_Z6selectDhDht" | "__ockl_dm_alloc" | "__ocml_pown_2f16"
        )
}

#[test]
fn every_public_name_of_rocm_exists_with_its_type_in_its_file() {
    if let Some(rocm) = peers::rocm() {
        check_names_of(&rocm);
    }
}

#[test]
fn every_public_name_of_rocm_7_exists_with_its_type_in_its_file() {
    if let Some(rocm) = peers::rocm_7() {
        check_names_of(&rocm);
    }
}

fn check_names_of(rocm: &Path) {
    let theirs = exported(rocm);
    let public: Vec<_> = theirs
        .iter()
        .filter(|(name, _)| !is_left_out(name))
        .collect();
    assert!(
        public.len() > 13_500,
        "only {} of ROCm's names were read",
        public.len()
    );
    let fault = |&(name, expected): &(&String, _)| match OURS.get(name) {
        None => Some(format!("{name} is missing")),
        Some(ours) => (ours != expected && !rocm_differs_from_clang(name))
            .then(|| format!("{name}: {ours:?}, not {expected:?}")),
    };
    assert_none(
        "differences from ROCm",
        public.iter().filter_map(fault).collect(),
    );

    let unknown_to_rocm = |name: &String| name.starts_with("__ocml_") && !theirs.contains_key(name);
    assert_none(
        "calls that ROCm's ocml.bc could not serve",
        declared_in("opencl.bc")
            .into_iter()
            .filter(unknown_to_rocm)
            .collect(),
    );
}

/// The two that the manual says are never read are left out.
const OWN_CONSTANTS: &str = "
    constant int __oclc_ISA_version = 9006, __oclc_ABI_version = 600;
    constant char __oclc_wavefrontsize64 = 1, __oclc_finite_only_opt = 0,
        __oclc_unsafe_math_opt = 0;
    float __ocml_sin_f32(float);
    ulong __ockl_get_global_id(uint);
    int __ockl_wfred_add_i32(int);
    kernel void k(global float *x) {
        x[__ockl_get_global_id(0)] = __ocml_sin_f32(__ockl_wfred_add_i32(*x));
    }";

#[test]
fn a_front_end_may_define_the_control_constants_itself() {
    let files = ["ocml.bc", "ockl.bc"]
        .map(|file| bundle_flags(&library_dir().join(file)))
        .concat();
    for level in ["-O0", "-O2"] {
        let flags: Vec<&str> = files.iter().map(String::as_str).chain([level]).collect();
        assert_eq!(
            Clang::debian(22)
                .compile(&target("gfx906"), OWN_CONSTANTS, &flags)
                .ok()
                .stderr,
            ""
        );
    }
    for file in ["opencl.bc", "ocml.bc", "ockl.bc"] {
        let ir = disassemble(&library_dir().join(file));
        let read = ir
            .lines()
            .filter_map(|line| line.strip_prefix("@__oclc_")?.split(' ').next());
        assert_none(
            "more constants are read",
            read.filter(|name| !OWN_CONSTANTS.contains(name))
                .map(String::from)
                .collect(),
        );
    }
}
