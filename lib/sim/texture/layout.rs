//! Where each generation keeps the fields of its image, buffer and sampler descriptors.

use super::format::ones;
use crate::target::Gpu;

/// A run of bits, which may go on into the next dword.
#[derive(Clone, Copy)]
pub(super) struct Field {
    dword: usize,
    shift: u32,
    width: u32,
}

/// Bits `high` to `low` of a dword.
const fn bits(dword: usize, high: u32, low: u32) -> Field {
    Field {
        dword,
        shift: low,
        width: high - low + 1,
    }
}

impl Field {
    pub fn most(self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    pub fn get_wide(self, dwords: &[u32]) -> u64 {
        let next = if self.shift + self.width > 32 {
            dwords[self.dword + 1]
        } else {
            0
        };
        (u64::from(next) << 32 | u64::from(dwords[self.dword])) >> self.shift & self.most()
    }

    pub fn get(self, dwords: &[u32]) -> u32 {
        self.get_wide(dwords) as u32
    }

    pub fn set(self, dwords: &mut [u32], value: impl Into<u64>) {
        let mask = self.most() << self.shift;
        let value = (value.into() & self.most()) << self.shift;
        for (dword, shift) in dwords[self.dword..].iter_mut().zip([0, 32]) {
            *dword = *dword & !(mask >> shift) as u32 | (value >> shift) as u32;
        }
    }
}

/// The fields of an image descriptor that have moved. Sizes are those of level 0, less one.
pub(super) struct ImageFields {
    pub format: Field,
    pub swizzle: Field,
    pub width: Field,
    pub height: Field,
    pub depth: Field,
    pub first_layer: Field,
    pub last_layer: Field,
    pub first_level: Field,
    pub last_level: Field,
}

impl ImageFields {
    /// In units of 256 bytes.
    pub const ADDRESS: Field = bits(0, 39, 0);
    pub const TYPE: Field = bits(3, 31, 28);
    /// The model's own: how many layers a level has in memory. Hardware finds compression data
    /// through this dword.
    pub const STORED_LAYERS: Field = bits(7, 31, 0);

    pub fn of(gpu: Gpu) -> ImageFields {
        const GFX6: ImageFields = ImageFields {
            format: bits(1, 29, 20),
            swizzle: bits(3, 11, 0),
            width: bits(2, 13, 0),
            height: bits(2, 27, 14),
            depth: bits(4, 12, 0),
            first_layer: bits(5, 12, 0),
            last_layer: bits(5, 25, 13),
            first_level: bits(3, 15, 12),
            last_level: bits(3, 19, 16),
        };
        const GFX9: ImageFields = ImageFields {
            last_layer: bits(4, 12, 0),
            ..GFX6
        };
        const GFX10: ImageFields = ImageFields {
            format: bits(1, 28, 20),
            width: bits(1, 43, 30),
            first_layer: bits(4, 28, 16),
            ..GFX9
        };
        const GFX12: ImageFields = ImageFields {
            format: bits(1, 24, 17),
            width: bits(1, 45, 30),
            height: bits(2, 29, 14),
            depth: bits(4, 13, 0),
            first_layer: bits(4, 29, 16),
            last_layer: bits(4, 13, 0),
            first_level: bits(1, 29, 25),
            last_level: bits(3, 19, 15),
            ..GFX10
        };
        match gpu.generation() {
            ..=8 => GFX6,
            9 => GFX9,
            10 => GFX10,
            11 => ImageFields {
                format: bits(1, 27, 20),
                ..GFX10
            },
            12 => GFX12,
            // No source names the first layer of gfx13. It is taken to stay where it was.
            _ => ImageFields {
                format: bits(1, 23, 15),
                swizzle: bits(3, 13, 2),
                width: bits(2, 15, 0),
                height: bits(2, 31, 16),
                first_level: bits(1, 28, 24),
                ..GFX12
            },
        }
    }
}

pub(super) mod buffer {
    use super::{Field, Gpu, bits, ones};

    pub const ADDRESS: Field = bits(0, 47, 0);
    const NUMBER_FORMAT: Field = bits(3, 14, 12);
    const DATA_FORMAT: Field = bits(3, 18, 15);

    /// gfx13 has a descriptor of five dwords.
    fn is_long(gpu: Gpu) -> bool {
        gpu.generation() >= 13
    }

    pub fn stride(gpu: Gpu) -> Field {
        if is_long(gpu) {
            bits(3, 25, 12)
        } else {
            bits(1, 29, 16)
        }
    }

    /// The count of records. Of gfx13's 45 bits, the low 32.
    pub fn records(gpu: Gpu) -> Field {
        if is_long(gpu) {
            bits(1, 56, 25)
        } else {
            bits(2, 31, 0)
        }
    }

    pub fn swizzle(gpu: Gpu) -> Field {
        bits(if is_long(gpu) { 4 } else { 3 }, 11, 0)
    }

    /// Whether [`records`] is in bytes, whatever the stride.
    pub fn counts_bytes(gpu: Gpu) -> bool {
        gpu.generation() == 8 || is_long(gpu)
    }

    /// `None` up to gfx9, where the format has two fields.
    fn format_field(gpu: Gpu) -> Option<Field> {
        match gpu.generation() {
            ..=9 => None,
            10 => Some(bits(3, 18, 12)),
            11 | 12 => Some(bits(3, 17, 12)),
            _ => Some(bits(4, 18, 12)),
        }
    }

    /// The format's code, as an image descriptor would have it.
    pub fn format(gpu: Gpu, dwords: &[u32]) -> u32 {
        format_field(gpu).map_or_else(
            || DATA_FORMAT.get(dwords) | NUMBER_FORMAT.get(dwords) << 6,
            |it| it.get(dwords),
        )
    }

    pub fn set_format(gpu: Gpu, dwords: &mut [u32], code: u32) {
        if let Some(field) = format_field(gpu) {
            field.set(dwords, code);
        } else {
            DATA_FORMAT.set(dwords, code & ones(6));
            NUMBER_FORMAT.set(dwords, code >> 6);
        }
    }
}

pub(super) mod sampler {
    use super::{Field, Gpu, bits};

    pub const ADDRESS_MODES: [Field; 3] = [bits(0, 2, 0), bits(0, 5, 3), bits(0, 8, 6)];
    pub const UNNORMALIZED: Field = bits(0, 15, 15);
    pub const TRUNCATE: Field = bits(0, 27, 27);
    pub const SEPARATE_FACES: Field = bits(0, 28, 28);
    pub const MAG_FILTER: Field = bits(2, 21, 20);
    pub const MIN_FILTER: Field = bits(2, 23, 22);
    pub const Z_FILTER: Field = bits(2, 25, 24);
    pub const MIP_FILTER: Field = bits(2, 27, 26);
    pub const BORDER: Field = bits(3, 31, 30);
    /// [`lod_limits`] before gfx12, and in software.
    pub const NARROW_LOD_LIMITS: [Field; 2] = [bits(1, 11, 0), bits(1, 23, 12)];

    /// The least and the greatest level of detail, each with 8 fraction bits.
    pub fn lod_limits(gpu: Gpu) -> [Field; 2] {
        if gpu.generation() >= 12 {
            [bits(1, 12, 0), bits(1, 25, 13)]
        } else {
            NARROW_LOD_LIMITS
        }
    }
}
