//! One module on its way from catalog entries to finished bitcode.

use std::collections::HashSet;

use inkwell::attributes::AttributeLoc;
use inkwell::context::Context;
use inkwell::module::{Linkage, Module};
use inkwell::values::BasicValueEnum;
use inkwell::{AddressSpace, GlobalVisibility};

use super::sources::Sources;
use crate::catalog::{Entry, Home, Mark, Origin, Symbol};
use crate::emit::{Control, Prototype, add_attribute};
use crate::error::Error;
use crate::llvm;
use crate::target::{File, Gpu, GpuSet, Settled, Space, Switch};

/// Enough to tidy the emitter's output and to derive memory effects. The kernel's optimiser does
/// the rest, and a pass that merges branches would expose one GPU's instructions to another.
const PASSES: &str = "cgscc(function(early-cse),function-attrs)";

pub(super) struct Unit<'c> {
    pub module: Module<'c>,
    settled: Settled,
    /// What the code here has asked about a settled GPU.
    consulted: Vec<GpuSet>,
}

/// Clang links each file once, in order, and OpenMP links `ocml.bc` without the files after it. A
/// user's function gets private copies of what it could not call.
fn may_call(caller: &Symbol, callee: &Symbol) -> bool {
    let is_later =
        caller.home < callee.home && caller.home != Home::Ocml && callee.home != Home::Asanrtl;
    caller.home == callee.home || is_later || caller.origin == Origin::User
}

impl<'c> Unit<'c> {
    pub fn new(context: &'c Context, name: &str, settled: Settled) -> Self {
        Unit {
            module: llvm::new_module(context, name),
            settled,
            consulted: Vec::new(),
        }
    }

    /// Whether the code here, emitted for one GPU, is what `gpu` would get.
    pub fn serves(&self, gpu: Gpu) -> bool {
        let is_like = |own: Gpu| {
            self.consulted
                .iter()
                .all(|set| set.contains(own) == set.contains(gpu))
        };
        self.settled.gpu().is_some_and(is_like)
    }

