//! `gcnlib doctor` explains each of the usual failures.

use crate::sandbox::{GCNLIB, Sandbox, assert_has};
use crate::support::peers;

const DOCTOR: &str = "gcnlib doctor --clang clang-22";

#[test]
fn a_sound_library_gets_a_command_that_works() {
    let sandbox = Sandbox::with_library();
    sandbox.write("kernel.cl", include_str!("../../examples/blur.cl"));
    sandbox.write(
        "kernel.hip",
        "__attribute__((global)) void k(int *x) { *x = 1; }",
    );
    sandbox.ok(
        "gcnlib bundle --mcpu gfx906 --only '*image*' --only 'get_*' \
        --only '__translate*' -o 'a b.bc'",
    );
    for (subject, gpu) in [
        ("", "gfx1100"),
        ("out --mcpu gfx9-generic", "gfx9-generic"),
        ("'a b.bc'", "gfx906"),
    ] {
        let report = sandbox.ok(&format!("gcnlib doctor {subject}")).text();
        assert_has(
            &report,
            &[
                "clang 19 links a kernel",
                "clang 22 links a kernel",
                "clang 22 links a HIP kernel",
                gpu,
            ],
        );
        sandbox.ok(report
            .lines()
            .find(|line| line.contains("kernel.hip"))
            .unwrap()
            .replace("kernel.hip", "-nogpuinc kernel.hip")
            .as_str());
        sandbox.ok(report.lines().last().unwrap());
    }
    sandbox.fails(
        "gcnlib doctor 'a b.bc' --mcpu gfx1100",
        &["was made for", "gfx906", "wrong code"],
    );
    sandbox.fails("gcnlib doctor out/amdgcn/bitcode/hip.bc", &["not a bundle"]);
}

#[test]
fn with_xnack_the_sanitizer_is_tried_and_its_absence_explained() {
    let sandbox = Sandbox::with_library();
    let doctor = format!("{DOCTOR} out --mcpu gfx90a:xnack+");
    let success = "links a sanitized HIP kernel for gfx90a";
    assert_has(&sandbox.ok(&doctor).text(), &[success]);
    sandbox.ok("rm out/amdgcn/bitcode/asanrtl.bc");
    let report = sandbox.ok(&doctor).text();
    assert_has(&report, &["lacks asanrtl.bc", "Run: gcnlib build"]);
    sandbox.write("out/amdgcn/bitcode/asanrtl.bc", "cut");
    assert_has(&sandbox.ok(&doctor).text(), &["damaged: asanrtl.bc"]);
}

#[test]
fn library_not_found() {
    let sandbox = Sandbox::with_library();
    sandbox.fails(
        &format!("{DOCTOR} elsewhere"),
        &["library not found", "gcnlib build -o elsewhere"],
    );
    sandbox.fails(
        &format!("{DOCTOR} out/amdgcn/bitcode"),
        &["--rocm-path, is out"],
    );
    sandbox.fails(
        &format!("cd out && ROCM_PATH=none {DOCTOR}"),
        &["not found", "--rocm-path"],
    );
}

#[test]
fn no_file_for_the_gpu() {
    let sandbox = Sandbox::with_library();
    let line = format!("rm out/amdgcn/bitcode/oclc_isa_version_906.bc && {DOCTOR} --mcpu gfx906");
    sandbox.fails(
        &line,
        &["lacks oclc_isa_version_906.bc", "gcnlib build -o out"],
    );
    sandbox.fails(
        "gcnlib doctor --clang clang-19 --mcpu gfx1250",
        &["clang 19 does not know gfx1250"],
    );
}

#[test]
fn another_library_is_found_first_or_ours_is_damaged() {
    let sandbox = Sandbox::with_library();
    let diverted = format!("cp -r out/amdgcn/bitcode other && HIP_DEVICE_LIB_PATH=other {DOCTOR}");
    sandbox.fails(
        &diverted,
        &[
            "another library first, in other",
            "unset HIP_DEVICE_LIB_PATH",
        ],
    );
    sandbox.write("out/amdgcn/bitcode/ocml.bc", "cut");
    sandbox.fails(DOCTOR, &["damaged: ocml.bc\n", "--force"]);
}

#[test]
fn a_compiler_that_will_not_do() {
    let sandbox = Sandbox::with_library();
    sandbox.write("old", "#!/bin/sh\necho 'Debian clang version 14.0.6'");
    sandbox.fails(
        "chmod +x old && gcnlib doctor --clang ./old",
        &["clang 14 is too old", "19 or later"],
    );
    sandbox.fails("gcnlib doctor --clang ./none", &["./none", "cannot run"]);
    sandbox.fails("gcnlib doctor --clang bash", &["not clang"]);
    sandbox.fails(
        &format!("PATH=/none {GCNLIB} doctor"),
        &["no clang in PATH"],
    );
    // Clang looks for its linker beside itself, and then in PATH.
    let lone = "cp $(realpath $(command -v clang-22)) clang && \
        resources=$(clang-22 -print-resource-dir) &&
        printf '#!/bin/sh\\nPATH=/none exec ./clang \
            -resource-dir=%s \"$@\"' $resources > lone && chmod +x lone";
    sandbox.fails(
        &format!("{lone} && gcnlib doctor --clang ./lone"),
        &["no ld.lld", "lld-22"],
    );
}

#[test]
fn rocm_is_named_and_never_to_be_overwritten() {
    let Some(rocm) = peers::rocm() else { return };
    let sandbox = Sandbox::with_library();
    sandbox.ok(&format!(
        "mkdir -p rocm/amdgcn && cp -rL '{}' rocm/amdgcn/bitcode",
        rocm.display()
    ));
    sandbox.ok("cp rocm/amdgcn/bitcode/ocml.bc out/amdgcn/bitcode");
    for (line, status, words) in [
        (
            format!("{DOCTOR} rocm"),
            0,
            "HIP kernel for gfx1100 with rocm/amdgcn/bitcode (ROCm's library, not gcnlib's)",
        ),
        (
            format!("cd rocm && ROCM_PATH=$PWD {DOCTOR}"),
            1,
            "(ROCm's library, not gcnlib's)",
        ),
        (
            format!("{DOCTOR} rocm --mcpu gfx1250"),
            1,
            "(ROCm's library, not gcnlib's) lacks oclc_isa_version_1250.bc",
        ),
        (
            format!("{DOCTOR} out"),
            0,
            "(gcnlib's library with ROCm's ocml.bc)",
        ),
    ] {
        let report = sandbox.sh(&line);
        assert_eq!(report.status.code(), Some(status), "{report:?}");
        assert_has(&report.text(), &[words]);
        assert!(
            !["damaged", "--force", "-o rocm"]
                .iter()
                .any(|word| report.text().contains(word)),
            "{}",
            report.text()
        );
    }
}

#[test]
fn a_compiler_that_fails_only_on_hip() {
    let sandbox = Sandbox::with_library();
    sandbox.write(
        "picky",
        "#!/bin/sh\ncase \"$*\" in *.hip*-S) echo 'error: no HIP'; exit 1;; esac\n\
         exec clang-22 \"$@\"",
    );
    let report = sandbox
        .ok("chmod +x picky && gcnlib doctor --clang ./picky")
        .text();
    assert_has(
        &report,
        &[
            "ok    ./picky",
            "FAIL  ./picky: it cannot compile a HIP kernel",
            "error: no HIP",
        ],
    );
    assert!(!report.contains("To compile HIP"), "{report}");
}
