//! Times and memory, each beside a baseline's in the same run.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use gcnlib::{Gpu, Target};
use wait4::Wait4;

use crate::contender::{Contender, link_flags};
use crate::release;
use crate::results::{Time, WITH_BUNDLE, WITH_OURS};
use crate::support::clang::{Clang, bundle_flags};
use crate::support::process::run;

const KERNEL: &str = "kernel void k(global float *x) { x[get_global_id(0)] = sin(x[0]); }\n";
const ROUNDS: usize = 21;

// The tasks that are baselines.
const WITH_ROCM: &str = "compile a one-line kernel with ROCm's files";
const ASSEMBLE: &str = "`llvm-as` on ROCm's three main files";
const BUILD: &str = "`gcnlib build`";

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    peak_kib: u64,
}

/// Commands whose CPU time counts together.
struct Task {
    name: &'static str,
    baseline: Option<&'static str>,
    commands: Vec<Command>,
}

/// A child starts with its parent's peak memory, so that is asked of GNU time, which is small.
pub fn usage(command: &Command) -> Usage {
    let report = tempfile::NamedTempFile::new().unwrap();
    let mut timed = Command::new("/usr/bin/time");
    timed
        .args(["-f", "%M", "-o"])
        .arg(report.path())
        .arg(command.get_program())
        .args(command.get_args())
        .current_dir(command.get_current_dir().unwrap())
        .stdout(Stdio::null());
    #[allow(clippy::zombie_processes, reason = "wait4 reaps it")]
    let ended = timed.spawn().unwrap().wait4().unwrap();
    assert!(ended.status.success(), "{command:?} failed");
    Usage {
        cpu: ended.rusage.utime + ended.rusage.stime,
        peak_kib: fs::read_to_string(&report).unwrap().trim().parse().unwrap(),
    }
}

impl Task {
    fn new(name: &'static str, commands: impl Into<Vec<Command>>) -> Task {
        Task {
            name,
            baseline: None,
            commands: commands.into(),
        }
    }

    fn beside(mut self, baseline: &'static str) -> Task {
        self.baseline = Some(baseline);
        self
    }

    fn once(&self) -> Usage {
        let add = |a: Usage, b: Usage| Usage {
            cpu: a.cpu + b.cpu,
            peak_kib: a.peak_kib.max(b.peak_kib),
        };
        self.commands.iter().map(usage).fold(Usage::default(), add)
    }
}

/// The tasks, with their input files made ready in `folder`.
fn tasks(folder: &Path) -> Vec<Task> {
    let command = |program: &dyn AsRef<OsStr>, args: &str| {
        let mut command = Command::new(program);
        command.current_dir(folder).args(args.split(' '));
        command
    };
    let tool = release::tool();
    let gcnlib = |args: &str| command(&tool, args);
    let clang = |flags: &[String]| {
        let mut command = Clang::debian(22).command(&Target::new(Gpu::default()));
        command.current_dir(folder);
        command.args(["-O2", "-c", "kernel.cl"]).args(flags);
        command
    };
    let clang_with = |contender: Contender| clang(&link_flags(&contender.library()));
    let assemble = |name: &str| {
        let bitcode = Contender::Rocm.library().join(format!("{name}.bc"));
        run(command(&"llvm-dis-22", &format!("-o {name}.ll")).arg(bitcode)).ok();
        command(&"llvm-as-22", &format!("{name}.ll"))
    };

    fs::write(folder.join("kernel.cl"), KERNEL).unwrap();
    run(&mut clang(&["-nogpulib".into(), "-emit-llvm".into()])).ok();
    run(&mut gcnlib(
        "bundle --mcpu gfx1100 --for kernel.bc -o bundle.bc",
    ))
    .ok();

    let compiling = |name, command| Task::new(name, [command]).beside(WITH_ROCM);
    let asking = |name, args| Task::new(name, [gcnlib(args)]).beside(BUILD);
    vec![
        Task::new(WITH_ROCM, [clang_with(Contender::Rocm)]),
        compiling(WITH_OURS, clang_with(Contender::Ours)),
        compiling(WITH_BUNDLE, clang(&bundle_flags("bundle.bc".as_ref()))),
        compiling("… with libclc", clang_with(Contender::Libclc)),
        compiling("… with no library", clang(&["-nogpulib".into()])),
        Task::new(ASSEMBLE, ["opencl", "ocml", "ockl"].map(assemble)),
        Task::new(BUILD, [gcnlib("build")]).beside(ASSEMBLE),
        asking("`gcnlib show 'sin(float)'`", "show sin(float)"),
        asking("`gcnlib show --asm 'sin(float)'`", "show --asm sin(float)"),
        asking("`gcnlib eval 'sin(float)' 1`", "eval sin(float) 1"),
    ]
}

/// The median of each task. The tasks take turns, so that a busy moment falls on all alike.
pub fn measure() -> Vec<Time> {
    let folder = tempfile::tempdir().unwrap();
    let tasks = tasks(folder.path());
    let mut usages = vec![Vec::new(); tasks.len()];
    for _ in 0..ROUNDS {
        for (task, usages) in tasks.iter().zip(&mut usages) {
            usages.push(task.once());
        }
    }
    let median = |(task, mut usages): (&Task, Vec<Usage>)| {
        usages.sort_by_key(|usage| usage.cpu);
        let Usage { cpu, peak_kib } = usages[ROUNDS / 2];
        Time {
            task: task.name.into(),
            baseline: task.baseline.map(String::from),
            cpu_ms: cpu.as_micros() as f64 / 1e3,
            peak_mib: peak_kib / 1024,
        }
    };
    tasks.iter().zip(usages).map(median).collect()
}

pub fn print(times: &[Time]) {
    println!("\n{:<48}{:>8}{:>10}", "task", "CPU ms", "peak MiB");
    for time in times {
        println!("{:<48}{:>8.0}{:>10}", time.task, time.cpu_ms, time.peak_mib);
    }
}
