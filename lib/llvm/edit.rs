//! Reading and rewriting IR of any origin. inkwell's typed values panic on what they do not expect; these have one type.
//!
//! As in inkwell, a handle is good until its module is dropped or it is erased. None leaves the crate.

use std::iter::successors;

use inkwell::context::AsContextRef;
use inkwell::module::Module;
use inkwell::targets::TargetData;
use llvm_sys::core::*;
use llvm_sys::prelude::*;
use llvm_sys::target::{LLVMABISizeOfType, LLVMStoreSizeOfType};
use llvm_sys::{LLVMAtomicOrdering, LLVMAttributeFunctionIndex, LLVMLinkage, LLVMTypeKind, LLVMVisibility};
pub(crate) use llvm_sys::{LLVMIntPredicate as Predicate, LLVMOpcode as Opcode};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Value(pub(super) LLVMValueRef);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Type(pub(super) LLVMTypeRef);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Block(pub(super) LLVMBasicBlockRef);

/// What a type is, or for a vector what its lanes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Void,
    Integer(u32),
    Half,
    Float,
    Double,
    Pointer(u32),
    Other,
}

/// The fast-math flags that let the back end choose a rougher instruction.
const APPROXIMATE: u32 = llvm_sys::LLVMFastMathApproxFunc;

fn values(first: LLVMValueRef, next: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef) -> Vec<Value> {
    let present = |item: LLVMValueRef| (!item.is_null()).then_some(Value(item));
    // SAFETY: `next` is LLVM's own step through the list that `first` begins.
    successors(present(first), |item| present(unsafe { next(item.0) })).collect()
}

