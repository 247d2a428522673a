//! Which functions stay calls in a program that calls them more than once. That decides the size of
//! a kernel with many calls.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;

use gcnlib::Symbol;

use crate::harness::subject::Subject;
use crate::support::clang::{Clang, library_flag};
use crate::support::{library_dir, peers, target};

/// The larger functions that ROCm has too. None of the others is near a threshold of the inliner.
const LARGER: &str = "sin cos tan sincos log1p sinh cosh tanh asinh acosh atanh \
    pow powr pown rootn erf erfc erfcx erfinv erfcinv ncdf ncdfinv \
    tgamma lgamma lgamma_r j0 j1 y0 y1 i0 i1 \
    cexp clog ccos csin ctan ccosh csinh ctanh cacos casin catan cacosh casinh catanh";

fn symbols_of(names: &str) -> Vec<&'static Symbol> {
    let symbol = |name: String| {
        let subject = Subject::all().iter().find(|subject| subject.name() == name);
        subject.expect("the function exists").symbol
    };
    let forms = |name| ["f32", "f64"].map(|ty| symbol(format!("__ocml_{name}_{ty}")));
    names.split_whitespace().flat_map(forms).collect()
}

#[derive(Clone, Copy)]
enum Arguments {
    Variable,
    Constant(f64),
    /// The second of two is a constant.
    SecondConstant(f64),
}

/// The function `caller{copy}_SYMBOL`, which only calls `symbol`.
fn caller(symbol: &Symbol, copy: usize, arguments: Arguments) -> String {
    let mut params = Vec::new();
    let mut passed = Vec::new();
    for (index, ty) in symbol.params().iter().enumerate() {
        params.push(format!("{ty} a{index}"));
        passed.push(match arguments {
            Arguments::Constant(value) if ty.pointee().is_none() => format!("({ty}){value}"),
            Arguments::SecondConstant(value) if index == 1 => format!("({ty}){value}"),
            _ => format!("a{index}"),
        });
    }
    let [params, passed] = [params, passed].map(|list| list.join(", "));
    let name = symbol.name();
    let result = symbol.result();
    format!(
        "{result} {name}({params});
        {result} caller{copy}_{name}({params}) {{ return {name}({passed}); }}\n"
    )
}

fn optimise(source: &str, clang: &Clang, library: &Path, level: &str) -> String {
    let flags = [level, "-S", "-emit-llvm", &library_flag(library)];
    let ir = clang.compile(&target("gfx1100"), source, &flags);
    ir.ok().text()
}

/// The lines of `function` in `ir` that are calls.
fn calls_of<'a>(ir: &'a str, function: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let (_, from_name) = ir.split_once(&format!("@{function}(")).unwrap();
    let (body, _) = from_name.split_once("\n}").unwrap();
    body.lines().filter(|line| line.contains("call "))
}

/// A program with one caller of each of `symbols` for each of `calls`.
struct Program<'a> {
    symbols: &'a [&'static Symbol],
    calls: &'a [Arguments],
}

impl Program<'_> {
    /// The symbols whose first caller still calls the library after `clang` has optimised it.
    fn left_as_calls(&self, clang: &Clang, library: &Path, level: &str) -> BTreeSet<&'static str> {
        let mut source = String::new();
        for symbol in self.symbols {
            for (copy, &arguments) in self.calls.iter().enumerate() {
                source += &caller(symbol, copy, arguments);
            }
        }
        let ir = optimise(&source, clang, library, level);
        let is_left = |name: &&str| {
            calls_of(&ir, &format!("caller0_{name}")).any(|call| call.contains("@__ocml"))
        };
        let names = self.symbols.iter().map(|symbol| symbol.name());
        names.filter(is_left).collect()
    }
}

const TWICE: &[Arguments] = &[Arguments::Variable; 2];

