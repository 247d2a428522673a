//! Where the hardware is missing, an image read or write is a compile error that says so, and
//! names the remedy.

use gcnlib::{Feature, Library, Target};
use rayon::prelude::*;

use crate::assert_none;
use crate::support::clang::{Clang, bundle_flags, library_flag};
use crate::support::{library_dir, target};

/// What a GPU needs for a statement.
const STATEMENTS: [(Feature, &str); 8] = [
    (Feature::Images, "*out = read_imagef(in, (int2)(1, 2)).w;"),
    (
        Feature::Images,
        "*out = read_imageh(in, sampler, (float2)(1, 2)).y;",
    ),
    (
        Feature::Images,
        "write_imageui(written, (int2)(1, 2), (uint4)3);",
    ),
    (Feature::BufferImages, "*out = read_imagei(buffer, 1).x;"),
    (
        Feature::BufferImages,
        "write_imagef(written_buffer, 1, (float4)3);",
    ),
    (
        Feature::Images,
        "*out = read_imagef(in, sampler, (float2)(1, 2), 3.0f).x;",
    ),
    (
        Feature::Images,
        "*out = read_imagef(in, sampler, (float2)1, (float2)2, (float2)3).x;",
    ),
    (
        Feature::Images,
        "*out = amd_fetch4_ff(in, (float2)(1, 2), 0).x;",
    ),
];

fn fault(clang: &Clang, target: &Target, statement: &str, flags: &[&str]) -> Option<String> {
    let source = format!(
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable
        float4 amd_fetch4_ff(read_only image2d_t, float2, int);
        kernel void k(global float *out, read_only image2d_t in, write_only image2d_t written,
                      sampler_t sampler, read_only image1d_buffer_t buffer,
                      write_only image1d_buffer_t written_buffer) {{ {statement} }}"
    );
    let compiled = clang.compile(target, &source, &[flags, &["-cl-std=CL2.0"]].concat());
    let is_refused = compiled.status.code() == Some(1)
        && compiled
            .stderr
            .contains("error: images are not supported on this GPU")
        && compiled.stderr.contains("--software-images")
        && !compiled.stderr.contains("PLEASE submit");
    (!is_refused).then(|| format!("{statement}\n{}\n{}", compiled.command, compiled.stderr))
}

#[test]
fn missing_hardware_is_an_error_at_every_level() {
    let library = library_flag(library_dir());
    let mut cases = Vec::new();
    for clang in Clang::all() {
        for gpu in clang.gpus() {
            let lacking = STATEMENTS
                .iter()
                .filter(|(needed, _)| !gpu.has(*needed))
                .map(|(_, statement)| *statement);
            // Every statement on one GPU of each kind, and the first on its relatives, whose files
            // hold the same code.
            let is_typical = matches!(gpu.name(), "gfx942" | "gfx1250");
            for (index, statement) in lacking
                .take(if is_typical { STATEMENTS.len() } else { 1 })
                .enumerate()
            {
                let levels = if is_typical && index == 0 {
                    &["-O0", "-O1", "-O2", "-O3", "-Os"][..]
                } else {
                    &["-O0", "-O2"]
                };
                cases.extend(
                    levels
                        .iter()
                        .map(|level| (clang.clone(), Target::new(gpu), statement, *level)),
                );
            }
        }
    }
    assert!(cases.len() > 70);
    let faults = cases
        .par_iter()
        .filter_map(|(clang, target, statement, level)| {
            fault(clang, target, statement, &[level, &library])
        });
    assert_none("kernels were not refused", faults.collect());
}

#[test]
fn a_bundle_refuses_too() {
    let target = target("gfx942");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        Library::new()
            .bundle(&target)
            .only("read_imagef")
            .unwrap()
            .bitcode()
            .unwrap(),
    )
    .unwrap();
    let flags = bundle_flags(file.path());
    for level in ["-O0", "-O2"] {
        let flags: Vec<&str> = flags.iter().map(String::as_str).chain([level]).collect();
        assert_eq!(
            fault(&Clang::debian(22), &target, STATEMENTS[0].1, &flags),
            None
        );
    }
}
