//! The library as one module, with the control constants settled.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use glob::Pattern;
use inkwell::context::Context;
use inkwell::module::Linkage;

use super::sources::Sources;
use super::unit::Unit;
use crate::catalog::{Home, PRINTF_ALLOC, Symbol};
use crate::error::Error;
use crate::import::{is_provided, load};
use crate::install::write_file;
use crate::llvm;
use crate::target::{Capability, File, Settled, Space, Target};

/// One self-contained module for `-mlink-builtin-bitcode` or a JIT. It is right for its [`Target`]
/// only.
///
/// It holds the whole library, less the address sanitizer, until it is told what to keep. If it
/// holds OpenCL's `printf`, every kernel that links it gets that function's allocator.
#[derive(Clone)]
pub struct Bundle<'a> {
    sources: &'a Sources,
    target: Target,
    /// Symbols, not all of which need be ours.
    kept: Option<BTreeSet<String>>,
}

impl fmt::Debug for Bundle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Bundle")
            .field("target", &self.target)
            .field("kept", &self.kept)
            .finish_non_exhaustive()
    }
}

impl<'a> Bundle<'a> {
    pub(crate) fn new(sources: &'a Sources, target: Target) -> Self {
        Bundle {
            sources,
            target,
            kept: None,
        }
    }

    /// Keeps the functions that match `pattern`, as in
    /// [`Library::matching`](crate::Library::matching), and what they call.
    pub fn only(mut self, pattern: &str) -> Result<Self, Error> {
        let glob = Pattern::new(pattern).unwrap_or_default();
        let mut names: Vec<_> = self
            .sources
            .imports
            .defined
            .iter()
            .filter(|name| glob.matches(name))
            .cloned()
            .collect();
        let builtins = match self.sources.catalog.get(pattern) {
            Some(entry) => Ok(vec![entry.symbol]),
            None => self.sources.catalog.matching(pattern),
        };
        let builtins = if names.is_empty() {
            builtins?
        } else {
            builtins.unwrap_or_default()
        };
        names.extend(builtins.iter().map(|symbol| symbol.name().into()));
        self.kept.get_or_insert_default().extend(names);
        Ok(self)
    }

    /// Keeps the functions that a kernel calls. `kernel` is its bitcode or IR text.
    ///
    /// The bundle's target stays as it is. [`Ir::settings`](crate::Ir::settings) gives the
    /// kernel's.
    ///
    /// # Corrupt input
    ///
    /// LLVM can spin or abort on corrupt bytes, as in [`Ir::parse`](crate::Ir::parse).
    pub fn for_kernel(mut self, kernel: &[u8]) -> Result<Self, Error> {
        let context = Context::create();
        let module = load(&context, Path::new("kernel"), kernel)
            .map_err(|cause| Error::Llvm(format!("kernel: {cause}")))?;
        let used = llvm::symbols(&module)
            .into_iter()
            .filter(|symbol| symbol.is_declaration() && llvm::is_used(*symbol));
        let names = used.map(llvm::name).map(|name| {
            if name == "printf" {
                PRINTF_ALLOC.into()
            } else {
                name
            }
        });
        self.kept.get_or_insert_default().extend(names);
        Ok(self)
    }

    /// The symbols that the kernels given to [`for_kernel`](Self::for_kernel) use, and that the
    /// library lacks.
    pub fn missing(&self) -> Vec<&str> {
        let kept = self.kept.iter().flatten().map(String::as_str);
        kept.filter(|name| !self.sources.defines(name) && !is_provided(name))
            .collect()
    }

