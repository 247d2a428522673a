//! OpenCL C's builtins other than math, integers, conversions, images and group functions.

mod address_spaces;
mod async_copies;
mod atomics;
mod common;
mod compiling;
mod darktable;
mod geometric;
mod media;
mod numbers;
mod pipes;
mod printf;
mod relational;
mod suite;
#[path = "../support/mod.rs"]
mod support;
mod vectors_in_memory;
