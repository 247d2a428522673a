//! The walk through each function, and the ways in which an instruction becomes a call of a model.

use std::collections::{HashMap, HashSet};
use std::mem::{offset_of, take};

use inkwell::targets::TargetData;

use super::driver::{self, is_driver};
use super::lines::Lines;
use super::marks::{is_mark, lower_mark};
use super::{fences, retries, undefined};
use crate::llvm::edit::{Call, Editor, Function, Instruction, Opcode, Type, Value};
use crate::sim::execute::{Code, Traits, hooks};
use crate::sim::lane::Registers;
use crate::sim::operations::{Operation, Site};
use crate::sim::options::Options;
use crate::sim::{Check, Fault};

/// The least size of a frame, so that most functions need only one.
const SMALLEST_FRAME: usize = 64;

pub(super) struct Lowering<'a, 'm> {
    pub editor: &'a Editor<'m>,
    pub options: &'a Options,
    pub gpu_layout: &'a TargetData,
    pub host_layout: &'a TargetData,
    pub body: Body<'m>,
    pub recurses: bool,
    sites: Vec<Site>,
    lines: Lines,
    /// `None` for a function that has been begun. A call of it that is met now is recursive.
    traits: HashMap<Function<'m>, Option<Traits>>,
}

/// The state of the function that is being lowered.
#[derive(Default)]
pub(super) struct Body<'m> {
    pub traits: Traits,
    /// The hooks that take a position, as their last argument, once the function's order is known.
    pub waits: Vec<Call<'m>>,
    /// Those of them that are barriers.
    pub barriers: HashSet<Call<'m>>,
    /// Memory through which operands pass to the models, and its size.
    frame: Option<(Value<'m>, usize)>,
    /// The coroutine that runs it, and the address of the work-item's registers.
    running: Option<[Value<'m>; 2]>,
    /// The instruction that is being lowered, until its line has been noted.
    unnoted: Option<Instruction<'m>>,
    needless_fences: HashSet<Instruction<'m>>,
    /// The loads that count as atomic, though they are not.
    pub first_reads: HashSet<Instruction<'m>>,
}

impl<'a, 'm> Lowering<'a, 'm> {
    pub fn new(
        editor: &'a Editor<'m>,
        options: &'a Options,
        gpu_layout: &'a TargetData,
        host_layout: &'a TargetData,
    ) -> Self {
        Lowering {
            editor,
            options,
            gpu_layout,
            host_layout,
            body: Body::default(),
            recurses: false,
            sites: Vec::new(),
            lines: Lines::default(),
            traits: HashMap::new(),
        }
    }

    /// Also gives the traits of each driver, by its name.
    pub fn all_functions(mut self) -> (Code, HashMap<String, Traits>) {
        let mut traits = HashMap::new();
        for function in self.editor.definitions() {
            if is_driver(function) {
                traits.insert(function.name(), self.driver(function));
            } else {
                self.function(function);
            }
        }
        let code = Code {
            sites: self.sites,
            lines: self.lines.in_order(),
            checks: self.options.checks.clone(),
            recurses: self.recurses,
            frame_bytes: 0,
        };
        (code, traits)
    }

    /// A driver's own loads and stores are the host's.
    fn driver(&mut self, driver: Function<'m>) -> Traits {
        let mut traits = Traits::default();
        for call in driver.calls() {
            if is_mark(call) {
                lower_mark(self.editor, call);
            } else if let Some(callee) = call.callee().resolved().as_function()
                && !callee.is_declaration()
            {
                traits |= self.function(callee).expect("nothing calls a driver");
            }
        }
        traits
    }

    /// Lowers `function`, and gives its traits, unless that has begun and is not done.
    pub fn function(&mut self, function: Function<'m>) -> Option<Traits> {
        if let Some(&known) = self.traits.get(&function) {
            return known;
        }
        self.traits.insert(function, None);
        let outer = take(&mut self.body);
        let instructions = function.instructions();
        self.body.needless_fences = fences::needless(function);
        if self.options.checks.contains(&Check::Races) {
            self.body.first_reads = retries::first_reads(function);
        }
        self.editor.before(instructions[0]);
        let pointer = self.editor.pointer();
        let running = self.call_address(hooks::running as _, pointer, &[]).value();
        let registers = self.editor.load(pointer, running);
        self.body.running = Some([running, registers]);
        self.begin_private_variables(function, &instructions);
        for instruction in instructions {
            self.editor.before(instruction);
            self.body.unnoted = Some(instruction);
            self.instruction(instruction);
        }
        self.body.unnoted = None;
        if !self.body.waits.is_empty() {
            self.body.traits.waits = true;
            self.number_waits(function);
        }
        for value in [registers, running]
            .into_iter()
            .filter_map(Value::as_instruction)
        {
            if value.first_user().is_none() {
                self.editor.erase(value);
            }
        }
        let traits = Some(self.body.traits);
        self.body = outer;
        self.traits.insert(function, traits);
        traits
    }

    fn instruction(&mut self, instruction: Instruction<'m>) {
        use Opcode::*;
        if let Some(call) = instruction.as_call() {
            self.call(call);
        } else if let Some(access) = instruction.as_memory_access() {
            self.access(access);
        } else if let Some(ty) = instruction.allocated_type() {
            self.private_variable(instruction, ty);
        } else if self.body.needless_fences.contains(&instruction) {
            self.editor.erase(instruction);
        } else {
            match instruction.opcode() {
                LLVMFence => self.replace(instruction, "fence", Operation::Fence, &[]),
                LLVMUnreachable => self.fail(undefined::reached()),
                LLVMInvoke | LLVMCallBr | LLVMIndirectBr | LLVMVAArg => {
                    self.fail(Fault::no_model("this kind of control flow has no model"))
                }
                _ => self.arithmetic(instruction),
            }
        }
    }

    /// The address of the work-item's register at `offset`.
    pub fn register(&self, offset: Value<'m>) -> Value<'m> {
        let [_, registers] = self.body.running.expect("a function has been begun");
        self.editor.offset(registers, offset)
    }

    /// Makes the work-item note the line of the instruction that is being lowered.
    pub fn note_line(&mut self) {
        let instruction = self.body.unnoted.take();
        if let Some(number) = instruction.and_then(|it| self.lines.number(it)) {
            let number = self.editor.integer(32).constant(number.into());
            let register = self.register(self.word(offset_of!(Registers, line)));
            self.editor.store(number, register);
        }
    }

    /// Calls a function of [`hooks`].
    pub fn hook(&mut self, hook: *const (), result: Type<'m>, args: &[Value<'m>]) -> Call<'m> {
        self.note_line();
        let [running, _] = self.body.running.expect("a function has been begun");
        self.call_address(hook, result, &[&[running], args].concat())
    }

    fn call_address(&self, function: *const (), result: Type<'m>, args: &[Value<'m>]) -> Call<'m> {
        let address = self.editor.pointer().constant(function as u64);
        self.editor.call(address, result, args)
    }

    pub fn word(&self, value: usize) -> Value<'m> {
        self.editor.integer(64).constant(value as u64)
    }

    /// At least `size` bytes of the function's frame on the host.
    fn frame(&mut self, size: usize) -> Value<'m> {
        if let Some((frame, _)) = self.body.frame.filter(|&(_, room)| room >= size) {
            return frame;
        }
        let size = size.max(SMALLEST_FRAME);
        let frame = self
            .editor
            .scratch(size.try_into().expect("a frame is below 4 GiB"));
        self.body.frame = Some((frame, size));
        frame
    }

    /// Hands `operands` to a model. Gives that call, and the address of its `result`.
    fn call_model(
        &mut self,
        name: &str,
        operation: Operation,
        operands: &[Value<'m>],
        result: Type<'m>,
    ) -> (Call<'m>, Value<'m>) {
        let editor = self.editor;
        let layout = self.host_layout;
        let shape = |ty: Type| (driver::packed_size(ty, layout), ty.scalar());
        let shapes = operands.iter().map(|operand| shape(operand.ty()));
        let site = Site::new(name, operation, shape(result), shapes);
        let frame = self.frame(site.frame_size());
        for (index, &operand) in operands.iter().enumerate() {
            let address = editor.offset(frame, self.word(site.offset(index)));
            driver::store(editor, layout, operand, address);
        }
        let number = self.word(self.sites.len());
        let call = if matches!(site.operation, Operation::Lane(_)) {
            self.hook(hooks::operate as _, editor.void(), &[number, frame])
        } else {
            let position = editor.integer(32).zero();
            let wait = self.hook(hooks::wait as _, editor.void(), &[number, frame, position]);
            self.body.waits.push(wait);
            if matches!(site.operation, Operation::Barrier) {
                self.body.barriers.insert(wait);
            }
            wait
        };
        self.sites.push(site);
        (call, frame)
    }

    /// Adds an operation that has no operands and no result.
    pub fn perform(&mut self, operation: Operation) -> Call<'m> {
        self.call_model("", operation, &[], self.editor.void()).0
    }

    /// Replaces `instruction` with a model, whose faults begin with `name`.
    pub fn replace(
        &mut self,
        instruction: Instruction<'m>,
        name: &str,
        operation: Operation,
        operands: &[Value<'m>],
    ) {
        let ty = instruction.ty();
        let (_, frame) = self.call_model(name, operation, operands, ty);
        if ty.is_void() {
            self.editor.erase(instruction);
        } else {
            let result = driver::load(self.editor, self.host_layout, ty, frame);
            self.editor.replace(instruction, result);
        }
    }

    /// Makes reaching this place a fault. It is no error before then, because dead arms hold what
    /// other GPUs run.
    pub fn fail(&mut self, fault: Fault) {
        self.perform(Operation::lane(move |_, _| Err(fault.clone())));
    }

    /// Replaces `instruction` with a fault.
    pub fn refuse(&mut self, instruction: Instruction<'m>, fault: Fault) {
        self.fail(fault);
        self.discard(instruction);
    }

    /// Erases `instruction`, and gives its users zero.
    pub fn discard(&self, instruction: Instruction<'m>) {
        if instruction.ty().is_void() {
            self.editor.erase(instruction);
        } else {
            self.editor.replace(instruction, instruction.ty().zero());
        }
    }
}
