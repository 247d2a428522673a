//! Sanitized kernels become whole code objects.

use std::process::Command;

use super::faults::KERNELS;
use super::gfx90a;
use crate::compiler::{Headers, hip_with, in_repository, output};
use crate::programs::EXAMPLE;
use crate::support::clang::{Clang, library_flag};
use crate::support::library_dir;
use crate::support::object::{SANITIZED_GLOBALS, Symbols, inspect, symbols};

/// Compiles HIP with the sanitizer, and with no headers and no library yet.
pub(super) fn sanitizing(clang: &Clang, gpu: &str) -> Command {
    let mut command = clang.program();
    command.arg(format!("--offload-arch={gpu}:xnack+")).args([
        "--offload-device-only",
        "--no-gpu-bundle-output",
        "-nogpuinc",
        "-fsanitize=address",
        "-fno-crash-diagnostics",
    ]);
    command
}

/// It lacks nothing, registers its variables, and asks for what a report and the heap need.
#[track_caller]
fn assert_whole(object: &[u8]) {
    let mut undefined = symbols(Symbols::Undefined, object);
    undefined.retain(|name| !SANITIZED_GLOBALS.contains(&name.as_str()));
    assert!(undefined.is_empty(), "{undefined:?}");
    let defined = symbols(Symbols::Defined, object);
    for name in ["amdgcn.device.init.kd", "__asan_report_store4"] {
        assert!(defined.contains(name), "{name} is not in {defined:?}");
    }
    assert!(inspect("llvm-readelf", &["--notes"], object).contains("hidden_hostcall_buffer"));
}

fn check_hip(clang: &Clang, gpu: &str, level: &str) {
    let mut command = sanitizing(clang, gpu);
    command.args([level, &library_flag(library_dir())]);
    assert_whole(&output(command.arg(in_repository(KERNELS))));
}

#[test]
fn hip_links_with_every_clang_at_both_levels() {
    for clang in Clang::all() {
        check_hip(&clang, "gfx90a", "-O0");
        check_hip(&clang, "gfx942", "-O2");
    }
}

#[test]
#[ignore = "it is long: run ./x test-long"]
fn every_family_of_opencl_links_with_every_clang_at_both_levels() {
    let source = include_str!("../../link/families.cl");
    let library = library_flag(library_dir());
    for clang in Clang::all() {
        // At -O0 a sanitizing clang leaves a call of `printf` itself, also with no library.
        for (level, prelude) in [("-O0", "#define printf(...)\n"), ("-O2", "")] {
            let sanitize = ["-fsanitize=address", "-fno-sanitize-link-runtime"];
            let flags = [&[level, &library, "-cl-std=CL2.0", "-w"], &sanitize[..]].concat();
            let linked = clang.compile(&gfx90a(), &format!("{prelude}{source}"), &flags);
            assert_whole(&linked.ok().stdout);
        }
    }
}

#[test]
#[ignore = "it is long: run ./x test-long"]
fn the_example_links_with_hips_headers() {
    for version in [19, 22] {
        let clang = Clang::debian(version);
        let Some(mut command) = hip_with(Headers::Hip6_4, &clang, &gfx90a()) else {
            return;
        };
        command.args(["--no-offload-arch=all", "--offload-arch=gfx906:xnack+"]);
        command.args(["-O2", "-fsanitize=address", &library_flag(library_dir())]);
        assert_whole(&output(command.arg(in_repository(EXAMPLE))));
    }
}

#[test]
#[ignore = "it is long: run ./x test-long"]
fn hip_links_on_the_other_kinds_of_gpu() {
    for gpu in ["gfx801", "gfx900", "gfx950", "gfx1010"] {
        check_hip(&Clang::debian(22), gpu, "-O2");
    }
}
