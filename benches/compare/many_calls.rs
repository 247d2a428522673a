//! One kernel that calls the larger math functions again and again, so that it shows what inlining
//! them costs.

use std::fs;
use std::path::Path;

use gcnlib::{Gpu, Target};

use crate::contender::{Contender, link_flags};
use crate::listing;
use crate::results::{Compiled, ManyCalls};
use crate::support::clang::Clang;
use crate::timing::usage;

const CALLS: usize = 300;
/// Called in turn.
const FUNCTIONS: [&str; 10] = [
    "sin(v)",
    "cos(v)",
    "tan(v)",
    "pow(v, y)",
    "log1p(v)",
    "asinh(v)",
    "erf(v)",
    "tgamma(v)",
    "atan2(v, y)",
    "expm1(v)",
];
const ROUNDS: usize = 3;

fn source(ty: &str) -> String {
    let calls = FUNCTIONS.iter().cycle().take(CALLS).enumerate();
    let statements: String = calls
        .map(|(n, call)| format!("v = {call} + x[i + {n}];\n"))
        .collect();
    format!(
        "kernel void probe(global {ty} *x, {ty} y) {{\n\
         size_t i = get_global_id(0);\n{ty} v = x[i];\n{statements}x[i] = v;\n}}\n"
    )
}

/// The bytes of the functions in `listing`, but for clang's callable copy of the kernel.
fn bytes(listing: &str) -> u32 {
    let length = |function: &str| {
        let mut lines = function.lines();
        let length = lines.find_map(|line| line.strip_prefix("; codeLenInByte = "));
        length.unwrap().parse::<u32>().unwrap()
    };
    let functions = listing.split("; -- Begin function ").skip(1);
    functions
        .filter(|function| !function.starts_with("__clang_ocl_kern_imp_"))
        .map(length)
        .sum()
}

/// Compiles `kernel.cl` in `folder`.
fn compile(folder: &Path, level: &str, contender: Contender) -> Compiled {
    let mut clang = Clang::debian(22).command(&Target::new(Gpu::default()));
    clang.current_dir(folder).args([level, "-S", "kernel.cl"]);
    clang.args(link_flags(&contender.library()));
    let cpu = usage(&clang).cpu;
    let listing = fs::read_to_string(folder.join("kernel.s")).unwrap();
    Compiled {
        instructions: listing::costs(&listing).unwrap()["probe"].instructions,
        bytes: bytes(&listing),
        cpu_ms: cpu.as_millis() as u32,
    }
}

/// The median run with each library. They take turns, so that a busy moment falls on both alike.
fn measure_one(ty: &str, level: &str) -> ManyCalls {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("kernel.cl"), source(ty)).unwrap();
    let round = |()| [Contender::Ours, Contender::Rocm].map(|it| compile(folder.path(), level, it));
    let rounds = [(); ROUNDS].map(round);
    let median = |side: usize| {
        let mut runs = rounds.map(|round| round[side]);
        runs.sort_by_key(|run| run.cpu_ms);
        runs[ROUNDS / 2]
    };
    ManyCalls {
        ty: ty.into(),
        level: level.into(),
        ours: median(0),
        rocm: median(1),
    }
}

pub fn measure() -> Vec<ManyCalls> {
    let at_each_level = |ty| ["-O2", "-Os"].map(|level| measure_one(ty, level));
    ["float", "double", "float2", "float4"]
        .into_iter()
        .flat_map(at_each_level)
        .collect()
}

pub fn print(kernels: &[ManyCalls]) {
    println!("\nA kernel with {CALLS} calls, ours / ROCm's");
    println!(
        "{:<10}{:>26}{:>26}{:>26}",
        "", "instructions", "bytes", "CPU ms"
    );
    for kernel in kernels {
        let cells = kernel.cells().map(|cell| format!("{cell:>26}"));
        println!("{:<7}{}{}", kernel.ty, kernel.level, cells.concat());
    }
}
