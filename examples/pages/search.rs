//! `./x search`: a quick search for the worst errors of some math functions.

use glob::Pattern;

use crate::choice;
use crate::harness::search::Search;
use crate::harness::{kept, limits};

/// Prints each library's worst cases, and what breaks a limit or a rule. With `keep`, adds ours to
/// those that the tests try. It ends with status 1 if anything is broken.
pub fn run(functions: &[Pattern], effort: usize, keep: bool) {
    let mut is_broken = false;
    for subject in &choice::subjects(functions) {
        let effort = effort / subject.function.cost.isqrt();
        let search = Search::run(subject, kept::cases(subject), effort);
        let ours = &search.contenders[0].verdict;
        let rocm = search.contenders.get(1).map(|rocm| &rocm.verdict);
        println!("{}", subject.name());
        for (stretch, place) in ["", " near a root"].into_iter().enumerate() {
            let Some(worst) = ours.worst[stretch].filter(|worst| worst.mark.error > 0.0) else {
                continue;
            };
            println!("  ours{place} {worst}");
            if keep && search.tried.is_some() {
                kept::add(subject, &worst.case);
            }
            let Some(theirs) = rocm.and_then(|rocm| rocm.worst[stretch]) else {
                continue;
            };
            println!("  ROCm{place} {theirs}");
            let due = limits::due(theirs.mark.error);
            if subject.function.has_rocm_rule() && limits::exceeds(worst.mark.error, due) {
                println!("  WORSE than the {due:.3} ULP that ROCm's error allows");
                is_broken = true;
            }
        }
        if let Some(complaint) = ours.complaint() {
            println!("  FAILS {complaint}");
            is_broken = true;
        }
    }
    if is_broken {
        std::process::exit(1);
    }
}
