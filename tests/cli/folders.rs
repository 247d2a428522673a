//! Folders other than ROCm's, as `gcnlib build` and the CMake project are told them.

use std::path::{Path, PathBuf};

use crate::project::build_project;
use crate::sandbox::{Sandbox, assert_has, built, tree};

#[test]
fn a_bad_folder_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    for (flags, words) in [
        ("--libdir ../lib", ["libdir '../lib'", "leaves the prefix"]),
        (
            "--bitcode-dir a/../../b",
            ["bitcode folder 'a/../../b'", "leaves the prefix"],
        ),
        (
            "--bitcode-dir \"$PWD/out/a\"",
            ["is absolute", "relative to the prefix"],
        ),
        ("--bitcode-dir a/..", ["the prefix itself", "inside it"]),
        ("--bitcode-dir lib", ["overlaps", "lib/cmake/AMDDeviceLibs"]),
        (
            "--bitcode-dir lib/cmake/AMDDeviceLibs/a",
            ["overlaps", "of its own"],
        ),
        (
            "--includedir ../include",
            ["includedir '../include'", "leaves the prefix"],
        ),
        (
            "--bitcode-dir dev --includedir dev",
            ["'dev/gcnlib' overlaps", "the bitcode's"],
        ),
        (
            "--libdir dev/gcnlib --includedir dev",
            ["'dev/gcnlib' overlaps", "the CMake package's"],
        ),
        ("--bitcode-dir 'a;b'", ["'a;b'", "CMake would misread"]),
        ("--libdir $'\\xff'", ["libdir", "UTF-8"]),
        ("--libdir .gcnlib-staging", ["keeps for itself", "another"]),
        (
            "--libdir a/b/c/d/e",
            ["more than 4 folders deep", "part of the prefix"],
        ),
    ] {
        sandbox.fails(&format!("gcnlib build {flags}"), &words);
    }
    assert_eq!(sandbox.ok("ls -A").text(), "");
}

