//! Adding and erasing instructions.

use std::cell::{Cell, RefCell};
use std::ffi::c_char;
use std::ptr;

use inkwell::AddressSpace;
use inkwell::builder::Builder;
use inkwell::module::Module;
use inkwell::types::AnyType;
use inkwell::values::{AsValueRef, FunctionValue, GlobalValue};
use llvm_sys::prelude::{LLVMBuilderRef, LLVMValueRef};
use llvm_sys::{LLVMIntPredicate, LLVMOpcode, LLVMRealPredicate, core as ffi};

use super::instruction::{Call, Instruction, MemoryAccess, Phi};
use super::ty::Scalar;
use super::value::{Block, Function, Value};
use crate::llvm::instructions::entry_alloca;
use crate::llvm::symbol::aliases;
use crate::llvm::types::Type;

const NO_NAME: *const c_char = c"".as_ptr();

/// Lends `action` an editor for `module`. The instructions that it erases are freed afterwards.
pub(crate) fn edit<R>(module: &mut Module, action: impl for<'m> FnOnce(&Editor<'m>) -> R) -> R {
    // SAFETY: this only shortens the context's lifetime, and the editor stores nothing in `module`
    // that has the shorter one.
    let module = unsafe { &*ptr::from_mut(module).cast::<Module>() };
    action(&Editor {
        module,
        builder: module.get_context().create_builder(),
        place: Cell::new(None),
        erased: RefCell::default(),
    })
}

/// A module, and a place in it at which instructions are added.
///
/// A method panics if there is no place yet, or if it is given operands that LLVM could crash on.
pub(crate) struct Editor<'m> {
    module: &'m Module<'m>,
    builder: Builder<'m>,
    /// The instruction before which the builder stands, if it is not at the end of a block.
    place: Cell<Option<Instruction<'m>>>,
    erased: RefCell<Vec<Instruction<'m>>>,
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        for instruction in self.erased.take() {
            // SAFETY: it is detached, is listed once, and loses its uses before it is freed. No
            // handle outlives the editor.
            unsafe {
                if !instruction.ty().is_void() {
                    let poison = ffi::LLVMGetPoison(instruction.ty().raw());
                    ffi::LLVMReplaceAllUsesWith(instruction.raw(), poison);
                }
                ffi::LLVMDeleteInstruction(instruction.raw());
            }
        }
    }
}

/// The intrinsics that an editor can call. LLVM crashes unless it is told each one's overloads.
#[derive(Clone, Copy)]
pub(crate) enum Intrinsic {
    Fma,
    MinimumNumber,
    MaximumNumber,
    SaturateToSigned,
    SaturateToUnsigned,
}

fn is_valid_cast(opcode: LLVMOpcode, from: Type, to: Type) -> bool {
    use LLVMOpcode::*;
    let grows = |from: Option<u32>, to: Option<u32>| from.is_some() && from < to;
    let is_pointer = |ty: Type| matches!(ty.scalar(), Scalar::Pointer(_));
    let bits = |ty: Type| ty.integer_bits().or(ty.float_bits());
    let suits_the_lanes = match opcode {
        LLVMZExt => grows(from.integer_bits(), to.integer_bits()),
        LLVMTrunc => grows(to.integer_bits(), from.integer_bits()),
        LLVMFPExt => grows(from.float_bits(), to.float_bits()),
        LLVMFPTrunc => grows(to.float_bits(), from.float_bits()),
        LLVMBitCast => bits(from).is_some() && bits(from) == bits(to),
        LLVMAddrSpaceCast => is_pointer(from) && is_pointer(to),
        LLVMIntToPtr => from.integer_bits().is_some() && is_pointer(to),
        LLVMPtrToInt => is_pointer(from) && to.integer_bits().is_some(),
        _ => false,
    };
    from.raw() == to.raw() || (suits_the_lanes && from.lanes() == to.lanes())
}

