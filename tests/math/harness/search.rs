//! A seeded search for the worst errors of one function, in both libraries at once.
//!
//! It samples all over, then beside the likely ends of intervals, and then climbs. Rounding errors
//! are noise under a smooth envelope, so a step of the climb may be of any size: a long one finds
//! where the envelope is highest, and a short one keeps some roundings as they were and draws the
//! others anew. Each library leads a climb of its own, and both are judged on every case.

use std::collections::BTreeMap;

use gcnlib::sim::{Approximation, Program};

use super::function::Case;
use super::inputs::Inputs;
use super::line::Lines;
use super::rocm;
use super::setup::{APPROXIMATIONS, Build, Setup};
use super::sieve::Sieve;
use super::subject::Subject;
use super::trial::{Finding, Trial, Verdict};
use crate::support::model::Maker;
use crate::support::numbers::Format;

/// How many places each round of the climb starts from.
const CLIMBERS: [usize; 10] = [64, 48, 32, 24, 16, 12, 8, 6, 4, 2];

/// The calls of the oracle that one batch of cases costs.
const BATCH: usize = 512;

/// The cases of a screened run, of which each library sends its worst to the oracle.
const RUN: usize = 64;

/// About how many calls of the oracle a line costs, with the time that the model takes.
const LINE_COST: usize = 8;

/// Cases, and the means to pick those that the oracle is to see.
enum Candidates {
    All(Vec<Case>),
    Screened(Sieve),
    OnLines(Lines),
}

impl Candidates {
    /// As many as `effort` calls of the oracle pay for. `draw` makes a given number of cases.
    fn new(
        subject: &Subject,
        effort: usize,
        inputs: &mut Inputs,
        draw: impl Fn(&mut Inputs, usize) -> Vec<Case>,
    ) -> Candidates {
        if Sieve::suits(subject) {
            Candidates::Screened(Sieve::new(subject, draw(inputs, effort.div_ceil(2) * RUN)))
        } else if subject.format == Format::Half {
            Candidates::All(draw(inputs, effort))
        } else {
            let starts = draw(inputs, effort.div_ceil(LINE_COST));
            Candidates::OnLines(Lines::new(subject, starts, &mut inputs.rng))
        }
    }

    fn len(&self) -> usize {
        match self {
            Candidates::All(cases) => cases.len(),
            Candidates::Screened(sieve) => sieve.len(),
            Candidates::OnLines(lines) => lines.len(),
        }
    }

    fn suspects(&self, program: &Program, way: Approximation) -> Vec<Case> {
        match self {
            Candidates::All(cases) => cases.clone(),
            Candidates::Screened(sieve) => sieve.suspects(program, way, RUN),
            Candidates::OnLines(lines) => lines.suspects(program, way),
        }
    }
}

/// The signs, exponents and leading bits of a case's arguments. A climb starts from no two cases of
/// one region, so that it does not put everything on the first hill that it finds.
type Region = [u64; 4];

/// One library, and what the search knows of it.
pub struct Contender {
    build: Build,
    pub verdict: Verdict,
    /// The worst case of each region, away from roots and near them.
    peaks: [BTreeMap<Region, Peak>; 2],
}

/// A case with its error, and the run that showed it.
#[derive(Clone, Copy)]
struct Peak {
    case: Case,
    error: f64,
    gpu: &'static str,
    approximation: Approximation,
}

impl Contender {
    /// `None` if the library is not installed, or lacks the subject.
    fn new(maker: Maker, subject: &Subject) -> Option<Contender> {
        let build = Build::new(maker, &Setup::KEEPING, &[*subject])?;
        build.has(subject).then(|| Contender {
            build,
            verdict: Verdict::default(),
            peaks: Default::default(),
        })
    }

    fn judge(&mut self, subject: &Subject, trial: &Trial) {
        // The region of a case is looked up once, for the worst of its runs.
        let mut worst: Vec<Option<(bool, Peak)>> = vec![None; trial.len()];
        let is_rocm = self.build.maker == Maker::Rocm;
        let note = |index: usize, finding: &Finding| {
            if is_rocm && rocm::has_gross_error(subject, &finding.case) {
                return;
            }
            self.verdict.note(finding);
            let error = finding.mark.error;
            if error.is_finite() && worst[index].is_none_or(|(_, peak)| error > peak.error) {
                let peak = Peak {
                    case: finding.case,
                    error,
                    gpu: finding.setup.gpu,
                    approximation: finding.approximation,
                };
                worst[index] = Some((finding.mark.expected.near_root(), peak));
            }
        };
        trial.mark_each(subject.name(), subject, &self.build, note);
        for (near_root, peak) in worst.into_iter().flatten() {
            let peaks = &mut self.peaks[usize::from(near_root)];
            let old = peaks.entry(region(subject, &peak.case)).or_insert(peak);
            if peak.error > old.error {
                *old = peak;
            }
        }
    }

