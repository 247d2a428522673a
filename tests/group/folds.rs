//! Reductions and scans, as plain loops over the work-items.

use fastrand::Rng;
use gcnlib::emit::{F16, F32, Ty};

use crate::support::numbers::{lane_size, range};
use crate::values::{Value, float, integer, random, to_float, to_integer};

/// The fold of the first 0, 1, 2 and so on of `values`.
pub fn prefixes(operation: &str, ty: Ty, values: &[Value]) -> Vec<Value> {
    fn running<T: Copy>(
        identity: T,
        apply: fn(T, T) -> T,
        values: impl Iterator<Item = T>,
    ) -> impl Iterator<Item = T> {
        [identity]
            .into_iter()
            .chain(values.scan(identity, move |total, x| {
                *total = apply(*total, x);
                Some(*total)
            }))
    }
    if ty.is_float() {
        let (identity, apply): (_, fn(f64, f64) -> f64) = match operation {
            "add" => (0.0, |a, b| a + b),
            "mul" => (1.0, |a, b| a * b),
            "min" => (f64::INFINITY, f64::min),
            "max" => (f64::NEG_INFINITY, f64::max),
            _ => panic!("floats have no {operation}"),
        };
        return running(identity, apply, values.iter().map(|x| to_float(ty, x)))
            .map(|x| float(ty, x))
            .collect();
    }
    let (least, most) = range(ty).into_inner();
    let (identity, apply): (_, fn(i128, i128) -> i128) = match operation {
        "add" => (0, |a, b| a + b),
        "mul" => (1, i128::wrapping_mul),
        "min" => (most, i128::min),
        "max" => (least, i128::max),
        "and" => (-1, |a, b| a & b),
        "or" => (0, |a, b| a | b),
        "xor" => (0, |a, b| a ^ b),
        "logical_and" => (1, |a, b| (a != 0 && b != 0).into()),
        "logical_or" => (0, |a, b| (a != 0 || b != 0).into()),
        "logical_xor" => (0, |a, b| ((a != 0) != (b != 0)).into()),
        _ => panic!("integers have no {operation}"),
    };
    running(identity, apply, values.iter().map(|x| to_integer(ty, x)))
        .map(|x| integer(ty, x))
        .collect()
}

/// Values on which a lane left out, or counted twice, is likely to show.
pub fn operands(operation: &str, ty: Ty, count: usize, rng: &mut Rng) -> Vec<Value> {
    if matches!(operation, "min" | "max") {
        return contenders(ty, count, rng);
    }
    if operation == "mul" && ty.is_float() {
        return exact_factors(count, rng).map(|x| float(ty, x)).collect();
    }
    let mut operand = || match operation {
        "add" if ty.is_float() => float(ty, exact_term(ty, rng)),
        // An even factor would soon make the product zero.
        "mul" => integer(ty, rng.i128(..) | 1),
        "logical_and" | "logical_or" | "logical_xor" => {
            let is_true = match operation {
                "logical_and" => rng.usize(..=count) != 0,
                "logical_or" => rng.usize(..=count) == 0,
                _ => rng.bool(),
            };
            integer(ty, i128::from(is_true) << rng.u32(..32))
        }
        "and" | "or" => {
            let bit = if rng.usize(..count) < ty.bits() as usize * 3 / 4 {
                1 << rng.u32(..ty.bits())
            } else {
                0
            };
            integer(ty, if operation == "and" { !bit } else { bit })
        }
        _ => random(ty, rng),
    };
    (0..count).map(|_| operand()).collect()
}

/// A sum of 1,024 of these is exact in any order.
fn exact_term(ty: Ty, rng: &mut Rng) -> f64 {
    let most = match ty {
        F16 => 2,
        F32 => 1 << 14,
        _ => 1 << 43,
    };
    rng.i64(-most..=most) as f64 / 8.0
}

/// A product of 64 of these is exact, and each product of the first few lies within `half`'s range.
/// None is 1.
fn exact_factors(count: usize, rng: &mut Rng) -> impl Iterator<Item = f64> {
    (0..count).scan(1.0f64, |product, index| {
        let magnitude = match product.abs() {
            _ if index % 16 == 1 => 1.5,
            16.0.. => 0.5,
            ..0.0625 => 2.0,
            _ => rng.choice([0.5, 2.0]).unwrap(),
        };
        *product *= magnitude;
        Some(if rng.bool() { magnitude } else { -magnitude })
    })
}

/// Values of either sign or of one, which may share their upper half. Floats may be special, but
/// the first is no NaN.
fn contenders(ty: Ty, count: usize, rng: &mut Rng) -> Vec<Value> {
    let common = random(ty, rng);
    let half = lane_size(ty) / 2;
    let top = lane_size(ty) - 1;
    let style = rng.u8(..4);
    let mut contender = |index| {
        let mut x = random(ty, rng);
        match style {
            0 => x[half..].copy_from_slice(&common[half..]),
            1 => x[top] = x[top] & 0x7f | common[0] & 0x80,
            2 if ty.is_float() && rng.usize(..count) < 4 => {
                let special = rng
                    .choice([0.0, f64::INFINITY, f64::NAN, f64::NAN])
                    .unwrap();
                x = float(ty, if rng.bool() { special } else { -special });
            }
            _ => {}
        }
        match ty.is_float().then(|| to_float(ty, &x)) {
            Some(nan) if nan.is_nan() => float(
                ty,
                if index == 0 {
                    1.0
                } else {
                    f64::NAN.copysign(nan)
                },
            ),
            _ => x,
        }
    };
    (0..count).map(&mut contender).collect()
}
