//! Values, functions and blocks.

use std::ffi::c_char;
use std::iter::successors;
use std::marker::PhantomData;
use std::ops::Deref;
use std::slice;

use inkwell::attributes::Attribute;
use llvm_sys::prelude::{LLVMBasicBlockRef, LLVMUseRef, LLVMValueRef};
use llvm_sys::{LLVMAttributeFunctionIndex, LLVMLinkage, LLVMOpcode, LLVMTypeKind, core as ffi};

use super::ty::Scalar;
use crate::llvm::types::{Brand, Type};

/// Any value but metadata, whose wrapper LLVM may free when an instruction is replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Value<'m>(LLVMValueRef, Brand<'m>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Function<'m>(Value<'m>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Block<'m>(LLVMBasicBlockRef, Brand<'m>);

/// One of LLVM's `LLVMIsA…` functions. It takes any value, and gives null for another class.
type ClassTest = unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef;

/// The classes of value that have methods of their own.
#[derive(Clone, Copy)]
pub(super) enum Class {
    Alias,
    Assembly,
    Expression,
    Float,
    Function,
    Instruction,
    Variable,
}

/// The ways to pass a value through a pointer.
#[derive(Clone, Copy)]
pub(crate) enum Passing {
    /// The callee gets a copy.
    ByValue,
    ByReference,
}

impl Passing {
    pub(super) fn kind(self) -> u32 {
        Attribute::get_named_enum_kind_id(match self {
            Passing::ByValue => "byval",
            Passing::ByReference => "byref",
        })
    }
}

/// Copies a string that LLVM lends.
///
/// # Safety
/// `start` points at `length` bytes, or `length` is 0.
pub(super) unsafe fn copy_text(start: *const c_char, length: usize) -> String {
    if length == 0 {
        return String::new();
    }
    // SAFETY: the caller promises it.
    String::from_utf8_lossy(unsafe { slice::from_raw_parts(start.cast(), length) }).into()
}

impl<'m> Value<'m> {
    /// # Safety
    /// `raw` is a value of the module that `'m` stands for or a constant of its context, and is not
    /// metadata.
    pub(super) unsafe fn new(raw: LLVMValueRef) -> Self {
        Value(raw, PhantomData)
    }

    pub(super) fn raw(self) -> LLVMValueRef {
        self.0
    }

    pub(super) fn is(self, class: Class) -> bool {
        let test: ClassTest = match class {
            Class::Alias => ffi::LLVMIsAGlobalAlias,
            Class::Assembly => ffi::LLVMIsAInlineAsm,
            Class::Expression => ffi::LLVMIsAConstantExpr,
            Class::Float => ffi::LLVMIsAConstantFP,
            Class::Function => ffi::LLVMIsAFunction,
            Class::Instruction => ffi::LLVMIsAInstruction,
            Class::Variable => ffi::LLVMIsAGlobalVariable,
        };
        // SAFETY: any value may be asked for its class.
        !unsafe { test(self.0) }.is_null()
    }

