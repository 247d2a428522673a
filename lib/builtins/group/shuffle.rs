//! `cl_khr_subgroup_shuffle`, `cl_khr_subgroup_shuffle_relative` and `cl_khr_subgroup_rotate`.
//!
//! Each is a general shuffle. But where the kernel's optimiser knows the arguments, and they name a
//! pattern that the GPU has, it is one or two moves between registers.

use super::lanes::{Mover, Shuffles, lane, wave_size};
use super::sub_group::max_sub_group_size;
use crate::builtins::prelude::*;
use crate::emit::amdgcn::{Dpp, Rows, around_other_row, dpp, swap_halves, swap_rows};

/// A fixed pattern in which lanes read each other.
#[derive(Clone, Copy)]
enum Pattern {
    Dpp(Dpp),
    OtherRow,
    OtherHalf,
    /// The lane that is this far round the same 8. From 1 to 7.
    Around8(u32),
    /// The lane that is this far round the same 32. From 1 to 31.
    Around32(u32),
}

impl Pattern {
    /// Within each four lanes, lane `own` reads lane `source(own)`.
    fn quad(source: impl Fn(u32) -> u32) -> Pattern {
        Pattern::Dpp(Dpp::Quad([0, 1, 2, 3].map(source)))
    }

    /// Each lane reads its source directly, so no other lane need be active.
    fn read(self, x: Val, lane: Val) -> Val {
        let from = |source| dpp(x, source, Rows::All, x.ty.zero());
        let moved = match self {
            Pattern::Dpp(source) => from(source),
            Pattern::OtherRow | Pattern::Around32(16) => swap_rows(x),
            Pattern::OtherHalf => swap_halves(x),
            Pattern::Around8(by) => {
                let wraps = (lane & 7).ge(8 - by);
                select(wraps, from(Dpp::RowBelow(8 - by)), from(Dpp::RowAbove(by)))
            }
            Pattern::Around32(by) => {
                let leaves_row = ((lane + by) ^ lane).has_any(16);
                let in_own_row = from(Dpp::RowAround(by % 16));
                select(leaves_row, around_other_row(x, by % 16), in_own_row)
            }
        };
        // Clang 19 would merge the move into a 64-bit addition with a scalar register, and fail.
        moved.pinned_to_vector_registers()
    }
}

/// `x` moved in the one of `patterns` whose number is `key`, if that is a constant and the GPU has
/// `capability`. Or else what `otherwise` gives. No pattern has the number 0.
fn by_pattern(
    capability: Capability,
    patterns: impl IntoIterator<Item = (u32, Pattern)>,
    key: Val,
    x: Val,
    otherwise: impl FnOnce() -> Val,
) -> Val {
    let lane = lane();
    let attempt = |pattern: Option<Pattern>| match pattern {
        Some(pattern) => [BOOL.lit(false), pattern.read(x, lane)],
        None => [BOOL.lit(true), x],
    };
    let look_up = || {
        let cases = patterns.into_iter().map(|(key, it)| (key, Some(it)));
        switch(select(key.is_constant(), key, 0), cases, None, attempt)
    };
    // `otherwise` calls the library, so it must stand outside the tuned arm.
    let [has_failed, moved] = tuned_for(capability, look_up, || attempt(None));
    replace_when(has_failed, moved, otherwise)
}

fn shuffle_xor(shuffles: Shuffles, x: Val, mask: Val) -> Val {
    let in_quad = (1..4).map(|mask| (mask, Pattern::quad(|own| own ^ mask)));
    let since_gfx8 = in_quad.chain([
        (7, Pattern::Dpp(Dpp::HalfRowMirror)),
        (8, Pattern::Dpp(Dpp::RowAround(8))),
        (15, Pattern::Dpp(Dpp::RowMirror)),
    ]);
    let in_row = (1..16).map(|mask| (mask, Pattern::Dpp(Dpp::RowXor(mask))));
    let since_gfx10 = in_row.chain([(16, Pattern::OtherRow)]);
    let since_gfx11 = [(32, Pattern::OtherHalf)];
    let general = || shuffles.shuffle(x, lane() ^ mask);
    let by_dpp = || by_pattern(Capability::Dpp, since_gfx8, mask, x, general);
    let by_permlane = || by_pattern(Capability::Permlane, since_gfx10, mask, x, by_dpp);
    // In a wave of 32, `v_permlane64` writes nothing.
    let key = branch(wave64(), || mask, || U32.lit(0));
    by_pattern(Capability::Permlane64, since_gfx11, key, x, by_permlane)
}

