//! Votes in a sub-group: OpenCL's own, and `cl_khr_subgroup_non_uniform_vote`.

use super::lanes::{all_lanes, any_lane, is_first_lane};
use crate::builtins::prelude::*;
use crate::builtins::row::Row;
use crate::emit::amdgcn::read_first_lane;

/// Takes a lane's condition, and gives the verdict.
type Vote = fn(Val) -> Val;

const VOTES: [Row<Vote>; 4] = [
    Row {
        name: "sub_group_any",
        doc: "1 if predicate is non-zero in some work-item of the sub-group, or else 0.",
        formula: any_lane,
    },
    Row {
        name: "sub_group_all",
        doc: "1 if predicate is non-zero in every work-item of the sub-group, or else 0.",
        formula: all_lanes,
    },
    Row {
        name: "sub_group_non_uniform_any",
        doc: "1 if predicate is non-zero in some active work-item of the sub-group, or else 0.",
        formula: any_lane,
    },
    Row {
        name: "sub_group_non_uniform_all",
        doc: "1 if predicate is non-zero in every active work-item of the sub-group, or else 0.",
        formula: all_lanes,
    },
];

pub(super) fn define(lib: &mut Catalog) {
    for row in VOTES {
        lib.overload(
            &row.heading(["predicate"]),
            [I32],
            I32,
            move |[predicate]| (row.formula)(predicate.ne(0)).cast(I32),
        );
    }

    let elect = heading(
        "sub_group_elect",
        [],
        "1 in the first active work-item of the sub-group, and 0 in the others.",
    );
    lib.overload(&elect, [], I32, |[]| is_first_lane().cast(I32));

    let all_equal = heading(
        "sub_group_non_uniform_all_equal",
        ["value"],
        "1 if value is equal in all active work-items of the sub-group, or else 0. \
         A NaN equals nothing.",
    );
    for t in NUMBERS {
        let key = BodyKey::new(all_equal.name(), [t]).signless();
        lib.shared_overload(key, &all_equal, [t], I32, |[value]| {
            all_lanes(value.eq(read_first_lane(value))).cast(I32)
        });
    }
}
