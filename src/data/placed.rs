//! An array in the model's memory.

use gcnlib::sim::Memory;

use super::array::{Array, Form};

/// What the axes of an array mean.
#[derive(Clone, Copy)]
pub enum Axes {
    /// Whatever the user likes.
    Plain,
    /// The last one runs over the lanes of vectors.
    Vectors,
    /// So many are an image's. One more holds its channels.
    Image(usize),
}

/// Where an array went, and how it comes back.
pub struct Placed {
    pub address: u64,
    /// As the user gave it.
    pub form: Form,
    pub axes: Axes,
    /// Whether its last axis has 3 values, and 4 in memory.
    pub is_padded: bool,
}

impl Placed {
    pub fn fetch(&self, memory: &Memory) -> Result<Array, String> {
        let mut stored = self.form.clone();
        if self.is_padded {
            *stored.shape.last_mut().expect("it has the padded axis") = 4;
        }
        let bytes = memory.bytes(self.address, stored.size()?);
        let array = Array {
            bytes: bytes.map_err(|error| error.to_string())?.into(),
            form: stored,
        };
        if !self.is_padded {
            return Ok(array);
        }
        array.map_rows(3, |row, bytes| bytes.extend(&row[..row.len() / 4 * 3]))
    }
}
