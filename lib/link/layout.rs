//! The set of files that clang looks for.

use inkwell::context::Context;

use super::sources::Sources;
use super::unit::Unit;
use crate::catalog::{Home, Symbol};
use crate::error::Error;
use crate::llvm;
use crate::target::{File, Settled};

/// One file of the library.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BitcodeFile {
    /// Its name, such as `ocml.bc`.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl Sources {
    /// Every file that clang may ask for, in the order in which it links them.
    pub fn files(&self) -> Result<Vec<BitcodeFile>, Error> {
        let context = Context::create();
        let mut units: Vec<Unit> = Vec::new();
        let mut files = Vec::new();
        for file in File::all() {
            // The GPUs' files differ in one constant, and have only a few different sets of
            // functions.
            let twin = match file {
                File::Isa(gpu) => units.iter().position(|unit| unit.serves(gpu)),
                _ => None,
            };
            let index = twin.unwrap_or(units.len());
            if twin.is_none() {
                units.push(self.emit_file(&context, file)?);
            }
            let unit = &units[index];
            unit.define_controls(file);
            unit.module.set_source_file_name(&file.to_string());
            files.push(BitcodeFile {
                name: format!("{file}.bc"),
                bytes: llvm::bitcode(&unit.module),
            });
        }
        Ok(files)
    }

    fn emit_file<'c>(&self, context: &'c Context, file: File) -> Result<Unit<'c>, Error> {
        let settled = match file {
            File::Isa(gpu) => Settled::Gpu(gpu),
            _ => Settled::Nothing,
        };
        let mut unit = Unit::new(context, &file.to_string(), settled);
        if let Some(home) = Home::of(file) {
            let catalog = &*self.catalog;
            let has_imports = home == self.imports.home(catalog);
            let own = || catalog.roots().filter(|entry| entry.symbol.home == home);
            // Only a user's function calls into an earlier file. It gets a private copy.
            let is_earlier = |symbol: &Symbol| symbol.home < home;
            let copied = self
                .imports
                .callees(catalog)
                .filter(|entry| has_imports && is_earlier(entry.symbol));
            unit.emit(self, own().chain(copied), is_earlier);
            own().for_each(|entry| unit.add_replacements(self, entry));
            // The compiler inserts its calls of the sanitizer after it has linked the files.
            if home == Home::Asanrtl {
                unit.always_link(catalog.symbols().filter(|symbol| symbol.home == home));
            }
            // Only OpenCL links `opencl.bc`, so other languages do not pay for its `printf`.
            if home == Home::Opencl || has_imports && self.imports.may_print() {
                unit.always_link([self.printf_alloc()]);
            }
            if has_imports {
                self.imports.link_into(context, &mut unit.module)?;
            }
            if self.is_extended() {
                let is_copy = |name: &str| {
                    catalog
                        .get(name)
                        .is_some_and(|entry| is_earlier(entry.symbol))
                };
                unit.hide(|name| is_copy(name) && !self.imports.defined.contains(name));
            }
        }
        unit.define_controls(file);
        unit.finish()?;
        Ok(unit)
    }
}
