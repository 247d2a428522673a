//! The read that begins a loop around a compare-and-swap. Textbooks make it a plain one, and it does no
//! harm if it is stale. So the check for races takes it as atomic.

use std::collections::HashSet;

use crate::llvm::edit::{Function, Instruction, Opcode, Value};

/// Parts of the names that OpenCL and HIP have for a compare-and-swap.
const NAMES: [&str; 3] = ["cmpxchg", "compare_exchange", "atomicCAS"];

/// The loads of `function` from an address at which it also compares and swaps.
pub(super) fn first_reads(function: Function<'_>) -> HashSet<Instruction<'_>> {
    let instructions = function.instructions();
    let targets: Vec<Value> = instructions.iter().copied().filter_map(target).collect();
    let loads = instructions
        .into_iter()
        .filter(|it| it.opcode() == Opcode::LLVMLoad);
    loads
        .filter(|load| targets.iter().any(|&it| are_same(it, load.operand(0))))
        .collect()
}

fn target(instruction: Instruction<'_>) -> Option<Value<'_>> {
    match instruction.as_call() {
        Some(call) => {
            let name = call.callee().name();
            let swaps = NAMES.iter().any(|part| name.contains(part));
            call.arguments().first().copied().filter(|_| swaps)
        }
        None => (instruction.opcode() == Opcode::LLVMAtomicCmpXchg).then(|| instruction.operand(0)),
    }
}

/// Whether two values are computed alike. Unoptimised code computes `&a[i]` anew each time.
fn are_same<'m>(a: Value<'m>, b: Value<'m>) -> bool {
    use Opcode::{LLVMAddrSpaceCast, LLVMGetElementPtr, LLVMSExt, LLVMZExt};
    let step = |value: Value<'m>| {
        value
            .as_instruction()
            .map(|it| (it.opcode(), it.operands()))
    };
    match (step(a), step(b)) {
        _ if a == b => true,
        (Some((LLVMAddrSpaceCast, inner)), _) => are_same(inner[0], b),
        (_, Some((LLVMAddrSpaceCast, inner))) => are_same(a, inner[0]),
        (
            Some((opcode @ (LLVMGetElementPtr | LLVMSExt | LLVMZExt), left)),
            Some((other, right)),
        ) => {
            let mut pairs = left.iter().zip(&right);
            opcode == other && left.len() == right.len() && pairs.all(|(&a, &b)| are_same(a, b))
        }
        _ => false,
    }
}
