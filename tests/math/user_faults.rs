//! Faults that users have met in device libraries, each with its right value.

use gcnlib::sim::Approximation;
use half::f16;

use crate::harness::setup::{APPROXIMATIONS, Build, Setup};
use crate::harness::subject::{self, Subject};
use crate::harness::table;
use crate::harness::trial::Trial;
use crate::support::clang::{Clang, library_flag};
use crate::support::findings::assert_none;
use crate::support::model::Maker;
use crate::support::{library_dir, target};

fn float(setup: Setup, name: &str, args: &[f32], approximation: Approximation) -> f32 {
    let program = setup.model(Maker::Gcnlib).unwrap().compile([name]).unwrap();
    let call = args
        .chunks(1)
        .fold(program.call(name), |call, arg| call.each(arg));
    call.approximating(approximation).run().unwrap()[0]
}

fn usual(name: &str, args: &[f32]) -> f32 {
    float(Setup::USUAL, name, args, Approximation::Nearest)
}

/// A kernel that keeps each `__ocml_*` function alive by storing its address.
fn kernel_that_needs_all_of_ocml() -> String {
    let names: Vec<_> = subject::symbols()
        .map(|it| it.name())
        .filter(|name| name.starts_with("__ocml_"))
        .collect();
    let declarations: String = names
        .iter()
        .map(|name| format!("void {name}(void);\n"))
        .collect();
    let stores: String = names
        .iter()
        .map(|name| format!("*out++ = (ulong){name};\n"))
        .collect();
    format!(
        "#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable\n\
         {declarations}kernel void all(global ulong *out) {{\n{stores}}}"
    )
}

/// An intrinsic such as `llvm.pow.f64` passes the verifier, and then stops the back end.
#[test]
fn the_back_end_can_lower_every_function() {
    let source = kernel_that_needs_all_of_ocml();
    for (version, gpu, level) in [(19, "gfx600", "-O1"), (22, "gfx1100", "-O0")] {
        let flags = [
            level,
            "-mcode-object-version=5",
            &library_flag(library_dir()),
        ];
        let object = Clang::debian(version)
            .compile(&target(gpu), &source, &flags)
            .ok();
        assert_eq!(object.stderr, "");
        assert!(object.stdout.len() > 100_000, "the functions were dropped");
    }
}

#[test]
fn y1_of_minus_zero_is_minus_infinity() {
    assert_eq!(usual("__ocml_y1_f32", &[-0.0]), f32::NEG_INFINITY);
}

#[test]
fn a_rounded_product_is_no_sum() {
    assert_eq!(usual("__ocml_mul_rte_f32", &[2.0, 3.0]), 6.0);
}

#[test]
fn every_function_has_an_oracle() {
    let orphans = subject::symbols().filter(|symbol| Subject::new(symbol).is_none());
    assert_none(
        "symbols have no row",
        orphans.map(|symbol| symbol.name().into()).collect(),
    );
    let is_tested = |name| {
        Subject::all()
            .iter()
            .any(|subject| subject.function.name == name)
    };
    let functions = table::all();
    assert_none(
        "rows have no symbol",
        functions
            .filter(|it| !is_tested(it.name))
            .map(|it| it.name.into())
            .collect(),
    );
}

#[test]
fn the_rounding_direction_counts() {
    assert_eq!(usual("__ocml_sqrt_rtp_f32", &[2.0]).to_bits(), 0x3FB5_04F4);
    let name = "__ocml_cvtrtz_f16_f32";
    let program = Setup::USUAL
        .model(Maker::Gcnlib)
        .unwrap()
        .compile([name])
        .unwrap();
    assert_eq!(
        program
            .call(name)
            .each(&[0x3958_7FFF_u32])
            .run::<f16>()
            .unwrap(),
        [f16::from_bits(0x0AC3)]
    );
}

#[test]
fn j0_keeps_its_digits_next_to_a_root() {
    // 0x1.ddca14p+3
    let x = f32::from_bits(0x416E_E50A);
    let exact = rug::Float::with_val(80, x).j0().to_f64();
    assert!((exact + 6.48e-9).abs() < 1e-11);
    for approximation in APPROXIMATIONS {
        let got = float(Setup::USUAL, "__ocml_j0_f32", &[x], approximation);
        assert!(
            (f64::from(got) / exact - 1.0).abs() < 1e-6,
            "{got} for {exact}"
        );
    }
}

#[test]
fn acosh_keeps_its_digits_next_to_one() {
    let subject = Subject::all()
        .iter()
        .find(|subject| subject.name() == "__ocml_acosh_f64")
        .unwrap();
    let trial = Trial::new(
        subject.function,
        subject.format,
        vec![[1.0000000074006787, 0.0, 0.0, 0.0]],
    );
    let build = Build::new(Maker::Gcnlib, &Setup::KEEPING, &[*subject]).unwrap();
    assert_eq!(trial.verdict(subject, &build).complaint(), None);
}

