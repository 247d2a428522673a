//! Reductions and scans over a wave whose active lanes start at lane 0 and have no gaps, as in a
//! sub-group of any size.
//!
//! Scans read only from lower lanes, so it does not matter to them where the wave ends.

use super::lanes::{active_lanes, lane};
use crate::builtins::prelude::*;
use crate::emit::amdgcn::{Dpp, Rows, dpp, read_lane, read_other_row, swizzle};
use crate::emit::known_finite_only;

/// The types of OpenCL's broadcasts, reductions and scans.
pub(super) const GROUP_TYPES: [Ty; 7] = [I32, U32, I64, U64, F16, F32, F64];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Combine {
    Add,
    Mul,
    Min,
    Max,
    And,
    Or,
    Xor,
}

impl Combine {
    const ALL: [Self; 7] = [
        Self::Add,
        Self::Mul,
        Self::Min,
        Self::Max,
        Self::And,
        Self::Or,
        Self::Xor,
    ];

    /// The types that have a [`Fold`].
    fn types(self) -> &'static [Ty] {
        match self {
            Self::Add | Self::Min | Self::Max => &GROUP_TYPES,
            Self::Mul => &[U32, U64, F32, F64],
            Self::And | Self::Or | Self::Xor => &[I32, U32, I64, U64],
        }
    }

    pub fn heeds_sign(self) -> bool {
        matches!(self, Self::Min | Self::Max)
    }

    /// The type of 32 or 64 bits in which values of `ty` are combined.
    pub fn working_type(self, ty: Ty) -> Ty {
        let wide = ty.with_bits(ty.bits().max(32));
        if ty.is_float() || self.heeds_sign() {
            wide
        } else {
            wide.unsigned()
        }
    }

    /// The `result` of an exclusive scan in the working type, as a `ty`. The first lane has that
    /// type's identity, whose low bits are not the identity of a signed minimum or maximum.
    pub fn narrow_exclusive(self, result: Val, ty: Ty) -> Val {
        if self.heeds_sign() && [I8, I16].contains(&ty) {
            self.apply(result, self.identity(ty).cast(result.ty))
                .cast(ty)
        } else {
            result.cast(ty)
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Mul => "mul",
            Self::Min => "min",
            Self::Max => "max",
            Self::And => "and",
            Self::Or => "or",
            Self::Xor => "xor",
        }
    }

    pub fn apply(self, a: Val, b: Val) -> Val {
        match self {
            Self::Add => a + b,
            Self::Mul => a * b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
        }
    }

    pub fn identity(self, ty: Ty) -> Val {
        match self {
            Self::Add | Self::Or | Self::Xor => ty.zero(),
            Self::Mul => ty.lit(1),
            Self::And => ty.lit(-1),
            Self::Min if ty.is_float() => ty.lit(f64::INFINITY),
            Self::Max if ty.is_float() => ty.lit(f64::NEG_INFINITY),
            Self::Min => ty.lit(ty.max_value()),
            Self::Max => ty.lit(ty.min_value()),
        }
    }

    /// `x`, hidden from the optimiser if it is a term of a sum that two lanes make from each
    /// other's. If each fused its own product into that sum, their results would differ. For 64-bit
    /// integers, see [`Self::along_rows`].
    pub fn isolate(self, x: Val) -> Val {
        if self == Self::Add && x.ty != U32 {
            x.pinned_to_vector_registers()
        } else {
            x
        }
    }

    /// `x` of another lane, or the identity where there is none.
    fn fetch(self, x: Val, source: Dpp, rows: Rows) -> Val {
        dpp(x, source, rows, self.identity(x.ty))
    }

    /// `x` combined with that of another lane. For 32 bits this is one instruction.
    fn absorb(self, x: Val, source: Dpp, rows: Rows) -> Val {
        self.apply(self.fetch(x, source, rows), x)
    }

    /// Folds each row of 16 lanes towards one of its ends.
    fn along_rows(self, x: Val, direction: fn(u32) -> Dpp) -> Val {
        // Given a 64-bit term that all lanes share, clang 19 would put scalar registers into a DPP
        // addition and fail.
        let x = if self == Self::Add && [I64, U64].contains(&x.ty) {
            x.pinned_to_vector_registers()
        } else {
            x
        };
        [1, 2, 4, 8].into_iter().fold(x, |x, distance| {
            self.absorb(x, direction(distance), Rows::All)
        })
    }

    /// The inclusive and the exclusive scan.
    fn scans(self, x: Val) -> [Val; 2] {
        let lane = lane();
        let [inclusive, exclusive] = tuned_for(
            Capability::Dpp,
            || self.scans_by_dpp(x, wave64()),
            || self.scans_by_swizzle(x, lane),
        );
        match self {
            Self::Add if x.ty.is_integer() => [inclusive, inclusive - x],
            Self::Xor => [inclusive, inclusive ^ x],
            _ => [inclusive, exclusive],
        }
    }

    /// Scans within each row, and then across the rows. `four_rows` holds in a wave of 64.
    fn scans_by_dpp(self, x: Val, four_rows: Val) -> [Val; 2] {
        let in_row = self.along_rows(x, Dpp::RowBelow);
        let by_permlane = || self.join_rows_by_permlane(in_row, four_rows);
        branch(gpu_has(Capability::Permlane), by_permlane, || {
            self.join_rows_by_dpp(in_row)
        })
    }

    fn join_rows_by_dpp(self, in_row: Val) -> [Val; 2] {
        let in_half = self.absorb(in_row, Dpp::EndOfPreviousRow, Rows::Odd);
        let inclusive = self.absorb(in_half, Dpp::Lane31, Rows::UpperTwo);
        [inclusive, self.fetch(inclusive, Dpp::Previous, Rows::All)]
    }

    fn join_rows_by_permlane(self, in_row: Val, four_rows: Val) -> [Val; 2] {
        let carry_into = |rows, carry, scans: [Val; 2]| {
            scans.map(|x| self.apply(self.fetch(carry, Dpp::Own, rows), x))
        };
        let scans = [in_row, self.fetch(in_row, Dpp::RowBelow(1), Rows::All)];
        let scans = carry_into(
            Rows::Odd,
            read_other_row(in_row, 15, in_row.ty.zero()),
            scans,
        );
        branch(
            four_rows,
            || carry_into(Rows::UpperTwo, read_lane(scans[0], 31), scans),
            || scans,
        )
    }

    /// In ever larger blocks of lanes, the upper half takes in the total of the lower.
    fn scans_by_swizzle(self, x: Val, lane: Val) -> [Val; 2] {
        [1, 2, 4, 8, 16, 32u32]
            .into_iter()
            .fold([x, self.identity(x.ty)], |scans, half| {
                let carry = if half < 32 {
                    swizzle(scans[0], !(2 * half - 1), half - 1)
                } else {
                    read_lane(scans[0], 31)
                };
                scans.map(|x| select(lane.has_any(half), self.apply(carry, x), x))
            })
    }

    fn reduce(self, x: Val) -> Val {
        if self == Self::Max && x.ty == U64 {
            // Reduce the upper words, and then the lower words of the winners. A step takes one
            // instruction on a word and five on 64 bits, so two rounds are shorter than one.
            let [low, high] = x.halves();
            let highest = self.reduce(high);
            return vector([self.reduce(select(high.eq(highest), low, 0)), highest]).bitcast(U64);
        }
        // With only two rows, every lane can fetch both totals itself.
        let two_rows = || {
            let at_row_start = self.along_rows(x, Dpp::RowAbove);
            let other = read_other_row(at_row_start, 0, self.identity(x.ty));
            self.apply(self.fetch(at_row_start, Dpp::StartOfRow, Rows::All), other)
        };
        let lane = lane();
        let total = |[inclusive, _]: [Val; 2]| read_lane(inclusive, last_lane());
        let with_dpp = || {
            branch(
                wave64(),
                || total(self.scans_by_dpp(x, BOOL.lit(true))),
                two_rows,
            )
        };
        tuned_for(Capability::Dpp, with_dpp, || {
            total(self.scans_by_swizzle(x, lane))
        })
    }
}

