//! Reads of software images, beside kernels that are written by hand for one format.

mod paths;
mod registers;
mod trace;

use std::path::Path as FilePath;
use std::process::ExitCode;

use crate::results::SoftwareRead;
use crate::support::target;
use paths::{FILTERS, FORMATS, GPUS, SOURCE};

/// How many times the instructions of the kernel by hand a read with a constant sampler may take.
const LIMIT: u32 = 2;

/// Measures the bitcode files in `library`. With `shows_paths`, it prints each instruction too.
pub fn measure(library: &FilePath, shows_paths: bool) -> Vec<SoftwareRead> {
    let mut reads = Vec::new();
    for gpu in GPUS {
        let listing = paths::compile(SOURCE, &target(gpu), library);
        for (filter, format) in FILTERS.into_iter().flat_map(|it| FORMATS.map(|f| (it, f))) {
            let count = |kind: &str, path: trace::Path| {
                let count = path.instructions.len() as u32;
                let title = format!("{} {}, {gpu}, {kind}", filter.name, format.name);
                assert!(!path.calls, "{title}: the path has a call");
                if shows_paths {
                    println!("== {title}: {count}\n  {}", path.instructions.join("\n  "));
                }
                if !path.is_uniform() {
                    println!("{title}: lanes may part, and both sides are counted");
                }
                count
            };
            reads.push(SoftwareRead {
                gpu: gpu.into(),
                filter: filter.name.into(),
                format: format.name.into(),
                by_hand: count("by hand", paths::by_hand(&listing, format, filter)),
                constant_sampler: count(
                    "constant sampler",
                    paths::with_constant_sampler(&listing, format, filter),
                ),
                given_sampler: count(
                    "given sampler",
                    paths::with_given_sampler(&listing, format, filter),
                ),
            });
        }
    }
    reads
}

pub fn print(reads: &[SoftwareRead]) {
    println!("GPU      filter    format   by hand  constant sampler  given sampler");
    for read in reads {
        let beside = |count| format!("{count} ({:.2})", read.ratio(count));
        println!(
            "{:<8} {:<9} {:<8} {:>7} {:>17} {:>14}",
            read.gpu,
            read.filter,
            read.format,
            read.by_hand,
            beside(read.constant_sampler),
            beside(read.given_sampler),
        );
    }
}

pub fn check(reads: &[SoftwareRead]) -> ExitCode {
    let is_short = |read: &SoftwareRead| read.constant_sampler <= LIMIT * read.by_hand;
    if reads.iter().all(is_short) {
        return ExitCode::SUCCESS;
    }
    eprintln!("A read with a constant sampler takes over {LIMIT} times the instructions by hand");
    ExitCode::FAILURE
}
