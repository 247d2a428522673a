//! Runs a subject on cases whose results the oracle has worked out once.

use std::cell::LazyCell;
use std::fmt;

use gcnlib::sim::Approximation;

use super::expected::Expected;
use super::function::{Case, Function};
use super::inputs::Inputs;
use super::rules::{Mark, Rules};
use super::setup::{Build, Compiled, Setup};
use super::subject::{Output, Subject};
use crate::support::faults::Excuses;
use crate::support::numbers::Format;

/// Seeded samples for each function and format, beside the edges.
pub const SAMPLES: usize = 10_000;

/// Every vector width divides it.
const ALL_WIDTHS: usize = 48;

pub struct Trial {
    cases: Vec<Case>,
    /// How many of the first cases are edges.
    edges: usize,
    expected: Vec<[Expected; 2]>,
}

/// Two equal runs of a trial get the same marks.
#[derive(PartialEq)]
struct Run {
    rules: [bool; 3],
    output: Output,
}

/// One call and its mark.
#[derive(Clone, Copy)]
pub struct Finding {
    pub subject: Subject,
    pub case: Case,
    pub got: [f64; 2],
    pub mark: Mark,
    pub setup: Setup,
    pub approximation: Approximation,
}

#[derive(Default)]
pub struct Verdict {
    /// The greatest finite error away from roots, and near them.
    pub worst: [Option<Finding>; 2],
    /// The worst miss of a limit, and the first few misses of a prescribed result.
    pub failures: Vec<Finding>,
    pub failure_count: usize,
    pub marked: usize,
    pub excuses: Excuses<Finding>,
}

impl Verdict {
    pub fn note(&mut self, finding: &Finding) {
        let mark = &finding.mark;
        self.marked += 1;
        let worst = &mut self.worst[usize::from(mark.expected.near_root())];
        if mark.error.is_finite()
            && worst
                .as_ref()
                .is_none_or(|worst| mark.error > worst.mark.error)
        {
            *worst = Some(*finding);
        }
        if !mark.fails() {
            return;
        }
        let finding = *finding;
        if self.excuses.cover(finding.subject.function.name, &finding) {
            return;
        }
        self.failure_count += 1;
        let is_new = self
            .failures
            .iter()
            .all(|old| old.case.map(f64::to_bits) != finding.case.map(f64::to_bits));
        match self
            .failures
            .iter()
            .position(|old| old.mark.error.is_finite() && mark.error.is_finite())
        {
            Some(at) if self.failures[at].mark.error < mark.error => self.failures[at] = finding,
            None if mark.error.is_finite() || (is_new && self.failures.len() < 3) => {
                self.failures.push(finding)
            }
            _ => {}
        }
    }

    /// The failures, one a line.
    pub fn complaint(&self) -> Option<String> {
        let lines: String = self
            .failures
            .iter()
            .map(|failure| format!("\n    {failure}"))
            .collect();
        let name = self.failures.first()?.subject.name();
        Some(format!(
            "{name}: {} of {} results are wrong{lines}",
            self.failure_count, self.marked
        ))
    }
}

impl Finding {
    pub fn arguments(&self) -> String {
        self.subject.show(&self.case)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Finding {
            subject: Subject {
                function, format, ..
            },
            mark,
            setup,
            approximation,
            ..
        } = self;
        let expected = function.expect(self.case, *format);
        let count = if matches!(expected[1], Expected::Anything) {
            1
        } else {
            2
        };
        let list = |values: [f64; 2]| values.map(|x| format.show(x))[..count].join(" and ");
        write!(
            f,
            "({}) gives {} for {}",
            self.arguments(),
            list(self.got),
            list(expected.map(Expected::value))
        )?;
        if mark.error.is_finite() {
            write!(f, ": {:.3} ULP, limit {}", mark.error, mark.limit)?;
        }
        write!(f, " [{setup}, {approximation:?}]")
    }
}

impl Trial {
    pub fn new(function: &Function, format: Format, mut cases: Vec<Case>) -> Trial {
        let mut expected: Vec<_> = cases
            .iter()
            .map(|&case| function.expect(case, format))
            .collect();
        let padded = cases.len().next_multiple_of(ALL_WIDTHS);
        cases.resize(padded, cases[0]);
        expected.resize(padded, expected[0]);
        Trial {
            cases,
            expected,
            edges: 0,
        }
    }

