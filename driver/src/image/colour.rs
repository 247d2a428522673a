//! The texel that stands for the colour of `clEnqueueFillImage`.

use half::f16;
use opencl_sys::CL_DEPTH;

use super::format::{Format, Number};

impl Format {
    /// The words of a colour: four floats or integers, or one float for a depth.
    pub fn colour_words(&self) -> usize {
        if self.order.code == CL_DEPTH { 1 } else { 4 }
    }

    /// Converts as `write_image` does.
    pub fn texel(&self, colour: &[u32]) -> Vec<u8> {
        let bytes = self.channel.bytes;
        let words = match self.channel.number {
            Number::Packed(widths) => {
                let fields = widths.iter().zip(colour);
                vec![fields.fold(0, |word, (&bits, &value)| {
                    word << bits | unorm(f32::from_bits(value), bits)
                })]
            }
            _ => {
                let indices = self.order.channels.chars().filter_map(|it| "rgba".find(it));
                let channel = |index| self.channel(colour[index], index == ALPHA);
                indices.map(channel).collect()
            }
        };
        let low_bytes = |word: u32| word.to_le_bytes().into_iter().take(bytes);
        words.into_iter().flat_map(low_bytes).collect()
    }

    fn channel(&self, word: u32, is_alpha: bool) -> u32 {
        let bits = self.channel.bytes as u32 * u8::BITS;
        let float = f32::from_bits(word);
        let largest_signed = ones(bits - 1) as i32;
        match self.channel.number {
            Number::Unorm if self.is_srgb() && !is_alpha => unorm(srgb(float), bits),
            Number::Unorm | Number::Packed(_) => unorm(float, bits),
            Number::Snorm => {
                let scaled = float.clamp(-1.0, 1.0) * largest_signed as f32;
                scaled.round_ties_even() as i32 as u32
            }
            Number::Unsigned => word.min(ones(bits)),
            Number::Signed => (word as i32).clamp(!largest_signed, largest_signed) as u32,
            Number::Float if bits == 16 => f16::from_f32(float).to_bits().into(),
            Number::Float => word,
        }
    }
}

const ALPHA: usize = 3;

fn ones(bits: u32) -> u32 {
    u32::MAX >> (u32::BITS - bits)
}

fn unorm(value: f32, bits: u32) -> u32 {
    (value.clamp(0.0, 1.0) * ones(bits) as f32).round_ties_even() as u32
}

/// The transfer function of sRGB.
fn srgb(linear: f32) -> f32 {
    if linear < 0.0031308 {
        12.92 * linear
    } else {
        1.055 * linear.powf(1.0 / 2.4) - 0.055
    }
}
