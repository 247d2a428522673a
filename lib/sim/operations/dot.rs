//! The dot product instructions.

use half::f16;

use super::integer::Sign;
use super::{Operands, Operation, base};

/// A word that packs some integers of equal width.
#[derive(Clone, Copy)]
struct Packed {
    word: u32,
    sign: Sign,
}

impl Packed {
    fn operand(op: &Operands, index: usize, sign: Sign) -> Packed {
        let word = op.get(index);
        Packed { word, sign }
    }

    /// Its `count` integers, the highest first.
    fn fields(self, count: u32) -> impl Iterator<Item = i64> {
        let width = 32 / count;
        (0..count).map(move |index| {
            let at_top = self.word << (width * index);
            match self.sign {
                Sign::Signed => (at_top as i32 >> (32 - width)).into(),
                Sign::Unsigned => (at_top >> (32 - width)).into(),
            }
        })
    }
}

/// Gives the dot product of `terms` pairs, plus `addend`, whose sign the result has. The last
/// operand says whether it saturates.
fn dot(op: &Operands, terms: u32, [a, b]: [Packed; 2], addend: Packed) -> u32 {
    let products = a.fields(terms).zip(b.fields(terms)).map(|(a, b)| a * b);
    let sum: i64 = products.chain(addend.fields(1)).sum();
    let saturates = op.unsigned(op.count() - 1) != 0;
    match addend.sign {
        Sign::Unsigned if saturates => sum.min(u32::MAX.into()) as u32,
        Sign::Signed if saturates => sum.clamp(i32::MIN.into(), i32::MAX.into()) as u32,
        _ => sum as u32,
    }
}

/// Operands: two factors, the addend, whether it saturates.
fn of_one_sign(terms: u32, sign: Sign) -> Operation {
    Operation::lane(move |_, op| {
        let [a, b, addend] = [0, 1, 2].map(|index| Packed::operand(op, index, sign));
        op.set(dot(op, terms, [a, b], addend))
    })
}

/// The same, but before each factor stands whether it is signed.
fn of_mixed_signs(terms: u32) -> Operation {
    Operation::lane(move |_, op| {
        let factors = [1, 3].map(|index| match op.unsigned(index - 1) {
            0 => Packed::operand(op, index, Sign::Unsigned),
            _ => Packed::operand(op, index, Sign::Signed),
        });
        op.set(dot(
            op,
            terms,
            factors,
            Packed::operand(op, 4, Sign::Signed),
        ))
    })
}

pub(super) fn find(name: &str) -> Option<Operation> {
    let (kind, terms) = base(name).strip_prefix("amdgcn.")?.split_once("dot")?;
    Some(match (kind, terms.parse().ok()?) {
        ("s", terms @ (2 | 4 | 8)) => of_one_sign(terms, Sign::Signed),
        ("u", terms @ (2 | 4 | 8)) => of_one_sign(terms, Sign::Unsigned),
        ("su", terms @ (4 | 8)) => of_mixed_signs(terms),
        // The clamp is taken to do nothing: ROCm sets it on every call, and lets its software form
        // stand in unclamped.
        ("f", 2) => Operation::lane(|_, op| {
            let [a, b] = [0, 1].map(|at| op.get::<[f16; 2]>(at).map(f16::to_f64));
            op.set((a[0] * b[0] + a[1] * b[1] + f64::from(op.get::<f32>(2))) as f32)
        }),
        _ => return None,
    })
}
