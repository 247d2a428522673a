//! HIP programs, with HIP's own headers.

use gcnlib::sim::Service;
use gcnlib::sim::kernel::{Compiler, Language};

use crate::files::{assert_prints, npy};
use crate::sandbox::Sandbox;
use crate::support::{peers, target};

const PROGRAM: &str = r#"#include <hip/hip_runtime.h>
namespace demo {
template <class T> __global__ void reverse(T *p) {
    extern __shared__ char raw[];
    T *shared = (T *)raw;
    shared[threadIdx.x] = p[threadIdx.x];
    __syncthreads();
    p[threadIdx.x] = shared[blockDim.x - 1 - threadIdx.x];
}
}
__global__ void check(int x) { printf("x is %d\n", x); assert(x > 0); }
__global__ void check(float x) {}
int main() {
    demo::reverse<short><<<1, 4, 8>>>(nullptr);
    demo::reverse<float3><<<1, 4, 48>>>(nullptr);
}"#;

/// A sandbox that has `source` as `k.hip`, and the end of a command that finds the headers.
pub fn with_program(source: &str) -> Option<(Sandbox, String)> {
    let sandbox = Sandbox::new();
    sandbox.write("k.hip", source);
    Some((
        sandbox,
        format!("-- -I{}/include", peers::hip_6_4()?.display()),
    ))
}

#[test]
fn templates_and_dynamic_shared_memory() {
    let Some((sandbox, headers)) = with_program(PROGRAM) else {
        return;
    };
    let run = "k.hip --global 2 1,2,3,4,5,6 --print p --kernel";
    let line = format!("{run} 'reverse(short*)' {headers}");
    assert_prints(&sandbox, &line, "2,1,3,4,5,6\n");
    let line = format!("gcnlib run {run} 'reverse<short>' --shared 2 {headers}");
    sandbox.fails(&line, &["out of bounds"]);
    let line = format!("{run} 'reverse(HIP_vector_type<float, 3U>*)' --shared 24 {headers}");
    assert_prints(&sandbox, &line, "4,5,6\n1,2,3\n");
}

#[test]
fn overloads_and_what_is_printed_before_an_assertion_fails() {
    let Some((sandbox, headers)) = with_program(PROGRAM) else {
        return;
    };
    let run = "gcnlib run k.hip --global 1 -3 --kernel";
    let listed = "check(float x)  --kernel _Z5checkf";
    sandbox.fails(&format!("{run} check {headers}"), &[listed]);
    let failed = sandbox.sh(&format!("{run} 'check(int)' {headers}"));
    assert_eq!(
        (failed.status.code(), &*failed.text()),
        (Some(1), "x is -3\n")
    );
    assert!(failed.stderr.contains(" check: "), "{}", failed.stderr);
    assert!(
        failed.stderr.contains("assertion `x > 0' failed"),
        "{}",
        failed.stderr
    );
}

#[test]
fn the_example_has_its_texture_and_its_heap() {
    let source = include_str!("../../examples/histogram.hip");
    let Some((sandbox, headers)) = with_program(source) else {
        return;
    };
    sandbox.write("in.npy", npy("'<f4'", "(1, 3)", &[0.1f32, 0.07, 0.9]));
    for (ours, clangs) in [("", ""), ("--seed 1", "-O2")] {
        let line = format!("k.hip --global 2 in.npy:nearest 3 1 {ours} {headers} {clangs}");
        assert_prints(&sandbox, &line, "row 0: 2 pixels are 3 stops down\n");
    }
}

