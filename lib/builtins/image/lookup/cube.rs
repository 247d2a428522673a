//! Where a direction meets a cube map, whose faces are +x, -x, +y, -y, +z and -z.

use crate::builtins::prelude::*;

/// The face, and the two coordinates on it, from 0 to 1. At an edge z comes before y, and y before
/// x.
pub(super) fn project([x, y, z]: [Val; 3]) -> (Val, [Val; 2]) {
    let is_z = z.abs().ge(x.abs()) & z.abs().ge(y.abs());
    let is_y = y.abs().ge(x.abs());
    let by_axis = |[on_x, on_y, on_z]: [Val; 3]| select(is_z, on_z, select(is_y, on_y, on_x));

    let major = by_axis([x, y, z]);
    let is_behind = major.lt(0);
    let turned = |component: Val| select(is_behind, -component, component);
    let face = by_axis([0, 2, 4].map(|face| U32.lit(face))) + is_behind.cast(U32);
    let s = by_axis([turned(-z), x, turned(x)]);
    let t = by_axis([-y, turned(z), -y]);
    (
        face,
        [s, t].map(|along| (along / major.abs()).mad(0.5, 0.5)),
    )
}
