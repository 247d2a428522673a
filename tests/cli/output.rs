//! Whatever happens to a build, the earlier output is whole and other people's files stay.

use std::fs;
use std::os::unix::fs::symlink;

use crate::sandbox::{Sandbox, Tree, assert_has, assert_same, built, tree};

const BITCODE: &str = "out/amdgcn/bitcode";

/// A build that differs from the plain one in two files.
fn with_replacement(sandbox: &Sandbox) -> &'static str {
    sandbox.write("ir/abs.ll", "define i32 @_Z3absi(i32 %x) { ret i32 7 }");
    "gcnlib build --ir ir"
}

#[test]
fn the_bytes_depend_on_no_folder_user_or_time() {
    let sandbox = Sandbox::new();
    let build = "mkdir 'a b' && cd 'a b' && \
        HOME=/none USER=other TZ=Asia/Tokyo LC_ALL=C gcnlib build -o 'my prefix'";
    assert_has(
        &sandbox.ok(build).text(),
        &["my prefix/amdgcn/bitcode", "--rocm-path='my prefix'"],
    );
    assert_same(&tree(&sandbox.path("a b/my prefix")), &built());
}

#[test]
fn another_library_is_replaced_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.write(format!("{BITCODE}/ocml.bc"), "ROCm's");
    sandbox.write(format!("{BITCODE}/other.bc"), "ROCm's too");
    let before = tree(&sandbox.path("out"));
    sandbox.fails("gcnlib build", &["out/amdgcn/bitcode/ocml.bc", "--force"]);
    assert_same(&tree(&sandbox.path("out")), &before);

    sandbox.ok("gcnlib build --force");
    let mut expected = built();
    expected.insert("amdgcn/bitcode/other.bc".into(), "ROCm's too".into());
    assert_same(&tree(&sandbox.path("out")), &expected);
}

/// Release 0.1.0 wrote no `asanrtl.bc`.
#[test]
fn a_prefix_without_the_sanitizer_gains_it() {
    let sandbox = Sandbox::with_library();
    let path = format!("{BITCODE}/.gcnlib-manifest");
    let mut manifest: serde_json::Value = serde_json::from_slice(&sandbox.read(&path)).unwrap();
    let files = manifest["files"].as_array_mut().unwrap();
    files.retain(|file| file["name"] != "asanrtl.bc");
    sandbox.write(&path, manifest.to_string());
    sandbox.ok(&format!("rm {BITCODE}/asanrtl.bc && gcnlib build"));
    assert_same(&tree(&sandbox.path("out")), &built());
    let package = sandbox.text("out/lib/cmake/AMDDeviceLibs/AMDDeviceLibsConfig.cmake");
    assert_has(&package, &["  asanrtl\n"]);
}

/// Release 0.1.0 built beside ROCm's.
#[test]
fn another_sanitizer_stays_until_it_is_replaced_by_force() {
    let sandbox = Sandbox::new();
    let file = format!("{BITCODE}/asanrtl.bc");
    sandbox.write(&file, "ROCm's");
    for _ in 0..2 {
        let said = sandbox.ok("gcnlib build 2>&1").text();
        assert_has(&said, &[&file, "--force replaces it"]);
        assert_eq!(sandbox.text(&file), "ROCm's");
        let manifest = sandbox.text(&format!("{BITCODE}/.gcnlib-manifest"));
        assert!(manifest.contains("ocml.bc") && !manifest.contains("asanrtl"));
    }

    let said = sandbox.ok("gcnlib build --force 2>&1").text();
    assert!(!said.contains("asanrtl"), "{said}");
    assert_same(&tree(&sandbox.path("out")), &built());
}

#[test]
fn a_file_written_over_ours_is_no_longer_ours() {
    for file in [
        "out/amdgcn/bitcode/ockl.bc",
        "out/lib/cmake/AMDDeviceLibs/AMDDeviceLibsConfig.cmake",
    ] {
        let sandbox = Sandbox::with_library();
        let mut bytes = sandbox.read(file);
        bytes[100] ^= 1;
        sandbox.write(file, bytes);
        let before = tree(&sandbox.path("out"));
        sandbox.fails(with_replacement(&sandbox), &[file, "--force"]);
        assert_same(&tree(&sandbox.path("out")), &before);
    }
}

/// A subfolder cannot be linked into the staging folder, so with one the files move one by one.
#[test]
fn a_rebuild_keeps_foreign_files_and_drops_our_obsolete_ones() {
    for foreign in ["amdgcn/bitcode/notes.txt", "amdgcn/bitcode/mine/notes.txt"] {
        let sandbox = Sandbox::with_library();
        sandbox.write(format!("out/{foreign}"), "mine");
        let manifest = format!("{BITCODE}/.gcnlib-manifest");
        sandbox.write(
            &manifest,
            sandbox.text(&manifest).replace("hip.bc", "old.bc"),
        );
        sandbox.ok(&format!(
            "mv {BITCODE}/hip.bc {BITCODE}/old.bc && chmod 750 {BITCODE} && gcnlib build"
        ));

        let mut expected = built();
        expected.insert(foreign.into(), "mine".into());
        assert_same(&tree(&sandbox.path("out")), &expected);
        assert_eq!(sandbox.ok(&format!("stat -c %a {BITCODE}")).text(), "750\n");
    }
}