pub(super) fn last_lane() -> Val {
    active_lanes().count_ones().cast(U32) - 1
}

/// The form in which values travel between lanes.
#[derive(Clone, Copy)]
pub(super) struct Carrier {
    operation: Combine,
    ty: Ty,
}

impl Carrier {
    /// Whether the values travel as ranks: unsigned integers of which the greatest wins. The
    /// identity of ranks is zero, which DPP supplies at no cost, and they need no quieting of NaNs
    /// at each step.
    fn is_ranked(self) -> bool {
        matches!(self.operation, Combine::Min | Combine::Max)
            && (self.ty.is_float() || self.ty.bits() == 64)
    }

    fn operation(self) -> Combine {
        if self.is_ranked() {
            Combine::Max
        } else {
            self.operation
        }
    }

    fn widened(self) -> Ty {
        self.ty.with_bits(self.ty.bits().max(32))
    }

    /// Turns a float's bits into a signed integer of the same order, and back.
    fn mirror_negatives(bits: Val) -> Val {
        let words = bits.bitcast(U32.x(bits.ty.bits() / 32));
        let top = words.ty.lanes() - 1;
        let sign = (words.lane(top).signed() >> 31).unsigned();
        vector((0..=top).map(|word| words.lane(word) ^ if word == top { sign >> 1 } else { sign }))
            .bitcast(bits.ty)
    }

