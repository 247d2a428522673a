//! The functions into which clang turns the `get_kernel_*` queries about a block.

use super::kernel::OPAQUE;
use super::ndrange::{LARGEST_GROUP, RANGE, Range};
use crate::builtins::group::lanes::wave_size;
use crate::builtins::group::sub_group::waves;
use crate::builtins::prelude::*;
use crate::builtins::row::Row;

static LIMITS: [Row<fn() -> Val>; 2] = [
    Row {
        name: "__get_kernel_work_group_size_impl",
        doc: "The most work-items in a group that runs block: 256.",
        formula: || U32.lit(LARGEST_GROUP),
    },
    Row {
        name: "__get_kernel_preferred_work_group_size_multiple_impl",
        doc: "The number of lanes in a wave that runs block.",
        formula: wave_size,
    },
];

/// Takes the number of work-items in a full group.
type OfGroup = fn(Val) -> Val;

static SUB_GROUPS: [Row<OfGroup>; 2] = [
    Row {
        name: "__get_kernel_sub_group_count_for_ndrange_impl",
        doc: "The number of sub-groups in a full group of ndrange.",
        formula: waves,
    },
    Row {
        name: "__get_kernel_max_sub_group_size_for_ndrange_impl",
        doc: "The size of the largest sub-group of ndrange.",
        formula: |items| items.min(wave_size()),
    },
];

/// Clang 21 and 22 pass `ndrange` as a generic pointer, and the others as a private one, under one
/// name. The generic pointer's low half arrives in the register of a private pointer, and on most
/// GPUs it is that pointer. Where it is not, and those clangs know the GPU, no definition suits all.
fn items_in_group(ndrange: Val) -> Val {
    // Clang 23 is the first that knows gfx13.
    let is_ambiguous = gpu_has(Capability::AddressableScratch) & !gpu_has(GpuSet::since(13));
    branch(
        is_ambiguous,
        || {
            refuse(
                "the sub-group queries of an ndrange are not supported on this GPU",
                U32,
            )
        },
        || Range::load(ndrange).items_in_group(),
    )
}

pub(super) fn define(lib: &mut Catalog) {
    for row in &LIMITS {
        let query = row.heading(["handle", "block"]);
        lib.define(&query, [OPAQUE; 2], U32, |_| (row.formula)());
    }

    let items = heading(
        "__gcnlib_items_in_group",
        ["ndrange"],
        "The number of work-items in a full group of ndrange.",
    );
    let items = lib.define_in(Home::EachGpu, &items, [RANGE], U32, |[ndrange]| {
        items_in_group(ndrange)
    });
    for row in &SUB_GROUPS {
        let query = row.heading(["ndrange", "handle", "block"]);
        // After a generic pointer, `handle` and `block` arrive in other registers.
        lib.define(
            &query,
            [RANGE, OPAQUE, OPAQUE],
            U32,
            move |[ndrange, ..]| (row.formula)(items.call([ndrange])),
        );
    }
}
