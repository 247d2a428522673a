//! The read that begins a loop around a compare-and-swap. Textbooks make it a plain one, and it does no
//! harm if it is stale. So the check for races takes it as atomic.

use std::collections::HashSet;

use crate::llvm::edit::{Function, Instruction, Opcode, Value};

/// Parts of the names that OpenCL and HIP have for a compare-and-swap.
const NAMES: [&str; 2] = ["cmpxchg", "atomicCAS"];

/// The loads of `function` whose value a compare-and-swap of the same address expects.
pub(super) fn first_reads(function: Function<'_>) -> HashSet<Instruction<'_>> {
    use Opcode::{LLVMBitCast, LLVMCall, LLVMFreeze, LLVMLoad, LLVMPHI};
    let mut reads = HashSet::new();
    for [target, expected] in function.instructions().into_iter().filter_map(swap) {
        let mut seen = HashSet::new();
        let mut pending = vec![expected];
        while let Some(value) = pending.pop() {
            let Some(source) = value.as_instruction().filter(|&it| seen.insert(it)) else {
                continue;
            };
            match source.opcode() {
                LLVMLoad if are_same(source.operand(0), target) => _ = reads.insert(source),
                // Unoptimised code casts bits with a call, such as of `__float_as_int`.
                LLVMPHI | LLVMBitCast | LLVMFreeze | LLVMCall => pending.extend(source.operands()),
                _ => {}
            }
        }
    }
    reads
}

/// The address and the expected value, if `instruction` compares and swaps.
fn swap(instruction: Instruction<'_>) -> Option<[Value<'_>; 2]> {
    let swaps = match instruction.as_call() {
        Some(call) => NAMES.iter().any(|part| call.callee().name().contains(part)),
        None => instruction.opcode() == Opcode::LLVMAtomicCmpXchg,
    };
    swaps.then(|| instruction.operands().first_chunk().copied())?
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
