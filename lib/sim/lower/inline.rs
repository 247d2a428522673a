//! Inlining small functions into kernels. A call of `get_global_id` or `barrier` would otherwise take
//! longer than most work-items' own code.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::module::Module;
use inkwell::values::FunctionValue;

use super::driver::is_driver;
use super::runtime::is_runtime;
use super::settle;
use super::taint::is_math;
use crate::llvm;
use crate::llvm::edit::{Call, Function, edit};

/// Enough for a query about the grid, with its arms for all three axes.
const MOST_INSTRUCTIONS: usize = 80;

fn is_wanted(function: FunctionValue) -> bool {
    let name = llvm::name(function.as_global_value());
    let blocks = function.get_basic_block_iter();
    let instructions = blocks.flat_map(|block| block.get_instructions());
    let forbids = Attribute::get_named_enum_kind_id("noinline");
    // Later steps know these two kinds of function by their names.
    (1..=MOST_INSTRUCTIONS).contains(&instructions.count())
        && !is_runtime(&name)
        && !is_math(&name)
        && function
            .get_enum_attribute(AttributeLoc::Function, forbids)
            .is_none()
}

/// Nothing is inlined into a driver, whose own code is the host's.
pub(super) fn small_functions(module: &mut Module) {
    let kind = Attribute::get_named_enum_kind_id("alwaysinline");
    let always = module.get_context().create_enum_attribute(kind, 0);
    for function in module.get_functions() {
        if is_wanted(function) {
            function.add_attribute(AttributeLoc::Function, always);
        } else {
            function.remove_enum_attribute(AttributeLoc::Function, kind);
        }
    }
    edit(module, |editor| {
        let drivers = editor.definitions().into_iter().filter(|&it| is_driver(it));
        drivers
            .flat_map(Function::calls)
            .for_each(Call::forbid_inlining);
    });
    llvm::run_passes(module, &format!("always-inline,{}", settle::PASSES));
}
