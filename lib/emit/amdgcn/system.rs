//! Clocks, sleep, interrupts and the barrier between work-groups.

use crate::emit::intrinsic::intrinsic;
use crate::emit::ty::{U8, U32, U64, VOID};
use crate::emit::val::Val;
use crate::target::Space;

/// The shader clock, whose rate varies.
pub(crate) fn cycle_counter() -> Val {
    intrinsic("llvm.readcyclecounter", &[], U64, &[])
}

/// The clock of constant rate. Since gfx8.
pub(crate) fn steady_counter() -> Val {
    intrinsic("llvm.readsteadycounter", &[], U64, &[])
}

/// Lets other waves run for about 64 × `periods` cycles. The oldest GPUs take `periods` modulo 8.
pub(crate) fn sleep(periods: u32) {
    intrinsic("llvm.amdgcn.s.sleep", &[], VOID, &[U32.lit(periods)]);
}

/// Waits until the wave's loads and stores of global memory are done. Up to gfx9: later GPUs count
/// stores apart.
pub(crate) fn wait_for_vector_memory() {
    /// `vmcnt(0)`, with the other counters at their greatest.
    const ONLY_VMCNT: u32 = 0xF70;
    intrinsic("llvm.amdgcn.s.waitcnt", &[], VOID, &[U32.lit(ONLY_VMCNT)]);
}

/// Interrupts the host. `event` must be the same in all lanes.
pub(crate) fn interrupt_host(event: Val) {
    intrinsic("llvm.amdgcn.s.sendmsg", &[], VOID, &[U32.lit(1), event]);
}

/// The address that the running function returns to. It is 0 in a kernel.
pub(crate) fn return_address() -> Val {
    let code = U8.ptr(Space::Generic);
    intrinsic("llvm.returnaddress", &[], code, &[U32.lit(0)]).address()
}

/// Ends the kernel with an error.
pub(crate) fn trap() {
    intrinsic("llvm.trap", &[], VOID, &[]);
}

/// Sets up the global wave sync barrier `resource` for `others` + 1 waves.
pub(crate) fn gws_init(others: Val, resource: Val) {
    intrinsic("llvm.amdgcn.ds.gws.init", &[], VOID, &[others, resource]);
}

/// Waits at the global wave sync barrier `resource`, which next time waits for `others` + 1 waves.
pub(crate) fn gws_barrier(others: Val, resource: Val) {
    intrinsic("llvm.amdgcn.ds.gws.barrier", &[], VOID, &[others, resource]);
}
