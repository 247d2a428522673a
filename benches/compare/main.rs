//! Compares the code that kernels get from gcnlib, ROCm and libclc. Run it as `./x bench`.

mod listing;
mod measure;
mod probes;
mod summary;
#[path = "../../tests/support/mod.rs"]
mod support;

use clap::Parser;
use gcnlib::Gpu;
use rayon::prelude::*;

use measure::{Contender, Row};
use probes::Probe;

/// Compares the code that kernels get from gcnlib, ROCm and libclc.
#[derive(Parser)]
#[command(name = "./x bench")]
struct Args {
    /// Only the probes of these families, or whose names begin so. "darktable" is its programs
    patterns: Vec<String>,
    /// The GPUs to compile for
    #[arg(long, value_delimiter = ',', default_value = "gfx906,gfx90a,gfx1030,gfx1100,gfx1201")]
    gpu: Vec<Gpu>,
    /// Compile the probes with -cl-fast-relaxed-math
    #[arg(long)]
    relaxed: bool,
    /// Print our listing and ROCm's
    #[arg(long)]
    asm: bool,
    /// Compare with libclc too
    #[arg(long)]
    libclc: bool,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

const RELAXED: &str = "-cl-fast-relaxed-math";

fn darktable() -> Vec<(&'static str, Vec<Probe>)> {
    let programs = support::darktable::programs().expect("the benchmark needs its peers: run ./x peers");
    let probe = |program: &support::darktable::Program| Probe {
        name: program.name.clone(),
        source: program.source.clone(),
        flags: Vec::new(),
    };
    vec![
        ("darktable", programs.iter().map(probe).collect()),
        ("darktable, relaxed", programs.iter().map(|program| probe(program).with(RELAXED)).collect()),
    ]
}

impl Args {
    fn selected(&self) -> Vec<(&'static str, Probe)> {
        let relax = |probe: Probe| if self.relaxed { probe.with(RELAXED) } else { probe };
        let probes = probes::all()
            .into_iter()
            .map(|(family, probes)| (family, probes.into_iter().map(relax).collect::<Vec<_>>()));
        let all =
            probes.chain(darktable()).flat_map(|(family, probes)| probes.into_iter().map(move |probe| (family, probe)));
        let wanted = |(family, probe): &(&str, Probe)| {
            let is_program = family.starts_with("darktable");
            let matches = |pattern: &String| match is_program {
                true => pattern == "darktable" || pattern == family || *pattern == probe.name,
                false => pattern == family || probe.name.starts_with(pattern),
            };
            self.patterns.is_empty() || self.patterns.iter().any(matches)
        };
        all.filter(wanted).collect()
    }

    fn measure(&self, peers: &[Contender]) -> Vec<Row> {
        let selected = self.selected();
        let jobs: Vec<_> = selected.iter().flat_map(|probe| self.gpu.iter().map(move |gpu| (probe, *gpu))).collect();
        jobs.par_iter().flat_map_iter(|((family, probe), gpu)| measure::rows(family, probe, *gpu, peers)).collect()
    }

    fn print_listings(&self) {
        for (_, probe) in self.selected() {
            for (gpu, contender) in
                self.gpu.iter().flat_map(|gpu| [Contender::Ours, Contender::Rocm].map(|c| (*gpu, c)))
            {
                let listing = measure::listing(&probe, gpu, contender).unwrap_or_default();
                for (kernel, code) in listing::reachable(&listing).unwrap_or_default() {
                    println!(
                        "== {} ({kernel}), {gpu}, {contender:?}: {}\n  {}",
                        probe.name,
                        code.len(),
                        code.join("\n  ")
                    );
                }
            }
        }
    }
}

fn main() {
    let args = Args::parse();
    if args.asm {
        return args.print_listings();
    }
    let rows = args.measure(if args.libclc { &[Contender::Rocm, Contender::Libclc] } else { &[Contender::Rocm] });
    assert!(!rows.is_empty(), "no probe matches {:?}", args.patterns);
    print!("{}\n{}", summary::each_probe(&rows), summary::by_family(&rows));
}
