//! Instructions, and the kinds of them that have methods of their own.

use std::iter::successors;
use std::ops::Deref;

use inkwell::attributes::Attribute;
use llvm_sys::prelude::LLVMValueRef;
use llvm_sys::{
    LLVMAtomicOrdering, LLVMAtomicRMWBinOp, LLVMAttributeFunctionIndex, LLVMCallConv,
    LLVMFastMathApproxFunc, LLVMOpcode, LLVMTypeKind, core as ffi,
};

use super::ty::Scalar;
use super::value::{Block, Class, Function, Passing, Value};
use crate::llvm::types::Type;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Instruction<'m>(Value<'m>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Call<'m>(Instruction<'m>);

/// A load, a store, an `atomicrmw` or a `cmpxchg`.
#[derive(Clone, Copy)]
pub(crate) struct MemoryAccess<'m>(Instruction<'m>);

#[derive(Clone, Copy)]
pub(crate) struct Phi<'m>(Instruction<'m>);

impl<'m> Value<'m> {
    pub fn as_instruction(self) -> Option<Instruction<'m>> {
        self.is(Class::Instruction).then_some(Instruction(self))
    }

    fn escapes(self) -> bool {
        self.users().any(
            |user| match user.as_instruction().and_then(Instruction::as_call) {
                Some(call) => call.arguments().contains(&self),
                None => !user.is_alias() || user.escapes(),
            },
        )
    }
}

impl<'m> Function<'m> {
    /// Whether it is used for anything but to call it, itself or through an alias.
    pub fn is_address_taken(self) -> bool {
        self.value().escapes()
    }

    pub fn instructions(self) -> Vec<Instruction<'m>> {
        self.blocks()
            .into_iter()
            .flat_map(Block::instructions)
            .collect()
    }

    pub fn calls(self) -> impl Iterator<Item = Call<'m>> {
        self.instructions()
            .into_iter()
            .filter_map(Instruction::as_call)
    }
}

impl<'m> Block<'m> {
    pub fn instructions(self) -> Vec<Instruction<'m>> {
        // SAFETY: LLVM gives an instruction of this block, or null.
        let first = unsafe { Instruction::new(ffi::LLVMGetFirstInstruction(self.raw())) };
        successors(first, |instruction| instruction.next()).collect()
    }

    /// The first instruction that is not a phi.
    pub fn start(self) -> Instruction<'m> {
        let mut instructions = self.instructions().into_iter();
        let start = instructions.find(|it| it.as_phi().is_none());
        start.expect("a block has a terminator")
    }

    fn terminator(self) -> Instruction<'m> {
        // SAFETY: LLVM gives an instruction of this block, or null.
        let terminator = unsafe { Instruction::new(ffi::LLVMGetBasicBlockTerminator(self.raw())) };
        terminator.expect("a block has a terminator")
    }

    /// One for each edge. A conditional branch has its true side first, and a switch its default.
    pub fn successors(self) -> Vec<Block<'m>> {
        let end = self.terminator().raw();
        // SAFETY: `end` is a terminator, and each index is below its number of successors.
        unsafe {
            (0..ffi::LLVMGetNumSuccessors(end))
                .filter_map(|index| Block::new(ffi::LLVMGetSuccessor(end, index)))
                .collect()
        }
    }

    /// What chooses among its successors, if it ends in a conditional branch or a switch.
    pub fn condition(self) -> Option<Value<'m>> {
        let end = self.terminator();
        let chooses = match end.opcode() {
            LLVMOpcode::LLVMBr => end.operand_count() > 1,
            opcode => opcode == LLVMOpcode::LLVMSwitch,
        };
        chooses.then(|| end.operand(0))
    }
}

impl<'m> Deref for Instruction<'m> {
    type Target = Value<'m>;

    fn deref(&self) -> &Value<'m> {
        &self.0
    }
}

impl<'m> Instruction<'m> {
    /// # Safety
    /// `raw` is null, or an instruction of the module that `'m` stands for.
    pub(super) unsafe fn new(raw: LLVMValueRef) -> Option<Self> {
        // SAFETY: the caller promises it.
        (!raw.is_null()).then(|| Instruction(unsafe { Value::new(raw) }))
    }