    /// Emits `roots`, and those functions that they reach for which `belongs` holds, but none that
    /// the user replaces.
    pub fn emit<'a>(
        &mut self,
        sources: &'a Sources,
        roots: impl IntoIterator<Item = &'a Entry>,
        belongs: impl Fn(&Symbol) -> bool,
    ) {
        let replaced = &sources.imports.defined;
        let mut queue: Vec<&Entry> = roots.into_iter().collect();
        let mut queued = HashSet::new();
        queue.retain(|entry| queued.insert(entry.symbol.name()));
        let mut aliases = Vec::new();
        let mut next = 0;
        while let Some(&entry) = queue.get(next) {
            next += 1;
            if replaced.contains(entry.symbol.name()) {
                continue;
            }
            let is_here = |target: &&Symbol| {
                queued.contains(target.name()) && !replaced.contains(target.name())
            };
            if let Some(target) = entry.alias_of.filter(is_here) {
                aliases.push((entry.symbol, target));
                continue;
            }
            for name in self.emit_function(entry) {
                let callee = sources.catalog.get(&name);
                let callee =
                    callee.unwrap_or_else(|| panic!("{name} was added to another library"));
                assert!(
                    may_call(entry.symbol, callee.symbol),
                    "{:?} cannot call {name}",
                    entry.symbol
                );
                let is_wanted = belongs(callee.symbol) || callee.is_only_if_called();
                if is_wanted && queued.insert(callee.symbol.name()) {
                    queue.push(callee);
                }
            }
        }
        for (alias, target) in aliases {
            llvm::add_alias(
                &self.module,
                alias.name(),
                target.prototype.declare(&self.module),
            );
        }
    }

    /// Emits the entry's body under its name, and gives the symbols that it calls.
    fn emit_function(&mut self, entry: &Entry) -> Vec<String> {
        // The body was written for the original's types, which an alias shares only as bits.
        let Prototype { params, result, .. } = &entry.alias_of.unwrap_or(entry.symbol).prototype;
        let prototype = Prototype {
            symbol: entry.symbol.name().into(),
            params: params.clone(),
            result: *result,
        };
        let uses = prototype.define(&self.module, self.settled, &*entry.body);
        let function = prototype.declare(&self.module);
        let add_text = |key: &str, value: &str| {
            let attribute = self
                .module
                .get_context()
                .create_string_attribute(key, value);
            function.add_attribute(AttributeLoc::Function, attribute);
        };
        for mark in &entry.marks {
            match *mark {
                Mark::NoInline => add_attribute(function, AttributeLoc::Function, "noinline"),
                Mark::AlwaysInline => {
                    add_attribute(function, AttributeLoc::Function, "alwaysinline")
                }
                Mark::NoBuiltin => {
                    add_attribute(function, AttributeLoc::Function, "nobuiltin");
                    add_attribute(function, AttributeLoc::Function, "alwaysinline");
                }
                Mark::NoUndef(index) => {
                    add_attribute(function, AttributeLoc::Param(index), "noundef")
                }
                Mark::WillReturn => add_attribute(function, AttributeLoc::Function, "willreturn"),
                Mark::OnlyIfCalled | Mark::Replaces(_) => {}
                Mark::Needs(features) => add_text("target-features", features),
                Mark::Weight(factor) => {
                    add_text("function-inline-cost-multiplier", &factor.to_string())
                }
            }
        }
        self.consulted.extend(uses.consulted);
        uses.callees
    }

    /// Gives `entry` the names that it replaces, but none that the user does.
    pub fn add_replacements(&self, sources: &Sources, entry: &Entry) {
        for mark in &entry.marks {
            if let Mark::Replaces(name) = *mark
                && !sources.imports.defined.contains(name)
            {
                let function = entry.symbol.prototype.declare(&self.module);
                llvm::add_alias(&self.module, name, function);
            }
        }
    }

    /// Makes every kernel that links this module link `symbols` too, from here or from a later
    /// file. There is at least one.
    pub fn always_link<'a>(&self, symbols: impl IntoIterator<Item = &'a Symbol>) {
        let pointer_to = |symbol: &Symbol| {
            let function = symbol.prototype.declare(&self.module);
            function.as_global_value().as_pointer_value().into()
        };
        let pointers: Vec<BasicValueEnum> = symbols.into_iter().map(pointer_to).collect();
        let list = llvm::constant_array(pointers[0].get_type(), &pointers);
        let space = AddressSpace::from(Space::Global as u16);
        let global = self
            .module
            .add_global(list.get_type(), Some(space), "llvm.compiler.used");
        global.set_initializer(&list);
        global.set_linkage(Linkage::Appending);
        global.set_section(Some("llvm.metadata"));
    }

    /// Makes private every definition for which `is_private` holds, and deletes those that nothing
    /// reaches.
    pub fn hide(&mut self, is_private: impl Fn(&str) -> bool) {
        for symbol in llvm::symbols(&self.module) {
            if !symbol.is_declaration()
                && symbol.get_linkage() == Linkage::External
                && is_private(&llvm::name(symbol))
            {
                symbol.set_linkage(Linkage::Internal);
            }
        }
        llvm::run_passes(&mut self.module, "globaldce");
    }

    /// Defines the control constants that `file` stands for.
    pub fn define_controls(&self, file: File) {
        let controls = match file {
            File::Isa(gpu) => vec![(Control::IsaVersion, gpu.isa_version())],
            File::Abi(version) => vec![(Control::AbiVersion, version.abi_version())],
            File::Switch(Switch::Wave64, on) => {
                vec![
                    (Control::Wave64, on.into()),
                    (Control::WaveSizeLog2, 5 + u32::from(on)),
                ]
            }
            File::Switch(Switch::FiniteOnly, on) => vec![(Control::FiniteOnly, on.into())],
            File::Switch(Switch::UnsafeMath, on) => vec![(Control::UnsafeMath, on.into())],
            File::Switch(Switch::CorrectlyRoundedSqrt, on) => {
                vec![(Control::CorrectlyRoundedSqrt, on.into())]
            }
            File::Switch(Switch::Daz, _)
            | File::Opencl
            | File::Hip
            | File::Asanrtl
            | File::Ocml
            | File::Ockl => {
                vec![]
            }
        };
        for (control, value) in controls {
            control.define(&self.module, value);
        }
    }

    /// Verifies, derives attributes, and sets the linkage. That comes last: LLVM infers nothing for
    /// `linkonce_odr`.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.module.verify().map_err(|message| {
            Error::Llvm(format!("invalid IR was emitted: {}", message.to_string()))
        })?;
        if self.module.get_first_function().is_some() {
            llvm::run_passes(&mut self.module, PASSES);
        }
        for symbol in llvm::symbols(&self.module) {
            if !symbol.is_declaration() && symbol.get_linkage() == Linkage::External {
                symbol.set_linkage(Linkage::LinkOnceODR);
                symbol.set_visibility(GlobalVisibility::Hidden);
            }
        }
        Ok(())
    }
}
