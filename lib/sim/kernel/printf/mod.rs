//! OpenCL's `printf`: kernels append records to a buffer, and the host formats them afterwards.
//!
//! The buffer has two words, the bytes used and the capacity, and then the records. Each is whole
//! words, and of one of two kinds:
//! - Clang's: the number of a format, then the arguments. The module's metadata has the format
//!   and the arguments' sizes, and a string's characters stand in the record.
//! - That of [`lower`]: [`OWN_RECORD`], the number of arguments, and each after its size. The first
//!   is the format, and a string is a pointer.
//!
//! Clang's loses what kernels commonly print. A string of 4, 8 or 12 characters displaces the
//! arguments after it, a string that is chosen at run time becomes `???`, `%F` is not known, and
//! `\\n` cannot be told from `\n`. So a `Compiler` leaves the calls as they are.

mod buffer;
mod format;
mod lower;

pub use buffer::PrintfBuffer;
pub(super) use format::{Format, formats};
pub(super) use lower::lower;

/// The first word of a record that describes itself.
const OWN_RECORD: u32 = u32::MAX;

const WORD: usize = 4;
