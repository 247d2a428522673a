//! What a packager does: making a release's archives, installing the library and the tool, and
//! moving and using the CMake package.

use std::io::{self, Write};
use std::path::Path;

use crate::project::{CODE_OBJECT, build_project};
use crate::sandbox::{
    AMDGCN, GCNLIB, Sandbox, Tree, assert_has, assert_same, built, built_with_software_images, tree,
};
use crate::support::process::{Finished, run};

const NAME: &str = concat!("gcnlib-", env!("CARGO_PKG_VERSION"));
const LICENCE: &[u8] = include_bytes!("../../LICENSE");

#[test]
fn a_moved_prefix_serves_a_cmake_project() {
    let sandbox = Sandbox::with_library();
    sandbox.ok("mv out 'moved here'");
    build_project(&sandbox, "moved here", "moved here", "amdgcn/bitcode");
    let first = sandbox.read(CODE_OBJECT);

    sandbox.write("user/factor.h", "#define FACTOR 1000");
    sandbox.ok("touch -d '+1 minute' user/factor.h && cmake --build user-build");
    assert!(
        sandbox.read(CODE_OBJECT) != first,
        "a changed header did not rebuild the kernel"
    );

    let broken = sandbox.sh("rm moved*/amdgcn/bitcode/ocml.bc && cmake user-build");
    assert!(!broken.status.success() && broken.stderr.contains("ocml.bc"));
}

/// The steps share one cargo build folder: the dependencies are compiled once, and the crate twice.
#[test]
#[ignore = "it compiles the crate: run ./x test-long"]
fn a_release_installs_in_every_way() {
    let sandbox = Sandbox::new();
    commit_the_crate(&sandbox);
    the_archives_are_reproducible(&sandbox);
    the_bitcode_archives_serve_clang_19(&sandbox);

    let offline = Offline::new(&sandbox);
    the_source_archive_builds_and_passes_ctest(&offline);
    a_staged_install_works_after_a_move(&offline);
    other_folders_need_no_cargo_and_leave_nothing_stale(&offline);
    the_option_gives_software_images(&offline);
    the_tool_installs_from_its_crate_and_from_git(&offline);
    assert!(!sandbox.path("cargo-home/registry").exists());
}

/// Makes the repository `clone` from the packaged crate, which has the checkout's uncommitted
/// changes too.
fn commit_the_crate(sandbox: &Sandbox) {
    let mut command = sandbox.command(&format!(
        r#"set -e
        cargo package --locked --allow-dirty --no-verify --manifest-path "$CHECKOUT/Cargo.toml" \
            --target-dir packaged
        tar xf packaged/package/{NAME}.crate
        mv {NAME} clone
        cd clone
        mv Cargo.toml.orig Cargo.toml
        rm -f .cargo_vcs_info.json
        cp -r "$CHECKOUT/driver" "$CHECKOUT/Cargo.lock" .
        git init -q
        git add -A
        git -c user.name=test -c user.email=test@example.com commit -qm test"#
    ));
    run(command.env("CHECKOUT", env!("CARGO_MANIFEST_DIR"))).ok();
}

fn the_archives_are_reproducible(sandbox: &Sandbox) {
    let archive = |clone, folder| {
        sandbox.ok(&format!(
            "{clone} && $clone/release/archive source {folder} && \
             $clone/release/archive bitcode {folder} '{GCNLIB}' && \
             $clone/release/archive software-images {folder} '{GCNLIB}'"
        ));
        tree(&sandbox.path(folder))
    };
    let first = archive("clone=clone", "dist");
    let elsewhere = "umask 077 && export TZ=Asia/Tokyo && clone=other && git clone -q clone other \
                     && touch other/stray";
    assert_eq!(first.len(), 3);
    assert_same(&archive(elsewhere, "again"), &first);
}

fn the_bitcode_archives_serve_clang_19(sandbox: &Sandbox) {
    for (kind, gpu, library) in [
        ("bitcode", "gfx1100", built()),
        ("software-images", "gfx942", built_with_software_images()),
    ] {
        sandbox.ok(&format!(
            "tar xf dist/{NAME}-{kind}.tar.gz && \
             clang-19 {AMDGCN} -mcpu={gpu} --rocm-path={NAME}-{kind} clone/examples/blur.cl"
        ));
        let unpacked = tree(&sandbox.path(format!("{NAME}-{kind}")));
        assert_same(&unpacked, &with_licence(library));
    }
}

fn with_licence(mut prefix: Tree) -> Tree {
    prefix.insert("share/doc/gcnlib/LICENSE".into(), LICENCE.into());
    prefix
}

/// A shell in which cargo has no crates of its own, and no network where the system allows that.
struct Offline<'a> {
    sandbox: &'a Sandbox,
    unshare: &'static str,
}

impl<'a> Offline<'a> {
    fn new(sandbox: &'a Sandbox) -> Self {
        let unshare = ["unshare --net", "unshare --net --map-root-user"]
            .into_iter()
            .find(|unshare| sandbox.sh(&format!("{unshare} true")).status.success());
        if unshare.is_none() {
            // The test runner hides `eprint!` in a test that passes.
            let note = "unshare is not allowed here, so only cargo is kept off the network\n";
            io::stderr().write_all(note.as_bytes()).unwrap();
        }
        Offline {
            sandbox,
            unshare: unshare.unwrap_or("env CARGO_NET_OFFLINE=true"),
        }
    }

