//! The benchmark's flags, and the cases that they choose.

use std::path::PathBuf;

use clap::Parser;
use gcnlib::{Feature, Gpu};

use crate::case::{Case, Mode};
use crate::probes::{self, Family, Probe};
use crate::programs::{BODIES, Body};
use crate::results::{DARKTABLE, OPENCV};

/// Compares the code that kernels get from gcnlib, ROCm and libclc. With no argument, it measures
/// everything.
#[derive(Parser)]
#[command(name = "./x bench")]
pub struct Args {
    /// Only the probes of these families, or whose names begin so. "darktable" and "OpenCV" are
    /// their programs, "probes" all the rest
    #[arg(group = "subject")]
    patterns: Vec<String>,
    /// The GPUs to compile for
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "gfx906,gfx90a,gfx942,gfx1030,gfx1100,gfx1201"
    )]
    gpu: Vec<Gpu>,
    /// With a pattern: compile with -cl-fast-relaxed-math
    #[arg(long)]
    relaxed: bool,
    /// With a pattern: compile with -Os
    #[arg(long, conflicts_with = "relaxed")]
    small: bool,
    /// With a pattern: compare with libclc too, and ask llvm-mca
    #[arg(long)]
    pub libclc: bool,
    /// Measure only a kernel that calls the larger math functions 300 times
    #[arg(long, group = "task", conflicts_with_all = ["patterns", "gpu", "relaxed", "small"])]
    pub many_calls: bool,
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
        conflicts_with_all = ["asm", "time", "check", "record", "write", "many_calls"]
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

/// The GPUs of a whole run that also get relaxed math and -Os. On all six it would take too long.
const IN_EVERY_MODE: [&str; 3] = ["gfx906", "gfx942", "gfx1100"];

impl Args {
    pub fn is_whole(&self) -> bool {
        self.patterns.is_empty()
    }

    /// Whether the task is about the recorded counts, which are of probes with precise math.
    fn is_about_counts(&self) -> bool {
        self.check || self.record
    }

    /// Whether some of an application's programs may be wanted. Getting them can take a while.
    fn may_want(&self, body: &Body) -> bool {
        let names = |pattern: &String| match body.name {
            DARKTABLE => pattern == DARKTABLE || pattern.ends_with(".cl"),
            name => pattern.starts_with(name),
        };
        !self.is_about_counts() && (self.is_whole() || self.patterns.iter().any(names))
    }

    fn wants(&self, family: &str, probe: &Probe) -> bool {
        let matches = |pattern: &String| match family {
            DARKTABLE => pattern == family || *pattern == probe.name,
            OPENCV => pattern.starts_with(family) && probe.name.starts_with(pattern),
            _ => pattern == "probes" || pattern == family || probe.name.starts_with(pattern),
        };
        self.is_whole() || self.patterns.iter().any(matches)
    }

    fn modes(&self, gpu: Gpu) -> &'static [Mode] {
        if self.is_about_counts() {
            &[Mode::Precise]
        } else if self.listings.is_some() {
            &Mode::ALL
        } else if self.is_whole() {
            match IN_EVERY_MODE.contains(&gpu.name()) {
                true => &Mode::ALL,
                false => &[Mode::Precise],
            }
        } else if self.relaxed {
            &[Mode::Relaxed]
        } else if self.small {
            &[Mode::Small]
        } else {
            &[Mode::Precise]
        }
    }

    fn cases_of(&self, family: &'static str, probe: &Probe) -> Vec<Case> {
        let gpus = self.gpu.iter().copied();
        let gpus = gpus.filter(|gpu| !probe.needs_images || gpu.has(Feature::Images));
        let on = |gpu| {
            self.modes(gpu).iter().map(move |&mode| Case {
                family,
                probe: probe.clone(),
                gpu,
                mode,
            })
        };
        gpus.flat_map(on).collect()
    }

    pub fn cases(&self) -> Vec<Case> {
        let mut families = probes::all();
        let bodies = BODIES.iter().filter(|body| self.may_want(body));
        families.extend(bodies.map(|body| Family::new(body.name, (body.programs)())));
        let mut cases = Vec::new();
        for Family { name, probes } in families {
            let wanted = probes.iter().filter(|probe| self.wants(name, probe));
            cases.extend(wanted.flat_map(|probe| self.cases_of(name, probe)));
        }
        assert!(!cases.is_empty(), "no probe matches {:?}", self.patterns);
        cases
    }
}