/// The module's symbols.
impl<'m> Editor<'m> {
    fn symbol(&self, symbol: GlobalValue<'m>) -> Value<'m> {
        // SAFETY: only this editor's module gives out inkwell's handles with the lifetime `'m`.
        unsafe { Value::new(symbol.as_value_ref()) }
    }

    pub fn functions(&self) -> Vec<Function<'m>> {
        let functions = self.module.get_functions();
        let values = functions.map(|function| self.symbol(function.as_global_value()));
        values.filter_map(Value::as_function).collect()
    }

    /// The functions that have a body.
    pub fn definitions(&self) -> Vec<Function<'m>> {
        let mut functions = self.functions();
        functions.retain(|function| !function.is_declaration());
        functions
    }

    pub fn aliases(&self) -> Vec<Value<'m>> {
        let aliases = aliases(self.module).into_iter();
        aliases.map(|alias| self.symbol(alias)).collect()
    }

    /// The function `name`, which is added if there is none.
    pub fn declare(&self, name: &str, result: Type<'m>, params: &[Type<'m>]) -> Function<'m> {
        let signature = signature(result, params).raw();
        let module = self.module.as_mut_ptr();
        // SAFETY: `signature` is a function's type. LLVM copies `name`, and gives a symbol.
        let symbol = unsafe {
            let start = name.as_ptr().cast();
            Value::new(ffi::LLVMGetOrInsertFunction(
                module,
                start,
                name.len(),
                signature,
            ))
        };
        symbol.as_function().expect("no other symbol has the name")
    }
}

fn signature<'m>(result: Type<'m>, params: &[Type<'m>]) -> Type<'m> {
    let mut params: Vec<_> = params.iter().map(|param| param.raw()).collect();
    let count = params.len() as u32;
    // SAFETY: `params` holds `count` types of the context of `result`.
    unsafe {
        Type::new(ffi::LLVMFunctionType(
            result.raw(),
            params.as_mut_ptr(),
            count,
            0,
        ))
    }
}

/// Types.
impl<'m> Editor<'m> {
    fn ty(&self, ty: impl AnyType<'m>) -> Type<'m> {
        // SAFETY: only this editor's context gives out inkwell's types with the lifetime `'m`.
        unsafe { Type::new(ty.as_type_ref()) }
    }

    pub fn void(&self) -> Type<'m> {
        self.ty(self.module.get_context().void_type())
    }

    pub fn integer(&self, bits: u32) -> Type<'m> {
        const WIDEST: u32 = 1 << 23;
        assert!((1..=WIDEST).contains(&bits));
        // SAFETY: LLVM has integers of this width.
        unsafe {
            Type::new(ffi::LLVMIntTypeInContext(
                self.module.get_context().raw(),
                bits,
            ))
        }
    }

    pub fn float(&self) -> Type<'m> {
        self.ty(self.module.get_context().f32_type())
    }

    pub fn double(&self) -> Type<'m> {
        self.ty(self.module.get_context().f64_type())
    }

    /// A pointer of address space 0.
    pub fn pointer(&self) -> Type<'m> {
        self.ty(self.module.get_context().ptr_type(AddressSpace::default()))
    }
}

/// The place, and erasing.
impl<'m> Editor<'m> {
    pub fn before(&self, instruction: Instruction<'m>) {
        assert!(instruction.block().is_some(), "the instruction is erased");
        self.place.set(Some(instruction));
        // SAFETY: the instruction is in a block, and `erase` moves the builder away from it.
        unsafe { ffi::LLVMPositionBuilderBefore(self.builder.as_mut_ptr(), instruction.raw()) }
    }

    pub fn after(&self, instruction: Instruction<'m>) {
        self.before(instruction.next().expect("it does not end its block"));
    }

    pub fn at_end(&self, block: Block<'m>) {
        self.place.set(None);
        // SAFETY: any block has an end.
        unsafe { ffi::LLVMPositionBuilderAtEnd(self.builder.as_mut_ptr(), block.raw()) }
    }

