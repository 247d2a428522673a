//! Operations on integers that have no operator.

use super::intrinsic::intrinsic;
use super::ty::{BOOL, Ty};
use super::val::{Operand, Val};

impl Val {
    #[track_caller]
    fn expect_integer(self) -> Val {
        assert!(
            self.ty.is_integer(),
            "expected an integer, found {}",
            self.ty
        );
        self
    }

    #[track_caller]
    pub(crate) fn saturating_add(self, other: impl Operand) -> Val {
        self.binary_intrinsic(
            if self.ty.is_signed() {
                "llvm.sadd.sat"
            } else {
                "llvm.uadd.sat"
            },
            other,
        )
    }

    #[track_caller]
    pub(crate) fn saturating_sub(self, other: impl Operand) -> Val {
        self.binary_intrinsic(
            if self.ty.is_signed() {
                "llvm.ssub.sat"
            } else {
                "llvm.usub.sat"
            },
            other,
        )
    }

    /// The number of zeros above the highest set bit. Of 0, it is the width.
    #[track_caller]
    pub fn leading_zeros(self) -> Val {
        intrinsic(
            "llvm.ctlz",
            &[self.ty],
            self.ty,
            &[self.expect_integer(), BOOL.lit(false)],
        )
    }

    /// The number of zeros below the lowest set bit. Of 0, it is the width.
    #[track_caller]
    pub fn trailing_zeros(self) -> Val {
        intrinsic(
            "llvm.cttz",
            &[self.ty],
            self.ty,
            &[self.expect_integer(), BOOL.lit(false)],
        )
    }

    /// The number of set bits.
    #[track_caller]
    pub fn count_ones(self) -> Val {
        self.expect_integer().unary_intrinsic("llvm.ctpop")
    }

    #[track_caller]
    pub(crate) fn reverse_bits(self) -> Val {
        self.expect_integer().unary_intrinsic("llvm.bitreverse")
    }

    /// The upper half of `self:low` shifted left by `count` modulo the width.
    #[track_caller]
    pub(crate) fn funnel_left(self, low: impl Operand, count: impl Operand) -> Val {
        intrinsic(
            "llvm.fshl",
            &[self.ty],
            self.ty,
            &[self, low.at(self.ty), count.at(self.ty)],
        )
    }

    /// The lower half of `self:low` shifted right by `count` modulo the width.
    #[track_caller]
    pub(crate) fn funnel_right(self, low: impl Operand, count: impl Operand) -> Val {
        intrinsic(
            "llvm.fshr",
            &[self.ty],
            self.ty,
            &[self, low.at(self.ty), count.at(self.ty)],
        )
    }

    /// Bits `high` down to `low`, extended as the type's sign says.
    #[track_caller]
    pub(crate) fn bit_field(self, high: u32, low: u32) -> Val {
        let above = self.ty.bits() - 1 - high;
        if self.ty.is_signed() {
            (self << above) >> (above + low)
        } else {
            (self >> low) & ((2i128 << (high - low)) - 1)
        }
    }

    /// Whether any bit of `mask` is set.
    #[track_caller]
    pub(crate) fn has_any(self, mask: impl Operand) -> Val {
        (self & mask).ne(0)
    }

    /// The lower and upper halves of each lane. The lower is unsigned, the upper keeps the sign.
    pub(crate) fn halves(self) -> [Val; 2] {
        let half = self.ty.with_bits(self.ty.bits() / 2);
        [self.cast(half.unsigned()), (self >> half.bits()).cast(half)]
    }

    /// The reverse of [`Val::halves`].
    pub(crate) fn from_halves([low, high]: [Val; 2]) -> Val {
        let whole = high.ty.wide();
        (high.cast(whole) << high.ty.bits()) | low.unsigned().cast(whole)
    }

    /// Converts an integer to the nearest one of another integer type.
    pub(crate) fn saturate_to(self, to: Ty) -> Val {
        let above_min = if to.min_value() > self.ty.min_value() {
            self.max(to.min_value())
        } else {
            self
        };
        let within = if to.max_value() < self.ty.max_value() {
            above_min.min(to.max_value())
        } else {
            above_min
        };
        within.cast(to)
    }
}
