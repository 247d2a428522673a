//! Which functions stay calls in a kernel that calls them more than once.
//!
//! LLVM inlines every call whose cost, about 5 for each operation, is below a threshold. It does
//! not ask how many calls there are. So a function that is just short enough makes a kernel far
//! longer than one that is just too long. A [weight](Mark::Weight) lifts a function's cost over a
//! threshold:
//!
//! | level | threshold | for a function without branches |
//! |---|---|---|
//! | -Os | 550 | 825 |
//! | -O1, -O2 | 2475 | 3712 |
//!
//! A weight multiplies what is left of the cost after the inliner's discounts. So the only call of
//! a function is still inlined. So is one that folds, unless the function is over the threshold
//! even without its weight.
//!
//! The functions here are those that ROCm's library leaves as calls, unless they are well over the
//! threshold without a weight. On vectors there are a few more. `tests/math/inlining.rs` holds
//! that, and clang's `-Rpass=inline -Rpass-missed=inline` prints the costs.

use super::forms::{PIECE_LANES, ocml_name, piece_name};
use crate::builtins::prelude::*;

struct Weight {
    ty: Ty,
    factor: u32,
    functions: &'static [&'static str],
}

/// Calls at -Os, and inline at -O2. The inliner sees for itself that a constant angle folds.
#[rustfmt::skip]
const CIRCULAR: &[Weight] = &[
    Weight { ty: F32, factor: 6, functions: &["sin", "cos", "sincos"] },
    Weight { ty: F32, factor: 4, functions: &["tan"] },
    Weight { ty: F64, factor: 3, functions: &["sin", "cos", "sincos", "tan"] },
];

/// Calls at -Os, and inline at -O2.
#[rustfmt::skip]
const LARGE: &[Weight] = &[
    Weight { ty: F32, factor: 3, functions: &["rootn", "cexp", "ccos", "csin", "ccosh", "csinh"] },
    Weight { ty: F32, factor: 2, functions: &["lgamma", "lgamma_r", "clog", "catan", "catanh"] },
    Weight { ty: F32, factor: 2, functions: &["tgamma", "j0", "j1", "y0", "y1", "ctan", "ctanh"] },
    Weight { ty: F64, factor: 4, functions: &["asinh", "acosh"] },
    Weight { ty: F64, factor: 3, functions: &["pow", "powr", "rootn"] },
    Weight { ty: F64, factor: 2, functions: &["erfinv", "cexp", "clog", "catan", "catanh"] },
    Weight { ty: F64, factor: 2, functions: &["ccos", "csin", "ccosh", "csinh"] },
];

/// Calls at -O2 too.
#[rustfmt::skip]
const HUGE: &[Weight] = &[
    Weight { ty: F64, factor: 4, functions: &["tgamma", "erfcinv", "ncdfinv"] },
    Weight { ty: F64, factor: 3, functions: &["lgamma", "lgamma_r", "y0", "y1"] },
];

/// For the pieces that the overloads on vectors call, which have a discount of their own. One
/// factor serves all widths, so a narrow piece may stay a call where ROCm's is just inlined.
#[rustfmt::skip]
const ON_VECTORS: &[Weight] = &[
    // Calls at -Os.
    Weight { ty: F32, factor: 4, functions: &["sinh", "cosh"] },
    Weight { ty: F32, factor: 3, functions: &["atanh", "log1p", "remainder"] },
    Weight { ty: F32, factor: 2, functions: &["asinh", "acosh", "pow", "powr", "pown", "fmod"] },
    Weight { ty: F64, factor: 3, functions: &["sinh", "cosh", "log", "log2", "log10", "asin", "asinpi"] },
    Weight { ty: F64, factor: 2, functions: &["tanh", "atanh", "log1p", "acos", "acospi"] },
    Weight { ty: F64, factor: 2, functions: &["erf", "fmod", "remainder"] },
    // ROCm inlines these, but many copies without a branch between them are slow to compile.
    Weight { ty: F32, factor: 3, functions: &["atan2", "atan2pi"] },
    // The wider pieces are calls at -O2.
    Weight { ty: F32, factor: 3, functions: &["rootn"] },
    Weight { ty: F32, factor: 2, functions: &["tgamma"] },
    Weight { ty: F64, factor: 2, functions: &["sin", "cos", "tan", "rootn"] },
];

/// Whether all numbers in `args` are constants.
pub(super) fn are_constant(args: &[Val]) -> Val {
    let numbers = args.iter().filter(|arg| arg.ty.pointee().is_none());
    let all_constant = numbers.map(|arg| arg.is_constant()).reduce(|a, b| a & b);
    all_constant.expect("a function takes a number")
}

/// `value`, with a `discount` on the inliner's cost where the call `folds`. That must imply that
/// `known` is a constant.
///
/// The inliner's own evaluation stops at the first select or hardware estimate, so it would weigh a
/// call that folds like any other. It does follow a branch on `is_constant`. A function of the
/// kernel's inherits the discount with the call, so it should be no greater than it must.
pub(super) fn discounted_if(folds: Val, known: Val, discount: u32, value: Val) -> Val {
    // Only a call can carry a cost, and LLVM cannot move this one out of its arm. It is true there,
    // so the select only keeps it alive and never gives 0.
    let discounted = || {
        let holds = known
            .is_constant()
            .with_inline_cost(-discount.cast_signed());
        select(holds, value, 0)
    };
    branch(folds, discounted, || value)
}

fn discounted_if_constant(args: &[Val], result: Val) -> Val {
    /// More than any function costs.
    const DISCOUNT: u32 = 4000;

    discounted_if(are_constant(args), args[0], DISCOUNT, result)
}

impl Weight {
    /// Marks the functions whose names `symbol` makes, and gives them.
    fn apply(&self, lib: &mut Catalog, symbol: impl Fn(&str, Ty) -> String) -> Vec<Function> {
        let weigh = |name: &&str| {
            let function = lib.function(&symbol(name, self.ty));
            let function = function.expect("a function with a weight is defined");
            lib.mark(function, Mark::Weight(self.factor));
            function
        };
        self.functions.iter().map(weigh).collect()
    }
}

/// Gives their weights to the functions, which must all be defined.
pub fn weigh_large_functions(lib: &mut Catalog) {
    for weight in CIRCULAR {
        weight.apply(lib, ocml_name);
    }
    for weight in ON_VECTORS {
        for lanes in PIECE_LANES {
            weight.apply(lib, |name, scalar| piece_name(name, scalar.x(lanes)));
        }
    }
    for weight in LARGE.iter().chain(HUGE) {
        for function in weight.apply(lib, ocml_name) {
            lib.append(function, discounted_if_constant);
        }
    }
}