    /// The `count` highest peaks away from roots, and a quarter as many near them.
    fn highest(&self, count: usize) -> Vec<Peak> {
        let highest = |(peaks, count): (&BTreeMap<Region, Peak>, usize)| {
            let mut peaks: Vec<_> = peaks.values().copied().collect();
            peaks.sort_by(|a, b| b.error.total_cmp(&a.error));
            peaks.truncate(count);
            peaks
        };
        let counts = [count, count.div_ceil(4)];
        self.peaks.iter().zip(counts).flat_map(highest).collect()
    }
}

fn region(subject: &Subject, case: &Case) -> Region {
    let leading_bits = match subject.function.arguments.places() {
        1 => 4,
        2 => 1,
        _ => 0,
    };
    case.map(|x| x.to_bits() >> (52 - leading_bits))
}

pub struct Search {
    subject: Subject,
    inputs: Inputs,
    /// Ours, and then ROCm's if it has the subject.
    pub contenders: Vec<Contender>,
    /// How many cases have been tried beside the edges. `None` if all have.
    pub tried: Option<usize>,
}

impl Search {
    /// Tries the edges and `known` cases. Then it spends about `effort` calls of the oracle.
    pub fn run(subject: &Subject, known: Vec<Case>, effort: usize) -> Search {
        let contender = |maker| Contender::new(maker, subject);
        let mut search = Search {
            subject: *subject,
            inputs: Inputs::new(subject.function, subject.format),
            contenders: Maker::ALL.into_iter().filter_map(contender).collect(),
            tried: None,
        };
        if let Some(all) = search.inputs.exhaustive() {
            search.judge(all);
            return search;
        }
        let edges = search.inputs.edges();
        search.judge([edges, known].concat());
        search.tried = Some(if subject.function.has_hills() {
            search.inputs.find_ends();
            search.sample_plainly(effort / 8)
                + search.sample(effort / 4, Inputs::samples)
                + search.sample(effort / 4, Inputs::beside_ends)
                + search.climb(effort * 3 / 8)
        } else {
            search.sample_plainly(effort)
        });
        search
    }

    fn judge(&mut self, mut cases: Vec<Case>) {
        cases.sort_by_key(|case| case.map(f64::to_bits));
        cases.dedup_by_key(|case| case.map(f64::to_bits));
        if cases.is_empty() {
            return;
        }
        let trial = Trial::new(self.subject.function, self.subject.format, cases);
        for contender in &mut self.contenders {
            contender.judge(&self.subject, &trial);
        }
    }

    /// Gives the oracle `count` samples that no screen has chosen.
    fn sample_plainly(&mut self, count: usize) -> usize {
        let most = 16 * BATCH;
        for start in (0..count).step_by(most) {
            let cases = self.inputs.samples(most.min(count - start));
            self.judge(cases);
        }
        count
    }

    /// Tries cases from `draw`, and gives their number. A batch is screened in one setup and one
    /// way of erring, and the batches take those in turn.
    fn sample(&mut self, effort: usize, draw: fn(&mut Inputs, usize) -> Vec<Case>) -> usize {
        let mut tried = 0;
        for batch in 0..effort.div_ceil(BATCH) {
            let candidates = Candidates::new(&self.subject, BATCH, &mut self.inputs, draw);
            tried += candidates.len();
            let way = APPROXIMATIONS[batch % APPROXIMATIONS.len()];
            let suspects = |Contender { build, .. }: &Contender| {
                let setup = batch / APPROXIMATIONS.len() % build.programs.len();
                candidates.suspects(&build.programs[setup].program, way)
            };
            self.judge(self.contenders.iter().flat_map(suspects).collect());
        }
        tried
    }

    /// Tries cases around the highest peaks, ever fewer of them, and gives their number. They are
    /// screened in the run that showed their peak.
    fn climb(&mut self, effort: usize) -> usize {
        let share = effort / CLIMBERS.len() / self.contenders.len();
        let mut tried = 0;
        for climbers in CLIMBERS {
            let mut cases = Vec::new();
            for contender in &self.contenders {
                let peaks = contender.highest(climbers);
                for peak in &peaks {
                    let effort = (share / peaks.len()).max(1);
                    let around = |inputs: &mut Inputs, count| inputs.around(&peak.case, count);
                    let candidates =
                        Candidates::new(&self.subject, effort, &mut self.inputs, around);
                    tried += candidates.len();
                    let program = contender.build.program_for(peak.gpu);
                    cases.extend(candidates.suspects(program, peak.approximation));
                }
            }
            self.judge(cases);
        }
        tried
    }
}