/// Inlining what ROCm calls would make a program longer than with ROCm, and the reverse slower.
#[test]
fn the_same_functions_stay_calls_as_with_rocm() {
    let Some(rocm) = peers::rocm_7() else { return };
    let symbols = &symbols_of(LARGER);
    let program = Program {
        symbols,
        calls: TWICE,
    };
    for level in ["-Os", "-O2"] {
        let [ours, theirs] = [library_dir(), &rocm]
            .map(|library| program.left_as_calls(&Clang::debian(22), library, level));
        let differing: Vec<_> = ours.symmetric_difference(&theirs).collect();
        assert!(
            differing.is_empty(),
            "at {level}, {differing:?} differ. Ours are {ours:?}"
        );
    }
}

#[test]
fn every_clang_heeds_the_weights() {
    let symbols = &symbols_of("sin exp tgamma");
    let program = Program {
        symbols,
        calls: TWICE,
    };
    for clang in Clang::all() {
        let left = |level| Vec::from_iter(program.left_as_calls(&clang, library_dir(), level));
        let small = [
            "__ocml_sin_f32",
            "__ocml_sin_f64",
            "__ocml_tgamma_f32",
            "__ocml_tgamma_f64",
        ];
        assert_eq!(left("-Os"), small, "{clang:?}");
        assert_eq!(left("-O2"), ["__ocml_tgamma_f64"], "{clang:?}");
    }
}

#[test]
fn an_only_call_is_inlined() {
    let symbols = &symbols_of("sin pow tgamma y0");
    let calls = &[Arguments::Variable];
    let left = Program { symbols, calls }.left_as_calls(&Clang::debian(22), library_dir(), "-Os");
    assert!(left.is_empty(), "{left:?}");
}

/// The callers of `names` that pass `first`, and that any clang leaves with a call beside two
/// others.
fn left_beside_others(names: &str, first: Arguments, level: &str) -> Vec<(u32, &'static str)> {
    let symbols = &symbols_of(names);
    let calls = &[first, Arguments::Variable, Arguments::Variable];
    let left = |clang: &Clang| {
        let left = Program { symbols, calls }.left_as_calls(clang, library_dir(), level);
        Vec::from_iter(left.into_iter().map(|name| (clang.version, name)))
    };
    Clang::all().iter().flat_map(left).collect()
}

#[test]
fn a_weight_does_not_keep_a_call_with_constants() {
    let constant = Arguments::Constant(1.25);
    let large = "sin tan sincos asinh pow rootn cexp";
    assert_eq!(left_beside_others(large, constant, "-Os"), []);
    let huge = "erfcinv tgamma lgamma_r y0";
    assert_eq!(left_beside_others(huge, constant, "-O2"), []);
}

#[test]
fn a_weight_does_not_make_a_call_of_a_square() {
    let square = Arguments::SecondConstant(2.0);
    assert_eq!(left_beside_others("pow powr rootn", square, "-Os"), []);
}

/// The library calls in the function `f{row}` of `ir`.
fn calls_in(ir: &str, row: usize) -> usize {
    let prefixes = ["@_Z", "@__gcnlib_", "@__ocml"];
    let is_of_library = |call: &&str| prefixes.iter().any(|it| call.contains(it));
    calls_of(ir, &format!("f{row}"))
        .filter(is_of_library)
        .count()
}

/// Optimises a function `f{row}` for each expression of x and y, which have the row's type.
fn optimised(rows: &[(&str, impl Display)], clang: &Clang, library: &Path, level: &str) -> String {
    let define = |(row, (ty, call)): (_, &(_, _))| {
        format!("{ty} f{row}({ty} x, {ty} y) {{ return {call}; }}")
    };
    let source: String = rows.iter().enumerate().map(define).collect();
    optimise(&source, clang, library, level)
}

