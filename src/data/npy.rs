//! NumPy's `.npy` files.

use std::io::{self, Read, Write};

use npyz::{NpyHeader, Order, WriteOptions, WriterBuilder};

use super::array::{Array, Form};
use super::dtype;

pub const MAGIC: &[u8] = b"\x93NUMPY";

const DAMAGED: &str = "its header is damaged, or is not one that numpy.save writes";

/// The header's Python. Before version 3 it is in Latin-1.
fn header_text(file: &mut impl Read) -> io::Result<String> {
    let mut start = [0; MAGIC.len() + 2];
    file.read_exact(&mut start)?;
    let version = start[MAGIC.len()];
    let mut length = [0; 4];
    file.read_exact(&mut length[..if version == 1 { 2 } else { 4 }])?;
    let mut text = Vec::new();
    file.take(u32::from_le_bytes(length).into())
        .read_to_end(&mut text)?;
    match version {
        1 | 2 => Ok(text.into_iter().map(char::from).collect()),
        3 => String::from_utf8(text).map_err(io::Error::other),
        _ => Err(io::ErrorKind::InvalidData.into()),
    }
}

/// Drops the `L` that Python 2 puts after a long integer, as in `(2L, 3L)`.
fn without_long_marks(text: &str) -> String {
    let mut plain = String::new();
    let mut quote = None;
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (None, 'L') if plain.ends_with(|it: char| it.is_ascii_digit()) => continue,
            (None, '\'' | '"') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
        plain.push(character);
        if character == '\\' {
            plain.extend(characters.next());
        }
    }
    plain
}

/// npyz reads only UTF-8 and Python 3, so it is given the header as version 3 would have it.
fn header(file: &mut impl Read) -> Result<NpyHeader, &'static str> {
    let text = without_long_marks(&header_text(file).or(Err(DAMAGED))?);
    let length = (text.len() as u32).to_le_bytes();
    let modern = [MAGIC, &[3, 0], &length, text.as_bytes()].concat();
    NpyHeader::from_reader(&modern[..]).map_err(|error| {
        // So it is with pyopencl's vector types.
        if error.to_string().contains("a string for id") {
            "its fields have titles, which cannot be read; save a view of it as plain numbers"
        } else {
            DAMAGED
        }
    })
}

pub fn read(mut file: impl Read) -> Result<Array, String> {
    let header = header(&mut file)?;
    if header.uses_pickled_array() {
        return Err("it holds Python objects; save an array of numbers".into());
    }
    let stored = header.dtype();
    let form = Form::new(dtype::little_endian(&stored), header.shape().into());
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
