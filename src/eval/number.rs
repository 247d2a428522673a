//! Numbers as the command line takes and prints them.

use gcnlib::emit::{BOOL, F16, F32, Ty};
use half::f16;
use rustc_apfloat::ieee::{Double, Half, Single};
use rustc_apfloat::{Float, Round, Status};

/// A scalar type that is a number or `bool`.
#[derive(Clone, Copy, Debug)]
pub struct Number(Ty);

impl Number {
    /// The type of `ty`'s lanes.
    pub fn of(ty: Ty) -> Option<Number> {
        (ty.is_integer() || ty.is_float() || ty == BOOL).then(|| Number(ty.scalar()))
    }

    pub fn size(self) -> usize {
        self.0.bits().div_ceil(8) as usize
    }

    pub fn parse(self, text: &str) -> Result<Vec<u8>, String> {
        let lower = text.to_ascii_lowercase();
        let (negative, digits) = match lower.strip_prefix('-') {
            Some(digits) => (true, digits),
            None => (false, lower.strip_prefix('+').unwrap_or(&lower)),
        };
        let bits = match self.0 {
            _ if digits.starts_with(['+', '-']) => Err(Flaw::Form),
            F16 => float::<Half>(negative, digits),
            F32 => float::<Single>(negative, digits),
            ty if ty.is_float() => float::<Double>(negative, digits),
            _ => self.integer(negative, digits),
        };
        match bits {
            Ok(bits) => Ok(bits.to_le_bytes()[..self.size()].to_vec()),
            Err(Flaw::Form) => Err(format!("'{text}' is not a number of type {}", self.0)),
            Err(Flaw::Range) if self.0.is_float() => Err(format!("{text} is out of the range of {}", self.0)),
            Err(Flaw::Range) => {
                let (least, most) = self.range();
                Err(format!("{text} is out of the range of {}, which is {least} to {most}", self.0))
            }
        }
    }

    fn range(self) -> (i128, i128) {
        let count = 1 << self.0.bits();
        if self.0.is_signed() { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
    }

    fn integer(self, negative: bool, digits: &str) -> Result<u128, Flaw> {
        let (digits, radix) = digits.strip_prefix("0x").map_or((digits, 10), |digits| (digits, 16));
        if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
            return Err(Flaw::Form);
        }
        let magnitude = i128::from_str_radix(digits, radix).map_err(|_| Flaw::Range)?;
        let (value, (least, most)) = (if negative { -magnitude } else { magnitude }, self.range());
        if (least..=most).contains(&value) { Ok(value as u128) } else { Err(Flaw::Range) }
    }

    /// The values in `bytes`, with commas between them.
    pub fn print(self, bytes: &[u8]) -> String {
        let one = |bytes: &[u8]| {
            let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            let unused = 64 - self.0.bits();
            match self.0 {
                F16 => {
                    let x = f64::from(f16::from_bits(bits as u16));
                    let mut lengths = (0..5).map(|decimals| format!("{x:.decimals$e}"));
                    plain(lengths.find(|text| self.parse(text).as_deref() == Ok(bytes)).unwrap_or(x.to_string()))
                }
                F32 => plain(format!("{:e}", f32::from_bits(bits as u32))),
                ty if ty.is_float() => plain(format!("{:e}", f64::from_bits(bits))),
                ty if ty.is_signed() => ((bits << unused) as i64 >> unused).to_string(),
                _ => bits.to_string(),
            }
        };
        bytes.chunks(self.size()).map(one).collect::<Vec<_>>().join(",")
    }
}

enum Flaw {
    Form,
    Range,
}

/// Rounds once, which going through `f64` would not.
fn float<F: Float>(negative: bool, digits: &str) -> Result<u128, Flaw> {
    let is_hexadecimal = digits.starts_with("0x");
    let magnitude = match digits {
        "inf" | "infinity" => F::INFINITY,
        "nan" => F::NAN,
        _ if !is_hexadecimal && digits.parse::<f64>().is_err() => return Err(Flaw::Form),
        _ => {
            let exponent = if is_hexadecimal && !digits.contains('p') { "p0" } else { "" };
            let read =
                F::from_str_r(&format!("{digits}{exponent}"), Round::NearestTiesToEven).map_err(|_| Flaw::Form)?;
            if read.value.is_infinite() || (read.value.is_zero() && read.status.contains(Status::INEXACT)) {
                return Err(Flaw::Range);
            }
            read.value
        }
    };
    Ok(if negative { -magnitude } else { magnitude }.to_bits())
}

/// Drops the exponent of a number that reads well without it.
fn plain(scientific: String) -> String {
    match scientific.parse::<f64>() {
        Ok(x) if x == 0.0 || (1e-4..1e16).contains(&x.abs()) => x.to_string(),
        _ => scientific.to_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    use gcnlib::emit::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn any_number() -> impl Strategy<Value = Number> {
        proptest::sample::select([I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64].map(Number).to_vec())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn what_is_printed_reads_back(number in any_number(), bits: u64) {
            let bytes = &bits.to_le_bytes()[..number.size()];
            let text = number.print(bytes);
            prop_assume!(text != "nan");
            prop_assert_eq!(number.parse(&text).unwrap(), bytes);
        }

        #[test]
        fn decimals_round_as_in_rust(text in "-?[0-9]{1,20}\\.[0-9]{0,20}e-?[0-9]") {
            prop_assert_eq!(Number(F32).parse(&text).unwrap(), text.parse::<f32>().unwrap().to_le_bytes());
        }

        #[test]
        fn an_integer_is_taken_only_if_it_fits(value in -70_000..70_000i32) {
            let hexadecimal = format!("{}{:#x}", if value < 0 { "-" } else { "" }, value.abs());
            for text in [value.to_string(), hexadecimal] {
                prop_assert_eq!(Number(I16).parse(&text).ok(), i16::try_from(value).ok().map(|x| x.to_le_bytes().to_vec()));
                prop_assert_eq!(Number(U16).parse(&text).ok(), u16::try_from(value).ok().map(|x| x.to_le_bytes().to_vec()));
            }
        }

        #[test]
        fn a_refusal_quotes_the_text(number in any_number(), text in "[-+]{0,2}(0x)?[0-9a-fp.xné+-]{0,8}[0-9]{0,30}") {
            if let Err(message) = number.parse(&text) {
                prop_assert!(message.contains(&text));
            }
        }
    }

    #[test]
    fn a_half_is_rounded_once() {
        assert_eq!(Number(F16).parse("1.00048828125000000000001").unwrap(), 0x3c01u16.to_le_bytes());
    }
}
