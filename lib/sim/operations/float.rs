//! The hardware's exact float instructions. Every operand is handled as the `f64` of the same
//! value.

use std::array::from_fn;

use half::f16;
use libm::{frexp, ldexp};

use super::operands::unknown_shape;
use super::{Lane, Operands, Operation, base};
use crate::llvm::edit::Scalar;

/// The format of a float. Its value is its size in bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Half = 2,
    Float = 4,
    Double = 8,
}

impl Format {
    pub fn of(scalar: Scalar) -> Format {
        match scalar {
            Scalar::Half => Format::Half,
            Scalar::Float => Format::Float,
            Scalar::Double => Format::Double,
            _ => unknown_shape(),
        }
    }

    /// The stored bits of the significand.
    fn fraction_bits(self) -> u32 {
        match self {
            Format::Half => 10,
            Format::Float => 23,
            Format::Double => 52,
        }
    }

    /// The exponent of the least normal number.
    fn least_exponent(self) -> i32 {
        match self {
            Format::Half => -14,
            Format::Float => -126,
            Format::Double => -1022,
        }
    }

    /// The distance between the numbers around `x`.
    pub fn ulp(self, x: f64) -> f64 {
        let exponent = (frexp(x).1 - 1).max(self.least_exponent());
        ldexp(1.0, exponent - self.fraction_bits() as i32)
    }

    pub fn round(self, x: f64) -> f64 {
        match self {
            // `from_f64` may go through `f32`, so it is given a number that needs no rounding.
            Format::Half if x.is_finite() => {
                f16::from_f64((x / self.ulp(x)).round_ties_even() * self.ulp(x)).into()
            }
            Format::Float => (x as f32).into(),
            _ => x,
        }
    }

    /// `x`, or zero if it is a subnormal `float`.
    pub fn flush(self, x: f64) -> f64 {
        if self == Format::Float && x.abs() < f32::MIN_POSITIVE.into() {
            0f64.copysign(x)
        } else {
            x
        }
    }

    #[inline(always)]
    fn read(self, bytes: &[u8]) -> f64 {
        match *bytes {
            [a, b] => f16::from_le_bytes([a, b]).into(),
            [a, b, c, d] => f32::from_le_bytes([a, b, c, d]).into(),
            _ => bytemuck::pod_read_unaligned(bytes),
        }
    }

    #[inline(always)]
    fn write(self, x: f64, bytes: &mut [u8]) {
        match self {
            Format::Half => bytes.copy_from_slice(&f16::from_f64(self.round(x)).to_le_bytes()),
            Format::Float => bytes.copy_from_slice(&(x as f32).to_le_bytes()),
            Format::Double => bytes.copy_from_slice(&x.to_le_bytes()),
        }
    }
}

/// A lane of a float operand, as the kernel's subnormal mode lets the hardware see it.
#[inline(always)]
fn operand(lane: &Lane, op: &Operands, index: usize, element: usize) -> f64 {
    let format = Format::of(op.scalar(index));
    let size = format as usize;
    let x = format.read(&op.bytes(index)[element * size..(element + 1) * size]);
    as_seen(lane, format, x)
}

#[inline(always)]
fn as_seen(lane: &Lane, format: Format, x: f64) -> f64 {
    if lane.settings.flushes {
        format.flush(format.round(x))
    } else {
        x
    }
}

/// An operation on each lane of `N` operands of the result's type. What `formula` gives is rounded.
pub(super) fn floats<const N: usize>(
    formula: impl Fn(&Lane, Format, [f64; N]) -> f64 + Send + Sync + 'static,
) -> Operation {
    Operation::lane(move |lane, op| {
        let format = Format::of(op.scalar(0));
        let size = format as usize;
        // By far the commonest case, which is several times as fast with its sizes known.
        if format == Format::Float && op.result().len() == size {
            let operands = from_fn(|index| as_seen(lane, format, op.get::<f32>(index).into()));
            return op.set(as_seen(lane, format, formula(lane, format, operands)) as f32);
        }
        for element in 0..op.result().len() / size {
            let operands = from_fn(|index| operand(lane, op, index, element));
            let y = as_seen(lane, format, formula(lane, format, operands));
            format.write(y, &mut op.result()[element * size..(element + 1) * size]);
        }
        Ok(())
    })
}

fn min(a: f64, b: f64) -> f64 {
    if a == b && b.is_sign_negative() {
        b
    } else if a == b {
        a
    } else {
        a.min(b)
    }
}

fn max(a: f64, b: f64) -> f64 {
    -min(-a, -b)
}

fn median([a, b, c]: [f64; 3]) -> f64 {
    if a.is_nan() || b.is_nan() || c.is_nan() {
        min(min(a, b), c)
    } else {
        max(min(a, b), min(max(a, b), c))
    }
}

