//! Where ROCm 6.4.3 and 7.0.2 give another result than the tests expect.

use crate::launch::{Failure, WrongResult};
use crate::support::faults::{Basis, Fault};
use crate::support::numbers::bits_of;

const HALF_WAVE: usize = 32;

/// The lane that `__ockl_readuplane_*` is asked to read.
fn source_lane(result: &WrongResult) -> usize {
    result.lane + bits_of(&result.args[1]) as usize
}

pub const IN_WAVES_OF_32: &[Fault<Failure>] = &[Fault {
    functions: &["__ockl_readuplane_i32", "__ockl_readuplane_i64"],
    what: "A lane whose source lies beyond the wave does not keep its own value",
    basis: Basis::Assumption,
    covers: |failure| matches!(failure, Failure::Wrong(it) if (32..64).contains(&source_lane(it))),
}];

/// From gfx10 on, `ds_bpermute` stays within each half of such a wave.
pub const IN_WAVES_OF_64: &[Fault<Failure>] = &[
    Fault {
        functions: &["__ockl_readuplane_i32", "__ockl_readuplane_i64"],
        what: "A lane in the lower half of the wave cannot read one in the upper half",
        basis: Basis::Assumption,
        covers: |failure| {
            matches!(failure, Failure::Wrong(it)
                if it.lane < HALF_WAVE && (HALF_WAVE..2 * HALF_WAVE).contains(&source_lane(it)))
        },
    },
    Fault {
        functions: &["__ockl_alisa_u32"],
        what: "A sum in the lower half of the wave does not get the terms of the upper half",
        basis: Basis::Assumption,
        covers: |failure| matches!(failure, Failure::Wrong(it) if it.lane < HALF_WAVE),
    },
];

pub const ON_GFX7: &[Fault<Failure>] = &[Fault {
    functions: &[
        "__ockl_alisa_u32",
        "__ockl_readuplane_i32",
        "__ockl_readuplane_i64",
    ],
    what: "A shuffle uses an instruction of gfx8",
    basis: Basis::Specification,
    covers: |failure| matches!(failure, Failure::Refused(why) if why.contains("no ds_bpermute")),
}];
