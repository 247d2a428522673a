//! `cl_khr_subgroup_ballot`. A ballot has 128 bits, of which a wave fills at most 64.

use super::lanes::{LaneFunctions, lane, lanes_below};
use super::sub_group::max_sub_group_size;
use crate::builtins::prelude::*;
use crate::builtins::row::Row;
use crate::emit::amdgcn::{ballot, count_below, read_first_lane};

const BALLOT: Ty = U32.x(4);

fn to_ballot(mask: Val) -> Val {
    vector([mask, U64.zero()]).bitcast(BALLOT)
}

fn to_mask(ballot: Val) -> Val {
    ballot.bitcast(U64.x(2)).lane(0)
}

/// Only the bits that stand for work-items of the launch's largest sub-group.
fn in_sub_group(mask: Val) -> Val {
    // A shift takes its count modulo 64, so this shifts by 64 less the size.
    mask & (U64.lit(-1) >> -max_sub_group_size())
}

fn own_bit(mask: Val) -> Val {
    (mask >> lane()).cast(U32) & 1
}

/// Takes the lane's number, and gives a mask.
type OfLane = fn(Val) -> Val;

const MASKS: [Row<OfLane>; 5] = [
    Row {
        name: "get_sub_group_eq_mask",
        doc: "The ballot of this work-item alone.",
        formula: |lane| U64.lit(1) << lane,
    },
    Row {
        name: "get_sub_group_lt_mask",
        doc: "The ballot of the work-items before this one.",
        formula: lanes_below,
    },
    Row {
        name: "get_sub_group_le_mask",
        doc: "The ballot of this work-item and those before it.",
        formula: |lane| !(U64.lit(-2) << lane),
    },
    Row {
        name: "get_sub_group_gt_mask",
        doc: "The ballot of the work-items after this one.",
        formula: |lane| in_sub_group(U64.lit(-2) << lane),
    },
    Row {
        name: "get_sub_group_ge_mask",
        doc: "The ballot of this work-item and those after it.",
        formula: |lane| in_sub_group(U64.lit(-1) << lane),
    },
];

/// Takes a mask, and gives a number.
type OfMask = fn(Val) -> Val;

const COUNTS: [Row<OfMask>; 5] = [
    Row {
        name: "sub_group_ballot_bit_count",
        doc: "The number of work-items in the ballot value.",
        formula: |mask| in_sub_group(mask).count_ones(),
    },
    Row {
        name: "sub_group_ballot_exclusive_scan",
        doc: "The number of work-items in the ballot value before this one.",
        formula: count_below,
    },
    Row {
        name: "sub_group_ballot_inclusive_scan",
        doc: "The number of work-items in the ballot value up to and including this one.",
        formula: |mask| count_below(mask) + own_bit(mask),
    },
    // Bits beyond the sub-group can change this only where the result is undefined.
    Row {
        name: "sub_group_ballot_find_lsb",
        doc: "The first work-item in the ballot value, which must have one.",
        formula: Val::trailing_zeros,
    },
    Row {
        name: "sub_group_ballot_find_msb",
        doc: "The last work-item in the ballot value, which must have one.",
        formula: |mask| 63 - in_sub_group(mask).leading_zeros(),
    },
];

pub(super) fn define(lib: &mut Catalog, lanes: LaneFunctions) {
    let vote = heading(
        "sub_group_ballot",
        ["predicate"],
        "A bit for each active work-item of the sub-group in which predicate is non-zero.",
    );
    lib.overload(&vote, [I32], BALLOT, |[predicate]| {
        to_ballot(ballot(predicate.ne(0)))
    });

    let inverse = heading(
        "sub_group_inverse_ballot",
        ["value"],
        "This work-item's bit of the ballot value.",
    );
    lib.overload(&inverse, [BALLOT], I32, |[value]| {
        own_bit(to_mask(value)).signed()
    });

    let extract = heading(
        "sub_group_ballot_bit_extract",
        ["value", "index"],
        "The bit of work-item index in the ballot value.",
    );
    lib.overload(&extract, [BALLOT, U32], I32, |[value, index]| {
        (to_mask(value) >> index).cast(I32) & 1
    });

    for row in COUNTS {
        lib.overload(&row.heading(["value"]), [BALLOT], U32, move |[value]| {
            (row.formula)(to_mask(value)).cast(U32)
        });
    }
    for row in MASKS {
        lib.overload(&row.heading([]), [], BALLOT, move |[]| {
            to_ballot((row.formula)(lane()))
        });
    }

    let broadcast = heading(
        "sub_group_non_uniform_broadcast",
        ["value", "index"],
        "value of the sub-group's active work-item index, which \
         all active ones must agree on.",
    );
    lanes.define_broadcasts(lib, &broadcast);

    let first = heading(
        "sub_group_broadcast_first",
        ["value"],
        "value of the first active work-item of the sub-group.",
    );
    for t in NUMBERS {
        lib.overload(&first, [t], t, |[value]| read_first_lane(value));
    }
}
