//! Building, compiling and linking.

use std::fs;
use std::io;
use std::path::{Component, Path};
use std::sync::Arc;

use gcnlib::sim::kernel::{CompileError, Compiler, Language, Unit};
use opencl_sys::*;
use tempfile::TempDir;

use super::{Binary, Executable, Origin, Program, State, options};
use crate::context::Context;
use crate::error::{Code, Result, contained, require};
use crate::exit::with_llvm;

/// What messages and faults call a program's source.
const SOURCE_NAME: &str = "program.cl";

/// A program whose source another includes by `name`.
pub struct Header {
    pub name: String,
    pub program: Arc<Program>,
}

/// The codes with which one of the three calls fails.
#[derive(Clone, Copy)]
struct Codes {
    options: Code,
    failure: Code,
}

const BUILD: Codes = Codes {
    options: CL_INVALID_BUILD_OPTIONS,
    failure: CL_BUILD_PROGRAM_FAILURE,
};
const COMPILE: Codes = Codes {
    options: CL_INVALID_COMPILER_OPTIONS,
    failure: CL_COMPILE_PROGRAM_FAILURE,
};
const LINK: Codes = Codes {
    options: CL_INVALID_LINKER_OPTIONS,
    failure: CL_LINK_PROGRAM_FAILURE,
};

/// One try at making a binary.
struct Attempt<'a> {
    program: &'a Program,
    options: &'a str,
    codes: Codes,
    log: String,
}

impl Attempt<'_> {
    fn fail(&mut self, code: Code, cause: impl ToString) -> Code {
        self.log += &format!("error: {}\n", cause.to_string());
        code
    }

    fn flags(&mut self) -> Result<Vec<String>> {
        let flags = options::clang_flags(self.program.context.device, self.options);
        flags.map_err(|cause| self.fail(self.codes.options, cause))
    }

    fn compile(&mut self, source: &[u8], headers: &[(&str, &[u8])]) -> Result<Unit> {
        let context = &self.program.context;
        let failure = self.codes.failure;
        let folder = (!headers.is_empty()).then(|| stage(headers)).transpose();
        let folder = folder.map_err(|cause| self.fail(failure, cause))?;
        let include = folder.iter().map(|it| format!("-I{}", it.path().display()));
        let compiler = Compiler::new(&context.device.settings.target).flags(include);
        let compiler = compiler.flags(self.flags()?);
        match compiler.compile_source(Language::OpenCl, SOURCE_NAME, source) {
            Ok((unit, warnings)) => {
                self.log += &warnings;
                Ok(unit)
            }
            Err(CompileError::Refused { log }) => {
                self.log += &log;
                Err(failure)
            }
            Err(error) => {
                // This is no fault of the source, and few applications show the log.
                context.report(&error);
                Err(self.fail(failure, error))
            }
        }
    }

    fn executable(&mut self, binary: &Binary) -> Result<Option<Arc<Executable>>> {
        if binary.kind != CL_PROGRAM_BINARY_TYPE_EXECUTABLE {
            return Ok(None);
        }
        match Executable::new(&self.program.context.device.settings, binary.unit.clone()) {
            Ok(executable) => Ok(Some(Arc::new(executable))),
            Err(cause) => Err(self.fail(self.codes.failure, cause)),
        }
    }
}

/// Writes the headers into a folder of their own. Of two with one name, the first counts.
fn stage(headers: &[(&str, &[u8])]) -> io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    for (name, source) in headers.iter().rev() {
        let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(name).components().all(stays_inside) {
            let cause = format!("the header's name '{name}' is absolute, or has '..'");
            return Err(io::Error::other(cause));
        }
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        fs::write(path, source)?;
    }
    Ok(folder)
}

impl Program {
    pub fn build(&self, options: &str) -> Result<()> {
        let kind = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
        match &self.origin {
            Origin::Source(source) => self.make(kind, options, BUILD, |it| it.compile(source, &[])),
            Origin::Binary(binary) => self.make(kind, options, BUILD, |attempt| {
                attempt.flags().map(|_| binary.unit.clone())
            }),
            Origin::Link => Err(CL_INVALID_OPERATION),
        }
    }

    pub fn compile(&self, options: &str, headers: &[Header]) -> Result<()> {
        let source = self.source().ok_or(CL_INVALID_OPERATION)?;
        let headers = headers
            .iter()
            .map(|it| Some((&*it.name, it.program.source()?)));
        let headers = headers.collect::<Option<Vec<_>>>();
        let headers = headers.ok_or(CL_INVALID_OPERATION)?;
        let kind = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
        self.make(kind, options, COMPILE, |it| it.compile(source, &headers))
    }

    /// The new program, and whether it linked.
    pub fn link(
        context: Arc<Context>,
        options: &str,
        inputs: &[Arc<Program>],
    ) -> Result<(Arc<Program>, Result<()>)> {
        let kind = match options::creates_library(options).ok_or(LINK.options)? {
            true => CL_PROGRAM_BINARY_TYPE_LIBRARY,
            false => CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
        };
        let mut units = Vec::new();
        for input in inputs {
            context.require_same(&input.context)?;
            let binary = input.state.lock().binary.clone();
            let binary = binary.filter(|it| it.kind != CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
            units.push(binary.ok_or(CL_INVALID_OPERATION)?.unit);
        }
        let program = Program::new(context, Origin::Link);
        let outcome = program.make(kind, options, LINK, |attempt| {
            Unit::link(&units).map_err(|cause| attempt.fail(LINK.failure, cause))
        });
        Ok((program, outcome))
    }

    /// Replaces the program's binary by one of the unit that `work` gives.
    fn make(
        &self,
        kind: cl_program_binary_type,
        options: &str,
        codes: Codes,
        work: impl FnOnce(&mut Attempt) -> Result<Unit>,
    ) -> Result<()> {
        self.begin()?;
        let mut attempt = Attempt {
            program: self,
            options,
            codes,
            log: String::new(),
        };
        let make = || {
            let unit = work(&mut attempt)?;
            let binary = Binary { kind, unit };
            Ok((attempt.executable(&binary)?, binary))
        };
        let made = with_llvm(|| contained(make)).unwrap_or_else(|error| {
            self.context.report(&error);
            Err(attempt.fail(codes.failure, error))
        });
        let outcome = made.as_ref().map(drop).map_err(|&code| code);
        let (executable, binary) = made.ok().unzip();
        *self.state.lock() = State {
            status: outcome.map_or(CL_BUILD_ERROR, |()| CL_BUILD_SUCCESS),
            options: options.into(),
            log: attempt.log,
            binary,
            executable: executable.flatten(),
        };
        outcome
    }

    fn begin(&self) -> Result<()> {
        let mut state = self.state.lock();
        let has_kernels = Arc::strong_count(&self.kernels) > 1;
        let is_free = !has_kernels && state.status != CL_BUILD_IN_PROGRESS;
        require(is_free, CL_INVALID_OPERATION)?;
        state.status = CL_BUILD_IN_PROGRESS;
        state.executable = None;
        Ok(())
    }
}
