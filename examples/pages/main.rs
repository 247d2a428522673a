//! Writes the parts of the manual that hold measured or generated tables. Run it through `./x`.

mod accuracy;
mod chart;
mod choice;
mod generated;
#[path = "../../tests/math/harness/mod.rs"]
mod harness;
mod performance;
#[path = "../../benches/compare/results.rs"]
mod results;
mod search;
#[path = "../../tests/support/mod.rs"]
mod support;
mod supported;
mod survey;

use std::time::Duration;

use clap::Parser;
use glob::Pattern;

/// Writes a generated page of the manual.
#[derive(Parser)]
enum Page {
    /// The tables of GPUs and builtins in docs/support.md
    Support,
    /// docs/performance.md, its chart and the README's figures, from the benchmark's saved results
    Performance,
    /// docs/accuracy.md and its chart, from a long run of the math functions
    Accuracy {
        /// Shell patterns, as in 'log*_f32'. Searches these afresh, and only prints their rows
        functions: Vec<Pattern>,
        /// The most time to spend on trying every float. A later run goes on from there
        #[arg(long)]
        minutes: Option<u32>,
    },
    /// Searches for the worst errors of math functions, ours and ROCm's
    Search {
        /// Shell patterns, as in 'log*_f32'
        functions: Vec<Pattern>,
        /// Calls of MPFR for each function and type; fewer where they are slow
        #[arg(long, default_value_t = 50_000)]
        effort: usize,
        /// Adds our worst inputs to those that the tests try
        #[arg(long)]
        keep: bool,
    },
    /// Prints the worst errors of math functions beside ROCm's, and what fails in any setup
    Survey {
        /// Shell patterns, as in 'log*_f32'
        functions: Vec<Pattern>,
        /// Seeded samples for each function and type
        #[arg(long, default_value_t = harness::trial::SAMPLES)]
        samples: usize,
    },
}

fn main() {
    match Page::parse() {
        Page::Support => generated::write(&supported::files()),
        Page::Performance => generated::write(&performance::files()),
        Page::Accuracy { functions, minutes } => {
            let time = minutes.map(|minutes| Duration::from_secs(60) * minutes);
            accuracy::run(&functions, time)
        }
        Page::Search {
            functions,
            effort,
            keep,
        } => search::run(&functions, effort, keep),
        Page::Survey { functions, samples } => survey::run(&functions, samples),
    }
}
