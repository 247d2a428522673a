//! The long run for one function and format.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};

use gcnlib::Library;
use serde::{Deserialize, Serialize};

use crate::harness::function::{Accuracy, Case};
use crate::harness::kept;
use crate::harness::search::Search;
use crate::harness::setup::Setup;
use crate::harness::subject::Subject;
use crate::harness::trial::Verdict;
use crate::support;
use crate::support::numbers::Format;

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
    fingerprint: u64,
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

/// The calls of the oracle that a search may spend.
fn effort(subject: &Subject) -> usize {
    match subject.format {
        Format::Half => 100_000,
        _ => 500_000 / subject.function.cost,
    }
}

fn measure(subject: &Subject, known: Vec<Case>, fingerprint: u64) -> Measurement {
    let search = Search::run(subject, known, effort(subject));
    let mut scores = search
        .contenders
        .into_iter()
        .map(|it| Score::from(it.verdict));
    Measurement {
        fingerprint,
        samples: search.tried,
        ours: scores.next().unwrap(),
        rocm: scores.next(),
    }
}

/// Changes when the subject's code does.
fn fingerprint(subject: &Subject) -> u64 {
    let library = Library::new();
    let mut hasher = DefaultHasher::new();
    for setup in Setup::KEEPING {
        library
            .bundle(&support::target(setup.gpu))
            .only(subject.name())
            .unwrap()
            .bitcode()
            .unwrap()
            .hash(&mut hasher);
    }
    effort(subject).hash(&mut hasher);
    hasher.finish()
}

/// What to do with an earlier run's measurement of the same code.
#[derive(Clone, Copy, PartialEq)]
pub enum Earlier {
    Reuse,
    Ignore,
}

impl Measurement {
    pub fn of(subject: &Subject, earlier: Earlier) -> Measurement {
        let folder = support::scratch_dir().join("accuracy");
        let file = folder.join(subject.name()).with_extension("json");
        let fingerprint = fingerprint(subject);
        let kept = fs::read(&file)
            .ok()
            .and_then(|json| serde_json::from_slice::<Measurement>(&json).ok());
        kept.filter(|kept| earlier == Earlier::Reuse && kept.fingerprint == fingerprint)
            .unwrap_or_else(|| {
                let fresh = measure(subject, kept::cases(subject), fingerprint);
                fs::create_dir_all(&folder)
                    .and_then(|()| fs::write(&file, serde_json::to_vec(&fresh)?))
                    .unwrap();
                fresh
            })
    }
}