#[test]
fn a_linked_folder_stays_a_link() {
    let sandbox = Sandbox::new();
    sandbox.ok("mkdir -p real out/amdgcn");
    symlink("../../real", sandbox.path(BITCODE)).unwrap();
    sandbox.ok("gcnlib build && test -L out/amdgcn/bitcode && test -f real/ocml.bc");
}

#[test]
fn a_manifest_that_we_cannot_read_needs_force() {
    let sandbox = Sandbox::with_library();
    for (manifest, cause) in [(r#"{"format": 2}"#, "a newer gcnlib"), ("{", "damaged")] {
        sandbox.write(format!("{BITCODE}/.gcnlib-manifest"), manifest);
        sandbox.fails("gcnlib build", &[".gcnlib-manifest", cause, "--force"]);
    }
    sandbox.ok("gcnlib build --force");
    assert_same(&tree(&sandbox.path("out")), &built());
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    sandbox.fails(
        "gcnlib build -o file",
        &["cannot write file/amdgcn", "Not a directory"],
    );
    let bundle = "gcnlib bundle --mcpu gfx900 --only clz -o";
    sandbox.fails(&format!("{bundle} ."), &["cannot write .", "directory"]);
    sandbox.fails(
        &format!("{bundle} file/a.bc"),
        &["cannot write file/a.bc", "not a directory"],
    );
    sandbox.fails(
        &format!("{bundle} /dev/full"),
        &["cannot write /dev/full", "No space left"],
    );
    sandbox.fails(
        "gcnlib list > /dev/full",
        &["standard output", "No space left"],
    );
}

/// `ulimit -f` makes a write fail part of the way, as a full disk does, and needs no privilege.
#[test]
fn a_full_disk_leaves_the_earlier_output() {
    let sandbox = Sandbox::with_library();
    sandbox.write("out/a.bc", "earlier");
    let build = with_replacement(&sandbox);
    let before = tree(&sandbox.path("out"));
    sandbox.fails(
        &format!("ulimit -f 100; {build}"),
        &["cannot write out/amdgcn/bitcode/opencl.bc", "too large"],
    );
    sandbox.fails(
        "ulimit -f 1; gcnlib bundle --mcpu gfx900 --only clz -o out/a.bc",
        &["cannot write out/a.bc"],
    );
    assert_same(&tree(&sandbox.path("out")), &before);
}

fn real_names(mut tree: Tree) -> Tree {
    tree.retain(|path, _| !path.to_str().unwrap().contains(".gcnlib-"));
    tree
}

#[test]
#[ignore = "it depends on timing: run ./x test-long"]
fn a_killed_build_leaves_the_old_library_or_the_new() {
    let sandbox = Sandbox::with_library();
    let build = with_replacement(&sandbox);
    sandbox.ok(&format!("{build} -o new"));
    let [old, new] = ["out", "new"].map(|prefix| real_names(tree(&sandbox.path(prefix))));

    let mut interrupted = 0;
    let moments = [
        "amdgcn/bitcode/.gcnlib-staging",
        "amdgcn/bitcode/.gcnlib-staging/ocml.bc",
        "amdgcn/.gcnlib-staging",
    ];
    for moment in moments.into_iter().cycle().take(12) {
        let mut child = sandbox
            .command(&format!("exec {build} &> /dev/null"))
            .spawn()
            .unwrap();
        while child.try_wait().unwrap().is_none() && !sandbox.path("out").join(moment).exists() {
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        let found = real_names(tree(&sandbox.path("out")));
        assert!(
            found == old || found == new,
            "killed at {moment}, the library is neither"
        );

        interrupted += usize::from(fs::exists(sandbox.path("out/amdgcn/.gcnlib-lock")).unwrap());
        sandbox.ok("gcnlib build");
        assert_same(&tree(&sandbox.path("out")), &built());
        if interrupted == 2 {
            return;
        }
    }
    assert!(interrupted > 0, "no build was killed while it wrote");
}

#[test]
fn builds_at_once_take_turns() {
    let sandbox = Sandbox::with_library();
    let build = with_replacement(&sandbox);
    // Holding the lock until both wait for it makes them start writing together.
    sandbox.ok(&format!(
        "exec 9> out/amdgcn/.gcnlib-lock; flock 9
        gcnlib build 9>&- & first=$!; {build} 9>&- & second=$!
        for build in $first $second; do
            until ls -l /proc/$build/fd | grep gcnlib-lock; do
                kill -0 $build || exit; sleep 0.1
            done
        done
        exec 9>&-; wait $first && wait $second && {build} -o new"
    ));
    let found = tree(&sandbox.path("out"));
    assert!(found == built() || found == tree(&sandbox.path("new")));
}