    pub fn value(self) -> Value<'m> {
        self.0
    }

    pub fn opcode(self) -> LLVMOpcode {
        // SAFETY: it is an instruction.
        unsafe { ffi::LLVMGetInstructionOpcode(self.raw()) }
    }

    /// `None` once it is erased.
    pub(super) fn block(self) -> Option<Block<'m>> {
        // SAFETY: it is an instruction, whose parent is a block of this module or null.
        unsafe { Block::new(ffi::LLVMGetInstructionParent(self.raw())) }
    }

    pub(super) fn next(self) -> Option<Instruction<'m>> {
        self.block()?;
        // SAFETY: it is in a block, and LLVM gives the next instruction there or null.
        unsafe { Instruction::new(ffi::LLVMGetNextInstruction(self.raw())) }
    }

    pub fn as_call(self) -> Option<Call<'m>> {
        (self.opcode() == LLVMOpcode::LLVMCall).then_some(Call(self))
    }

    pub fn as_memory_access(self) -> Option<MemoryAccess<'m>> {
        use LLVMOpcode::{LLVMAtomicCmpXchg, LLVMAtomicRMW, LLVMLoad, LLVMStore};
        matches!(
            self.opcode(),
            LLVMLoad | LLVMStore | LLVMAtomicRMW | LLVMAtomicCmpXchg
        )
        .then_some(MemoryAccess(self))
    }

    pub fn as_phi(self) -> Option<Phi<'m>> {
        (self.opcode() == LLVMOpcode::LLVMPHI).then_some(Phi(self))
    }

    /// What it makes room for, if it is an `alloca`.
    pub fn allocated_type(self) -> Option<Type<'m>> {
        let is_alloca = self.opcode() == LLVMOpcode::LLVMAlloca;
        // SAFETY: it is an `alloca`.
        is_alloca.then(|| unsafe { Type::new(ffi::LLVMGetAllocatedType(self.raw())) })
    }

    /// What it steps through, if it is a `getelementptr`.
    pub fn indexed_type(self) -> Option<Type<'m>> {
        let is_address = self.opcode() == LLVMOpcode::LLVMGetElementPtr;
        // SAFETY: it is a `getelementptr`.
        is_address.then(|| unsafe { Type::new(ffi::LLVMGetGEPSourceElementType(self.raw())) })
    }

    pub fn operand_count(self) -> u32 {
        // SAFETY: an instruction has operands.
        unsafe { ffi::LLVMGetNumOperands(self.raw()) as u32 }
    }

    /// `None` for metadata.
    fn value_operand(self, index: u32) -> Option<Value<'m>> {
        assert!(index < self.operand_count());
        // SAFETY: the instruction has this operand, which gets a handle only if it is not metadata.
        unsafe {
            let operand = ffi::LLVMGetOperand(self.raw(), index);
            let kind = ffi::LLVMGetTypeKind(ffi::LLVMTypeOf(operand));
            (kind != LLVMTypeKind::LLVMMetadataTypeKind).then(|| Value::new(operand))
        }
    }

    pub fn operand(self, index: u32) -> Value<'m> {
        self.value_operand(index)
            .expect("the operand is not metadata")
    }

    /// All but those that are metadata.
    pub fn operands(self) -> Vec<Value<'m>> {
        self.numbered_operands()
            .map(|(_, operand)| operand)
            .collect()
    }

    pub fn numbered_operands(self) -> impl Iterator<Item = (u32, Value<'m>)> {
        (0..self.operand_count()).filter_map(move |index| Some((index, self.value_operand(index)?)))
    }

    /// `value` has the operand's type, but a pointer may change its address space.
    pub fn set_operand(self, index: u32, value: Value<'m>) {
        let types = [self.operand(index).ty(), value.ty()];
        let are_pointers = types
            .iter()
            .all(|ty| matches!(ty.scalar(), Scalar::Pointer(_)));
        assert!(types[0] == types[1] || are_pointers);
        // SAFETY: the instruction has this operand, and a block can give way only to a block.
        unsafe { ffi::LLVMSetOperand(self.raw(), index, value.raw()) }
    }

    /// The first in LLVM's list of the instructions that use this one, erased ones aside.
    pub fn first_user(self) -> Option<Instruction<'m>> {
        let mut users = self.users().filter_map(Value::as_instruction);
        users.find(|user| user.block().is_some())
    }

    /// Whether it is a fence or an atomic write whose memory order releases.
    pub fn releases(self) -> bool {
        use LLVMAtomicOrdering::*;
        use LLVMOpcode::{LLVMAtomicCmpXchg, LLVMAtomicRMW, LLVMFence, LLVMStore};
        // SAFETY: each question is asked of the kinds of instruction that it is for.
        let order = unsafe {
            match self.opcode() {
                LLVMFence | LLVMStore | LLVMAtomicRMW => ffi::LLVMGetOrdering(self.raw()),
                LLVMAtomicCmpXchg => ffi::LLVMGetCmpXchgSuccessOrdering(self.raw()),
                _ => return false,
            }
        };
        matches!(
            order,
            LLVMAtomicOrderingRelease
                | LLVMAtomicOrderingAcquireRelease
                | LLVMAtomicOrderingSequentiallyConsistent
        )
    }

    /// Whether it has the flag `afn`, which lets the back end choose a rougher instruction.
    pub fn is_approximate(self) -> bool {
        // SAFETY: the flags are read only from an instruction that can have them.
        unsafe {
            ffi::LLVMCanValueUseFastMathFlags(self.raw()) != 0
                && ffi::LLVMGetFastMathFlags(self.raw()) & LLVMFastMathApproxFunc != 0
        }
    }

    /// The error, in ULP, that `!fpmath` allows.
    pub fn allowed_error(self) -> f64 {
        const KIND: &str = "fpmath";
        // SAFETY: it is an instruction. The node is read only if it is there and has an operand,
        // and that gets a handle only if it is a constant.
        let error = unsafe {
            let context = ffi::LLVMGetTypeContext(self.ty().raw());
            let kind =
                ffi::LLVMGetMDKindIDInContext(context, KIND.as_ptr().cast(), KIND.len() as u32);
            let node = ffi::LLVMGetMetadata(self.raw(), kind);
            if node.is_null() || ffi::LLVMGetMDNodeNumOperands(node) == 0 {
                return 0.0;
            }
            let constant = ffi::LLVMIsAConstant(ffi::LLVMGetOperand(node, 0));
            (!constant.is_null()).then(|| Value::new(constant))
        };
        error.and_then(Value::as_float).unwrap_or(0.0)
    }
}

