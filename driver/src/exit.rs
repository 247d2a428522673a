//! Keeping away from LLVM once the exiting process has begun to destroy it.
//!
//! Exit handlers and the destructors of static objects run last first. LLVM registers its own as it
//! is loaded and whenever it first uses a part, so an application's handler can come after them.

use std::ffi::c_int;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use gcnlib::Error;

static IS_LLVM_GONE: AtomicBool = AtomicBool::new(false);

unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> c_int;
}

extern "C" fn give_up_llvm() {
    IS_LLVM_GONE.store(true, Relaxed);
}

/// Runs `work`, which uses LLVM, unless it is too late for that.
pub fn with_llvm<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    if IS_LLVM_GONE.load(Relaxed) {
        let cause =
            "the process is exiting and LLVM has shut down, so nothing more can be compiled";
        return Err(Error::Unsupported(cause.into()));
    }
    let result = work();
    // Each time, so that it runs before any destructor that `work` has registered.
    atexit(give_up_llvm);
    Ok(result)
}
