//! Numbers as C writes them.

use gcnlib::emit::{BOOL, F16, F32, F64, Ty, U32};
use rustc_apfloat::ieee::{Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert, Round, Status, StatusAnd};

use super::names::{self, Enumeration};
use crate::report::note;

/// A scalar type that is a number or `bool`.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub(super) Ty);

enum Flaw {
    Form,
    Range,
}

/// A literal in lower case, taken apart.
struct Literal<'a> {
    is_negative: bool,
    /// With its `0x` or `0b`.
    digits: &'a str,
    suffix: &'a str,
}

const INTEGER_SUFFIXES: [&str; 7] = ["ull", "llu", "ul", "lu", "ll", "u", "l"];
const FLOAT_SUFFIXES: [&str; 3] = ["f", "h", "l"];

impl<'a> Literal<'a> {
    fn new(text: &'a str) -> Self {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        // In a hexadecimal integer, f is a digit.
        let is_float = match unsigned.strip_prefix("0x") {
            Some(digits) => digits.contains('p'),
            None => {
                unsigned.contains(['.', 'e']) || unsigned.ends_with(['f', 'h']) && unsigned != "inf"
            }
        };
        let suffixes = if is_float {
            &FLOAT_SUFFIXES[..]
        } else {
            &INTEGER_SUFFIXES
        };
        let suffix = suffixes
            .iter()
            .find(|suffix| unsigned.ends_with(*suffix))
            .copied()
            .unwrap_or_default();
        Literal {
            is_negative: text.starts_with('-'),
            digits: &unsigned[..unsigned.len() - suffix.len()],
            suffix,
        }
    }

    fn radix(&self) -> (u32, &'a str) {
        match self.digits.split_at_checked(2) {
            Some(("0x", digits)) => (16, digits),
            Some(("0b", digits)) => (2, digits),
            _ => (10, self.digits),
        }
    }

    fn integer(&self) -> Result<i128, Flaw> {
        let (radix, digits) = self.radix();
        if digits.is_empty()
            || !digits.chars().all(|digit| digit.is_digit(radix))
            || matches!(self.suffix, "f" | "h")
        {
            return Err(Flaw::Form);
        }
        let magnitude = i128::from_str_radix(digits, radix).map_err(|_| Flaw::Range)?;
        if !self.is_negative {
            return Ok(magnitude);
        }
        if !self.suffix.contains('u') {
            return Ok(-magnitude);
        }
        // The negative of an unsigned number wraps in its own type.
        match (u32::try_from(magnitude), u64::try_from(magnitude)) {
            (Ok(int), _) if self.suffix == "u" => Ok(int.wrapping_neg().into()),
            (_, Ok(long)) => Ok(long.wrapping_neg().into()),
            _ => Err(Flaw::Range),
        }
    }

    /// The bits of the nearest `F`. As in C, `0.1f` is rounded to a `float` first.
    fn float<F: Float>(&self) -> Result<u128, Flaw>
    where
        Half: FloatConvert<F>,
        Single: FloatConvert<F>,
    {
        let value: F = match self.suffix {
            "h" => in_range(self.rounded::<Half>()?.convert(&mut false))?,
            "f" => in_range(self.rounded::<Single>()?.convert(&mut false))?,
            suffix if suffix.contains('u') || self.radix().0 == 2 => {
                in_range(F::from_i128(self.integer()?))?
            }
            _ => self.rounded()?,
        };
        Ok(value.to_bits())
    }

    /// Rounds once, which going through `f64` would not.
    fn rounded<F: Float>(&self) -> Result<F, Flaw> {
        let digits = self.digits;
        let is_hexadecimal = self.radix().0 == 16;
        let magnitude = match digits {
            "inf" | "infinity" => F::INFINITY,
            "nan" => F::NAN,
            _ if digits.starts_with(['+', '-']) => return Err(Flaw::Form),
            _ if !is_hexadecimal && digits.parse::<f64>().is_err() => return Err(Flaw::Form),
            _ => {
                let exponent = if is_hexadecimal && !digits.contains('p') {
                    "p0"
                } else {
                    ""
                };
                let read = F::from_str_r(&format!("{digits}{exponent}"), Round::NearestTiesToEven);
                in_range(read.map_err(|_| Flaw::Form)?)?
            }
        };
        Ok(if self.is_negative {
            -magnitude
        } else {
            magnitude
        })
    }
}

/// Refuses a number that rounding has made infinite or zero.
fn in_range<F: Float>(rounded: StatusAnd<F>) -> Result<F, Flaw> {
    let is_lost = rounded.status.contains(Status::INEXACT)
        && (rounded.value.is_infinite() || rounded.value.is_zero());
    if is_lost {
        Err(Flaw::Range)
    } else {
        Ok(rounded.value)
    }
}

/// The value of an integer that C would read as octal, if that is not its value as a decimal.
fn octal_reading(text: &str) -> Option<i128> {
    let lower = text.to_ascii_lowercase();
    let literal = Literal::new(&lower);
    let decimal = literal.integer().ok()?;
    let octal = i128::from_str_radix(literal.digits.strip_prefix('0')?, 8).ok()? * decimal.signum();
    (octal != decimal).then_some(octal)
}

