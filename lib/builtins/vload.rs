//! `vloadN` and `vstoreN`: vectors in memory that is aligned only for their lanes.

use super::prelude::*;

pub(super) const READABLE: [Space; 5] = [
    Space::Generic,
    Space::Global,
    Space::Local,
    Space::Private,
    Space::Constant,
];
const WRITABLE: [Space; 4] = [Space::Generic, Space::Global, Space::Local, Space::Private];

/// A pointer to vector number `offset` from `p` on. Vectors of three lanes have no padding here,
/// and LLVM touches only their three elements.
fn locate(p: Val, offset: Val, t: Ty) -> Val {
    p.offset(offset * t.lanes()).pointing_at(t)
}

pub(super) fn define(lib: &mut Catalog) {
    for t in gentypes(NUMBERS).filter(|t| t.lanes() > 1) {
        let lane = t.scalar();

        let load = heading(
            format!("vload{}", t.lanes()),
            ["offset", "p"],
            "The vector of N lanes at p + offset * N, which need \
             be aligned only for one lane.",
        );
        for space in READABLE {
            let params = [U64, lane.const_ptr(space)];
            let key = BodyKey::new(load.name(), params).signless();
            lib.shared_overload(key, &load, params, t, move |[offset, p]| {
                locate(p, offset, t).load_aligned(lane.size())
            });
        }

        let store = heading(
            format!("vstore{}", t.lanes()),
            ["data", "offset", "p"],
            "Writes the N lanes of data to p + offset * N, which \
             need be aligned only for one lane.",
        );
        for space in WRITABLE {
            let params = [t, U64, lane.ptr(space)];
            let key = BodyKey::new(store.name(), params).signless();
            lib.shared_overload(key, &store, params, VOID, move |[data, offset, p]| {
                locate(p, offset, t).store_aligned(data, lane.size())
            });
        }
    }
}