/// Methods that are one call of the C API.
// SAFETY: the handles are live, and each method is called only on the kind of value that its name speaks of.
macro_rules! methods {
    ($($(#[$doc:meta])* fn $name:ident($this:ident $(, $arg:ident: $ty:ty)*) $(-> $result:ty)? = $body:expr;)*) => {
        $($(#[$doc])* pub fn $name($this $(, $arg: $ty)*) $(-> $result)? { unsafe { $body } })*
    };
}

impl Type {
    methods! {
        fn is_vector(self) -> bool = LLVMGetTypeKind(self.0) == LLVMTypeKind::LLVMVectorTypeKind;
        fn lanes(self) -> u32 = if self.is_vector() { LLVMGetVectorSize(self.0) } else { 1 };
        /// As many of `lane` as this type has lanes.
        fn of(self, lane: Type) -> Type = if self.is_vector() { Type(LLVMVectorType(lane.0, self.lanes())) } else { lane };
        fn result(self) -> Type = Type(LLVMGetReturnType(self.0));
        fn stored_size(self, layout: &TargetData) -> u64 = LLVMStoreSizeOfType(layout.as_mut_ptr(), self.0);
        fn allocated_size(self, layout: &TargetData) -> u64 = LLVMABISizeOfType(layout.as_mut_ptr(), self.0);
        fn zero(self) -> Value = Value(LLVMConstNull(self.0));
        /// The members of a structure or an array.
        fn members(self) -> Option<Vec<Type>> = match LLVMGetTypeKind(self.0) {
            LLVMTypeKind::LLVMStructTypeKind => Some(
                (0..LLVMCountStructElementTypes(self.0)).map(|at| Type(LLVMStructGetTypeAtIndex(self.0, at))).collect(),
            ),
            LLVMTypeKind::LLVMArrayTypeKind => {
                Some(vec![Type(LLVMGetElementType(self.0)); LLVMGetArrayLength2(self.0) as usize])
            }
            _ => None,
        };
        fn scalar(self) -> Scalar = match LLVMGetTypeKind(self.0) {
            LLVMTypeKind::LLVMVoidTypeKind => Scalar::Void,
            LLVMTypeKind::LLVMIntegerTypeKind => Scalar::Integer(LLVMGetIntTypeWidth(self.0)),
            LLVMTypeKind::LLVMHalfTypeKind => Scalar::Half,
            LLVMTypeKind::LLVMFloatTypeKind => Scalar::Float,
            LLVMTypeKind::LLVMDoubleTypeKind => Scalar::Double,
            LLVMTypeKind::LLVMPointerTypeKind => Scalar::Pointer(LLVMGetPointerAddressSpace(self.0)),
            LLVMTypeKind::LLVMVectorTypeKind => Type(LLVMGetElementType(self.0)).scalar(),
            _ => Scalar::Other,
        };
        /// The number `value`, in every lane, or the pointer with that address.
        fn constant(self, value: u64) -> Value = Value(match self.scalar() {
            _ if self.is_vector() => {
                let mut lanes = vec![Type(LLVMGetElementType(self.0)).constant(value).0; self.lanes() as usize];
                LLVMConstVector(lanes.as_mut_ptr(), self.lanes())
            }
            Scalar::Pointer(_) => {
                LLVMConstIntToPtr(LLVMConstInt(LLVMInt64TypeInContext(LLVMGetTypeContext(self.0)), value, 0), self.0)
            }
            Scalar::Integer(_) => LLVMConstInt(self.0, value, 0),
            _ => LLVMConstReal(self.0, value as f64),
        });
    }
}

impl Block {
    methods! {
        fn instructions(self) -> Vec<Value> = values(LLVMGetFirstInstruction(self.0), LLVMGetNextInstruction);
        fn terminator(self) -> Value = Value(LLVMGetBasicBlockTerminator(self.0));
        fn successors(self) -> Vec<Block> = {
            let end = self.terminator().0;
            (0..LLVMGetNumSuccessors(end)).map(|index| Block(LLVMGetSuccessor(end, index))).collect()
        };
    }

    /// The first instruction that is not a phi.
    pub fn start(self) -> Value {
        self.instructions().into_iter().find(|it| it.opcode() != Some(Opcode::LLVMPHI)).expect("a block has an end")
    }
}

/// Any value.
impl Value {
    methods! {
        fn ty(self) -> Type = Type(LLVMTypeOf(self.0));
        fn name(self) -> String = {
            let mut length = 0;
            let name = LLVMGetValueName2(self.0, &mut length);
            String::from_utf8_lossy(std::slice::from_raw_parts(name.cast(), length)).into()
        };
        fn set_name(self, name: &str) = LLVMSetValueName2(self.0, name.as_ptr().cast(), name.len());
        fn opcode(self) -> Option<Opcode> = (!LLVMIsAInstruction(self.0).is_null()).then(|| LLVMGetInstructionOpcode(self.0));
        fn is_constant(self) -> bool = LLVMIsConstant(self.0) != 0;
        fn is_function(self) -> bool = !LLVMIsAFunction(self.0).is_null();
        fn is_variable(self) -> bool = !LLVMIsAGlobalVariable(self.0).is_null();
        fn aliasee(self) -> Option<Value> = (!LLVMIsAGlobalAlias(self.0).is_null()).then(|| Value(LLVMAliasGetAliasee(self.0)));
        fn float_constant(self) -> Option<f64> = (!LLVMIsAConstantFP(self.0).is_null()).then(|| LLVMConstRealGetDouble(self.0, &mut 0));
        fn replace_uses(self, new: Value) = LLVMReplaceAllUsesWith(self.0, new.0);
        /// The text, if this is inline assembly.
        fn assembly(self) -> Option<String> = (!LLVMIsAInlineAsm(self.0).is_null()).then(|| {
            let mut length = 0;
            let text = LLVMGetInlineAsmAsmString(self.0, &mut length);
            String::from_utf8_lossy(std::slice::from_raw_parts(text.cast(), length)).into()
        });
    }

    /// The function or variable behind any aliases.
    pub fn resolved(self) -> Value {
        self.aliasee().map_or(self, Value::resolved)
    }
}

/// Instructions.
impl Value {
    methods! {
        fn operand(self, index: u32) -> Value = Value(LLVMGetOperand(self.0, index));
        fn operands(self) -> Vec<Value> = (0..LLVMGetNumOperands(self.0) as u32).map(|index| self.operand(index)).collect();
        fn set_operand(self, index: u32, value: Value) = LLVMSetOperand(self.0, index, value.0);
        fn callee(self) -> Option<Value> = (self.opcode() == Some(Opcode::LLVMCall)).then(|| Value(LLVMGetCalledValue(self.0)));
        fn arguments(self) -> Vec<Value> = (0..LLVMGetNumArgOperands(self.0)).map(|index| self.operand(index)).collect();
        fn condition(self) -> Option<Value> = match self.opcode() {
            Some(Opcode::LLVMBr) if LLVMIsConditional(self.0) != 0 => Some(Value(LLVMGetCondition(self.0))),
            Some(Opcode::LLVMSwitch) => Some(self.operand(0)),
            _ => None,
        };
        fn add_incoming(self, value: Value, from: Block) = LLVMAddIncoming(self.0, &mut { value.0 }, &mut { from.0 }, 1);
        /// Makes a call extend its narrow arguments as `function` expects.
        fn extend_like(self, function: Value) = for place in 1..=LLVMGetNumArgOperands(self.0) {
            for name in ["signext", "zeroext"] {
                let kind = LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len());
                let attribute = LLVMGetEnumAttributeAtIndex(function.0, place, kind);
                if !attribute.is_null() {
                    LLVMAddCallSiteAttribute(self.0, place, attribute);
                }
            }
        };
        fn alignment(self) -> u32 = LLVMGetAlignment(self.0);
        fn set_alignment(self, bytes: u32) = LLVMSetAlignment(self.0, bytes);
        fn is_volatile(self) -> bool = LLVMGetVolatile(self.0) != 0;
        /// Whether a load or a store is atomic.
        fn is_ordered(self) -> bool = LLVMGetOrdering(self.0) != LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic;
        fn allocated_type(self) -> Type = Type(LLVMGetAllocatedType(self.0));
        fn indexed_type(self) -> Type = Type(LLVMGetGEPSourceElementType(self.0));
        fn use_c_convention(self) = if self.is_function() { LLVMSetFunctionCallConv(self.0, 0) } else { LLVMSetInstructionCallConv(self.0, 0) };
        fn erase(self) = LLVMInstructionEraseFromParent(self.0);
        /// Whether it has the flag `afn`.
        fn is_approximate(self) -> bool = LLVMCanValueUseFastMathFlags(self.0) != 0 && LLVMGetFastMathFlags(self.0) & APPROXIMATE != 0;
        /// The error, in ULP, that `!fpmath` allows.
        fn allowed_error(self) -> f64 = {
            let kind = LLVMGetMDKindIDInContext(LLVMGetTypeContext(self.ty().0), c"fpmath".as_ptr(), 6);
            let node = LLVMGetMetadata(self.0, kind);
            if node.is_null() { 0.0 } else { Value(node).operand(0).float_constant().unwrap_or(0.0) }
        };
    }

    /// Erases the instruction, and gives its users `new`.
    pub fn replace(self, new: Value) {
        if self.ty().scalar() != Scalar::Void {
            self.replace_uses(new);
        }
        self.erase();
    }
}

/// Functions and variables.
impl Value {
    methods! {
        fn value_type(self) -> Type = Type(LLVMGlobalGetValueType(self.0));
        fn is_declaration(self) -> bool = LLVMIsDeclaration(self.0) != 0;
        fn is_intrinsic(self) -> bool = self.is_function() && LLVMGetIntrinsicID(self.0) != 0;
        fn params(self) -> Vec<Value> = values(LLVMGetFirstParam(self.0), LLVMGetNextParam);
        fn blocks(self) -> Vec<Block> = {
            let present = |block: LLVMBasicBlockRef| (!block.is_null()).then_some(Block(block));
            successors(present(LLVMGetFirstBasicBlock(self.0)), |block| present(LLVMGetNextBasicBlock(block.0))).collect()
        };
        fn append_block(self) -> Block = Block(LLVMAppendBasicBlockInContext(LLVMGetTypeContext(self.ty().0), self.0, c"".as_ptr()));
        fn erase_variable(self) = LLVMDeleteGlobal(self.0);
        /// Makes the symbol plain, and visible outside its module or not.
        fn set_exported(self, exported: bool) = {
            LLVMSetVisibility(self.0, LLVMVisibility::LLVMDefaultVisibility);
            LLVMSetLinkage(self.0, if exported { LLVMLinkage::LLVMExternalLinkage } else { LLVMLinkage::LLVMInternalLinkage });
            if self.aliasee().is_none() {
                LLVMSetSection(self.0, c"".as_ptr());
                llvm_sys::comdat::LLVMSetComdat(self.0, std::ptr::null_mut());
            }
        };
        fn remove_attribute(self, name: &str) = match LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) {
            0 => LLVMRemoveStringAttributeAtIndex(self.0, LLVMAttributeFunctionIndex, name.as_ptr().cast(), name.len() as u32),
            kind => LLVMRemoveEnumAttributeAtIndex(self.0, LLVMAttributeFunctionIndex, kind),
        };
        /// Whether a call copies an argument's memory.
        fn passes_by_value(self) -> bool = {
            let kind = LLVMGetEnumAttributeKindForName(c"byval".as_ptr(), 5);
            (1..=LLVMGetNumArgOperands(self.0)).any(|place| !LLVMGetCallSiteEnumAttribute(self.0, place, kind).is_null())
        };
    }

    pub fn instructions(self) -> Vec<Value> {
        self.blocks().into_iter().flat_map(Block::instructions).collect()
    }
}

/// A module, and a place in it at which instructions are added.
pub(crate) struct Editor<'m, 'c> {
    pub module: &'m Module<'c>,
    builder: inkwell::builder::Builder<'c>,
}

const NO_NAME: *const std::ffi::c_char = c"".as_ptr();

fn raw(values: &[Value]) -> Vec<LLVMValueRef> {
    values.iter().map(|value| value.0).collect()
}

macro_rules! builders {
    ($($(#[$doc:meta])* fn $name:ident($this:ident $(, $arg:ident: $ty:ty)*) -> $result:ty = $body:expr;)*) => {
        $($(#[$doc])* pub fn $name(&$this $(, $arg: $ty)*) -> $result { unsafe { $body } })*
    };
}

impl<'m, 'c> Editor<'m, 'c> {
    pub fn new(module: &'m Module<'c>) -> Self {
        Editor { module, builder: module.get_context().create_builder() }
    }

    fn context(&self) -> LLVMContextRef {
        self.module.get_context().as_ctx_ref()
    }

    fn at(&self) -> LLVMBuilderRef {
        self.builder.as_mut_ptr()
    }

    // SAFETY: the handles are live and of this module's context, and the builder was placed before it builds.
    builders! {
        fn functions(self) -> Vec<Value> = values(LLVMGetFirstFunction(self.module.as_mut_ptr()), LLVMGetNextFunction);
        fn variables(self) -> Vec<Value> = values(LLVMGetFirstGlobal(self.module.as_mut_ptr()), LLVMGetNextGlobal);
        fn aliases(self) -> Vec<Value> = values(LLVMGetFirstGlobalAlias(self.module.as_mut_ptr()), LLVMGetNextGlobalAlias);

        fn void(self) -> Type = Type(LLVMVoidTypeInContext(self.context()));
        fn integer(self, bits: u32) -> Type = Type(LLVMIntTypeInContext(self.context(), bits));
        fn float(self) -> Type = Type(LLVMFloatTypeInContext(self.context()));
        fn double(self) -> Type = Type(LLVMDoubleTypeInContext(self.context()));
        fn pointer(self) -> Type = Type(LLVMPointerTypeInContext(self.context(), 0));
        fn signature(self, result: Type, params: &[Type]) -> Type = {
            let mut params: Vec<_> = params.iter().map(|param| param.0).collect();
            Type(LLVMFunctionType(result.0, params.as_mut_ptr(), params.len() as u32, 0))
        };
        /// The function of this name, which is added if there is none.
        fn declare(self, name: &str, signature: Type) -> Value = Value(LLVMGetOrInsertFunction(
            self.module.as_mut_ptr(), name.as_ptr().cast(), name.len(), signature.0,
        ));

        fn before(self, instruction: Value) -> () = LLVMPositionBuilderBefore(self.at(), instruction.0);
        fn at_end(self, block: Block) -> () = LLVMPositionBuilderAtEnd(self.at(), block.0);

        fn binary(self, opcode: Opcode, a: Value, b: Value) -> Value = Value(LLVMBuildBinOp(self.at(), opcode, a.0, b.0, NO_NAME));
        fn cast(self, opcode: Opcode, value: Value, to: Type) -> Value = Value(LLVMBuildCast(self.at(), opcode, value.0, to.0, NO_NAME));
        fn compare(self, predicate: Predicate, a: Value, b: Value) -> Value = Value(LLVMBuildICmp(self.at(), predicate, a.0, b.0, NO_NAME));
        fn select(self, condition: Value, a: Value, b: Value) -> Value = Value(LLVMBuildSelect(self.at(), condition.0, a.0, b.0, NO_NAME));
        fn phi(self, ty: Type) -> Value = Value(LLVMBuildPhi(self.at(), ty.0, NO_NAME));
        fn member(self, aggregate: Value, index: u32) -> Value = Value(LLVMBuildExtractValue(self.at(), aggregate.0, index, NO_NAME));
        fn with_member(self, aggregate: Value, index: u32, member: Value) -> Value = Value(LLVMBuildInsertValue(self.at(), aggregate.0, member.0, index, NO_NAME));
        fn jump(self, to: Block) -> Value = Value(LLVMBuildBr(self.at(), to.0));
        fn branch(self, condition: Value, yes: Block, no: Block) -> Value = Value(LLVMBuildCondBr(self.at(), condition.0, yes.0, no.0));
        fn leave(self) -> Value = Value(LLVMBuildRetVoid(self.at()));
        fn offset(self, pointer: Value, bytes: Value) -> Value = Value(LLVMBuildGEP2(self.at(), self.integer(8).0, pointer.0, &mut { bytes.0 }, 1, NO_NAME));
        /// Stack memory, which is set aside at the start of the function that is being added to.
        fn scratch(self, bytes: u64) -> Value = {
            let entry = Editor::new(self.module);
            entry.before(Block(LLVMGetEntryBasicBlock(LLVMGetBasicBlockParent(LLVMGetInsertBlock(self.at())))).start());
            Value(LLVMBuildAlloca(entry.at(), LLVMArrayType2(self.integer(8).0, bytes), NO_NAME))
        };
        /// A load that claims no alignment.
        fn load(self, ty: Type, pointer: Value) -> Value = unaligned(LLVMBuildLoad2(self.at(), ty.0, pointer.0, NO_NAME));
        fn store(self, value: Value, pointer: Value) -> Value = unaligned(LLVMBuildStore(self.at(), value.0, pointer.0));
        fn copy(self, instruction: Value) -> Value = {
            let copy = LLVMInstructionClone(instruction.0);
            LLVMInsertIntoBuilder(self.at(), copy);
            Value(copy)
        };
        fn call(self, callee: Value, result: Type, args: &[Value]) -> Value = {
            let signature = self.signature(result, &args.iter().map(|arg| arg.ty()).collect::<Vec<_>>());
            Value(LLVMBuildCall2(self.at(), signature.0, callee.0, raw(args).as_mut_ptr(), args.len() as u32, NO_NAME))
        };
        /// Calls the form of a generic intrinsic that `overloads` choose.
        fn intrinsic(self, name: &str, overloads: &[Type], args: &[Value]) -> Value = {
            let id = LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len());
            let mut types: Vec<_> = overloads.iter().map(|ty| ty.0).collect();
            let callee = Value(LLVMGetIntrinsicDeclaration(self.module.as_mut_ptr(), id, types.as_mut_ptr(), types.len()));
            self.call(callee, callee.value_type().result(), args)
        };
    }

    /// The functions that have a body.
    pub fn definitions(&self) -> Vec<Value> {
        self.functions().into_iter().filter(|function| !function.is_declaration()).collect()
    }
}

fn unaligned(access: LLVMValueRef) -> Value {
    Value(access).set_alignment(1);
    Value(access)
}
