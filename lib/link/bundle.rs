//! The library as one module, with the control constants settled.

use inkwell::context::Context;
use inkwell::module::Linkage;

use super::Library;
use super::unit::Unit;
use crate::catalog::File;
use crate::emit::Settled;
use crate::error::Error;
use crate::gpu::Gpu;
use crate::llvm;
use crate::target::{Target, WaveSize};

/// One self-contained module for `-mlink-builtin-bitcode` or a JIT. It is right for its [`Target`] only.
///
/// It holds the whole library until it is told what to keep.
#[derive(Clone)]
pub struct Bundle<'a> {
    library: &'a Library,
    target: Target,
    /// Symbols, not all of which need be ours.
    kept: Option<Vec<String>>,
}

impl<'a> Bundle<'a> {
    pub(super) fn new(library: &'a Library, target: Target) -> Self {
        Bundle { library, target, kept: None }
    }

    /// Keeps the functions that match `pattern`, as in [`Library::matching`], and what they call.
    pub fn only(mut self, pattern: &str) -> Result<Self, Error> {
        let names = match self.library.catalog.get(pattern) {
            Some(entry) => vec![entry.symbol],
            None => self.library.matching(pattern)?,
        };
        self.kept.get_or_insert_default().extend(names.iter().map(|symbol| symbol.name().into()));
        Ok(self)
    }

    /// Keeps the functions that a kernel calls. `kernel` is its bitcode or IR text.
    pub fn for_kernel(mut self, kernel: &[u8]) -> Result<Self, Error> {
        let context = Context::create();
        let module = llvm::parse(&context, kernel, "kernel").map_err(Error::Llvm)?;
        let undefined = llvm::symbols(&module).into_iter().filter(|symbol| symbol.is_declaration());
        self.kept.get_or_insert_default().extend(undefined.map(|symbol| symbol.get_name().to_string_lossy().into()));
        Ok(self)
    }

    /// The module as bitcode.
    pub fn bitcode(&self) -> Result<Vec<u8>, Error> {
        Ok(llvm::bitcode(&self.emit(&Context::create())?.module))
    }

    /// The module as IR text.
    pub fn text(&self) -> Result<String, Error> {
        Ok(llvm::text(&self.emit(&Context::create())?.module))
    }

    /// The machine code of the kept functions, optimised as at -O2.
    pub fn assembly(&self) -> Result<String, Error> {
        let Target { gpu, wave, .. } = self.target;
        if !known_to_llvm(gpu) {
            return Err(Error::Unsupported(format!(
                "LLVM 22 cannot make machine code for {gpu}; use a clang that knows it"
            )));
        }
        let context = Context::create();
        let unit = self.emit(&context)?;
        for symbol in
            llvm::symbols(&unit.module).into_iter().filter(|symbol| symbol.get_linkage() == Linkage::LinkOnceODR)
        {
            let name = symbol.get_name().to_string_lossy();
            if self.kept.as_ref().is_none_or(|kept| kept.iter().any(|kept| *kept == name)) {
                symbol.set_linkage(Linkage::External);
            }
        }
        let features = if wave == WaveSize::Wave64 { "+wavefrontsize64" } else { "+wavefrontsize32" };
        llvm::assembly(&unit.module, gpu.name(), features).map_err(Error::Llvm)
    }

    fn emit<'c>(&self, context: &'c Context) -> Result<Unit<'c>, Error> {
        let (target, catalog) = (self.target, &*self.library.catalog);
        target.check()?;
        // The name is the record of what the bundle was made for. Unlike metadata, it does not leak into kernels.
        let name = format!("{}{}", Self::RECORD, target.clang_flags().join(" "));
        let settled = Settled { gpu: Some(target.gpu), target: Some(target), ..Settled::default() };
        let mut unit = Unit::new(context, &name, settled);
        match &self.kept {
            Some(names) => unit.emit(catalog, names.iter().filter_map(|name| catalog.get(name)), |_| true),
            None => unit.emit(catalog, catalog.entries(), |_| true),
        }
        File::linked_for(&target).into_iter().for_each(|file| unit.define_controls(file));
        unit.finish()?;
        Ok(unit)
    }

    const RECORD: &'static str = "gcnlib bundle for ";
}

/// LLVM 22 has dropped two GPUs, and predates eight.
fn known_to_llvm(gpu: Gpu) -> bool {
    !matches!(gpu.isa_version(), 9400 | 9401 | 11504..12000 | 13000..) && gpu.name() != "gfx12-5-generic"
}
