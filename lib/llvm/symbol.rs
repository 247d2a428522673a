//! A module's functions, variables and aliases. inkwell knows nothing of aliases.

use std::ffi::CString;
use std::ptr::null_mut;

use inkwell::module::{Linkage, Module};
use inkwell::types::AsTypeRef;
use inkwell::values::{AsValueRef, FunctionValue, GlobalValue};
use llvm_sys::comdat::LLVMSetComdat;
use llvm_sys::core as ffi;

/// Functions, variables and aliases, whether defined or declared. They borrow `module`, so no
/// function of this layer can delete one while they are held.
pub(crate) fn symbols<'m>(module: &'m Module) -> Vec<GlobalValue<'m>> {
    module
        .get_functions()
        .map(FunctionValue::as_global_value)
        .chain(module.get_globals())
        .chain(aliases(module))
        .collect()
}

pub(super) fn aliases<'m>(module: &'m Module) -> Vec<GlobalValue<'m>> {
    let mut aliases = Vec::new();
    // SAFETY: the walk stops at the null that ends the list, and an alias is a global value.
    unsafe {
        let mut alias = ffi::LLVMGetFirstGlobalAlias(module.as_mut_ptr());
        while !alias.is_null() {
            aliases.push(GlobalValue::new(alias));
            alias = ffi::LLVMGetNextGlobalAlias(alias);
        }
    }
    aliases
}

/// Gives `function` a second name.
pub(crate) fn add_alias<'c>(module: &Module<'c>, name: &str, function: FunctionValue<'c>) {
    const CODE_SPACE: u32 = 0;
    let name = CString::new(name).expect("a symbol has no NUL");
    let ty = function.get_type().as_type_ref();
    let function = function.as_value_ref();
    // SAFETY: a function is a constant, as an alias's target must be, and LLVM copies `name`.
    unsafe { ffi::LLVMAddAlias2(module.as_mut_ptr(), ty, CODE_SPACE, function, name.as_ptr()) };
}

pub(crate) fn name(symbol: GlobalValue) -> String {
    symbol.get_name().to_string_lossy().into()
}

pub(super) fn is_alias(symbol: GlobalValue) -> bool {
    // SAFETY: any value may be asked for its class.
    !unsafe { ffi::LLVMIsAGlobalAlias(symbol.as_value_ref()) }.is_null()
}

pub(crate) fn is_used(symbol: GlobalValue) -> bool {
    // SAFETY: any value may be asked for its uses.
    !unsafe { ffi::LLVMGetFirstUse(symbol.as_value_ref()) }.is_null()
}

/// The bytes of `variable`, if its type has a size. inkwell panics on the types that it does not know.
#[cfg(feature = "sim")]
pub(crate) fn variable_size(
    variable: GlobalValue,
    layout: &inkwell::targets::TargetData,
) -> Option<u64> {
    // SAFETY: any symbol has a value type, and that is measured only if it has a size.
    unsafe {
        let ty = ffi::LLVMGlobalGetValueType(variable.as_value_ref());
        let is_sized = ffi::LLVMTypeIsSized(ty) != 0;
        is_sized.then(|| llvm_sys::target::LLVMABISizeOfType(layout.as_mut_ptr(), ty))
    }
}

/// Takes `symbol` out of its comdat, which would tie it to a kernel's comdat of the same name.
pub(crate) fn leave_comdat(symbol: GlobalValue) {
    if !is_alias(symbol) {
        // SAFETY: a symbol that is not an alias is a global object, whose comdat may be null.
        unsafe { LLVMSetComdat(symbol.as_value_ref(), null_mut()) }
    }
}

/// Turns the definition of `variable` into a declaration. It leaves any other symbol alone.
pub(crate) fn remove_initializer(variable: GlobalValue) {
    // SAFETY: the value is checked to be a variable, whose initializer may be null.
    unsafe {
        if !ffi::LLVMIsAGlobalVariable(variable.as_value_ref()).is_null() {
            ffi::LLVMSetInitializer(variable.as_value_ref(), null_mut());
            variable.set_linkage(Linkage::External);
        }
    }
}

/// Deletes the variables for which `unwanted` holds, unless something uses them.
pub(crate) fn remove_unused_variables(module: &mut Module, unwanted: impl Fn(GlobalValue) -> bool) {
    for variable in module.get_globals().collect::<Vec<_>>() {
        if unwanted(variable) && !is_used(variable) {
            // SAFETY: no value refers to it, and `unwanted` could not keep the handle.
            unsafe { variable.delete() }
        }
    }
}
