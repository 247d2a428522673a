//! `ndrange_t`: the grid of a child.

use crate::builtins::abi::Field;
use crate::builtins::abi::enqueue::ndrange::{DIMENSIONS, GLOBAL_SIZE, LOCAL_SIZE, OFFSET};
use crate::builtins::prelude::*;
use crate::emit::amdgcn::Axis;

const NDRANGE: Ty = Ty::named(&Named {
    source: "ndrange_t",
    mangled: "ndrange_t",
    repr: U8,
});
/// Clang passes and returns an `ndrange_t` by its address.
pub(super) const RANGE: Ty = NDRANGE.ptr(Space::Private);

/// The most work-items in a child's group. It is what clang assumes of any OpenCL kernel.
pub(super) const LARGEST_GROUP: u32 = 256;

/// The side of a group of 64 work-items in one, two and three dimensions.
const DEFAULT_SIDES: [u32; 3] = [64, 8, 4];

/// The value of an `ndrange_t`. The offsets and sizes are `ulong`s.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub dimensions: Val,
    pub offset: [Val; 3],
    pub global: [Val; 3],
    pub local: [Val; 3],
}

impl Range {
    pub fn load(range: Val) -> Range {
        let load = |first: Field| Axis::ALL.map(|axis| first.along(axis).of(range).load());
        Range {
            dimensions: DIMENSIONS.of(range).load(),
            offset: load(OFFSET),
            global: load(GLOBAL_SIZE),
            local: load(LOCAL_SIZE),
        }
    }

    pub fn items_in_group(self) -> Val {
        let [x, y, z] = self.local.map(|side| side.cast(U32));
        x * y * z
    }

    /// Whether a dispatch packet can hold it.
    pub fn is_valid(self) -> Val {
        let is_from_1_to = |most: u32, size: Val| (size - 1).lt(most);
        let global = self.global.map(|size| is_from_1_to(u32::MAX, size));
        let local = self.local.map(|side| is_from_1_to(LARGEST_GROUP, side));
        let whole = is_from_1_to(3, self.dimensions) & self.items_in_group().le(LARGEST_GROUP);
        global.into_iter().chain(local).fold(whole, |a, b| a & b)
    }
}

/// Fills `range` from the `arguments` of one of the `ndrange_*` functions.
fn build(range: Val, dimensions: usize, arguments: &[Val]) {
    DIMENSIONS.of(range).store(dimensions as u32);
    for axis in Axis::ALL {
        let given = |argument: Val| match dimensions {
            1 => argument,
            _ => argument.offset(axis as u32).load(),
        };
        let values = match *arguments {
            _ if axis as usize >= dimensions => [0, 1, 1].map(|value| U64.lit(value)),
            [global] => {
                let size = given(global);
                [U64.lit(0), size, size.min(DEFAULT_SIDES[dimensions - 1])]
            }
            [global, local] => [U64.lit(0), given(global), given(local)],
            [offset, global, local] => [offset, global, local].map(given),
            _ => unreachable!("there are three forms"),
        };
        for (first, value) in [OFFSET, GLOBAL_SIZE, LOCAL_SIZE].into_iter().zip(values) {
            first.along(axis).of(range).store(value);
        }
    }
}

pub(super) fn define(lib: &mut Catalog) {
    let forms: [(&[&str], _); 3] = [
        (
            &["global_size"],
            "A grid of global_size work-items, in groups of up to 64.",
        ),
        (
            &["global_size", "local_size"],
            "A grid of global_size work-items, in groups of local_size.",
        ),
        (
            &["offset", "global_size", "local_size"],
            "A grid of global_size work-items from the id offset on, in groups of local_size.",
        ),
    ];
    for dimensions in 1..=3 {
        let sizes = match dimensions {
            1 => U64,
            _ => U64.const_ptr(Space::Private),
        };
        for (names, doc) in forms {
            let name = format!("ndrange_{dimensions}D");
            let function = heading(name, [&["result"], names].concat(), doc);
            let params = vec![sizes; names.len()];
            lib.overload_with_result_at(&function, RANGE, params, move |args| {
                build(args[0], dimensions, &args[1..])
            });
        }
    }
}
