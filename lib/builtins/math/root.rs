//! Square and cube roots, and their reciprocals.

use super::prelude::*;
use crate::builtins::shared::{inverse_sqrt_residual, refine_inverse_sqrt};

/// √x, correctly rounded.
///
/// The `half` instruction may be an ULP off, so the `float` one is rounded. Some roots lie just
/// below the midpoint of two halves, and none as near above one. So lowering the estimate by 2u
/// makes every result right.
fn sqrt(x: Val) -> Val {
    if x.ty == F16 {
        round_to_half(amdgcn::sqrt(widen_half(x)) * (1.0 - two_to(-23)))
    } else {
        x.sqrt()
    }
}

/// 1/√x of any x, to about 1 ULP: by the hardware, and by [`refine_inverse_sqrt`] for a `double`.
pub(super) fn rsqrt(x: Val) -> Val {
    match x.ty {
        F16 => tuned_for(
            Capability::Half,
            || amdgcn::rsq(x),
            || round_to_half(amdgcn::rsq(widen_half(x))),
        ),
        F32 => {
            // 1/√x = 2^12 / √(2^24 x), and 2^24 lifts every subnormal into the normal numbers.
            let shift = select(needs_scaling(x.lt(LEAST_NORMAL_FLOAT)), I32.lit(12), 0);
            amdgcn::rsq(x.ldexp(shift * 2)).ldexp(shift)
        }
        _ => {
            let estimate = amdgcn::rsq(x);
            // For 0 and ∞ the residual is NaN, and the estimate is the result.
            refine_inverse_sqrt(estimate, one_if_nan(inverse_sqrt_residual(x, estimate)))
        }
    }
}

/// |x|^(-1/3) = 2^(-log2 |x| / 3), by the hardware.
///
/// A `float` has about 16 bits, since the integer part of the logarithm takes up to 8. A `double`
/// has about 22, since whole powers of 8 are taken out first.
fn rough_rcbrt(x: Val) -> Val {
    const POWER: f64 = -1.0 / 3.0;
    let [fraction, exponent] = x.frexp();
    let log2 = amdgcn::log2(fraction.cast(F32).abs());
    let exponent = exponent.cast(F32);
    if x.ty == F32 {
        return amdgcn::exp2((log2 + exponent) * POWER);
    }
    let n = (exponent * POWER).rint();
    let reduced = amdgcn::exp2((log2 + n.mad(3.0, exponent)) * POWER);
    reduced.cast(F64).ldexp(to_int(n))
}

/// (1 - e)^-p - 1 = p e + p (p + 1) e² / 2 + ..., for e = `residual` and p = `power`. A `float`
/// takes one term, which is Newton's step, and a `double` two.
fn binomial_series(residual: Val, power: f64) -> Val {
    if residual.ty == F32 {
        residual * power
    } else {
        residual * residual.fma(power * (power + 1.0) / 2.0, power)
    }
}

/// |x|^`power` with the sign of the `half` x, by the hardware.
fn half_root(x: Val, power: f64) -> Val {
    round_to_half(amdgcn::exp2(amdgcn::log2(widen_half(x).abs()) * power)).copysign(x)
}

/// ∛x = x r² (1 - e)^(-2/3), where r is near |x|^(-1/3), and e = 1 - |x| r³.
///
/// Budget: the roundings of x r² are in e too, so a third of each remains. Then the last one. The r
/// of a `double` is a widened `float`, so its square is exact, and the whole is below 0.84 ULP.
fn cbrt(x: Val) -> Val {
    if x.ty == F16 {
        return half_root(x, 1.0 / 3.0);
    }
    let r = rough_rcbrt(x);
    let estimate = x * (r * r);
    let residual = (-estimate.abs()).fma(r, 1.0);
    let root = estimate.fma(binomial_series(residual, 2.0 / 3.0), estimate);
    // Zeros and infinities come out as NaN, which finite-only math may not look for.
    let is_own_root = branch(finite_only(), || x.eq(0.0), || root.is_nan());
    select(is_own_root, x, root)
}

/// 1/∛|x| = r (1 - e)^(-1/3), with the r, e and budget of [`cbrt`].
fn rcbrt(x: Val) -> Val {
    if x.ty == F16 {
        return half_root(x, -1.0 / 3.0);
    }
    let x = flushed_if_constant(x);
    let r = rough_rcbrt(x);
    let residual = one_if_nan((-x.abs() * (r * r)).fma(r, 1.0));
    r.fma(binomial_series(residual, 1.0 / 3.0), r).copysign(x)
}

/// √x to about 1 ULP, for a zero or an x far from the subnormals.
pub(super) fn moderate_sqrt(x: Val) -> Val {
    if x.ty == F32 {
        amdgcn::sqrt(x)
    } else {
        Pair::sqrt_of(x).value()
    }
}

pub(super) fn define(lib: &mut Catalog) {
    let ocml_sqrt = OnScalars::new("sqrt", ["x"], "The square root of x, correctly rounded.")
        .define_ocml(lib, |[x]| sqrt(x));
    let doc = "The square root of x: to 1 ULP for `half`, \
               and for `float` as well as the kernel's flags ask.";
    // OpenCL's `half` root is the bare instruction, and shorter than the correctly rounded one.
    let same_roots = ocml_sqrt.without_half();
    // Of what clang 23 makes of the other types, a `half` root hangs it on gfx7, and an unsafe
    // `double` one is rough.
    OnVectors::new("sqrt", ["x"], doc)
        .replaceable(&[F32])
        .define_opencl(lib, same_roots, |[x]| x.sqrt());
    OnScalars::new("rsqrt", ["x"], "1 / √x.").define(lib, |[x]| rsqrt(x));
    OnScalars::new("cbrt", ["x"], "The cube root of x.").define(lib, |[x]| cbrt(x));
    OnScalars::new("rcbrt", ["x"], "The reciprocal of the cube root of x.")
        .define_ocml(lib, |[x]| rcbrt(x));
}
