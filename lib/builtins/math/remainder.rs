//! Exact remainders, by long division with digits nearly as wide as the type.

use super::frame::HALF2;
use super::newton::reciprocal;
use super::number::rounding_shift;
use super::prelude::*;

/// The bits of the quotient that `remquo` gives: the low 7.
const QUOTIENT_MASK: i32 = (1 << 7) - 1;

/// |x| = `quotient` × |y| + `rest` × 2^`exponent`. `rest` has either sign, and is less in size than
/// `divisor`, which is |y| on the same scale. Where |x| is below |y|/2, `rest` may have
/// underflowed, so the callers give x itself.
struct Division {
    rest: Val,
    divisor: Val,
    exponent: Option<Val>,
    /// An `int` that ends in the low bits of the quotient.
    quotient: Val,
}

/// Takes the nearest multiple of `divisor` off `rest`, give or take the error of `inverse`. Gives
/// what is left, which is exact, and the multiple.
fn take_digit(rest: Val, divisor: Val, inverse: Val) -> [Val; 2] {
    let digit = (rest * inverse).rint();
    [(-digit).fma(divisor, rest), digit]
}

/// The bits in a digit: 20 or 49. A product with the reciprocal is off by 3u at most, which is less
/// than 1/2 in such a digit.
fn digit_bits(ty: Ty) -> i32 {
    ty.fraction_bits() as i32 - 3
}

/// The low 32 bits of a digit.
fn digit_word(digit: Val) -> Val {
    if digit.ty == F32 {
        to_int(digit)
    } else {
        (digit + rounding_shift(F64)).signed().cast(I32)
    }
}

impl Division {
    fn of(x: Val, y: Val) -> Division {
        if x.ty == F16 {
            Self::of_halves(widen_half(x).abs(), widen_half(y).abs())
        } else {
            Self::by_loop(x.abs(), y.abs())
        }
    }

    /// The quotient of two `half`s has at most two digits, and nothing underflows in `float`.
    fn of_halves(x: Val, divisor: Val) -> Division {
        let inverse = amdgcn::rcp(divisor);
        let base = two_to(digit_bits(F32));
        let [rest, _] = take_digit(x, divisor * base, inverse * base.recip());
        let [rest, digit] = take_digit(rest, divisor, inverse);
        // The first digit is a multiple of 2^20, and so adds nothing to the low 7 bits.
        Division {
            rest,
            divisor,
            exponent: None,
            quotient: digit_word(digit),
        }
    }

    /// Works on the mantissas, so that no step meets a subnormal.
    fn by_loop(x: Val, y: Val) -> Division {
        let [rest, top] = x.frexp();
        let [divisor, exponent] = y.frexp();
        let inverse = reciprocal(divisor);
        let next_digit = |[rest, quotient, bits_left]: [Val; 3]| {
            let bits = bits_left.min(digit_bits(x.ty));
            let [rest, digit] = take_digit(rest.ldexp(bits), divisor, inverse);
            // A shift by 32 or more would be poison. One by 31 clears the low 7 bits as well.
            let quotient = (quotient << bits.min(31)) + digit_word(digit);
            ([rest, quotient, bits_left - bits], bits_left.eq(bits))
        };
        let [rest, quotient, _] = repeat_until([rest, I32.lit(0), top - exponent], next_digit);
        Division {
            rest,
            divisor,
            exponent: Some(exponent),
            quotient,
        }
    }

    /// `rest`, which is on the scale of the divisor, as a remainder of `x`: in its scale, sign and
    /// type.
    fn unscaled(&self, rest: Val, x: Val) -> Val {
        let rest = self.exponent.map_or(rest, |exponent| rest.ldexp(exponent));
        flip_sign(rest, top_word(widen_half(x))).cast(x.ty)
    }
}

/// Whether y is 1, 2, 4... Dividing by such a constant is exact, and LLVM makes it a product.
fn divides_exactly(y: Val) -> Val {
    let fraction = (1u64 << y.ty.fraction_bits()) - 1;
    y.ge(1.0) & y.is_finite() & !y.unsigned().has_any(fraction)
}

