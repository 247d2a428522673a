//! Where ROCm fails the checks. The patterns match signatures.

use crate::async_copies::ONLY_THREE_LANES;
use crate::outcome::Failure;
use crate::pipes::READ_TWICE;
use crate::support::faults::{Basis, Fault};
use crate::support::numbers::{Format, Number};

pub const COMMON: &[Fault<Failure>] = &[Fault {
    functions: &["clamp(float*", "clamp(half*"],
    what: "An upper bound that is NaN is not ignored",
    basis: Basis::Specification,
    covers: |failure| matches!(failure, Failure::Lane { args, .. } if args[2].float().is_nan()),
}];

/// Whether the squares of the lanes add up to less than a normal `half`.
fn is_short(lanes: impl Iterator<Item = f64>) -> bool {
    lanes.map(|x| x * x).sum::<f64>() < Format::Half.min_normal()
}

fn floats(lanes: &[Number]) -> impl Iterator<Item = f64> {
    lanes.iter().map(|lane| lane.float())
}

pub const GEOMETRIC: &[Fault<Failure>] = &[
    Fault {
        functions: &["length(half[234])"],
        what: "A short vector is scaled up so far that its squares overflow, giving infinity",
        basis: Basis::Specification,
        covers: |failure| {
            matches!(failure, Failure::Call { args, got }
                if is_short(floats(&args[0])) && got[0].is(f64::INFINITY))
        },
    },
    Fault {
        functions: &["distance(half[234], *"],
        what: "A short difference is scaled up so far that its squares overflow, giving infinity",
        basis: Basis::Specification,
        covers: |failure| {
            matches!(failure, Failure::Call { args, got }
                if is_short(floats(&args[0]).zip(floats(&args[1])).map(|(a, b)| a - b))
                    && got[0].is(f64::INFINITY))
        },
    },
    Fault {
        functions: &["normalize(half[234])"],
        what: "A short vector is scaled up so far that its squares overflow, giving zeros",
        basis: Basis::Specification,
        covers: |failure| {
            matches!(failure, Failure::Call { args, got }
                if is_short(floats(&args[0])) && floats(got).all(|x| x == 0.0))
        },
    },
    Fault {
        functions: &["normalize(half)", "normalize(float)", "normalize(double)"],
        what: "A scalar NaN gives zero",
        basis: Basis::Specification,
        covers: |failure| {
            matches!(failure, Failure::Call { args, got }
                if args[0][0].is(f64::NAN) && got[0].is(0.0))
        },
    },
];

pub const HALVES_IN_MEMORY: &[Fault<Failure>] = &[Fault {
    functions: &["vloada_half3(*", "vstorea_half3*"],
    what: "A fourth half is touched, after the three that are the function's own",
    basis: Basis::Specification,
    covers: |failure| {
        matches!(failure, Failure::Refused(error)
            if error.to_string().contains(": 8 bytes at offset 504 are out of bounds"))
    },
}];

pub const FULL_PRINTF_BUFFER: &[Fault<Failure>] = &[Fault {
    functions: &["__printf_alloc*"],
    what: "The header counts against a capacity that excludes it",
    basis: Basis::Assumption,
    covers: |failure| {
        let known = "392 of 400 bytes were granted";
        matches!(failure, Failure::Unmet(message) if message == known)
    },
}];

pub const COPIES_IN_ROCM_7: &[Fault<Failure>] = &[Fault {
    functions: &[
        "async_*copy(* int3 *",
        "async_*copy(* uint3 *",
        "async_*copy(* float3 *",
    ],
    what: "The fourth lane of a vector of three is not copied",
    basis: Basis::Specification,
    covers: |failure| matches!(failure, Failure::Unmet(message) if message == ONLY_THREE_LANES),
}];

/// It takes a certain order of the lanes, which a GPU may never have.
pub const PIPES: &[Fault<Failure>] = &[Fault {
    functions: &["__*_pipe_2*", "__get_pipe_*"],
    what: "A reader that finds the pipe empty gets a packet that another has read",
    basis: Basis::Assumption,
    covers: |failure| matches!(failure, Failure::Unmet(message) if message == READ_TWICE),
}];
