//! What clang decides for each kernel, and tells the library through the `__oclc_*` constants.
//!
//! Test these with [`branch`], never with [`select`](super::select): the tests count arms, and a
//! bundle holds only the live one.

use inkwell::attributes::AttributeLoc;
use inkwell::values::CallSiteValue;

use super::constants::Control;
use super::control::{Values, branch};
use super::intrinsic::intrinsic;
use super::ty::BOOL;
use super::val::Val;
use crate::llvm;
use crate::target::{CodeObject, Feature, GpuSet, Settled, Target, WaveSize};

fn setting(settled: impl FnOnce(Target) -> bool, test: impl FnOnce() -> Val) -> Val {
    match llvm::with(|s| s.settled) {
        Settled::Everything(target) => BOOL.lit(settled(target)),
        _ => test(),
    }
}

/// Whether the kernel's GPU has a capability. For instructions that only some GPUs have, use
/// [`tuned_for`].
pub(crate) fn gpu_has(capability: impl Into<GpuSet>) -> Val {
    let gpus: GpuSet = capability.into();
    if let Some(gpu) = llvm::with(|s| s.settled.gpu()) {
        llvm::with(|s| s.uses.borrow_mut().consulted.push(gpus));
        return BOOL.lit(gpus.contains(gpu));
    }
    let version = Control::IsaVersion.load();
    let within = gpus
        .isa_versions()
        .into_iter()
        .map(|range| match range.into_inner() {
            (first, u32::MAX) => version.ge(first),
            (first, last) => (version - first).le(last - first),
        });
    within
        .reduce(|a, b| a | b)
        .unwrap_or_else(|| BOOL.lit(false))
}

/// Runs `fast` on GPUs that have `feature` and `portable` on the others. Only `fast` may use the
/// feature.
///
/// It suits a formula that pays only there, such as one of `fma`s under [`Feature::FastFma`].
///
/// At -O0 nothing folds the test of the GPU, and the back end would meet instructions that the GPU
/// lacks. So there every GPU runs `portable`: `llvm.is.constant` is false, and LLVM deletes the
/// other arm before it selects instructions. So `fast` should not call a function of the library:
/// clang 19 crashes at -O0 when the only call to one is deleted.
pub fn tuned<T: Values>(
    feature: Feature,
    fast: impl FnOnce() -> T,
    portable: impl FnOnce() -> T,
) -> T {
    branch(may_use(feature.into()), fast, portable)
}

/// [`tuned`], for any capability. It panics if `fast` calls a function of the library.
#[track_caller]
pub(crate) fn tuned_for<T: Values>(
    capability: impl Into<GpuSet>,
    fast: impl FnOnce() -> T,
    portable: impl FnOnce() -> T,
) -> T {
    let calls = || llvm::with(|s| s.uses.borrow().callees.len());
    let checked_fast = || {
        let calls_before = calls();
        let result = fast();
        assert!(
            calls() == calls_before,
            "a tuned arm calls the library, on which clang 19 crashes at -O0"
        );
        result
    };
    branch(may_use(capability.into()), checked_fast, portable)
}

fn may_use(gpus: GpuSet) -> Val {
    let present = gpu_has(gpus);
    if present.known().is_some() {
        present
    } else {
        Control::IsaVersion.load().is_constant() & present
    }
}

/// Whether waves have 64 lanes, not 32.
pub(crate) fn wave64() -> Val {
    setting(
        |target| target.wave == WaveSize::Wave64,
        || Control::Wave64.load().ne(0),
    )
}

/// Whether the code object version is `version` or later.
pub(crate) fn code_object_since(version: CodeObject) -> Val {
    setting(
        |target| target.code_object >= version,
        || Control::AbiVersion.load().ge(version.abi_version()),
    )
}

/// Whether the kernel has promised that no argument or result is infinite or NaN.
pub(crate) fn finite_only() -> Val {
    setting(
        |target| target.finite_only,
        || Control::FiniteOnly.load().ne(0),
    )
}

/// [`finite_only`], for `ockl.bc`. MLIR defines the constant only along with `ocml.bc`. Where it is
/// undefined, and at -O0, this is false and the read goes away.
pub(crate) fn known_finite_only() -> Val {
    setting(
        |target| target.finite_only,
        || {
            let flag = Control::FiniteOnly.load();
            flag.is_constant() & flag.ne(0)
        },
    )
}

/// Whether the kernel has asked for speed before the last bits.
pub(crate) fn unsafe_math() -> Val {
    setting(
        |target| target.unsafe_math,
        || Control::UnsafeMath.load().ne(0),
    )
}

impl Val {
    /// Whether the kernel's optimiser knows this value. False at -O0.
    pub(crate) fn is_constant(self) -> Val {
        intrinsic("llvm.is.constant", &[self.ty], BOOL, &[self])
    }

    /// Makes LLVM's inliner count the call that has just made this value as `cost`, if it finds the
    /// call reachable.
    pub(crate) fn with_inline_cost(self, cost: i32) -> Val {
        llvm::with(|s| {
            let call = self.instruction(s).map(CallSiteValue::try_from);
            let call = call.and_then(Result::ok).expect("a call made the value");
            let attribute = s
                .context
                .create_string_attribute("call-inline-cost", &cost.to_string());
            call.add_attribute(AttributeLoc::Function, attribute);
        });
        self
    }
}