/// The bit of `v_cmp_class`'s mask that stands for a number. Bits 0 and 1 are the signalling and
/// the quiet NaN. Bits 2 to 5 are -infinity, negative normal, negative subnormal and -0, and bits 6
/// to 9 mirror them.
fn class(format: Format, bits: u64) -> u32 {
    let fraction_bits = format.fraction_bits();
    let width = 8 * format as u32;
    let top_exponent = (1 << (width - 1 - fraction_bits)) - 1;
    let exponent = bits >> fraction_bits & top_exponent;
    let fraction = bits & ((1 << fraction_bits) - 1);
    let rank = match (exponent, fraction) {
        (0, 0) => 0,
        (0, _) => 1,
        _ if exponent < top_exponent => 2,
        (_, 0) => 3,
        _ => return (fraction >> (fraction_bits - 1)) as u32,
    };
    if bits >> (width - 1) == 1 {
        5 - rank
    } else {
        6 + rank
    }
}

fn half_toward_zero(x: f64) -> f16 {
    let ulp = Format::Half.ulp(x);
    let largest = f64::from(f16::MAX);
    f16::from_f64(if x.is_finite() {
        ((x / ulp).trunc() * ulp).clamp(-largest, largest)
    } else {
        x
    })
}

/// The 1,201 bits of 2/π that the hardware has. It takes all later ones as zero.
#[rustfmt::skip]
const TWO_OVER_PI: [u64; 19] = [
    0xa2f9836e_4e441529, 0xfc2757d1_f534ddc0, 0xdb629599_3c439041, 0xfe5163ab_debbc561,
    0xb7246e3a_424dd2e0, 0x06492eea_09d1921c, 0xfe1deb1c_b129a73e, 0xe88235f5_2ebb4484,
    0xe99c7026_b45f7e41, 0x3991d639_835339f4, 0x9c845f8b_bdf9283b, 0x1ff897ff_de05980f,
    0xef2f118b_5a0a6d1f, 0x6d367ecf_27cb09b7, 0x4f463f66_9e5fea2d, 0x7527bac7_ebe5f17b,
    0x3d0739f7_8a5292ea, 0x6bfb5fb1_1f8d5d08, 0x56033046_fc7b0000,
];

/// 53 bits of 2/π, from where they begin to matter to `x`. For the largest `x` they are scaled up.
/// The constants are those of `v_trig_preop_f64` in the manuals.
fn trig_preop(x: f64, segment: u32) -> f64 {
    const SEGMENT_BITS: usize = 53;
    /// For each step of the biased exponent above this, one more leading bit is skipped.
    const SKIPS_ABOVE: usize = 1077;
    /// From this biased exponent on, the result is scaled by 2^`SCALE`.
    const SCALES_FROM: usize = 1968;
    const SCALE: i32 = 128;

    let exponent = (x.abs().to_bits() >> Format::Double.fraction_bits()) as usize;
    let first = SEGMENT_BITS * (segment as usize % 32) + exponent.saturating_sub(SKIPS_ABOVE);
    let end = first + SEGMENT_BITS;
    let word = |at: usize| u128::from(TWO_OVER_PI.get(at).copied().unwrap_or(0));
    let window = word(first / 64) << 64 | word(first / 64 + 1);
    let bits = (window << (first % 64) >> (128 - SEGMENT_BITS)) as u64;
    let scale = if exponent >= SCALES_FROM { SCALE } else { 0 };
    ldexp(bits as f64, scale - end as i32)
}

/// LLVM's `frem`. The back end makes it exact from LLVM 22 on.
pub(in crate::sim) fn remainder() -> Operation {
    floats(|_, _, [x, y]| x % y)
}

pub(super) fn find(name: &str) -> Option<Operation> {
    Some(match base(name).strip_prefix("amdgcn.")? {
        "fract" => floats(|_, format, [x]| (x - x.floor()).clamp(0.0, 1.0 - format.ulp(0.5))),
        "fmed3" => floats(|_, _, operands| median(operands)),
        "fmul.legacy" => floats(|_, _, [a, b]| if a == 0.0 || b == 0.0 { 0.0 } else { a * b }),
        // For zero, infinity and NaN, `frexp` gives the operand and 0, as the hardware does.
        "frexp.mant" => floats(|_, _, [x]| frexp(x).0),
        "frexp.exp" => {
            Operation::lane(|lane, op| op.set_unsigned(frexp(operand(lane, op, 0, 0)).1 as u64))
        }
        "class" => Operation::lane(|_, op| {
            op.set((op.get::<u32>(1) >> class(Format::of(op.scalar(0)), op.unsigned(0))) as u8 & 1)
        }),
        "trig.preop" => Operation::lane(|_, op| op.set(trig_preop(op.get(0), op.get(1)))),
        "cvt.pkrtz" => Operation::lane(|lane, op| {
            op.set([0, 1].map(|at| half_toward_zero(operand(lane, op, at, 0))))
        }),
        "cvt.pk.u8" => Operation::lane(|_, op| {
            let mut bytes: [u8; 4] = op.get(2);
            bytes[op.get::<u32>(1) as usize % 4] = op.get::<f32>(0).round_ties_even() as u8;
            op.set(bytes)
        }),
        _ => return None,
    })
}
