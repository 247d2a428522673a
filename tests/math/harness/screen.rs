//! The functions in plain `double` arithmetic, which share nothing with MPFR but π. They pick the `float`
//! results that are worth the oracle's time.

use std::f64::consts::{FRAC_1_SQRT_2, LN_10, PI};

use super::far_angle::FarAngle;
use super::function::{Case, Function};
use super::reference::special::rough_erfcinv;
use crate::support::numbers::two_to;

/// Whether `screened` is too close to a root to be trusted. The screens of `lgamma` and of the
/// Bessel functions keep their absolute error there, some 2^-50, and not their relative one.
pub fn is_in_doubt(function: &Function, x: f64, screened: f64) -> bool {
    screened.abs() < two_to(-14)
        && (0.5..32.0).contains(&x.abs())
        && matches!(
            function.name,
            "lgamma" | "lgamma_r" | "j0" | "j1" | "y0" | "y1"
        )
}

pub fn exp([x, ..]: Case) -> f64 {
    x.exp()
}

pub fn exp2([x, ..]: Case) -> f64 {
    x.exp2()
}

pub fn exp10([x, ..]: Case) -> f64 {
    (x * LN_10).exp()
}

pub fn expm1([x, ..]: Case) -> f64 {
    x.exp_m1()
}

pub fn log([x, ..]: Case) -> f64 {
    x.ln()
}

pub fn log2([x, ..]: Case) -> f64 {
    x.log2()
}

pub fn log10([x, ..]: Case) -> f64 {
    x.log10()
}

pub fn log1p([x, ..]: Case) -> f64 {
    x.ln_1p()
}

pub fn sinh([x, ..]: Case) -> f64 {
    x.sinh()
}

pub fn cosh([x, ..]: Case) -> f64 {
    x.cosh()
}

pub fn tanh([x, ..]: Case) -> f64 {
    x.tanh()
}

pub fn asinh([x, ..]: Case) -> f64 {
    libm::asinh(x)
}

pub fn acosh([x, ..]: Case) -> f64 {
    if x < 1.0 { f64::NAN } else { libm::acosh(x) }
}

pub fn atanh([x, ..]: Case) -> f64 {
    libm::atanh(x)
}

pub fn pow([x, y, ..]: Case) -> f64 {
    x.powf(y)
}

pub fn powr([x, y, ..]: Case) -> f64 {
    if x > 0.0 { x.powf(y) } else { f64::NAN }
}

pub fn rootn([x, n, ..]: Case) -> f64 {
    if n == 0.0 {
        f64::NAN
    } else if n % 2.0 == 0.0 {
        x.powf(1.0 / n)
    } else {
        x.abs().powf(1.0 / n).copysign(x)
    }
}

pub fn sqrt([x, ..]: Case) -> f64 {
    x.sqrt()
}

pub fn rsqrt([x, ..]: Case) -> f64 {
    1.0 / x.sqrt()
}

pub fn cbrt([x, ..]: Case) -> f64 {
    x.cbrt()
}

pub fn rcbrt([x, ..]: Case) -> f64 {
    1.0 / x.cbrt()
}

pub fn hypot([x, y, ..]: Case) -> f64 {
    x.hypot(y)
}

pub fn rhypot([x, y, ..]: Case) -> f64 {
    1.0 / x.hypot(y)
}

pub fn length(a: Case) -> f64 {
    a.iter().map(|x| x * x).sum::<f64>().sqrt()
}

pub fn rlength(a: Case) -> f64 {
    1.0 / a.iter().map(|x| x * x).sum::<f64>().sqrt()
}

pub fn sin([x, ..]: Case) -> f64 {
    FarAngle::of_size(x).map_or_else(|| x.sin(), |far| x.signum() * far.sin())
}

pub fn cos([x, ..]: Case) -> f64 {
    FarAngle::of_size(x).map_or_else(|| x.cos(), FarAngle::cos)
}

pub fn tan([x, ..]: Case) -> f64 {
    FarAngle::of_size(x).map_or_else(|| x.tan(), |far| x.signum() * far.sin() / far.cos())
}

/// `x` less the nearest even number, which is exact.
fn within_one(x: f64) -> f64 {
    x - 2.0 * (x / 2.0).round_ties_even()
}

pub fn sinpi([x, ..]: Case) -> f64 {
    let rest = within_one(x);
    match rest.abs().min(1.0 - rest.abs()) {
        0.0 => 0f64.copysign(x),
        folded => (PI * folded).sin().copysign(rest),
    }
}

