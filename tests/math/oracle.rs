//! Checks of the oracle and the judge themselves.

use rug::{Complex, Float};

use crate::harness::expected::Expected;
use crate::harness::function::{Arguments, Case, Oracle};
use crate::harness::inputs::Inputs;
use crate::harness::rules::Rules;
use crate::harness::screen::is_in_doubt;
use crate::harness::setup::Setup;
use crate::harness::sieve::Deviation;
use crate::harness::subject::Subject;
use crate::harness::{kept, table};
use crate::support::findings::assert_none;
use crate::support::numbers::{Format, two_to};

#[test]
fn the_judge_tells_right_from_wrong() {
    let tiny = two_to(-130);
    let nan = f64::NAN;
    let above = |x: f64, steps| Format::Float.step(x, steps);
    for (name, setup, x, got, passes) in [
        ("exp2", Setup::USUAL, 1.5, above(8f64.sqrt(), 1), true),
        ("exp2", Setup::USUAL, 1.5, above(8f64.sqrt(), 3), false),
        ("exp2", Setup::USUAL, 1.5, above(8f64.sqrt(), -1), false),
        ("exp2", Setup::USUAL, 2.0, above(4.0, -1), false),
        ("exp2", Setup::USUAL, 1.5, nan, false),
        ("exp2", Setup::USUAL, 0.0, above(1.0, 1), false),
        ("exp2", Setup::USUAL, 200.0, Format::Float.max(), false),
        ("exp2", Setup::USUAL, -200.0, two_to(-149), false),
        ("exp2", Setup::USUAL, -130.0, 0.0, false),
        ("exp2", Setup::FLUSHING, -130.0, 0.0, true),
        ("exp2", Setup::FLUSHING, -125.0, 0.0, false),
        ("log", Setup::USUAL, tiny, f64::NEG_INFINITY, false),
        ("log", Setup::FLUSHING, tiny, f64::NEG_INFINITY, true),
        ("log", Setup::FLUSHING, tiny, 0.0, false),
        ("sin", Setup::USUAL, -0.0, 0.0, false),
        ("sqrt_rtp", Setup::USUAL, 2.0, above(2f64.sqrt(), 1), true),
        ("sqrt_rtp", Setup::USUAL, 2.0, above(2f64.sqrt(), 0), false),
        ("native_sin", Setup::USUAL, 3.0, 0.1415, true),
        ("native_sin", Setup::USUAL, 3.0, 0.1420, false),
    ] {
        let function = table::find(name).unwrap();
        let case = [x, 0.0, 0.0, 0.0];
        let expected = function.expect(case, Format::Float);
        let mark = Rules::new(function, Format::Float, setup.mode)
            .mark(&case, &expected, [got, 0.0])
            .unwrap();
        assert_eq!(!mark.fails(), passes, "{name}({x}) = {got} on {setup}");
    }
}

/// The screens share nothing with MPFR but π, so this checks both.
#[test]
fn screens_agree_with_the_oracle() {
    let mut complaints = Vec::new();
    for subject in Subject::all()
        .iter()
        .filter(|it| it.is_ocml() && it.lanes == 1 && it.format == Format::Float)
    {
        let function = subject.function;
        if function.screen.is_none() {
            continue;
        }
        let disagrees = |case: &Case| {
            let expected = function.expect(*case, Format::Float);
            let mut results = expected.into_iter().zip(function.screened(*case));
            results.any(|(expected, screened)| match expected {
                Expected::Anything => false,
                _ if !function.has_hills() => {
                    let [wanted, got] = [expected.value(), screened].map(|y| y as f32);
                    wanted.to_bits() != got.to_bits() && !(wanted.is_nan() && got.is_nan())
                }
                Expected::Near(_) => {
                    expected.is_finite(Format::Float)
                        && expected.error(screened, Format::Float) > 0.01
                        && !is_in_doubt(function, case[0], screened)
                }
                exact => Deviation::new(function, case[0], screened, exact.value()).ulps > 0.5,
            })
        };
        let mut inputs = Inputs::new(function, Format::Float);
        let mut cases = inputs.samples(500);
        if function.has_hills() {
            cases.retain(|case| case.iter().all(|x| x.is_finite()) && case[0] != 0.0);
        } else {
            cases.extend(inputs.edges());
        }
        complaints.extend(
            cases
                .into_iter()
                .find(disagrees)
                .map(|case| format!("{}{case:?}", function.name)),
        );
    }
    assert_none("screens disagree", complaints);
}

#[test]
fn every_kept_input_names_a_function() {
    assert_none("lines of worst.txt are never tried", kept::stray_lines());
}

#[test]
fn complex_formulas_agree_with_mpc() {
    type Formula = fn(Complex) -> Complex;
    let pairs: [(&str, Formula); 11] = [
        ("ctanh", Complex::tanh),
        ("ctan", Complex::tan),
        ("csin", Complex::sin),
        ("ccos", Complex::cos),
        ("casin", Complex::asin),
        ("cacos", Complex::acos),
        ("catan", Complex::atan),
        ("casinh", Complex::asinh),
        ("cacosh", Complex::acosh),
        ("catanh", Complex::atanh),
        ("cexp", Complex::exp),
    ];
    for (name, mpc) in pairs {
        let function = table::find(name).unwrap();
        assert!(function.arguments == Arguments::Complexes(1));
        let Oracle::Complex(formula) = function.oracle else {
            panic!("{name} has no complex oracle")
        };
        let samples = Inputs::new(function, Format::Half).samples(200);
        for [x, y, ..] in samples
            .into_iter()
            .filter(|case| case.iter().all(|x| x.abs() < 100.0))
        {
            let z = Complex::with_val(127, (x, y));
            let [ours, theirs]: [[Float; 2]; 2] =
                [formula, mpc].map(|f| f(z.clone()).into_real_imag().into());
            for (a, b) in ours.into_iter().zip(theirs) {
                assert!(
                    a == b || (a / b - 1u32).abs() < two_to(-100),
                    "{name}({x}, {y})"
                );
            }
        }
    }
}
