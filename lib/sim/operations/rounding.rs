//! The rounding fields of the MODE register, and the constrained intrinsics, which alone follow
//! them.

use rustc_apfloat::ieee::{Double, Half, Single};
use rustc_apfloat::{Float, Round};

use super::{Lane, Operands, Operation, base};
use crate::llvm::edit::Scalar;
use crate::sim::Fault;
use crate::sim::lane::RoundingMode;

impl RoundingMode {
    fn of(self, scalar: Scalar) -> Round {
        let field = if scalar == Scalar::Float {
            self.0 & 3
        } else {
            self.0 >> 2
        };
        [
            Round::NearestTiesToEven,
            Round::TowardPositive,
            Round::TowardNegative,
            Round::TowardZero,
        ][field as usize]
    }
}

fn set_register(lane: &Lane, op: &mut Operands) -> Result<(), Fault> {
    const MODE: u32 = 1;
    // Six bits of register number, five of offset, and five of width less one.
    let place: u32 = op.get(0);
    let value: u32 = op.get(1);
    let register = place & 63;
    let offset = place >> 6 & 31;
    let width = (place >> 11 & 31) + 1;
    if register != MODE || offset + width > 4 {
        return Err(Fault::no_model("only the rounding mode has a model"));
    }
    let mask = ((1 << width) - 1) << offset;
    let rounding = &lane.registers.rounding;
    rounding.set(RoundingMode(
        rounding.get().0 & !mask | value << offset & mask,
    ));
    Ok(())
}

/// The field for each value of C's `FLT_ROUNDS`, which counts: toward zero, nearest, up, down.
const FIELDS: [u32; 4] = [3, 0, 1, 2];

fn other_modes() -> Fault {
    Fault::no_model("only the four standard modes have a model")
}

fn get_rounding(lane: &Lane, op: &mut Operands) -> Result<(), Fault> {
    let RoundingMode(mode) = lane.registers.rounding.get();
    let value = FIELDS.iter().position(|field| field | field << 2 == mode);
    op.set(value.ok_or_else(other_modes)? as u32)
}

fn set_rounding(lane: &Lane, op: &mut Operands) -> Result<(), Fault> {
    let field = FIELDS
        .get(op.unsigned(0) as usize)
        .copied()
        .ok_or_else(other_modes)?;
    lane.registers
        .rounding
        .set(RoundingMode(field | field << 2));
    Ok(())
}

#[derive(Clone, Copy)]
enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Fused,
}

impl Arithmetic {
    fn apply<F: Float>(self, op: &Operands, round: Round, flushes: bool) -> u64 {
        let flush = |x: F| {
            if flushes && x.is_denormal() {
                F::ZERO.copy_sign(x)
            } else {
                x
            }
        };
        let operand = |index| flush(F::from_bits(op.unsigned(index).into()));
        let a = operand(0);
        let b = operand(1);
        let result = match self {
            Self::Add => a.add_r(b, round),
            Self::Subtract => a.sub_r(b, round),
            Self::Multiply => a.mul_r(b, round),
            Self::Fused => a.mul_add_r(b, operand(2), round),
        };
        flush(result.value).to_bits() as u64
    }

    fn operation(self) -> Operation {
        Operation::lane(move |lane, op| {
            let round = lane.registers.rounding.get().of(op.scalar(0));
            op.set_unsigned(match (op.scalar(0), op.bytes(0).len()) {
                (Scalar::Half, 2) => self.apply::<Half>(op, round, false),
                (Scalar::Float, 4) => self.apply::<Single>(op, round, lane.settings.flushes),
                (Scalar::Double, 8) => self.apply::<Double>(op, round, false),
                _ => return Err(Fault::no_model("only scalars have a model")),
            })
        })
    }
}

pub(super) fn find(name: &str) -> Option<Operation> {
    Some(match base(name) {
        "amdgcn.s.setreg" => Operation::lane(set_register),
        "get.rounding" => Operation::lane(get_rounding),
        "set.rounding" => Operation::lane(set_rounding),
        "experimental.constrained.fadd" => Arithmetic::Add.operation(),
        "experimental.constrained.fsub" => Arithmetic::Subtract.operation(),
        "experimental.constrained.fmul" => Arithmetic::Multiply.operation(),
        "experimental.constrained.fma" => Arithmetic::Fused.operation(),
        _ => return None,
    })
}
