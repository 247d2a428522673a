//! The screens of sines and Bessel functions for a huge `float`. The host's own functions reduce it
//! as they would any `double`, which takes most of the time of a run over every `float`.

use std::array;
use std::f64::consts::{FRAC_2_PI, PI};
use std::sync::LazyLock;

use rug::Float;
use rug::float::Constant;

use crate::support::numbers::two_to;

/// From here on, the terms that Bessel's asymptotic form leaves out are below 2^-40.
const LEAST: f64 = (1 << 20) as f64;

const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const BIAS: i32 = f32::MAX_EXP - 1;

/// Angles are fixed-point parts of a turn, so whole turns wrap away.
const EIGHTH_TURN: u128 = 1 << 125;

/// The angle of one ULP in radians, for each biased exponent of a `float`.
static ULP_ANGLES: LazyLock<[u128; 256]> = LazyLock::new(|| {
    let turn: Float = Float::with_val(512, Constant::Pi) * 2;
    array::from_fn(|biased| {
        let exponent = biased as i32 - BIAS - FRACTION_BITS as i32;
        let turns: Float = turn.clone().recip() << (exponent + u128::BITS as i32);
        turns.to_integer().unwrap().to_u128_wrapping()
    })
});

/// A finite `float` of at least 2^20 radians.
#[derive(Clone, Copy)]
pub struct FarAngle {
    radians: f64,
    turns: u128,
}

impl FarAngle {
    /// That of |x|, where x is a `float`.
    pub fn of_size(x: f64) -> Option<FarAngle> {
        let radians = x.abs();
        (LEAST..f64::INFINITY).contains(&radians).then(|| {
            let bits = (radians as f32).to_bits();
            let ulps = bits % (1 << FRACTION_BITS) + (1 << FRACTION_BITS);
            let ulp = ULP_ANGLES[(bits >> FRACTION_BITS) as usize];
            let turns = ulp.wrapping_mul(ulps.into());
            FarAngle { radians, turns }
        })
    }

    /// sin(x + `eighths` π/4 + `correction`), from the distance to the nearest multiple of π.
    fn shifted_sin(self, eighths: i32, correction: f64) -> f64 {
        let turns = self
            .turns
            .wrapping_add(EIGHTH_TURN.wrapping_mul(eighths as u128));
        let half_turns = (turns << 1) as i128 as f64 * two_to(-128);
        let is_odd_multiple = turns.wrapping_add(2 * EIGHTH_TURN) >= 4 * EIGHTH_TURN;
        let sign = if is_odd_multiple { -1.0 } else { 1.0 };
        sign * (PI * half_turns + correction).sin()
    }

    pub fn sin(self) -> f64 {
        self.shifted_sin(0, 0.0)
    }

    pub fn cos(self) -> f64 {
        self.shifted_sin(2, 0.0)
    }

    /// √(2/πx) sin(θ + `eighths` π/4), where θ = x - (2n + 1) π/4 + (4n² - 1)/8x for the `order` n.
    fn bessel(self, order: i32, eighths: i32) -> f64 {
        let correction = f64::from(4 * order * order - 1) / (8.0 * self.radians);
        (FRAC_2_PI / self.radians).sqrt() * self.shifted_sin(eighths - 2 * order - 1, correction)
    }

    pub fn bessel_j(self, order: i32) -> f64 {
        self.bessel(order, 2)
    }

    pub fn bessel_y(self, order: i32) -> f64 {
        self.bessel(order, 0)
    }
}

#[test]
fn far_angles_agree_with_the_hosts_functions() {
    let arguments = ((LEAST as f32).to_bits()..=f32::MAX.to_bits()).step_by(100_003);
    for x in arguments.map(|bits| f64::from(f32::from_bits(bits))) {
        let angle = FarAngle::of_size(x).unwrap();
        let amplitude = (FRAC_2_PI / x).sqrt();
        let rows = [
            (angle.sin(), x.sin(), x.sin().abs()),
            (angle.cos(), x.cos(), x.cos().abs()),
            (angle.bessel_j(0), libm::j0(x), amplitude),
            (angle.bessel_j(1), libm::j1(x), amplitude),
            (angle.bessel_y(0), libm::y0(x), amplitude),
            (angle.bessel_y(1), libm::y1(x), amplitude),
        ];
        for (row, (got, wanted, size)) in rows.into_iter().enumerate() {
            assert!(
                (got - wanted).abs() < two_to(-40) * size,
                "row {row} at {x}"
            );
        }
    }
}