    /// The bits to flip so that the winner is the greatest unsigned integer, and the number of NaNs
    /// beyond it. Adding that number wraps them round to the bottom, so a NaN loses to every
    /// number.
    fn rank_constants(self) -> (Val, Val) {
        let ty = self.widened();
        let flip = self
            .operation
            .identity(if ty.is_float() { ty.signed() } else { ty })
            .unsigned();
        let none = || flip.ty.zero();
        let all_nans = || flip.ty.lit((1u64 << ty.fraction_bits()) - 1);
        let nans = if ty.is_float() {
            branch(known_finite_only(), none, all_nans)
        } else {
            none()
        };
        (flip, nans)
    }

    fn pack(self, x: Val) -> Val {
        let x = x.cast(self.widened());
        if !self.is_ranked() {
            return x;
        }
        let (flip, nans) = self.rank_constants();
        let ordered = if x.ty.is_float() {
            Self::mirror_negatives(x.unsigned())
        } else {
            x.unsigned()
        };
        (ordered ^ flip) + nans
    }

    fn unpack(self, x: Val) -> Val {
        if !self.is_ranked() {
            return x.cast(self.ty);
        }
        let (flip, nans) = self.rank_constants();
        let ordered = (x - nans) ^ flip;
        let bits = if self.ty.is_float() {
            Self::mirror_negatives(ordered)
        } else {
            ordered
        };
        bits.bitcast(self.widened()).cast(self.ty)
    }

    /// Runs `reduce` on the values in this form.
    pub fn reduce(self, x: Val, reduce: impl FnOnce(Combine, Val) -> Val) -> Val {
        self.unpack(reduce(self.operation(), self.pack(x)))
    }

    /// Runs `scans` on the values in this form. It gives the inclusive and the exclusive scan.
    pub fn scan(
        self,
        x: Val,
        is_inclusive: Val,
        scans: impl FnOnce(Combine, Val) -> [Val; 2],
    ) -> Val {
        let [inclusive, mut exclusive] = scans(self.operation(), self.pack(x));
        if self.is_ranked() && self.ty.is_float() {
            // Rank zero is a NaN, but the first lane must get an infinity.
            exclusive = exclusive.max(self.pack(self.operation.identity(self.ty)));
        }
        self.unpack(select(is_inclusive, inclusive, exclusive))
    }
}

/// The reduction and the scans of one operation on one type.
#[derive(Clone, Copy)]
pub(super) struct Fold {
    pub operation: Combine,
    pub ty: Ty,
    reduce: Function,
    scan: Function,
}

impl Fold {
    pub fn is_in_opencl(self) -> bool {
        matches!(self.operation, Combine::Add | Combine::Min | Combine::Max)
    }

    pub fn carrier(self) -> Carrier {
        Carrier {
            operation: self.operation,
            ty: self.ty,
        }
    }

    /// The types whose working type is this fold's.
    pub fn served_types(self) -> impl Iterator<Item = Ty> {
        let is_served = move |&ty: &Ty| self.operation.working_type(ty) == self.ty;
        NUMBERS.into_iter().filter(is_served)
    }

    pub fn reduce(self, x: Val) -> Val {
        self.reduce.call([x])
    }

    pub fn scan(self, x: Val, is_inclusive: Val) -> Val {
        self.scan.call([x, is_inclusive])
    }

    pub fn inclusive(self, x: Val) -> Val {
        self.scan(x, BOOL.lit(true))
    }

    pub fn exclusive(self, x: Val) -> Val {
        self.scan(x, BOOL.lit(false))
    }
}

fn define_fold(lib: &mut Catalog, operation: Combine, ty: Ty) -> Fold {
    let carrier = Carrier { operation, ty };
    // ockl has no products.
    let (home, prefix) = match operation {
        Combine::Mul => (Home::Opencl, "__gcnlib"),
        _ => (Home::Ockl, "__ockl"),
    };
    let name = |kind| format!("{prefix}_wf{kind}_{}_{}", operation.name(), ty.suffix());

    let reduce = heading(
        name("red"),
        ["x"],
        "x combined over the wave, whose active lanes must \
         start at lane 0 and have no gaps.",
    );
    let reduce = lib.define_in(home, &reduce, [ty], ty, move |[x]| {
        carrier.reduce(x, Combine::reduce)
    });

    let scan = heading(
        name("scan"),
        ["x", "inclusive"],
        "x combined over the lower lanes, which must be active, and \
         over this one if inclusive is true.",
    );
    let scan = lib.define_in(home, &scan, [ty, BOOL], ty, move |[x, inclusive]| {
        carrier.scan(x, inclusive, Combine::scans)
    });

    Fold {
        operation,
        ty,
        reduce,
        scan,
    }
}

pub(super) fn define(lib: &mut Catalog) -> Vec<Fold> {
    let mut folds = Vec::new();
    for operation in Combine::ALL {
        for &ty in operation.types() {
            folds.push(define_fold(lib, operation, ty));
        }
    }
    folds
}
