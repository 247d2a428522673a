//! How each intrinsic is run: by a model, by the host, or not at all.

use crate::llvm::edit::{Function, Scalar};
use crate::sim::execute::hooks;
use crate::sim::operations::{self, Care, Operation};
use crate::target::Gpu;

/// Intrinsics that only inform the optimiser.
#[rustfmt::skip]
const HINTS: &[&str] = &[
    "assume", "lifetime.start", "lifetime.end", "experimental.noalias.scope.decl", "donothing",
    "sideeffect", "invariant.start", "invariant.end", "prefetch", "var.annotation", "fake.use",
    "pseudoprobe", "amdgcn.s.nop", "amdgcn.s.setprio", "amdgcn.iglp.opt",
    "amdgcn.sched.barrier", "amdgcn.sched.group.barrier",
];

/// Intrinsics that work on bits, and mean the same everywhere.
#[rustfmt::skip]
const PORTABLE: &[&str] = &[
    "abs", "smin", "smax", "umin", "umax", "scmp", "ucmp",
    "ctlz", "cttz", "ctpop", "bswap", "bitreverse", "fshl", "fshr",
    "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat", "sshl.sat", "ushl.sat",
    "sadd.with.overflow", "uadd.with.overflow", "ssub.with.overflow", "usub.with.overflow",
    "smul.with.overflow", "umul.with.overflow",
    "vector.reduce.add", "vector.reduce.mul",
    "vector.reduce.and", "vector.reduce.or", "vector.reduce.xor",
    "vector.reduce.smin", "vector.reduce.smax", "vector.reduce.umin", "vector.reduce.umax",
    "fabs", "copysign", "is.fpclass", "fptosi.sat", "fptoui.sat",
    "vector.reverse", "vector.extract", "vector.insert",
    "expect", "expect.with.probability", "arithmetic.fence", "ssa.copy", "objectsize",
    "annotation", "ptr.annotation", "launder.invariant.group", "strip.invariant.group",
];

/// Intrinsics on floats that the host computes as a GPU does, but for flushing subnormals.
#[rustfmt::skip]
const EXACT: &[&str] = &[
    "floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven", "sqrt", "ldexp", "frexp",
    "minimum", "maximum", "minimumnum", "maximumnum", "modf", "powi",
    "lround", "llround", "lrint", "llrint",
    "vector.reduce.fadd", "vector.reduce.fmul", "vector.reduce.fmin", "vector.reduce.fmax",
    "vector.reduce.fminimum", "vector.reduce.fmaximum",
];

pub(super) enum Treatment {
    /// The call is dropped.
    Hint,
    /// The host runs the call as it is.
    Portable,
    /// The host runs the call, with its operands and result flushed if the kernel flushes.
    Exact,
    /// The host runs other instructions in its place.
    Rewritten(Rewrite),
    /// A model of what the back end builds from approximate instructions.
    Expanded(Operation),
    /// The call of a hook, with the same operands.
    Hook(*const ()),
    /// The result is in the work-item's register at this offset.
    Register(usize),
    /// A model of the hardware.
    Modelled(Operation),
}

/// The intrinsics on floats that the host would compute differently.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rewrite {
    Fma,
    MulAdd,
    Min,
    Max,
    Canonicalize,
}

/// `name` is what follows `llvm.`, and `result` is the type of the result's lanes.
pub(super) fn treatment(name: &str, result: Scalar, care: Care, gpu: Gpu) -> Option<Treatment> {
    let base = operations::base(name);
    if let Some(operation) = operations::expansion(base, result, care, gpu) {
        return Some(Treatment::Expanded(operation));
    }
    if let Some(offset) = operations::register(name) {
        return Some(Treatment::Register(offset));
    }
    Some(match base {
        _ if HINTS.contains(&base) => Treatment::Hint,
        _ if PORTABLE.contains(&base) => Treatment::Portable,
        _ if EXACT.contains(&base) => Treatment::Exact,
        "stacksave" => Treatment::Hook(hooks::reserved as _),
        "stackrestore" => Treatment::Hook(hooks::release as _),
        "fma" => Treatment::Rewritten(Rewrite::Fma),
        "fmuladd" => Treatment::Rewritten(Rewrite::MulAdd),
        "minnum" => Treatment::Rewritten(Rewrite::Min),
        "maxnum" => Treatment::Rewritten(Rewrite::Max),
        "canonicalize" if result != Scalar::Other => Treatment::Rewritten(Rewrite::Canonicalize),
        _ => Treatment::Modelled(operations::find(name)?),
    })
}

/// What follows `llvm.` in the name of `function`, if that is an intrinsic.
pub(super) fn intrinsic_name(function: Function) -> Option<String> {
    let name = function.is_intrinsic().then(|| function.name())?;
    name.strip_prefix("llvm.").map(String::from)
}

pub(super) fn is_hint(function: Function) -> bool {
    intrinsic_name(function).is_some_and(|name| HINTS.contains(&operations::base(&name)))
}

/// Whether `function` is an intrinsic whose calls are not refused.
pub(in crate::sim) fn has_model(function: Function, gpu: Gpu) -> bool {
    let result = function.result().scalar();
    intrinsic_name(function).is_some_and(|name| treatment(&name, result, Care::Full, gpu).is_some())
}
