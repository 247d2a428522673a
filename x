#!/usr/bin/env bash
# Installs what is missing, then builds, tests or measures gcnlib.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
    cat <<EOF
usage: ./x COMMAND
  build            write the library to out/ and compile an example against it
  dist             write a release's archives of the bitcode and of the source to target/dist/
  driver           build the OpenCL driver, and say how to run a program on it
  test [ARG...]    run the tests; ARGs go to cargo test
  test-long        run the tests that are slow or depend on timing; CI runs them too
  linters          install what .ci/run needs beside the tests: rustfmt, clippy and pip
  sweep [ARG...]   run the tests that are too long for CI, with clang 20 and 21, IREE, ROCm 7 and all of piglit
  peers            fetch ROCm's library and the other software that tests and benchmarks compare with
  bench [ARG...]   compare with ROCm and libclc; --help lists the ARGs
  bench-model [ARG...]
                   time the CPU model beside Oclgrind and PoCL; --help lists the ARGs
  pages [PAGE]     write a generated page of the manual; with no PAGE, those that need no measuring
  pages survey [NAME...]
                   print the worst errors of math functions beside ROCm's, on a few samples
  search [--keep] [--effort N] NAME...
                   search for the worst errors of math functions, ours and ROCm's
  accuracy [--minutes N] [NAME...]
                   measure the math functions and write docs/accuracy.md; with NAMEs, only print those;
                   trying every float stops after N minutes, and a later run goes on with it
EOF
}

BUILD_PACKAGES=(build-essential libffi-dev llvm-22-dev clang-22 lld-22)
# Cargo compiles the tests' dependencies for any example or benchmark, MPFR and MPC among them.
EXAMPLE_PACKAGES=(libmpfr-dev libmpc-dev)
TEST_PACKAGES=(clang-19 lld-19 llvm-19 cmake git ocl-icd-libopencl1 "${EXAMPLE_PACKAGES[@]}")
PEER_PACKAGES=(pocl-opencl-icd ocl-icd-libopencl1 clinfo darktable python3-numpy python3-opencv python3-pyopencl
    python3-mako python3-pip)
PEERS=${GCNLIB_PEERS:-${XDG_CACHE_HOME:-$HOME/.cache}/gcnlib}
TARGET=${CARGO_TARGET_DIR:-target}

have() { command -v "$1" >/dev/null; }

fail() {
    printf 'x: %s\n' "$@" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else have sudo && sudo "$@"; fi
}

apt_install() {
    if ! have apt-get; then
        echo "x: no apt here, so going on as if you had the equivalents of Debian's $*" >&2
        return
    fi
    local package missing=()
    for package; do
        [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} = 0 ] && return
    echo "x: installing ${missing[*]}" >&2
    as_root apt-get update -qq &&
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends "${missing[@]}" ||
        fail "could not install the packages. As root, run:" "  apt-get update && apt-get install ${missing[*]}"
}

# Debian 12's own cargo is too old, and its rustc-web is new enough.
need_rust() {
    local wanted
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    new_enough() { have cargo && printf '%s\n' "$wanted" "$(cargo --version | cut -d' ' -f2)" | sort -CV; }
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    have cargo || apt_install ca-certificates cargo-web rustc-web
    new_enough || fail "Rust $wanted or later is needed: run 'rustup update', or get rustup from https://rustup.rs"
}

prepare() {
    apt_install "${BUILD_PACKAGES[@]}" "$@"
    need_rust
}

# A peer whose fetch fails leaves no folder, so the next run tries again.
conda_peer() {
    [ -d "$PEERS/$1" ] && return
    have micromamba || { echo "x: leaving out $1, which needs micromamba" >&2; return; }
    micromamba create -qy -p "$PEERS/$1" -c conda-forge "${@:2}" || { rm -rf "${PEERS:?}/$1"; fail "could not fetch $1"; }
}

# Runs a command in a scratch folder, and keeps the `files` that it leaves there as the peer $1.
peer() {
    [ -d "$PEERS/$1" ] && return
    local scratch
    scratch=$(mktemp -d "$PEERS/.$1.XXXXXX")
    (cd "$scratch" && "${@:2}") || { rm -rf "$scratch"; fail "could not fetch $1"; }
    mv "$scratch/files" "$PEERS/$1"
    rm -r "$scratch"
}

