//! The common functions, against the specification's formulas.

use fastrand::Rng;
use gcnlib::Symbol;
use gcnlib::sim::{Folding, Program};
use rug::Float;
use rug::float::Constant;

use crate::outcome::Outcome;
use crate::rocm;
use crate::suite::{Suite, default_target};
use crate::support::clang::Clang;
use crate::support::numbers::{Format, Number};
use crate::support::shipped::Compilation;
use crate::support::{model, target};
use crate::values::{Value, any_arguments, judge_lanes, value};

/// Arguments for which the function is defined.
fn draw(symbol: &Symbol, rng: &mut Rng) -> Vec<Value> {
    let mut between = |ranges: [(f64, f64); 3]| {
        let draw = |(&ty, (low, high))| {
            value(ty, || {
                Number::from_float(ty, low + (high - low) * rng.f64())
            })
        };
        symbol.params().iter().zip(ranges).map(draw).collect()
    };
    match symbol.source_name() {
        "mix" => between([(-4.0, 4.0), (-4.0, 4.0), (0.0, 1.0)]),
        "smoothstep" => between([(-300.0, 10.0), (11.0, 300.0), (-400.0, 400.0)]),
        "clamp" => {
            let mut args = any_arguments(symbol, rng);
            for lane in 0..args[1].len() {
                let [a, b] = [1, 2]
                    .map(|bound| args[bound][lane].float())
                    .map(|x| if x.is_nan() { 0.5 } else { x });
                let bounds =
                    [a.min(b), a.max(b)].map(|x| if rng.u32(..8) == 0 { f64::NAN } else { x });
                [args[1][lane], args[2][lane]] =
                    bounds.map(|x| Number::from_float(symbol.result(), x));
            }
            args
        }
        _ => any_arguments(symbol, rng),
    }
}

fn is_right(name: &str, args: &[Number], got: Number) -> bool {
    let x = args[0].float();
    let epsilon = Format::of(got.ty).epsilon();
    let degree = || Float::with_val(192, Constant::Pi) / 180;
    match (name, args) {
        ("degrees", [x]) => got.is_within_ulps(2.0, &(x.exact() / degree())),
        ("radians", [x]) => got.is_within_ulps(2.0, &(x.exact() * degree())),
        ("sign", _) if x == 0.0 => got == args[0],
        ("sign", _) => got.is(if x.is_nan() { 0.0 } else { x.signum() }),
        ("min", [_, y]) => got.is(x.min(y.float())),
        ("max", [_, y]) => got.is(x.max(y.float())),
        ("clamp", [_, low, high]) => got.is(x.max(low.float()).min(high.float())),
        ("step", [edge, x]) => got.is(if x.float() < edge.float() { 0.0 } else { 1.0 }),
        // Up to three roundings, of numbers below 8, 8 and 4.
        ("mix", [_, y, share]) => {
            got.is_within(5.0 * epsilon, &((y.exact() - x) * share.exact() + x))
        }
        // t is off by at most 3.5 epsilon, and the cubic's slope is at most 1.5.
        ("smoothstep", [from, to, x]) => {
            let t = ((x.exact() - from.exact()) / (to.exact() - from.exact())).clamp(&0, &1);
            got.is_within(6.0 * epsilon, &(t.clone().square() * (3 - t * 2u32)))
        }
        _ => panic!("no oracle for {name}"),
    }
}

fn check(program: &Program, symbol: &Symbol) -> Outcome {
    judge_lanes(
        program,
        symbol,
        |rng| draw(symbol, rng),
        |args, got| is_right(symbol.source_name(), args, got),
    )
}

#[test]
fn common_functions_follow_their_formulas() {
    let suite = Suite::new("common", check);
    suite.passes();
    suite
        .only(&["clamp(half", "smoothstep(half"])
        .passes_on(model::ours(&target("gfx803")));
    suite
        .only(&["clamp(half", "smoothstep(half"])
        .passes_on(model::ours(&default_target()).folding(Folding::Nothing));
    suite
        .only(&["clamp("])
        .passes_on(model::ours(&default_target()).folding(Folding::Everything));
    suite
        .only(&["clamp(half"])
        .passes_on(model::ours(&target("gfx803")).folding(Folding::Everything));
    let mut relaxed = default_target();
    relaxed.unsafe_math = true;
    suite
        .only(&["smoothstep(float"])
        .passes_on(model::ours(&relaxed));
    suite.rocm_passes_but_for(rocm::COMMON);
}

