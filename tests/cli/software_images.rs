//! `--software-images`, and the headers that go with it.

use std::path::Path;

use crate::sandbox::{
    AMDGCN, Sandbox, Tree, assert_has, assert_same, built, built_with_software_images, tree,
};

const READ: &str = "'read_imagef(read_only image2d_t, sampler_t, float2)'";

#[test]
fn every_build_has_the_headers() {
    let headers = |mut prefix: Tree| {
        prefix.retain(|path, _| path.extension().is_some_and(|it| it == "h"));
        prefix
    };
    let source = tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join("include"));
    let source = source
        .into_iter()
        .map(|(path, text)| (Path::new("include").join(path), text));
    let mut written = headers(built());
    // This one is generated, so it has no source to be compared with.
    let extensions = written.remove(Path::new("include/gcnlib/extensions.h"));
    assert!(extensions.is_some());
    assert_same(&written, &source.collect());
}

#[test]
fn show_and_eval_need_the_flag_only_without_a_texture_unit() {
    let sandbox = Sandbox::new();
    let show = format!("gcnlib show --asm {READ}");
    sandbox.fails(&format!("{show} --mcpu gfx942"), &["--software-images"]);
    let code = sandbox
        .ok(&format!("{show} --mcpu gfx942 --software-images"))
        .text();
    assert!(
        code.contains("_load_") && !code.contains("\timage_"),
        "{code}"
    );
    assert_eq!(
        sandbox.ok(&format!("{show} --software-images")).text(),
        sandbox.ok(&show).text()
    );

    let write =
        "gcnlib eval 'write_imagef(write_only image2d_t, int2, float4)' zeros:2x1 1,0 1,0.5,0,1";
    sandbox.fails(&format!("{write} --mcpu gfx942"), &["--software-images"]);
    for gpu in ["gfx942", "gfx1100"] {
        let flags = format!("--mcpu {gpu} --software-images");
        let written = sandbox.ok(&format!("{write} --save 1=image.npy {flags}"));
        assert_eq!(written.text(), "");
        let read = format!("gcnlib eval {READ} image.npy linear,clamp 1.75,0.5 {flags}");
        let red = sandbox.ok(&read).text();
        assert!(
            red.starts_with("0.75,0.37647") && red.ends_with(",0,0.75\n"),
            "{gpu}: {red}"
        );
    }
}

#[test]
fn a_bundle_links_and_doctor_tells_which_kind_it_is() {
    let sandbox = Sandbox::new();
    let bundle = "gcnlib bundle --mcpu gfx942 --only 'read_imagef(read_only image2d_t, int2)'";
    for (flag, note) in [
        ("--software-images", "this library has software images\n"),
        ("", "make it again with --software-images\n"),
    ] {
        sandbox.ok(&format!("{bundle} {flag} -o b.bc"));
        let report = sandbox.ok("gcnlib doctor --clang clang-22 b.bc").text();
        assert_has(&report, &["note  gfx942 has no texture unit", note]);
        assert_eq!(
            report.contains("-D__HIP_NO_IMAGE_SUPPORT=0 kernel.hip"),
            !flag.is_empty()
        );
    }
}

#[test]
#[ignore = "it builds the library four times: run ./x test-long"]
fn doctor_leads_to_a_build_with_the_flag_and_then_keeps_it() {
    const DOCTOR: &str = "gcnlib doctor --clang clang-22 --mcpu gfx942";
    let sandbox = Sandbox::with_library();
    sandbox.write("blur.cl", include_str!("../../examples/blur.cl"));
    let compile = format!("clang-22 {AMDGCN} -mcpu=gfx942 --rocm-path=out blur.cl");
    assert_has(&sandbox.sh(&compile).stderr, &["--software-images"]);

    let report = sandbox.ok(DOCTOR).text();
    let (_, advice) = report.split_once("If you need them, run: ").unwrap();
    let said = sandbox.ok(advice.lines().next().unwrap()).text();
    assert_has(&said, &["-Iout/include -U__HIP_NO_IMAGE_SUPPORT"]);
    assert_same(&tree(&sandbox.path("out")), &built_with_software_images());
    sandbox.ok(&compile);
    assert_has(
        &sandbox.ok(DOCTOR).text(),
        &["headers in out/include/gcnlib\n"],
    );
    assert!(
        !sandbox
            .ok("gcnlib doctor --clang clang-22")
            .text()
            .contains("note ")
    );

    sandbox.write("out/amdgcn/bitcode/ockl.bc", "cut");
    sandbox.fails(DOCTOR, &["build --force -o out --software-images\n"]);
    let plain = sandbox.ok("gcnlib build --force");
    assert_has(&plain.stderr, &["--software-images keeps them"]);
    assert_same(&tree(&sandbox.path("out")), &built());
}

#[test]
#[ignore = "it builds the library twice: run ./x test-long"]
fn only_software_images_need_the_right_to_write_the_headers() {
    let sandbox = Sandbox::new();
    // Root passes over permissions unless it gives that up.
    let bound = "$([ $(id -u) != 0 ] || echo setpriv --bounding-set=-dac_override)";
    let finished = sandbox.ok(&format!(
        "mkdir -p out/include && chmod 555 out/include && {bound} gcnlib build"
    ));
    assert_has(
        &finished.stderr,
        &["note: the headers could not be written"],
    );
    let mut expected = built();
    expected.retain(|path, _| !path.starts_with("include"));
    assert_same(&tree(&sandbox.path("out")), &expected);

    sandbox.fails(
        &format!("{bound} gcnlib build --software-images"),
        &["out/include/gcnlib"],
    );
    assert_same(&tree(&sandbox.path("out")), &expected);
}
