//! Compiling, and what a unit tells of its kernels.

use gcnlib::sim::kernel::{
    Access, CompileError, Compiler, ImageShape, Kind, Language, Param, Qualifier, Unit,
};
use gcnlib::sim::{Grid, Memory};
use gcnlib::{Library, Space};

use crate::support::{peers, target};

pub fn opencl(clang: u32, source: &str, flags: &[&str]) -> Unit {
    let compiler = Compiler::new(&target("gfx1100")).program(format!("clang-{clang}"));
    let compiled = compiler
        .flags(flags)
        .compile_source(Language::OpenCl, "k.cl", source);
    compiled.unwrap_or_else(|error| panic!("{error}")).0
}

pub fn program(unit: &Unit) -> gcnlib::sim::Program {
    let library = Library::new();
    let bundle = library.bundle(unit.target()).for_kernel(unit.bitcode());
    let model = unit.model().link(bundle.unwrap().bitcode().unwrap());
    model.compile(["k"]).unwrap()
}

/// A parameter in one line.
fn summary(param: &Param) -> String {
    let kind = match param.kind() {
        Kind::Number(number) => number.to_string(),
        Kind::Pointer {
            space,
            element,
            element_size,
            ..
        } => {
            let element = element.map_or("?".into(), |element| element.to_string());
            format!("{space:?} {element}/{}", element_size.unwrap_or(0))
        }
        other => format!("{other:?}"),
    };
    let name = param.name().unwrap_or("_");
    format!("{} {name}: {kind}, {}", param.type_name(), param.size())
}

fn summaries(unit: &Unit, name: &str) -> Vec<String> {
    let kernel = unit.kernels().iter().find(|kernel| kernel.name() == name);
    let kernel = kernel.unwrap_or_else(|| panic!("{unit:?}"));
    kernel.params().iter().map(summary).collect()
}

const EVERY_KIND: &str = "
    typedef struct { int a; float4 b; } Pair;
    typedef float4 Colour;
    enum Mode { A, B };
    __attribute__((reqd_work_group_size(4, 2, 1), vec_type_hint(uint4)))
    kernel void k(global const Colour *restrict p, Pair s, uchar c, float3 v, local int *l,
                  write_only image2d_depth_t i, sampler_t m, constant Pair *t, enum Mode e) {}";

#[test]
fn opencl_parameters() {
    for (clang, level) in [(19, "-O0"), (19, "-O2"), (22, "-O0"), (22, "-O2")] {
        let unit = opencl(clang, EVERY_KIND, &[level]);
        let expected = [
            "Colour* p: Global float4/16, 8",
            "Pair s: Structure, 32",
            "uchar c: uchar, 1",
            "float3 v: float3, 16",
            "int* l: Local int/4, 8",
            "image2d_depth_t i: Image(D2Depth), 8",
            "sampler_t m: Sampler, 8",
            "Pair* t: Constant ?/0, 8",
            "enum Mode e: int, 4",
        ];
        assert_eq!(summaries(&unit, "k"), expected, "{clang} {level}");
        let [kernel] = unit.kernels() else {
            panic!("{unit:?}");
        };
        assert_eq!(kernel.required_group_size(), Some([4, 2, 1]));
        assert_eq!(kernel.max_group_size(), 8);
        assert!(kernel.needs_whole_groups());
        assert_eq!(
            kernel.attributes(),
            "reqd_work_group_size(4,2,1) vec_type_hint(uint4)"
        );
        let params = kernel.params();
        assert!(params[0].is(Qualifier::Const) && params[0].is(Qualifier::Restrict));
        assert!(!params[0].is(Qualifier::Volatile));
        assert_eq!(params[5].kind(), Kind::Image(ImageShape::D2Depth));
        assert_eq!(params[5].access(), Some(Access::WriteOnly));
    }
}

#[test]
fn debug_information_adds_the_size_of_a_structure() {
    for clang in [19, 22] {
        let described = summaries(&opencl(clang, EVERY_KIND, &["-g"]), "k");
        assert_eq!(described[5], "image2d_depth_t i: Image(D2Depth), 8");
        assert_eq!(described[7], "Pair* t: Constant ?/32, 8");
    }
}

