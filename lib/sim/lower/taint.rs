//! Following the values that come from unwritten local memory.
//!
//! Correct kernels load such values and then drop them, so only a use is a fault: a branch, an
//! address, or a store that leaves the group. Each value gets a companion, its [`Taint`], which
//! passes to memory and to other functions through the work-item's registers.
//!
//! A taint is for a whole value. Where a part is clean the whole counts as clean, so that a doubt
//! draws no report.

use std::collections::HashMap;
use std::mem::offset_of;
use std::ops::Range;

use inkwell::module::Module;

use super::driver::is_driver;
use super::function::Lowering;
use super::intrinsic::{intrinsic_name, is_hint};
use super::runtime::is_runtime;
use crate::llvm::edit::{
    Call, Editor, Function, Instruction, MemoryAccess, Opcode, Predicate, Value, edit,
};
use crate::sim::check::{ARGUMENTS_WITH_TAINT, Taint, Taints};
use crate::sim::execute::hooks;
use crate::sim::lane::Registers;
use crate::sim::operations;

// The calls that stand for these steps until the code is lowered. The first two take the offset of
// a register.
const TAKE: &str = "gcnlib.taint.take";
const PUT: &str = "gcnlib.taint.put";
const USE: &str = "gcnlib.taint.use";

const ACCESSED: usize = offset_of!(Taints, accessed);
const EXCHANGES: usize = offset_of!(Taints, exchanges);
const RETURNED: usize = offset_of!(Taints, returned);

/// The intrinsics that move values between lanes, each with the operands that are such values.
const MOVES: [(&str, Range<usize>); 8] = [
    ("amdgcn.ds.bpermute", 1..2),
    ("amdgcn.ds.permute", 1..2),
    ("amdgcn.ds.swizzle", 0..1),
    ("amdgcn.permlane16", 0..2),
    ("amdgcn.permlanex16", 0..2),
    ("amdgcn.readfirstlane", 0..1),
    ("amdgcn.readlane", 0..1),
    ("amdgcn.update.dpp", 0..2),
];

fn argument_registers() -> impl Iterator<Item = usize> {
    let first = offset_of!(Taints, arguments);
    (0..ARGUMENTS_WITH_TAINT).map(move |index| first + index * size_of::<Taint>())
}

/// A math function counts as one operation. Its own branches are no uses.
pub(super) fn is_math(name: &str) -> bool {
    name.starts_with("__ocml_")
}

pub(super) fn track(module: &mut Module) {
    edit(module, |editor| {
        for function in editor.definitions() {
            if !is_driver(function) && !is_math(&function.name()) {
                let taints = HashMap::new();
                Tracker { editor, taints }.function(function);
            }
        }
    });
}

struct Tracker<'a, 'm> {
    editor: &'a Editor<'m>,
    /// A value that has none is clean.
    taints: HashMap<Value<'m>, Value<'m>>,
}

