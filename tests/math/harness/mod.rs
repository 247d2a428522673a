//! The table of math functions, and what runs and judges them. `examples/pages` uses it too.
#![allow(dead_code, reason = "the tests and the page generator each use a part")]

mod exact_screen;
pub mod expected;
mod far_angle;
pub mod function;
pub mod inputs;
pub mod kept;
pub mod limits;
mod line;
mod reference;
pub mod rocm;
pub mod rules;
pub mod screen;
pub mod search;
pub mod setup;
pub mod sieve;
pub mod subject;
pub mod table;
pub mod trial;