pub fn cospi([x, ..]: Case) -> f64 {
    (PI * (0.5 - within_one(x).abs())).sin()
}

pub fn tanpi(case: Case) -> f64 {
    sinpi(case) / cospi(case)
}

pub fn asin([x, ..]: Case) -> f64 {
    x.asin()
}

pub fn acos([x, ..]: Case) -> f64 {
    x.acos()
}

pub fn atan([x, ..]: Case) -> f64 {
    x.atan()
}

pub fn atan2([y, x, ..]: Case) -> f64 {
    y.atan2(x)
}

pub fn asinpi([x, ..]: Case) -> f64 {
    x.asin() / PI
}

pub fn acospi([x, ..]: Case) -> f64 {
    x.acos() / PI
}

pub fn atanpi([x, ..]: Case) -> f64 {
    x.atan() / PI
}

pub fn atan2pi([y, x, ..]: Case) -> f64 {
    y.atan2(x) / PI
}

pub fn erf([x, ..]: Case) -> f64 {
    libm::erf(x)
}

pub fn erfc([x, ..]: Case) -> f64 {
    libm::erfc(x)
}

pub fn erfcx([x, ..]: Case) -> f64 {
    if x < 25.0 {
        (x * x).exp() * libm::erfc(x)
    } else {
        x / PI.sqrt() / (x * x + 0.5 - 0.5 / (x * x) + 1.25 / x.powi(4))
    }
}

pub fn erfinv([y, ..]: Case) -> f64 {
    if y.abs() < 1e-5 {
        y * PI.sqrt() / 2.0 * (1.0 + PI / 12.0 * y * y)
    } else {
        rough_erfcinv(1.0 - y.abs()).copysign(y)
    }
}

pub fn erfcinv([y, ..]: Case) -> f64 {
    rough_erfcinv(y.min(2.0 - y)).copysign(1.0 - y)
}

pub fn ncdf([x, ..]: Case) -> f64 {
    libm::erfc(-x * FRAC_1_SQRT_2) / 2.0
}

pub fn ncdfinv([p, ..]: Case) -> f64 {
    rough_erfcinv(2.0 * p.min(1.0 - p)).copysign(p - 0.5) / FRAC_1_SQRT_2
}

pub fn tgamma([x, ..]: Case) -> f64 {
    libm::tgamma(x)
}

pub fn lgamma([x, ..]: Case) -> f64 {
    libm::lgamma(x)
}

/// The sign of Γ(x), which is zero at a pole.
pub fn gamma_sign([x, ..]: Case) -> f64 {
    match within_one(x) {
        _ if x > 0.0 => 1.0,
        rest if rest == rest.trunc() => 0.0,
        rest => rest.signum(),
    }
}

pub fn j0([x, ..]: Case) -> f64 {
    FarAngle::of_size(x).map_or_else(|| libm::j0(x), |far| far.bessel_j(0))
}

pub fn j1([x, ..]: Case) -> f64 {
    FarAngle::of_size(x).map_or_else(|| libm::j1(x), |far| x.signum() * far.bessel_j(1))
}

pub fn y0([x, ..]: Case) -> f64 {
    let far = FarAngle::of_size(x).filter(|_| x > 0.0);
    far.map_or_else(|| libm::y0(x), |far| far.bessel_y(0))
}

pub fn y1([x, ..]: Case) -> f64 {
    let far = FarAngle::of_size(x).filter(|_| x > 0.0);
    far.map_or_else(|| libm::y1(x), |far| far.bessel_y(1))
}

/// The modified Bessel function of `order` 0 or 1, from its power series. Beyond 100 a `float` has
/// long overflowed.
fn bessel_i(order: i32, x: f64) -> f64 {
    if x.abs() > 100.0 {
        return f64::INFINITY * x.signum().powi(order);
    }
    let mut term = (x / 2.0).powi(order);
    let mut sum = term;
    for k in 1.. {
        term *= x * x / f64::from(4 * k * (k + order));
        sum += term;
        if sum.is_nan() || term.abs() <= sum.abs() * f64::EPSILON {
            break;
        }
    }
    sum
}

pub fn i0([x, ..]: Case) -> f64 {
    bessel_i(0, x)
}

pub fn i1([x, ..]: Case) -> f64 {
    bessel_i(1, x)
}
