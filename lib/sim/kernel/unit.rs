//! The IR of a translation unit, or of several that are linked.

use std::fmt;
use std::sync::Arc;

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::context::Context;
use inkwell::module::Module;

use super::printf::{self, Format};
use super::signature::{self, Kernel, attribute};
use super::symbols::{self, Variable};
use crate::error::Error;
use crate::llvm::kernel::parse_with_lines;
use crate::llvm::{self, metadata::Metadata};
use crate::sim::{Folding, Model};
use crate::target::Target;

/// Named metadata with a node for each source: whether it was compiled for finite and for unsafe
/// math. Clang itself says that only by its choice of control files.
const MATH: &str = "gcnlib.math";

/// Kernels and functions as IR, with no library linked yet. Cloning is cheap.
#[derive(Clone)]
pub struct Unit {
    target: Target,
    bitcode: Arc<[u8]>,
    kernels: Arc<[Kernel]>,
    variables: Arc<[Variable]>,
    undefined: Arc<[String]>,
    pub(super) formats: Arc<[Format]>,
    flushes: bool,
    folding: Folding,
}

impl fmt::Debug for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kernels: Vec<_> = self.kernels.iter().map(Kernel::name).collect();
        f.debug_struct("Unit")
            .field("target", &self.target)
            .field("kernels", &kernels)
            .finish_non_exhaustive()
    }
}

impl Unit {
    /// Reads bitcode or IR text that was compiled for `target`. If it is another unit's
    /// [`bitcode`](Self::bitcode), that unit's math settings replace those of `target`.
    ///
    /// # Corrupt input
    ///
    /// LLVM can spin or abort on corrupt bytes, as in [`Ir::parse`](crate::Ir::parse).
    pub fn parse(target: &Target, ir: &[u8]) -> Result<Unit, Error> {
        let context = Context::create();
        let module = parse_with_lines(&context, ir).map_err(Error::Llvm)?;
        let triple = module.get_triple().as_str().to_string_lossy().into_owned();
        if !triple.is_empty() && !triple.starts_with("amdg") {
            return Err(Error::Llvm(format!(
                "the IR is for {triple}, not for an AMD GPU"
            )));
        }
        llvm::set_target(&module);
        printf::lower(&module).map_err(Error::Llvm)?;
        Ok(Unit::of(target, &module))
    }

    /// Links `units`, as `clLinkProgram` does. The result has the first one's target, and only
    /// those math settings that all have.
    ///
    /// It is an error if two define one symbol. So it is if two hold `printf` records that clang
    /// has numbered, which no unit from a [`Compiler`](super::Compiler) does.
    pub fn link<'u>(units: impl IntoIterator<Item = &'u Unit>) -> Result<Unit, Error> {
        let units: Vec<_> = units.into_iter().collect();
        let [first, rest @ ..] = &units[..] else {
            return Err(Error::Unsupported("there is nothing to link".into()));
        };
        if units.iter().filter(|unit| !unit.formats.is_empty()).count() > 1 {
            return Err(Error::Unsupported(
                "two units number their printf formats alike; \
                 compile them with -fno-builtin-printf"
                    .into(),
            ));
        }
        let context = Context::create();
        let parse = |unit: &Unit| llvm::parse(&context, &unit.bitcode, "").map_err(Error::Llvm);
        let mut module = parse(first)?;
        for unit in rest {
            llvm::link(&mut module, parse(unit)?).map_err(Error::Llvm)?;
        }
        Ok(Unit::of(&first.target, &module))
    }

    fn of(target: &Target, module: &Module) -> Unit {
        let kernels = signature::kernels(module, target.code_object);
        let functions = || {
            let symbols = kernels.iter().map(Kernel::symbol);
            symbols.filter_map(|symbol| module.get_function(symbol))
        };
        let flushes = functions().any(|function| {
            let mode = attribute(function, "denormal-fp-math-f32");
            mode.or_else(|| attribute(function, "denormal-fp-math"))
                .is_some_and(|mode| mode.starts_with("preserve-sign"))
        });
        let optnone = Attribute::get_named_enum_kind_id("optnone");
        let is_unoptimised = functions().any(|function| {
            function
                .get_enum_attribute(AttributeLoc::Function, optnone)
                .is_some()
        });
        Unit {
            target: settle_math(*target, module),
            bitcode: llvm::bitcode(module).into(),
            formats: printf::formats(module).into(),
            kernels: kernels.into(),
            variables: symbols::variables(module).into(),
            undefined: symbols::undefined(module).into(),
            flushes,
            folding: if is_unoptimised {
                Folding::Nothing
            } else {
                Folding::Controls
            },
        }
    }

    /// What it was compiled for, with the math settings that its flags asked for.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Its IR. [`parse`](Self::parse) makes the same unit of it again.
    pub fn bitcode(&self) -> &[u8] {
        &self.bitcode
    }

    /// The kernels that it defines.
    pub fn kernels(&self) -> &[Kernel] {
        &self.kernels
    }

    /// The variables that it defines.
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    /// The functions and variables that it uses and does not define, but for LLVM's intrinsics.
    pub fn undefined(&self) -> &[String] {
        &self.undefined
    }

    /// A model with this unit linked, which flushes subnormals and folds constants as the kernels
    /// were compiled to. The library comes next: a bundle by [`Model::link`], or a folder by
    /// [`Model::link_library`].
    pub fn model(&self) -> Model {
        Model::new(&self.target)
            .flushing(self.flushes)
            .folding(self.folding)
            .link(self.bitcode.clone())
    }
}

/// Takes the math settings that `module` records, or records those of `target`.
fn settle_math(mut target: Target, module: &Module) -> Target {
    let sources = Metadata::named(module, MATH);
    if sources.is_empty() {
        let context = module.get_context();
        let settings = [target.finite_only, target.unsafe_math]
            .map(|is_on| context.bool_type().const_int(is_on.into(), false).into());
        module
            .add_global_metadata(MATH, &context.metadata_node(&settings))
            .expect("it is a node");
    } else {
        let all_have = |setting: usize| {
            let value = |source: &Metadata| source.operands().get(setting)?.integer();
            sources.iter().all(|source| value(source) == Some(1))
        };
        target.finite_only = all_have(0);
        target.unsafe_math = all_have(1);
    }
    target
}
