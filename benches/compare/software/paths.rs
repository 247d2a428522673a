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
    /// Whether the library reads it without a call.
    pub is_inline: bool,
}

#[rustfmt::skip]
pub const FORMATS: [Format; 4] = [
    Format { name: "RGBA8", bytes: 4, channel_type: 2, channel_order: 8, is_inline: true },
    Format { name: "R32F", bytes: 4, channel_type: 15, channel_order: 1, is_inline: true },
    Format { name: "RGBA32F", bytes: 16, channel_type: 15, channel_order: 8, is_inline: true },
    Format { name: "RGBA16F", bytes: 8, channel_type: 14, channel_order: 8, is_inline: false },
];

#[derive(Clone, Copy, Debug)]
pub struct Filter {
    /// The kernel that has it in a constant sampler.
    pub name: &'static str,
    pub is_linear: bool,
}

#[rustfmt::skip]
pub const FILTERS: [Filter; 2] = [
    Filter { name: "nearest", is_linear: false },
    Filter { name: "bilinear", is_linear: true },
];

/// How a kernel comes by its sampler.
#[derive(Clone, Copy, Debug)]
pub enum Sampler {
    Constant,
    /// As an argument. So does every HIP kernel.
    Given,
}

/// A read at unnormalized coordinates, which are clamped to the edge.
#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub format: Format,
    pub filter: Filter,
    pub sampler: Sampler,
}

/// What clang 22 makes of `source` at -O2, with the bitcode files in `library`.
pub fn compile(source: &str, target: &Target, library: &FilePath) -> String {
    let flags = ["-O2", "-S", "-cl-std=CL2.0", &library_flag(library)];
    Clang::debian(22)
        .compile(target, source, &flags)
        .ok()
        .text()
}

/// Each block is an address and the words that start there.
fn memory(blocks: &[(u64, &[u32])]) -> Words {
    let mut memory = Words::new();
    for &(start, words) in blocks {
        memory.extend((start..).step_by(4).zip(words.iter().copied()));
    }
    memory
}

impl Read {
    pub fn all(sampler: Sampler) -> impl Iterator<Item = Read> {
        let with = move |filter| {
            FORMATS.map(|format| Read {
                format,
                filter,
                sampler,
            })
        };
        FILTERS.into_iter().flat_map(with)
    }

    pub fn librarys_kernel(self) -> &'static str {
        match self.sampler {
            Sampler::Constant => self.filter.name,
            Sampler::Given => "any_sampler",
        }
    }

    pub fn kernel_by_hand(self) -> String {
        format!("{}_{}", self.librarys_kernel(), self.format.name)
    }

    /// With an image of 640 by 480 texels.
    pub fn librarys_path(self, listing: &str) -> Path<'_> {
        const IMAGE: u32 = 0x2000;
        const SAMPLER: u32 = 0x3000;
        const ONE_LEVEL_OF_VERSION_1: u32 = 1 << 16 | 1;
        const UNNORMALIZED_TO_EDGE: u32 = 1 << 15 | 0o222;
        const ALL_LEVELS: u32 = 0xFFF << 12;
        const LINEAR: u32 = 1 << 20 | 1 << 22;
        let format = self.format;
        let pitch = 640 * format.bytes;
        #[rustfmt::skip]
        let image = [
            0x10_0000, 0, pitch, format.bytes, 480, 1, 480 * pitch, 0,
            format.channel_type, format.channel_order, 640, ONE_LEVEL_OF_VERSION_1,
        ];
        let filter = if self.filter.is_linear { LINEAR } else { 0 };
        let memory = memory(&[
            (ARGUMENTS + 16, &[IMAGE, 0, SAMPLER, 0]),
            (IMAGE.into(), &image),
            (
                SAMPLER.into(),
                &[UNNORMALIZED_TO_EDGE, ALL_LEVELS, filter, 0],
            ),
        ]);
        trace::follow(listing, self.librarys_kernel(), &memory)
    }

    pub fn path_by_hand(self, listing: &str) -> Path<'_> {
        // The arguments from `mode` on.
        let sampler = [0, 0, 0, self.filter.is_linear.into()];
        let memory = memory(&[(ARGUMENTS + 40, &sampler)]);
        trace::follow(listing, &self.kernel_by_hand(), &memory)
    }
}
