//! The speed of the CPU model, through its OpenCL driver, beside Oclgrind and PoCL.

#[path = "../../examples/pages/generated.rs"]
#[allow(dead_code, reason = "the manual's generator uses the rest")]
mod generated;
mod trial;
mod workload;

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};

use generated::{Generated, table_row};
use trial::Cost;
use workload::{FEWEST_ITEMS, Workload};

const OCLGRIND: &str = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";
const POCL: &str = "pocl.icd";

/// The drivers take turns so often, since a shared machine is slow for seconds at a time.
const ROUNDS: usize = 4;

/// How much larger the grid is on which growth is measured.
const GROWTH: usize = 8;

const HEAD: &str = "\
| kernel | model, ns | Oclgrind, ns | PoCL, ns | Oclgrind / model | speed-up on two threads | time for 8 times the grid | bytes for each further work-item |
|---|--:|--:|--:|--:|--:|--:|--:|
";

#[derive(Parser)]
#[command(name = "./x bench-model")]
struct Args {
    /// The model's driver
    #[arg(long, hide = true)]
    driver: PathBuf,
    /// Only these kernels
    workloads: Vec<Workload>,
    /// Put the table into docs/cpu-model.md
    #[arg(long, conflicts_with = "workloads")]
    write: bool,
    /// Be the child process that runs one kernel on so many work-items
    #[arg(long, hide = true)]
    trial: Option<usize>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// Each driver gets a process of its own, since each brings its own LLVM.
fn measure(driver: &str, threads: usize, workload: Workload, items: usize) -> Result<Cost> {
    let mut child = Command::new(env::current_exe()?);
    child.args([
        "--driver",
        driver,
        "--trial",
        &items.to_string(),
        &workload.name(),
    ]);
    child
        .env("OCL_ICD_VENDORS", driver)
        .env_remove("GCNLIB_CHECK");
    for variable in [
        "GCNLIB_THREADS",
        "OCLGRIND_NUM_THREADS",
        "POCL_MAX_PTHREAD_COUNT",
    ] {
        child.env(variable, threads.to_string());
    }
    let output = child.stderr(Stdio::inherit()).output()?;
    ensure!(
        output.status.success(),
        "{} failed on {driver}",
        workload.name()
    );
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn row(driver: &str, workload: Workload) -> Result<String> {
    let items = workload.items();
    let round = || -> Result<[Cost; 4]> {
        Ok([
            measure(driver, 1, workload, items)?,
            measure(driver, 2, workload, items)?,
            measure(OCLGRIND, 1, workload, FEWEST_ITEMS.max(items / 64))?,
            measure(POCL, 1, workload, items)?,
        ])
    };
    let mut best = round()?;
    for _ in 1..ROUNDS {
        for (best, cost) in best.iter_mut().zip(round()?) {
            *best = best.least(cost);
        }
    }
    let [model, on_two, oclgrind, pocl] = best;
    let grown = measure(driver, 1, workload, GROWTH * items)?;

    let nanoseconds = |cost: Cost| format!("{:.1}", 1e9 * cost.processor_seconds);
    let further_items = ((GROWTH - 1) * items) as f64;
    Ok(table_row(&[
        format!("`{}`", workload.name()),
        nanoseconds(model),
        nanoseconds(oclgrind),
        nanoseconds(pocl),
        format!(
            "{:.0}",
            oclgrind.processor_seconds / model.processor_seconds
        ),
        format!("{:.2}", model.wall_seconds / on_two.wall_seconds),
        format!(
            "{:.1}",
            GROWTH as f64 * grown.processor_seconds / model.processor_seconds
        ),
        format!(
            "{:.1}",
            (grown.peak_bytes - model.peak_bytes) / further_items
        ),
    ]))
}

fn main() -> Result<()> {
    let args = Args::parse();
    if let Some(items) = args.trial {
        let cost = trial::run(args.workloads[0], items)?;
        return Ok(serde_json::to_writer(std::io::stdout(), &cost)?);
    }
    let workloads = match &args.workloads[..] {
        [] => Workload::value_variants(),
        chosen => chosen,
    };
    let mut table = HEAD.to_string();
    print!("{HEAD}");
    for &workload in workloads {
        let row = row(&args.driver.to_string_lossy(), workload)?;
        print!("{row}");
        table += &row;
    }
    if args.write {
        generated::write(&[Generated::page("docs/cpu-model.md").with("speed", &table)]);
    }
    Ok(())
}
