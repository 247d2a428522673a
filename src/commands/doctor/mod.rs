//! `gcnlib doctor`: tries compilers against the library, and says what to mend.

mod compiler;
mod images;
mod library;
mod origin;
mod probe;

use std::io::{self, Write};
use std::path::Path;

use compiler::Clang;
use gcnlib::Target;
use images::Images;
use library::{BUILD_BESIDE, Subject};
use probe::{Kind, Probe};

use crate::args::{Doctor, HIP_TEXTURE_FLAGS};
use crate::failure::Failure;
use crate::report::quoted;

const OLDEST_CLANG: u32 = 19;

/// A probe that became a code object.
struct Success {
    summary: String,
    /// The command, less its files.
    command: String,
    is_foreign_library: bool,
}

pub fn run(args: Doctor, out: &mut impl Write) -> Result<(), Failure> {
    let mcpu = args.mcpu.map(|name| name.parse::<Target>()).transpose()?;
    let subject = Subject::new(args.prefix)?;
    let target = subject.target(mcpu)?;
    let clangs = args
        .clang
        .map_or_else(Clang::all, |path| vec![Clang { path }]);
    if clangs.is_empty() {
        return Err(Failure::Message(
            "there is no clang in PATH; install clang-22 and lld-22, or give --clang".into(),
        ));
    }

    let mut opencl = None;
    let mut hip = None;
    for clang in &clangs {
        let mut attempt = |kind| report(clang, examine(clang, &subject, kind, &target), out);
        // What stops OpenCL stops HIP too, and need not be said twice.
        if let Some(success) = attempt(Kind::Opencl)? {
            opencl = opencl.or(Some((clang, success)));
            hip = hip.or(attempt(Kind::Hip)?);
            if subject.may_sanitize(&target) {
                attempt(Kind::Sanitized)?;
            }
        }
    }
    let (clang, opencl) =
        opencl.ok_or_else(|| Failure::Message("no compiler made a code object".into()))?;
    if opencl.is_foreign_library {
        writeln!(out, "{BUILD_BESIDE}")?;
    } else if let Some(images) = Images::examine(clang, &subject, &target)? {
        writeln!(
            out,
            "note  {}",
            images
                .explain(&subject, target.gpu)
                .replace('\n', "\n      ")
        )?;
        if let (Images::InSoftware, Some(hip)) = (images, &mut hip) {
            hip.command += &format!(" {}", HIP_TEXTURE_FLAGS.join(" "));
        }
    }
    if let Some(hip) = hip {
        writeln!(
            out,
            "To compile HIP device code:\n  {} kernel.hip -o kernel.hsaco",
            hip.command
        )?;
    }
    Ok(writeln!(
        out,
        "To compile a kernel:\n  {} kernel.cl -o kernel.hsaco",
        opencl.command
    )?)
}

fn report(
    clang: &Clang,
    verdict: Result<Success, String>,
    out: &mut impl Write,
) -> io::Result<Option<Success>> {
    match &verdict {
        Ok(success) => writeln!(out, "ok    {}: {}", clang.path.display(), success.summary)?,
        Err(fault) => writeln!(
            out,
            "FAIL  {}: {}",
            clang.path.display(),
            fault.replace('\n', "\n      ")
        )?,
    }
    out.flush()?;
    Ok(verdict.ok())
}

fn command_line(clang: &Clang, flags: Vec<String>) -> String {
    let words = [clang.path.to_string_lossy().into_owned()]
        .into_iter()
        .chain(flags)
        .map(|word| {
            // Only the value of a flag may need quotes, and the line reads better so.
            let (flag, value) = word.split_at(
                word.find('=')
                    .filter(|_| word.starts_with('-'))
                    .map_or(0, |at| at + 1),
            );
            format!("{flag}{}", quoted(Path::new(value)))
        });
    words.collect::<Vec<_>>().join(" ")
}

/// An error is the first fault, and its cure.
fn examine(
    clang: &Clang,
    subject: &Subject,
    kind: Kind,
    target: &Target,
) -> Result<Success, String> {
    let gpu = target.gpu;
    let version = clang.major_version()?;
    if version < OLDEST_CLANG {
        return Err(format!(
            "clang {version} is too old to read the library\nUse clang {OLDEST_CLANG} or later"
        ));
    }
    let known = clang.run([
        "--target=amdgcn-amd-amdhsa",
        "-nogpulib",
        "--print-supported-cpus",
    ])?;
    if !known.text.contains("gfx") {
        return Err("it was built without the AMDGPU back end\nUse another clang".into());
    }
    if !known.text.split_whitespace().any(|word| word == gpu.name()) {
        return Err(format!(
            "clang {version} does not know {gpu}\nUse a clang that lists it under \
             --print-supported-cpus"
        ));
    }

    let probe = Probe::new(clang, subject, kind, subject.flags(target))?;
    if let Kind::Sanitized = kind {
        subject.check_sanitizer()?;
    }
    let plan = probe.compile("-###")?;
    if plan.text.contains("cannot find ROCm device library") {
        return Err(subject.explain_absence(gpu, plan.complaint()));
    }
    let (library, is_foreign_library) = match subject {
        Subject::Bundle { path, .. } => (path.display().to_string(), false),
        _ => subject
            .check_linked(&Clang::linked_files(&plan))
            .map(|found| (found.to_string(), found.is_foreign()))?,
    };
    let kernel = kind.kernel();
    let compiled = probe.compile("-S")?;
    if !compiled.is_success {
        let cause = match kind {
            Kind::Hip if gpu.generation() == 6 => {
                "gfx6 has no generic address space, which HIP's pointers are in"
            }
            _ => compiled.complaint(),
        };
        return Err(format!(
            "it cannot compile {kernel} against {library}\n{cause}"
        ));
    }
    for level in ["-O0", "-O2"] {
        let linked = probe.compile(level)?;
        if linked.text.contains("unable to execute command")
            || linked.text.contains("invalid linker name")
        {
            return Err(format!(
                "it finds no ld.lld to link {kernel} with\nInstall lld-{version}, or give it -B \
                 and the folder of an ld.lld"
            ));
        }
        if !linked.is_success {
            return Err(format!(
                "it cannot link {kernel} with {library} at {level}\n{}",
                linked.complaint()
            ));
        }
    }
    Ok(Success {
        summary: format!("clang {version} links {kernel} for {gpu} with {library}"),
        command: command_line(clang, probe.flags),
        is_foreign_library,
    })
}
