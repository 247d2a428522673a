//! OpenCL's sub-group functions, with `cl_khr_subgroup_extended_types`.

use super::fold::{Fold, GROUP_TYPES};
use super::lanes::{LaneFunctions, wave_size};
use crate::builtins::enumerations::MEMORY_SCOPE;
use crate::builtins::integer::mul24;
use crate::builtins::prelude::*;
use crate::builtins::row::Row;
use crate::builtins::sync::Barrier;
use crate::builtins::workitem::{enqueued_local_size, local_linear_id, local_size};
use crate::emit::amdgcn::{Axis, read_first_lane};

/// The number of work-items in a group with these sides.
pub(super) fn volume(side: fn(Axis) -> Val) -> Val {
    let [x, y, z] = Axis::ALL.map(side);
    mul24(mul24(x, y), z)
}

/// The number of whole waves in `items` work-items.
pub(super) fn whole_waves(items: Val) -> Val {
    items >> wave_size().trailing_zeros()
}

/// The number of waves in `items` work-items, a partial one included.
pub(in crate::builtins) fn waves(items: Val) -> Val {
    whole_waves(items + (wave_size() - 1))
}

pub(super) fn max_sub_group_size() -> Val {
    volume(enqueued_local_size).min(wave_size())
}

const QUERIES: [Row<fn() -> Val>; 5] = [
    Row {
        name: "get_sub_group_id",
        doc: "The sub-group's number in its group.",
        formula: || whole_waves(read_first_lane(local_linear_id())),
    },
    Row {
        name: "get_sub_group_size",
        doc: "The number of work-items in this sub-group.",
        formula: || (volume(local_size) - (local_linear_id() & -wave_size())).min(wave_size()),
    },
    Row {
        name: "get_max_sub_group_size",
        doc: "The size of the launch's largest sub-group.",
        formula: max_sub_group_size,
    },
    Row {
        name: "get_num_sub_groups",
        doc: "The number of sub-groups in this group.",
        formula: || waves(volume(local_size)),
    },
    Row {
        name: "get_enqueued_num_sub_groups",
        doc: "The number of sub-groups in a full group.",
        formula: || waves(volume(enqueued_local_size)),
    },
];

fn define_barriers(lib: &mut Catalog) {
    let plain = heading(
        "sub_group_barrier",
        ["flags"],
        "Waits for the whole sub-group, and hands over the memory that flags names.",
    );
    lib.overload(&plain, [U32], VOID, |[flags]| {
        Barrier::SUB_GROUP.wait_with_flags(flags)
    });

    let scoped = heading(
        "sub_group_barrier",
        ["flags", "scope"],
        "Waits for the whole sub-group, and hands over the memory that \
         flags names, within scope if that is wider.",
    );
    lib.overload(&scoped, [U32, MEMORY_SCOPE], VOID, |[flags, scope]| {
        Barrier::SUB_GROUP.wait_in_scope(flags, scope)
    });
}

/// The reduction and the scans of `t`, which is the type of `fold` or a narrower one.
fn define_fold(lib: &mut Catalog, fold: Fold, t: Ty) {
    let function = |kind, doc| {
        heading(
            format!("sub_group_{kind}_{}", fold.operation.name()),
            ["x"],
            doc,
        )
    };

    let reduce = function("reduce", "x combined over the sub-group.");
    lib.overload(&reduce, [t], t, move |[x]| {
        fold.reduce(x.cast(fold.ty)).cast(t)
    });

    let inclusive = function(
        "scan_inclusive",
        "x combined over the sub-group's work-items up to and including this one.",
    );
    lib.overload(&inclusive, [t], t, move |[x]| {
        fold.inclusive(x.cast(fold.ty)).cast(t)
    });

    let exclusive = function(
        "scan_exclusive",
        "x combined over the sub-group's work-items before this one.",
    );
    lib.overload(&exclusive, [t], t, move |[x]| {
        fold.operation
            .narrow_exclusive(fold.exclusive(x.cast(fold.ty)), t)
    });
}

pub(super) fn define(lib: &mut Catalog, folds: &[Fold], lanes: LaneFunctions) {
    let local_id = heading(
        "get_sub_group_local_id",
        [],
        "The work-item's number in its sub-group.",
    );
    lib.overload(&local_id, [], U32, move |[]| lanes.number.call([]));

    for row in QUERIES {
        lib.overload(&row.heading([]), [], U32, move |[]| (row.formula)());
    }
    define_barriers(lib);

    let broadcast = heading(
        "sub_group_broadcast",
        ["x", "sub_group_local_id"],
        "x of the work-item sub_group_local_id, which all must agree on.",
    );
    lanes.define_broadcasts(lib, &broadcast);

    for &fold in folds.iter().filter(|fold| fold.is_in_opencl()) {
        define_fold(lib, fold, fold.ty);
        for t in fold.served_types().filter(|t| !GROUP_TYPES.contains(t)) {
            define_fold(lib, fold, t);
        }
    }
}