download() { apt-get download -qq "$@" || { as_root apt-get update -qq && apt-get download -qq "$@"; }; }

from_debian() {
    download "$@" || return
    local package
    for package in ./*.deb; do dpkg -x "$package" files || return; done
}

# Apt gets lists of its own, so that the system never sees Debian unstable.
from_debian_unstable() {
    local mirror own
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror unstable main" >sources.list
    own=(-o "Dir::Etc::sourcelist=$PWD/sources.list" -o Dir::Etc::sourceparts=- -o "Dir::State::lists=$PWD/lists"
        -o Dir::State::status=/dev/null -o "Dir::Cache=$PWD/cache" -o "APT::Sandbox::User=$(id -un)")
    mkdir -p lists/partial cache &&
        apt-get "${own[@]}" update -qq &&
        apt-get "${own[@]}" download -qq "$1" &&
        dpkg -x ./*.deb files &&
        dpkg-deb --field ./*.deb Version >files/version
}

# The whole package unpacks to 2 GB, nearly all of it for OpenGL.
opencl_part_of_piglit() {
    local parts=('bin/cl-*' 'lib/libpiglitutil.*' 'lib/libpiglitutil_cl.*' tests/cl.xml.gz tests/cl generated_tests/cl)
    download piglit && mkdir files &&
        dpkg-deb --fsys-tarfile ./*.deb | tar -x -C files --strip-components=5 --wildcards "${parts[@]/#/./usr/lib/*/piglit/}" &&
        gunzip files/tests/cl.xml.gz
}

from_pypi() { python3 -m pip install --quiet --no-deps --target files "$1"; }

peers() {
    apt_install "${PEER_PACKAGES[@]}"
    mkdir -p "$PEERS"
    conda_peer rocm --no-deps rocm-device-libs=6.4.3
    conda_peer clang-23 clang-23
    conda_peer hip-runtime hip-runtime-amd=6.3.3 rocm-comgr=6.3.3
    peer libclc from_debian libclc-22
    peer darktable from_debian darktable
    peer piglit opencl_part_of_piglit
    peer hip from_debian libamdhip64-dev
    peer hip-6.4 from_debian_unstable libamdhip64-dev
    peer rocm-7 from_debian_unstable rocm-device-libs-21
    peer triton from_pypi triton==3.9.0
    # Installing these would remove any other release of MLIR or of OpenMP's runtime.
    peer mlir from_debian mlir-22-tools libmlir-22
    peer openmp from_debian libomp-19-dev libomp5-19 clang-tools-19
}

pages() { cargo run --locked --quiet --example pages -- "$@"; }

# The suites in which ROCm's bitcode runs, with the newer release in place of 6.4.3.
rocm_7_on_the_model() {
    local suites=(convert enqueue group hip image integer math opencl workitem)
    GCNLIB_ROCM=7 cargo test --locked --no-fail-fast "${suites[@]/#/--test=}" -- --skip shipped "$@"
}

# The tests add a line to this file for each comparison whose peer is missing.
LEFT_OUT=$TARGET/tmp/left-out.txt

count_left_out() {
    local count
    count=$(wc -l <"$LEFT_OUT")
    if [ "$count" = 0 ]; then
        echo "x: comparisons left out: 0"
    else
        echo "x: comparisons left out: $count, listed in $LEFT_OUT (./x peers gets what they need)"
    fi
}

case ${1:-} in
build)
    prepare "${EXAMPLE_PACKAGES[@]}"
    cargo build --release --locked
    "$TARGET/release/gcnlib" build -o out
    compile=(clang-22 --target=amdgcn-amd-amdhsa -mcpu=gfx1100 --rocm-path=out examples/blur.cl -o out/blur.hsaco)
    "${compile[@]}"
    printf 'This has just made a code object:\n  %s\n' "${compile[*]}"
    ;;
