//! Picks the `float` results that are worth the oracle's time, by their distance from a screen.

use gcnlib::sim::{Approximation, Program};

use super::function::{Case, Function};
use super::screen;
use super::subject::Subject;
use crate::support::numbers::{Format, two_to};

/// Results compete for the oracle only with their own kind, so that no kind crowds out another.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Ordinary,
    /// Measured against the function's floor.
    NearRoot,
    /// The screen has too few right digits to tell.
    Doubtful,
    /// Of the other sign, or one of the two is infinite or NaN, or it should be zero.
    Wrong,
}

impl Kind {
    pub const COUNT: usize = 4;
}

/// How far a `float` result is from what a screen gives.
#[derive(Clone, Copy)]
pub struct Deviation {
    pub ulps: f64,
    pub kind: Kind,
}

impl Deviation {
    /// For one result of a call whose first argument is `x`.
    pub fn new(function: &Function, x: f64, screened: f64, got: f64) -> Deviation {
        let floor = function.floor(x);
        let is_near_root = screened.abs() < floor;
        let agrees = f64::from(screened as f32) == got || (screened.is_nan() && got.is_nan());
        let ulps = if agrees && !got.is_finite() {
            0.0
        } else {
            (got - screened).abs() / Format::Float.ulp(screened.abs().max(floor))
        };
        let has_other_sign = !got.is_nan() && got.is_sign_negative() != screened.is_sign_negative();
        let misses_zero = got != 0.0 && screened.abs() < two_to(Format::Float.least_exponent() - 3);
        let kind = if !ulps.is_finite() {
            Kind::Wrong
        } else if is_near_root {
            Kind::NearRoot
        } else if screen::is_in_doubt(function, x, screened) {
            Kind::Doubtful
        } else if has_other_sign || misses_zero {
            Kind::Wrong
        } else {
            Kind::Ordinary
        };
        Deviation {
            ulps: if kind == Kind::Wrong {
                f64::INFINITY
            } else {
                ulps
            },
            kind,
        }
    }

    /// That of the call's worse result.
    pub fn of_call(function: &Function, x: f64, screened: [f64; 2], got: [f64; 2]) -> Deviation {
        let first = Deviation::new(function, x, screened[0], got[0]);
        if function.second_screen.is_none() {
            return first;
        }
        let second = Deviation::new(function, x, screened[1], got[1]);
        if second.ulps > first.ulps {
            second
        } else {
            first
        }
    }
}

/// Cases with what the screens give for them.
pub struct Sieve {
    subject: Subject,
    cases: Vec<Case>,
    columns: Vec<Vec<u8>>,
    screened: Vec<[f64; 2]>,
}

impl Sieve {
    pub fn suits(subject: &Subject) -> bool {
        subject.format == Format::Float && subject.function.screen.is_some()
    }

    pub fn new(subject: &Subject, cases: Vec<Case>) -> Sieve {
        let screened = |&case: &Case| subject.function.screened(case);
        Sieve {
            subject: *subject,
            columns: subject.pack(&cases),
            screened: cases.iter().map(screened).collect(),
            cases,
        }
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// Of each `run` of cases, the worst of each kind.
    pub fn suspects(&self, program: &Program, way: Approximation, run: usize) -> Vec<Case> {
        let Sieve { subject, cases, .. } = self;
        let output = subject.run(program, subject.name(), &self.columns, way);
        let results = subject.unpack(&output.unwrap(), cases.len());
        let mut suspects = Vec::new();
        for start in (0..cases.len()).step_by(run) {
            let mut worst: [Option<(f64, Case)>; Kind::COUNT] = Default::default();
            for index in start..cases.len().min(start + run) {
                let case = cases[index];
                let screened = self.screened[index];
                let Deviation { ulps, kind } =
                    Deviation::of_call(subject.function, case[0], screened, results[index]);
                let worst = &mut worst[kind as usize];
                if worst.is_none_or(|(most, _)| ulps > most) {
                    *worst = Some((ulps, case));
                }
            }
            suspects.extend(worst.into_iter().flatten().map(|(_, case)| case));
        }
        suspects
    }
}
