//! The places where the gamma functions are hardest, which samples seldom meet.

use fastrand::Rng;
use rug::Float;

use crate::harness::function::unary_case;
use crate::harness::setup::{Build, Setup};
use crate::harness::subject::Subject;
use crate::harness::trial::Trial;
use crate::support::findings::assert_none;
use crate::support::model::Maker;
use crate::support::numbers::{Format, two_to};

/// Holds the scalar forms of the functions `names` to their limits at the `arguments` of each type.
fn check(names: &[&str], arguments: impl Fn(Format) -> Vec<f64>) {
    let is_wanted = |subject: &Subject| {
        names.contains(&subject.function.name) && subject.is_ocml() && subject.lanes == 1
    };
    let subjects: Vec<_> = Subject::all().iter().copied().filter(is_wanted).collect();
    assert!(subjects.len() >= 3 * names.len());
    let build = Build::new(Maker::Gcnlib, &Setup::KEEPING, &subjects).unwrap();
    let complaint = |subject: &Subject| {
        let cases = arguments(subject.format).into_iter().map(unary_case);
        let trial = Trial::new(subject.function, subject.format, cases.collect());
        trial.verdict(subject, &build).complaint()
    };
    let complaints: Vec<_> = subjects.iter().filter_map(complaint).collect();
    assert_none("functions fail", complaints);
}

/// The first number from `pole` toward `end` whose lgamma is below `level`, or else `end`.
fn crossing(format: Format, pole: f64, end: f64, level: f64) -> f64 {
    let [mut above, mut below] = [pole, end].map(|x| format.rank(x));
    while above.abs_diff(below) > 1 {
        let middle = above + (below - above) / 2;
        if Float::with_val(53, format.unrank(middle)).ln_abs_gamma().0 < level {
            below = middle;
        } else {
            above = middle;
        }
    }
    format.unrank(below)
}

#[test]
fn lgamma_has_a_relative_error_beside_its_negative_roots() {
    check(&["lgamma", "lgamma_r"], |format| {
        let mut arguments = Vec::new();
        // Beyond -18, no number is between a root and its pole.
        for pole in (-20..=-2).map(f64::from) {
            for end in [pole - 0.5, pole + 0.5] {
                let [first, root, last] =
                    [1.05, 0.0, -1.05].map(|y| crossing(format, pole, end, y));
                let powers = (2..format.precision() - 4).step_by(4).map(|k| 1 << k);
                for steps in (0..4).chain(powers) {
                    arguments.extend([format.step(root, -steps), format.step(root, steps)]);
                }
                // Across the ends of the stretch that has a formula of its own.
                let across = |k| format.narrow(first + (last - first) * f64::from(k) / 31.0);
                arguments.extend((0..=31).map(across));
            }
        }
        arguments
    });
}

/// Midway between two integers, the recurrence's polynomial and the reflection's sine are at the
/// ends of their intervals.
#[test]
fn tgamma_keeps_its_limit_midway_between_integers() {
    check(&["tgamma"], |format| {
        let mut rng = Rng::with_seed(1);
        let mut beside = |n: i32| f64::from(n) + 0.5 + (rng.f64() - 0.5) * two_to(-5);
        let integers = (-48..48).flat_map(|n| [n; 32]);
        integers.map(|n| format.narrow(beside(n))).collect()
    });
}
