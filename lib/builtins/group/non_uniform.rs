//! `cl_khr_subgroup_non_uniform_arithmetic` and `cl_khr_subgroup_clustered_reduce`.
//!
//! Each function looks at the active lanes when it runs. If they have no gaps it takes a fixed
//! pattern of DPP, and otherwise the longer way of [`scattered`].

use super::fold::{Combine, Fold};
use super::lanes::{active_lanes, lane, lanes_below, wave_size};
use super::{clusters, scattered};
use crate::builtins::prelude::*;
use crate::emit::amdgcn::ballot;

/// Which of the active lanes a function combines.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Span {
    Wave,
    Inclusive,
    Exclusive,
    Cluster,
}

impl Span {
    const ALL: [Span; 4] = [Span::Wave, Span::Inclusive, Span::Exclusive, Span::Cluster];

    fn heading(self, operation: &str, operand: &'static str) -> Heading {
        let (kind, doc) = match self {
            Span::Wave => (
                "non_uniform_reduce",
                "The operand combined over the sub-group's active work-items.",
            ),
            Span::Inclusive => (
                "non_uniform_scan_inclusive",
                "The operand combined over the sub-group's active work-items up to and \
                 including this one.",
            ),
            Span::Exclusive => (
                "non_uniform_scan_exclusive",
                "The operand combined over the sub-group's active work-items before this one.",
            ),
            Span::Cluster => (
                "clustered_reduce",
                "The operand combined over the active ones in this work-item's cluster. \
                 clustersize is a constant power of two.",
            ),
        };
        let params = self.params(operand, "clustersize");
        heading(format!("sub_group_{kind}_{operation}"), params, doc)
    }

    fn params<T>(self, operand: T, size: T) -> Vec<T> {
        match self {
            Span::Cluster => vec![operand, size],
            _ => vec![operand],
        }
    }

    /// A bit for each lane of the span, active or not. `args` are those of the function.
    fn lanes(self, args: &[Val]) -> Val {
        match self {
            Span::Wave => U64.lit(-1),
            Span::Inclusive => !(U64.lit(-2) << lane()),
            Span::Exclusive => lanes_below(lane()),
            Span::Cluster => {
                let size = args[1];
                // A shift takes its count modulo 64, so the first is by 64 less the size.
                (U64.lit(-1) >> -size) << (lane() & -size)
            }
        }
    }
}

/// Whether the active lanes start at lane 0 and have no gaps.
fn is_gapless() -> Val {
    let active = active_lanes();
    (active & (active + 1)).eq(0)
}

fn reduce(fold: Fold, x: Val) -> Val {
    let with_gaps = |operation, x| scattered::reduce(operation, x, wave_size());
    branch(
        is_gapless(),
        || fold.reduce(x),
        || fold.carrier().reduce(x, with_gaps),
    )
}

fn scan(fold: Fold, x: Val, is_inclusive: Val) -> Val {
    branch(
        is_gapless(),
        || fold.scan(x, is_inclusive),
        || fold.carrier().scan(x, is_inclusive, scattered::scans),
    )
}

fn reduce_cluster(operation: Combine, x: Val, size: Val) -> Val {
    let count = active_lanes().count_ones().cast(U32);
    branch(
        is_gapless() & !count.has_any(size - 1),
        || clusters::reduce(operation, x, size),
        || scattered::reduce(operation, x, size),
    )
}

/// The functions of one operation on one working type, to which the overloads forward.
#[derive(Clone, Copy)]
struct ActiveFold {
    fold: Fold,
    reduce: Function,
    scan: Function,
    cluster: Function,
}

impl ActiveFold {
    fn define(lib: &mut Catalog, fold: Fold) -> Self {
        let t = fold.ty;
        let name = |kind| format!("__gcnlib_{kind}_{}_{}", fold.operation.name(), t.suffix());
        let of_wave = heading(
            name("active_reduce"),
            ["x"],
            "x combined over the active lanes.",
        );
        let of_lower = heading(
            name("active_scan"),
            ["x", "inclusive"],
            "x combined over the lower active lanes, and over this one if inclusive is true.",
        );
        let of_cluster = heading(
            name("cluster_reduce"),
            ["x", "size"],
            "x combined over the active lanes of this lane's cluster.",
        );
        ActiveFold {
            fold,
            reduce: lib.define(&of_wave, [t], t, move |[x]| reduce(fold, x)),
            scan: lib.define(&of_lower, [t, BOOL], t, move |[x, inclusive]| {
                scan(fold, x, inclusive)
            }),
            cluster: lib.define(&of_cluster, [t, U32], t, move |[x, size]| {
                let in_clusters = |operation, x| reduce_cluster(operation, x, size);
                fold.carrier().reduce(x, in_clusters)
            }),
        }
    }

    fn over(self, span: Span, args: &[Val]) -> Val {
        let t = args[0].ty;
        let x = args[0].cast(self.fold.ty);
        match span {
            Span::Wave => self.reduce.call([x]).cast(t),
            Span::Inclusive => self.scan.call([x, BOOL.lit(true)]).cast(t),
            Span::Exclusive => {
                let prefix = self.scan.call([x, BOOL.lit(false)]);
                self.fold.operation.narrow_exclusive(prefix, t)
            }
            Span::Cluster => self.cluster.call([x, args[1]]).cast(t),
        }
    }
}

fn define_arithmetic(lib: &mut Catalog, fold: Fold) {
    let active = ActiveFold::define(lib, fold);
    for span in Span::ALL {
        let function = span.heading(fold.operation.name(), "value");
        for t in fold.served_types() {
            let key = BodyKey::new(function.name(), [t]);
            let key = if fold.operation.heeds_sign() {
                key
            } else {
                key.signless()
            };
            lib.shared_overload(key, &function, span.params(t, U32), t, move |args| {
                active.over(span, &args)
            });
        }
    }
}

/// An operation on truth values, which needs only a ballot.
struct Logical {
    name: &'static str,
    /// Takes a lane's predicate, and the mask of the lanes that count.
    holds: fn(Val, Val) -> Val,
}

const LOGICAL: [Logical; 3] = [
    Logical {
        name: "logical_and",
        holds: |predicate, lanes| !ballot(!predicate).has_any(lanes),
    },
    Logical {
        name: "logical_or",
        holds: |predicate, lanes| ballot(predicate).has_any(lanes),
    },
    Logical {
        name: "logical_xor",
        holds: |predicate, lanes| (ballot(predicate) & lanes).count_ones().has_any(1),
    },
];

pub(super) fn define(lib: &mut Catalog, folds: &[Fold]) {
    for &fold in folds {
        if fold.operation.working_type(fold.ty) == fold.ty {
            define_arithmetic(lib, fold);
        }
    }
    for Logical { name, holds } in LOGICAL {
        for span in Span::ALL {
            let function = span.heading(name, "predicate");
            lib.overload(&function, span.params(I32, U32), I32, move |args| {
                holds(args[0].ne(0), span.lanes(&args)).cast(I32)
            });
        }
    }
}