dist)
    prepare git
    git cat-file -e HEAD:./Cargo.toml || fail "the archives are made from a commit: run this in a clone"
    git diff --quiet HEAD || fail "the archives are made from the last commit: commit or stash your changes"
    # The bitcode does not depend on how the tool was compiled.
    cargo build --locked
    rm -rf "$TARGET/dist"
    release/archive bitcode "$TARGET/dist" "$TARGET/debug/gcnlib"
    release/archive software-images "$TARGET/dist" "$TARGET/debug/gcnlib"
    release/archive source "$TARGET/dist"
    (cd "$TARGET/dist" && sha256sum -- *.tar.gz | tee SHA256SUMS)
    ;;
driver)
    prepare ocl-icd-libopencl1
    cargo build --release --locked --package gcnlib-opencl
    cat <<EOF
To run an OpenCL program on the CPU model:
  OCL_ICD_VENDORS=$(printf %q "$(realpath "$TARGET/release/libgcnlib_opencl.so")") PROGRAM
GCNLIB_GPU chooses the GPU, and GCNLIB_LIBRARY another folder of bitcode. docs/driver.md has the rest.
EOF
    ;;
test)
    prepare "${TEST_PACKAGES[@]}"
    mkdir -p "$TARGET/tmp"
    : >"$LEFT_OUT"
    trap count_left_out EXIT
    if [ $# -gt 1 ]; then
        cargo test --locked --workspace "${@:2}"
    else
        rm -f "$TARGET/tmp/coverage.txt"
        cargo test --locked --workspace --no-fail-fast
        cargo test --locked --workspace --test coverage -- --nocapture
    fi
    ;;
test-long)
    prepare "${TEST_PACKAGES[@]}"
    cargo test --locked --workspace --no-fail-fast --test cli --test headers --test hip --test math --test compilers \
        --test group --test image --test link --test run --test driver --test piglit -- \
        --ignored --skip iree --skip all_of_piglit --skip sweep:: --skip differences:: "${@:2}"
    ;;
sweep)
    prepare "${TEST_PACKAGES[@]}"
    peers
    conda_peer clang-20 clang-20
    conda_peer clang-21 clang-21
    peer iree from_pypi iree-base-compiler==3.14.0
    cargo test --locked --no-fail-fast --test link --test blit --test enqueue --test compilers --test image --test opencl -- \
        --ignored "${@:2}"
    rocm_7_on_the_model "${@:2}"
    cargo test --locked --workspace --test piglit -- --ignored --skip sample --nocapture "${@:2}"
    ;;
linters)
    need_rust
    if ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
        if have rustup; then rustup component add rustfmt clippy; else apt_install rustfmt-web rust-web-clippy; fi
    fi
    python3 -m pip --version >/dev/null 2>&1 || apt_install python3-pip
    ;;
peers)
    peers
    ;;
bench)
    prepare time "${EXAMPLE_PACKAGES[@]}"
    peers
    # Instruction counts do not depend on how the tool was compiled. The timed part builds a release
    # for itself.
    cargo bench --locked --profile dev --bench compare -- "${@:2}"
    if [[ " ${*:2} " = *" --write "* ]]; then pages performance; fi
    ;;
bench-model)
    prepare oclgrind pocl-opencl-icd ocl-icd-libopencl1 "${EXAMPLE_PACKAGES[@]}"
    cargo build --release --locked --package gcnlib-opencl
    # Only the drivers are timed.
    cargo bench --locked --profile dev --bench model -- \
        --driver "$(realpath "$TARGET/release/libgcnlib_opencl.so")" "${@:2}"
    ;;
pages)
    prepare "${EXAMPLE_PACKAGES[@]}"
    if [ $# -gt 1 ]; then
        pages "${@:2}"
    else
        pages support
        pages performance
    fi
    ;;
search)
    prepare "${EXAMPLE_PACKAGES[@]}"
    peers
    GCNLIB_ROCM=${GCNLIB_ROCM:-7} pages search "${@:2}"
    ;;
accuracy)
    prepare "${TEST_PACKAGES[@]}"
    peers
    GCNLIB_ROCM=${GCNLIB_ROCM:-7} cargo run --locked --release --example pages -- accuracy "${@:2}"
    ;;
help | -h | --help)
    usage
    ;;
*)
    usage >&2
    exit 2
    ;;
esac
