//! The math library on the CPU model, against MPFR.

mod complex_power;
mod factorials;
mod fusion;
mod gamma;
mod harness;
mod inlining;
mod oracle;
mod polynomials;
mod prelink;
mod rewrites;
mod shipped;
#[path = "../support/mod.rs"]
mod support;
mod user_faults;

use std::collections::HashMap;

use harness::function::Function;
use harness::kept;
use harness::rocm::Rocm;
use harness::setup::{Build, Setup};
use harness::subject::Subject;
use harness::trial::{SAMPLES, Trial, Verdict};
use support::findings::assert_none;
use support::model::Maker;

fn subjects_of(functions: &[Function]) -> Vec<Subject> {
    let is_member = |subject: &Subject| {
        functions
            .iter()
            .any(|function| function.name == subject.function.name)
    };
    Subject::all().iter().copied().filter(is_member).collect()
}

/// What fails on the worst inputs that searches have found.
fn check_worst_inputs(subject: &Subject, builds: &[Build]) -> Option<String> {
    let cases = Some(kept::cases(subject)).filter(|cases| !cases.is_empty())?;
    let trial = Trial::new(subject.function, subject.format, cases);
    let mut verdict = Verdict::default();
    for build in builds {
        trial.judge(subject, build, &mut verdict);
    }
    verdict.complaint()
}

/// The scalar forms, on many inputs and in every setup.
fn check_scalars(functions: &[Function]) {
    let subjects: Vec<_> = subjects_of(functions)
        .into_iter()
        .filter(Subject::holds_formula)
        .collect();
    let build = |setups: &[Setup]| Build::new(Maker::Gcnlib, setups, &subjects).unwrap();
    let main = build(&Setup::MAIN);
    let others = build(&Setup::OTHERS);
    let mut rocm = Rocm::new(&Setup::MAIN, &subjects);
    let mut complaints = Vec::new();
    for subject in &subjects {
        let trial = Trial::thorough(subject.function, subject.format, SAMPLES);
        let mut verdict = trial.verdict(subject, &main);
        let thinned = trial.thinned();
        thinned.judge(subject, &others, &mut verdict);
        complaints.extend(verdict.complaint());
        complaints.extend(
            rocm.as_mut()
                .and_then(|rocm| rocm.complaint(subject, &thinned)),
        );
    }
    complaints.extend(rocm.iter().flat_map(Rocm::faults_not_seen));
    let builds = [main, others].map(Build::erring_in_every_way);
    let check_kept = |subject| check_worst_inputs(subject, &builds);
    complaints.extend(subjects.iter().filter_map(check_kept));
    assert_none("functions fail", complaints);
}

/// The packed forms, and OpenCL's overloads of every width and address space.
fn check_overloads(functions: &[Function]) {
    let subjects: Vec<_> = subjects_of(functions)
        .into_iter()
        .filter(|subject| !subject.holds_formula())
        .collect();
    let ours = Build::new(Maker::Gcnlib, &Setup::FOR_OVERLOADS, &subjects).unwrap();
    // ROCm's wider overloads are long, and show nothing more about the model.
    let narrow: Vec<_> = subjects
        .iter()
        .copied()
        .filter(|subject| subject.lanes <= 3)
        .collect();
    let mut rocm = Rocm::new(&[Setup::USUAL], &narrow);
    let mut trials = HashMap::new();
    let mut complaints = Vec::new();
    for subject in &subjects {
        let key = (
            std::ptr::from_ref(subject.function),
            subject.format,
            subject.shares_last(),
        );
        let trial = trials.entry(key).or_insert_with(|| Trial::brief(subject));
        complaints.extend(trial.verdict(subject, &ours).complaint());
        complaints.extend(
            rocm.as_mut()
                .and_then(|rocm| rocm.complaint(subject, trial)),
        );
    }
    assert_none("functions fail", complaints);
}

/// Defines a test for each group of the table that is listed, or for all of them.
macro_rules! tests {
    ($module:ident, $check:path $(, #[$attribute:meta])?) => {
        tests!($module, $check, [$(#[$attribute])?]:
            exponential EXPONENTIAL, power POWER, trigonometric TRIGONOMETRIC, special SPECIAL,
            bessel BESSEL, complex COMPLEX, exact EXACT, directed DIRECTED, fast FAST,
            fast_power FAST_POWER, complex_power COMPLEX_POWER);
    };
    ($module:ident, $check:path, $attributes:tt: $($name:ident $group:ident),*) => {
        mod $module {$(
            tests!(@one $attributes $name $group $check);
        )*}
    };
    (@one [$($attribute:tt)*] $name:ident $group:ident $check:path) => {
        #[test]
        $($attribute)*
        fn $name() {
            $check(crate::harness::table::$group);
        }
    };
}

tests!(scalars, crate::check_scalars);
tests!(overloads, crate::check_overloads, []:
    exponential EXPONENTIAL, power POWER, trigonometric TRIGONOMETRIC, special SPECIAL,
    bessel BESSEL, exact EXACT, fast FAST, fast_power FAST_POWER);
tests!(shipped_variables, crate::shipped::check_variables, #[ignore = "part of ./x test-long"]);
tests!(shipped_expressions, crate::shipped::check_expressions, #[ignore = "part of ./x test-long"]);
tests!(shipped_subnormals, crate::shipped::check_flushed_constants,
    #[ignore = "part of ./x test-long"]);
tests!(shipped_constants, crate::shipped::check_constants, #[ignore = "part of ./x test-long"]);
