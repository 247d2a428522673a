//! The file that holds the kernel, and the choice among its kernels.

use crate::files::{assert_prints, with_kernel};
use crate::sandbox::{AMDGCN, Sandbox};

#[test]
fn sources_as_editors_save_them() {
    let sandbox = Sandbox::new();
    sandbox.write("a folder/n.h", "#define N 7\r\n");
    let text =
        "\u{feff}#include \"n.h\"\r\nkernel void k(global int *x) { *x = \\\r\n N + __LINE__; }";
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf_16] {
        sandbox.write("a folder/K.CL", bytes);
        assert_prints(&sandbox, "'a folder/K.CL' --global 1 0 --print x", "10\n");
    }
}

#[test]
fn flags_reach_clang_and_the_model() {
    let sandbox = with_kernel(
        "kernel void k(global float *x) {
            x[0] *= 0.5f;
            x[1] = get_max_sub_group_size();
        #ifdef __OPTIMIZE__
            x[2] = 1;
        #endif
        }",
    );
    let run = "k.cl --global 64 --local 64 --no-race-check --hex --print x";
    let flags = "0x1p-126,0,0 --wave-size 64 -- -cl-std=CL2.0 -O2 -cl-denorms-are-zero";
    assert_prints(
        &sandbox,
        &format!("{run} {flags}"),
        "0x0p+0,0x1p+6,0x1p+0\n",
    );
    let flags = "0,0,0 -- -cl-std=CL2.0";
    assert_prints(
        &sandbox,
        &format!("{run} {flags}"),
        "0x0p+0,0x1p+5,0x0p+0\n",
    );
    sandbox.fails(
        &format!("gcnlib run {run} 0 -- -mcpu=gfx900"),
        &["give --mcpu"],
    );
    sandbox.fails(
        &format!("gcnlib run {run} 0"),
        &["clang refuses it", "k.cl:4:"],
    );
    sandbox.fails(
        &format!("GCNLIB_CLANG=no-clang gcnlib run {run} 0"),
        &["cannot run no-clang"],
    );
}

#[test]
fn the_address_sanitizer_is_refused() {
    let sandbox = with_kernel("kernel void k(global int *x) { *x = 1; }");
    let run = "k.cl --mcpu gfx90a:xnack+ --global 1 0 --print x";
    for flag in ["-fsanitize=address", "-fsanitize=undefined,address"] {
        let words = ["checks every access itself", flag];
        sandbox.fails(&format!("gcnlib run {run} -- {flag}"), &words);
    }
    assert_prints(&sandbox, run, "1\n");
}

#[test]
fn ir_runs_for_the_gpu_that_it_names() {
    let sandbox = with_kernel(
        r#"kernel void k(global uint *x) { *x = __builtin_amdgcn_wavefrontsize(); printf("%d\n", popcount(*x)); }"#,
    );
    for (clang, form, file) in [(19, "-S -g", "k.ll"), (22, "-c", "k.bc")] {
        let flags = format!("{AMDGCN} -mcpu=gfx906 -nogpulib -emit-llvm {form}");
        sandbox.ok(&format!("clang-{clang} {flags} k.cl -o {file}"));
        assert_prints(
            &sandbox,
            &format!("{file} --global 1 zeros:1 --print 1"),
            "1\n64\n",
        );
    }
    sandbox.fails(
        "head -c 99 k.bc > cut.bc; gcnlib run cut.bc --global 1",
        &["cut.bc: "],
    );
    sandbox.fails("gcnlib run k.bc --global 1 0 -- -O2", &["already compiled"]);
}

#[test]
fn the_kernels_are_listed_when_none_is_clear() {
    let sandbox = with_kernel("kernel void a(global int *x) { *x = 1; } kernel void b(float y) {}");
    let listed = "\n  a(int* x)\n  b(float y)";
    sandbox.fails("gcnlib run k.cl --global 1 0", &["with --kernel", listed]);
    sandbox.fails(
        "gcnlib run k.cl --global 1 0 --kernel c",
        &["no kernel 'c'", listed],
    );
    assert_prints(&sandbox, "k.cl --global 1 0 --kernel a --print x", "1\n");
    sandbox.fails(
        "touch no.cl; gcnlib run no.cl --global 1",
        &["defines no kernel"],
    );
    sandbox.fails("gcnlib run none.cl --global 1", &["none.cl: No such file"]);
    sandbox.fails("gcnlib run k.txt --global 1", &["must end in .cl"]);
}
