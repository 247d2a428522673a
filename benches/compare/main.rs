//! Compares the code that kernels get from gcnlib, ROCm and libclc. Run it as `./x bench`.

mod args;
mod cache;
mod case;
mod contender;
mod dump;
mod listing;
mod many_calls;
mod measure;
mod probes;
mod programs;
mod record;
mod release;
mod results;
mod software;
mod summary;
#[path = "../../tests/support/mod.rs"]
mod support;
mod timing;
mod trim;

use std::process::ExitCode;

use clap::Parser;

use args::Args;
use contender::Contender;
use measure::Depth;
use results::Results;

fn compare_code(args: &Args) {
    let depth = if args.libclc || args.is_whole() {
        Depth::Thorough
    } else {
        Depth::BesideRocm
    };
    let rows = measure::rows(&args.cases(), depth);
    summary::print(&rows);
    if args.write {
        record::write(&rows);
        Results::update(|results| {
            results.rocm = support::peers::rocm_7_release();
            results.families = summary::families(&rows);
            results.worst = summary::worst(&rows);
            results.hungriest = summary::hungriest(&rows);
            results.long_math = summary::long_math(&rows);
            results.math = summary::math(&rows);
        });
    }
}

fn compare_many_calls(args: &Args) {
    let kernels = many_calls::measure();
    many_calls::print(&kernels);
    if args.write {
        Results::update(|results| results.many_calls = kernels);
    }
}

/// It fails if a read is too long.
fn compare_software_images(args: &Args) -> ExitCode {
    let shows_paths = args.software_images && args.asm;
    let reads = software::measure(support::software_library_dir(), shows_paths);
    software::print(&reads);
    let status = software::check(&reads);
    if args.write {
        Results::update(|results| results.software_images = reads);
    }
    status
}

fn compare_times(args: &Args) {
    let times = timing::measure();
    timing::print(&times);
    if args.write {
        Results::update(|results| results.times = times);
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    if let Some(folder) = &args.listings {
        let library = args.library.clone();
        let library = library.unwrap_or_else(|| Contender::Ours.library());
        dump::write_all(&args.cases(), library, folder);
    } else if args.software_images {
        return compare_software_images(&args);
    } else if args.asm {
        dump::print_beside_rocm(&args.cases());
    } else if args.many_calls {
        compare_many_calls(&args);
    } else if args.check {
        return record::check(&measure::rows(&args.cases(), Depth::OursAlone));
    } else if args.record {
        record::write(&measure::rows(&args.cases(), Depth::OursAlone));
    } else {
        if !args.time {
            compare_code(&args);
        }
        if args.is_whole() {
            compare_times(&args);
        }
        if args.is_whole() && !args.time {
            compare_many_calls(&args);
            return compare_software_images(&args);
        }
    }
    ExitCode::SUCCESS
}
