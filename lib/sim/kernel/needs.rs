//! Which of the runtime's services a kernel may use.

use std::collections::HashSet;

use inkwell::module::Module;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{FunctionValue, InstructionOpcode, InstructionValue, PointerValue};

use super::{arg_info, walk};
use crate::sim::Service;
use crate::target::CodeObject;

/// How the names of the library's functions begin, and what those use.
const USERS: [(&str, &[Service]); 14] = [
    ("__printf_alloc", &[Service::Printf]),
    ("__ockl_printf", &[Service::Hostcall]),
    ("__ockl_fprintf", &[Service::Hostcall]),
    ("__ockl_devmem", &[Service::Hostcall]),
    ("__ockl_hostcall", &[Service::Hostcall]),
    ("__ockl_call_host", &[Service::Hostcall]),
    ("__ockl_dm_", &[Service::Hostcall, Service::Heap]),
    ("__ockl_grid_", &[Service::GridSync]),
    ("__ockl_multi_grid_", &[Service::GridSync]),
    ("__enqueue_kernel_", ENQUEUE),
    ("_Z14enqueue_marker", &[Service::CompletionAction]),
    ("_Z17get_default_queue", &[Service::DefaultQueue]),
    ("_Z17create_user_event", &[Service::DefaultQueue]),
    ("_Z13release_event", &[Service::DefaultQueue]),
];

/// A child gets its parent's queue and its buffer for `printf`.
const ENQUEUE: &[Service] = &[
    Service::Printf,
    Service::DefaultQueue,
    Service::CompletionAction,
];

pub(super) fn services<'c>(
    module: &Module<'c>,
    kernel: FunctionValue<'c>,
    version: CodeObject,
) -> Vec<Service> {
    let mut called = Vec::new();
    // Where the library has been inlined, only its reads of the implicit arguments are left.
    let mut offsets = Vec::new();
    for function in reached(module, kernel) {
        let name = function.get_name().to_string_lossy();
        let rows = USERS.iter().filter(|(lead, _)| name.starts_with(lead));
        called.extend(rows.flat_map(|(_, services)| *services).copied());
        let bases = walk::calls(function).filter_map(implicit_arguments);
        offsets.extend(bases.flat_map(walk::users).filter_map(offset));
    }
    // Before version 5 these two share a place, and the language decides.
    let displaced =
        (version < CodeObject::V5).then(|| match arg_info::is_present(module, kernel) {
            true => Service::Hostcall,
            false => Service::Printf,
        });
    let is_read = |service: Service| {
        let place = service.offset(version);
        Some(service) != displaced && place.is_some_and(|it| offsets.contains(&(it as u64)))
    };
    let is_needed = |service: &Service| called.contains(service) || is_read(*service);
    Service::ALL.into_iter().filter(is_needed).collect()
}

/// `kernel`, and the functions that it may call.
fn reached<'c>(module: &Module<'c>, kernel: FunctionValue<'c>) -> HashSet<FunctionValue<'c>> {
    let mut reached = HashSet::from([kernel]);
    let mut pending = vec![kernel];
    while let Some(function) = pending.pop() {
        for call in walk::calls(function) {
            // A call through a pointer may reach any function.
            let Some(callee) = walk::callee(call) else {
                return module.get_functions().collect();
            };
            pending.extend(reached.insert(callee).then_some(callee));
        }
    }
    reached
}

fn implicit_arguments(call: InstructionValue<'_>) -> Option<PointerValue<'_>> {
    let is_it = walk::callee(call)?.get_name() == c"llvm.amdgcn.implicitarg.ptr";
    call.try_into().ok().filter(|_| is_it)
}

/// The bytes that `step` adds to a pointer, if it adds a constant.
fn offset(step: InstructionValue) -> Option<u64> {
    if step.get_opcode() != InstructionOpcode::GetElementPtr {
        return None;
    }
    let BasicTypeEnum::IntType(element) = step.get_gep_source_element_type().ok()? else {
        return None;
    };
    let index = walk::operand(step, 1).filter(|it| it.is_int_value())?;
    let index = index.into_int_value().get_zero_extended_constant()?;
    index.checked_mul((element.get_bit_width() / 8).into())
}