    pub fn ty(self) -> Type<'m> {
        // SAFETY: any value has a type, which is of its own context.
        unsafe { Type::new(ffi::LLVMTypeOf(self.0)) }
    }

    pub fn name(self) -> String {
        let mut length = 0;
        // SAFETY: any value has a name, and LLVM gives its length.
        unsafe { copy_text(ffi::LLVMGetValueName2(self.0, &mut length), length) }
    }

    pub fn is_constant(self) -> bool {
        // SAFETY: any value may be asked.
        unsafe { ffi::LLVMIsConstant(self.0) != 0 }
    }

    /// Whether it is the integer constant 1.
    pub fn is_one(self) -> bool {
        self.ty().integer_bits().is_some() && self == self.ty().constant(1)
    }

    /// Whether it is `undef` or poison.
    pub fn is_undefined(self) -> bool {
        // SAFETY: any value may be asked.
        unsafe { ffi::LLVMIsUndef(self.0) != 0 }
    }

    pub fn is_variable(self) -> bool {
        self.is(Class::Variable)
    }

    pub fn is_alias(self) -> bool {
        self.is(Class::Alias)
    }

    /// One for each use, in LLVM's order. Erased instructions are among them.
    pub(super) fn users(self) -> impl Iterator<Item = Value<'m>> {
        let present = |it: LLVMUseRef| (!it.is_null()).then_some(it);
        // SAFETY: any value may be asked for its uses.
        let first = present(unsafe { ffi::LLVMGetFirstUse(self.0) });
        // SAFETY: the walk stops at the null that ends the list.
        let uses = successors(first, move |&it| {
            present(unsafe { ffi::LLVMGetNextUse(it) })
        });
        // SAFETY: a user is an instruction or a constant.
        uses.map(|it| unsafe { Value::new(ffi::LLVMGetUser(it)) })
    }

    /// The value behind any aliases.
    pub fn resolved(self) -> Value<'m> {
        if !self.is_alias() {
            return self;
        }
        // SAFETY: it is an alias, whose target is a constant of the same module.
        unsafe { Value::new(ffi::LLVMAliasGetAliasee(self.0)) }.resolved()
    }

    pub fn as_function(self) -> Option<Function<'m>> {
        self.is(Class::Function).then_some(Function(self))
    }

    /// The number, if this is a float constant.
    pub fn as_float(self) -> Option<f64> {
        // SAFETY: it is a float constant.
        self.is(Class::Float)
            .then(|| unsafe { ffi::LLVMConstRealGetDouble(self.0, &mut 0) })
    }

    pub fn is_constant_expression(self) -> bool {
        self.is(Class::Expression)
    }

    /// Its operands, if it is a constant expression with this opcode.
    fn as_expression(self, opcode: LLVMOpcode) -> Option<Vec<Value<'m>>> {
        // SAFETY: it is a constant expression, whose operands are constants.
        unsafe {
            (self.is_constant_expression() && ffi::LLVMGetConstOpcode(self.0) == opcode).then(
                || {
                    let count = ffi::LLVMGetNumOperands(self.0) as u32;
                    (0..count)
                        .map(|index| Value::new(ffi::LLVMGetOperand(self.0, index)))
                        .collect()
                },
            )
        }
    }

    /// The pointer that it casts, if it is a constant `addrspacecast`.
    pub fn as_constant_space_cast(self) -> Option<Value<'m>> {
        Some(self.as_expression(LLVMOpcode::LLVMAddrSpaceCast)?[0])
    }

    /// What it steps through and its operands, if it is a constant `getelementptr`.
    pub fn as_constant_address(self) -> Option<(Type<'m>, Vec<Value<'m>>)> {
        let operands = self.as_expression(LLVMOpcode::LLVMGetElementPtr)?;
        // SAFETY: it is a `getelementptr`.
        let indexed = unsafe { Type::new(ffi::LLVMGetGEPSourceElementType(self.0)) };
        Some((indexed, operands))
    }

    /// The text, if this is inline assembly.
    pub fn as_assembly(self) -> Option<String> {
        let mut length = 0;
        // SAFETY: it is inline assembly, and LLVM gives the length of its text.
        self.is(Class::Assembly).then(|| unsafe {
            copy_text(ffi::LLVMGetInlineAsmAsmString(self.0, &mut length), length)
        })
    }
}

/// Constants.
impl<'m> Type<'m> {
    pub fn zero(self) -> Value<'m> {
        assert!(self.is_sized() || self.kind() == LLVMTypeKind::LLVMTokenTypeKind);
        assert_ne!(self.kind(), LLVMTypeKind::LLVMX86_AMXTypeKind);
        // SAFETY: the assertions leave only types that have a null constant.
        unsafe { Value::new(ffi::LLVMConstNull(self.raw())) }
    }

    /// The float nearest to `value`, in every lane.
    pub fn real(self, value: f64) -> Value<'m> {
        assert!(self.is_float());
        // SAFETY: the type is a float or a vector of them.
        unsafe { Value::new(ffi::LLVMConstReal(self.raw(), value)) }
    }

    /// The integer `value` or the pointer with that address, in every lane.
    pub fn constant(self, value: u64) -> Value<'m> {
        // SAFETY: each arm makes the kind of constant that it has found the type to be.
        unsafe {
            Value::new(match (self.lanes(), self.scalar()) {
                (Some(count), _) => {
                    let mut lanes = vec![self.parts()[0].constant(value).0; count as usize];
                    ffi::LLVMConstVector(lanes.as_mut_ptr(), count)
                }
                (None, Scalar::Integer(_)) => ffi::LLVMConstInt(self.raw(), value, 0),
                (None, Scalar::Pointer(_)) => {
                    let word = ffi::LLVMInt64TypeInContext(ffi::LLVMGetTypeContext(self.raw()));
                    ffi::LLVMConstIntToPtr(ffi::LLVMConstInt(word, value, 0), self.raw())
                }
                (None, other) => panic!("{other:?} is neither an integer nor a pointer"),
            })
        }
    }
}

