//! How much error a function is allowed in a mode, and which liberties it may take there.

use super::expected::Expected;
use super::function::{Accuracy, Case, Function, Loose};
use super::limits;
use super::setup::Mode;
use crate::support::model::Maker;
use crate::support::numbers::{Format, two_to};

/// One result against its limit, both in ULP.
#[derive(Clone, Copy)]
pub struct Mark {
    pub error: f64,
    pub limit: f64,
    pub expected: Expected,
}

impl Mark {
    pub fn fails(&self) -> bool {
        limits::exceeds(self.error, self.limit)
    }
}

pub struct Rules {
    function: &'static Function,
    format: Format,
    /// Subnormal arguments and results may be taken as zeros.
    may_flush: bool,
    /// Infinities and NaN are outside the domain.
    finite_only: bool,
    /// Zeros have no sign, and no result is prescribed.
    lax: bool,
    loose: Option<Loose>,
    /// The limit away from roots, and near them.
    limits: [f64; 2],
}

impl Rules {
    /// For our library.
    pub fn new(function: &'static Function, format: Format, mode: Mode) -> Rules {
        Rules::of(Maker::Gcnlib, function, format, mode)
    }

    pub fn of(maker: Maker, function: &'static Function, format: Format, mode: Mode) -> Rules {
        let is_float = format == Format::Float;
        let is_native = matches!(function.accuracy, Accuracy::Native(_));
        let is_fast = is_native || matches!(function.accuracy, Accuracy::Half(_));
        let loose = match function.accuracy {
            Accuracy::Native(loose) => Some(loose),
            _ => function.relaxed.filter(|_| mode.unsafe_math && is_float),
        };
        let lax = mode.unsafe_math || is_native;
        let limit = |near_root| {
            if maker == Maker::Rocm || mode.unsafe_math {
                function.wide_limit(format, near_root).into()
            } else {
                function.limit(format, near_root)
            }
        };
        Rules {
            function,
            format,
            // OpenCL's unsafe math includes -cl-denorms-are-zero.
            may_flush: is_fast || (is_float && (mode.flushes || mode.unsafe_math)),
            finite_only: mode.finite_only || lax,
            lax,
            loose,
            limits: [false, true].map(limit),
        }
    }

    /// Rules of one function and kind give the same marks.
    pub fn kind(&self) -> [bool; 3] {
        [self.may_flush, self.finite_only, self.lax]
    }

    /// `None` where nothing is promised.
    fn limit(&self, case: &Case, expected: Expected) -> Option<f64> {
        match (self.loose, self.function.accuracy) {
            // The hardware's `double` estimates are as good as a `float`, and the model rounds them
            // once more.
            (Some(loose), _) if self.format == Format::Double => loose
                .limit(*case, expected.value(), self.format)
                .map(|limit| limit * two_to(29) + 1.0),
            (Some(loose), _) => loose.limit(*case, expected.value(), self.format),
            (_, Accuracy::Half(end)) if case[0].abs() > end => None,
            _ => Some(self.limits[usize::from(expected.near_root())]),
        }
    }

    /// The mark of the result that is nearest to its limit, or furthest beyond.
    fn as_given(&self, case: &Case, expected: &[Expected; 2], got: [f64; 2]) -> Option<Mark> {
        let finite = || {
            case.iter().all(|x| x.is_finite()) && expected.iter().all(|e| e.is_finite(self.format))
        };
        if self.finite_only && !finite() {
            return None;
        }
        let mark = |expected: Expected, got: f64| {
            let limit = self.limit(case, expected)?;
            let flushed =
                self.may_flush && got == 0.0 && expected.may_be_subnormal(limit, self.format);
            let error = if self.lax {
                expected.distance(got, self.format)
            } else {
                expected.error(got, self.format)
            };
            Some(Mark {
                error: if flushed { 0.0 } else { error },
                limit,
                expected,
            })
        };
        let is_other_infinite = matches!(expected[0], Expected::Infinite) && got[1].is_infinite();
        let first = mark(expected[0], got[usize::from(is_other_infinite)])?;
        if matches!(expected[1], Expected::Anything) {
            return Some(first);
        }
        let second = mark(expected[1], got[1])?;
        Some(if second.error - second.limit > first.error - first.limit {
            second
        } else {
            first
        })
    }

    /// `case` with each choice of its subnormal arguments as zeros of either sign.
    fn flushed_cases(&self, case: &Case) -> Vec<Case> {
        let mut cases = vec![*case];
        let product = if self.function.may_round_product {
            case[0] * case[1]
        } else {
            0.0
        };
        for place in 0..4 {
            if self.format.is_subnormal(case[place])
                || (place == 0 && self.format.is_subnormal(product))
            {
                let zeros = [0f64.copysign(case[place]), -0f64.copysign(case[place])];
                let with = |zero, mut case: Case| {
                    case[place] = zero;
                    case
                };
                cases = zeros
                    .iter()
                    .flat_map(|&zero| cases.iter().map(move |&case| with(zero, case)))
                    .chain(cases.clone())
                    .collect();
            }
        }
        cases.pop();
        cases
    }

    /// `None` where nothing is promised.
    pub fn mark(&self, case: &Case, expected: &[Expected; 2], got: [f64; 2]) -> Option<Mark> {
        let mut best = self.as_given(case, expected, got)?;
        let is_good = |mark: &Mark| mark.error <= mark.limit.min(0.5);
        if self.may_flush && !is_good(&best) {
            for flushed in self.flushed_cases(case) {
                let expected = self.function.expect(flushed, self.format);
                // A flushed zero has no sign, and an argument that is passed on may stay as it was.
                let is_zero =
                    |x: f64| x == 0.0 || (self.format.is_subnormal(x) && case.contains(&x));
                let got = [0, 1].map(|at| match expected[at] {
                    Expected::Either(zero @ 0.0, _) if is_zero(got[at]) => zero,
                    _ => got[at],
                });
                let mark = self.as_given(&flushed, &expected, got)?;
                best = if mark.error < best.error { mark } else { best };
                if is_good(&best) {
                    break;
                }
            }
        }
        Some(best)
    }
}
