//! Reading metadata. inkwell cannot reach a function's, and panics on some operands.

use std::marker::PhantomData;
use std::ptr::null_mut;
use std::slice;

use inkwell::context::AsContextRef;
use inkwell::module::Module;
use inkwell::values::{AsValueRef, FunctionValue, InstructionValue};
use llvm_sys::prelude::LLVMValueRef;
use llvm_sys::{LLVMTypeKind, core as ffi};

use super::types::Type;

/// A node, a string or a constant in the metadata of a module that is borrowed for `'m`. It may be
/// null, as an operand may.
#[derive(Clone, Copy)]
pub(crate) struct Metadata<'m>(LLVMValueRef, PhantomData<&'m ()>);

impl<'m> Metadata<'m> {
    /// The node that is attached to `function` as `kind`.
    pub fn attached(module: &'m Module, function: FunctionValue, kind: &str) -> Option<Self> {
        let context = module.get_context();
        let kind = context.get_kind_id(kind);
        let mut count = 0;
        // SAFETY: a function is a global object. The list has `count` entries, and is freed after
        // its last use; the nodes belong to the context.
        unsafe {
            let entries = ffi::LLVMGlobalCopyAllMetadata(function.as_value_ref(), &mut count);
            let node = (0..count as u32)
                .find(|&index| ffi::LLVMValueMetadataEntriesGetKind(entries, index) == kind)
                .map(|index| ffi::LLVMValueMetadataEntriesGetMetadata(entries, index))
                .map(|node| ffi::LLVMMetadataAsValue(context.as_ctx_ref(), node));
            ffi::LLVMDisposeValueMetadataEntries(entries);
            node.map(|node| Metadata(node, PhantomData))
        }
    }

    /// The debug location of `instruction`.
    pub fn location(module: &'m Module, instruction: InstructionValue) -> Option<Self> {
        let node = instruction.get_metadata(module.get_context().get_kind_id("dbg"))?;
        Some(Metadata(node.as_value_ref(), PhantomData))
    }

    /// The nodes that `module` lists under `name`.
    pub fn named(module: &'m Module, name: &str) -> Vec<Self> {
        let nodes = module.get_global_metadata(name).into_iter();
        nodes
            .map(|node| Metadata(node.as_value_ref(), PhantomData))
            .collect()
    }

    /// A node's operands. Anything else has none.
    pub fn operands(self) -> Vec<Self> {
        // SAFETY: it is checked to be a node, and `operands` has room for all that LLVM writes.
        unsafe {
            if self.0.is_null() || ffi::LLVMIsAMDNode(self.0).is_null() {
                return Vec::new();
            }
            let mut operands = vec![null_mut(); ffi::LLVMGetMDNodeNumOperands(self.0) as usize];
            ffi::LLVMGetMDNodeOperands(self.0, operands.as_mut_ptr());
            let wrap = |operand| Metadata(operand, PhantomData);
            operands.into_iter().map(wrap).collect()
        }
    }

    /// The bytes of a string.
    pub fn bytes(self) -> Option<&'m [u8]> {
        let mut length = 0;
        // SAFETY: it is checked to be a string, whose `length` bytes belong to the context.
        unsafe {
            if self.0.is_null() || ffi::LLVMIsAMDString(self.0).is_null() {
                return None;
            }
            let start = ffi::LLVMGetMDString(self.0, &mut length);
            Some(slice::from_raw_parts(start.cast(), length as usize))
        }
    }

    /// The value of an integer of up to 64 bits.
    pub fn integer(self) -> Option<u64> {
        // SAFETY: it is checked to be an integer constant that fits.
        unsafe {
            let ty = ffi::LLVMTypeOf(self.constant()?);
            let fits = !ffi::LLVMIsAConstantInt(self.0).is_null()
                && ffi::LLVMGetTypeKind(ty) == LLVMTypeKind::LLVMIntegerTypeKind
                && ffi::LLVMGetIntTypeWidth(ty) <= 64;
            fits.then(|| ffi::LLVMConstIntGetZExtValue(self.0))
        }
    }

    /// The type of a constant, as LLVM writes it.
    pub fn type_of_constant(self) -> Option<String> {
        // SAFETY: a constant has a type, of the context that lives for `'m`.
        Some(unsafe { Type::<'m>::new(ffi::LLVMTypeOf(self.constant()?)) }.spell())
    }

    /// The name of a variable or a function.
    pub fn symbol(self) -> Option<String> {
        let mut length = 0;
        // SAFETY: any value has a name of `length` bytes, which may be null if there are none.
        unsafe {
            let start = ffi::LLVMGetValueName2(self.constant()?, &mut length);
            (length > 0).then(|| {
                String::from_utf8_lossy(slice::from_raw_parts(start.cast(), length)).into()
            })
        }
    }

    fn constant(self) -> Option<LLVMValueRef> {
        // SAFETY: any value may be asked for its class.
        (!self.0.is_null() && !unsafe { ffi::LLVMIsAConstant(self.0) }.is_null()).then_some(self.0)
    }
}