    /// Writes the module to `path`, whole or not at all: as text if the name ends in `.ll`, else as
    /// bitcode.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let is_text = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("ll"));
        let bytes = if is_text {
            self.text()?.into_bytes()
        } else {
            self.bitcode()?
        };
        write_file(path, &bytes).map_err(Error::write(path))
    }

    /// The module as bitcode.
    pub fn bitcode(&self) -> Result<Vec<u8>, Error> {
        Ok(llvm::bitcode(&self.emit(&Context::create())?.module))
    }

    /// The module as IR text.
    pub fn text(&self) -> Result<String, Error> {
        Ok(llvm::text(&self.emit(&Context::create())?.module))
    }

    /// The machine code of the kept functions, optimised as at -O2. It is an error if the GPU
    /// cannot run one.
    ///
    /// This forks: LLVM's back end aborts or spins on code that it has no instructions for, so it
    /// runs in a child process. That may use 8 GiB, and 30 seconds of processor time plus one for
    /// every four functions.
    pub fn assembly(&self) -> Result<String, Error> {
        let gpu = self.target.gpu;
        if !gpu.clangs().contains(&22) {
            return Err(Error::Unsupported(format!(
                "LLVM 22 cannot make machine code for {gpu}; use a clang that knows it"
            )));
        }
        let context = Context::create();
        let unit = self.emit(&context)?;
        for symbol in llvm::symbols(&unit.module)
            .into_iter()
            .filter(|symbol| symbol.get_linkage() == Linkage::LinkOnceODR)
        {
            let name = symbol.get_name().to_string_lossy();
            if self.kept.as_ref().is_none_or(|kept| kept.contains(&*name)) {
                symbol.set_linkage(Linkage::External);
            }
        }
        let code = llvm::assembly(&unit.module, gpu.name(), &self.target.llvm_features());
        let code = code.map_err(|halt| self.explain(halt))?;
        // Only the assembler, which has not run, would act on this directive.
        match code
            .lines()
            .find_map(|line| line.trim().strip_prefix(".error "))
        {
            Some(refusal) => Err(Error::Unsupported(format!(
                "{gpu}: {}",
                refusal.trim_matches('"')
            ))),
            None => Ok(code),
        }
    }

    /// Why the back end made no code.
    fn explain(&self, halt: llvm::Halt) -> Error {
        let gpu = self.target.gpu;
        let is_kept = |symbol: &&Symbol| {
            self.kept
                .as_ref()
                .is_none_or(|kept| kept.contains(symbol.name()))
        };
        let is_generic = |symbol: &&Symbol| {
            symbol
                .params()
                .iter()
                .any(|param| param.space() == Some(Space::Generic))
        };
        match self
            .sources
            .catalog
            .symbols()
            .filter(is_kept)
            .find(is_generic)
        {
            Some(symbol) if !gpu.can(Capability::GenericPointers) => Error::Unsupported(format!(
                "{gpu} has no generic address space, and {} takes a generic pointer; \
                 use a global, local or private one, or a later GPU",
                symbol.signature()
            )),
            _ => Error::Llvm(format!(
                "LLVM 22 cannot compile this for {gpu}: {halt}\nIf the GPU lacks an instruction \
                 that it needs, choose a later one"
            )),
        }
    }

    fn emit<'c>(&self, context: &'c Context) -> Result<Unit<'c>, Error> {
        let target = self.target;
        let Sources { catalog, imports } = self.sources;
        target.check()?;
        // The name is the record of what the bundle was made for. Unlike metadata, it does not leak
        // into kernels.
        let mut unit = Unit::new(context, &target.record(), Settled::Everything(target));
        match &self.kept {
            Some(names) => {
                let kept = names.iter().filter_map(|name| catalog.get(name));
                unit.emit(self.sources, kept.chain(imports.callees(catalog)), |_| true);
            }
            None => {
                // Clang inserts its calls of the sanitizer after it has linked a bundle.
                let all = (catalog.roots()).filter(|entry| entry.symbol.home != Home::Asanrtl);
                unit.emit(self.sources, all.chain(imports.callees(catalog)), |_| true);
            }
        }
        if self
            .kept
            .as_ref()
            .is_none_or(|kept| kept.contains(PRINTF_ALLOC))
            || imports.may_print()
        {
            unit.always_link([self.sources.printf_alloc()]);
        }
        imports.link_into(context, &mut unit.module)?;
        if let Some(kept) = self.kept.as_ref().filter(|_| !imports.defined.is_empty()) {
            unit.hide(|name| !kept.contains(name) && name != PRINTF_ALLOC);
        }
        for file in File::linked_for(&target) {
            unit.define_controls(file);
        }
        unit.finish()?;
        Ok(unit)
    }
}
