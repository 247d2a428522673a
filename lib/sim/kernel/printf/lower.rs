//! Making the calls of `printf` fit for the model.

use inkwell::builder::BuilderError;
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetData;
use inkwell::types::{AnyType, BasicMetadataTypeEnum, BasicType, BasicTypeEnum};
use inkwell::values::{
    AnyValueEnum, BasicMetadataValueEnum, BasicValue, BasicValueEnum, CallSiteValue, FunctionValue,
    InstructionOpcode, InstructionValue,
};
use inkwell::{AddressSpace, IntPredicate};

use super::{OWN_RECORD, WORD};
use crate::target::Space;

/// The library's function that grants a record its bytes.
const ALLOC: &str = "__printf_alloc";

/// Makes each call of `printf` write a record, and mends the records that clang has made.
pub(in crate::sim::kernel) fn lower(module: &Module) -> Result<(), String> {
    for call in calls_of(module, ALLOC) {
        align_to_words(call);
    }
    for call in calls_of(module, "printf") {
        if call.get_type() != module.get_context().i32_type().as_any_type_enum() {
            return Err("printf is declared with another result than an int".into());
        }
        replace(module, call).map_err(|error| format!("a call of printf: {error}"))?;
    }
    Ok(())
}

/// The calls of `name`, unless the module has its own function of that name.
fn calls_of<'c>(module: &Module<'c>, name: &str) -> Vec<InstructionValue<'c>> {
    let callee = module.get_function(name);
    let Some(callee) = callee.filter(|callee| callee.count_basic_blocks() == 0) else {
        return Vec::new();
    };
    let is_call = |instruction: &InstructionValue<'c>| {
        CallSiteValue::try_from(*instruction)
            .is_ok_and(|call| call.get_called_fn_value() == Some(callee))
    };
    let blocks = module.get_functions().flat_map(|it| it.get_basic_blocks());
    let instructions = blocks.flat_map(|block| block.get_instructions());
    instructions.filter(is_call).collect()
}

/// Clang packs a record's values by words, but claims for each store the alignment of its type.
fn align_to_words(pointer: InstructionValue) {
    let uses = std::iter::successors(pointer.get_first_use(), |it| it.get_next_use());
    for user in uses.map(|it| it.get_user()) {
        let user = match user {
            AnyValueEnum::InstructionValue(instruction) => Some(instruction),
            AnyValueEnum::PointerValue(pointer) => pointer.as_instruction(),
            _ => None,
        };
        match user.map(|user| (user.get_opcode(), user)) {
            Some((InstructionOpcode::Store, store)) => {
                store.set_alignment(WORD as u32).expect("it is a store");
            }
            Some((InstructionOpcode::GetElementPtr | InstructionOpcode::BitCast, derived)) => {
                align_to_words(derived);
            }
            _ => {}
        }
    }
}

fn replace<'c>(module: &Module<'c>, call: InstructionValue<'c>) -> Result<(), BuilderError> {
    // The last operand is the callee.
    let operands = (0..call.get_num_operands() - 1).filter_map(|index| call.get_operand(index));
    let arguments: Vec<BasicValueEnum> = operands.filter_map(|it| it.value()).collect();
    let types: Vec<_> = arguments.iter().map(BasicValueEnum::get_type).collect();
    let writer = writer(module, &types)?;
    let builder = module.get_context().create_builder();
    builder.position_before(&call);
    let arguments: Vec<BasicMetadataValueEnum> = arguments.into_iter().map(Into::into).collect();
    let result = builder
        .build_call(writer, &arguments, "")?
        .try_as_basic_value();
    let result = result.basic().and_then(|it| it.as_instruction_value());
    let result = result.expect("a writer has a result");
    call.replace_all_uses_with(&result);
    call.erase_from_basic_block();
    Ok(())
}

/// A function that writes its arguments as a record. It gives 0, or -1 if the buffer is full.
fn writer<'c>(
    module: &Module<'c>,
    types: &[BasicTypeEnum<'c>],
) -> Result<FunctionValue<'c>, BuilderError> {
    let context = module.get_context();
    let int = context.i32_type();
    let word = |value: u64| int.const_int(value, false);
    let params: Vec<BasicMetadataTypeEnum> = types.iter().map(|&ty| ty.into()).collect();
    let ty = int.fn_type(&params, false);
    let function = module.add_function("__gcnlib_printf", ty, Some(Linkage::Internal));

    let layout = TargetData::create(&module.get_data_layout().as_str().to_string_lossy());
    let mut fields: Vec<BasicValueEnum> = vec![
        word(OWN_RECORD.into()).into(),
        word(types.len() as u64).into(),
    ];
    for value in function.get_param_iter() {
        fields.extend([word(layout.get_abi_size(&value.get_type())).into(), value]);
    }
    // In a packed structure, each of these arrays of words follows the one before.
    let room = |field: &BasicValueEnum| {
        let words = layout.get_abi_size(&field.get_type()).div_ceil(WORD as u64);
        int.array_type(words as u32).as_basic_type_enum()
    };
    let record = context.struct_type(&Vec::from_iter(fields.iter().map(room)), true);

    let global = context.ptr_type(AddressSpace::from(Space::Global as u16));
    let alloc_type = global.fn_type(&[int.into()], false);
    let alloc = (module.get_function(ALLOC))
        .unwrap_or_else(|| module.add_function(ALLOC, alloc_type, None))
        .as_global_value()
        .as_pointer_value();
    let [entry, granted, refused] = [(); 3].map(|()| context.append_basic_block(function, ""));
    let builder = context.create_builder();
    builder.position_at_end(entry);
    let bytes = word(layout.get_abi_size(&record));
    let start = builder.build_indirect_call(alloc_type, alloc, &[bytes.into()], "")?;
    let start = start
        .try_as_basic_value()
        .unwrap_basic()
        .into_pointer_value();
    let is_null = builder.build_int_compare(IntPredicate::EQ, start, global.const_null(), "")?;
    builder.build_conditional_branch(is_null, refused, granted)?;

    builder.position_at_end(granted);
    for (index, field) in (0..).zip(fields) {
        let place = builder.build_struct_gep(record, start, index, "")?;
        let store = builder.build_store(place, field)?;
        store.set_alignment(WORD as u32).expect("it is a store");
    }
    builder.build_return(Some(&word(0)))?;
    builder.position_at_end(refused);
    builder.build_return(Some(&int.const_all_ones()))?;
    Ok(function)
}
