//! Running clang.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use super::unit::Unit;
use crate::error::Error;
use crate::target::{Target, WaveSize, extension_macros};

/// The language of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// OpenCL C.
    OpenCl,
    /// HIP. Only its device code is compiled.
    Hip,
}

/// Why a source gave no [`Unit`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named by the messages")]
pub enum CompileError {
    /// The compiler could not be started.
    #[error("cannot run {}: {cause}; install it, or name a clang in GCNLIB_CLANG", program.display())]
    NoCompiler {
        program: PathBuf,
        #[source]
        cause: io::Error,
    },
    /// Clang refused the source or the flags. The log is what it said.
    #[error("{}", log.trim_end())]
    Refused { log: String },
    /// The target is not valid, or what clang wrote is not usable.
    #[error(transparent)]
    Other(#[from] Error),
}

/// Clang, set to make IR for the model.
///
/// It adds what an OpenCL driver would: `__OPENCL_VERSION__` as 300 unless a flag defines it,
/// `__IMAGE_SUPPORT__`, and the extensions that the library has and clang does not declare. The IR
/// has source lines, and the names and types of parameters. The optimisation level is clang's own
/// unless a flag chooses one.
#[derive(Clone, Debug)]
pub struct Compiler {
    target: Target,
    program: PathBuf,
    flags: Vec<OsString>,
}

impl Compiler {
    /// The clang that `GCNLIB_CLANG` names, or else `clang-22`.
    pub fn new(target: &Target) -> Compiler {
        let named = std::env::var_os("GCNLIB_CLANG").filter(|name| !name.is_empty());
        Compiler {
            target: *target,
            program: named.unwrap_or("clang-22".into()).into(),
            flags: Vec::new(),
        }
    }

    /// Runs this clang instead. Releases 19 to 22 serve.
    #[must_use]
    pub fn program(self, program: impl Into<PathBuf>) -> Compiler {
        Compiler {
            program: program.into(),
            ..self
        }
    }

    /// Adds flags, which come after the compiler's own. Those about math, such as
    /// `-cl-fast-relaxed-math` and `-cl-denorms-are-zero`, also reach the unit's target and model.
    #[must_use]
    pub fn flags(mut self, flags: impl IntoIterator<Item: AsRef<OsStr>>) -> Compiler {
        let flags = flags.into_iter().map(|flag| flag.as_ref().into());
        self.flags.extend(flags);
        self
    }

    /// Compiles a file. Gives the unit, and clang's warnings.
    pub fn compile_file(
        &self,
        language: Language,
        path: impl AsRef<Path>,
    ) -> Result<(Unit, String), CompileError> {
        let path = path.as_ref();
        let mut command = self.command(language)?;
        // Clang would take such a name for a flag, or for a file of flags.
        let is_ambiguous = path.to_string_lossy().starts_with(['-', '@']);
        command.arg(Path::new(if is_ambiguous { "." } else { "" }).join(path));
        self.run(command.stdin(Stdio::null()))
    }

