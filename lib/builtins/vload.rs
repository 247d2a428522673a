//! `vloadN` and `vstoreN`: vectors in memory that is aligned only for their lanes.

use super::prelude::*;

pub(super) const WRITABLE: [Space; 4] = [Space::Generic, Space::Global, Space::Local, Space::Private];
pub(super) const READABLE: [Space; 5] = [Space::Generic, Space::Global, Space::Local, Space::Private, Space::Constant];

/// The `lanes` elements from `first` on. LLVM's three-lane vectors touch only three elements.
pub(super) fn load_lanes(first: Val, lanes: u32, alignment: u32) -> Val {
    first.pointing_at(first.ty.pointee().unwrap().x(lanes)).load_aligned(alignment)
}

pub(super) fn store_lanes(first: Val, data: Val, alignment: u32) {
    first.pointing_at(data.ty).store_aligned(data, alignment)
}

pub(super) fn define(lib: &mut Catalog) {
    for t in gentypes(NUMBERS).filter(|t| t.lanes() > 1) {
        let (lane, n) = (t.scalar(), t.lanes());
        lib.doc("The vector at p + offset * N, which need be aligned only for one lane.");
        for space in READABLE {
            lib.overload(format!("vload{n}"), [U64, lane.const_ptr(space)], t, move |[offset, p]| {
                load_lanes(p.offset(offset * n), n, lane.size())
            });
        }
        lib.doc("Writes the vector to p + offset * N, which need be aligned only for one lane.");
        for space in WRITABLE {
            lib.overload(format!("vstore{n}"), [t, U64, lane.ptr(space)], VOID, move |[data, offset, p]| {
                store_lanes(p.offset(offset * n), data, lane.size())
            });
        }
    }
}
