//! What is known of a wave's registers while a listing is followed.

use std::collections::HashMap;

/// A register of 32 bits, such as `s4` or `v0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Register {
    Scalar(u32),
    Vector(u32),
    Vcc(u32),
    Exec(u32),
}

/// The registers that an operand names, from the lowest. A constant names none.
fn named(operand: &str) -> Vec<Register> {
    let halves = |name, register: fn(u32) -> Register| match operand.strip_prefix(name)? {
        "" => Some(vec![register(0), register(1)]),
        "_lo" => Some(vec![register(0)]),
        "_hi" => Some(vec![register(1)]),
        _ => None,
    };
    let numbered = |letter, register: fn(u32) -> Register| {
        let range = operand.strip_prefix(letter)?.trim_matches(['[', ']']);
        let (first, last) = range.split_once(':').unwrap_or((range, range));
        let numbers = first.parse().ok()?..=last.parse().ok()?;
        Some(numbers.map(register).collect())
    };
    halves("vcc", Register::Vcc)
        .or_else(|| halves("exec", Register::Exec))
        .or_else(|| numbered('s', Register::Scalar))
        .or_else(|| numbered('v', Register::Vector))
        .unwrap_or_default()
}

fn constant(operand: &str) -> Option<u64> {
    match operand.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => operand.parse::<i64>().ok().map(|number| number as u64),
    }
}

/// A vector register is known only if all lanes hold the same. Every lane counts as active.
#[derive(Default)]
pub struct Registers {
    known: HashMap<Register, u32>,
    pub scc: Option<bool>,
}

impl Registers {
    /// The value of an operand of up to 64 bits.
    pub fn get(&self, operand: &str) -> Option<u64> {
        let registers = named(operand);
        if registers.is_empty() {
            return constant(operand);
        }
        registers.iter().rev().try_fold(0, |high: u64, register| {
            let word = match register {
                Register::Exec(_) => u32::MAX,
                _ => *self.known.get(register)?,
            };
            Some(high << 32 | u64::from(word))
        })
    }

    /// Gives each register of `operand` the word with its index.
    pub fn fill(&mut self, operand: &str, word: impl Fn(u64) -> Option<u32>) {
        // Half a register is written as `v1.l`.
        let (whole, half) = operand.split_once('.').unwrap_or((operand, ""));
        for (index, register) in (0..).zip(named(whole)) {
            match word(index).filter(|_| half.is_empty()) {
                Some(word) => self.known.insert(register, word),
                None => self.known.remove(&register),
            };
        }
    }

    pub fn set(&mut self, operand: &str, value: Option<u64>) {
        self.fill(operand, |index| {
            Some(value?.checked_shr(32 * index as u32)? as u32)
        });
    }
}