/// Writes a file of release 0.1.0's, and that release's manifest for it.
fn write_released(sandbox: &Sandbox, folder: &str, name: &str) {
    sandbox.write(format!("{folder}/{name}"), "123456789");
    let record = format!(r#"{{ "name": "{name}", "size": 9, "crc32": 3421780262 }}"#);
    sandbox.write(
        format!("{folder}/.gcnlib-manifest"),
        format!(r#"{{ "format": 1, "files": [{record}] }}"#),
    );
}

/// One build serves several checks, since it takes seconds.
#[test]
fn a_prefix_of_the_release_moves_to_other_folders_and_is_used_there() {
    const BITCODE: &str = "share/gpu code";
    const FLAGS: &str = "--bitcode-dir 'share/gpu code' --libdir lib/triplet --includedir dev";
    let sandbox = Sandbox::new();
    write_released(&sandbox, "out/amdgcn/bitcode", "ocml.bc");
    write_released(
        &sandbox,
        "out/lib/cmake/AMDDeviceLibs",
        "AMDDeviceLibsConfig.cmake",
    );
    sandbox.write("out/amdgcn/bitcode/notes.txt", "mine");

    // The old bitcode lies under `.`, and would be refused if it were read as the user's IR.
    let report = sandbox.ok(&format!("gcnlib build --ir . {FLAGS}"));
    assert_has(
        &report.text(),
        &["--rocm-device-lib-path='out/share/gpu code'"],
    );
    assert_has(&report.stderr, &["other folders", "`gcnlib build -o out`"]);
    let moved = |path: &PathBuf| match path.strip_prefix("lib") {
        Ok(package) => Path::new("lib/triplet").join(package),
        Err(_) if path.starts_with("include") => {
            Path::new("dev/gcnlib").join(path.file_name().unwrap())
        }
        Err(_) => Path::new(BITCODE).join(path.file_name().unwrap()),
    };
    let mut expected: Vec<_> = built().keys().map(moved).collect();
    expected.push("amdgcn/bitcode/notes.txt".into());
    expected.sort();
    let found: Vec<_> = tree(&sandbox.path("out")).into_keys().collect();
    assert_eq!(found, expected);

    // As where /lib is a link to /usr/lib.
    sandbox.ok("mkdir root && mv out root/usr && ln -s usr/lib root/lib");
    build_project(&sandbox, "root/lib/triplet/cmake", "root/usr", BITCODE);

    let doctor = "HIP_DEVICE_LIB_PATH=none gcnlib doctor --clang clang-22 root/usr";
    let report = sandbox.ok(doctor).text();
    assert_has(
        &report,
        &["a HIP kernel for gfx1100 with root/usr/share/gpu code\n"],
    );
    sandbox.write("kernel.cl", include_str!("../../examples/blur.cl"));
    sandbox.ok(report.lines().last().unwrap());
    sandbox.fails(
        &format!("{doctor}/'{BITCODE}'"),
        &["give doctor the prefix"],
    );

    sandbox.write(format!("root/usr/{BITCODE}/ockl.bc"), "cut");
    sandbox.fails(doctor, &[&format!("build --force -o root/usr {FLAGS}\n")]);
    let cure = format!("gcnlib build -o root/usr {FLAGS}\n");
    for lost in ["/ocml.bc", ""] {
        sandbox.ok(&format!("rm -r 'root/usr/{BITCODE}{lost}'"));
        sandbox.fails(doctor, &[&cure]);
    }
}

const NEW: &str = "-DROCM_DEVICE_LIBS_BITCODE_INSTALL_LOC_NEW";
const RESOURCE_DIR: &str = "-DROCM_DEVICE_LIBS_BITCODE_INSTALL_LOC_CLANG_RESOURCE_DIR=ON";

/// Configures the checkout, and forgets the last settings but not the C compiler's checks.
fn configure(settings: &str) -> String {
    format!(
        "cmake -S '{}' -B build -U 'ROCM_*' -U 'GCNLIB_*' -U LLVM_DIR \
         -DCMAKE_INSTALL_PREFIX=/usr -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_INCLUDEDIR=include \
         {settings}",
        env!("CARGO_MANIFEST_DIR")
    )
}

#[test]
fn the_cmake_project_takes_the_settings_of_rocms() {
    let sandbox = Sandbox::new();
    sandbox.ok("mkdir -p {llvm,bare}/{bin,lib/cmake/llvm} && \
         ln -s $(command -v clang-19) llvm/bin/clang");
    for (settings, bitcode, libdir) in [
        (String::new(), "amdgcn", "lib"),
        (
            format!("{NEW}=lib/llvm/amdgcn/ -DCMAKE_INSTALL_LIBDIR=/usr/lib64"),
            "lib/llvm/amdgcn",
            "lib64",
        ),
        (
            format!("{RESOURCE_DIR} -DLLVM_DIR=$PWD/llvm/lib/cmake/llvm"),
            "lib/clang/19/lib/amdgcn",
            "lib",
        ),
    ] {
        let log = sandbox.ok(&configure(&settings)).text();
        let folders = format!("to {bitcode}/bitcode, and the CMake package under {libdir}\n");
        assert_has(&log, &[&folders]);
    }

    // As for a package whose headers are an output of their own.
    sandbox.ok(&configure("-DCMAKE_INSTALL_INCLUDEDIR=/dev-output/include"));
    assert_has(
        &sandbox.text("build/cmake_install.cmake"),
        &[
            "DESTINATION \"/dev-output/include/gcnlib\"",
            "/stage/include/gcnlib/\"",
        ],
    );
    // A relative folder follows `cmake --install --prefix`, and the prefix need not be absolute.
    for (settings, folder) in [
        ("-DCMAKE_INSTALL_INCLUDEDIR=.", "./gcnlib"),
        ("-DCMAKE_INSTALL_PREFIX=", "include/gcnlib"),
        ("-DCMAKE_INSTALL_PREFIX:PATH=out", "include/gcnlib"),
    ] {
        sandbox.ok(&configure(settings));
        let destination = format!("DESTINATION \"${{CMAKE_INSTALL_PREFIX}}/{folder}\"");
        assert_has(&sandbox.text("build/cmake_install.cmake"), &[&destination]);
    }

    for (settings, words) in [
        (
            format!("{RESOURCE_DIR} -DLLVM_DIR=$PWD/bare/lib/cmake/llvm"),
            "_RESOURCE_DIR needs clang 19 or later",
        ),
        (
            "-DLLVM_DIR=/none".into(),
            "LLVM_DIR is /none, which is not a folder",
        ),
        (
            format!("{NEW}=../amdgcn"),
            "_NEW is ../amdgcn, which leaves the prefix",
        ),
        (
            "-DCMAKE_INSTALL_LIBDIR=/opt".into(),
            "_LIBDIR is /opt, which leaves the prefix",
        ),
        (
            "-DGCNLIB_LLVM_CONFIG=llvm-config-19".into(),
            "not the llvm-config of LLVM 22",
        ),
        (
            "-DGCNLIB_CARGO=none".into(),
            "GCNLIB_CARGO is none, which is not cargo",
        ),
    ] {
        let refusal = sandbox.sh(&configure(&settings));
        assert!(!refusal.status.success(), "{settings}");
        // CMake breaks its messages into lines.
        let said: Vec<_> = refusal.stderr.split_whitespace().collect();
        assert_has(&said.join(" "), &[words]);
    }
}