/// `x` of the lane `own + offset`, where the sum wraps.
fn shift(shuffles: Shuffles, x: Val, offset: Val) -> Val {
    let neighbours = [
        (1, Pattern::Dpp(Dpp::Next)),
        (u32::MAX, Pattern::Dpp(Dpp::Previous)),
    ];
    by_pattern(Capability::DppAcrossRows, neighbours, offset, x, || {
        shuffles.shuffle(x, lane() + offset)
    })
}

fn rotate_cluster(shuffles: Shuffles, x: Val, delta: Val, size: Val) -> Val {
    // A pattern's number is the size plus the distance, which is less than the size.
    let of_2 = [(2 + 1, Pattern::quad(|own| own ^ 1))];
    let of_4 = (1..4).map(|by| (4 + by, Pattern::quad(|own| (own + by) % 4)));
    let of_8 = (1..8).map(|by| (8 + by, Pattern::Around8(by)));
    let of_16 = (1..16).map(|by| (16 + by, Pattern::Dpp(Dpp::RowAround(by))));
    let of_32 = (1..32).map(|by| (32 + by, Pattern::Around32(by)));
    let of_64 = [
        (64 + 1, Pattern::Dpp(Dpp::NextAround)),
        (64 + 63, Pattern::Dpp(Dpp::PreviousAround)),
    ];
    let in_row = of_2.into_iter().chain(of_4).chain(of_8).chain(of_16);
    let last = size - 1;
    let key = size + (delta & last);
    let general = || {
        let lane = lane();
        shuffles.shuffle(x, lane & !last | (lane + delta) & last)
    };
    let in_wave = || by_pattern(Capability::DppAcrossRows, of_64, key, x, general);
    let in_two_rows = || by_pattern(Capability::Permlane, of_32, key, x, in_wave);
    by_pattern(Capability::Dpp, in_row, key, x, in_two_rows)
}

/// The lane `own + delta`, modulo the size of the launch's largest sub-group. That size is no power
/// of two in some groups that are smaller than a wave.
fn rotated_lane(delta: Val) -> Val {
    let size = max_sub_group_size();
    let lane = lane();
    // A shuffle takes its source modulo the wave's size.
    replace_when(size.lt(wave_size()), lane + delta.unsigned(), || {
        let distance = delta.abs().unsigned() % size;
        let source = lane + select(delta.lt(0), size - distance, distance);
        select(source.lt(size), source, source - size)
    })
}

