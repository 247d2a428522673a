//! Linked bitcode, compiled for this machine.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::sync::Arc;

use inkwell::module::Module;

use super::device::{Buffer, LocalMemory, Place, Region};
use super::execute::{self, Code, Traits};
use super::lower::{self, Block, Handle, Recorder, Signature};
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
    /// The kernels that others may enqueue, by the addresses of their handles.
    pub(super) blocks: HashMap<u64, Block>,
    /// The first values of its global variables.
    pub(super) statics: Arc<Vec<Buffer>>,
    /// The addresses and names of its global and local variables.
    pub(super) variable_names: Vec<(u64, String)>,
    pub(super) code: Code,
    _coverage: Option<Recorder>,
    _machine_code: Jit,
}

impl Program {
    /// Compiles the functions `names` of `module`, and the kernels of its blocks.
    pub(super) fn new(
        options: &Options,
        mut module: Module,
        mut names: Vec<String>,
    ) -> Result<Program, String> {
        let machine = host::machine()?;
        let blocks = lower::find_blocks(&module);
        for block in &blocks {
            if !names.contains(&block.symbol) {
                names.push(block.symbol.clone());
            }
        }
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
        let blocks = fill_handles(blocks, &entries, &lowered.variables.names, &mut statics)?;
        Ok(Program {
            target: options.target,
            flushes: options.flushes,
            entries,
            blocks,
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

/// Does the loader's part for each block whose handle is in use, and gives those by its address.
fn fill_handles(
    blocks: Vec<Block>,
    entries: &HashMap<String, Entry>,
    variables: &[(u64, String)],
    statics: &mut [Buffer],
) -> Result<HashMap<u64, Block>, String> {
    let mut by_handle = HashMap::new();
    for block in blocks {
        let variable = variables.iter().find(|(_, name)| *name == block.handle);
        if let Some(&(address, _)) = variable
            && let Some(place) = Place::of(address)
            && place.region == Region::Static
        {
            let handle = Handle::new(address, entries[&block.symbol].local.fixed_bytes());
            let filled =
                Buffer::holding(bytemuck::bytes_of(&handle)).map_err(|fault| fault.to_string())?;
            statics[place.slot] = filled.constant();
            by_handle.insert(address, block);
        }
    }
    Ok(by_handle)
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
