//! Listings, for people and for `diff`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::case::{Case, Mode, trimmed_for};
use crate::contender::Contender;
use crate::listing;

/// Prints the instructions of each kernel, with our library and with ROCm's.
pub fn print_beside_rocm(cases: &[Case]) {
    let ours = trimmed_for(cases, Contender::Ours.library());
    let rocm = trimmed_for(cases, Contender::Rocm.library());
    for case in cases {
        print_kernels(case, Contender::Ours, &case.listing(&ours));
        if let Some(listing) = case.peer_listing(&rocm) {
            print_kernels(case, Contender::Rocm, &listing);
        }
    }
}

fn print_kernels(case: &Case, contender: Contender, listing: &str) {
    let Case { probe, gpu, .. } = case;
    for (kernel, code) in listing::reachable(listing).unwrap_or_default() {
        let count = code.len();
        println!(
            "== {} ({kernel}), {gpu}, {contender:?}: {count}",
            probe.name
        );
        println!("  {}", code.join("\n  "));
    }
}

fn file_of(case: &Case) -> PathBuf {
    let mode = match case.mode {
        Mode::Precise => "precise",
        Mode::Relaxed => "relaxed",
        Mode::Small => "small",
    };
    let name = case.probe.name.replace('/', "%");
    format!("{}/{mode}/{}/{name}.s", case.gpu, case.family).into()
}

/// Writes the whole listing of each case, compiled against `library`, to a file under `folder`.
pub fn write_all(cases: &[Case], library: PathBuf, folder: &Path) {
    let files: HashSet<PathBuf> = cases.iter().map(file_of).collect();
    assert_eq!(files.len(), cases.len(), "two cases have one name");

    let library = trimmed_for(cases, library);
    cases.par_iter().with_max_len(1).for_each(|case| {
        let path = folder.join(file_of(case));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, case.listing(&library)).unwrap();
    });
    println!("Wrote {} listings to {}.", cases.len(), folder.display());
}