#[test]
fn exp2_follows_the_subnormal_mode() {
    assert_eq!(usual("__ocml_exp2_f32", &[-130.0]), f32::from_bits(1 << 19));
    assert_eq!(
        float(
            Setup::FLUSHING,
            "__ocml_exp2_f32",
            &[-130.0],
            Approximation::Nearest
        ),
        0.0
    );

    let source = "kernel void power(global float *x) { x[1] = exp2(x[0]); }";
    let rescales = |flags: &[&str]| {
        let library = library_flag(library_dir());
        let flags = [&["-O2", "-S", &library], flags].concat();
        let listing = Clang::debian(22)
            .compile(&target("gfx1100"), source, &flags)
            .ok()
            .text();
        let kernel = listing
            .split("\npower:")
            .nth(1)
            .unwrap()
            .split("s_endpgm")
            .next()
            .unwrap();
        assert!(kernel.contains("v_exp_f32"));
        kernel.contains("v_cmp")
    };
    assert!(rescales(&[]));
    assert!(!rescales(&["-cl-denorms-are-zero"]));
}

#[test]
fn half_sin_and_half_cos_stay_within_one() {
    let binades = (0..=0xFE)
        .flat_map(|exponent| [0, 0x12_3457, 0x7F_FFFF].map(|fraction| exponent << 23 | fraction));
    let arguments: Vec<f32> = binades
        .map(f32::from_bits)
        .chain([1e20])
        .flat_map(|x| [x, -x])
        .collect();
    let names = ["_Z8half_sinf", "_Z8half_cosf"];
    for setup in Setup::MAIN.into_iter().chain(Setup::OTHERS) {
        let program = setup.model(Maker::Gcnlib).unwrap().compile(names).unwrap();
        for name in names {
            let results: Vec<f32> = program.call(name).each(&arguments).run().unwrap();
            for (x, result) in arguments.iter().zip(results) {
                assert!(result.abs() <= 1.0, "{name}({x}) is {result} on {setup}");
            }
        }
    }
}

/// A kernel that flushes may take a subnormal as zero, but must not then give the subnormal next to
/// zero.
#[test]
fn a_flushing_kernel_finds_the_true_neighbour_of_a_subnormal() {
    let flushing =
        |name, args: &[f32]| float(Setup::FLUSHING, name, args, Approximation::Nearest).to_bits();
    // ±2^-130
    for x in [0x0008_0000, 0x8008_0000].map(f32::from_bits) {
        assert_eq!(flushing("_Z9nextafterff", &[x, 1.0]), x.next_up().to_bits());
        assert_eq!(
            flushing("_Z9nextafterff", &[x, -1.0]),
            x.next_down().to_bits()
        );
        assert_eq!(flushing("__ocml_succ_f32", &[x]), x.next_up().to_bits());
        assert_eq!(flushing("__ocml_pred_f32", &[x]), x.next_down().to_bits());
    }
}

/// To flush only the divisor would give an infinity, which the conformance suite refuses.
#[test]
fn half_divide_of_two_subnormals_is_their_quotient() {
    let subnormals = [1, 3, 0x1234, 0x40_0000, 0x7F_FFFF, 0x807F_FFFF].map(f32::from_bits);
    let pairs = subnormals.iter().flat_map(|&x| subnormals.map(|y| (x, y)));
    let (xs, ys): (Vec<f32>, Vec<f32>) = pairs.unzip();
    let name = "_Z11half_divideff";
    let model = Setup::USUAL.model(Maker::Gcnlib).unwrap();
    let program = model.compile([name]).unwrap();
    for approximation in APPROXIMATIONS {
        let call = program.call(name).each(&xs).each(&ys);
        let results: Vec<f32> = call.approximating(approximation).run().unwrap();
        for ((x, y), result) in xs.iter().zip(&ys).zip(results) {
            let error = (result / (x / y) - 1.0).abs();
            assert!(error < 1e-6, "half_divide({x:e}, {y:e}) is {result}");
        }
    }
}

/// The reciprocal of this divisor is a subnormal, which the instruction would flush.
#[test]
fn half_divide_takes_a_huge_divisor_in_every_mode() {
    let args = [2f32.powi(126), 2f32.powi(127)];
    for setup in [Setup::USUAL, Setup::FLUSHING, Setup::UNSAFE, Setup::RELAXED] {
        let quotient = float(setup, "_Z11half_divideff", &args, Approximation::Nearest);
        assert_eq!(quotient, 0.5, "on {setup}");
    }
}

#[test]
fn a_quotient_of_zero_compiles_under_relaxed_math() {
    let source = "
        float2 f(float2 y) { return native_divide((float2)0, y); }
        float2 g(float2 y) { return half_divide((float2)0, y); }
        kernel void k(global float2 *p) { p[2] = f(p[0]) + g(p[1]); }";
    for clang in Clang::all() {
        assert!(
            !Setup::RELAXED
                .compilation(&clang)
                .listing(source, &[])
                .contains("v_rcp")
        );
    }
}
