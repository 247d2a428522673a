//! What a whole run found. It is kept in `results.json`, from which `./x pages` writes the manual.
#![allow(dead_code, reason = "the benchmark and the pages each use a part")]

use std::collections::BTreeMap;
use std::fs;

use serde::{Deserialize, Serialize};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/compare/results.json");

pub const MATH: &str = "math";
pub const DARKTABLE: &str = "darktable";
pub const OPENCV: &str = "OpenCV";
/// The families whose members are whole programs.
pub const PROGRAMS: [&str; 2] = [DARKTABLE, OPENCV];
/// The GPU of [`Results::math`].
pub const MATH_GPU: &str = "gfx1201";
/// The line that sums up every other family.
pub const ALL_PROBES: &str = "all probes";
/// The timed tasks that the README quotes.
pub const WITH_OURS: &str = "… with ours";
pub const WITH_BUNDLE: &str = "… with `bundle --for`";

#[derive(Deserialize, Serialize)]
pub struct Results {
    /// The release of ROCm that was measured. Debian unstable, which supplies it, moves on.
    pub rocm: String,
    pub families: Vec<Family>,
    pub worst: Vec<Worst>,
    /// The probes with the most vector registers over ROCm's.
    pub hungriest: Vec<Worst>,
    /// The math probes that are more than three instructions longer than ROCm's, with precise math.
    pub long_math: Vec<Worst>,
    /// The probes of scalar math functions at -O2 with precise math, by names such as `sin_f32`.
    pub math: BTreeMap<String, Counts>,
    pub many_calls: Vec<ManyCalls>,
    pub software_images: Vec<SoftwareRead>,
    pub times: Vec<Time>,
}

#[derive(Deserialize, Serialize)]
pub struct Family {
    pub name: String,
    pub kernels: usize,
    pub precise: Figures,
    pub relaxed: Figures,
    /// At -Os.
    #[serde(default)]
    pub small: Figures,
}

/// One family in one mode. A ratio is a geometric mean of ours over ROCm's.
#[derive(Default, Deserialize, Serialize)]
pub struct Figures {
    pub instructions: Option<f64>,
    pub registers: Option<f64>,
    /// The most vector registers that a kernel has over ROCm's.
    pub most_registers_over: Option<i64>,
    pub cycles: Option<f64>,
    pub too_long: usize,
    pub more_scratch: usize,
    pub instructions_over_libclc: Option<f64>,
}

/// A kernel's instructions or registers, on the GPU where it does worst.
#[derive(Deserialize, Serialize)]
pub struct Worst {
    pub kernel: String,
    pub gpu: String,
    pub ours: u32,
    pub rocm: u32,
}

/// A probe's instructions.
#[derive(Deserialize, Serialize)]
pub struct Counts {
    pub ours: u32,
    pub rocm: u32,
}

/// The kernel with many calls, in one type and at one level of optimisation.
#[derive(Deserialize, Serialize)]
pub struct ManyCalls {
    pub ty: String,
    pub level: String,
    pub ours: Compiled,
    pub rocm: Compiled,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Compiled {
    pub instructions: u32,
    pub bytes: u32,
    pub cpu_ms: u32,
}

impl ManyCalls {
    /// The instructions, the bytes and the time, each as "ours / ROCm's = ratio".
    pub fn cells(&self) -> [String; 3] {
        let ManyCalls { ours, rocm, .. } = self;
        let cell = |ours: u32, rocm: u32| {
            format!("{ours} / {rocm} = {:.2}", f64::from(ours) / f64::from(rocm))
        };
        [
            cell(ours.instructions, rocm.instructions),
            cell(ours.bytes, rocm.bytes),
            cell(ours.cpu_ms, rocm.cpu_ms),
        ]
    }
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

/// A count as a table shows it.
pub fn count_cell(count: Option<i64>) -> String {
    count.map_or("-".into(), |count| count.to_string())
}
