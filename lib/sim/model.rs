//! What to link, and compiling it.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use inkwell::context::Context;
use inkwell::module::Module;

use super::Check;
use super::lower::callables;
use super::options::{Folding, Options};
use super::program::Program;
use crate::error::Error;
use crate::llvm::{self, edit::edit, host};
use crate::target::Target;

/// Bitcode for one target, in link order. Cloning is cheap.
///
/// # Trust
///
/// The model is no sandbox. It compiles the IR and runs it natively in this process. Its checks
/// find a kernel's mistakes, but IR that is written to get round them can do whatever the process
/// can. Link only IR that you would run as a program.
#[derive(Clone)]
pub struct Model {
    pub(super) options: Options,
    files: Vec<Arc<[u8]>>,
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Model")
            .field("options", &self.options)
            .field("files", &self.files.len())
            .finish()
    }
}

impl Model {
    /// A model of `target` with nothing linked yet.
    pub fn new(target: &Target) -> Model {
        let options = Options {
            target: *target,
            flushes: false,
            fuses: false,
            folding: Folding::default(),
            checks: Vec::new(),
            coverage: None,
        };
        Model {
            options,
            files: Vec::new(),
        }
    }

    /// Adds bitcode or IR text. As with clang, it supplies only what the files before it refer to.
    ///
    /// # Corrupt input
    ///
    /// LLVM can spin or abort on corrupt bytes, as in [`Ir::parse`](crate::Ir::parse). The code
    /// runs in this process, so it must be [trusted](Self#trust).
    pub fn link(mut self, file: impl Into<Arc<[u8]>>) -> Model {
        self.files.push(file.into());
        self
    }

    /// Adds bitcode or IR text before all other files, which is the place for a kernel.
    ///
    /// Corrupt bytes may abort the process, as with [`link`](Self::link).
    pub fn link_first(mut self, file: impl Into<Arc<[u8]>>) -> Model {
        self.files.insert(0, file.into());
        self
    }

    /// Adds the files that clang would take from a device library's `folder`.
    ///
    /// Corrupt bytes may abort the process, as with [`link`](Self::link).
    pub fn link_library(self, folder: &Path) -> Result<Model, Error> {
        self.options
            .target
            .file_names()
            .into_iter()
            .try_fold(self, |model, name| {
                let path = folder.join(name);
                Ok(model.link(std::fs::read(&path).map_err(Error::io(&path))?))
            })
    }

    /// Whether `float` subnormals are flushed to zero. At first they are kept.
    pub fn flushing(mut self, flushes: bool) -> Model {
        self.options.flushes = flushes;
        self
    }

    /// Whether a sum absorbs a product wherever the back end may let it under `-ffp-contract=fast`,
    /// so that the two are rounded once. At first none does. The model inlines nothing, so give it
    /// optimised IR to see this across calls.
    pub fn fusing(mut self, fuses: bool) -> Model {
        self.options.fuses = fuses;
        self
    }

    /// Chooses between the forms that the library has for different optimisation levels.
    pub fn folding(mut self, folding: Folding) -> Model {
        self.options.folding = folding;
        self
    }

    /// Makes every call of its programs look for these faults too. [`Check::ALL`] has all.
    pub fn checking(mut self, checks: &[Check]) -> Model {
        self.options.checks = checks.into();
        self
    }

    /// Those of `names` that some file defines as functions.
    pub fn defined(
        &self,
        names: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Vec<String>, Error> {
        let mut names = distinct(names);
        let context = Context::create();
        let mut module = self.linked(&context, &names)?;
        edit(&mut module, |editor| {
            let callables = callables(editor);
            names.retain(|name| callables.contains_key(name));
        });
        Ok(names)
    }

    /// Compiles the functions or kernels with these symbols. One program of many functions costs
    /// less than many of one.
    pub fn compile(&self, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Program, Error> {
        self.options.target.check()?;
        let names = distinct(names);
        let context = Context::create();
        let mut module = self.linked(&context, &names)?;
        host::check_runnable(&mut module).map_err(Error::Model)?;
        Program::new(&self.options, module, names).map_err(Error::Model)
    }

    fn linked<'c>(&self, context: &'c Context, names: &[String]) -> Result<Module<'c>, Error> {
        let mut module = llvm::new_module(context, "model");
        // Any type will do, because the linker gives a declaration its definition's.
        edit(&mut module, |editor| {
            for name in names.iter().filter(|name| !name.starts_with("llvm.")) {
                editor.declare(name, editor.void(), &[]);
            }
        });
        for file in &self.files {
            host::link_needed(context, &mut module, file).map_err(Error::Llvm)?;
        }
        module.verify().map_err(|message| {
            Error::Llvm(format!("the linked IR is invalid: {}", message.to_string()))
        })?;
        Ok(module)
    }
}

fn distinct(names: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    let mut seen = HashSet::new();
    names
        .into_iter()
        .map(|name| name.as_ref().to_string())
        .filter(|name| seen.insert(name.clone()))
        .collect()
}
