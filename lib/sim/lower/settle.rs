//! What clang does after linking: the control constants fold, and what nothing reaches is dropped.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::module::{Linkage, Module};

use crate::llvm::edit::{Call, Function, Opcode, Passing, Value, edit};
use crate::llvm::{self, host};
use crate::sim::options::Folding;

/// Attributes that mean nothing on the host.
const GPU_ATTRIBUTES: [&str; 3] = [
    "target-cpu",
    "target-features",
    "amdgpu-flat-work-group-size",
];

/// `optnone` would keep variables in memory, and `memory` would let a call be deleted unrun.
const HINDRANCES: [&str; 2] = ["optnone", "memory"];

const C_CONVENTION: u32 = 0;
const KERNEL_CONVENTION: u32 = 91;

/// None of these passes knows a function by its name, or moves code across a branch.
pub(super) const PASSES: &str =
    "function(sroa<preserve-cfg>,sccp,simplifycfg<no-speculate-blocks>),globaldce";

pub(super) fn is_kernel(module: &Module, name: &str) -> bool {
    let function = module.get_function(name);
    function.is_some_and(|it| it.get_call_conventions() == KERNEL_CONVENTION)
}

/// Leaves nothing visible from outside.
pub(super) fn internalise(module: &mut Module) {
    llvm::remove_unused_variables(module, |variable| llvm::name(variable).starts_with("llvm."));
    for symbol in llvm::symbols(module) {
        if !symbol.is_declaration() {
            host::make_plain(symbol, Linkage::Internal);
        }
    }
    for function in module.get_functions() {
        if function.as_global_value().is_declaration() {
            continue;
        }
        function.set_call_conventions(C_CONVENTION);
        llvm::remove_string_attributes(function, |key| GPU_ATTRIBUTES.contains(&key));
        for kind in HINDRANCES.map(Attribute::get_named_enum_kind_id) {
            function.remove_enum_attribute(AttributeLoc::Function, kind);
        }
    }
}

fn asks_if_constant(call: Call) -> bool {
    call.callee().as_function().is_some_and(|callee| {
        callee.is_intrinsic() && callee.name().starts_with("llvm.is.constant.")
    })
}

/// Whether the control constants alone decide `value`.
pub(super) fn is_settled(value: Value) -> bool {
    use Opcode::*;
    let Some(instruction) = value.as_instruction() else {
        return value.is_constant();
    };
    if let Some(call) = instruction.as_call() {
        return asks_if_constant(call) && is_settled(call.operand(0));
    }
    match instruction.opcode() {
        LLVMLoad => {
            let source = instruction.operand(0);
            source.is_variable() && source.name().starts_with("__oclc_")
        }
        LLVMICmp | LLVMAnd | LLVMOr | LLVMXor | LLVMAdd | LLVMSub | LLVMZExt | LLVMTrunc
        | LLVMSelect => instruction.operands().into_iter().all(is_settled),
        _ => false,
    }
}

/// Answers each `llvm.is.constant`, and removes the code that is then dead.
pub(super) fn fold(module: &mut Module, folding: Folding) {
    edit(module, |editor| {
        for call in editor.definitions().into_iter().flat_map(Function::calls) {
            call.use_c_convention();
            // The callee makes its own copy.
            call.stop_passing(Passing::ByValue);
            if asks_if_constant(call) {
                let is_known = match folding {
                    Folding::Nothing => false,
                    Folding::Controls => is_settled(call.operand(0)),
                    Folding::Everything => true,
                };
                editor.replace(call.instruction(), call.ty().constant(is_known.into()));
            }
        }
    });
    llvm::run_passes(module, PASSES);
}
