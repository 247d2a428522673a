//! Arrays and structures that hold local or private pointers. Those have 4 bytes on the GPU and 8 on
//! the host, so an address within one is computed with a twin type that has integers in their place.

use inkwell::module::Module;

use crate::llvm::edit::{Editor, Function, Opcode, Scalar, Type, Value, edit};
use crate::target::Space;

/// Whether `ty` is a pointer that has 32 bits in the GPU's memory, or a vector of them.
pub(super) fn is_narrow(ty: Type) -> bool {
    [Space::Local, Space::Private]
        .iter()
        .any(|&space| ty.scalar() == Scalar::Pointer(space as u32))
}

fn twin<'m>(editor: &Editor<'m>, ty: Type<'m>) -> Type<'m> {
    if is_narrow(ty) {
        ty.with_lane(editor.integer(32))
    } else {
        ty.map_members(|member| twin(editor, member))
    }
}

pub(super) fn follow_gpu(module: &mut Module) {
    edit(module, |editor| {
        let instructions = editor.definitions().into_iter();
        for instruction in instructions.flat_map(Function::instructions) {
            editor.before(instruction);
            for (index, operand) in instruction.numbered_operands() {
                if operand.is_constant_expression() {
                    instruction.set_operand(index, constant(editor, operand));
                }
            }
            if let Some(indexed) = instruction.indexed_type()
                && twin(editor, indexed) != indexed
            {
                let address = editor.index(twin(editor, indexed), &instruction.operands());
                editor.replace(instruction, address);
            }
        }
    });
}

/// The same for an address within a variable.
fn constant<'m>(editor: &Editor<'m>, value: Value<'m>) -> Value<'m> {
    if let Some(pointer) = value.as_constant_space_cast() {
        return editor.cast(
            Opcode::LLVMAddrSpaceCast,
            constant(editor, pointer),
            value.ty(),
        );
    }
    match value.as_constant_address() {
        Some((indexed, mut operands)) => {
            operands[0] = constant(editor, operands[0]);
            editor.index(twin(editor, indexed), &operands)
        }
        None => value,
    }
}
