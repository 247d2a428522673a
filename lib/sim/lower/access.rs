//! Memory. Pointers hold the GPU's addresses, and each access asks for the host's.

use super::function::Lowering;
use super::layout::is_narrow;
use crate::llvm::edit::{Function, Instruction, MemoryAccess, Opcode, Passing, Scalar, Type};
use crate::sim::check::Manner;
use crate::sim::execute::{Claim, hooks};
use crate::sim::operations::Operation;
use crate::sim::{Access, Fault};
use crate::target::Space;

fn manner(access: MemoryAccess, is_first_read: bool) -> Manner {
    if access.releases() {
        Manner::Releasing
    } else if access.is_atomic() || is_first_read {
        Manner::Atomic
    } else {
        Manner::Plain
    }
}

impl<'m> Lowering<'_, 'm> {
    /// Makes `function` copy the arguments that it takes by value, and give up its private
    /// variables when it returns.
    pub(super) fn begin_private_variables(
        &mut self,
        function: Function<'m>,
        instructions: &[Instruction<'m>],
    ) {
        let editor = self.editor;
        let with = |opcode| instructions.iter().filter(move |it| it.opcode() == opcode);
        let params = function.params();
        let copied = |index| Some((index, function.passed_in_memory(index, Passing::ByValue)?));
        let copies: Vec<_> = (0..params.len()).filter_map(copied).collect();
        if copies.is_empty() && with(Opcode::LLVMAlloca).next().is_none() {
            return;
        }
        let count = self.hook(hooks::reserved as _, editor.integer(64), &[]);
        for (index, ty) in copies {
            let param = params[index];
            let size = self.word(ty.allocated_size(self.gpu_layout) as usize);
            let copy = self.hook(hooks::reserve_copy as _, param.ty(), &[param, size]);
            editor.interpose(param, copy, 1);
            function.stop_passing(index, Passing::ByValue);
        }
        for &exit in with(Opcode::LLVMRet) {
            editor.before(exit);
            self.hook(hooks::release as _, editor.void(), &[count.value()]);
        }
    }

    pub(super) fn private_variable(&mut self, alloca: Instruction<'m>, element: Type<'m>) {
        let editor = self.editor;
        let count = alloca.operand(0);
        let resize = if count.ty().integer_bits() > Some(64) {
            Opcode::LLVMTrunc
        } else {
            Opcode::LLVMZExt
        };
        let count = editor.cast(resize, count, editor.integer(64));
        let each = self.word(element.allocated_size(self.gpu_layout) as usize);
        let size = editor.binary(Opcode::LLVMMul, count, each);
        let address = self.hook(hooks::reserve as _, alloca.ty(), &[size]);
        editor.replace(alloca, address.value());
    }

    pub(super) fn access(&mut self, access: MemoryAccess<'m>) {
        let editor = self.editor;
        let instruction = access.instruction();
        let (kind, pointer_index, ty) = match access.opcode() {
            Opcode::LLVMLoad => (Access::Read, 0, access.ty()),
            Opcode::LLVMStore => (Access::Write, 1, access.operand(0).ty()),
            _ => (Access::Update, 0, access.operand(1).ty()),
        };
        let size = ty.stored_size(self.gpu_layout);
        let narrow = is_narrow(ty) && kind != Access::Update;
        if !narrow && size != ty.stored_size(self.host_layout) {
            let fault = Fault::no_model("this access to local or private pointers has no model");
            return self.refuse(instruction, fault);
        }
        let pointer = access.operand(pointer_index);
        let Scalar::Pointer(space) = pointer.ty().scalar() else {
            unreachable!("the verifier saw a pointer")
        };
        // No other work-item can change private memory.
        if (access.is_atomic() || access.is_volatile()) && space != Space::Private as u32 {
            self.body.traits.groups_meet |= !is_narrow(pointer.ty());
            self.perform(if access.is_atomic() {
                Operation::Poll
            } else {
                Operation::Volatile
            });
        }
        let claim = Claim {
            alignment: access.alignment(),
            space: space.try_into().unwrap_or(u16::MAX),
            access: kind,
            manner: manner(access, self.body.first_reads.contains(&instruction)),
        };
        let args = [
            pointer,
            editor.integer(32).constant(size),
            editor.integer(64).constant(claim.to_bits()),
        ];
        let hook = claim.hook(!self.options.checks.is_empty());
        let host = self.hook(hook, editor.pointer(), &args).value();
        let bits = ty.with_lane(editor.integer(32));
        match kind {
            Access::Read if narrow => {
                let loaded = editor.cast(Opcode::LLVMIntToPtr, editor.load(bits, host), ty);
                editor.replace(instruction, loaded);
            }
            Access::Write if narrow => {
                editor.store(
                    editor.cast(Opcode::LLVMPtrToInt, access.operand(0), bits),
                    host,
                );
                editor.erase(instruction);
            }
            _ => {
                access.set_operand(pointer_index, host);
                if !access.is_atomic() {
                    access.unalign();
                }
            }
        }
    }
}
