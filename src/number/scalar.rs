//! The numbers of a kernel's parameters, whose types are the model's.

use gcnlib::emit::{BOOL, F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
use gcnlib::sim::kernel::Scalar;
use half::bf16;

use super::parse::Number;
use super::print::Notation;

/// The type in which `scalar` is read and printed. The library has no `__bf16`, so that is a `float`.
fn as_text(scalar: Scalar) -> Number {
    Number(match scalar {
        Scalar::Bool => BOOL,
        Scalar::I8 => I8,
        Scalar::U8 => U8,
        Scalar::I16 => I16,
        Scalar::U16 => U16,
        Scalar::I32 => I32,
        Scalar::U32 => U32,
        Scalar::I64 => I64,
        Scalar::U64 => U64,
        Scalar::F16 => F16,
        Scalar::F64 => F64,
        _ => F32,
    })
}

/// The bytes of a list such as `1,2,3`.
pub fn parse_scalars(scalar: Scalar, list: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    for text in list.split(',') {
        let value = as_text(scalar).argument(text.trim())?;
        match scalar {
            Scalar::BF16 => {
                bytes.extend(bf16::from_f32(bytemuck::pod_read_unaligned(&value)).to_le_bytes());
            }
            _ => bytes.extend(value),
        }
    }
    Ok(bytes)
}

/// The values in `bytes`, with commas between them.
pub fn print_scalars(scalar: Scalar, bytes: &[u8], notation: Notation) -> String {
    if scalar != Scalar::BF16 {
        return as_text(scalar).print(bytes, notation);
    }
    let values: Vec<bf16> = bytemuck::pod_collect_to_vec(bytes);
    let widened: Vec<f32> = values.into_iter().map(f32::from).collect();
    as_text(scalar).print(bytemuck::cast_slice(&widened), notation)
}
