//! The kernels that read a software image, and their paths for one format and one sampler.

use std::path::Path as FilePath;

use gcnlib::Target;

use super::trace::{self, ARGUMENTS, Path, Words};
use crate::support::clang::{Clang, library_flag};

pub const SOURCE: &str = include_str!("kernels.cl");

/// One GPU of each instruction set that has no texture unit.
pub const GPUS: [&str; 2] = ["gfx942", "gfx1250"];

#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// The ending of the kernels that are written for it.
    pub name: &'static str,
    pub bytes: u32,
    /// HSA's codes.
    pub channel_type: u32,
    pub channel_order: u32,
}

#[rustfmt::skip]
pub const FORMATS: [Format; 3] = [
    Format { name: "RGBA8", bytes: 4, channel_type: 2, channel_order: 8 },
    Format { name: "R32F", bytes: 4, channel_type: 15, channel_order: 1 },
    Format { name: "RGBA32F", bytes: 16, channel_type: 15, channel_order: 8 },
];

#[derive(Clone, Copy, Debug)]
pub struct Filter {
    /// The kernel that has it in a constant sampler.
    pub name: &'static str,
    /// The sampler that a host makes for it.
    sampler: [u32; 4],
}

/// Unnormalized coordinates, clamped to the edge on three axes.
const EDGE: u32 = 1 << 15 | 0o222;
const ALL_LEVELS: u32 = 0xFFF << 12;
const LINEAR: u32 = 1 << 20 | 1 << 22;

#[rustfmt::skip]
pub const FILTERS: [Filter; 2] = [
    Filter { name: "nearest", sampler: [EDGE, ALL_LEVELS, 0, 0] },
    Filter { name: "bilinear", sampler: [EDGE, ALL_LEVELS, LINEAR, 0] },
];

/// What clang 22 makes of `source` at -O2, with the bitcode files in `library`.
pub fn compile(source: &str, target: &Target, library: &FilePath) -> String {
    let flags = ["-O2", "-S", "-cl-std=CL2.0", &library_flag(library)];
    Clang::debian(22)
        .compile(target, source, &flags)
        .ok()
        .text()
}

/// An image of 640 by 480 texels and a sampler, as a kernel's third and fourth arguments.
fn memory(format: Format, filter: Filter) -> Words {
    const IMAGE: u32 = 0x2000;
    const SAMPLER: u32 = 0x3000;
    const ONE_LEVEL_OF_VERSION_1: u32 = 1 << 16 | 1;
    let pitch = 640 * format.bytes;
    #[rustfmt::skip]
    let image = [
        0x10_0000, 0, pitch, format.bytes, 480, 1, 480 * pitch, 0,
        format.channel_type, format.channel_order, 640, ONE_LEVEL_OF_VERSION_1,
    ];
    let blocks: [(u64, &[u32]); 3] = [
        (ARGUMENTS + 16, &[IMAGE, 0, SAMPLER, 0]),
        (IMAGE.into(), &image),
        (SAMPLER.into(), &filter.sampler),
    ];
    let placed = blocks.map(|(start, words)| (start..).step_by(4).zip(words.iter().copied()));
    placed.into_iter().flatten().collect()
}

/// The path of the kernel whose sampler is a constant.
pub fn with_constant_sampler(listing: &str, format: Format, filter: Filter) -> Path<'_> {
    trace::follow(listing, filter.name, &memory(format, filter))
}

/// The path of the kernel that is given its sampler, as every HIP kernel is.
pub fn with_given_sampler(listing: &str, format: Format, filter: Filter) -> Path<'_> {
    trace::follow(listing, "any_sampler", &memory(format, filter))
}

pub fn by_hand(listing: &str, format: Format, filter: Filter) -> Path<'_> {
    let kernel = format!("{}_{}", filter.name, format.name);
    trace::follow(listing, &kernel, &Words::new())
}
