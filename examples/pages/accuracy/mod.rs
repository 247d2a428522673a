//! `./x accuracy`: the long run that writes docs/accuracy.md.

mod chart;
mod measure;
mod native;
mod page;
mod store;
mod suspects;
mod sweep;

use std::time::{Duration, Instant};

use glob::Pattern;
use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use crate::choice;
use crate::generated::{self, Generated};
use crate::harness::function::Accuracy;
use crate::harness::limits;
use crate::harness::subject::Subject;
use crate::results::Results;
use crate::support::peers::{self, Release};
use measure::{Earlier, Measurement};
use sweep::Sweep;

type Measured = (Subject, Measurement);

/// What breaks a limit or a rule, and any limit that is looser than ROCm's error justifies.
fn complaints(subject: &Subject, Measurement { ours, rocm, .. }: &Measurement) -> Vec<String> {
    let mut complaints = Vec::from_iter(ours.miss.clone());
    for (near_root, worst) in [false, true].into_iter().zip(&ours.worst) {
        let Some(worst) = worst else { continue };
        let limit = subject.function.limit(subject.format, near_root);
        let theirs = rocm
            .as_ref()
            .and_then(|rocm| rocm.worst[usize::from(near_root)].as_ref());
        if limits::exceeds(worst.error, limit)
            && !matches!(subject.function.accuracy, Accuracy::Native(_))
        {
            complaints.push(format!(
                "({}) is off by {:.3} ULP, limit {limit}",
                worst.arguments, worst.error
            ));
        }
        let Some(theirs) = theirs.filter(|_| subject.function.has_rocm_rule()) else {
            continue;
        };
        let due = limits::due(theirs.error);
        if limits::exceeds(worst.error, due) {
            complaints.push(format!(
                "({}) is off by {:.3} ULP, where ROCm's worst is {:.3}",
                worst.arguments, worst.error, theirs.error
            ));
        } else if limit > due {
            complaints.push(format!(
                "a limit of {limit} is too loose, as ROCm's worst error is {:.3}",
                theirs.error
            ));
        }
    }
    complaints
        .into_iter()
        .map(|complaint| format!("{}: {complaint}", subject.name()))
        .collect()
}

/// Writes the page and its chart. With `functions`, searches those afresh and only prints their
/// rows. The sweeps come first, and get at most `sweeping_time`.
pub fn run(functions: &[Pattern], sweeping_time: Option<Duration>) {
    peers::rocm_on_the_model().expect("the long run needs ROCm: run ./x peers");
    let subjects = choice::subjects(functions);
    let deadline = sweeping_time.map(|time| Instant::now() + time);
    for mut sweep in subjects.iter().filter_map(Sweep::of) {
        sweep.go_on(deadline);
    }
    let is_whole_page = functions.is_empty();
    let earlier = if is_whole_page {
        Earlier::Reuse
    } else {
        Earlier::Ignore
    };
    let measure = |subject: Subject| {
        let measurement = Measurement::of(&subject, earlier);
        print!("{}", page::rows(&subject, &measurement));
        (subject, measurement)
    };
    // One at a time, since they differ a hundredfold in cost.
    let in_parallel = subjects.into_par_iter().with_max_len(1);
    let measured: Vec<_> = in_parallel.map(measure).collect();
    let complaints: Vec<_> = measured
        .iter()
        .flat_map(|(subject, measurement)| complaints(subject, measurement))
        .collect();
    if is_whole_page {
        let release = Release::on_the_model().number();
        let chart = chart::draw(&measured, &Results::load(), &release);
        let mut text = page::page(&measured, &release);
        if !complaints.is_empty() {
            text += &format!("\n## What does not hold\n\n- {}\n", complaints.join("\n- "));
        }
        generated::write(&[
            Generated::whole("docs/accuracy.md", text),
            Generated::whole("docs/accuracy.svg", chart),
        ]);
    }
    if !complaints.is_empty() {
        eprintln!("These do not hold:\n{}", complaints.join("\n"));
        std::process::exit(1);
    }
}
