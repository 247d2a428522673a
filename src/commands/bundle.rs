//! `gcnlib bundle`: choosing the target, and writing the file.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use gcnlib::{Bundle, Ir, Setting, Target};

use crate::args::{self, Settings};
use crate::failure::Failure;
use crate::input;
use crate::own_ir::library_with;
use crate::report::{bundle_flags, note, quoted, warn};

/// A file given to `--for`.
struct Kernel<'a> {
    path: &'a Path,
    ir: Ir,
}

pub fn run(args: args::Bundle, out: &mut impl Write) -> Result<(), Failure> {
    let is_streamed = is_standard_output(&args.output);
    if is_streamed && io::stdout().is_terminal() {
        return Err(Failure::Message(
            "bitcode would garble the terminal; redirect it, or give -o FILE".into(),
        ));
    }
    input::spare(&mut args.kernels.clone(), &args.output)?;
    let kernels = read_kernels(&args.kernels)?;
    let target = match &args.mcpu {
        Some(gpu) => args.settings.target(gpu)?,
        None => target_of(&kernels, &args.settings)?,
    };
    let library = library_with(&args.own, &args.images, std::slice::from_ref(&args.output))?;
    let mut bundle = library.bundle(&target);
    for pattern in &args.only {
        bundle = bundle.only(pattern)?;
    }
    for kernel in &kernels {
        warn_of_differences(kernel, &target);
        let text = kernel.ir.text().as_bytes();
        for name in library.bundle(&target).for_kernel(text)?.missing() {
            note(format_args!(
                "{}: it uses {name}, which is undefined",
                kernel.path.display()
            ));
        }
        bundle = bundle.for_kernel(text)?;
    }

    if is_streamed {
        stream(&bundle, &target, &args.output, out)
    } else {
        save(&bundle, &target, &args.output, out)
    }
}

fn stream(
    bundle: &Bundle,
    target: &Target,
    name: &Path,
    out: &mut impl Write,
) -> Result<(), Failure> {
    if input::has_extension(name, "ll") {
        out.write_all(bundle.text()?.as_bytes())?;
    } else {
        out.write_all(&bundle.bitcode()?)?;
    }
    out.flush()?;
    let flags = target.clang_flags().join(" ");
    note(format_args!(
        "the bundle is right only with these clang flags:\n  {flags}"
    ));
    Ok(())
}

fn save(
    bundle: &Bundle,
    target: &Target,
    path: &Path,
    out: &mut impl Write,
) -> Result<(), Failure> {
    bundle.write(path)?;
    let file = quoted(path);
    let flags = target.clang_flags().join(" ");
    if input::has_extension(path, "ll") {
        writeln!(
            out,
            "Wrote {file} as text, which clang links only after llvm-as. \
             It is right only with these flags:\n  {flags}"
        )?;
    } else {
        writeln!(
            out,
            "Wrote {file}. It is right only with these clang flags:"
        )?;
        writeln!(out, "  {flags} {}", bundle_flags(&file).join(" "))?;
    }
    Ok(())
}

/// Whether `path` is `-`, or any other name of standard output, such as `/dev/stdout`.
fn is_standard_output(path: &Path) -> bool {
    let identity = |file: io::Result<fs::Metadata>| file.ok().map(|file| (file.dev(), file.ino()));
    let stream = io::stdout()
        .as_fd()
        .try_clone_to_owned()
        .and_then(|stream| fs::File::from(stream).metadata());
    path == Path::new(args::STANDARD_OUTPUT)
        || identity(stream).is_some_and(|stream| identity(fs::metadata(path)) == Some(stream))
}

fn read_kernels(paths: &[PathBuf]) -> Result<Vec<Kernel<'_>>, Failure> {
    paths
        .iter()
        .map(|path| {
            Ok(Kernel {
                path,
                ir: input::read(path)?,
            })
        })
        .collect()
}

/// The target that the kernels state, but for what `flags` choose.
fn target_of(kernels: &[Kernel], flags: &Settings) -> Result<Target, Failure> {
    let is_open = |setting: &Setting| !flags.chosen().any(|chosen| chosen.is_like(*setting));
    let mut stated: Vec<(Setting, &Path)> = Vec::new();
    for kernel in kernels {
        for setting in kernel.ir.settings()?.into_iter().filter(is_open) {
            if let Some((earlier, path)) = stated
                .iter()
                .find(|(earlier, _)| earlier.is_like(setting) && *earlier != setting)
            {
                return Err(Failure::Message(format!(
                    "{} is compiled for {earlier} and {} for {setting}; make a bundle for each, \
                     or choose with --mcpu",
                    path.display(),
                    kernel.path.display()
                )));
            }
            stated.push((setting, kernel.path));
        }
    }
    let settings = stated.iter().map(|(setting, _)| *setting);
    let gpu = settings.clone().find_map(|setting| match setting {
        Setting::Gpu(gpu) => Some(gpu),
        _ => None,
    });
    let Some(gpu) = gpu else {
        let paths: Vec<_> = kernels
            .iter()
            .map(|kernel| kernel.path.display().to_string())
            .collect();
        return Err(Failure::Message(format!(
            "no GPU is named in {}; give --mcpu, or compile the kernel with -mcpu",
            paths.join(" or ")
        )));
    };
    Ok(flags.apply(settings.fold(Target::new(gpu), Target::with)))
}

fn warn_of_differences(kernel: &Kernel, target: &Target) {
    let stated = match kernel.ir.settings() {
        Ok(stated) => stated,
        Err(unknown_target) => return warn(unknown_target),
    };
    let ours = target.settings();
    for setting in stated.into_iter().filter(|setting| !ours.contains(setting)) {
        let instead = ours
            .iter()
            .find(|ours| ours.is_like(setting))
            .map_or("either mode".into(), Setting::to_string);
        let cure = match setting {
            Setting::Wave(wave) => format!("--wave-size {}", wave.lanes()),
            Setting::CodeObject(version) => format!("--code-object-version {}", version.number()),
            Setting::Gpu(gpu) => format!("--mcpu {gpu}"),
            mode => format!("--mcpu with :{mode}"),
        };
        warn(format_args!(
            "{}: it is compiled for {setting}, and the bundle is for {instead}; to match it, \
             give {cure}",
            kernel.path.display()
        ));
    }
}
