//! The execution mask, and reading one lane.

use super::operands::unknown_shape;
use super::{Operands, Operation, Wave, base};
use crate::sim::Fault;

/// What an inactive lane's register holds is left over from other code.
pub(super) const STALE: [u8; 128] = [0xa5; 128];

fn read_lane(wave: &mut Wave, lane: u32) -> Result<(), Fault> {
    let value = wave
        .operands(lane)
        .map_or(STALE.to_vec(), |op| op.bytes(0).to_vec());
    wave.broadcast(&value)
}

/// Counts the bits of one half of a mask that belong to lower lanes.
fn count_below(first: u32) -> Operation {
    Operation::lane(move |lane, op| {
        let below = (((1u64 << lane.index()) - 1) >> first) as u32;
        op.set(
            (op.get::<u32>(0) & below)
                .count_ones()
                .wrapping_add(op.get(1)),
        )
    })
}

/// The mask of the active lanes of which `agrees` holds.
fn vote(agrees: fn(&Operands) -> bool) -> Operation {
    Operation::wave(move |wave| {
        let mut voters = wave.active();
        voters.retain(|&lane| wave.operands(lane).is_some_and(|op| agrees(op)));
        let mask: u64 = voters.into_iter().map(|lane| 1 << lane).sum();
        wave.broadcast(&mask.to_le_bytes())
    })
}

/// Operands: two integers, and LLVM's number for a predicate.
fn compare(op: &Operands) -> bool {
    let [a, b] = [0, 1].map(|operand| op.unsigned(operand));
    let unused = u64::BITS.saturating_sub(8 * op.bytes(0).len() as u32);
    let [left, right] = [a, b].map(|x| (x << unused) as i64);
    match op.get::<u32>(2) {
        32 => a == b,
        33 => a != b,
        34 => a > b,
        35 => a >= b,
        36 => a < b,
        37 => a <= b,
        38 => left > right,
        39 => left >= right,
        40 => left < right,
        41 => left <= right,
        _ => unknown_shape(),
    }
}

pub(super) fn find(name: &str) -> Option<Operation> {
    Some(match base(name) {
        "amdgcn.mbcnt.lo" => count_below(0),
        "amdgcn.mbcnt.hi" => count_below(32),
        "amdgcn.ballot" => vote(|op| op.get::<u8>(0) == 1),
        "amdgcn.icmp" => vote(compare),
        "amdgcn.readfirstlane" => Operation::wave(|wave| read_lane(wave, wave.active()[0])),
        // The back end takes the lane's number from the first active lane.
        "amdgcn.readlane" => Operation::wave(|wave| {
            let lane = wave
                .get::<u32>(wave.active()[0], 1)
                .expect("that lane is active");
            read_lane(wave, lane % wave.size)
        }),
        _ => return None,
    })
}
