//! The fences at which lanes need not meet. A meeting costs more than most steps, and a barrier
//! comes with a fence on each side.

use std::collections::HashSet;

use super::intrinsic::intrinsic_name;
use super::marks::is_mark;
use crate::llvm::edit::{Block, Function, Instruction, Opcode};

/// Those that only acquire, since the lanes have met at whatever released. And those that a barrier
/// follows, since all meet there.
pub(super) fn needless(function: Function<'_>) -> HashSet<Instruction<'_>> {
    let mut fences = HashSet::new();
    for block in function.blocks() {
        let instructions = block.instructions();
        for (index, &fence) in instructions.iter().enumerate() {
            let rest = &instructions[index + 1..];
            if fence.opcode() == Opcode::LLVMFence
                && (!fence.releases() || leads_to_barrier(block, rest, &mut HashSet::new()))
            {
                fences.insert(fence);
            }
        }
    }
    fences
}

/// Whether every way on from the `rest` of `block` comes to a barrier before any other effect.
fn leads_to_barrier<'m>(
    block: Block<'m>,
    rest: &[Instruction<'m>],
    seen: &mut HashSet<Block<'m>>,
) -> bool {
    for instruction in rest {
        if let Some(call) = instruction.as_call().filter(|&call| !is_mark(call)) {
            let name = call.callee().as_function().and_then(intrinsic_name);
            return name.as_deref() == Some("amdgcn.s.barrier");
        }
        if instruction.as_memory_access().is_some() || instruction.opcode() == Opcode::LLVMRet {
            return false;
        }
    }
    let mut successors = block.successors().into_iter();
    successors.all(|next| !seen.insert(next) || leads_to_barrier(next, &next.instructions(), seen))
}