    /// Every input of a unary half function. For the rest, the edges and `samples` seeded ones, or
    /// fewer if they are slow.
    pub fn thorough(function: &'static Function, format: Format, samples: usize) -> Trial {
        let mut inputs = Inputs::new(function, format);
        let edges = inputs.edges();
        let rest = inputs
            .exhaustive()
            .unwrap_or_else(|| inputs.samples(samples / function.cost.isqrt()));
        Trial {
            edges: edges.len(),
            ..Trial::new(function, format, [edges, rest].concat())
        }
    }

    /// The edges and about a thousand of the rest, for a scalar subject.
    pub fn thinned(&self) -> Trial {
        let step = ((self.cases.len() - self.edges) / 1000) | 1;
        let kept = (0..self.edges).chain((self.edges..self.cases.len()).step_by(step));
        let (cases, expected) = kept
            .map(|index| (self.cases[index], self.expected[index]))
            .unzip();
        Trial {
            cases,
            expected,
            edges: self.edges,
        }
    }

    /// Enough to show that a subject computes the right function in every lane.
    pub fn brief(subject: &Subject) -> Trial {
        let mut inputs = Inputs::new(subject.function, subject.format);
        let corners = inputs.corners();
        let spread = corners.iter().step_by((corners.len() / 96) | 1).copied();
        let mut cases: Vec<_> = inputs
            .samples(4 * ALL_WIDTHS)
            .into_iter()
            .chain(spread)
            .collect();
        if subject.shares_last() {
            cases.truncate(cases.len() / ALL_WIDTHS * ALL_WIDTHS);
            for run in cases.chunks_mut(ALL_WIDTHS) {
                let shared = run[0][1];
                for case in run {
                    case[1] = shared;
                }
            }
        }
        Trial::new(subject.function, subject.format, cases)
    }

    /// The number of cases, with those that pad them.
    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// Whether finite-only math promises anything for one of the cases.
    pub fn has_finite_case(&self, format: Format) -> bool {
        let is_finite = |(case, results): (&Case, &[Expected; 2])| {
            case.iter().all(|x| x.is_finite())
                && results.iter().all(|result| result.is_finite(format))
        };
        self.cases.iter().zip(&self.expected).any(is_finite)
    }

    /// Runs `subject` in each setup of `build` under each approximation, and adds to `verdict`.
    pub fn judge(&self, subject: &Subject, build: &Build, verdict: &mut Verdict) {
        self.judge_caller(subject.name(), subject, build, verdict);
    }

    /// The same, for a function of another `name` that has the subject's parameters and result.
    pub fn judge_caller(
        &self,
        name: &str,
        subject: &Subject,
        build: &Build,
        verdict: &mut Verdict,
    ) {
        self.mark_each(name, subject, build, |_, finding| verdict.note(finding));
    }

    /// Gives `note` each result's finding, with the index of its case. It leaves out a run that
    /// repeats an earlier one.
    pub fn mark_each(
        &self,
        name: &str,
        subject: &Subject,
        build: &Build,
        mut note: impl FnMut(usize, &Finding),
    ) {
        let columns = subject.pack(&self.cases);
        let finite = |case: &Case| case.map(|x| if x.is_finite() { x } else { 1.0 });
        let finite_columns =
            LazyCell::new(|| subject.pack(&self.cases.iter().map(finite).collect::<Vec<_>>()));
        // Many runs give just what an earlier one gave.
        let mut earlier = Vec::new();
        for &Compiled { setup, ref program } in &build.programs {
            let rules = Rules::of(build.maker, subject.function, subject.format, setup.mode);
            // No rule holds for the other cases there, and they may even read outside a table.
            let columns = if setup.takes_only_finite_arguments() {
                &*finite_columns
            } else {
                &columns
            };
            for &approximation in setup.approximations {
                let output = subject
                    .run(program, name, columns, approximation)
                    .unwrap_or_else(|error| panic!("{} on {setup}: {error}", subject.name()));
                let run = Run {
                    rules: rules.kind(),
                    output,
                };
                if earlier.contains(&run) {
                    continue;
                }
                let results = subject.unpack(&run.output, self.cases.len());
                for (index, got) in results.into_iter().enumerate() {
                    let case = self.cases[index];
                    if let Some(mark) = rules.mark(&case, &self.expected[index], got) {
                        let finding = Finding {
                            subject: *subject,
                            case,
                            got,
                            mark,
                            setup,
                            approximation,
                        };
                        note(index, &finding);
                    }
                }
                earlier.push(run);
            }
        }
    }

    pub fn verdict(&self, subject: &Subject, build: &Build) -> Verdict {
        let mut verdict = Verdict::default();
        self.judge(subject, build, &mut verdict);
        assert!(
            verdict.marked > 0,
            "no result of {} was checked",
            subject.name()
        );
        verdict
    }
}
