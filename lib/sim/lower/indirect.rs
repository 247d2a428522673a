//! Calls through pointers. Each becomes a call of a dispatcher, which compares the pointer with
//! every function of that type whose address is taken. So a wild pointer is a fault, and all later
//! steps see only direct calls.

use std::collections::HashMap;

use inkwell::module::Module;

use crate::llvm::edit::{Call, Editor, Function, Opcode, Predicate, Type, Value, edit};

/// What a dispatcher calls when no function has the address. It is never defined.
pub(super) const WILD_CALL: &str = "gcnlib.wild_call";

pub(super) fn make_direct(module: &mut Module) {
    edit(module, |editor| {
        let calls = editor.definitions().into_iter().flat_map(Function::calls);
        let calls: Vec<Call> = calls.filter(|&call| is_indirect(call)).collect();
        if calls.is_empty() {
            return;
        }
        let mut targets = editor.functions();
        targets.retain(|function| function.is_address_taken());
        let mut dispatchers = HashMap::<Type, Function>::new();
        for call in calls {
            let name = format!("gcnlib.dispatcher.{}", dispatchers.len());
            let dispatcher = *dispatchers
                .entry(call.signature())
                .or_insert_with(|| define(editor, &name, call, &targets));
            let args = [vec![call.callee()], call.arguments()].concat();
            editor.before(call.instruction());
            let direct = editor.call(dispatcher.value(), call.ty(), &args);
            editor.replace(call.instruction(), direct.value());
        }
    });
}

fn is_indirect(call: Call) -> bool {
    let callee = call.callee().resolved();
    callee.as_function().is_none() && callee.as_assembly().is_none()
}

/// The dispatcher for calls like `call`. It takes the pointer, and then their arguments.
fn define<'m>(
    editor: &Editor<'m>,
    name: &str,
    call: Call<'m>,
    targets: &[Function<'m>],
) -> Function<'m> {
    let values = [vec![call.callee()], call.arguments()].concat();
    let types: Vec<Type> = values.into_iter().map(Value::ty).collect();
    let dispatcher = editor.declare(name, call.ty(), &types);
    dispatcher.make_internal();
    let params = dispatcher.params();
    let address = |pointer| editor.cast(Opcode::LLVMPtrToInt, pointer, editor.integer(64));

    editor.at_end(dispatcher.append_block());
    for target in targets
        .iter()
        .filter(|it| it.signature() == call.signature())
    {
        let [found, next] = [(); 2].map(|()| dispatcher.append_block());
        let is_target = editor.compare(
            Predicate::LLVMIntEQ,
            address(params[0]),
            address(target.value()),
        );
        editor.branch(is_target, found, next);
        editor.at_end(found);
        let direct = editor.call(target.value(), call.ty(), &params[1..]);
        direct.extend_like(*target);
        editor.leave_with(direct.value());
        editor.at_end(next);
    }
    let wild = editor.declare(WILD_CALL, editor.void(), &[]);
    editor.call(wild.value(), editor.void(), &[]);
    editor.unreachable();
    dispatcher
}

/// Gives null for the address of a function that nothing defines, such as a pure virtual one.
/// Otherwise the host would look for the name among its own.
pub(super) fn forget_undefined(module: &Module) {
    for function in module.get_functions() {
        let symbol = function.as_global_value();
        if symbol.is_declaration() && function.get_intrinsic_id() == 0 {
            let pointer = symbol.as_pointer_value();
            pointer.replace_all_uses_with(pointer.get_type().const_null());
        }
    }
}
