//! What the oracle expects of one call, and how far a result is from it.

use rug::Float;
use rug::float::Round;

use super::function::{Accuracy, Answer, Arguments, Case, Function, Oracle, Prescribed};
use super::reference::complex::complex_answers;
use super::reference::{last_place, round};
use crate::support::numbers::{Format, two_to};

/// Enough for any sum or fused multiply-add of doubles to be exact.
const EXACT_BITS: u32 = 4352;

/// A real number as (`whole` + `excess`) × `ulp`.
#[derive(Clone, Copy, Debug)]
pub struct Near {
    whole: f64,
    excess: f64,
    ulp: f64,
    /// Whether `ulp` is that of the function's floor.
    pub near_root: bool,
    /// Whether a result of the other sign is wrong, however near it is.
    has_sign: bool,
    /// The number of `ulp` that count as one.
    slack: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum Expected {
    Anything,
    /// Bit for bit, except that one NaN is as good as another.
    Either(f64, f64),
    MagnitudeOrNan(f64),
    /// This part of a complex result, or the other, is infinite.
    Infinite,
    Quotient(i32),
    Near(Near),
}

impl Near {
    fn new(x: Float, floor: f64, format: Format) -> Near {
        let near_root = *x.as_abs() < floor;
        // At a power of two, OpenCL's ULP is the gap below it.
        let mut below = x.clone().abs();
        below.next_down();
        let place = if near_root {
            libm::ilogb(format.ulp(floor))
        } else {
            last_place(&below, format)
        };
        Near {
            near_root,
            has_sign: !near_root,
            ..Near::in_units(x, place)
        }
    }

    /// With an `ulp` of 2^`place`.
    fn in_units(x: Float, place: i32) -> Near {
        let scaled = x >> place;
        let whole = scaled.to_f64().round();
        Near {
            whole,
            excess: (scaled - whole).to_f64(),
            ulp: two_to(place),
            near_root: false,
            has_sign: false,
            slack: 1.0,
        }
    }

    fn distance(self, got: f64, format: Format) -> f64 {
        // Infinity counts as the number after the largest, and is right for everything beyond.
        let end = || (two_to(format.max_exponent()) / self.ulp * 2.0).copysign(got);
        let ulps = match got.is_infinite() {
            true if self.whole / end() > 1.0 => 0.0,
            true => ((end() - self.whole) - self.excess).abs(),
            false => ((got / self.ulp - self.whole) - self.excess).abs(),
        };
        ulps / self.slack
    }

    fn error(self, got: f64, format: Format) -> f64 {
        let wrong_sign = got.is_sign_negative() != self.whole.is_sign_negative() && self.has_sign;
        if got.is_nan() || wrong_sign {
            f64::INFINITY
        } else {
            self.distance(got, format)
        }
    }
}

impl Expected {
    /// In ULP. It is infinite if a prescribed result is missed.
    pub fn error(self, got: f64, format: Format) -> f64 {
        let same = |x: f64| x.to_bits() == got.to_bits() || (x.is_nan() && got.is_nan());
        let right = match self {
            Expected::Near(near) => return near.error(got, format),
            Expected::Anything => true,
            Expected::Either(a, b) => same(a) || same(b),
            Expected::MagnitudeOrNan(size) => got.is_nan() || got.abs() == size,
            Expected::Infinite => got.is_infinite(),
            Expected::Quotient(low_bits) => got as i32 % 128 == low_bits,
        };
        if right { 0.0 } else { f64::INFINITY }
    }

    /// In ULP, with no regard for the sign of a zero or for prescribed results.
    pub fn distance(self, got: f64, format: Format) -> f64 {
        let distance = match self {
            Expected::Near(near) => near.distance(got, format),
            Expected::Either(a, b) => {
                ((got - a).abs() / format.ulp(a)).min((got - b).abs() / format.ulp(b))
            }
            _ => self.error(got, format),
        };
        if distance.is_nan() {
            f64::INFINITY
        } else {
            distance
        }
    }

    /// How far `other` lies above this, if both are measured in the same ULP.
    pub fn rise_to(self, other: Expected) -> Option<f64> {
        match (self, other) {
            (Expected::Near(from), Expected::Near(to)) if from.ulp == to.ulp => {
                Some((to.whole - from.whole) + (to.excess - from.excess))
            }
            _ => None,
        }
    }

    /// How far `got` lies above this, in ULP. A prescribed result has no such measure.
    pub fn offset_of(self, got: f64) -> f64 {
        match self {
            Expected::Near(near) => (got / near.ulp - near.whole) - near.excess,
            _ => f64::NAN,
        }
    }

    pub fn is_finite(self, format: Format) -> bool {
        match self {
            Expected::Near(_) => self.value().abs() <= format.max(),
            Expected::Either(a, b) => a.is_finite() && b.is_finite(),
            Expected::Infinite => false,
            _ => true,
        }
    }

