//! ROCm's bitcode, which runs on real GPUs, goes through the same tests. Where it fails, the reason
//! is listed here.

use std::f64::consts::TAU;
use std::mem;

use super::function::{Case, Limits};
use super::setup::{Build, Setup};
use super::subject::Subject;
use super::trial::{Finding, Trial, Verdict};
use crate::support::faults::{Basis, Excuses, Fault};
use crate::support::model::Maker;
use crate::support::numbers::{Format, two_to};
use crate::support::peers::Release;

/// The one fault that ROCm 7 has mended.
const NEGATIVE_TGAMMA: &str = "For negative `float` arguments the error exceeds OpenCL's 16 ULP, \
                               and below -33 a normal result is zero";

/// The faults of ROCm 6.4.3 that docs/accuracy.md lists.
pub const FAULTS: &[Fault<Finding>] = &[
    Fault {
        functions: &[
            "fract", "expm1", "log1p", "sinh", "tanh", "sinpi", "cospi", "tgamma", "ccosh", "ccos",
        ],
        what: "A zero has the wrong sign",
        basis: Basis::Specification,
        covers: has_wrong_zero,
    },
    Fault {
        functions: &["hypot"],
        what: "`hypot(x, 0)` is not exactly the magnitude of x",
        basis: Basis::Specification,
        covers: is_nearly_the_greater_leg,
    },
    Fault {
        functions: &["cos", "tan", "sincos"],
        what: "Hundreds of ULP are lost at the `double` closest to a multiple of π/2",
        basis: Basis::Specification,
        covers: |it| it.case[0].abs() == 5.319372648326541e255,
    },
    Fault {
        functions: &["tgamma"],
        what: NEGATIVE_TGAMMA,
        basis: Basis::Specification,
        covers: |it| {
            is(it, Format::Float) && it.case[0] < 0.0 && (it.mark.error < 128.0 || it.got[0] == 0.0)
        },
    },
    Fault {
        functions: &["cexp"],
        what: "With a real part of -∞, a zero has the wrong sign",
        basis: Basis::Specification,
        covers: |it| it.case[0] == f64::NEG_INFINITY && has_wrong_zero(it),
    },
    Fault {
        functions: &["cacos", "casin", "casinh"],
        what: "A zero beside a NaN gives two NaN",
        basis: Basis::Specification,
        covers: |it| {
            let parts = &it.case[..2];
            parts.contains(&0.0)
                && parts.iter().any(|x| x.is_nan())
                && it.got.iter().all(|x| x.is_nan())
        },
    },
    Fault {
        functions: &["sincospi", "ncdfinv", "j1"],
        what: "A zero has the other sign",
        basis: Basis::OurLimit,
        covers: has_wrong_zero,
    },
    Fault {
        functions: &["scalb"],
        what: "An infinite exponent gives NaN for a number, or a number for NaN",
        basis: Basis::OurLimit,
        covers: |it| {
            it.case[1] == f64::INFINITY
                && (it.case[0].is_infinite() || it.case[0].abs() < it.subject.format.min_normal())
        },
    },
    Fault {
        functions: &["len3", "len4"],
        what: "For `half`, the squares overflow or underflow where the length does not",
        basis: Basis::OurLimit,
        covers: |it| {
            let square = it.mark.expected.value().powi(2);
            is(it, Format::Half)
                && !(Format::Half.min_normal()..Format::Half.max()).contains(&square)
        },
    },
    Fault {
        functions: &["lgamma", "lgamma_r"],
        what: "For negative arguments the error exceeds 16 ULP, and next to a root no digit is right",
        basis: Basis::OurLimit,
        covers: |it| {
            let is_close = absolute_error(it) < 32.0 * it.subject.format.ulp(1.0);
            it.case[0] < 0.0 && (it.mark.error < 32.0 || is_close)
        },
    },
    Fault {
        functions: &["j0", "j1", "y0", "y1"],
        what: "Most digits are lost next to a root",
        basis: Basis::OurLimit,
        covers: |it| {
            it.got[0].abs() < 0.05
                && it.mark.error.is_finite()
                && absolute_error(it) < it.subject.format.epsilon() / 2.0
        },
    },
    Fault {
        functions: &["i1"],
        what: "A large negative `double` gives NaN or the wrong sign",
        basis: Basis::OurLimit,
        covers: |it| {
            is(it, Format::Double) && it.case[0] <= -8.0 && (it.got[0].is_nan() || it.got[0] > 0.0)
        },
    },
    Fault {
        functions: &["cdiv"],
        what: "Extreme arguments give NaN or lose their digits",
        basis: Basis::OurLimit,
        covers: |it| {
            let is_extreme = |x: &f64| x.is_finite() && x.abs() > it.subject.format.max() / 4.0;
            it.case.iter().any(is_extreme)
        },
    },
    Fault {
        functions: &["cexp", "csinh", "csin"],
        what: "Where the exponential overflows, a finite or zero part becomes infinite or NaN",
        basis: Basis::OurLimit,
        covers: |it| has_huge_argument(it) && it.got.iter().any(|x| !x.is_finite()),
    },
    Fault {
        functions: &[
            "ccosh", "csinh", "ccos", "csin", "cacos", "cacosh", "casin", "casinh", "catan",
            "catanh",
        ],
        what: "A tiny part of the argument gives NaN or loses its digits",
        basis: Basis::OurLimit,
        covers: has_tiny_argument,
    },
    Fault {
        functions: &["native_tan"],
        what: "The argument is divided by 2π twice",
        basis: Basis::OurLimit,
        covers: |it| (it.got[0] - (it.case[0] / TAU).tan()).abs() < 0.01,
    },
    Fault {
        functions: &["sqrt"],
        what: "The tests ask for a correctly rounded root. ROCm's `float` one is so only where a \
               control constant asks for it, and its `half` one only where the instruction is",
        basis: Basis::Assumption,
        covers: |it| {
            !is(it, Format::Double)
                && it.mark.expected.distance(it.got[0], it.subject.format) <= 1.0
        },
    },
    Fault {
        functions: &["rsqrt", "native_rsqrt"],
        what: "The model takes a root and then a reciprocal, where the back end makes one \
               instruction",
        basis: Basis::Assumption,
        covers: |it| {
            let factor = if is(it, Format::Half) { 2.0 } else { 1.6 };
            it.mark.error < factor * it.mark.limit
        },
    },
    Fault {
        functions: &["tan", "tanpi"],
        what: "For `half`, an instruction that errs by the whole ULP that newer manuals allow \
               takes the result past 2 ULP",
        basis: Basis::Assumption,
        covers: |it| is(it, Format::Half) && it.mark.error < 3.0,
    },
    Fault {
        functions: &["half_sin", "half_cos"],
        what: "Next to a root, the absolute error that the model assumes of the instruction \
               exceeds 8192 ULP",
        basis: Basis::Assumption,
        covers: |it| it.got[0].abs() < 0.001 && absolute_error(it) < two_to(-20),
    },
];

