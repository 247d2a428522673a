//! What LLVM leaves undefined and a kernel's author should hear of. The passes that tidy the code would
//! drop it, with the branch that leads there, and might leave a function with no way out.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::module::Module;

use crate::llvm::edit::{Editor, Function, Instruction, Opcode, Scalar, Type, Value, edit};
use crate::sim::Fault;
use crate::sim::device::GARBAGE;

/// The call that stands before each `unreachable`. It is never defined.
pub(super) const UNREACHABLE: &str = "gcnlib.unreachable";

/// With these, a call whose function comes to no end would count as one that is never made.
const PROMISES: [&str; 3] = ["willreturn", "noreturn", "mustprogress"];

pub(super) fn reached() -> Fault {
    Fault::illegal(
        "it reached code that was marked unreachable, as an optimiser does where the source has \
         undefined behaviour",
    )
}

pub(super) fn keep(module: &mut Module) {
    let kind = Attribute::get_named_enum_kind_id("null_pointer_is_valid");
    let null_is_valid = module.get_context().create_enum_attribute(kind, 0);
    for function in module.get_functions() {
        if function.get_intrinsic_id() == 0 {
            function.add_attribute(AttributeLoc::Function, null_is_valid);
            for kind in PROMISES.map(Attribute::get_named_enum_kind_id) {
                function.remove_enum_attribute(AttributeLoc::Function, kind);
            }
        }
    }
    edit(module, |editor| {
        let instructions = editor.definitions().into_iter();
        for instruction in instructions.flat_map(Function::instructions) {
            if let Some(call) = instruction.as_call() {
                PROMISES
                    .into_iter()
                    .for_each(|it| call.remove_attribute(it));
            } else if instruction.opcode() == Opcode::LLVMUnreachable {
                editor.before(instruction);
                let fault = editor.declare(UNREACHABLE, editor.void(), &[]);
                editor.call(fault.value(), editor.void(), &[]);
            } else if let Some(ty) = instruction.allocated_type()
                && instruction.operand(0).is_one()
                && let Some(garbage) = garbage(editor, ty, instruction)
            {
                editor.store(garbage, instruction.value());
            }
        }
    });
}

/// The first value of the variable that `alloca` makes, if that is a number, a vector or a pointer. In
/// a register it would otherwise begin as `undef`. The editor then stands after `alloca`.
fn garbage<'m>(editor: &Editor<'m>, ty: Type<'m>, alloca: Instruction<'m>) -> Option<Value<'m>> {
    let word = u64::from_ne_bytes([GARBAGE; 8]);
    editor.after(alloca);
    if let Scalar::Pointer(_) = ty.scalar() {
        return Some(ty.constant(word));
    }
    let bits = ty.integer_bits().or(ty.float_bits())?;
    let integer = ty.with_lane(editor.integer(bits));
    let value = integer.constant(word >> u64::BITS.checked_sub(bits)?);
    Some(editor.cast(Opcode::LLVMBitCast, value, ty))
}
