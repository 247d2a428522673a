//! The only inline assembly: an error for the assembler, and empty barriers to the optimiser.

use inkwell::attributes::{Attribute, AttributeLoc};

use super::call::{call, function_type};
use super::control::select;
use super::ty::{Ty, U32, VOID};
use super::val::Val;

#[derive(PartialEq)]
enum Effects {
    None,
    Unknown,
}

fn inline_assembly(
    text: &str,
    constraints: &str,
    effects: Effects,
    result: Ty,
    args: &[Val],
) -> Val {
    call(result, args, |s, values| {
        let params: Vec<_> = args
            .iter()
            .map(|arg| arg.ty.llvm(s.context).into())
            .collect();
        let ty = function_type(s.context, &params, result);
        let has_effects = effects == Effects::Unknown;
        let assembly = s.context.create_inline_asm(
            ty,
            text.into(),
            constraints.into(),
            has_effects,
            false,
            None,
            false,
        );
        let site = s
            .builder
            .build_indirect_call(ty, assembly, values, "")
            .unwrap();
        if effects == Effects::None {
            for name in ["memory", "nounwind", "willreturn"] {
                // The value 0 makes `memory` say "none".
                let kind = Attribute::get_named_enum_kind_id(name);
                site.add_attribute(
                    AttributeLoc::Function,
                    s.context.create_enum_attribute(kind, 0),
                );
            }
        }
        site
    })
}

/// Makes any kernel that reaches this point fail to compile with `message`, and stands in for a
/// `result`.
///
/// Callers may have been declared pure, so the result must come from the error or the optimiser
/// would drop it.
pub(crate) fn refuse(message: &str, result: Ty) -> Val {
    let text = format!(".error \"{message}\"");
    if result == VOID {
        return inline_assembly(&text, "", Effects::Unknown, VOID, &[]);
    }
    let word = inline_assembly(&text, "=v", Effects::Unknown, U32, &[]);
    let lane = word
        .cast(result.scalar().unsigned())
        .bitcast(result.scalar());
    lane.splat(result.lanes())
}

impl Val {
    /// The same value, which all lanes must share, in scalar registers and hidden from the
    /// optimiser.
    pub(crate) fn pinned_to_scalar_registers(self) -> Val {
        inline_assembly("", "=s,0", Effects::None, self.ty, &[self])
    }

    /// The same value, in vector registers and hidden from the optimiser.
    pub(crate) fn pinned_to_vector_registers(self) -> Val {
        inline_assembly("", "=v,0", Effects::None, self.ty, &[self])
    }

    /// The same value, which is not ready before `earlier` is. A constant stays one.
    ///
    /// The back end interleaves chains of arithmetic that do not depend on each other, and then
    /// needs the registers of all at once. This puts one chain behind another. It costs a move if
    /// the old value is used later.
    pub(crate) fn after(self, earlier: Val) -> Val {
        let held = inline_assembly("", "=v,0,v", Effects::None, self.ty, &[self, earlier]);
        select(self.is_constant(), self, held)
    }
}
