//! Reads of software images, beside kernels that are written by hand for one format.

mod paths;
mod registers;
mod trace;

use std::path::Path as FilePath;
use std::process::ExitCode;

use crate::listing;
use crate::results::{Beside, PathCost, SoftwareRead};
use crate::support::target;
use paths::{GPUS, Read, SOURCE, Sampler};

/// How many times the instructions of the kernel by hand a read of an inline format may take.
const LIMIT: f64 = 2.0;

fn measure_on(gpu: &str, library: &FilePath, shows_paths: bool) -> Vec<SoftwareRead> {
    let listing = paths::compile(SOURCE, &target(gpu), library);
    let costs = listing::costs(&listing).unwrap();
    let beside = |read: Read| {
        let cost = |kernel: &str, path: trace::Path| {
            let instructions = path.instructions.len() as u32;
            let title = format!("{} {}, {gpu}, {kernel}", read.filter.name, read.format.name);
            if shows_paths {
                println!(
                    "== {title}: {instructions}\n  {}",
                    path.instructions.join("\n  ")
                );
            }
            assert!(path.is_uniform(), "{title}: lanes may part");
            PathCost {
                instructions,
                registers: costs[kernel].registers,
            }
        };
        Beside {
            by_hand: cost(&read.kernel_by_hand(), read.path_by_hand(&listing)),
            library: cost(read.librarys_kernel(), read.librarys_path(&listing)),
        }
    };
    let measure = |read: Read| SoftwareRead {
        gpu: gpu.into(),
        filter: read.filter.name.into(),
        format: read.format.name.into(),
        is_inline: read.format.is_inline,
        constant_sampler: beside(read),
        given_sampler: beside(Read {
            sampler: Sampler::Given,
            ..read
        }),
    };
    Read::all(Sampler::Constant).map(measure).collect()
}

/// Measures the bitcode files in `library`. With `shows_paths`, it prints each instruction too.
pub fn measure(library: &FilePath, shows_paths: bool) -> Vec<SoftwareRead> {
    let on = |gpu| measure_on(gpu, library, shows_paths);
    GPUS.into_iter().flat_map(on).collect()
}

pub fn print(reads: &[SoftwareRead]) {
    let cell = |beside: &Beside| {
        let Beside { library, by_hand } = beside;
        format!(
            "{:>4} /{:>4} = {:.2} {:>4} /{:>3}",
            library.instructions,
            by_hand.instructions,
            beside.ratio(),
            library.registers,
            by_hand.registers,
        )
    };
    println!("Instructions and vector registers, the library's / those by hand");
    println!(
        "GPU      filter    format   {:>27}   {:>27}",
        "constant sampler", "given sampler"
    );
    for read in reads {
        println!(
            "{:<8} {:<9} {:<8} {:>27}   {:>27}",
            read.gpu,
            read.filter,
            read.format,
            cell(&read.constant_sampler),
            cell(&read.given_sampler),
        );
    }
}

pub fn check(reads: &[SoftwareRead]) -> ExitCode {
    let inline = reads.iter().filter(|read| read.is_inline);
    let mut pairs = inline.flat_map(|read| [&read.constant_sampler, &read.given_sampler]);
    if pairs.all(|beside| beside.ratio() <= LIMIT) {
        return ExitCode::SUCCESS;
    }
    eprintln!("A read of an inline format takes over {LIMIT} times the instructions by hand");
    ExitCode::FAILURE
}
