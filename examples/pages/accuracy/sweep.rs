//! Every argument of a unary `float` function, in chunks that are kept as they are done.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use super::native::{self, BATCH, Native, Progression};
use super::store::Store;
use super::suspects::Suspects;
use crate::harness::expected::Expected;
use crate::harness::function::{Arguments, Case, unary_case};
use crate::harness::setup::{Build, Setup};
use crate::harness::sieve::{Kind, Sieve};
use crate::harness::subject::Subject;
use crate::harness::trial::Trial;
use crate::support::model::Maker;

/// A chunk holds the arguments that share their top byte.
const CHUNKS: usize = 256;
const CHUNK: u32 = 1 << 24;

/// The stride at which one batch spans a chunk. It is odd, so that the last bits vary too.
const SAMPLE_STRIDE: u32 = CHUNK / BATCH as u32 - 1;

/// How many of a chunk's suspects go to the oracle: away from roots, and near them.
const SUSPECTS: [(Kind, usize); 2] = [(Kind::Ordinary, 256), (Kind::NearRoot, 32)];

/// Every result that looks wholly wrong goes to the oracle, unless a chunk has more than this.
const MOST_WRONG: usize = 1 << 14;

/// For each chunk that is done, the bits of its worst arguments and of those that fail.
type Done = BTreeMap<u8, Vec<u32>>;

pub struct Sweep {
    subject: Subject,
    store: Store,
    done: Done,
}

impl Sweep {
    /// With what earlier runs have done. `None` unless the subject is of one `float` and has a
    /// screen.
    pub fn of(subject: &Subject) -> Option<Sweep> {
        let is_unary = subject.function.arguments == Arguments::Reals(1);
        (is_unary && Sieve::suits(subject)).then(|| {
            let store = Store::new(subject, "sweep", (CHUNK, native::WAY));
            Sweep {
                subject: *subject,
                done: store.load().unwrap_or_default(),
                store,
            }
        })
    }

    pub fn is_complete(&self) -> bool {
        self.done.len() == CHUNKS
    }

    pub fn worst_cases(&self) -> impl Iterator<Item = Case> {
        self.done.values().flatten().map(|&bits| case_of(bits))
    }

    /// Does the remaining chunks on all cores, and starts none after the `deadline`.
    pub fn go_on(&mut self, deadline: Option<Instant>) {
        let has_time = || deadline.is_none_or(|deadline| Instant::now() < deadline);
        if self.is_complete() || !has_time() {
            return;
        }
        let start = Instant::now();
        // Any odd stride reaches all chunks. This one spreads the first few over the whole range.
        let order = (0..=u8::MAX).map(|number| number.wrapping_mul(157));
        let waiting: Vec<_> = order.filter(|it| !self.done.contains_key(it)).collect();
        let waiting = Mutex::new(waiting.into_iter());
        let next = || waiting.lock().unwrap().next().filter(|_| has_time());
        let done = Mutex::new(&mut self.done);
        let native = Native::compile(self.subject);
        let work = || {
            let build = Build::new(Maker::Gcnlib, &Setup::KEEPING, &[self.subject]).unwrap();
            while let Some(chunk) = next() {
                let worst = try_chunk(&self.subject, &native, &build, chunk);
                let mut done = done.lock().unwrap();
                done.insert(chunk, worst);
                self.store.save(&*done);
            }
        };
        thread::scope(|scope| {
            for _ in 0..rayon::current_num_threads() {
                scope.spawn(work);
            }
        });
        eprintln!(
            "{}: {} of {CHUNKS} chunks are done, after {:.0?}",
            self.subject.name(),
            self.done.len(),
            start.elapsed()
        );
    }
}

fn case_of(bits: u32) -> Case {
    unary_case(f32::from_bits(bits).into())
}

/// Whether the batch from `first` on has no finite argument, and `result` may be anything for
/// those, as the sign of `lgamma_r` may.
fn is_unspecified(subject: &Subject, first: u32, result: usize) -> bool {
    let expected = || subject.function.expect(case_of(first), subject.format);
    !f32::from_bits(first).is_finite() && matches!(expected()[result], Expected::Anything)
}

/// Runs the chunk from `first` on, and gives the suspects of each of the function's results.
fn screen_chunk(subject: &Subject, native: &Native, first: u32) -> Vec<Suspects> {
    let function = subject.function;
    let screens = [function.screen, function.second_screen]
        .into_iter()
        .flatten();
    let mut results: Vec<_> = screens.map(|it| Suspects::new(function, it)).collect();
    let chunk = Progression {
        first,
        stride: 1,
        batches: CHUNK / BATCH as u32,
    };
    native.run(chunk, |first, rows| {
        for (result, suspects) in results.iter_mut().enumerate() {
            if !is_unspecified(subject, first, result) {
                suspects.add(first, &rows[result]);
            }
        }
    });
    results
}

/// The chunk's worst arguments, as the oracle judges its suspects in every setup and way.
fn try_chunk(subject: &Subject, native: &Native, build: &Build, chunk: u8) -> Vec<u32> {
    let first = u32::from(chunk) * CHUNK;
    native.assert_agrees(build.program_for(native::SETUP.gpu), first, SAMPLE_STRIDE);
    let mut chosen = Vec::new();
    let mut undismissed = None;
    // The oracle sees a signalling NaN as a quiet one, so it may dismiss a real fault.
    let dismissible = if subject.function.has_hills() {
        MOST_WRONG
    } else {
        0
    };
    for mut suspects in screen_chunk(subject, native, first) {
        undismissed = undismissed.or(suspects.of_kind(Kind::Wrong).get(dismissible).copied());
        let others = [(Kind::Doubtful, usize::MAX), (Kind::Wrong, MOST_WRONG)];
        for (kind, count) in SUSPECTS.into_iter().chain(others) {
            let worst = suspects.of_kind(kind).iter().take(count);
            chosen.extend(worst.map(|suspect| case_of(suspect.bits)));
        }
    }
    if chosen.is_empty() {
        return Vec::new();
    }
    let verdict = Trial::new(subject.function, subject.format, chosen).verdict(subject, build);
    if let Some(suspect) = undismissed {
        assert!(
            verdict.failure_count > 0,
            "{} differs from its screen at {:#010x}, and the oracle cannot settle every such input",
            subject.name(),
            suspect.bits
        );
    }
    let findings = verdict.worst.iter().flatten().chain(&verdict.failures);
    findings.map(|it| (it.case[0] as f32).to_bits()).collect()
}