#[test]
fn vectors_stay_calls_wherever_they_do_with_rocm() {
    const UNARY: &str = "sin cos tan sinpi cospi tanpi asin acos atan asinpi acospi atanpi \
        sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 log log2 log10 log1p \
        cbrt rsqrt erf erfc tgamma lgamma";
    const BINARY: &str = "pow powr atan2 atan2pi hypot fmod remainder nextafter";
    let Some(rocm) = peers::rocm_7() else { return };
    let unary = UNARY.split_whitespace().map(|f| format!("{f}({f}(x))"));
    let binary = BINARY
        .split_whitespace()
        .map(|f| format!("{f}({f}(x, y), y)"));
    let types = [
        "float2", "float3", "float4", "double2", "double3", "double4",
    ];
    let in_each_type = |call: String| types.map(|ty| (ty, call.clone()));
    let mut rows: Vec<_> = unary.chain(binary).flat_map(in_each_type).collect();
    for ty in types {
        let n = format!("convert_int{}(y)", &ty[ty.len() - 1..]);
        rows.extend(["pown", "rootn"].map(|f| (ty, format!("{f}({f}(x, {n}), {n})"))));
    }
    for level in ["-Os", "-O2"] {
        let [ours, theirs] = [library_dir(), &rocm]
            .map(|library| optimised(&rows, &Clang::debian(22), library, level));
        let only_we_inline = |&row: &usize| calls_in(&ours, row) == 0 && calls_in(&theirs, row) > 0;
        let inlined: Vec<_> = (0..rows.len())
            .filter(only_we_inline)
            .map(|row| &rows[row])
            .collect();
        assert!(inlined.is_empty(), "at {level}, only we inline {inlined:?}");
    }
}

#[test]
fn lanes_share_one_call_unless_they_fold() {
    const CALLS_LEFT: [(&str, &str, usize); 23] = [
        ("float4", "pow(pow(x, y), y)", 2),
        ("float4", "pow(x, (float4)3)", 0),
        ("float4", "pow(x, (float4)(2, 0.5f, -1, 1))", 0),
        ("float4", "pow(x, (float4)(0, 1, 2, 3))", 0),
        ("float4", "pow(x, (float4)2.2f)", 1),
        ("float4", "pow(x, (float4)1.5f)", 1),
        ("float4", "pow(x, (float4)5)", 1),
        ("float4", "pow((float4)2.2f, y)", 1),
        ("float4", "pow((float4)(1, 2, 3, 4.5f), (float4)2.2f)", 0),
        ("float3", "pow(x, (float3)2)", 0),
        ("float3", "pow(pow(x, y), (float3)2.2f)", 2),
        ("float8", "pow(x, y)", 2),
        ("double4", "pown(x, (int4)2)", 0),
        ("double4", "pown(pown(x, (int4)9), (int4)9)", 2),
        ("float4", "pown(x, (int4)(0, 1, 2, 3))", 0),
        ("float4", "pown(pown(x, (int4)9), (int4)9)", 2),
        ("float2", "powr(x, (float2)0.5f)", 0),
        ("float2", "powr(powr(x, y), y)", 2),
        ("float2", "atan2(atan2(x, y), y)", 2),
        ("float4", "fmod(x, (float4)256)", 0),
        ("float4", "fmod(fmod(x, y), y)", 2),
        ("double4", "erfc((double4)1.25)", 0),
        ("double4", "erfc(erfc(x))", 2),
    ];
    let rows = CALLS_LEFT.map(|(ty, call, _)| (ty, call));
    for clang in Clang::all() {
        let ir = optimised(&rows, &clang, library_dir(), "-Os");
        for (row, (_, call, wanted)) in CALLS_LEFT.into_iter().enumerate() {
            assert_eq!(calls_in(&ir, row), wanted, "{call}, {clang:?}");
        }
    }
}

/// At -Os the scalar `rootn` stays a call, and decides for itself.
#[test]
fn a_square_root_of_four_lanes_folds_beside_other_roots() {
    let calls = ["rootn(x, (int4)2)", "rootn(rootn(x, (int4)3), (int4)3)"];
    let rows = calls.map(|call| ("float4", call));
    let ir = optimised(&rows, &Clang::debian(22), library_dir(), "-O2");
    assert_eq!([0, 1].map(|row| calls_in(&ir, row)), [0, 2]);
}
