//! `gcnlib doctor`: tries compilers against the library, and says what to mend.

mod compiler;
mod library;

use std::fs;
use std::io::Write;
use std::path::Path;

use compiler::Clang;
use gcnlib::Gpu;
use library::Subject;

use crate::Failure;
use crate::args::Doctor;

const OLDEST_CLANG: u32 = 19;

/// It needs each of the three main files and the control constants.
const PROBE: &str = "kernel void probe(global float *x) { x[get_global_id(0)] = fdim(x[0], mul_hi((int)x[1], 3)); }";

/// A bundle may hold any few functions. Clang reads it all the same.
const EMPTY_PROBE: &str = "kernel void probe(global int *x) { *x = 1; }";

pub fn run(args: Doctor, out: &mut impl Write) -> Result<(), Failure> {
    let gpu = args.mcpu.map(|name| name.parse::<Gpu>()).transpose()?;
    let subject = Subject::new(args.prefix)?;
    let flags = subject.flags(gpu)?;
    let clangs = args.clang.map_or_else(Clang::all, |path| vec![Clang { path }]);
    if clangs.is_empty() {
        return Err(Failure::Message("there is no clang in PATH; install clang-22 and lld-22, or give --clang".into()));
    }

    let mut working = None;
    for clang in &clangs {
        let verdict = examine(clang, &subject, flags.clone());
        match &verdict {
            Ok((found, _)) => writeln!(out, "ok    {}: {found}", clang.path.display())?,
            Err(fault) => writeln!(out, "FAIL  {}: {}", clang.path.display(), fault.replace('\n', "\n      "))?,
        }
        out.flush()?;
        working = working.or(verdict.ok().map(|(_, flags)| (clang, flags)));
    }
    let (clang, flags) = working.ok_or_else(|| Failure::Message("no compiler made a code object".into()))?;
    let words = [clang.path.to_string_lossy().into_owned()].into_iter().chain(flags).map(|word| {
        // Only the value of a flag may need quotes, and the line reads better so.
        let (flag, value) = word.split_at(word.find('=').filter(|_| word.starts_with('-')).map_or(0, |at| at + 1));
        format!("{flag}{}", crate::commands::quoted(Path::new(value)))
    });
    Ok(writeln!(out, "To compile a kernel:\n  {} kernel.cl -o kernel.hsaco", words.collect::<Vec<_>>().join(" "))?)
}

/// Gives what was found and the flags that worked, or the first fault and its cure.
fn examine(clang: &Clang, subject: &Subject, mut flags: Vec<String>) -> Result<(String, Vec<String>), String> {
    let version = clang.major_version()?;
    if version < OLDEST_CLANG {
        return Err(format!("clang {version} is too old to read the library\nUse clang {OLDEST_CLANG} or later"));
    }
    let name = flags.iter().find_map(|flag| flag.strip_prefix("-mcpu=")).unwrap_or_default();
    let gpu: Gpu = name.parse().map_err(|error: gcnlib::Error| error.to_string())?;
    let known = clang.run(["--target=amdgcn-amd-amdhsa", "-nogpulib", "--print-supported-cpus"])?;
    if !known.text.contains("gfx") {
        return Err("it was built without the AMDGPU back end\nUse another clang".into());
    }
    if !known.text.split_whitespace().any(|word| word == gpu.name()) {
        return Err(format!(
            "clang {version} does not know {gpu}\nUse a clang that lists it under --print-supported-cpus"
        ));
    }
    let is_bundle = matches!(subject, Subject::Bundle { .. });
    if gpu.is_generic() && !is_bundle {
        flags.push("-mcode-object-version=6".into());
    }

    let scratch = tempfile::tempdir().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
    let [source, output] = ["probe.cl", "probe.out"].map(|name| scratch.path().join(name).display().to_string());
    fs::write(&source, if is_bundle { EMPTY_PROBE } else { PROBE }).map_err(|error| format!("{source}: {error}"))?;
    let compile = |step: &str| clang.run(flags.iter().map(String::as_str).chain([step, &source, "-o", &output]));

    let plan = compile("-###")?;
    if plan.text.contains("cannot find ROCm device library") {
        return Err(subject.explain_absence(gpu, plan.complaint()));
    }
    let library = match subject {
        Subject::Bundle { path, .. } => path.clone(),
        _ => subject.check_linked(&Clang::linked_files(&plan))?,
    };
    let compiled = compile("-c")?;
    if !compiled.is_success {
        return Err(format!("it cannot compile against {}\n{}", library.display(), compiled.complaint()));
    }
    for level in ["-O0", "-O2"] {
        let linked = compile(level)?;
        if linked.text.contains("unable to execute command") || linked.text.contains("invalid linker name") {
            return Err(format!(
                "it finds no ld.lld to link with\nInstall lld-{version}, or give it -B and the folder of an ld.lld"
            ));
        }
        if !linked.is_success {
            return Err(format!("it cannot link at {level}\n{}", linked.complaint()));
        }
    }
    Ok((format!("clang {version} links a kernel for {gpu} with {}", library.display()), flags))
}
