//! The screens of the unary functions whose `float` result is prescribed. Each gives that very
//! result, from the host's arithmetic.

use std::num::FpCategory;

use super::function::Case;

pub fn ceil([x, ..]: Case) -> f64 {
    x.ceil()
}

pub fn floor([x, ..]: Case) -> f64 {
    x.floor()
}

pub fn trunc([x, ..]: Case) -> f64 {
    x.trunc()
}

pub fn round([x, ..]: Case) -> f64 {
    x.round()
}

pub fn rint([x, ..]: Case) -> f64 {
    x.round_ties_even()
}

pub fn fract([x, ..]: Case) -> f64 {
    if x == 0.0 || x.is_infinite() {
        0f64.copysign(x)
    } else {
        (x as f32 - x.floor() as f32)
            .clamp(0.0, 1f32.next_down())
            .into()
    }
}

pub fn modf([x, ..]: Case) -> f64 {
    libm::modf(x).0
}

pub fn frexp([x, ..]: Case) -> f64 {
    libm::frexp(x).0
}

/// The second result of `frexp`.
pub fn exponent([x, ..]: Case) -> f64 {
    libm::frexp(x).1.into()
}

pub fn logb([x, ..]: Case) -> f64 {
    if x.is_normal() {
        libm::ilogb(x).into()
    } else {
        x.abs().ln()
    }
}

pub fn ilogb([x, ..]: Case) -> f64 {
    if x.is_nan() { i32::MAX } else { libm::ilogb(x) }.into()
}

pub fn fabs([x, ..]: Case) -> f64 {
    x.abs()
}

pub fn succ([x, ..]: Case) -> f64 {
    (x as f32).next_up().into()
}

pub fn pred([x, ..]: Case) -> f64 {
    (x as f32).next_down().into()
}

pub fn fpclassify([x, ..]: Case) -> f64 {
    match (x as f32).classify() {
        FpCategory::Nan => 0.0,
        FpCategory::Infinite => 1.0,
        FpCategory::Zero => 2.0,
        FpCategory::Subnormal => 3.0,
        FpCategory::Normal => 4.0,
    }
}

pub fn isnan([x, ..]: Case) -> f64 {
    x.is_nan().into()
}

pub fn isinf([x, ..]: Case) -> f64 {
    x.is_infinite().into()
}

pub fn isfinite([x, ..]: Case) -> f64 {
    x.is_finite().into()
}

pub fn isnormal([x, ..]: Case) -> f64 {
    (x as f32).is_normal().into()
}

pub fn signbit([x, ..]: Case) -> f64 {
    x.is_sign_negative().into()
}

/// The square of a `float` is exact in a `double`.
pub fn sqrt_down([x, ..]: Case) -> f64 {
    let nearest = (x as f32).sqrt();
    let is_above = f64::from(nearest).powi(2) > x;
    if is_above {
        nearest.next_down()
    } else {
        nearest
    }
    .into()
}

pub fn sqrt_up([x, ..]: Case) -> f64 {
    let nearest = (x as f32).sqrt();
    let is_below = f64::from(nearest).powi(2) < x;
    if is_below { nearest.next_up() } else { nearest }.into()
}
