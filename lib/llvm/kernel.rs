//! Modules that hold kernels: reading one with its source lines, and what its kernels are passed.

use bstr::ByteSlice;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::values::{AsValueRef, FunctionValue};
use llvm_sys::target::{LLVMABISizeOfType, LLVMGetModuleDataLayout};
use llvm_sys::{LLVMCallConv, LLVMTypeKind, core as ffi};

use super::foreign::{demote_called_kernels, is_bitcode, parse_foreign};
use super::metadata::Metadata;
use super::module::parse;
use super::types::Type;

/// Parses and verifies bitcode or text, and keeps its debug information if it can.
///
/// LLVM aborts as it parses invalid IR that has any, so the IR is first tried without. Where a
/// kernel of clang 19's calls another, only that form can be mended.
pub(crate) fn parse_with_lines<'c>(
    context: &'c Context,
    bytes: &[u8],
) -> Result<Module<'c>, String> {
    let trial = Context::create();
    if parse_foreign(&trial, bytes)?.verify().is_err() {
        let module = parse_foreign(context, bytes)?;
        demote_called_kernels(&module);
        module.verify().map_err(|message| message.to_string())?;
        return Ok(module);
    }
    if is_bitcode(bytes) {
        return parse(context, bytes, "input");
    }
    let text = bytes.replace("cc: DW_CC_LLVM_OpenCLKernel", "cc: DW_CC_LLVM_DeviceKernel");
    parse(context, &text, "input")
}

pub(crate) fn is_kernel(function: FunctionValue) -> bool {
    function.get_call_conventions() == LLVMCallConv::LLVMAMDGPUKERNELCallConv as u32
}

/// From clang 21 on, the metadata of a block's kernel that names its handle.
const HANDLE: &str = "associated";

/// Whether it is the kernel that clang makes of a block, for `enqueue_kernel`.
pub(crate) fn is_block(module: &Module, function: FunctionValue) -> bool {
    let mark = function.get_string_attribute(AttributeLoc::Function, "enqueued-block");
    is_kernel(function)
        && function.count_basic_blocks() > 0
        && (mark.is_some() || Metadata::attached(module, function, HANDLE).is_some())
}

/// The variable through which the runtime describes the kernel of a block, if clang has made one.
/// The kernel no longer refers to it.
pub(crate) fn take_block_handle(module: &Module, kernel: FunctionValue) -> Option<String> {
    let node = Metadata::attached(module, kernel, HANDLE)?;
    let handle = node.operands().first().and_then(|it| it.symbol());
    let kind = module.get_context().get_kind_id(HANDLE);
    // SAFETY: a function is a global object.
    unsafe { ffi::LLVMGlobalEraseMetadata(kernel.as_value_ref(), kind) };
    handle
}

/// The value that a kernel is given for one parameter.
pub(crate) struct Passed {
    pub name: String,
    /// As LLVM writes it, with structures spelled out. For `byref`, the type referred to.
    pub ty: String,
    /// With its padding.
    pub bytes: u64,
    /// A pointer's address space.
    pub space: Option<u32>,
}

pub(crate) fn passed_values(module: &Module, function: FunctionValue) -> Vec<Passed> {
    let by_reference = Attribute::get_named_enum_kind_id("byref");
    let passed = |index| {
        let attribute = function.get_enum_attribute(AttributeLoc::Param(index), by_reference);
        // SAFETY: the function has this parameter, whose name has `length` bytes. `byref` is an
        // attribute with a type. Only a type that has a size is measured, and only a pointer is
        // asked for its space.
        unsafe {
            let param = ffi::LLVMGetParam(function.as_value_ref(), index);
            let mut length = 0;
            let name = ffi::LLVMGetValueName2(param, &mut length);
            let name = std::slice::from_raw_parts(name.cast(), length);
            let ty = match attribute {
                Some(attribute) => ffi::LLVMGetTypeAttributeValue(attribute.as_mut_ptr()),
                None => ffi::LLVMTypeOf(param),
            };
            let layout = LLVMGetModuleDataLayout(module.as_mut_ptr());
            let is_pointer = ffi::LLVMGetTypeKind(ty) == LLVMTypeKind::LLVMPointerTypeKind;
            Passed {
                name: String::from_utf8_lossy(name).into(),
                ty: Type::new(ty).spell(),
                bytes: match ffi::LLVMTypeIsSized(ty) {
                    0 => 0,
                    _ => LLVMABISizeOfType(layout, ty),
                },
                space: is_pointer.then(|| ffi::LLVMGetPointerAddressSpace(ty)),
            }
        }
    };
    (0..function.count_params()).map(passed).collect()
}
