//! An array, as NumPy has them.

use std::io::{self, Write};

use gcnlib::sim::kernel::Scalar;
use npyz::DType;

use super::dtype;
use crate::number::{Notation, print_scalars};

/// A buffer of the model has less than 4 GiB.
const MOST_BYTES: u64 = u32::MAX as u64;

/// What an array is, apart from its values.
#[derive(Clone, Debug)]
pub struct Form {
    pub dtype: DType,
    pub shape: Vec<u64>,
    /// The one scalar of which its items consist. `dtype` cannot tell a bfloat16 from two bytes.
    pub scalar: Option<Scalar>,
}

impl Form {
    pub fn new(dtype: DType, shape: Vec<u64>) -> Form {
        Form {
            scalar: dtype::scalar(&dtype),
            dtype,
            shape,
        }
    }

    pub fn of(scalar: Scalar, shape: Vec<u64>) -> Form {
        Form {
            dtype: dtype::of(scalar),
            shape,
            scalar: Some(scalar),
        }
    }

    /// Its scalar, if each item is just one.
    pub fn number(&self) -> Option<Scalar> {
        self.scalar.filter(|it| it.size() == self.item_size())
    }

    pub fn item_size(&self) -> usize {
        self.dtype.num_bytes().unwrap_or(0)
    }

    /// The bytes of its values, if a buffer can hold them.
    pub fn size(&self) -> Result<usize, String> {
        let bytes = (self.shape.iter()).fold(self.item_size() as u64, |bytes, &extent| {
            bytes.saturating_mul(extent)
        });
        if bytes > MOST_BYTES {
            return Err(format!(
                "{self} is too large: a buffer of the model has less than 4 GiB"
            ));
        }
        Ok(bytes as usize)
    }
}

/// As in `float32 of shape (3, 4)`.
impl std::fmt::Display for Form {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let name = self
            .number()
            .map_or_else(|| self.dtype.descr(), dtype::name);
        let extents: Vec<_> = self.shape.iter().map(u64::to_string).collect();
        let comma = if extents.len() == 1 { "," } else { "" };
        write!(f, "{name} of shape ({}{comma})", extents.join(", "))
    }
}

pub struct Array {
    pub form: Form,
    /// Little-endian, with the last axis running fastest.
    pub bytes: Vec<u8>,
}

impl Array {
    pub fn zeros(form: Form) -> Result<Array, String> {
        let bytes = bytemuck::try_zeroed_vec(form.size()?)
            .map_err(|()| format!("there is no memory for {form}"))?;
        Ok(Array { form, bytes })
    }

    /// Gives the last axis a new length. `change` appends the new row for an old one.
    pub fn map_rows(
        &self,
        length: u64,
        change: impl Fn(&[u8], &mut Vec<u8>),
    ) -> Result<Array, String> {
        let mut form = self.form.clone();
        let old = form.shape.pop().unwrap_or(1) as usize * form.item_size();
        form.shape.push(length);
        let mut bytes = Vec::with_capacity(form.size()?);
        for row in self.bytes.chunks(old.max(1)) {
            change(row, &mut bytes);
        }
        Ok(Array { form, bytes })
    }

    /// Prints the last axis with commas. The axis before it has a line for each index, or spaces if
    /// there are more axes. A structure is printed as its bytes.
    pub fn print(&self, notation: Notation, out: &mut impl Write) -> io::Result<()> {
        if self.bytes.is_empty() {
            return Ok(());
        }
        let item = self.form.item_size();
        let (scalar, notation) = match self.form.scalar {
            Some(scalar) => (scalar, notation),
            None => (Scalar::U8, Notation::Hexadecimal),
        };
        let mut shape: Vec<_> = self.form.shape.iter().map(|&it| it as usize).collect();
        if item != scalar.size() {
            shape.push(item / scalar.size());
        }
        let (words, values) = match shape[..] {
            [_, .., words, values] => (words, values),
            _ => (1, shape.last().copied().unwrap_or(1)),
        };
        let word = values * scalar.size();
        for line in self.bytes.chunks(word * words) {
            let print = |word| print_scalars(scalar, word, notation);
            writeln!(
                out,
                "{}",
                Vec::from_iter(line.chunks(word).map(print)).join(" ")
            )?;
        }
        Ok(())
    }
}
