//! sRGB's curve, correctly rounded in both directions.

use crate::builtins::prelude::*;

const GREATEST_CODE: u32 = 255;

// The curve is a line up to a knee, and a power from there on.
const SLOPE: f64 = 12.92;
const ENCODED_KNEE: f64 = 0.04045;
const OFFSET: f64 = 0.055;
const GAMMA: f64 = 2.4;

/// The light that a code stands for. It may lie between two codes.
fn light(code: f64) -> f64 {
    let encoded = code / f64::from(GREATEST_CODE);
    if encoded <= ENCODED_KNEE {
        encoded / SLOPE
    } else {
        ((encoded + OFFSET) / (1.0 + OFFSET)).powf(GAMMA)
    }
}

fn codes() -> impl Iterator<Item = f64> {
    (0..=GREATEST_CODE).map(f64::from)
}

pub(super) fn decode(code: Val) -> Val {
    table("srgb_lights", F32, codes().map(light))
        .offset(code)
        .load()
}

/// The least `float` that is nearer to the next code than to `code`.
fn threshold(code: f64) -> f64 {
    let halfway = light(code + 0.5);
    let rounded = halfway as f32;
    if f64::from(rounded) < halfway {
        rounded.next_up().into()
    } else {
        rounded.into()
    }
}

/// The hardware's logarithm finds the two codes around `light`, and a table says which is nearer.
pub(super) fn encode(light: Val) -> Val {
    let light = select(light.gt(0), light.min(1), 0);
    let power = amdgcn::exp2(amdgcn::log2(light) * GAMMA.recip());
    let encoded = select(
        light.le(ENCODED_KNEE / SLOPE),
        light * SLOPE,
        power.mad(1.0 + OFFSET, -OFFSET),
    );
    let below = (encoded * GREATEST_CODE)
        .cast_unsaturated(U32)
        .min(GREATEST_CODE);
    let thresholds = table("srgb_thresholds", F32, codes().map(threshold));
    below + light.ge(thresholds.offset(below).load()).cast(U32)
}
