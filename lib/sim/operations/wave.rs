//! The execution mask, and reading one lane.

use super::{Operation, Wave, base};
use crate::sim::Fault;

/// What an inactive lane's register holds is left over from other code.
const STALE: [u8; 128] = [0xa5; 128];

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

pub(super) fn find(name: &str) -> Option<Operation> {
    Some(match base(name) {
        "amdgcn.mbcnt.lo" => count_below(0),
        "amdgcn.mbcnt.hi" => count_below(32),
        "amdgcn.ballot" => Operation::wave(|wave| {
            let voters = wave
                .active()
                .into_iter()
                .filter(|&lane| wave.get(lane, 0) == Some(1u8));
            wave.broadcast(&voters.map(|lane| 1u64 << lane).sum::<u64>().to_le_bytes())
        }),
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