impl Number {
    /// The type of `ty`'s lanes, or the one that an enumeration is passed as.
    pub fn of(ty: Ty) -> Option<Number> {
        let is_number = ty.is_integer() || ty.is_float() || ty == BOOL;
        is_number
            .then(|| Number(ty.scalar()))
            .or(Enumeration::of(ty).map(|_| Number(U32)))
    }

    pub fn size(self) -> usize {
        self.0.bits().div_ceil(8) as usize
    }

    /// Parses what the user has typed, with a note if C would read it otherwise.
    pub fn argument(self, text: &str) -> Result<Vec<u8>, String> {
        if let Some(octal) = octal_reading(text) {
            note(format_args!(
                "{text} is taken as a decimal; for C's octal, give {octal}"
            ));
        }
        self.parse(text)
    }

    pub(super) fn parse(self, text: &str) -> Result<Vec<u8>, String> {
        let lower =
            names::value(text).map_or_else(|| text.to_ascii_lowercase(), |value| value.to_string());
        let literal = Literal::new(&lower);
        let bits = match self.0 {
            F16 => literal.float::<Half>(),
            F32 => literal.float::<Single>(),
            F64 => literal.float::<Double>(),
            _ => self.integer(&literal),
        };
        match bits {
            Ok(bits) => Ok(bits.to_le_bytes()[..self.size()].to_vec()),
            Err(Flaw::Form) => Err(format!("'{text}' is not a number of type {}", self.0)),
            Err(Flaw::Range) if self.0.is_float() => {
                Err(format!("{text} is out of the range of {}", self.0))
            }
            Err(Flaw::Range) => {
                let (least, most) = self.range();
                Err(format!(
                    "{text} is out of the range of {}, which is {least} to {most}",
                    self.0
                ))
            }
        }
    }

    fn range(self) -> (i128, i128) {
        let count = 1 << self.0.bits();
        if self.0.is_signed() {
            (-count / 2, count / 2 - 1)
        } else {
            (0, count - 1)
        }
    }

    fn integer(self, literal: &Literal) -> Result<u128, Flaw> {
        let value = literal.integer()?;
        let (least, most) = self.range();
        // Hexadecimal and binary digits may spell the bits of a negative number.
        let is_bit_pattern = literal.radix().0 != 10 && (0..1 << self.0.bits()).contains(&value);
        if is_bit_pattern || (least..=most).contains(&value) {
            Ok(value as u128)
        } else {
            Err(Flaw::Range)
        }
    }
}

#[cfg(test)]
mod tests {
    use gcnlib::emit::{I8, I16, I32, I64, U8, U16, U64};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::number::Notation;

    fn any_number() -> impl Strategy<Value = Number> {
        proptest::sample::select(
            [I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64]
                .map(Number)
                .to_vec(),
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn what_is_printed_reads_back(number in any_number(), bits: u64) {
            let bytes = &bits.to_le_bytes()[..number.size()];
            for notation in [Notation::Decimal, Notation::Hexadecimal] {
                let text = number.print(bytes, notation);
                prop_assume!(text != "nan");
                prop_assert_eq!(number.parse(&text).unwrap(), bytes);
            }
        }

        #[test]
        fn decimals_round_as_in_rust(text in "-?[0-9]{1,20}\\.[0-9]{0,20}e-?[0-9]") {
            prop_assert_eq!(Number(F32).parse(&text).unwrap(), text.parse::<f32>().unwrap().to_le_bytes());
        }

        #[test]
        fn an_integer_is_taken_only_if_it_fits(value in -70_000..70_000i32) {
            let parse = |ty, text: &str| Number(ty).parse(text).ok();
            let short = i16::try_from(value).ok().map(|x| x.to_le_bytes().to_vec());
            let ushort = u16::try_from(value).ok().map(|x| x.to_le_bytes().to_vec());
            prop_assert_eq!(&parse(I16, &value.to_string()), &short);
            prop_assert_eq!(&parse(U16, &value.to_string()), &ushort);
            let hexadecimal = format!("{}{:#x}", if value < 0 { "-" } else { "" }, value.abs());
            prop_assert_eq!(&parse(U16, &hexadecimal), &ushort);
            prop_assert_eq!(parse(I16, &hexadecimal), short.or(ushort));
        }

        #[test]
        fn a_refusal_quotes_the_text(number in any_number(), text in "[-+]{0,2}(0x)?[0-9a-fp.xné+-]{0,8}[0-9]{0,30}[fhul]{0,3}") {
            if let Err(message) = number.parse(&text) {
                prop_assert!(message.contains(&text));
            }
        }
    }

    #[test]
    fn a_half_is_rounded_once() {
        assert_eq!(
            Number(F16).parse("1.00048828125000000000001").unwrap(),
            0x3c01u16.to_le_bytes()
        );
    }
}