/// x - y trunc(x / y). A negative rest means that the [`Division`] went one multiple too far.
fn fmod([x, y]: [Val; 2]) -> Val {
    let by_division = || {
        let division = Division::of(x, y);
        let rest = division.rest + select(division.rest.lt(0.0), division.divisor, 0.0);
        select(x.abs().lt(y.abs()), x, division.unscaled(rest, x))
    };
    let by_quotient = || (-(x / y).trunc()).fma(y, x).copysign(x);
    branch(
        y.is_constant() & divides_exactly(y),
        by_quotient,
        by_division,
    )
}

/// The remainder to the nearest multiple, ties to even, and the low 7 bits of that multiple with
/// its sign. The [`Division`] is at most one multiple off.
fn remquo([x, y]: [Val; 2]) -> [Val; 2] {
    let division = Division::of(x, y);
    let Division { rest, divisor, .. } = division;
    // The rest is too great where twice it is above the divisor. For an odd quotient the bound is
    // one ULP less, so that a tie is too great as well.
    let bits = divisor.ty.unsigned();
    let bound = (divisor.unsigned() - (division.quotient & 1).cast(bits)).bitcast(divisor.ty);
    let is_too_great = (rest.abs() * 2.0).gt(bound);
    let last_digit = select(is_too_great, rest.ty.lit(1.0).copysign(rest), 0.0);

    let is_small = widen_half(x).abs().lt(widen_half(y).abs() * 0.5);
    let remainder = division.unscaled((-last_digit).fma(divisor, rest), x);
    let remainder = select(is_small, x, remainder);

    let low_bits = (division.quotient + to_int(last_digit)) & QUOTIENT_MASK;
    // -1 where the quotient is negative, and else 0.
    let sign = (top_word(widen_half(x)) ^ top_word(widen_half(y))).signed() >> 31;
    let quotient = select(is_small | remainder.is_nan(), 0, (low_bits ^ sign) - sign);
    [remainder, quotient]
}

/// [`remquo`] of both lanes of two `half2`s.
fn remquo_of_half2([x, y]: [Val; 2]) -> [Val; 2] {
    let [low, high] = [0, 1].map(|lane| remquo([x.lane(lane), y.lane(lane)]));
    [0, 1].map(|result| vector([low[result], high[result]]))
}

/// `__ocml_remquo2_*` returns a C struct of both results. One of 8 bytes is passed as two words.
fn define_remquo2(lib: &mut Catalog) {
    const WORDS: Ty = Ty::array(&I32, 2);
    const HALF2_PAIR: Ty = Ty::record(&[HALF2, I32.x(2)]);
    const DOUBLE_PAIR: Ty = Ty::record(&[F64, I32]);
    let doc = "Both results of remquo of x and y, as a struct.";
    let form = |t| heading(ocml_name("remquo2", t), ["x", "y"], doc);
    for t in [F16, F32] {
        lib.define(&form(t), [t, t], WORDS, |args| {
            let [remainder, quotient] = remquo(args);
            aggregate(WORDS, [remainder.unsigned().cast(I32), quotient])
        });
    }
    lib.define(&form(F64), [F64; 2], DOUBLE_PAIR, |args| {
        aggregate(DOUBLE_PAIR, remquo(args))
    });
    lib.define(&form(HALF2), [HALF2; 2], HALF2_PAIR, |args| {
        aggregate(HALF2_PAIR, remquo_of_half2(args))
    });
}

pub(super) fn define(lib: &mut Catalog) {
    OnScalars::new("fmod", ["x", "y"], "x - y * trunc(x / y), exactly.")
        .short_if(|[_, y]| divides_exactly(y))
        .define(lib, fmod);
    OnScalars::new("remainder", ["x", "y"], "x - y * rint(x / y), exactly.")
        .define(lib, |args| remquo(args)[0]);
    let doc = "remainder(x, y). Stores the low 7 bits of the quotient, with its sign, at quo.";
    TwoResults::new("remquo", ["x", "y"], "quo", Int, doc).define(lib, remquo);
    define_remquo2(lib);
}
