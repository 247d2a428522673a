//! Making machine code for this machine.

use inkwell::attributes::AttributeLoc;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::targets::{FileType, TargetMachine};

use crate::llvm::module::catch_errors_and_warnings;

/// What a call takes beside the frame that LLVM reports: its return address, and room to align it.
const CALL_BYTES: usize = 128;

pub(crate) struct Compiled {
    pub object: MemoryBuffer<'static>,
    /// The frames of all its functions. Calls that do not recurse need no more stack for them.
    pub frame_bytes: usize,
}

/// Compiles `module`, which the back end changes as it goes.
pub(crate) fn compile(module: Module, machine: &TargetMachine) -> Result<Compiled, String> {
    // The C API tells a frame's size in no other way than by this warning.
    let context = module.get_context();
    let warn_of_any_frame = context.create_string_attribute("warn-stack-size", "0");
    for function in module.get_functions() {
        function.add_attribute(AttributeLoc::Function, warn_of_any_frame);
    }
    let compile = || machine.write_to_memory_buffer(&module, FileType::Object);
    let (object, warnings) = catch_errors_and_warnings(context, compile)?;
    let frames = warnings.iter().filter_map(|it| frame_size(it));
    Ok(Compiled {
        object: object.map_err(|message| message.to_string())?,
        frame_bytes: frames.map(|bytes| bytes + CALL_BYTES).sum(),
    })
}

fn frame_size(warning: &str) -> Option<usize> {
    let (_, rest) = warning.split_once("stack frame size (")?;
    rest.split_once(')')?.0.parse().ok()
}