    /// Whether a result within `limit` ULP could be subnormal before it is rounded.
    pub fn may_be_subnormal(self, limit: f64, format: Format) -> bool {
        let tiny = |x: f64| x != 0.0 && x.abs() <= format.min_normal() + limit * format.ulp(0.0);
        match self {
            Expected::Near(near) => tiny((near.whole.abs() + 0.25) * near.ulp),
            Expected::Either(a, b) => tiny(a) || tiny(b),
            _ => false,
        }
    }

    /// The result, roughly.
    pub fn value(self) -> f64 {
        match self {
            Expected::Anything => 1.0,
            Expected::Either(value, _) | Expected::MagnitudeOrNan(value) => value,
            Expected::Infinite => f64::INFINITY,
            Expected::Quotient(low_bits) => low_bits.into(),
            Expected::Near(near) => near.whole * near.ulp,
        }
    }

    pub fn near_root(self) -> bool {
        matches!(
            self,
            Expected::Near(Near {
                near_root: true,
                ..
            })
        )
    }
}

impl Function {
    fn answers(&self, case: Case, format: Format) -> Vec<Answer> {
        let exact = matches!(self.accuracy, Accuracy::Rounded(_))
            && (self.arguments.places() > 1 || self.has_wide_sum);
        let bits = if exact {
            EXACT_BITS
        } else {
            [60, 63, 127][format as usize]
        };
        let mut args: Vec<_> = case[..self.arguments.places()]
            .iter()
            .map(|&x| Float::with_val(bits, x))
            .collect();
        for (arg, x) in args.iter_mut().zip(case).filter(|(_, x)| x.is_nan()) {
            arg.copysign_mut(&Float::with_val(2, 1f64.copysign(x)));
        }
        match self.oracle {
            Oracle::Unary(f) => vec![Answer::Real(f(args.remove(0)))],
            Oracle::Nary(f) => vec![Answer::Real(f(&args))],
            Oracle::General(f) => f(&args, format),
            Oracle::Complex(f) => complex_answers(f, &args, self.angle),
        }
    }

    /// Whether Annex F or OpenCL prescribes the result, provided that the format holds it.
    fn is_special(&self, case: Case) -> bool {
        let special = |x: f64| x == 0.0 || !x.is_finite();
        match self.arguments {
            _ if self.prescribed == Prescribed::Nowhere => false,
            _ if self.prescribed == Prescribed::AlsoAtOne && case[0] == 1.0 => true,
            Arguments::Reals(1) => special(case[0]),
            Arguments::Reals(2) | Arguments::RealAndInteger => {
                case[..2].iter().any(|&x| special(x))
            }
            Arguments::Complexes(1) => case[..2].iter().all(|&x| special(x)),
            _ => false,
        }
    }

    /// One entry for each result.
    pub fn expect(&self, case: Case, format: Format) -> [Expected; 2] {
        let direction = if let Accuracy::Rounded(direction) = self.accuracy {
            Some(direction)
        } else {
            None
        };
        let mut answers = self.answers(case, format);
        if direction == Some(Round::Down) && matches!(&answers[0], Answer::Real(x) if x.is_zero()) {
            answers = self.zero_rounded_down(case, format);
        }
        let floor = self.floor(case[0]);
        let rounded = |x: &Float| round(x, direction.unwrap_or(Round::Nearest), format);
        let mut results = answers.into_iter().map(|answer| match answer {
            Answer::Real(x) => {
                let range = format.last_place(i32::MIN) - 2..=format.max_exponent() + 2;
                let out_of_range = x
                    .get_exp()
                    .is_none_or(|exponent| !range.contains(&exponent));
                if direction.is_some()
                    || out_of_range
                    || (self.is_special(case) && x == rounded(&x))
                {
                    let value = rounded(&x);
                    Expected::Either(value, value)
                } else {
                    Expected::Near(Near::new(x, floor, format))
                }
            }
            Answer::Magnitude(x) => Expected::Either(rounded(&x), -rounded(&x)),
            Answer::Either(a, b) => Expected::Either(rounded(&a), rounded(&b)),
            Answer::MagnitudeOrNan(x) => Expected::MagnitudeOrNan(rounded(&x).abs()),
            Answer::Part { value, size, slack } => Expected::Near(Near {
                slack,
                ..Near::in_units(value, last_place(&size, format))
            }),
            Answer::Infinite => Expected::Infinite,
            Answer::Integer(n) => Expected::Either(n.into(), n.into()),
            Answer::Quotient(low_bits) => Expected::Quotient(low_bits),
            Answer::Unspecified => Expected::Anything,
        });
        [(); 2].map(|()| results.next().unwrap_or(Expected::Anything))
    }

    /// Rounding down, an exact sum of zero is -0 unless both terms are +0: the mirror image of the
    /// other directions.
    fn zero_rounded_down(&self, case: Case, format: Format) -> Vec<Answer> {
        let mut mirrored = case;
        for &place in self.odd_in {
            mirrored[place] = -case[place];
        }
        let negated = |answer| {
            if let Answer::Real(zero) = answer {
                Answer::Real(-zero)
            } else {
                answer
            }
        };
        self.answers(mirrored, format)
            .into_iter()
            .map(negated)
            .collect()
    }
}
