//! Reduces an angle to x = n π/2 + r, where |r| is little more than π/4.
//!
//! | \|x\| | method |
//! |---|---|
//! | below 2^18 or 2^30 | Cody-Waite: subtract n times each of three words of π/2 |
//! | beyond | Payne-Hanek: multiply by only those bits of 2/π that matter modulo 4 |

use super::coefficients::constants::{HALF_PI, SPLIT_HALF_PI, TWO_OVER_PI};
use super::number::rounding_shift;
use super::prelude::*;

/// An angle as `quadrant` quarter turns plus `rest`. Only the two low bits of the `uint` quadrant
/// count.
#[derive(Clone, Copy)]
pub(super) struct Angle<T> {
    pub rest: T,
    pub quadrant: Val,
}

impl<T: Values> Values for Angle<T> {
    fn each(&mut self, visit: &mut dyn FnMut(&mut Val)) {
        self.rest.each(visit);
        visit(&mut self.quadrant);
    }
}

/// A word for `flip_sign`, whose top bit is set where `quadrant` is in the second half turn.
pub(super) fn half_turn_bit(quadrant: Val) -> Val {
    quadrant << 30
}

/// The integer nearest a × b, and a `uint` that ends in its bits. See [`rounding_shift`].
pub(super) fn nearest_integer(a: Val, b: impl Operand) -> (Val, Val) {
    let shift = rounding_shift(a.ty);
    let shifted = a.fma(b, shift);
    (shifted - shift, shifted.unsigned().cast(U32))
}

/// `large` + a × b, by Fast2Sum with the rounded product, whose error joins the low word. `large`
/// must be a multiple of that product's ULP. Unlike in [`Pair::fast_two_fma`], the two may cancel.
fn add_product(large: Val, a: Val, b: Val) -> Pair {
    // Subtracting keeps the sign of a zero.
    let hi = large - (-a).unfused_mul(b);
    let lo = a.fma(b, large - hi);
    Pair { hi, lo }
}

/// Whether three words of π/2 are too few for x. A NaN may take either path.
fn is_huge(x: Val) -> Val {
    x.abs().ge(two_to(by_width(x, 18, 30)))
}

/// The Payne-Hanek reduction of a `float`, in `double`, by two segments of 2/π.
///
/// Budget: a few roundings of a `double`, which the two `float` words do not see.
fn payne_hanek_float(x: Val) -> Angle<Pair> {
    let x = x.cast(F64);
    // The low 29 bits of x are zero, so the bits of 2/π that matter begin that much later.
    let zero_bits = (F64.fraction_bits() - F32.fraction_bits()) as i32;
    let [high, low] = [0, 1].map(|segment| amdgcn::trig_preop(x * two_to(zero_bits), segment));
    let (n, quadrant) = nearest_integer(x, high);
    let radians = x.fma(low, x.fma(high, -n)) * HALF_PI;
    let hi = radians.cast(F32);
    let lo = (radians - hi.cast(F64)).cast(F32);
    let rest = Pair { hi, lo };
    Angle { rest, quadrant }
}

/// The Payne-Hanek reduction of a `double`. The rest can be as small as 2^-61, so it takes four
/// segments of 2/π.
///
/// Budget: where the terms cancel, all is exact but the sum of the last low words, which are below
/// 2^-100. Elsewhere only low words round.
fn payne_hanek_double(x: Val) -> Angle<Pair> {
    // From 2^945 on, `trig_preop` gives segments that are 2^128 times too large.
    const SCALED_FROM: i32 = 945;
    const SCALE: i32 = 128;

    let [first, second, third, fourth] = [0, 1, 2, 3].map(|segment| amdgcn::trig_preop(x, segment));
    let x = x.ldexp(select(x.abs().ge(two_to(SCALED_FROM)), I32.lit(-SCALE), 0));
    let leading = Pair::two_prod(x, first);
    let turns = amdgcn::fract(leading.hi * 0.25);
    let n = x.fma(second, turns.fma(4.0, leading.lo)).rint();

    // Each partial sum is a multiple of the next term's last bit, which is all that Fast2Sum needs.
    let head = Pair::fast_two_sum(turns.fma(4.0, -n), leading.lo);
    let upper = add_product(head.hi, x, second);
    let lower = add_product(upper.lo, x, third);
    let last_words = x.fma(fourth, lower.lo) + head.lo;
    let quarters = Pair::fast_two_sum(upper.hi, lower.hi).plus_low(last_words);

    // From quarter turns to radians, with `hi` as the nearest single word.
    let half_pi = HALF_PI.pair(F64);
    let small = quarters.hi.fma(half_pi.lo, quarters.lo * half_pi.hi);
    let hi = quarters.hi.fma(half_pi.hi, small);
    let lo = quarters.hi.fma(half_pi.hi, -hi) + small;
    Angle {
        rest: Pair { hi, lo },
        quadrant: to_int(n).unsigned(),
    }
}

fn payne_hanek(x: Val) -> Angle<Pair> {
    if x.ty == F32 {
        payne_hanek_float(x)
    } else {
        payne_hanek_double(x)
    }
}

impl Angle<Val> {
    /// Any `float` or `double` in radians. The rest is good to little over half an ULP, and NaN for
    /// an infinity.
    pub fn of(x: Val) -> Self {
        let huge = || {
            let Angle { rest, quadrant } = payne_hanek(x);
            let rest = rest.hi;
            Angle { rest, quadrant }
        };
        branch(is_huge(x), huge, || Angle::of_moderate(x, 3))
    }

    /// The Cody-Waite reduction of an x that is not huge, by the first `words` words of π/2. The
    /// first difference is exact. The words are all positive, which keeps the sign of a zero.
    pub fn of_moderate(x: Val, words: usize) -> Self {
        let (n, quadrant) = nearest_integer(x, TWO_OVER_PI);
        let mut rest = x;
        for &word in &SPLIT_HALF_PI.words(x.ty)[..words] {
            rest = (-n).fma(word, rest);
        }
        Angle { rest, quadrant }
    }

    /// Any `float` or `double` in half turns. The rest is in half turns too, exact, and within
    /// ±1/4.
    pub fn of_half_turns(x: Val) -> Self {
        let within_turn = (x * 0.5).rint().fma(-2.0, x);
        let (n, quadrant) = nearest_integer(within_turn, 2.0);
        let rest = n.fma(-0.5, within_turn);
        Angle { rest, quadrant }
    }
}

impl Angle<Pair> {
    /// Like [`Angle::of`], with a rest of two words. The low one is at most half an ULP of the
    /// high one, plus n times the last bit of π/2's second word. So beside a multiple of π/2 it may
    /// be far more than an ULP.
    pub fn in_two_words(x: Val) -> Self {
        let moderate = || {
            let (n, quadrant) = nearest_integer(x, TWO_OVER_PI);
            let [first, second, third] = SPLIT_HALF_PI.words(x.ty);
            let rest = add_product((-n).fma(first, x), -n, second);
            let lo = (-n).fma(third, rest.lo);
            let rest = Pair { lo, ..rest };
            Angle { rest, quadrant }
        };
        branch(is_huge(x), || payne_hanek(x), moderate)
    }
}