    /// Compiles `source`, which messages and faults call `name`. Gives the unit, and clang's
    /// warnings.
    pub fn compile_source(
        &self,
        language: Language,
        name: &str,
        source: impl AsRef<[u8]>,
    ) -> Result<(Unit, String), CompileError> {
        let source = source.as_ref();
        let source = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
        let name = name.replace('\\', r"\\").replace('"', r#"\""#);
        let stage = || {
            let mut file = tempfile::tempfile()?;
            writeln!(file, "#line 1 \"{}\"", name.replace(['\r', '\n'], " "))?;
            file.write_all(source)?;
            file.rewind().map(|()| file)
        };
        let input = stage().map_err(Error::write(&std::env::temp_dir()))?;
        self.run(self.command(language)?.arg("-").stdin(input))
    }

    fn command(&self, language: Language) -> Result<Command, Error> {
        self.target.check()?;
        let mut command = Command::new(&self.program);
        command.args(["-nogpulib", "-c", "-emit-llvm", "-fno-crash-diagnostics"]);
        let (name, flags) = match language {
            Language::OpenCl => ("cl", self.opencl_flags()),
            Language::Hip => ("hip", self.hip_flags()),
        };
        // So the IR does not name this folder, in which it may never run.
        command.arg("-ffile-compilation-dir=.");
        command.args(flags).args(["-x", name]).args(&self.flags);
        Ok(command)
    }

    fn opencl_flags(&self) -> Vec<String> {
        let defines_version =
            (self.flags.iter()).any(|flag| flag.to_string_lossy().contains("__OPENCL_VERSION__"));
        let version = (!defines_version).then_some("-D__OPENCL_VERSION__=300");
        let always = [
            "-gline-tables-only",
            "-cl-kernel-arg-info",
            "-D__IMAGE_SUPPORT__=1",
            "-Xclang",
            "-cl-ext=+cl_khr_depth_images",
            // Clang 22 refuses what the compilers of drivers let pass.
            "-Wno-error=incompatible-pointer-types",
            // As in C99, an `inline` function is undefined wherever clang does not inline it. OpenCV
            // and darktable count on a definition, and at -O0 nothing else is inlined.
            "-Dinline=inline __attribute__((always_inline))",
            "-D__inline=__inline __attribute__((always_inline))",
            "-D__inline__=__inline__ __attribute__((always_inline))",
            "-Wno-error=macro-redefined",
            // This leaves the calls for `printf::lower`.
            "-fno-builtin-printf",
        ];
        let mut flags = self.target.clang_flags();
        flags.extend(always.into_iter().chain(version).map(String::from));
        let extensions = extension_macros(self.target.gpu, self.is_opencl_1());
        flags.extend(extensions.iter().map(|name| format!("-D{name}")));
        flags
    }

    /// Whether the language is older than OpenCL C 2.0, as clang's default is. The last flag counts.
    fn is_opencl_1(&self) -> bool {
        let flags = self.flags.iter().filter_map(|flag| flag.to_str());
        let mut languages =
            flags.filter_map(|flag| flag.strip_prefix("-cl-std=").or(flag.strip_prefix("-std=")));
        languages.next_back().is_none_or(|language| {
            let language = language.to_lowercase();
            language == "cl" || language.starts_with("cl1.")
        })
    }

    fn hip_flags(&self) -> Vec<String> {
        let target = &self.target;
        let mut flags = vec![
            "--offload-device-only".into(),
            "--no-gpu-bundle-output".into(),
            format!("--offload-arch={}", target.id()),
            format!("-mcode-object-version={}", target.code_object.number()),
            // HIP's headers up to 6.4 read this macro, which clang 22 no longer defines.
            format!("-D__AMDGCN_WAVEFRONT_SIZE={}", target.wave.lanes()),
            // Only full debug information tells the parameters' types.
            "-g".into(),
        ];
        let switches = [
            (target.wave == WaveSize::Wave64, "-mwavefrontsize64"),
            (target.finite_only, "-ffinite-math-only"),
            (target.unsafe_math, "-funsafe-math-optimizations"),
        ];
        let chosen = switches.into_iter().filter(|&(is_on, _)| is_on);
        flags.extend(chosen.map(|(_, flag)| flag.into()));
        flags
    }

    /// The target, with the math settings for which clang would choose control files.
    fn target_with_math(&self) -> Target {
        let mut target = self.target;
        for flag in self.flags.iter().filter_map(|flag| flag.to_str()) {
            let is_on = !flag.starts_with("-fno-");
            let leads = ["-cl-", "-fno-", "-f"];
            match leads.iter().find_map(|lead| flag.strip_prefix(lead)) {
                Some("finite-math-only") => target.finite_only = is_on,
                Some("unsafe-math-optimizations") => target.unsafe_math = is_on,
                Some("fast-relaxed-math" | "fast-math") => {
                    target.finite_only = is_on;
                    target.unsafe_math = is_on;
                }
                _ => {}
            }
        }
        target
    }

    fn run(&self, command: &mut Command) -> Result<(Unit, String), CompileError> {
        // This follows the input, so that a last flag that lacks its value cannot take `-o` for it.
        command.args(["-o", "-"]);
        let log = tempfile::tempfile().map_err(Error::write(&std::env::temp_dir()))?;
        let output = Output::of(command, log).map_err(|cause| CompileError::NoCompiler {
            program: self.program.clone(),
            cause,
        })?;
        let mut log = String::from_utf8_lossy(&output.log).into_owned();
        if !output.is_success() {
            if log.is_empty() {
                let end = output
                    .status
                    .map_or("no output".into(), |it| it.to_string());
                log = format!("{} ended with {end}\n", self.program.display());
            }
            return Err(CompileError::Refused { log });
        }
        Ok((Unit::parse(&self.target_with_math(), &output.bitcode)?, log))
    }
}

/// What a run of clang has left.
struct Output {
    bitcode: Vec<u8>,
    log: Vec<u8>,
    /// It is lost if this process ignores `SIGCHLD`, or reaps its children elsewhere.
    status: Option<ExitStatus>,
}

impl Output {
    /// Unlike [`Command::output`], it keeps the output when the status is lost. Messages go through
    /// `log_file`, since a second pipe could fill up while the first is read.
    fn of(command: &mut Command, mut log_file: File) -> io::Result<Output> {
        command.stdout(Stdio::piped()).stderr(log_file.try_clone()?);
        let mut child = command.spawn()?;
        let (mut bitcode, mut log) = (Vec::new(), Vec::new());
        let pipe = child.stdout.take();
        let read = pipe.expect("it is piped").read_to_end(&mut bitcode);
        let status = match child.wait() {
            Err(error) if error.raw_os_error() == Some(libc::ECHILD) => None,
            status => Some(status?),
        };
        read?;
        log_file.rewind()?;
        log_file.read_to_end(&mut log)?;
        Ok(Output {
            bitcode,
            log,
            status,
        })
    }

    /// Clang writes no bitcode after an error.
    fn is_success(&self) -> bool {
        self.status
            .map_or(!self.bitcode.is_empty(), |it| it.success())
    }
}
