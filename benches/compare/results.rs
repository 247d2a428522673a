//! What a whole run found. It is kept in `results.json`, from which `./x pages` writes the manual.
#![allow(dead_code, reason = "the benchmark and the pages each use a part")]

use std::collections::BTreeMap;
use std::fs;

use serde::{Deserialize, Serialize};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/compare/results.json");

/// The family whose members are whole programs.
pub const PROGRAMS: &str = "darktable";
/// The line that sums up every other family.
pub const ALL_PROBES: &str = "all probes";
/// The timed tasks that the README quotes.
pub const WITH_OURS: &str = "… with ours";
pub const WITH_BUNDLE: &str = "… with `bundle --for`";

#[derive(Deserialize, Serialize)]
pub struct Results {
    pub families: Vec<Family>,
    pub rocm_7: Rocm7,
    pub worst: Vec<Worst>,
    pub software_images: Vec<SoftwareRead>,
    pub times: Vec<Time>,
}

#[derive(Deserialize, Serialize)]
pub struct Family {
    pub name: String,
    pub kernels: usize,
    pub precise: Figures,
    pub relaxed: Figures,
}

/// One family in one math mode. A ratio is a geometric mean of ours over ROCm's.
#[derive(Deserialize, Serialize)]
pub struct Figures {
    pub instructions: Option<f64>,
    pub registers: Option<f64>,
    pub cycles: Option<f64>,
    pub too_long: usize,
    pub more_scratch: usize,
    pub instructions_over_libclc: Option<f64>,
}

/// The comparison with the newer ROCm, which can be measured alone.
#[derive(Deserialize, Serialize)]
pub struct Rocm7 {
    /// The release that was measured. Debian unstable, which supplies it, moves on.
    pub release: String,
    /// For each family, the geometric mean of ours over its, with precise math.
    pub instructions: BTreeMap<String, f64>,
}

/// A kernel's instructions, on the GPU where it does worst.
#[derive(Deserialize, Serialize)]
pub struct Worst {
    pub kernel: String,
    pub gpu: String,
    pub ours: u32,
    pub rocm: u32,
}

/// One read of a software image.
#[derive(Deserialize, Serialize)]
pub struct SoftwareRead {
    pub gpu: String,
    pub filter: String,
    pub format: String,
    /// Whether the library reads the format without a call.
    pub is_inline: bool,
    pub constant_sampler: Beside,
    pub given_sampler: Beside,
}

/// Two kernels that do the same.
#[derive(Deserialize, Serialize)]
pub struct Beside {
    pub library: PathCost,
    pub by_hand: PathCost,
}

#[derive(Deserialize, Serialize)]
pub struct PathCost {
    /// Those that a wave runs.
    pub instructions: u32,
    /// The vector registers of the whole kernel.
    pub registers: u32,
}

impl Beside {
    pub fn ratio(&self) -> f64 {
        self.library.ratio_to(&self.by_hand)
    }
}

impl PathCost {
    /// Of the instructions.
    pub fn ratio_to(&self, other: &PathCost) -> f64 {
        f64::from(self.instructions) / f64::from(other.instructions)
    }
}

/// The median run of a task.
#[derive(Deserialize, Serialize)]
pub struct Time {
    pub task: String,
    /// The name of the task that it is compared with.
    pub baseline: Option<String>,
    pub cpu_ms: f64,
    pub peak_mib: u64,
}

impl Results {
    pub fn load() -> Results {
        serde_json::from_str(&fs::read_to_string(FILE).unwrap()).unwrap()
    }

    /// Changes a part of the saved results.
    pub fn update(change: impl FnOnce(&mut Results)) {
        let mut results = Results::load();
        change(&mut results);
        fs::write(FILE, serde_json::to_string_pretty(&results).unwrap() + "\n").unwrap();
    }
}

/// A ratio as a table shows it.
pub fn cell(ratio: Option<f64>) -> String {
    ratio.map_or("-".into(), |ratio| format!("{ratio:.3}"))
}