impl<'m> Deref for Function<'m> {
    type Target = Value<'m>;

    fn deref(&self) -> &Value<'m> {
        &self.0
    }
}

impl<'m> Function<'m> {
    pub fn value(self) -> Value<'m> {
        self.0
    }

    pub fn is_declaration(self) -> bool {
        // SAFETY: a function is a global value.
        unsafe { ffi::LLVMIsDeclaration(self.raw()) != 0 }
    }

    pub fn is_internal(self) -> bool {
        // SAFETY: a function is a global value.
        unsafe { ffi::LLVMGetLinkage(self.raw()) == LLVMLinkage::LLVMInternalLinkage }
    }

    pub fn make_internal(self) {
        // SAFETY: a function is a global value.
        unsafe { ffi::LLVMSetLinkage(self.raw(), LLVMLinkage::LLVMInternalLinkage) }
    }

    /// Whether it works on several lanes together.
    pub fn is_convergent(self) -> bool {
        let kind = Attribute::get_named_enum_kind_id("convergent");
        // SAFETY: it is a function, which gives null if it lacks the attribute.
        !unsafe { ffi::LLVMGetEnumAttributeAtIndex(self.raw(), LLVMAttributeFunctionIndex, kind) }
            .is_null()
    }

    /// Its type as a function.
    pub fn signature(self) -> Type<'m> {
        // SAFETY: a function is a global value.
        unsafe { Type::new(ffi::LLVMGlobalGetValueType(self.raw())) }
    }

    /// What the parameter `index` points at, if it is a value that is passed in this way.
    pub fn passed_in_memory(self, index: usize, passing: Passing) -> Option<Type<'m>> {
        // SAFETY: it is a function, whose parameters' attributes are numbered from 1. A place with
        // no such attribute has null, and both kinds hold a type.
        unsafe {
            let attribute =
                ffi::LLVMGetEnumAttributeAtIndex(self.raw(), index as u32 + 1, passing.kind());
            (!attribute.is_null()).then(|| Type::new(ffi::LLVMGetTypeAttributeValue(attribute)))
        }
    }

    /// Makes the parameter `index` a plain pointer.
    pub fn stop_passing(self, index: usize, passing: Passing) {
        // SAFETY: it is a function, and a place need not have the attribute.
        unsafe { ffi::LLVMRemoveEnumAttributeAtIndex(self.raw(), index as u32 + 1, passing.kind()) }
    }

    /// Whether LLVM knows it as an intrinsic.
    pub fn is_intrinsic(self) -> bool {
        // SAFETY: it is a function.
        unsafe { ffi::LLVMGetIntrinsicID(self.raw()) != 0 }
    }

    pub fn result(self) -> Type<'m> {
        // SAFETY: it is a function's type.
        unsafe { Type::new(ffi::LLVMGetReturnType(self.signature().raw())) }
    }

    pub fn params(self) -> Vec<Value<'m>> {
        // SAFETY: it is a function, and each index is below its number of parameters.
        unsafe {
            (0..ffi::LLVMCountParams(self.raw()))
                .map(|index| Value::new(ffi::LLVMGetParam(self.raw(), index)))
                .collect()
        }
    }

    pub fn blocks(self) -> Vec<Block<'m>> {
        // SAFETY: it is a function, and each step gives one of its blocks or null.
        unsafe {
            let first = Block::new(ffi::LLVMGetFirstBasicBlock(self.raw()));
            successors(first, |block| {
                Block::new(ffi::LLVMGetNextBasicBlock(block.0))
            })
            .collect()
        }
    }

    pub fn append_block(self) -> Block<'m> {
        // SAFETY: it is a function, and the block is made in the function's own context.
        let block = unsafe {
            let context = ffi::LLVMGetTypeContext(self.ty().raw());
            ffi::LLVMAppendBasicBlockInContext(context, self.raw(), c"".as_ptr())
        };
        Block(block, PhantomData)
    }
}

impl Block<'_> {
    /// # Safety
    /// `raw` is null, or a block of the module that the lifetime stands for.
    pub(super) unsafe fn new(raw: LLVMBasicBlockRef) -> Option<Self> {
        (!raw.is_null()).then_some(Block(raw, PhantomData))
    }

    pub(super) fn raw(self) -> LLVMBasicBlockRef {
        self.0
    }
}
