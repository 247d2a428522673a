//! Where a work-item is in its grid.
//!
//! LLVM knows the forms that `local_size` and `num_groups` have here, and folds them for a kernel
//! whose groups are uniform or of a required size.

use super::abi::implicit::{self, v4, v5};
use super::abi::{by_version, dispatch};
use super::integer::mul24;
use super::prelude::*;
use crate::emit::amdgcn::{Axis, workgroup_id, workitem_id};

/// One more than the longest side that a group can have.
const SIDE_LIMIT: u64 = dispatch::LARGEST_GROUP as u64 + 1;

fn full_groups(axis: Axis) -> Val {
    implicit::load(v5::FULL_GROUPS.along(axis))
}

/// The range admits 0, which no size is. If LLVM could rule that out, it would unroll each loop that
/// steps by the size, behind a division for the count. Such a loop mostly runs once or twice.
fn full_group_size(axis: Axis) -> Val {
    let size = implicit::load(v5::FULL_GROUP_SIZE.along(axis));
    size.in_range(0..SIDE_LIMIT).cast(U32)
}

fn last_group_size(axis: Axis) -> Val {
    let size = implicit::load(v5::LAST_GROUP_SIZE.along(axis));
    size.in_range(0..SIDE_LIMIT - 1).cast(U32)
}

fn packet_group_size(axis: Axis) -> Val {
    let size = dispatch::load(dispatch::GROUP_SIZE.along(axis));
    size.in_range(0..SIDE_LIMIT).cast(U32)
}

fn packet_grid_size(axis: Axis) -> Val {
    dispatch::load(dispatch::GRID_SIZE.along(axis))
}

pub(super) fn enqueued_local_size(axis: Axis) -> Val {
    by_version(|| full_group_size(axis), || packet_group_size(axis))
}

/// The size of this work-item's own group, which is smaller at the grid's far edge.
pub(super) fn local_size(axis: Axis) -> Val {
    by_version(
        || {
            select(
                workgroup_id(axis).lt(full_groups(axis)),
                full_group_size(axis),
                last_group_size(axis),
            )
        },
        || {
            let size = packet_group_size(axis);
            (packet_grid_size(axis) - workgroup_id(axis) * size).min(size)
        },
    )
}

pub(super) fn num_groups(axis: Axis) -> Val {
    by_version(
        || full_groups(axis) + last_group_size(axis).ne(0).cast(U32),
        || (packet_grid_size(axis) - 1) / packet_group_size(axis) + 1,
    )
}

pub(super) fn global_size(axis: Axis) -> Val {
    by_version(
        || full_groups(axis) * full_group_size(axis) + last_group_size(axis),
        || packet_grid_size(axis),
    )
}

fn global_offset(axis: Axis) -> Val {
    implicit::load_either(v5::GLOBAL_OFFSET.along(axis), v4::GLOBAL_OFFSET.along(axis))
}

/// The global id less the offset. It fits 32 bits, since the packet's grid size does.
pub(super) fn grid_position(axis: Axis) -> Val {
    workgroup_id(axis) * enqueued_local_size(axis) + workitem_id(axis)
}

pub(super) fn global_id(axis: Axis) -> Val {
    grid_position(axis).cast(U64) + global_offset(axis)
}

pub(super) fn local_linear_id() -> Val {
    let [x, y, z] = Axis::ALL.map(workitem_id);
    let mad24 = |a, b, c| mul24(a, b) + c;
    mad24(mad24(z, local_size(Axis::Y), y), local_size(Axis::X), x)
}

pub(super) fn global_linear_id() -> Val {
    let [x, y, z] = Axis::ALL.map(|axis| grid_position(axis).cast(U64));
    (z * global_size(Axis::Y).cast(U64) + y) * global_size(Axis::X).cast(U64) + x
}

fn work_dim() -> Val {
    let from_packet = || dispatch::load(dispatch::SETUP) & dispatch::DIMENSIONS_MASK;
    by_version(|| implicit::load(v5::DIMENSIONS), from_packet).cast(U32)
}

/// A function of the index of a dimension.
struct PerAxis {
    name: &'static str,
    doc: &'static str,
    formula: fn(Axis) -> Val,
    /// The result for an index above 2.
    beyond: u32,
}

impl PerAxis {
    /// It selects, because branches would be merged into one load at a variable offset. The back
    /// end would then ask the runtime for every service, hostcall included.
    fn along(&self, dimindx: Val) -> Val {
        let pick = |others, axis| {
            select(
                dimindx.eq(axis as u32),
                (self.formula)(axis).cast(U64),
                others,
            )
        };
        Axis::ALL.into_iter().rev().fold(U64.lit(self.beyond), pick)
    }
}

static PER_AXIS: [PerAxis; 8] = [
    PerAxis {
        name: "get_local_id",
        doc: "The work-item's position in its group along dimindx.",
        formula: workitem_id,
        beyond: 0,
    },
    PerAxis {
        name: "get_group_id",
        doc: "The group's position in the grid along dimindx.",
        formula: workgroup_id,
        beyond: 0,
    },
    PerAxis {
        name: "get_global_offset",
        doc: "The global id of the grid's first work-item along dimindx.",
        formula: global_offset,
        beyond: 0,
    },
    PerAxis {
        name: "get_global_id",
        doc: "The work-item's position in the grid along dimindx, plus the offset.",
        formula: global_id,
        beyond: 0,
    },
    PerAxis {
        name: "get_local_size",
        doc: "The size along dimindx of this group, which may be a partial one.",
        formula: local_size,
        beyond: 1,
    },
    PerAxis {
        name: "get_enqueued_local_size",
        doc: "The size of a full group along dimindx.",
        formula: enqueued_local_size,
        beyond: 1,
    },
    PerAxis {
        name: "get_num_groups",
        doc: "The number of groups along dimindx, a partial one included.",
        formula: num_groups,
        beyond: 1,
    },
    PerAxis {
        name: "get_global_size",
        doc: "The number of work-items along dimindx.",
        formula: global_size,
        beyond: 1,
    },
];

/// Defines `function` under its `__ockl_*` name, and OpenCL's name that forwards to it.
fn define_both<const N: usize>(
    lib: &mut Catalog,
    function: &Heading,
    params: [Ty; N],
    result: Ty,
    body: impl Fn([Val; N]) -> Val + Send + Sync + 'static,
) {
    let ockl = function.named(format!("__ockl_{}", function.name()));
    let ockl = lib.define(&ockl, params, result, body);
    lib.overload(function, params, result, move |args| ockl.call(args));
}

pub(super) fn define(lib: &mut Catalog) {
    for row in &PER_AXIS {
        let function = heading(row.name, ["dimindx"], row.doc);
        define_both(lib, &function, [U32], U64, |[dimindx]| row.along(dimindx));
    }

    let dimensions = heading("get_work_dim", [], "The number of dimensions in use.");
    define_both(lib, &dimensions, [], U32, |[]| work_dim());

    let in_group = heading(
        "get_local_linear_id",
        [],
        "The work-item's number in its group, x running fastest.",
    );
    define_both(lib, &in_group, [], U64, |[]| local_linear_id().cast(U64));

    let in_grid = heading(
        "get_global_linear_id",
        [],
        "The work-item's number in the grid, x running fastest.",
    );
    define_both(lib, &in_grid, [], U64, |[]| global_linear_id());
}