#[test]
fn a_grid_that_synchronises_runs_at_once() {
    let source = "#include <hip/hip_runtime.h>
        #include <hip/hip_cooperative_groups.h>
        __global__ void k(int *x, int *y) {
            x[blockIdx.x] = blockIdx.x + 1;
            cooperative_groups::this_grid().sync();
            y[blockIdx.x] = x[2 - blockIdx.x];
        }";
    let Some((sandbox, headers)) = with_program(source) else {
        return;
    };
    let line = format!("k.hip --global 3 --local 1 zeros:3 zeros:3 --print y {headers}");
    assert_prints(&sandbox, &line, "3,2,1\n");
    let line = format!("gcnlib run k.hip --global 33554432 0 0 {headers}");
    sandbox.fails(&line, &["synchronises its grid", "make --global smaller"]);
}

#[test]
fn ir_with_the_library_linked_gets_its_services() {
    let source = r#"#include <hip/hip_runtime.h>
        #include <hip/hip_cooperative_groups.h>
        __global__ void k(int *x) {
            x[blockIdx.x] = blockIdx.x + 1;
            cooperative_groups::this_grid().sync();
            if (blockIdx.x == 0) {
                volatile int *copy = (int *)malloc(4);
                *copy = x[2];
                printf("%d\n", *copy);
            }
        }
        __global__ void plain(int *x) { x[blockIdx.x] = gridDim.x + blockDim.x; }"#;
    let Some(hip) = peers::hip_6_4() else { return };
    let sandbox = Sandbox::new();
    let target = target("gfx1100");
    let compiler = Compiler::new(&target).flags([format!("--rocm-path={}", hip.display())]);
    let compile = |compiler: Compiler| compiler.compile_source(Language::Hip, "k.hip", source);
    let (unlinked, _) = compile(compiler.clone()).unwrap();
    let library = gcnlib::Library::new();
    let bundle = library.bundle(&target).for_kernel(unlinked.bitcode());
    sandbox.write("bundle.bc", bundle.unwrap().bitcode().unwrap());
    let bundle = sandbox.path("bundle.bc");
    for level in ["-O0", "-O2"] {
        let flags = [
            level,
            "-Xclang",
            "-mlink-builtin-bitcode",
            "-Xclang",
            bundle.to_str().unwrap(),
        ];
        let (unit, _) = compile(compiler.clone().flags(flags)).unwrap();
        for kernel in unit.kernels() {
            for service in [Service::GridSync, Service::Hostcall, Service::Heap] {
                assert_eq!(
                    kernel.needs(service),
                    kernel.name() == "k",
                    "{level} {service:?}"
                );
            }
            assert!(!kernel.needs(Service::Printf));
        }
        sandbox.write("k.bc", unit.bitcode());
        assert_prints(
            &sandbox,
            "k.bc --kernel k --global 3 --local 1 zeros:3",
            "3\n",
        );
    }
}

#[test]
fn without_the_headers() {
    let sandbox = Sandbox::new();
    sandbox.write("k.hip", PROGRAM);
    sandbox.write(
        "bare.hip",
        "__attribute__((global)) void k(int *x) { *x = 5; }",
    );
    // This hides any that are installed.
    let hidden = "-- --rocm-path=none --hip-path=none --sysroot=none";
    let line = format!("gcnlib run k.hip --global 1 {hidden}");
    sandbox.fails(&line, &["HIP's headers were not found", "-- -IDIR"]);
    assert_prints(&sandbox, "bare.hip --global 1 0 --print x", "5\n");
}

#[test]
fn surfaces_and_the_types_that_opencl_lacks() {
    let source = "#include <hip/hip_runtime.h>
        __global__ void k(hipSurfaceObject_t s, float3 v, __bf16 *h, bool *m, bool b, __bf16 by) {
            surf2Dwrite(v.z, s, 4, 0);
            h[1] = h[0] * by;
            *m = b;
        }";
    let Some((sandbox, headers)) = with_program(source) else {
        return;
    };
    let arguments = "zeros:2x1:r,float 1,2,2.5 -1.5,0 zeros:2 true 2";
    let line = format!("k.hip --global 1 {arguments} --print s --print h --print m {headers}");
    assert_prints(&sandbox, &line, "s:\n0,2.5\nh:\n-1.5,-3\nm:\n1,0\n");
}
