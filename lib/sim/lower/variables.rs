//! Variables. Each gets an address on the GPU, and what stays in the module is its first value.

use std::collections::HashMap;

use inkwell::AddressSpace;
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetData;
use inkwell::values::GlobalValue;

use crate::llvm::{self, host};
use crate::sim::device::{DYNAMIC_SLOT, LocalMemory, LocalVariable, Region};
use crate::target::Space;

/// A variable in global memory.
pub(in crate::sim) struct Static {
    pub size: usize,
    pub is_constant: bool,
}

/// A program's variables.
pub(in crate::sim) struct Variables {
    pub statics: Vec<Static>,
    /// The local memory of each function that needs any, by its name.
    pub locals: HashMap<String, LocalMemory>,
    /// The address and name of each.
    pub names: Names,
}

type Names = Vec<(u64, String)>;

/// The symbol of the first value of the variable `index` in global memory.
pub(in crate::sim) fn static_name(index: usize) -> String {
    format!("gcnlib.static.{index}")
}

fn is_in(space: Space, variable: GlobalValue) -> bool {
    variable.as_pointer_value().get_type().get_address_space() == AddressSpace::from(space as u16)
}

fn is_local(variable: GlobalValue) -> bool {
    is_in(Space::Local, variable)
}

/// Whether kernels must not write it. Address space 4 is not enough, since clang also puts objects
/// with `mutable` members there. Clang 19 marks HIP's `__constant__` as `externally_initialized`,
/// unless it is `static`, but not as `constant`.
fn is_constant(variable: GlobalValue) -> bool {
    variable.is_constant()
        || (is_in(Space::Constant, variable) && variable.is_externally_initialized())
}

pub(super) fn place(
    module: &mut Module,
    gpu_layout: &TargetData,
    host_layout: &TargetData,
) -> Result<Variables, String> {
    // Local variables go first: a function can reach one through a global, until that is placed.
    let mut names = Names::new();
    let locals = place_locals(module, gpu_layout, &mut names)?;
    let statics = place_statics(module, gpu_layout, host_layout, &mut names)?;
    Ok(Variables {
        statics,
        locals,
        names,
    })
}

fn place_locals(
    module: &mut Module,
    gpu_layout: &TargetData,
    names: &mut Names,
) -> Result<HashMap<String, LocalMemory>, String> {
    let mut needs = HashMap::<String, LocalMemory>::new();
    let mut slot = DYNAMIC_SLOT;
    for variable in module.get_globals().filter(|&it| is_local(it)) {
        let bytes = host::variable_size(variable, gpu_layout) as usize;
        let local = if variable.is_declaration() || bytes == 0 {
            LocalVariable::Dynamic
        } else {
            slot += 1;
            LocalVariable::Sized { slot, bytes }
        };
        for function in host::functions_that_reach(variable) {
            needs.entry(function).or_default().add_variable(local);
        }
        let address = local.address().map_err(|fault| fault.to_string())?;
        relocate(variable, address, names);
    }
    llvm::remove_unused_variables(module, is_local);
    Ok(needs)
}

fn place_statics(
    module: &Module,
    gpu_layout: &TargetData,
    host_layout: &TargetData,
    names: &mut Names,
) -> Result<Vec<Static>, String> {
    let mut statics = Vec::new();
    for (slot, variable) in module.get_globals().enumerate() {
        if variable.is_declaration() {
            let name = llvm::name(variable);
            return Err(format!("no linked file defines the variable {name}"));
        }
        let size = host::variable_size(variable, gpu_layout) as usize;
        // The host lays out its first value.
        if size as u64 != host::variable_size(variable, host_layout)
            && host::has_first_value(variable)
        {
            let name = llvm::name(variable);
            return Err(format!(
                "the first value of {name}, which holds local or private pointers, has no model"
            ));
        }
        let address = Region::Static.address(slot, size);
        relocate(variable, address.map_err(|fault| fault.to_string())?, names);
        variable.set_name(&static_name(slot));
        host::make_plain(variable, Linkage::External);
        statics.push(Static {
            size,
            is_constant: is_constant(variable),
        });
    }
    Ok(statics)
}

/// Gives the users of `variable` the constant `address` in its place.
fn relocate(variable: GlobalValue, address: u64, names: &mut Names) {
    names.push((address, llvm::name(variable)));
    let pointer = variable.as_pointer_value();
    let word = pointer.get_type().get_context().i64_type();
    let address = word
        .const_int(address, false)
        .const_to_pointer(pointer.get_type());
    pointer.replace_all_uses_with(address);
}
