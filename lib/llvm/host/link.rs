//! Linking as clang does, and preparing the linked symbols for this machine.

use std::ptr::null_mut;

use inkwell::GlobalVisibility;
use inkwell::context::{AsContextRef, Context};
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetData;
use inkwell::values::{AsValueRef, GlobalValue};
use llvm_sys::bit_reader::LLVMGetBitcodeModuleInContext2;
use llvm_sys::core::{LLVMGetInitializer, LLVMIsNull, LLVMIsUndef};

use super::jit::copy_to_buffer;
use crate::llvm::foreign::parse_foreign;
use crate::llvm::module::{catch_errors, link};
use crate::llvm::symbol::{is_alias, leave_comdat};
use crate::llvm::types::Type;

/// Links bitcode or text into `module`. Of a library's bitcode, only what `module` refers to is
/// even read.
pub(crate) fn link_needed<'c>(
    context: &'c Context,
    module: &mut Module<'c>,
    bytes: &[u8],
) -> Result<(), String> {
    let source = if bytes.starts_with(b"BC") {
        read_lazily(context, bytes)?
    } else {
        parse_foreign(context, bytes)?
    };
    link(module, source)
}

fn read_lazily<'c>(context: &'c Context, bitcode: &[u8]) -> Result<Module<'c>, String> {
    let mut module = null_mut();
    // SAFETY: the reader takes the buffer over. If it gives 0, the caller owns the module.
    let read = || unsafe {
        let buffer = copy_to_buffer(bitcode);
        let status = LLVMGetBitcodeModuleInContext2(context.as_ctx_ref(), buffer, &mut module);
        (status == 0).then(|| Module::new(module))
    };
    catch_errors(context, read)?.ok_or_else(|| "LLVM cannot read the bitcode".into())
}

/// Gives `symbol` this `linkage`, the default visibility, and neither a section nor a comdat.
pub(crate) fn make_plain(symbol: GlobalValue, linkage: Linkage) {
    symbol.set_visibility(GlobalVisibility::Default);
    symbol.set_linkage(linkage);
    leave_comdat(symbol);
    if !is_alias(symbol) {
        symbol.set_section(Some(""));
    }
}

/// Whether `variable`, which is defined, starts as something other than zeros or `undef`.
pub(crate) fn has_first_value(variable: GlobalValue) -> bool {
    // SAFETY: a defined variable has an initializer, and any value may be asked these.
    unsafe {
        let value = LLVMGetInitializer(variable.as_value_ref());
        LLVMIsNull(value) == 0 && LLVMIsUndef(value) == 0
    }
}

/// The bytes that `variable` takes. A declaration's type may have no size, which counts as 0.
pub(crate) fn variable_size(variable: GlobalValue, layout: &TargetData) -> u64 {
    let ty = Type::of_symbol(variable);
    if ty.is_sized() {
        ty.allocated_size(layout)
    } else {
        0
    }
}
