//! The variables that a unit defines, and the symbols that it needs.

use inkwell::AddressSpace;
use inkwell::module::Module;
use inkwell::targets::TargetData;
use inkwell::values::GlobalValue;

use crate::llvm;
use crate::target::Space;

/// A variable that a [`Unit`](super::Unit) defines, in global, constant or local memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    symbol: String,
    space: Space,
    size: usize,
    is_constant: bool,
}

impl Variable {
    /// Its name in the IR. For one that an OpenCL kernel declares, that is `kernel.variable`.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    /// The memory that holds it.
    pub fn space(&self) -> Space {
        self.space
    }

    /// Its bytes on the GPU.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether it keeps its first value.
    pub fn is_constant(&self) -> bool {
        self.is_constant
    }
}

fn is_llvms_own(symbol: GlobalValue) -> bool {
    llvm::name(symbol).starts_with("llvm.")
}

pub(super) fn variables(module: &Module) -> Vec<Variable> {
    let layout = TargetData::create(&module.get_data_layout().as_str().to_string_lossy());
    let describe = |variable: GlobalValue| {
        let number = variable.as_pointer_value().get_type().get_address_space();
        let mut spaces = [Space::Global, Space::Constant, Space::Local].into_iter();
        Some(Variable {
            symbol: llvm::name(variable),
            space: spaces.find(|&space| AddressSpace::from(space as u16) == number)?,
            size: llvm::variable_size(variable, &layout)? as usize,
            is_constant: variable.is_constant(),
        })
    };
    let all = module.get_globals();
    all.filter(|&it| !it.is_declaration() && !is_llvms_own(it))
        .filter_map(describe)
        .collect()
}

pub(super) fn undefined(module: &Module) -> Vec<String> {
    let all = llvm::symbols(module).into_iter();
    all.filter(|&it| it.is_declaration() && llvm::is_used(it) && !is_llvms_own(it))
        .map(llvm::name)
        .collect()
}