#[test]
fn a_nan_is_no_upper_bound() {
    let source = "float f(float x, float low, float high) { return clamp(x, low, high); }
        float g(float x, float low, float high) { return clamp(x, 0.f, NAN); }";
    for clang in Clang::all() {
        let program = Compilation::new(&clang, default_target())
            .model_of_source(source)
            .compile(["f", "g"])
            .unwrap();
        for name in ["f", "g"] {
            assert_eq!(
                program
                    .call(name)
                    .each(&[5f32])
                    .all(0f32)
                    .all(f32::NAN)
                    .run::<f32>()
                    .unwrap(),
                [5.0]
            );
        }
    }
}

#[test]
fn a_constant_infinity_leaves_nans_ignored() {
    const INFINITY: f32 = f32::INFINITY;
    // The arguments, and the result where `nan` is a NaN that the compiler does not know.
    let cases = [
        ("nan, -INFINITY, 5", -INFINITY),
        ("nan, -INFINITY, INFINITY", -INFINITY),
        ("nan, nan, INFINITY", INFINITY),
        ("-INFINITY, nan, 5", -INFINITY),
        ("7, 0, nan", 7.0),
    ];
    let mut source = String::from("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
    let mut wanted = Vec::new();
    for ty in ["float", "half", "float2", "half2"] {
        for (arguments, result) in cases {
            let name = format!("f{}", wanted.len());
            let typed = format!("({ty}){}", arguments.replace(", ", &format!(", ({ty})")));
            let lane = if ty.ends_with('2') { ".y" } else { "" };
            source += &format!("float {name}(float nan) {{ return clamp({typed}){lane}; }}\n");
            wanted.push((name, typed, result));
        }
    }
    for (ty, suffix) in [("float", "f32"), ("half", "f16")] {
        let median = format!("__ockl_median3_{suffix}");
        let name = format!("median_{suffix}");
        let arguments = "nan, -INFINITY, 5";
        source += &format!(
            "{ty} {median}({ty}, {ty}, {ty});
            float {name}(float nan) {{ return {median}({arguments}); }}"
        );
        wanted.push((name, arguments.into(), -INFINITY));
    }
    // gfx803 has no median of halves.
    for gpu in ["gfx1100", "gfx803"] {
        for clang in Clang::all() {
            let model = Compilation::new(&clang, target(gpu)).model_of_source(&source);
            let program = model.compile(wanted.iter().map(|it| &it.0)).unwrap();
            for (name, typed, result) in &wanted {
                let got = program.call(name).each(&[f32::NAN]).run::<f32>().unwrap();
                assert_eq!(got, [*result], "{name}: {typed}, {clang:?}, {gpu}");
            }
        }
    }
}

#[test]
fn known_bounds_take_one_instruction() {
    let source = "float f(float x) { return clamp(x, 2.f, 4.f); }";
    for clang in Clang::all() {
        let listing = Compilation::new(&clang, default_target()).listing(source, &[]);
        let code = listing
            .split("\nf:")
            .nth(1)
            .unwrap()
            .split("s_setpc")
            .next()
            .unwrap();
        let instructions: Vec<_> = code
            .split_whitespace()
            .filter(|word| word.starts_with("v_"))
            .collect();
        assert_eq!(instructions, ["v_med3_f32"], "clang {}", clang.version);
    }
}

#[test]
fn calls_with_the_same_bounds_share_the_work_on_them() {
    let source = "void f(global float *x, int n, float low, float high) {
        for (int i = 0; i < n; i++) x[i] = clamp(x[i], low, high);
        for (int i = n; i > 0; i--) x[2 * i] += clamp(x[i], low, high);
    }";
    let listing = Compilation::new(&Clang::debian(22), target("gfx1030")).listing(source, &[]);
    assert_eq!(listing.matches("v_fmaak_f32").count(), 1, "{listing}");
    // One median for the bound, and one in each loop.
    assert_eq!(listing.matches("v_med3_f32").count(), 3, "{listing}");
}

/// The second lane of `hi` is the fourth of a vector of three, which LLVM takes as poison.
#[test]
fn an_undefined_lane_spoils_no_other() {
    let calls = [
        "clamp((float2)9, (float2)0, ((float3)(1, 2, x)).hi)",
        "clamp((half2)9, (half2)0, ((half3)(1, 2, (half)x)).hi)",
        "convert_int2_sat(((float3)(1, 2, x)).hi)",
        "convert_int2_sat(((float3)7).hi)",
        "convert_short2_sat_rte(((float3)(1, 2, x)).hi)",
    ];
    for clang in Clang::all() {
        for call in calls {
            let source = format!(
                "#pragma OPENCL EXTENSION cl_khr_fp16 : enable
                float f(float x) {{ return {call}.x; }}"
            );
            let model = Compilation::new(&clang, default_target()).model_of_source(&source);
            let got = model
                .compile(["f"])
                .unwrap()
                .call("f")
                .all(7f32)
                .run::<f32>();
            assert_eq!(got.unwrap(), [7.0], "{call}, clang {}", clang.version);
        }
    }
}