/// Defines `__gcnlib_{name}_u32` and `_u64`. Their parameters after `x` are `uint`s.
fn define_mover(
    lib: &mut Catalog,
    name: &str,
    params: &[&'static str],
    doc: &'static str,
    body: impl Fn(&[Val]) -> Val + Copy + Send + Sync + 'static,
) -> Mover {
    Mover([U32, U64].map(|t| {
        let function = heading(format!("__gcnlib_{name}_{}", t.suffix()), params, doc);
        let mut types = vec![U32; params.len()];
        types[0] = t;
        lib.define(&function, types, t, move |args| body(&args))
    }))
}

/// Defines `function` for each scalar. `rest` are the types of its parameters after the value.
fn define_for_scalars(
    lib: &mut Catalog,
    function: &Heading,
    rest: &[Ty],
    body: impl Fn(Val, &[Val]) -> Val + Copy + Send + Sync + 'static,
) {
    for t in NUMBERS {
        let key = BodyKey::new(function.name(), [t]).signless();
        let params = [&[t], rest].concat();
        lib.shared_overload(key, function, params, t, move |args| {
            body(args[0], &args[1..])
        });
    }
}

fn define_shuffles(lib: &mut Catalog, shuffles: Shuffles) {
    let any = heading(
        "sub_group_shuffle",
        ["value", "index"],
        "value of the sub-group's work-item index, which may differ between work-items.",
    );
    define_for_scalars(lib, &any, &[U32], move |value, index| {
        shuffles.shuffle(value, index[0])
    });

    let mover = define_mover(
        lib,
        "shuffle_xor",
        &["x", "mask"],
        "x of the lane whose number is this one's ^ mask.",
        move |args| shuffle_xor(shuffles, args[0], args[1]),
    );
    let xor = heading(
        "sub_group_shuffle_xor",
        ["value", "mask"],
        "value of the sub-group's work-item whose number is this one's ^ mask.",
    );
    define_for_scalars(lib, &xor, &[U32], move |value, mask| {
        mover.call(value, mask)
    });
}

fn define_relative_shuffles(lib: &mut Catalog, shuffles: Shuffles) {
    let mover = define_mover(
        lib,
        "shift_lanes",
        &["x", "offset"],
        "x of the lane whose number is this one's + offset.",
        move |args| shift(shuffles, args[0], args[1]),
    );
    let up = heading(
        "sub_group_shuffle_up",
        ["value", "delta"],
        "value of the sub-group's work-item whose number is this one's - delta.",
    );
    define_for_scalars(lib, &up, &[U32], move |value, delta| {
        mover.call(value, &[-delta[0]])
    });

    let down = heading(
        "sub_group_shuffle_down",
        ["value", "delta"],
        "value of the sub-group's work-item whose number is this one's + delta.",
    );
    define_for_scalars(lib, &down, &[U32], move |value, delta| {
        mover.call(value, delta)
    });
}

fn define_rotations(lib: &mut Catalog, shuffles: Shuffles) {
    let mover = define_mover(
        lib,
        "rotate_cluster",
        &["x", "delta", "size"],
        "x of the lane that is delta further round this lane's cluster.",
        move |args| rotate_cluster(shuffles, args[0], args[1], args[2]),
    );
    let clustered = heading(
        "sub_group_clustered_rotate",
        ["value", "delta", "clustersize"],
        "value of the work-item that is delta further round this one's cluster. All must agree \
         on delta, and clustersize is a constant power of two.",
    );
    define_for_scalars(lib, &clustered, &[I32, U32], move |value, rest| {
        mover.call(value, &[rest[0].unsigned(), rest[1]])
    });

    let rotator = define_mover(
        lib,
        "rotate_wave",
        &["x", "delta"],
        "x of the lane that is delta further round the launch's largest sub-group.",
        move |args| {
            let [x, delta] = [args[0], args[1]];
            // A whole wave is one cluster, which has patterns. Its code stands here, since clang 19
            // crashes at -O0 on a function that only a constant's arm calls.
            let is_whole = max_sub_group_size().eq(wave_size());
            branch(
                delta.is_constant() & is_whole,
                || rotate_cluster(shuffles, x, delta, wave_size()),
                || shuffles.shuffle(x, rotated_lane(delta.signed())),
            )
        },
    );
    let whole = heading(
        "sub_group_rotate",
        ["value", "delta"],
        "value of the work-item whose number is this one's + delta, modulo the size of the \
         launch's largest sub-group. All must agree on delta.",
    );
    define_for_scalars(lib, &whole, &[I32], move |value, delta| {
        rotator.call(value, &[delta[0].unsigned()])
    });
}

pub(super) fn define(lib: &mut Catalog, shuffles: Shuffles) {
    define_shuffles(lib, shuffles);
    define_relative_shuffles(lib, shuffles);
    define_rotations(lib, shuffles);
}