/// The faults that the page shows only in its figures.
const LESSER_FAULTS: &[Fault<Finding>] = &[Fault {
    functions: &[
        "pow", "powr", "pown", "rootn", "tan", "erfinv", "erfcinv", "tgamma", "lgamma", "lgamma_r",
        "j0", "j1", "y0", "y1", "i1", "csqrt",
    ],
    what: "The error is up to twice our limit, but within OpenCL's",
    basis: Basis::OurLimit,
    covers: is_a_little_rough,
}];

/// Whether `case` is one of the few `double` angles that lie so close to a multiple of π/2 that
/// ROCm's reduction runs out of digits. Its worst error is counted without them.
pub fn has_gross_error(subject: &Subject, &[x, ..]: &Case) -> bool {
    may_have_gross_error(subject) && x.abs() > 1.0 && (x.sin() * x.cos()).abs() < two_to(-44)
}

pub fn may_have_gross_error(subject: &Subject) -> bool {
    subject.format == Format::Double
        && matches!(subject.function.name, "sin" | "cos" | "tan" | "sincos")
}

fn is(finding: &Finding, format: Format) -> bool {
    finding.subject.format == format
}

fn absolute_error(finding: &Finding) -> f64 {
    (finding.got[0] - finding.mark.expected.value()).abs()
}

/// Whether the results are right but for the sign of a zero.
fn has_wrong_zero(finding: &Finding) -> bool {
    let Subject {
        function, format, ..
    } = finding.subject;
    let mut pairs = function
        .expect(finding.case, format)
        .into_iter()
        .zip(finding.got);
    let limit = finding.mark.limit;
    pairs.all(|(expected, got)| {
        expected.error(got, format) <= limit
            || (got == 0.0 && expected.error(-got, format) <= limit)
    })
}

fn is_a_little_rough(Finding { subject, mark, .. }: &Finding) -> bool {
    let is_within = |limits: Limits| mark.error <= f64::from(limits[subject.format as usize]);
    mark.error <= 2.0 * mark.limit && subject.function.opencl.is_none_or(is_within)
}

/// Whether one argument is zero, or may be flushed, and the result is within 2 ULP of the other.
fn is_nearly_the_greater_leg(
    Finding {
        subject, case, got, ..
    }: &Finding,
) -> bool {
    let lesser = case[0].abs().min(case[1].abs());
    let greater = case[0].abs().max(case[1].abs());
    lesser < subject.format.min_normal()
        && (got[0] - greater).abs() <= 2.0 * subject.format.ulp(greater)
}

/// Whether the square of an argument underflows.
fn has_tiny_argument(Finding { subject, case, .. }: &Finding) -> bool {
    case.iter()
        .any(|&x| x != 0.0 && x.abs() <= subject.format.min_normal().sqrt() * 2.0)
}

/// Whether the exponential of an argument overflows.
fn has_huge_argument(Finding { subject, case, .. }: &Finding) -> bool {
    case.iter().any(|x| x.abs() > subject.format.max().ln())
}

/// ROCm's subjects, and which of its faults they have shown.
pub struct Rocm {
    build: Build,
    excuses: Excuses<Finding>,
}

impl Rocm {
    /// `None` if ROCm is not installed.
    pub fn new(setups: &[Setup], subjects: &[Subject]) -> Option<Rocm> {
        let build = Build::new(Maker::Rocm, setups, subjects)?;
        let defined = subjects.iter().filter(|subject| build.has(subject));
        let functions: Vec<_> = defined.map(|subject| subject.function.name).collect();
        let remains = |fault: &&Fault<Finding>| {
            Release::on_the_model() == Release::Rocm6 || fault.what != NEGATIVE_TGAMMA
        };
        let faults = FAULTS.iter().chain(LESSER_FAULTS).filter(remains);
        let excuses = Excuses::new(faults).among(&functions);
        Some(Rocm { build, excuses })
    }

    /// The failures that no known fault covers.
    pub fn complaint(&mut self, subject: &Subject, trial: &Trial) -> Option<String> {
        if !self.build.has(subject) {
            return None;
        }
        let mut verdict = Verdict {
            excuses: mem::take(&mut self.excuses),
            ..Verdict::default()
        };
        trial.judge(subject, &self.build, &mut verdict);
        self.excuses = mem::take(&mut verdict.excuses);
        Some(format!("ROCm's {}", verdict.complaint()?))
    }

    pub fn faults_not_seen(&self) -> Vec<String> {
        self.excuses.unneeded()
    }
}
