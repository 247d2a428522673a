//! Failures, as the application and its user learn of them.

use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use opencl_sys::{CL_OUT_OF_RESOURCES, cl_int};

/// One of OpenCL's error codes, such as `CL_INVALID_VALUE`.
pub type Code = cl_int;

pub type Result<T, E = Code> = std::result::Result<T, E>;

/// Fails with `code` unless the `rule` holds.
pub fn require(rule: bool, code: Code) -> Result<()> {
    if rule { Ok(()) } else { Err(code) }
}

/// Tells the user what a code cannot. Unlike `eprintln!`, it survives a closed standard error.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "gcnlib: {message}");
}

/// Runs `work`. A panic in it is the driver's own fault, and becomes an error.
pub fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(CL_OUT_OF_RESOURCES))
}
