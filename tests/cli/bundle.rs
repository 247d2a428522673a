//! `gcnlib bundle`.

use crate::sandbox::{AMDGCN, Sandbox, assert_has, tree};

/// Bundles for the kernel, compiles it with the flags that were printed, and gives the code
/// object's symbols.
fn symbols(source: &str, emit: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("k.cl", source);
    sandbox.ok(&format!(
        "clang-22 {AMDGCN} -mcpu=gfx1030 -mwavefrontsize64 -nogpulib {emit} -c -emit-llvm k.cl"
    ));
    let bundled = sandbox
        .ok("gcnlib bundle --mcpu GFX1030 --wave-size 64 --for k.bc -o 'new folder/k lib.bc'");
    assert_eq!(bundled.stderr, "");
    let flags = bundled.text().lines().last().unwrap().to_owned();
    assert_has(&flags, &["-mcpu=gfx1030", "-mwavefrontsize64"]);
    sandbox
        .ok(&format!(
            "clang-22 {flags} -O0 k.cl -o k.out && llvm-nm-22 k.out"
        ))
        .text()
}

#[test]
fn printf_alloc_is_kept_only_for_a_kernel_that_prints() {
    let quiet = symbols("kernel void k(global int *x) { *x = clz(*x); }", "-O0");
    assert!(
        quiet.contains("_Z3clzi") && !quiet.contains("__printf_alloc"),
        "{quiet}"
    );
    // Clang's first passes turn printf into __printf_alloc.
    for emit in ["-O0", "-Xclang -disable-llvm-passes"] {
        assert_has(
            &symbols("kernel void k(int x) { printf(\"%d\", x); }", emit),
            &["__printf_alloc"],
        );
    }
}

#[test]
fn it_records_its_target_and_settles_the_constants() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "gcnlib bundle --mcpu gfx90a:xnack+ --code-object-version 5 --finite-only \
        --only 'mad_hi(int, int, int)' -o a.LL",
    );
    let text = sandbox.text("a.LL");
    assert_has(
        &text,
        &[
            "bundle for --target=amdgcn-amd-amdhsa -mcpu=gfx90a:xnack+ -mcode-object-version=5 \
             -cl-finite-math-only",
        ],
    );
    for (name, value) in [
        ("ISA_version", "i32 9010"),
        ("ABI_version", "i32 500"),
        ("finite_only_opt", "i8 1"),
    ] {
        assert_has(
            text.lines()
                .find(|line| line.starts_with(&format!("@__oclc_{name} ")))
                .unwrap(),
            &[value],
        );
    }
    assert_eq!(text.matches("\ndefine ").count(), 1);
}

#[test]
fn settings_that_the_gpu_lacks_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.fails(
        "gcnlib bundle --mcpu gfx900 --wave-size 32 -o a.bc",
        &["gfx900 has no waves of 32"],
    );
    sandbox.fails(
        "gcnlib bundle --mcpu gfx11-generic --code-object-version 5 -o a.bc",
        &["version 6"],
    );
    sandbox.fails("gcnlib bundle --mcpu gfx1100:xnack+ -o a.bc", &["xnack"]);
    assert!(tree(&sandbox.path("")).is_empty());
}

#[test]
fn the_sanitizer_is_left_out_unless_it_is_named() {
    let sandbox = Sandbox::new();
    let names = |only| {
        let bundle = format!("gcnlib bundle --mcpu gfx90a:xnack+ {only} -o a.bc");
        sandbox.ok(&bundle);
        sandbox.ok("llvm-nm-22 a.bc").text()
    };
    let whole = names("");
    assert!(whole.contains("__ockl_dm_alloc") && !whole.contains("_asan_"));
    assert_has(&names("--only __asan_load4"), &["__asan_load4"]);
    let shown = sandbox.ok("gcnlib show __asan_load4").text();
    assert_has(&shown, &["__gcnlib_asan_check"]);
}

#[test]
fn only_printf_serves_a_kernel_that_prints() {
    let sandbox = Sandbox::new();
    sandbox.write("k.cl", "kernel void k(int x) { printf(\"%d\", x); }");
    let advice = sandbox
        .ok("gcnlib bundle --mcpu gfx906 --only printf -o a.bc")
        .text();
    let flags = advice.lines().last().unwrap();
    assert_has(
        &sandbox
            .ok(&format!(
                "clang-22 {flags} k.cl -o k.out && llvm-nm-22 k.out"
            ))
            .text(),
        &["t __printf_alloc"],
    );
}

#[test]
fn standard_output_gets_the_bundle_and_nothing_else() {
    let sandbox = Sandbox::new();
    let bundle = "gcnlib bundle --mcpu gfx906 --only 'clz(int)' -o";
    sandbox.ok(&format!("{bundle} a.bc"));
    for output in [
        "-",
        "- | cat",
        "/dev/stdout",
        "/dev/stdout | cat",
        "/dev/fd/1 | cat",
    ] {
        let streamed = sandbox.ok(&format!("{bundle} {output}"));
        assert!(streamed.stdout == sandbox.read("a.bc"), "{output}");
        assert_has(&streamed.stderr, &["-mcpu=gfx906"]);
    }
    sandbox.fails("gcnlib build -o -", &["standard output", "bundle -o -"]);
    assert!(!sandbox.path("-").exists());
}
