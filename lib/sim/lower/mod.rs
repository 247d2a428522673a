//! Rewrites linked amdgcn IR so that this machine runs it as a GPU would.

mod access;
mod arithmetic;
mod bfloat;
mod blocks;
mod calls;
mod driver;
mod fences;
mod function;
mod fusion;
mod indirect;
mod inline;
mod intrinsic;
mod layout;
mod lines;
mod marks;
mod order;
mod retries;
mod runtime;
mod settle;
mod shuffles;
mod taint;
mod undefined;
mod variables;
mod waits;

use std::collections::HashMap;

use inkwell::module::Module;
use inkwell::targets::{TargetData, TargetMachine};

pub(super) use blocks::{Block, Handle, find_blocks};
pub(super) use driver::{Parameter, Signature, callables, driver_name};
pub(super) use intrinsic::has_model;
pub use marks::{Mark, Place};
pub(super) use marks::{Recorder, marks_in};
pub(super) use variables::{Variables, static_name};

use super::Check;
use super::execute::{Code, Traits};
use super::options::Options;
use crate::llvm::edit::edit;
use function::Lowering;

/// What the program needs to know about the rewritten module.
pub(super) struct Lowered {
    /// One for each of the names that were asked for.
    pub signatures: Vec<Signature>,
    /// Its frames are not known before it is compiled.
    pub code: Code,
    /// Those of each driver, by its name.
    pub traits: HashMap<String, Traits>,
    pub variables: Variables,
    pub coverage: Option<Recorder>,
}

/// Gives each of the functions `names` a driver, and rewrites for `host` all that those reach.
pub(super) fn lower(
    options: &Options,
    module: &mut Module,
    names: &[String],
    host: &TargetMachine,
) -> Result<Lowered, String> {
    let gpu_layout = TargetData::create(&module.get_data_layout().as_str().to_string_lossy());
    let host_layout = host.get_target_data();
    let has_kernel = names.iter().any(|name| settle::is_kernel(module, name));
    settle::internalise(module);
    let signatures = edit(module, |editor| {
        driver::define_all(editor, &gpu_layout, &host_layout, names)
    })?;
    let coverage = options.coverage.as_ref();
    let coverage = coverage.map(|file| edit(module, |editor| Recorder::insert(editor, file)));
    undefined::keep(module);
    settle::fold(module, options.folding);
    // Fusing would see through the calls that this removes, which is for the caller to choose.
    if has_kernel && !options.fuses {
        inline::small_functions(module);
    }
    indirect::make_direct(module);

    module.set_triple(&host.get_triple());
    module.set_data_layout(&host_layout.get_data_layout());
    if options.fuses {
        fusion::fuse(module, options);
    }
    if options.checks.contains(&Check::UnwrittenLocalMemory) {
        taint::track(module);
    }
    layout::follow_gpu(module);
    let variables = variables::place(module, &gpu_layout, &host_layout)?;
    let (code, traits) = edit(module, |editor| {
        Lowering::new(editor, options, &gpu_layout, &host_layout).all_functions()
    });
    indirect::forget_undefined(module);
    shuffles::hide(module);
    bfloat::define_rounding(module);
    module.strip_debug_info();
    Ok(Lowered {
        signatures,
        code,
        traits,
        variables,
        coverage,
    })
}