    /// Takes `instruction` out of its block. What still uses it when the edit ends gets poison.
    pub fn erase(&self, instruction: Instruction<'m>) {
        let block = instruction.block().expect("an instruction is erased once");
        if self.place.get() == Some(instruction) {
            match instruction.next() {
                Some(next) => self.before(next),
                None => self.at_end(block),
            }
        }
        // SAFETY: the instruction is in a block, and the builder does not stand before it.
        unsafe { ffi::LLVMInstructionRemoveFromParent(instruction.raw()) };
        self.erased.borrow_mut().push(instruction);
    }

    /// Gives the users of the parameter `param` the result of `call`, which takes `param` itself
    /// as its argument `index`.
    pub fn interpose(&self, param: Value<'m>, call: Call<'m>, index: u32) {
        assert!(!param.is_constant() && param.ty() == call.ty());
        // SAFETY: the values differ and have one type, and no constant can use `param`.
        unsafe { ffi::LLVMReplaceAllUsesWith(param.raw(), call.raw()) };
        call.set_operand(index, param);
    }

    /// Erases `instruction`, and gives its users `new`.
    pub fn replace(&self, instruction: Instruction<'m>, new: Value<'m>) {
        assert_eq!(instruction.ty(), new.ty());
        // Code that cannot be reached may define a value by itself.
        if !instruction.ty().is_void() && instruction.value() != new {
            // SAFETY: the values differ and have one type. No constant can use an instruction, so
            // LLVM rebuilds and frees none.
            unsafe { ffi::LLVMReplaceAllUsesWith(instruction.raw(), new.raw()) };
        }
        self.erase(instruction);
    }
}

