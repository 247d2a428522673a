//! The benchmark's flags, and the cases that they choose.

use std::path::PathBuf;

use clap::Parser;
use gcnlib::Gpu;

use crate::case::{Case, Math};
use crate::contender::NO_PEERS;
use crate::probes::{self, Family, Probe};
use crate::results::PROGRAMS;
use crate::support::darktable;

/// Compares the code that kernels get from gcnlib, ROCm and libclc. With no argument, it measures
/// everything.
#[derive(Parser)]
#[command(name = "./x bench")]
pub struct Args {
    /// Only the probes of these families, or whose names begin so. "darktable" is its programs,
    /// "probes" all the rest
    #[arg(group = "subject")]
    patterns: Vec<String>,
    /// The GPUs to compile for
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "gfx906,gfx90a,gfx1030,gfx1100,gfx1201"
    )]
    gpu: Vec<Gpu>,
    /// With a pattern: compile with -cl-fast-relaxed-math
    #[arg(long)]
    relaxed: bool,
    /// With a pattern: compare with ROCm 7 and libclc too, and ask llvm-mca
    #[arg(long)]
    pub libclc: bool,
    /// Count instructions beside ROCm 7 alone, with precise math
    #[arg(long = "rocm-7", group = "task", conflicts_with_all = ["relaxed", "libclc", "asm"])]
    pub rocm_7: bool,
    /// Count only the instructions of reads from software images, beside kernels written by hand
    #[arg(long, groups = ["task", "subject"], conflicts_with_all = ["gpu", "relaxed", "libclc"])]
    pub software_images: bool,
    /// Print our listings and ROCm's, or with --software-images each path
    #[arg(long, requires = "subject")]
    pub asm: bool,
    /// Write every listing to a file under this folder, for `diff -r`
    #[arg(long, value_name = "DIR", group = "task", conflicts_with_all = ["asm", "write"])]
    pub listings: Option<PathBuf>,
    /// With --listings: the folder of bitcode files to link [default: this checkout's library]
    #[arg(
        long,
        value_name = "BITCODE_DIR",
        requires = "listings",
        conflicts_with_all = ["asm", "time", "check", "record", "write", "rocm_7"]
    )]
    pub library: Option<PathBuf>,
    /// Measure only times and memory
    #[arg(long, group = "task")]
    pub time: bool,
    /// Fail if a probe has grown past its recorded count
    #[arg(long, group = "task")]
    pub check: bool,
    /// Record the probes' counts
    #[arg(long, group = "task", conflicts_with_all = ["patterns", "gpu"])]
    pub record: bool,
    /// Save what is measured in results.json, from which ./x then writes docs/performance.md
    #[arg(long, conflicts_with_all = ["patterns", "gpu", "check", "record"])]
    pub write: bool,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn programs() -> Family {
    let probe = |program: darktable::Program| Probe {
        name: program.name,
        source: program.source,
        flags: Vec::new(),
    };
    let programs = darktable::programs().expect(NO_PEERS);
    Family::new(PROGRAMS, programs.into_iter().map(probe).collect())
}

impl Args {
    pub fn is_whole(&self) -> bool {
        self.patterns.is_empty()
    }

    /// Whether the task is about the recorded counts, which are of probes with precise math.
    fn is_about_counts(&self) -> bool {
        self.check || self.record
    }

    fn wants(&self, family: &str, probe: &Probe) -> bool {
        let matches = |pattern: &String| match family {
            PROGRAMS => pattern == family || *pattern == probe.name,
            _ => pattern == "probes" || pattern == family || probe.name.starts_with(pattern),
        };
        self.is_whole() || self.patterns.iter().any(matches)
    }

    fn math_modes(&self) -> &'static [Math] {
        if self.is_about_counts() || self.rocm_7 {
            &[Math::Precise]
        } else if self.is_whole() || self.listings.is_some() {
            &[Math::Precise, Math::Relaxed]
        } else if self.relaxed {
            &[Math::Relaxed]
        } else {
            &[Math::Precise]
        }
    }

    pub fn cases(&self) -> Vec<Case> {
        let mut families = probes::all();
        if !self.is_about_counts() {
            families.push(programs());
        }
        let mut cases = Vec::new();
        for Family { name, probes } in families {
            for probe in probes.iter().filter(|probe| self.wants(name, probe)) {
                for &math in self.math_modes() {
                    cases.extend(self.gpu.iter().map(|&gpu| Case {
                        family: name,
                        probe: probe.clone(),
                        gpu,
                        math,
                    }));
                }
            }
        }
        assert!(!cases.is_empty(), "no probe matches {:?}", self.patterns);
        cases
    }
}