#[test]
fn hip_parameters() {
    let Some(hip) = peers::hip_6_4() else { return };
    let source = "
        #include <hip/hip_runtime.h>
        #include <hip/hip_fp16.h>
        struct One { float x; };
        namespace blas {
            template <class T, int N> __global__ void __launch_bounds__(64)
            k(const T *__restrict__ p, float4 v, float3 *w, bool b, hipTextureObject_t t,
              __half h, One o, One *q, size_t n, void *any) {}
        }
        int main() { blas::k<unsigned char, 3><<<1, 1>>>(0, {}, 0, 0, 0, {}, {}, 0, 0, 0); }";
    for (clang, level) in [("clang-19", "-O2"), ("clang-22", "-O0")] {
        let compiler = Compiler::new(&target("gfx90a")).program(clang);
        let compiler = compiler.flags([&format!("--rocm-path={}", hip.display()), level]);
        let (unit, log) = compiler
            .compile_source(Language::Hip, "k.hip", source)
            .unwrap();
        assert!(!log.contains("k.hip"), "{log}");
        let expected = [
            "unsigned char* p: Global uchar/1, 8",
            "float4 v: float4, 16",
            "float3* w: Global float3/12, 8",
            "bool b: bool, 1",
            "hipTextureObject_t t: Texture, 8",
            "__half h: half, 2",
            "One o: Structure, 4",
            "One* q: Global ?/4, 8",
            "size_t n: ulong, 8",
            "void* any: Global ?/0, 8",
        ];
        assert_eq!(summaries(&unit, "blas::k<unsigned char, 3>"), expected);
        assert_eq!(unit.kernels()[0].max_group_size(), 64);
        assert!(unit.kernels()[0].params()[0].is(Qualifier::Const));
    }
}

#[test]
fn bare_parameters() {
    let text = "define amdgpu_kernel void @f(ptr addrspace(1) %out, <3 x i16> %0, { i8, i32 } %s) {
        ret void
    }";
    let unit = Unit::parse(&target("gfx906"), text.as_bytes()).unwrap();
    let expected = [
        "ptr addrspace(1) out: Global ?/0, 8",
        "<3 x i16> _: short3, 8",
        "{ i8, i32 } s: Structure, 8",
    ];
    assert_eq!(summaries(&unit, "f"), expected);
}

#[test]
fn a_kernel_that_another_calls_stays_a_kernel() {
    let source =
        "kernel void inner(global int *p) { *p = 1; } kernel void k(global int *p) { inner(p); }";
    for clang in [19, 22] {
        let unit = opencl(clang, source, &["-O0"]);
        let names: Vec<_> = unit.kernels().iter().map(|kernel| kernel.name()).collect();
        assert_eq!(names, ["inner", "k"]);
    }
}

#[test]
fn math_flags_reach_the_target_and_survive_as_bitcode() {
    let source = "kernel void k(global float *p) { p[0] *= p[1]; }";
    let product = |flags: &[&str]| {
        let compiled = opencl(22, source, flags);
        let unit = Unit::parse(&target("gfx1100"), compiled.bitcode()).unwrap();
        let mut memory = Memory::new();
        let p = memory
            .allocate(Space::Global, &[f32::MIN_POSITIVE, 0.5])
            .unwrap();
        let program = program(&unit);
        let call = program.call("k").all(p).grid(Grid::new([1], [1]));
        call.run_in::<()>(&mut memory).unwrap();
        let target = unit.target();
        (
            memory.read::<f32>(p, 1).unwrap()[0],
            target.finite_only,
            target.unsafe_math,
        )
    };
    let subnormal = f32::MIN_POSITIVE / 2.0;
    assert_eq!(product(&[]), (subnormal, false, false));
    assert_eq!(product(&["-cl-denorms-are-zero"]), (0.0, false, false));
    assert_eq!(product(&["-cl-finite-math-only"]), (subnormal, true, false));
    assert_eq!(product(&["-cl-fast-relaxed-math"]), (subnormal, true, true));
}

#[test]
fn the_log_names_the_source() {
    let compiler = Compiler::new(&target("gfx1100"));
    let compile = |source| compiler.compile_source(Language::OpenCl, "mine.cl", source);
    let (_, log) = compile("\u{feff}\n#warning careful").unwrap();
    assert!(log.starts_with("mine.cl:2:2: warning: careful"), "{log}");
    let Err(CompileError::Refused { log }) = compile("int x = y;") else {
        panic!("it compiled");
    };
    assert!(
        log.contains("mine.cl:1:9: error: use of undeclared"),
        "{log}"
    );
    let missing = compiler.clone().program("no-such-clang");
    let error = missing
        .compile_source(Language::OpenCl, "", "")
        .unwrap_err();
    assert!(error.to_string().contains("GCNLIB_CLANG"), "{error}");
}

#[test]
fn a_unit_lists_its_variables_and_what_it_lacks() {
    let source = "
        global float3 total;
        constant short table[5] = {1};
        extern global int elsewhere, unused;
        void helper(local int *);
        kernel void k() {
            local int tile[7];
            helper(tile);
            total.x = elsewhere + table[elsewhere];
        }";
    let unit = opencl(22, source, &["-cl-std=CL2.0", "-O2"]);
    let variables = unit.variables().iter();
    let mut variables: Vec<_> = variables
        .filter(|it| !it.symbol().starts_with("__"))
        .map(|it| (it.symbol(), it.space(), it.size(), it.is_constant()))
        .collect();
    variables.sort_by_key(|&(symbol, ..)| symbol);
    let expected = [
        ("k.tile", Space::Local, 28, false),
        ("table", Space::Constant, 10, true),
        ("total", Space::Global, 16, false),
    ];
    assert_eq!(variables, expected);
    assert_eq!(unit.undefined(), ["helper", "elsewhere"]);
}
