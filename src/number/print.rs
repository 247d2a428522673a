//! Numbers as the commands print them. What they print, they read back.

use gcnlib::emit::{BOOL, F16, F32};
use half::f16;

use super::parse::Number;

#[derive(Clone, Copy, Debug)]
pub enum Notation {
    Decimal,
    /// C's `%#x` of an integer's bits, and `%a` of a float.
    Hexadecimal,
}

impl Number {
    /// The values in `bytes`, with commas between them.
    pub fn print(self, bytes: &[u8], notation: Notation) -> String {
        let one = |bytes: &[u8]| {
            let bits = bytes
                .iter()
                .rev()
                .fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            match notation {
                Notation::Hexadecimal if self.0.is_float() => hexadecimal(self.widened(bits)),
                Notation::Hexadecimal if self.0 != BOOL => format!("{bits:#x}"),
                _ => self.decimal(bits, bytes),
            }
        };
        bytes
            .chunks(self.size())
            .map(one)
            .collect::<Vec<_>>()
            .join(",")
    }

    fn widened(self, bits: u64) -> f64 {
        match self.0 {
            F16 => f16::from_bits(bits as u16).into(),
            F32 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    fn decimal(self, bits: u64, bytes: &[u8]) -> String {
        let unused = 64 - self.0.bits();
        match self.0 {
            F16 => {
                let x = self.widened(bits);
                let mut lengths = (0..5).map(|decimals| format!("{x:.decimals$e}"));
                plain(
                    lengths
                        .find(|text| self.parse(text).as_deref() == Ok(bytes))
                        .unwrap_or(x.to_string()),
                )
            }
            F32 => plain(format!("{:e}", f32::from_bits(bits as u32))),
            ty if ty.is_float() => plain(format!("{:e}", f64::from_bits(bits))),
            ty if ty.is_signed() => ((bits << unused) as i64 >> unused).to_string(),
            _ => bits.to_string(),
        }
    }
}

/// Drops the exponent of a number that reads well without it.
fn plain(scientific: String) -> String {
    match scientific.parse::<f64>() {
        Ok(x) if x == 0.0 || (1e-4..1e16).contains(&x.abs()) => x.to_string(),
        _ => scientific.to_lowercase(),
    }
}

fn hexadecimal(x: f64) -> String {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    const BIAS: i64 = f64::MAX_EXP as i64 - 1;
    if !x.is_finite() {
        return x.to_string().to_lowercase();
    }
    let sign = if x.is_sign_negative() { "-" } else { "" };
    let bits = x.abs().to_bits();
    let (lead, exponent) = match (bits >> FRACTION_BITS) as i64 {
        0 if bits == 0 => (0, 0),
        0 => (0, 1 - BIAS),
        biased => (1, biased - BIAS),
    };
    let fraction = format!(".{:013x}", bits & ((1 << FRACTION_BITS) - 1));
    format!(
        "{sign}0x{lead}{}p{exponent:+}",
        fraction.trim_end_matches('0').trim_end_matches('.')
    )
}
