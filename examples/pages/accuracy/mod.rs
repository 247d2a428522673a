//! `./x accuracy`: the long run that writes docs/accuracy.md.

mod measure;
mod page;

use glob::Pattern;
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use crate::choice;

use crate::harness::function::Accuracy;
use crate::harness::limits;
use crate::harness::subject::Subject;
use crate::support::findings::assert_none;
use crate::support::peers::Release;
use measure::{Earlier, Measurement};

/// What breaks a limit, and any limit that is looser than ROCm's error justifies.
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

/// Writes the page. With `functions`, measures those afresh and only prints their rows.
pub fn run(functions: &[Pattern]) {
    assert_eq!(
        Release::on_the_model(),
        Release::Rocm6,
        "the page and the limits are about ROCm 6.4.3: unset GCNLIB_ROCM"
    );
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
    let measured: Vec<_> = choice::subjects(functions)
        .into_par_iter()
        .map(measure)
        .collect();
    if is_whole_page {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/accuracy.md");
        std::fs::write(path, page::page(&measured)).unwrap();
    }
    let complaints = measured
        .iter()
        .flat_map(|(subject, measurement)| complaints(subject, measurement));
    assert_none("limits do not hold", complaints.collect());
}
