//! Making a module of the GPU's into code that runs in this process.

mod compile;
mod jit;
mod link;
mod machine;
mod reach;
mod runnable;

pub(crate) use compile::compile;
pub(crate) use jit::Jit;
pub(crate) use link::{has_first_value, link_needed, make_plain, variable_size};
pub(crate) use machine::machine;
pub(crate) use reach::functions_that_reach;
pub(crate) use runnable::check_runnable;