    /// `CC` and the LLVM are those that CMake gives cargo, so that its build stays fresh.
    #[track_caller]
    fn ok(&self, script: &str) -> Finished {
        let mut command = self.sandbox.command(&format!(
            r#"export CC=$(command -v cc) LLVM_SYS_221_PREFIX=$(llvm-config-22 --prefix)
            {} bash -ec "$SCRIPT""#,
            self.unshare
        ));
        command
            .env("SCRIPT", script)
            .env("CARGO_HOME", self.sandbox.path("cargo-home"))
            .env("CARGO_INCREMENTAL", "0");
        let finished = run(&mut command);
        assert!(
            finished.status.success(),
            "{script}:\n{}{}",
            finished.text(),
            finished.stderr
        );
        finished
    }
}

fn the_source_archive_builds_and_passes_ctest(offline: &Offline) {
    offline.ok(&format!(
        "tar xf dist/{NAME}-source.tar.gz
        cmake -S {NAME} -B build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_INSTALL_PREFIX=/usr \
            -DCMAKE_INSTALL_LIBDIR=lib64 -DROCM_DEVICE_LIBS_BITCODE_INSTALL_LOC_NEW=lib64/gpu/amd
        cmake --build build"
    ));
    let log = offline
        .ok("ctest --test-dir build --output-on-failure")
        .text();
    assert_has(&log, &["link.gfx942", "package", "100% tests passed"]);
    assert!(!log.contains("Disabled"), "{log}");

    let damaged = offline
        .sandbox
        .sh("echo cut > build/stage/lib64/gpu/amd/bitcode/ockl.bc && \
        ctest --test-dir build -R 'gfx942|package'");
    assert_has(&damaged.text(), &["2 tests failed out of 2"]);
    offline.ok("rm -r build/stage && cmake --build build");
}

/// The files of `prefix` that do not depend on its folders, under the paths that they have by
/// default.
fn in_default_folders(prefix: Tree, libdir: &str, bitcode_dir: &str) -> Tree {
    let moves = [(bitcode_dir, "amdgcn/bitcode"), (libdir, "lib")];
    let files = prefix.into_iter().map(|(path, mut bytes)| {
        if path.ends_with(".gcnlib-manifest") || path.ends_with("GcnlibFolders.cmake") {
            bytes.clear();
        }
        let moved = moves
            .iter()
            .find_map(|(from, to)| Some(Path::new(to).join(path.strip_prefix(from).ok()?)));
        (moved.unwrap_or(path), bytes)
    });
    files.collect()
}

fn a_staged_install_works_after_a_move(offline: &Offline) {
    const BITCODE: &str = "lib64/gpu/amd/bitcode";
    let sandbox = offline.sandbox;
    offline.ok("DESTDIR=$PWD/staged cmake --install build
        mv staged/usr 'moved here'
        rmdir staged
        rm -r build/stage");
    assert_same(
        &in_default_folders(tree(&sandbox.path("moved here")), "lib64", BITCODE),
        &in_default_folders(with_licence(built()), "lib", "amdgcn/bitcode"),
    );
    // CMake itself looks in lib64 only on some systems, and only for a project with a compiler.
    build_project(sandbox, "moved here/lib64/cmake", "moved here", BITCODE);
    sandbox.ok("gcnlib doctor 'moved here' --clang clang-19");
}

fn other_folders_need_no_cargo_and_leave_nothing_stale(offline: &Offline) {
    let log = offline.ok("cmake --build build
        cmake build -DCMAKE_INSTALL_LIBDIR=lib -U 'ROCM_*' -DGCNLIB_INSTALL_TOOL=ON
        cmake --build build
        cmake --install build --prefix plain
        mkdir from-cmake
        mv plain/bin from-cmake
        from-cmake/bin/gcnlib --version");
    assert!(!log.text().contains("Building gcnlib"), "{}", log.text());
    assert_same(&tree(&offline.sandbox.path("build/stage")), &built());
    assert_same(
        &tree(&offline.sandbox.path("plain")),
        &with_licence(built()),
    );
}

fn the_option_gives_software_images(offline: &Offline) {
    let log = offline.ok(
        "cmake build -DGCNLIB_SOFTWARE_IMAGES=ON -DGCNLIB_INSTALL_TOOL=OFF
        cmake --build build
        ctest --test-dir build --output-on-failure -R 'software_image|package'
        cmake --install build --prefix software
        cmake build -DCMAKE_INSTALL_INCLUDEDIR=include/rocm
        cmake --build build
        cmake --install build --prefix nested
        test -f nested/include/rocm/gcnlib/image.h && test ! -e build/stage/include/gcnlib",
    );
    assert_has(&log.text(), &["0 tests failed out of 2"]);
    assert_same(
        &tree(&offline.sandbox.path("software")),
        &with_licence(built_with_software_images()),
    );
}

/// The crate is unpacked where CMake compiled the same sources. So cargo compiles it again only if
/// the manifest that it rewrote for the crate asks for something else.
fn the_tool_installs_from_its_crate_and_from_git(offline: &Offline) {
    let install = format!(
        "cargo install --locked --debug --target-dir build/cargo --config {NAME}/.cargo/config.toml"
    );
    offline.ok(&format!(
        r#"tar xf packaged/package/{NAME}.crate
        {install} --path {NAME} --root from-crate
        CARGO_NET_OFFLINE=false {install} --git "file://$PWD/clone" --root from-git
        rm -rf {NAME} clone build cargo-home/git"#
    ));
    for root in ["from-crate", "from-git"] {
        offline.ok(&format!("{root}/bin/gcnlib build -o {root}/out"));
        assert_same(&tree(&offline.sandbox.path(root).join("out")), &built());
    }
}
