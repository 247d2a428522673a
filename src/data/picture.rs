//! PNG files, as arrays of rows, columns and channels.

use std::io::{self, Cursor, Read, Write};

use gcnlib::sim::kernel::Scalar;
use half::f16;
use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};

use super::array::{Array, Form};
use super::placed::Axes;

pub const MAGIC: &[u8] = b"\x89PNG";

/// By their number of channels.
const COLOURS: [ColorType; 4] = [
    ColorType::Grayscale,
    ColorType::GrayscaleAlpha,
    ColorType::Rgb,
    ColorType::Rgba,
];

/// PNG is big-endian.
fn swap_pairs(bytes: &mut [u8]) {
    bytes.chunks_mut(2).for_each(<[u8]>::reverse);
}

/// Gives `uint8` or `uint16`, with 1 to 4 channels. A palette is looked up.
pub fn read(mut file: impl Read) -> Result<Array, String> {
    let mut encoded = Vec::new();
    (file.read_to_end(&mut encoded)).map_err(|error| error.to_string())?;
    let damaged = |error| format!("the PNG cannot be read: {error}");
    let mut decoder = Decoder::new(Cursor::new(encoded));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = reader.info().size();
    let (colour, depth) = reader.output_color_type();
    let is_wide = depth == BitDepth::Sixteen;
    let shape = vec![height.into(), width.into(), colour.samples() as u64];
    let scalar = if is_wide { Scalar::U16 } else { Scalar::U8 };
    let mut array = Array::zeros(Form::of(scalar, shape))?;
    reader.next_frame(&mut array.bytes).map_err(damaged)?;
    if is_wide {
        swap_pairs(&mut array.bytes);
    }
    Ok(array)
}

/// A picture with four channels: grey is repeated, and what has no alpha is opaque.
pub fn to_rgba(picture: &Array) -> Result<Array, String> {
    let size = picture.form.item_size();
    let opaque = &[u8::MAX; 2][..size];
    picture.map_rows(4, |pixel, rgba| {
        let channel = |index: usize| &pixel[index * size..][..size];
        let channels = match pixel.len() / size {
            1 => [channel(0), channel(0), channel(0), opaque],
            2 => [channel(0), channel(0), channel(0), channel(1)],
            3 => [channel(0), channel(1), channel(2), opaque],
            _ => [0, 1, 2, 3].map(channel),
        };
        rgba.extend(channels.into_iter().flatten());
    })
}

/// How an array is written as a picture.
pub struct Encoding {
    size: [u32; 2],
    colour: ColorType,
    scalar: Scalar,
}

impl Encoding {
    pub fn of(form: &Form, axes: Axes) -> Result<Encoding, String> {
        use Scalar::{F16, F32, U8, U16};
        let (height, width, channels) = match (axes, &form.shape[..]) {
            (Axes::Vectors, [_, _]) => {
                return Err(format!(
                    "{form} has the lanes of vectors as its second axis, and so no width; \
                     give the argument as zeros:WxH, or with the shape (height, width, lanes)"
                ));
            }
            (Axes::Image(1), &[width]) => (1, width, 1),
            (Axes::Image(1), &[width, channels]) => (1, width, channels),
            (Axes::Image(3), &[1, height, width]) => (height, width, 1),
            (Axes::Image(3), &[1, height, width, channels]) => (height, width, channels),
            (Axes::Image(3), _) => {
                return Err("a picture has only one layer; save it as .npy".into());
            }
            (_, &[height, width]) => (height, width, 1),
            (_, &[height, width, channels]) => (height, width, channels),
            _ => (0, 0, 0),
        };
        match (form.number(), height, width, channels) {
            (Some(scalar @ (U8 | U16 | F16 | F32)), 1.., 1.., 1..=4) => Ok(Encoding {
                size: [width as u32, height as u32],
                colour: COLOURS[channels as usize - 1],
                scalar,
            }),
            _ => Err(format!(
                "{form} is no picture, which has rows, columns and up to 4 channels of uint8, \
                 uint16, float16 or float32; save it as .npy"
            )),
        }
    }

    /// Floats from 0 to 1 become 8 bits.
    pub fn write(&self, bytes: &[u8], file: impl Write) -> io::Result<()> {
        let level = |x: f32| (x * f32::from(u8::MAX)).round() as u8;
        let values = bytes.chunks(self.scalar.size());
        let mut samples: Vec<u8> = match self.scalar {
            Scalar::F32 => values
                .map(|x| level(bytemuck::pod_read_unaligned(x)))
                .collect(),
            Scalar::F16 => (values.map(bytemuck::pod_read_unaligned::<f16>))
                .map(|x| level(x.into()))
                .collect(),
            _ => bytes.into(),
        };
        let mut encoder = Encoder::new(file, self.size[0], self.size[1]);
        encoder.set_color(self.colour);
        if self.scalar == Scalar::U16 {
            encoder.set_depth(BitDepth::Sixteen);
            swap_pairs(&mut samples);
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&samples)?;
        Ok(writer.finish()?)
    }
}
