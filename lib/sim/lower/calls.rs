//! Calls: of intrinsics, of inline assembly, and of other functions.

use super::function::Lowering;
use super::indirect::WILD_CALL;
use super::intrinsic::{Treatment, intrinsic_name, treatment};
use super::marks::{is_mark, lower_mark};
use super::runtime::{ALLOCATE, FREE, is_runtime};
use super::taint;
use super::undefined::{self, UNREACHABLE};
use crate::llvm::edit::{Call, Function, Scalar};
use crate::sim::Fault;
use crate::sim::execute::{Traits, hooks};
use crate::sim::operations::{self, Care};

impl<'m> Lowering<'_, 'm> {
    pub(super) fn call(&mut self, call: Call<'m>) {
        let callee = call.callee().resolved();
        if let Some(text) = callee.as_assembly() {
            return self.assembly(call, &text);
        }
        let callee = callee.as_function().expect("all calls have become direct");
        if let Some(name) = intrinsic_name(callee) {
            self.intrinsic(call, &name);
        } else if self.options.coverage.is_some() && is_mark(call) {
            lower_mark(self.editor, call);
        } else if taint::is_step(callee) {
            self.taint_step(call, callee);
        } else if callee.is_declaration() {
            let fault = match callee.name().as_str() {
                UNREACHABLE => undefined::reached(),
                WILD_CALL => {
                    Fault::illegal("it calls through a pointer to no function of that type")
                }
                name => Fault::illegal(format!("no linked file defines the function {name}")),
            };
            self.refuse(call.instruction(), fault);
        } else {
            self.call_of_definition(call, callee);
        }
    }

    fn call_of_definition(&mut self, call: Call<'m>, callee: Function<'m>) {
        let editor = self.editor;
        let traits = self.function(callee);
        editor.before(call.instruction());
        self.note_line();
        if traits.is_none() {
            self.recurses = true;
            self.hook(hooks::check_stack as _, editor.void(), &[]);
        }
        let traits = traits.unwrap_or(Traits::ANY);
        self.body.traits |= traits;
        self.watch_runtime(call, callee);
        if traits.waits {
            editor.before(call.instruction());
            let position = editor.integer(32).zero();
            let enter = self.hook(hooks::enter as _, editor.void(), &[position]);
            self.body.waits.push(enter);
            editor.after(call.instruction());
            self.hook(hooks::leave as _, editor.void(), &[]);
        }
    }

    /// Hides a call of the runtime from the observers, but tells them of the blocks that come from the
    /// device heap and go back to it.
    fn watch_runtime(&mut self, call: Call<'m>, callee: Function<'m>) {
        let editor = self.editor;
        let word = editor.integer(64);
        let none = word.zero();
        let (freed, allocated) = match (callee.name().as_str(), &call.arguments()[..]) {
            (ALLOCATE, &[size]) if [size.ty(), call.ty()] == [word; 2] => {
                (none, [call.value(), size])
            }
            (FREE, &[block]) if block.ty() == word => (block, [none; 2]),
            (name, _) if is_runtime(name) => (none, [none; 2]),
            _ => return,
        };
        self.hook(hooks::enter_runtime as _, editor.void(), &[freed]);
        editor.after(call.instruction());
        self.hook(hooks::leave_runtime as _, editor.void(), &allocated);
    }

    /// Empty assembly is a barrier to the optimiser, and passes its operand on.
    fn assembly(&mut self, call: Call<'m>, text: &str) {
        let first = call.arguments().first().copied();
        let passed = first.filter(|operand| operand.ty() == call.ty());
        let call = call.instruction();
        match (text.trim(), passed) {
            ("", Some(operand)) => self.editor.replace(call, operand),
            ("", None) if call.ty().is_void() => self.editor.erase(call),
            (text, _) => match text.strip_prefix(".error ") {
                Some(message) => self.refuse(call, Fault::illegal(message.trim_matches('"'))),
                None => self.refuse(
                    call,
                    Fault::no_model(format!("the inline assembly '{text}' has no model")),
                ),
            },
        }
    }

    /// `name` is what follows `llvm.`.
    fn intrinsic(&mut self, call: Call<'m>, name: &str) {
        let instruction = call.instruction();
        let care = Care::of(call.is_approximate(), call.allowed_error());
        match treatment(name, call.ty().scalar(), care, self.options.target.gpu) {
            None => self.refuse(
                instruction,
                Fault::no_model(format!("llvm.{name} has no model")),
            ),
            Some(Treatment::Hint) => self.discard(instruction),
            Some(Treatment::Portable) => {}
            Some(Treatment::Exact) => self.flush_around(instruction),
            Some(Treatment::Rewritten(rewrite)) => self.rewrite(call, rewrite),
            Some(Treatment::Expanded(operation)) => {
                let name = format!("llvm.{}", operations::base(name));
                self.replace(instruction, &name, operation, &call.arguments());
            }
            Some(Treatment::Hook(hook)) => {
                let hook = self.hook(hook, call.ty(), &call.arguments());
                self.editor.replace(instruction, hook.value());
            }
            Some(Treatment::Register(offset)) => {
                let value = self
                    .editor
                    .load(call.ty(), self.register(self.word(offset)));
                self.editor.replace(instruction, value);
            }
            Some(Treatment::Modelled(operation)) => {
                self.body.traits.groups_meet |= operations::uses_hardware(name);
                // A model reads only numbers, pointers and aggregates.
                let mut operands = call.arguments();
                operands
                    .retain(|it| it.ty().scalar() != Scalar::Other || it.ty().members().is_some());
                self.replace(instruction, &format!("llvm.{name}"), operation, &operands);
            }
        }
    }
}
