//! Numbers on the command line, in both directions.

mod names;
mod parse;
mod print;
mod scalar;

pub use names::Enumeration;
pub use parse::Number;
pub use print::Notation;
pub use scalar::{parse_scalars, print_scalars};
