//! The variables that a unit defines, and the symbols that it needs.

use gcnlib::Space;
use gcnlib::sim::kernel::Unit;
use inkwell::AddressSpace;
use inkwell::context::Context;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::targets::TargetData;
use inkwell::values::{BasicValue, GlobalValue};

#[derive(Default)]
pub struct Symbols {
    /// The functions and variables that it uses and does not define, but for LLVM's own.
    pub needed: Vec<String>,
    /// The bytes of its variables in global memory that kernels can write.
    pub global_bytes: usize,
    /// The name and the bytes of each variable in local memory.
    locals: Vec<(String, usize)>,
}

fn name(symbol: GlobalValue) -> String {
    symbol.get_name().to_string_lossy().into_owned()
}

impl Symbols {
    pub fn of(unit: &Unit) -> Result<Symbols, String> {
        let context = Context::create();
        let buffer = MemoryBuffer::create_from_memory_range_copy(unit.bitcode(), "program");
        let module = Module::parse_bitcode_from_buffer(&buffer, &context);
        let module = module.map_err(|message| message.to_string())?;
        let layout = TargetData::create(&module.get_data_layout().as_str().to_string_lossy());

        let functions = module.get_functions().map(|it| it.as_global_value());
        let all = functions.chain(module.get_globals());
        let mut symbols = Symbols::default();
        for symbol in all.filter(|&it| !name(it).starts_with("llvm.")) {
            let pointer = symbol.as_pointer_value();
            let is_in = |space: Space| {
                pointer.get_type().get_address_space() == AddressSpace::from(space as u16)
            };
            let bytes = || layout.get_abi_size(&symbol.get_value_type()) as usize;
            if symbol.is_declaration() {
                let is_used = pointer.get_first_use().is_some();
                symbols.needed.extend(is_used.then(|| name(symbol)));
            } else if is_in(Space::Local) {
                symbols.locals.push((name(symbol), bytes()));
            } else if is_in(Space::Global) && !symbol.is_constant() {
                symbols.global_bytes += bytes();
            }
        }
        Ok(symbols)
    }

    /// The bytes of the local variables that `kernel` declares. Clang names them `kernel.variable`.
    pub fn local_bytes(&self, kernel: &str) -> usize {
        let is_its = |name: &str| name.split('.').next() == Some(kernel);
        let locals = self.locals.iter().filter(|(name, _)| is_its(name));
        locals.map(|(_, bytes)| bytes).sum()
    }

    pub fn prints(&self) -> bool {
        self.needed.iter().any(|name| name == "__printf_alloc")
    }
}
