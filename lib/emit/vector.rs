//! Building vectors and aggregates, and taking them apart.

use std::ops::Range;

use inkwell::types::VectorType;
use inkwell::values::{BasicValue, BasicValueEnum};

use super::ty::{Element, Ty, U32};
use super::val::{Operand, Val};

/// The vector of these scalars. One scalar is itself.
#[track_caller]
pub fn vector(lanes: impl IntoIterator<Item = Val>) -> Val {
    let lanes: Vec<Val> = lanes.into_iter().collect();
    let first = *lanes.first().expect("a vector has at least one lane");
    let ty = first.ty.x(lanes.len() as u32);
    let blank = Val::build(ty, |s| match ty.llvm(s.context) {
        inkwell::types::BasicTypeEnum::VectorType(ty) => ty.get_poison().into(),
        scalar => scalar.const_zero(),
    });
    (0..)
        .zip(lanes)
        .fold(blank, |all, (index, lane)| all.with_lane(index, lane))
}

/// Applies a scalar function to each lane of equally long vectors.
#[track_caller]
pub fn lanewise<const N: usize>(vectors: [Val; N], scalar: impl Fn([Val; N]) -> Val) -> Val {
    let lanes = vectors[0].ty.lanes();
    assert!(
        vectors.iter().all(|vector| vector.ty.lanes() == lanes),
        "the vectors differ in length"
    );
    vector((0..lanes).map(|index| scalar(vectors.map(|vector| vector.lane(index)))))
}

/// A record or an array with these members.
pub(crate) fn aggregate(ty: Ty, members: impl IntoIterator<Item = Val>) -> Val {
    (0..).zip(members).fold(ty.zero(), |all, (index, member)| {
        Val::build(ty, |s| {
            let inserted = match all.get(s) {
                BasicValueEnum::ArrayValue(array) => {
                    s.builder
                        .build_insert_value(array, member.get(s), index, "")
                }
                record => s.builder.build_insert_value(
                    record.into_struct_value(),
                    member.get(s),
                    index,
                    "",
                ),
            };
            inserted.unwrap().as_basic_value_enum()
        })
    })
}

impl Val {
    /// One lane. A scalar is its own lane 0.
    #[track_caller]
    pub fn lane(self, index: u32) -> Val {
        assert!(index < self.ty.lanes(), "{} has no lane {index}", self.ty);
        if self.ty.lanes() == 1 {
            self
        } else {
            self.extract(U32.lit(index))
        }
    }

    /// Each lane in turn.
    pub fn lanes(self) -> impl Iterator<Item = Val> {
        (0..self.ty.lanes()).map(move |index| self.lane(index))
    }

    /// The lane that the GPU picks by `index`, modulo the number of lanes, which is a power of two.
    #[track_caller]
    pub(crate) fn lane_at(self, index: Val) -> Val {
        assert!(
            self.ty.lanes().is_power_of_two(),
            "an index into {} could be out of range",
            self.ty
        );
        self.extract(index.cast(U32) & (self.ty.lanes() - 1))
    }

    fn extract(self, index: Val) -> Val {
        Val::build(self.ty.scalar(), |s| {
            s.builder
                .build_extract_element(
                    self.get(s).into_vector_value(),
                    index.get(s).into_int_value(),
                    "",
                )
                .unwrap()
        })
    }

    #[track_caller]
    pub(crate) fn with_lane(self, index: u32, lane: impl Operand) -> Val {
        assert!(index < self.ty.lanes(), "{} has no lane {index}", self.ty);
        let lane = lane.at(self.ty.scalar());
        let index = U32.lit(index);
        Val::build(self.ty, |s| match self.get(s) {
            BasicValueEnum::VectorValue(all) => s
                .builder
                .build_insert_element(all, lane.get(s), index.get(s).into_int_value(), "")
                .unwrap()
                .into(),
            _ => lane.get(s),
        })
    }

    /// A scalar in each of `lanes` lanes. A vector of that length stays as it is.
    #[track_caller]
    pub fn splat(self, lanes: u32) -> Val {
        if self.ty.lanes() == lanes {
            return self;
        }
        assert!(self.ty.lanes() == 1, "{} is not a scalar", self.ty);
        let first = self.ty.x(lanes).zero().with_lane(0, self);
        first.shuffle(first, (0..lanes).map(|_| 0))
    }

    /// Some neighbouring lanes.
    #[track_caller]
    pub(crate) fn slice(self, lanes: Range<u32>) -> Val {
        match lanes.len() as u32 {
            1 => self.lane(lanes.start),
            all if all == self.ty.lanes() => self,
            _ => self.shuffle(self, lanes),
        }
    }

    /// Picks at least two lanes from this vector followed by `other`.
    #[track_caller]
    pub(crate) fn shuffle(self, other: Val, picks: impl IntoIterator<Item = u32>) -> Val {
        let other = other.at(self.ty);
        let picks = picks.into_iter().collect::<Vec<_>>();
        assert!(
            picks.len() > 1 && picks.iter().all(|&pick| pick < 2 * self.ty.lanes()),
            "no such lanes in {}",
            self.ty
        );
        Val::build(self.ty.x(picks.len() as u32), |s| {
            let mask: Vec<_> = picks
                .iter()
                .map(|&pick| s.context.i32_type().const_int(pick.into(), false))
                .collect();
            let [a, b] = [self, other].map(|vector| vector.get(s).into_vector_value());
            s.builder
                .build_shuffle_vector(a, b, VectorType::const_vector(&mask), "")
                .unwrap()
                .into()
        })
    }

    /// Applies a scalar function to each lane.
    pub fn map(self, scalar: impl FnMut(Val) -> Val) -> Val {
        vector(self.lanes().map(scalar))
    }

    /// Combines the lanes, from the first to the last.
    pub(crate) fn reduce(self, combine: impl FnMut(Val, Val) -> Val) -> Val {
        self.lanes()
            .reduce(combine)
            .expect("there is at least one lane")
    }

    /// A member of a record or an array.
    #[track_caller]
    pub(crate) fn member(self, index: u32) -> Val {
        let ty = match self.ty.element {
            Element::Record(fields) => fields[index as usize],
            Element::Array(element, _) => *element,
            _ => panic!("{} has no members", self.ty),
        };
        Val::build(ty, |s| match self.get(s) {
            BasicValueEnum::ArrayValue(array) => {
                s.builder.build_extract_value(array, index, "").unwrap()
            }
            record => s
                .builder
                .build_extract_value(record.into_struct_value(), index, "")
                .unwrap(),
        })
    }
}
