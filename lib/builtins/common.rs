//! OpenCL's common functions.

use std::f64::consts::PI;

use super::prelude::*;
use super::shared::{hiding_infinities, is_known_number};

fn median(operands: [Val; 3]) -> Val {
    lanewise(operands, |[a, b, c]| amdgcn::fmed3(a, b, c))
}

/// `min(max(x, low), high)`, for bounds that are numbers in order. A median is one instruction, and
/// needs no quieting of its operands.
pub(super) fn between(x: Val, low: impl Operand, high: impl Operand) -> Val {
    let [low, high] = [x.ty.lit(low), x.ty.lit(high)];
    match x.ty.scalar() {
        F32 => median([x, low, high]),
        _ => x.clamp(low, high),
    }
}

/// `high`, or in place of a NaN low² + ∞. That is ∞, or a NaN if `low` is one too.
///
/// It is median(high, high, low² + ∞), which ignores a NaN. A constant `low` makes the third
/// operand ∞, so that is always pinned, for the reason that [`hiding_infinities`] gives.
fn upper_bound(low: Val, high: Val) -> Val {
    let beyond = low.mad(low, f64::INFINITY);
    let number = lanewise([high, beyond], |[high, beyond]| {
        amdgcn::fmed3(high, high, beyond.pinned_to_vector_registers())
    });
    // It selects and does not branch, so that all calls with the same bounds share the work.
    select(is_known_number(high), high, number)
}

/// `min(max(x, low), high)`, unless `low > high`.
///
/// Given a NaN, the median instruction gives the least of the other operands, which is wrong if the
/// NaN is `high`. So a `float` takes the [`upper_bound`], and a `half` needs a known number.
fn clamp(x: Val, low: Val, high: Val) -> Val {
    let spread = |bound: Val| bound.splat(x.ty.lanes());
    let by_definition = || x.clamp(spread(low), spread(high));
    let by_median = |high: Val| {
        let [x, low, high] = [x, low, high].map(hiding_infinities);
        median([x, spread(low), spread(high)])
    };
    match x.ty.scalar() {
        F16 => {
            // Where a median cannot write half a register, packed arithmetic is shorter.
            let suits_median = match x.ty.lanes() {
                1 => Capability::HalfMedian,
                _ => Capability::HalfRegisters,
            };
            let if_known = || {
                select(
                    spread(is_known_number(high)),
                    by_median(high),
                    by_definition(),
                )
            };
            tuned_for(suits_median, if_known, by_definition)
        }
        F32 => by_median(upper_bound(low, high)),
        _ => by_definition(),
    }
}

/// The edges may be scalars, and then all lanes share the work on them.
fn smoothstep(from: Val, to: Val, x: Val) -> Val {
    // Differences of halves can overflow a half.
    let working = if x.ty.scalar() == F16 {
        F32
    } else {
        x.ty.scalar()
    };
    let [from, to] = [from, to].map(|edge| edge.cast(working));
    let spread = |value: Val| value.splat(x.ty.lanes());
    let rise = x.cast(working) - spread(from);
    let width = to - from;
    let by_reciprocal = || rise * spread(width.map(amdgcn::rcp));
    let t = match x.ty.scalar() {
        F16 => by_reciprocal(),
        F32 => branch(unsafe_math(), by_reciprocal, || {
            (rise / spread(width)).within_ulps(2.5)
        }),
        _ => rise / spread(width),
    };
    let t = between(t, 0.0, 1.0);
    (t * t * t.mad(-2.0, 3.0)).cast(x.ty)
}

/// Defines `min` or `max`. On vectors it is the single `operation`.
fn define_extreme(
    lib: &mut Catalog,
    function: &Heading,
    params: [Ty; 2],
    operation: fn(Val, Val) -> Val,
) {
    let t = params[0];
    if t.lanes() == 1 {
        let name = format!("__ocml_{}_{}", function.name(), t.suffix());
        let ocml = lib.function(&name).expect("math is defined first");
        lib.overload(function, params, t, move |args| ocml.call(args));
    } else {
        lib.overload(function, params, t, move |[x, y]| {
            operation(x, y.splat(t.lanes()))
        });
    }
}

/// Defines the functions on `t` of which some operands are `partner`: either `t` too, or its
/// scalar.
fn define_with_partner(lib: &mut Catalog, t: Ty, partner: Ty) {
    let spread = move |x: Val| x.splat(t.lanes());

    let min = heading(
        "min",
        ["x", "y"],
        "The lesser of x and y. Of a number and a NaN, the number.",
    );
    define_extreme(lib, &min, [t, partner], Val::min);

    let max = heading(
        "max",
        ["x", "y"],
        "The greater of x and y. Of a number and a NaN, the number.",
    );
    define_extreme(lib, &max, [t, partner], Val::max);

    let clamped = heading(
        "clamp",
        ["x", "minval", "maxval"],
        "fmin(fmax(x, minval), maxval), for minval <= maxval.",
    );
    lib.overload(&clamped, [t, partner, partner], t, move |[x, low, high]| {
        clamp(x, low, high)
    });

    let mix = heading("mix", ["x", "y", "a"], "x + (y - x) * a.");
    lib.overload(&mix, [t, t, partner], t, move |[x, y, a]| {
        let a = spread(a);
        (y - x).mad(a, x)
    });

    let step = heading("step", ["edge", "x"], "0 if x < edge, else 1.");
    lib.overload(&step, [partner, t], t, move |[edge, x]| {
        select(x.lt(spread(edge)), 0.0, t.lit(1.0))
    });

    let smooth = heading(
        "smoothstep",
        ["edge0", "edge1", "x"],
        "0 if x <= edge0, 1 if x >= edge1, and a smooth cubic between them.",
    );
    lib.overload(&smooth, [partner, partner, t], t, |[edge0, edge1, x]| {
        smoothstep(edge0, edge1, x)
    });
}

pub(super) fn define(lib: &mut Catalog) {
    let degrees = heading("degrees", ["radians"], "radians * 180 / pi.");
    let radians = heading("radians", ["degrees"], "degrees * pi / 180.");
    let sign = heading(
        "sign",
        ["x"],
        "1 or -1, with the sign of x; a zero for a zero or a NaN.",
    );
    for t in gentypes(FLOATS) {
        lib.overload(&degrees, [t], t, |[x]| x * (180.0 / PI));
        lib.overload(&radians, [t], t, |[x]| x * (PI / 180.0));
        lib.overload(&sign, [t], t, |[x]| x.abs().gt(0.0).cast(x.ty).copysign(x));
        define_with_partner(lib, t, t);
        if t.lanes() > 1 {
            define_with_partner(lib, t, t.scalar());
        }
    }
}
