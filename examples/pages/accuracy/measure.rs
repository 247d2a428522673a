//! The long run for one function and format.

use serde::{Deserialize, Serialize};

use super::store::Store;
use super::sweep::Sweep;
use crate::harness::function::{Accuracy, Case};
use crate::harness::kept;
use crate::harness::search::Search;
use crate::harness::subject::Subject;
use crate::harness::trial::Verdict;
use crate::support::numbers::Format;
use crate::support::peers::Release;

/// The calls of the oracle that a search may spend, if each is as fast as for a sine.
const EFFORT: usize = 300_000;

/// The same for `half`.
pub const HALF_EFFORT: usize = 100_000;

/// The samples of a function whose results are only right or wrong.
pub const PLAIN_SAMPLES: usize = 1_000_000;

#[derive(Serialize, Deserialize)]
pub struct Worst {
    pub error: f64,
    pub arguments: String,
}

#[derive(Serialize, Deserialize)]
pub struct Score {
    /// Away from roots, and near them.
    pub worst: [Option<Worst>; 2],
    /// A failure that the worst errors do not show: a prescribed result missed, or a `native_`
    /// function's limit.
    pub miss: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Measurement {
    /// `None` if every input was tried.
    pub samples: Option<usize>,
    pub ours: Score,
    pub rocm: Option<Score>,
}

impl From<Verdict> for Score {
    fn from(verdict: Verdict) -> Score {
        let mut misses = verdict.failures.iter().filter(|failure| {
            failure.mark.error.is_infinite()
                || matches!(failure.subject.function.accuracy, Accuracy::Native(_))
        });
        let worst = verdict.worst.map(|it| {
            it.map(|it| Worst {
                error: it.mark.error,
                arguments: it.arguments(),
            })
        });
        Score {
            worst,
            miss: misses.next().map(ToString::to_string),
        }
    }
}

fn effort(subject: &Subject) -> usize {
    match subject.format {
        Format::Half => HALF_EFFORT,
        _ if !subject.function.has_hills() => PLAIN_SAMPLES,
        _ => EFFORT / subject.function.cost.isqrt(),
    }
}

/// The subject's limit, in a form that can be hashed.
fn limit(
    Subject {
        function, format, ..
    }: &Subject,
) -> String {
    match function.accuracy {
        Accuracy::Native(loose) => loose.to_string(),
        _ => format!(
            "{:?}",
            [false, true].map(|near_root| function.limit(*format, near_root))
        ),
    }
}

fn measure(subject: &Subject, known: Vec<Case>) -> Measurement {
    let search = Search::run(subject, known, effort(subject));
    let mut scores = search
        .contenders
        .into_iter()
        .map(|it| Score::from(it.verdict));
    Measurement {
        samples: search.tried,
        ours: scores.next().unwrap(),
        rocm: scores.next(),
    }
}

/// What to do with an earlier run's measurement of the same code.
#[derive(Clone, Copy, PartialEq)]
pub enum Earlier {
    Reuse,
    Ignore,
}

impl Measurement {
    /// From a search that starts at the kept inputs, and at the worst that a sweep has found.
    pub fn of(subject: &Subject, earlier: Earlier) -> Measurement {
        let sweep = Sweep::of(subject);
        let mut known = kept::cases(subject);
        known.extend(sweep.iter().flat_map(Sweep::worst_cases));
        let bits: Vec<_> = known.iter().map(|case| case.map(f64::to_bits)).collect();
        let release = Release::on_the_model().number();
        let method = (bits, effort(subject), limit(subject), release);
        let store = Store::new(subject, "search", method);
        let kept = store.load().filter(|_| earlier == Earlier::Reuse);
        let mut measurement = kept.unwrap_or_else(|| {
            let fresh = measure(subject, known);
            store.save(&fresh);
            fresh
        });
        if sweep.is_some_and(|sweep| sweep.is_complete()) {
            measurement.samples = None;
        }
        measurement
    }
}
