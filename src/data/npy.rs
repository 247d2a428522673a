//! NumPy's `.npy` files.

use std::io::{self, Read, Write};

use npyz::{NpyHeader, Order, WriteOptions, WriterBuilder};

use super::array::{Array, Form};
use super::dtype;

pub const MAGIC: &[u8] = b"\x93NUMPY";

pub fn read(mut file: impl Read) -> Result<Array, String> {
    let header = NpyHeader::from_reader(&mut file).map_err(|error| match error.to_string() {
        // So it is with pyopencl's vector types.
        cause if cause.contains("a string for id") => {
            "its fields have titles, which cannot be read; save a view of it as plain numbers"
                .into()
        }
        cause => format!("its header cannot be read: {cause}"),
    })?;
    if header.uses_pickled_array() {
        return Err("it holds Python objects; save an array of numbers".into());
    }
    let stored = header.dtype();
    let form = Form {
        dtype: dtype::little_endian(&stored),
        shape: header.shape().into(),
    };
    let size = form.size()?;
    let mut bytes = Vec::new();
    let read = file.take(size as u64).read_to_end(&mut bytes);
    if read.map_err(|error| error.to_string())? < size {
        return Err(format!(
            "it is cut short: {form} has {size} bytes, and {} are there",
            bytes.len()
        ));
    }
    if stored != form.dtype {
        for item in bytes.chunks_mut(form.item_size().max(1)) {
            dtype::swap_to_little_endian(&stored, item);
        }
    }
    if header.order() == Order::Fortran && size > 0 {
        bytes = in_c_order(&bytes, &header, form.item_size());
    }
    Ok(Array { form, bytes })
}

fn in_c_order(stored: &[u8], header: &NpyHeader, item_size: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(stored.len());
    for index in 0..header.len() {
        let axes = header.shape().iter().zip(header.strides()).rev();
        let (_, place) = axes.fold((index, 0), |(rest, place), (extent, stride)| {
            (rest / extent, place + rest % extent * stride)
        });
        bytes.extend(&stored[place as usize * item_size..][..item_size]);
    }
    bytes
}

pub fn write(array: &Array, file: impl Write) -> io::Result<()> {
    let options = WriteOptions::new_header_only().dtype(array.form.dtype.clone());
    let header = options.shape(&array.form.shape).writer(file);
    header.write_header_only()?.write_all(&array.bytes)
}