impl<'m> Deref for Call<'m> {
    type Target = Instruction<'m>;

    fn deref(&self) -> &Instruction<'m> {
        &self.0
    }
}

impl<'m> Call<'m> {
    pub fn instruction(self) -> Instruction<'m> {
        self.0
    }

    /// A function, an alias, inline assembly or any other pointer.
    pub fn callee(self) -> Value<'m> {
        // SAFETY: it is a call, and its callee is a pointer.
        unsafe { Value::new(ffi::LLVMGetCalledValue(self.raw())) }
    }

    /// The arguments are the first operands.
    pub fn argument_count(self) -> u32 {
        // SAFETY: it is a call.
        unsafe { ffi::LLVMGetNumArgOperands(self.raw()) }
    }

    /// All but those that are metadata.
    pub fn arguments(self) -> Vec<Value<'m>> {
        (0..self.argument_count())
            .filter_map(|index| self.value_operand(index))
            .collect()
    }

    /// The type of function that it calls.
    pub fn signature(self) -> Type<'m> {
        // SAFETY: it is a call.
        unsafe { Type::new(ffi::LLVMGetCalledFunctionType(self.raw())) }
    }

    /// Makes each argument that is passed in this way a plain pointer.
    pub fn stop_passing(self, passing: Passing) {
        let kind = passing.kind();
        for place in 1..=self.argument_count() {
            // SAFETY: it is a call, whose arguments' attributes are numbered from 1.
            unsafe { ffi::LLVMRemoveCallSiteEnumAttribute(self.raw(), place, kind) }
        }
    }

    /// Makes it extend its narrow arguments as `function` expects.
    pub fn extend_like(self, function: Function<'m>) {
        let kinds = ["signext", "zeroext"].map(Attribute::get_named_enum_kind_id);
        for place in 1..=self.argument_count() {
            for kind in kinds {
                // SAFETY: these are a function and a call. A place with no such attribute has null.
                unsafe {
                    let attribute = ffi::LLVMGetEnumAttributeAtIndex(function.raw(), place, kind);
                    if !attribute.is_null() {
                        ffi::LLVMAddCallSiteAttribute(self.raw(), place, attribute);
                    }
                }
            }
        }
    }

    /// Removes the function attribute with this `name`, if the call has it.
    pub fn remove_attribute(self, name: &str) {
        let kind = Attribute::get_named_enum_kind_id(name);
        assert_ne!(kind, 0, "LLVM has no attribute {name}");
        // SAFETY: it is a call, and LLVM knows the kind.
        unsafe {
            ffi::LLVMRemoveCallSiteEnumAttribute(self.raw(), LLVMAttributeFunctionIndex, kind)
        }
    }

    pub fn forbid_inlining(self) {
        let kind = Attribute::get_named_enum_kind_id("noinline");
        // SAFETY: it is a call, and the attribute is made in its context.
        unsafe {
            let context = ffi::LLVMGetTypeContext(self.ty().raw());
            let attribute = ffi::LLVMCreateEnumAttribute(context, kind, 0);
            ffi::LLVMAddCallSiteAttribute(self.raw(), LLVMAttributeFunctionIndex, attribute);
        }
    }

    pub fn use_c_convention(self) {
        // SAFETY: it is a call.
        unsafe { ffi::LLVMSetInstructionCallConv(self.raw(), LLVMCallConv::LLVMCCallConv as u32) }
    }
}

