//! Steps through IR.

use inkwell::values::{
    AnyValueEnum, BasicValue, BasicValueEnum, CallSiteValue, FunctionValue, InstructionValue,
    PointerValue,
};

pub(super) fn calls(function: FunctionValue<'_>) -> impl Iterator<Item = InstructionValue<'_>> {
    let blocks = function.get_basic_block_iter();
    let instructions = blocks.flat_map(|block| block.get_instructions());
    instructions.filter(|&it| CallSiteValue::try_from(it).is_ok())
}

/// The function that `instruction` calls, unless it does so through a pointer.
pub(super) fn callee(instruction: InstructionValue<'_>) -> Option<FunctionValue<'_>> {
    CallSiteValue::try_from(instruction)
        .ok()?
        .get_called_fn_value()
}

/// The instructions that use `pointer`.
pub(super) fn users(pointer: PointerValue<'_>) -> impl Iterator<Item = InstructionValue<'_>> {
    let uses = std::iter::successors(pointer.get_first_use(), |it| it.get_next_use());
    uses.filter_map(|it| match it.get_user() {
        AnyValueEnum::InstructionValue(user) => Some(user),
        AnyValueEnum::PointerValue(user) => user.as_instruction(),
        AnyValueEnum::VectorValue(user) => user.as_instruction(),
        AnyValueEnum::FloatValue(user) => user.as_instruction(),
        AnyValueEnum::IntValue(user) => user.as_instruction(),
        AnyValueEnum::StructValue(user) => user.as_instruction(),
        AnyValueEnum::ArrayValue(user) => user.as_instruction(),
        _ => None,
    })
}

pub(super) fn operand(instruction: InstructionValue<'_>, index: u32) -> Option<BasicValueEnum<'_>> {
    instruction.get_operand(index)?.value()
}

pub(super) fn as_pointer(value: BasicValueEnum<'_>) -> Option<PointerValue<'_>> {
    value.try_into().ok()
}