/// New instructions. LLVM folds most of those whose operands are constants.
impl<'m> Editor<'m> {
    /// Runs `build` with a builder that has a place.
    ///
    /// # Safety
    /// `build` gives what one of LLVM's `LLVMBuild…` functions makes with that builder.
    unsafe fn build(&self, build: impl FnOnce(LLVMBuilderRef) -> LLVMValueRef) -> Value<'m> {
        assert!(
            self.builder.get_insert_block().is_some(),
            "there is no place"
        );
        // SAFETY: a builder makes an instruction at its place, or gives an operand or a constant.
        unsafe { Value::new(build(self.builder.as_mut_ptr())) }
    }

    pub fn binary(&self, opcode: LLVMOpcode, a: Value<'m>, b: Value<'m>) -> Value<'m> {
        use LLVMOpcode::*;
        let is_integer = matches!(a.ty().scalar(), Scalar::Integer(_));
        assert_eq!(a.ty(), b.ty());
        assert!(match opcode {
            LLVMAdd | LLVMMul | LLVMAnd | LLVMOr => is_integer,
            LLVMFAdd | LLVMFMul => a.ty().is_float(),
            _ => false,
        });
        // SAFETY: the opcode is a binary one, for operands of this one type.
        unsafe { self.build(|at| ffi::LLVMBuildBinOp(at, opcode, a.raw(), b.raw(), NO_NAME)) }
    }

    /// Casts each lane. A cast to the type that `value` has gives `value`.
    pub fn cast(&self, opcode: LLVMOpcode, value: Value<'m>, to: Type<'m>) -> Value<'m> {
        let from = value.ty();
        assert!(
            is_valid_cast(opcode, from, to),
            "{opcode:?} cannot make {to:?} of {from:?}"
        );
        // SAFETY: LLVM has this cast between these types.
        unsafe { self.build(|at| ffi::LLVMBuildCast(at, opcode, value.raw(), to.raw(), NO_NAME)) }
    }

    /// Compares integers.
    pub fn compare(&self, predicate: LLVMIntPredicate, a: Value<'m>, b: Value<'m>) -> Value<'m> {
        assert_eq!(a.ty(), b.ty());
        assert!(a.ty().integer_bits().is_some());
        // SAFETY: the operands are integers of one type.
        unsafe { self.build(|at| ffi::LLVMBuildICmp(at, predicate, a.raw(), b.raw(), NO_NAME)) }
    }

    /// Compares floats. It is false if either is NaN.
    pub fn less(&self, a: Value<'m>, b: Value<'m>) -> Value<'m> {
        const LESS: LLVMRealPredicate = LLVMRealPredicate::LLVMRealOLT;
        assert_eq!(a.ty(), b.ty());
        assert!(a.ty().is_float());
        // SAFETY: the operands are floats of one type.
        unsafe { self.build(|at| ffi::LLVMBuildFCmp(at, LESS, a.raw(), b.raw(), NO_NAME)) }
    }

    pub fn negative(&self, float: Value<'m>) -> Value<'m> {
        assert!(float.ty().is_float());
        // SAFETY: the operand is a float.
        unsafe { self.build(|at| ffi::LLVMBuildFNeg(at, float.raw(), NO_NAME)) }
    }

    pub fn freeze(&self, value: Value<'m>) -> Value<'m> {
        assert!(value.ty().is_sized());
        // SAFETY: any value with a size can be frozen.
        unsafe { self.build(|at| ffi::LLVMBuildFreeze(at, value.raw(), NO_NAME)) }
    }

    pub fn select(&self, condition: Value<'m>, yes: Value<'m>, no: Value<'m>) -> Value<'m> {
        assert_eq!(yes.ty(), no.ty());
        assert_eq!(condition.ty(), yes.ty().with_lane(self.integer(1)));
        let [condition, yes, no] = [condition, yes, no].map(Value::raw);
        // SAFETY: the choices have one type, and the condition has a bit for each of its lanes.
        unsafe { self.build(|at| ffi::LLVMBuildSelect(at, condition, yes, no, NO_NAME)) }
    }

    pub fn phi(&self, ty: Type<'m>) -> Phi<'m> {
        // SAFETY: a new phi has no operands to look into.
        let phi = unsafe { self.build(|at| ffi::LLVMBuildPhi(at, ty.raw(), NO_NAME)) };
        let phi = phi.as_instruction().and_then(Instruction::as_phi);
        phi.expect("a phi is not folded")
    }

    pub fn member(&self, aggregate: Value<'m>, index: u32) -> Value<'m> {
        assert!(aggregate.ty().member(index).is_some());
        // SAFETY: the aggregate has this member.
        unsafe { self.build(|at| ffi::LLVMBuildExtractValue(at, aggregate.raw(), index, NO_NAME)) }
    }

    pub fn with_member(&self, aggregate: Value<'m>, index: u32, member: Value<'m>) -> Value<'m> {
        assert_eq!(aggregate.ty().member(index), Some(member.ty()));
        let [aggregate, member] = [aggregate, member].map(Value::raw);
        // SAFETY: the aggregate has this member, of this type.
        unsafe { self.build(|at| ffi::LLVMBuildInsertValue(at, aggregate, member, index, NO_NAME)) }
    }

    pub fn jump(&self, to: Block<'m>) {
        // SAFETY: the target is a block.
        unsafe { self.build(|at| ffi::LLVMBuildBr(at, to.raw())) };
    }

    pub fn branch(&self, condition: Value<'m>, yes: Block<'m>, no: Block<'m>) {
        assert_eq!(condition.ty(), self.integer(1));
        // SAFETY: the condition is one bit, and the targets are blocks.
        unsafe { self.build(|at| ffi::LLVMBuildCondBr(at, condition.raw(), yes.raw(), no.raw())) };
    }

    /// Returns from a function that has no result.
    pub fn leave(&self) {
        // SAFETY: it has no operands.
        unsafe { self.build(|at| ffi::LLVMBuildRetVoid(at)) };
    }

    /// Returns `result`, which may be of the type void.
    pub fn leave_with(&self, result: Value<'m>) {
        if result.ty().is_void() {
            return self.leave();
        }
        // SAFETY: any other value can be an operand.
        unsafe { self.build(|at| ffi::LLVMBuildRet(at, result.raw())) };
    }

    pub fn unreachable(&self) {
        // SAFETY: it has no operands.
        unsafe { self.build(|at| ffi::LLVMBuildUnreachable(at)) };
    }

    /// The address that is `bytes` after `pointer`.
    pub fn offset(&self, pointer: Value<'m>, bytes: Value<'m>) -> Value<'m> {
        assert_eq!(
            [pointer.ty(), bytes.ty()],
            [self.pointer(), self.integer(64)]
        );
        let byte = self.integer(8).raw();
        let mut indices = [bytes.raw()];
        let indices = indices.as_mut_ptr();
        // SAFETY: the base is a pointer, and the one index is an integer.
        unsafe { self.build(|at| ffi::LLVMBuildGEP2(at, byte, pointer.raw(), indices, 1, NO_NAME)) }
    }

    /// A `getelementptr` with the `operands` of another, whose type has the same shape as `indexed`.
    pub fn index(&self, indexed: Type<'m>, operands: &[Value<'m>]) -> Value<'m> {
        let base = operands[0].raw();
        let mut indices: Vec<_> = operands[1..].iter().map(|index| index.raw()).collect();
        let (start, count) = (indices.as_mut_ptr(), indices.len() as u32);
        // SAFETY: the indices are valid for a type of this shape.
        unsafe {
            self.build(|at| ffi::LLVMBuildGEP2(at, indexed.raw(), base, start, count, NO_NAME))
        }
    }

    /// Stack memory, which is set aside at the start of the function that is being added to.
    pub fn scratch(&self, bytes: u32) -> Value<'m> {
        let block = self.builder.get_insert_block().expect("there is a place");
        let function: FunctionValue = block.get_parent().expect("a block is in a function");
        let array = self.module.get_context().i8_type().array_type(bytes);
        // SAFETY: it is a new instruction of this module.
        unsafe { Value::new(entry_alloca(function, array).as_value_ref()) }
    }

    /// A load that claims no alignment.
    pub fn load(&self, ty: Type<'m>, pointer: Value<'m>) -> Value<'m> {
        assert!(ty.is_sized());
        // SAFETY: the type has a size, and so the alignment that the builder asks for.
        let load =
            unsafe { self.build(|at| ffi::LLVMBuildLoad2(at, ty.raw(), pointer.raw(), NO_NAME)) };
        unaligned(load).value()
    }

    /// A store that claims no alignment.
    pub fn store(&self, value: Value<'m>, pointer: Value<'m>) {
        assert!(value.ty().is_sized());
        // SAFETY: the value has a size, and so the alignment that the builder asks for.
        unaligned(unsafe { self.build(|at| ffi::LLVMBuildStore(at, value.raw(), pointer.raw())) });
    }

    pub fn copy(&self, instruction: Instruction<'m>) -> Value<'m> {
        // SAFETY: the clone of an instruction is in no block until the builder inserts it.
        unsafe {
            self.build(|at| {
                let copy = ffi::LLVMInstructionClone(instruction.raw());
                ffi::LLVMInsertIntoBuilder(at, copy);
                copy
            })
        }
    }

    pub fn call(&self, callee: Value<'m>, result: Type<'m>, args: &[Value<'m>]) -> Call<'m> {
        let params: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
        let signature = signature(result, &params).raw();
        let mut args: Vec<_> = args.iter().map(|arg| arg.raw()).collect();
        let count = args.len() as u32;
        // SAFETY: `args` holds `count` values, of the types that `signature` was made from.
        let call = unsafe {
            self.build(|at| {
                ffi::LLVMBuildCall2(
                    at,
                    signature,
                    callee.raw(),
                    args.as_mut_ptr(),
                    count,
                    NO_NAME,
                )
            })
        };
        let call = call.as_instruction().and_then(Instruction::as_call);
        call.expect("a call is not folded")
    }

    /// Calls the form of `intrinsic` that makes a `result` from `args`.
    pub fn intrinsic(
        &self,
        intrinsic: Intrinsic,
        result: Type<'m>,
        args: &[Value<'m>],
    ) -> Value<'m> {
        let (name, overloads) = match intrinsic {
            Intrinsic::Fma => ("llvm.fma", vec![result]),
            Intrinsic::MinimumNumber => ("llvm.minimumnum", vec![result]),
            Intrinsic::MaximumNumber => ("llvm.maximumnum", vec![result]),
            Intrinsic::SaturateToSigned => ("llvm.fptosi.sat", vec![result, args[0].ty()]),
            Intrinsic::SaturateToUnsigned => ("llvm.fptoui.sat", vec![result, args[0].ty()]),
        };
        let mut types: Vec<_> = overloads.into_iter().map(Type::raw).collect();
        let module = self.module.as_mut_ptr();
        // SAFETY: LLVM has each of these names, and `types` has one for each of its overloads.
        let callee = unsafe {
            let id = ffi::LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len());
            Value::new(ffi::LLVMGetIntrinsicDeclaration(
                module,
                id,
                types.as_mut_ptr(),
                types.len(),
            ))
        };
        self.call(callee, result, args).value()
    }
}

fn unaligned(access: Value<'_>) -> MemoryAccess<'_> {
    let access = access
        .as_instruction()
        .and_then(Instruction::as_memory_access);
    let access = access.expect("a load or a store is not folded");
    access.unalign();
    access
}

#[cfg(test)]
mod tests {
    use inkwell::context::Context;

    use super::{Editor, Instruction, LLVMOpcode, edit};
    use crate::llvm::parse;

    /// Gives `action` the sum and the product of a small function, and gives that function's text.
    fn edited(action: impl for<'m> FnOnce(&Editor<'m>, [Instruction<'m>; 2])) -> String {
        let text = b"define i32 @f(i32 %x) {
              %sum = add i32 %x, 1
              %product = mul i32 %sum, %sum
              ret i32 %product
            }";
        let context = Context::create();
        let mut module = parse(&context, text, "").unwrap();
        edit(&mut module, |editor| {
            let body = editor.definitions()[0].instructions();
            action(editor, [body[0], body[1]]);
        });
        module.verify().unwrap();
        module.to_string()
    }

    #[test]
    fn an_erased_instruction_lives_until_the_edit_ends() {
        let text = edited(|editor, [sum, product]| {
            editor.erase(sum);
            assert_eq!(sum.operand(0).name(), "x");
            editor.erase(product);
            assert!(sum.first_user().is_none());
        });
        assert!(text.contains("{\n  ret i32 poison\n}"), "{text}");
    }

    #[test]
    fn the_place_survives_the_instruction_that_marked_it() {
        let text = edited(|editor, [sum, product]| {
            let x = sum.operand(0);
            editor.before(sum);
            editor.replace(sum, x);
            product.set_operand(1, editor.binary(LLVMOpcode::LLVMOr, x, x));
        });
        assert!(
            text.contains("or i32 %x, %x\n  %product = mul i32 %x, %1"),
            "{text}"
        );
    }

    #[test]
    #[should_panic(expected = "the instruction is erased")]
    fn nothing_is_added_before_an_erased_instruction() {
        edited(|editor, [sum, _]| {
            editor.erase(sum);
            editor.before(sum);
        });
    }

    #[test]
    fn a_cast_to_another_kind_fails() {
        edited(|_, [sum, _]| {
            assert!(sum.as_function().is_none() && sum.as_call().is_none());
            assert!(sum.as_memory_access().is_none() && sum.allocated_type().is_none());
            assert!(sum.operand(0).as_instruction().is_none());
        });
    }
}
