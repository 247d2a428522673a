//! Linked bitcode, compiled for this machine.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::sync::Arc;

use inkwell::module::Module;

use super::device::{Buffer, LocalMemory};
use super::execute::{self, Code, Traits};
use super::lower::{self, Recorder, Signature};
use super::options::Options;
use crate::llvm::host::{self, Jit};
use crate::target::Target;

/// A function that can be called from outside.
pub(super) struct Entry {
    pub driver: execute::Driver,
    pub signature: Signature,
    pub traits: Traits,
    /// Without the buffers that a launch adds.
    pub local: LocalMemory,
}

/// Functions and kernels that are ready to run, on any number of threads.
pub struct Program {
    pub(super) target: Target,
    pub(super) flushes: bool,
    pub(super) entries: HashMap<String, Entry>,
    /// The first values of its global variables.
    pub(super) statics: Arc<Vec<Buffer>>,
    /// The addresses and names of its global and local variables.
    pub(super) variable_names: Vec<(u64, String)>,
    pub(super) code: Code,
    _coverage: Option<Recorder>,
    _machine_code: Jit,
}

impl Program {
    /// Compiles the functions `names` of `module`.
    pub(super) fn new(
        options: &Options,
        mut module: Module,
        names: Vec<String>,
    ) -> Result<Program, String> {
        let machine = host::machine()?;
        let mut lowered = lower::lower(options, &mut module, &names, &machine)?;
        let compiled = host::compile(module, &machine)?;
        let code = Jit::load(&compiled)?;
        let mut entries = HashMap::new();
        for (index, (name, signature)) in names.into_iter().zip(lowered.signatures).enumerate() {
            let symbol = lower::driver_name(index);
            // SAFETY: lowering has given every driver that type.
            #[allow(unsafe_code)]
            let driver = unsafe { execute::driver(&code, &symbol) }?;
            let local = lowered.variables.locals.remove(&symbol).unwrap_or_default();
            entries.insert(
                name,
                Entry {
                    driver,
                    signature,
                    traits: lowered.traits[&symbol],
                    local,
                },
            );
        }
        let mut statics = Vec::new();
        for (index, placed) in lowered.variables.statics.iter().enumerate() {
            // SAFETY: lowering has measured the variable.
            #[allow(unsafe_code)]
            let variable =
                unsafe { execute::variable(&code, &lower::static_name(index), placed.size) }?;
            statics.push(if placed.is_constant {
                variable.constant()
            } else {
                variable
            });
        }
        Ok(Program {
            target: options.target,
            flushes: options.flushes,
            entries,
            code: Code {
                frame_bytes: compiled.frame_bytes,
                ..lowered.code
            },
            variable_names: lowered.variables.names,
            statics: statics.into(),
            _coverage: lowered.coverage,
            _machine_code: code,
        })
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Program")
            .field("target", &self.target)
            .field("flushes", &self.flushes)
            .field("functions", &BTreeSet::from_iter(self.entries.keys()))
            .finish_non_exhaustive()
    }
}
