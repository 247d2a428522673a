//! Arrays and pictures, made without the command's code.

use std::io::Cursor;

use bytemuck::Pod;
use png::{BitDepth, ColorType, Decoder, Encoder};

use crate::sandbox::Sandbox;

/// A sandbox that has `source` as `k.cl`.
pub fn with_kernel(source: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let half = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable";
    sandbox.write("k.cl", format!("{half}\n{source}"));
    sandbox
}

/// A file as `numpy.save` writes it. `descr` and `shape` are Python.
pub fn npy<T: Pod>(descr: &str, shape: &str, values: &[T]) -> Vec<u8> {
    npy_in_order("False", descr, shape, values)
}

pub fn npy_in_order<T: Pod>(is_fortran: &str, descr: &str, shape: &str, values: &[T]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {is_fortran}, 'shape': {shape}, }}");
    let header = format!("{header:181}\n");
    let length = (header.len() as u16).to_le_bytes();
    let parts = [
        b"\x93NUMPY\x01\x00",
        &length[..],
        header.as_bytes(),
        bytemuck::cast_slice(values),
    ];
    parts.concat()
}

/// The type, the shape and the values in the file `name`.
pub fn load<T: Pod>(sandbox: &Sandbox, name: &str) -> (String, Vec<u64>, Vec<T>) {
    let file = sandbox.read(name);
    let mut rest = &file[..];
    let header = npyz::NpyHeader::from_reader(&mut rest).unwrap();
    assert_eq!(header.order(), npyz::Order::C);
    (
        header.dtype().descr(),
        header.shape().into(),
        bytemuck::pod_collect_to_vec(rest),
    )
}

/// A picture of one row. An indexed one has red and a half-transparent blue.
pub fn png(width: u32, colour: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[255, 0, 0, 0, 0, 255]);
        encoder.set_trns(&[255, 128]);
    }
    encoder
        .write_header()
        .unwrap()
        .write_image_data(row)
        .unwrap();
    file
}

pub fn decode(file: &[u8]) -> (ColorType, BitDepth, Vec<u8>) {
    let mut reader = Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut samples).unwrap();
    (frame.color_type, frame.bit_depth, samples)
}

/// Runs `gcnlib run ARGUMENTS`, which must print `expected` and no warning.
#[track_caller]
pub fn assert_prints(sandbox: &Sandbox, arguments: &str, expected: &str) {
    let finished = sandbox.ok(&format!("gcnlib run {arguments}"));
    assert_eq!(
        (&*finished.text(), &*finished.stderr),
        (expected, ""),
        "{arguments}"
    );
}
