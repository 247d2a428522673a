//! Arithmetic in which a GPU differs from the host: subnormals, fusion, approximations, and what
//! LLVM leaves undefined.

use super::function::Lowering;
use super::fusion::has_fast_fma;
use super::intrinsic::Rewrite;
use crate::llvm::edit::Opcode::{
    self, LLVMAnd, LLVMBitCast, LLVMFAdd, LLVMFMul, LLVMFPExt, LLVMFPTrunc, LLVMOr, LLVMTrunc,
};
use crate::llvm::edit::{Call, Instruction, Intrinsic, Predicate, Scalar, Type, Value};
use crate::sim::operations::{self, Care, Sign};
use crate::target::Capability;

const FLOAT_SIGN: u64 = 0x8000_0000;
const FLOAT_EXPONENT: u64 = 0x7f80_0000;

/// The least error, in ULP, that lets the back end approximate a quotient other than a reciprocal.
const LOOSE_DIVISION: f64 = 2.5;

/// What a frozen conversion gives out of range. No caller is likely to count on it.
const UNLIKELY: u64 = 0x5a5a_5a5a_5a5a_5a5a;

impl<'m> Lowering<'_, 'm> {
    pub(super) fn arithmetic(&mut self, instruction: Instruction<'m>) {
        use Opcode::*;
        match instruction.opcode() {
            LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFCmp | LLVMFPExt | LLVMFPTrunc => {
                self.flush_around(instruction)
            }
            LLVMFDiv => self.divide(instruction),
            LLVMFRem => self.replace(
                instruction,
                "frem",
                operations::remainder(),
                &instruction.operands(),
            ),
            LLVMFPToSI => self.truncate(instruction, Sign::Signed),
            LLVMFPToUI => self.truncate(instruction, Sign::Unsigned),
            LLVMUDiv | LLVMURem => self.spare_divisor(instruction, Sign::Unsigned),
            LLVMSDiv | LLVMSRem => self.spare_divisor(instruction, Sign::Signed),
            _ => {}
        }
    }

    pub(super) fn rewrite(&self, call: Call<'m>, rewrite: Rewrite) {
        let editor = self.editor;
        let ty = call.ty();
        let operands: Vec<_> = call
            .arguments()
            .into_iter()
            .map(|x| self.flushed(x))
            .collect();
        let result = match rewrite {
            Rewrite::MulAdd if !has_fast_fma(self.options, ty.scalar()) => {
                let product = editor.binary(LLVMFMul, operands[0], operands[1]);
                editor.binary(LLVMFAdd, self.flushed(product), operands[2])
            }
            Rewrite::Fma | Rewrite::MulAdd => self.fma(ty, &operands),
            // The GPU takes -0 to be less than +0.
            Rewrite::Min => editor.intrinsic(Intrinsic::MinimumNumber, ty, &operands),
            Rewrite::Max => editor.intrinsic(Intrinsic::MaximumNumber, ty, &operands),
            Rewrite::Canonicalize => self.quieted(operands[0]),
        };
        editor.replace(call.instruction(), self.flushed(result));
    }

    fn fma(&self, ty: Type<'m>, operands: &[Value<'m>]) -> Value<'m> {
        let editor = self.editor;
        if ty.scalar() != Scalar::Half {
            return editor.intrinsic(Intrinsic::Fma, ty, operands);
        }
        // The host would round a half twice. By way of a double, the second rounding does no harm.
        // A GPU without half arithmetic goes by way of a float, where it does.
        let has_half = self.options.target.gpu.can(Capability::Half);
        let wide = ty.with_lane(if has_half {
            editor.double()
        } else {
            editor.float()
        });
        let operands: Vec<_> = operands
            .iter()
            .map(|&x| editor.cast(LLVMFPExt, x, wide))
            .collect();
        editor.cast(
            LLVMFPTrunc,
            editor.intrinsic(Intrinsic::Fma, wide, &operands),
            ty,
        )
    }

    /// `x`, or in a kernel that flushes a zero of its sign if it is a subnormal `float`.
    fn flushed(&self, x: Value<'m>) -> Value<'m> {
        if !self.options.flushes || x.ty().scalar() != Scalar::Float {
            return x;
        }
        let editor = self.editor;
        let word = x.ty().with_lane(editor.integer(32));
        let bits = editor.cast(LLVMBitCast, x, word);
        let field = |mask| editor.binary(LLVMAnd, bits, word.constant(mask));
        let is_tiny = editor.compare(Predicate::LLVMIntEQ, field(FLOAT_EXPONENT), word.zero());
        let flushed = editor.select(is_tiny, field(FLOAT_SIGN), bits);
        editor.cast(LLVMBitCast, flushed, x.ty())
    }

    /// `x`, with a signalling NaN made quiet. It works on the bits, because the host's back end
    /// crashes on `llvm.canonicalize` of some vectors.
    fn quieted(&self, x: Value<'m>) -> Value<'m> {
        let (width, fraction_bits) = match x.ty().scalar() {
            Scalar::Half => (16, 10),
            Scalar::BFloat => (16, 7),
            Scalar::Float => (32, 23),
            _ => (64, 52),
        };
        let editor = self.editor;
        let word = x.ty().with_lane(editor.integer(width));
        let magnitude_mask = (1 << (width - 1)) - 1;
        let infinity = word.constant(magnitude_mask >> fraction_bits << fraction_bits);
        let bits = editor.cast(LLVMBitCast, x, word);
        let magnitude = editor.binary(LLVMAnd, bits, word.constant(magnitude_mask));
        let is_nan = editor.compare(Predicate::LLVMIntUGT, magnitude, infinity);
        let quiet = editor.binary(LLVMOr, bits, word.constant(1 << (fraction_bits - 1)));
        editor.cast(LLVMBitCast, editor.select(is_nan, quiet, bits), x.ty())
    }

    /// Flushes the operands and the result of `instruction`, if the kernel flushes.
    pub(super) fn flush_around(&self, instruction: Instruction<'m>) {
        if self.options.flushes {
            for (index, operand) in instruction.numbered_operands() {
                instruction.set_operand(index, self.flushed(operand));
            }
            let result = self.flushed(self.editor.copy(instruction));
            self.editor.replace(instruction, result);
        }
    }

    fn divide(&mut self, division: Instruction<'m>) {
        let numerator = division.operand(0).as_float();
        let is_reciprocal = numerator.is_some_and(|numerator| numerator.abs() == 1.0);
        let allowed = division.allowed_error();
        let usable = if is_reciprocal || allowed >= LOOSE_DIVISION {
            allowed
        } else {
            0.0
        };
        let care = Care::of(division.is_approximate(), usable);
        let name = if is_reciprocal { "reciprocal" } else { "fdiv" };
        match operations::expansion(name, division.ty().scalar(), care, self.options.target.gpu) {
            Some(operation) => self.replace(division, "fdiv", operation, &division.operands()),
            None => self.flush_around(division),
        }
    }

    /// Converts a float to an integer. The GPU saturates at 32 bits or more, and a narrower result
    /// is cut from that. Code that freezes the result admits that the optimiser may give any value
    /// out of range, so it gets an unlikely one.
    fn truncate(&self, cast: Instruction<'m>, sign: Sign) {
        let editor = self.editor;
        let x = cast.operand(0);
        let ty = cast.ty();
        let Scalar::Integer(bits) = ty.scalar() else {
            unreachable!("the verifier saw an integer")
        };
        let saturate = match sign {
            Sign::Signed => Intrinsic::SaturateToSigned,
            Sign::Unsigned => Intrinsic::SaturateToUnsigned,
        };
        let word = editor.intrinsic(saturate, ty.with_lane(editor.integer(bits.max(32))), &[x]);
        let mut result = editor.cast(LLVMTrunc, word, ty);
        if cast
            .first_user()
            .is_some_and(|user| user.opcode() == Opcode::LLVMFreeze)
        {
            let unlikely = ty.constant(UNLIKELY >> 64u32.saturating_sub(bits));
            result = editor.select(self.fits(x, bits, sign), result, unlikely);
        }
        editor.replace(cast, result);
    }

    /// Whether the whole part of the float `x` is an integer of `bits` bits.
    fn fits(&self, x: Value<'m>, bits: u32, sign: Sign) -> Value<'m> {
        // The nearest doubles that do not fit.
        let above = 2f64.powi(bits as i32 - i32::from(sign == Sign::Signed));
        let below = match sign {
            Sign::Signed => (-above - 1.0).min((-above).next_down()),
            Sign::Unsigned => -1.0,
        };
        let editor = self.editor;
        let wide = if x.ty().float_bits() > Some(64) {
            x.ty()
        } else {
            x.ty().with_lane(editor.double())
        };
        let x = editor.cast(LLVMFPExt, x, wide);
        editor.binary(
            LLVMAnd,
            editor.less(wide.real(below), x),
            editor.less(x, wide.real(above)),
        )
    }

    /// Divides by 1 where the GPU gives an arbitrary quotient, and the host would end the process.
    fn spare_divisor(&self, division: Instruction<'m>, sign: Sign) {
        let editor = self.editor;
        let ty = division.ty();
        let dividend = division.operand(0);
        let divisor = division.operand(1);
        let equal = |a, b| editor.compare(Predicate::LLVMIntEQ, a, b);
        let mut traps = equal(divisor, ty.zero());
        if let (Sign::Signed, Scalar::Integer(bits @ ..=64)) = (sign, ty.scalar()) {
            let least = ty.constant(1 << (bits - 1));
            let minus_one = ty.constant(u64::MAX >> (64 - bits));
            let overflows =
                editor.binary(LLVMAnd, equal(dividend, least), equal(divisor, minus_one));
            traps = editor.binary(LLVMOr, traps, overflows);
        }
        division.set_operand(1, editor.select(traps, ty.constant(1), divisor));
    }
}
