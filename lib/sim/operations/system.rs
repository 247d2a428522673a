//! Where a work-item is, how it waits, and blocks of memory.

use std::mem::offset_of;

use super::{Lane, Operation, base};
use crate::sim::device::space_of;
use crate::sim::lane::Registers;
use crate::sim::{Access, Fault, FaultKind};
use crate::target::{Capability, Space};

/// The model's code has no addresses, so this stands for every place that a function returns to.
const RETURN_ADDRESS: u64 = 0x1004;

/// Elsewhere the back end makes poison of these intrinsics.
fn cluster_query(answer: impl Fn(&Lane) -> u32 + Send + Sync + 'static) -> Operation {
    Operation::lane(move |lane, op| {
        if !lane.gpu().can(Capability::Clusters) {
            return Err(Fault::illegal(format!("{} has no clusters", lane.gpu())));
        }
        op.set(answer(lane))
    })
}

fn is_in(space: Space) -> Operation {
    Operation::lane(move |_, op| op.set(u8::from(space_of(op.get(0)) == Some(space))))
}

/// The axis that follows `prefix` in `name`.
fn axis(name: &str, prefix: &str) -> Option<usize> {
    let rest = name.strip_prefix(prefix)?;
    ["x", "y", "z"].iter().position(|&axis| axis == rest)
}

/// Where in a work-item's registers the intrinsic `name` finds its result.
pub(in crate::sim) fn register(name: &str) -> Option<usize> {
    let id = |prefix, ids: usize| Some(ids + size_of::<u32>() * axis(name, prefix)?);
    match name {
        "amdgcn.dispatch.ptr" => Some(offset_of!(Registers, packet)),
        "amdgcn.implicitarg.ptr" => Some(offset_of!(Registers, implicit_arguments)),
        _ => id("amdgcn.workitem.id.", offset_of!(Registers, item))
            .or_else(|| id("amdgcn.workgroup.id.", offset_of!(Registers, group))),
    }
}

pub(super) fn find(name: &str) -> Option<Operation> {
    if let Some(axis) = axis(name, "amdgcn.cluster.workgroup.id.") {
        return Some(cluster_query(move |lane| {
            lane.registers.group[axis] % lane.settings.cluster[axis]
        }));
    }
    if let Some(axis) = axis(name, "amdgcn.cluster.workgroup.max.id.") {
        return Some(cluster_query(move |lane| lane.settings.cluster[axis] - 1));
    }
    Some(match base(name) {
        "amdgcn.cluster.workgroup.max.flat.id" => {
            cluster_query(|lane| lane.settings.cluster.iter().product::<u32>() - 1)
        }
        "amdgcn.wavefrontsize" => {
            Operation::lane(|lane, op| op.set(lane.settings.target.wave.lanes()))
        }
        "amdgcn.is.shared" => is_in(Space::Local),
        "amdgcn.is.private" => is_in(Space::Private),
        // The mask of a local or private pointer has 32 bits, and so has its address.
        "ptrmask" => Operation::lane(|_, op| op.set(op.get::<u64>(0) & op.unsigned(1))),
        "amdgcn.s.barrier" => Operation::Barrier,
        "amdgcn.wave.barrier" | "amdgcn.s.waitcnt" => Operation::WaveBarrier,
        "amdgcn.s.sleep" => Operation::Poll,
        "trap" | "debugtrap" | "ubsantrap" => {
            Operation::lane(|_, _| Err(FaultKind::Trap.because("the kernel trapped")))
        }
        "amdgcn.unreachable" => Operation::lane(|_, _| {
            Err(Fault::illegal(
                "it reached code that was marked unreachable",
            ))
        }),
        "returnaddress" => Operation::lane(|_, op| op.set(RETURN_ADDRESS)),
        "memcpy" | "memcpy.inline" | "memmove" => {
            Operation::lane(|lane, op| match op.unsigned(2) {
                0 => Ok(()),
                length => lane.memory.copy(op.get(0), op.get(1), length as usize),
            })
        }
        "memset" | "memset.inline" => Operation::lane(|lane, op| {
            let length = op.unsigned(2) as usize;
            if length > 0 {
                let bytes = lane.memory.access(op.get(0), length, Access::Write)?;
                bytes.write(&vec![op.get(1); length]);
            }
            Ok(())
        }),
        _ => return None,
    })
}
