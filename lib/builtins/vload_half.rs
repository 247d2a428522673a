//! Loads and stores that convert from and to `half` in memory.

use super::convert::{Rounding, round_to};
use super::prelude::*;
use super::vload::READABLE;

/// How the halves of a vector lie in memory.
#[derive(Clone, Copy)]
enum Layout {
    /// `vload_half` and `vstore_half`: with no padding, and aligned for one half.
    Packed,
    /// `vloada_half` and `vstorea_half`: with a vector's padding and alignment.
    Aligned,
}

impl Layout {
    fn name(self, verb: &str, lanes: u32) -> String {
        let stem = match self {
            Layout::Packed => format!("{verb}_half"),
            Layout::Aligned => format!("{verb}a_half"),
        };
        if lanes == 1 {
            stem
        } else {
            format!("{stem}{lanes}")
        }
    }

    /// The name of the function whose body this layout's has. A lone half lies alike in both.
    fn body_name(self, verb: &str, lanes: u32) -> String {
        let layout = if lanes == 1 { Layout::Packed } else { self };
        layout.name(verb, lanes)
    }

    fn alignment(self, lanes: u32) -> u32 {
        match self {
            Layout::Packed => F16.size(),
            Layout::Aligned => F16.x(lanes).size(),
        }
    }

    /// A pointer to vector number `offset` from `p` on.
    fn locate(self, p: Val, offset: Val, lanes: u32) -> Val {
        let stride = match self {
            Layout::Packed => lanes,
            Layout::Aligned => lanes.next_power_of_two(),
        };
        p.offset(offset * stride).pointing_at(F16.x(lanes))
    }
}

fn define_load(lib: &mut Catalog, layout: Layout, t: Ty, space: Space) {
    let lanes = t.lanes();
    let doc = match layout {
        Layout::Packed => "The N halves at p + offset * N, as floats.",
        Layout::Aligned => {
            "The N halves at p + offset * N, which is aligned for their vector, \
             as floats. Three halves take the room of four."
        }
    };
    let load = heading(layout.name("vload", lanes), ["offset", "p"], doc);
    let params = [U64, F16.const_ptr(space)];
    let key = BodyKey::new(layout.body_name("vload", lanes), params);
    lib.shared_overload(key, &load, params, t, move |[offset, p]| {
        let place = layout.locate(p, offset, lanes);
        place.load_aligned(layout.alignment(lanes)).cast(F32)
    });
}

fn define_stores(lib: &mut Catalog, layout: Layout, t: Ty, space: Space) {
    let lanes = t.lanes();
    let doc = match layout {
        Layout::Packed => {
            "Writes data as N halves to p + offset * N, rounded as \
             the suffix says or to the nearest."
        }
        Layout::Aligned => {
            "Writes data as N halves to p + offset * N, which is aligned for \
             their vector, rounded as the suffix says or to the nearest. Three \
             halves take the room of four."
        }
    };
    let plain = heading(layout.name("vstore", lanes), ["data", "offset", "p"], doc);
    let params = [t, U64, F16.ptr(space)];
    for rounding in Rounding::ALL {
        let store = move |[data, offset, p]: [Val; 3]| {
            let place = layout.locate(p, offset, lanes);
            place.store_aligned(round_to(data, F16, rounding), layout.alignment(lanes))
        };
        let suffixed = plain.named(format!("{}_{}", plain.name(), rounding.suffix()));
        let key = BodyKey::new(
            layout.body_name("vstore", lanes) + rounding.suffix(),
            params,
        );
        lib.shared_overload(key.clone(), &suffixed, params, VOID, store);
        if rounding == Rounding::Nearest {
            lib.shared_overload(key, &plain, params, VOID, store);
        }
    }
}

pub(super) fn define(lib: &mut Catalog) {
    for t in gentypes([F32]) {
        for layout in [Layout::Packed, Layout::Aligned] {
            for space in READABLE {
                define_load(lib, layout, t, space);
                if space != Space::Constant {
                    define_stores(lib, layout, t, space);
                    define_stores(lib, layout, t.of(F64), space);
                }
            }
        }
    }
}