impl<'m> Deref for MemoryAccess<'m> {
    type Target = Instruction<'m>;

    fn deref(&self) -> &Instruction<'m> {
        &self.0
    }
}

impl<'m> MemoryAccess<'m> {
    pub fn instruction(self) -> Instruction<'m> {
        self.0
    }

    /// The alignment that it claims, in bytes.
    pub fn alignment(self) -> u32 {
        // SAFETY: all four kinds of access have an alignment.
        unsafe { ffi::LLVMGetAlignment(self.raw()) }
    }

    /// Makes it claim no alignment.
    pub fn unalign(self) {
        // SAFETY: all four kinds of access have an alignment, and 1 is a power of two.
        unsafe { ffi::LLVMSetAlignment(self.raw(), 1) }
    }

    pub fn is_volatile(self) -> bool {
        // SAFETY: all four kinds of access have this flag.
        unsafe { ffi::LLVMGetVolatile(self.raw()) != 0 }
    }

    /// Whether it is an `atomicrmw` that only exchanges.
    pub fn exchanges(self) -> bool {
        const EXCHANGE: LLVMAtomicRMWBinOp = LLVMAtomicRMWBinOp::LLVMAtomicRMWBinOpXchg;
        // SAFETY: it is asked only if it is an `atomicrmw`.
        self.opcode() == LLVMOpcode::LLVMAtomicRMW
            && unsafe { ffi::LLVMGetAtomicRMWBinOp(self.raw()) } == EXCHANGE
    }

    pub fn is_atomic(self) -> bool {
        // SAFETY: any instruction may be asked.
        unsafe { ffi::LLVMIsAtomic(self.raw()) != 0 }
    }
}

impl<'m> Phi<'m> {
    pub fn value(self) -> Value<'m> {
        self.0.value()
    }

    pub fn incoming(self) -> Vec<(Value<'m>, Block<'m>)> {
        // SAFETY: it is a phi, which has a block for each of its operands.
        let block = |index| unsafe { Block::new(ffi::LLVMGetIncomingBlock(self.0.raw(), index)) };
        (0..self.0.operand_count())
            .filter_map(|index| Some((self.0.operand(index), block(index)?)))
            .collect()
    }

    pub fn add_incoming(self, value: Value<'m>, from: Block<'m>) {
        assert_eq!(value.ty(), self.0.ty());
        let mut values = [value.raw()];
        let mut blocks = [from.raw()];
        // SAFETY: it is a phi, and each array has one element.
        unsafe { ffi::LLVMAddIncoming(self.0.raw(), values.as_mut_ptr(), blocks.as_mut_ptr(), 1) }
    }
}
