//! LLVM 22's x86 back end turns a chain of lane moves into shuffles, and for some chains never ends.
//! A `freeze` between each lane's source and its destination hides the chain.

use inkwell::module::Module;

use crate::llvm::edit::{Function, Opcode, edit};

pub(super) fn hide(module: &mut Module) {
    edit(module, |editor| {
        let instructions = editor.definitions().into_iter();
        for insert in instructions.flat_map(Function::instructions) {
            if insert.opcode() == Opcode::LLVMInsertElement
                && let Some(lane) = insert.operand(1).as_instruction()
                && lane.opcode() == Opcode::LLVMExtractElement
            {
                editor.before(insert);
                insert.set_operand(1, editor.freeze(lane.value()));
            }
        }
    });
}
