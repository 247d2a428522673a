//! OpenCL C's builtins other than math, integers, conversions, images and group functions.

mod address_spaces;
mod async_copies;
mod atomics;
mod bits;
mod clocks;
mod common;
mod compiling;
mod darktable;
mod darktable_images;
mod dots;
mod float_atomics;
mod geometric;
mod media;
mod outcome;
mod pipes;
mod printf;
mod relational;
mod rocm;
mod suite;
#[path = "../support/mod.rs"]
mod support;
mod values;
mod vectors_in_memory;
