//! The processor's floating-point mode.
//!
//! The model computes on the application's threads, and needs the default mode. Applications change
//! it: image editors flush subnormals, and tests of conversions choose how to round.

use std::arch::asm;

/// MXCSR with every exception masked, rounding to nearest, and subnormals kept.
const DEFAULT: u32 = 0x1f80;

/// The application's mode, which is set again when this is dropped.
pub struct SavedMode(u32);

impl SavedMode {
    pub fn replace_by_default() -> SavedMode {
        let mut saved = 0u32;
        // SAFETY: this stores to `saved`, and sets the mode that Rust's own code assumes.
        unsafe { asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &mut saved, in(reg) &DEFAULT) };
        SavedMode(saved)
    }
}

impl Drop for SavedMode {
    fn drop(&mut self) {
        // SAFETY: a shim drops it on its way back to C, and computes nothing after that.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &self.0) };
    }
}