impl<'m> Tracker<'_, 'm> {
    fn function(&mut self, function: Function<'m>) {
        let editor = self.editor;
        let instructions = function.instructions();
        editor.before(instructions[0]);
        for (param, register) in function.params().into_iter().zip(argument_registers()) {
            self.taints.insert(param, self.take(register));
        }
        let mut phis = Vec::new();
        for instruction in instructions {
            editor.before(instruction);
            let taint = match instruction.as_phi() {
                Some(phi) => {
                    let companion = editor.phi(self.clean().ty());
                    phis.push((phi, companion));
                    companion.value()
                }
                None => self.instruction(instruction),
            };
            self.taints.insert(instruction.value(), taint);
        }
        for (phi, companion) in phis {
            for (value, block) in phi.incoming() {
                companion.add_incoming(self.of(value), block);
            }
        }
    }

    /// Gives the taint of its result.
    fn instruction(&self, instruction: Instruction<'m>) -> Value<'m> {
        use Opcode::*;
        if let Some(call) = instruction.as_call() {
            return self.call(call);
        }
        if let Some(access) = instruction.as_memory_access() {
            return self.access(access);
        }
        let operands = instruction.operands();
        match (instruction.opcode(), &operands[..]) {
            (LLVMBr | LLVMSwitch, &[condition, _, ..]) => self.used(self.of(condition)),
            (LLVMRet, &[result]) => self.put(RETURNED, self.of(result)),
            (LLVMSelect, &[condition, yes, no]) => {
                let chosen = match condition.ty().lanes() {
                    None => self.editor.select(condition, self.of(yes), self.of(no)),
                    Some(_) => self.all(&[yes, no]),
                };
                return self.either(self.of(condition), chosen);
            }
            (LLVMInsertElement | LLVMInsertValue | LLVMShuffleVector, parts) => {
                return self.all(&parts[..2]);
            }
            // That is how a bit field is assigned to.
            (LLVMOr, parts) if is_masked(parts[0]) => return self.all(parts),
            _ if instruction.ty().is_void() => {}
            _ => return self.any(&operands),
        }
        self.clean()
    }

    fn access(&self, access: MemoryAccess<'m>) -> Value<'m> {
        let operands = access.operands();
        let (pointer, stored) = match access.opcode() {
            Opcode::LLVMStore => (operands[1], &operands[..1]),
            _ => (operands[0], &operands[1..]),
        };
        self.used(self.of(pointer));
        self.put(ACCESSED, self.any(stored));
        if access.is_atomic() {
            let exchanges = self.clean().ty().constant(access.exchanges().into());
            self.put(EXCHANGES, exchanges);
        }
        self.editor.after(access.instruction());
        self.take(ACCESSED)
    }

    fn call(&self, call: Call<'m>) -> Value<'m> {
        let arguments = call.arguments();
        let Some(callee) = call.callee().resolved().as_function() else {
            return self.any(&arguments);
        };
        if let Some(taint) = self.moved(callee, &arguments) {
            return taint;
        }
        if is_runtime(&callee.name()) {
            self.used(self.any(&arguments));
            return self.clean();
        }
        if callee.is_declaration() || is_math(&callee.name()) {
            // A vote depends on all lanes, of which most may be clean.
            if is_hint(callee) || (callee.is_intrinsic() && callee.is_convergent()) {
                return self.clean();
            }
            let taint = self.any(&arguments);
            if call.ty().is_void() {
                self.used(taint);
            }
            return taint;
        }
        for (argument, register) in arguments.into_iter().zip(argument_registers()) {
            self.put(register, self.of(argument));
        }
        self.editor.after(call.instruction());
        self.take(RETURNED)
    }

    /// If `callee` moves values between lanes, moves their taints in the same way.
    fn moved(&self, callee: Function<'m>, arguments: &[Value<'m>]) -> Option<Value<'m>> {
        let name = intrinsic_name(callee)?;
        let base = operations::base(&name);
        let (_, data) = MOVES.iter().find(|(known, _)| *known == base)?;
        let mut arguments = arguments.to_vec();
        for argument in &mut arguments[data.clone()] {
            *argument = self.of(*argument);
        }
        let overload = if base == name { "" } else { ".i32" };
        Some(self.step(&format!("llvm.{base}{overload}"), true, &arguments))
    }

    fn clean(&self) -> Value<'m> {
        self.editor.integer(u32::BITS).zero()
    }

    fn of(&self, value: Value<'m>) -> Value<'m> {
        self.taints.get(&value).copied().unwrap_or(self.clean())
    }

    fn is_clean(&self, taint: Value<'m>) -> Value<'m> {
        self.editor
            .compare(Predicate::LLVMIntEQ, taint, self.clean())
    }

    fn either(&self, a: Value<'m>, b: Value<'m>) -> Value<'m> {
        match self.clean() {
            clean if a == clean => b,
            clean if b == clean => a,
            _ => self.editor.select(self.is_clean(a), b, a),
        }
    }

    /// The taint of what is computed from `values`.
    fn any(&self, values: &[Value<'m>]) -> Value<'m> {
        let taints = values.iter().map(|&value| self.of(value));
        taints.fold(self.clean(), |a, b| self.either(a, b))
    }

    /// The taint of what is put together from `parts`.
    fn all(&self, parts: &[Value<'m>]) -> Value<'m> {
        let parts = parts.iter().filter(|part| !part.is_undefined());
        let both = |a, b| self.editor.select(self.is_clean(a), a, b);
        let taint = parts.map(|&part| self.of(part)).reduce(both);
        taint.unwrap_or(self.clean())
    }

    fn step(&self, name: &str, gives_taint: bool, args: &[Value<'m>]) -> Value<'m> {
        let editor = self.editor;
        let result = if gives_taint {
            self.clean().ty()
        } else {
            editor.void()
        };
        let params: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
        let placeholder = editor.declare(name, result, &params).value();
        editor.call(placeholder, result, args).value()
    }

    fn offset(&self, register: usize) -> Value<'m> {
        let offset = offset_of!(Registers, taints) + register;
        self.editor.integer(64).constant(offset as u64)
    }

    /// Leaves the register clean.
    fn take(&self, register: usize) -> Value<'m> {
        self.step(TAKE, true, &[self.offset(register)])
    }

    fn put(&self, register: usize, taint: Value<'m>) {
        self.step(PUT, false, &[self.offset(register), taint]);
    }

    fn used(&self, taint: Value<'m>) {
        if taint != self.clean() {
            self.step(USE, false, &[taint]);
        }
    }
}

fn is_masked(value: Value) -> bool {
    let instruction = value.as_instruction();
    instruction.is_some_and(|it| it.opcode() == Opcode::LLVMAnd && it.operand(1).is_constant())
}

pub(super) fn is_step(callee: Function) -> bool {
    [TAKE, PUT, USE].contains(&callee.name().as_str())
}

impl<'m> Lowering<'_, 'm> {
    pub(super) fn taint_step(&mut self, call: Call<'m>, callee: Function<'m>) {
        let editor = self.editor;
        let first = call.operand(0);
        match callee.name().as_str() {
            TAKE => {
                let register = self.register(first);
                let taint = editor.load(call.ty(), register);
                editor.store(call.ty().zero(), register);
                return editor.replace(call.instruction(), taint);
            }
            PUT => editor.store(call.operand(1), self.register(first)),
            _ => _ = self.hook(hooks::use_value as _, editor.void(), &[first]),
        }
        editor.erase(call.instruction());
    }
}
