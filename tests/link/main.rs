//! Real compilers link real kernels against the library.

mod abi;
mod darktable;
mod differences;
mod files;
mod gpus;
mod header;
mod kernels;
mod no_images;
mod poison;
mod printf;
mod sanitizer;
mod software_images;
#[path = "../support/mod.rs"]
mod support;
mod sweep;

use support::findings::assert_none;
