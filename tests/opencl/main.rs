//! OpenCL C's builtins other than math, integers, conversions, images and group functions.

mod compiling;
#[path = "../support/mod.rs"]
mod support;
