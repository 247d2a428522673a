//! The argument for a global or constant pointer, or for a structure.

use std::path::Path;

use gcnlib::Space;
use gcnlib::sim::Memory;
use gcnlib::sim::kernel::{Member, Number, Scalar};
use npyz::DType;

use super::array::{Array, Form};
use super::file::{self, Content, extents, is_file};
use super::placed::{Axes, Placed};
use super::{dtype, picture, structure};
use crate::number::parse_scalars;

/// What is known of the values that a pointer points to.
#[derive(Clone, Copy)]
pub enum Element<'a> {
    Number(Number),
    Structure { size: usize, members: &'a [Member] },
    Unknown,
}

impl Element<'_> {
    /// What an array of these must be, in NumPy's words.
    pub fn wanted(self) -> String {
        match self {
            Element::Number(number) if number.lanes() == 1 => dtype::name(number.scalar()),
            Element::Number(number) => format!(
                "{} with a last axis of {}",
                dtype::name(number.scalar()),
                number.lanes()
            ),
            Element::Structure { size, .. } => format!("structures of {size} bytes"),
            Element::Unknown => "any type".into(),
        }
    }

    /// Checks that `form` holds such values. Tells whether they lack the fourth lane of a vector
    /// of three.
    fn fit(self, form: &Form) -> Result<bool, String> {
        let refuse = |cure: &str| Err(format!("it is {form}, not {}{cure}", self.wanted()));
        let number = match self {
            Element::Unknown => return Ok(false),
            Element::Structure { size, members } => {
                let is_record = matches!(form.dtype, DType::Record(_));
                if is_record && form.item_size() != size {
                    return refuse("; numpy.dtype(…, align=True) pads as C does");
                }
                if !form.size()?.is_multiple_of(size) {
                    return refuse("");
                }
                return match structure::difference(form, members) {
                    Some(difference) => Err(format!(
                        "it is {form}, but {difference}; give records with the structure's \
                         members in order, or their bytes as view('uint8')"
                    )),
                    None => Ok(false),
                };
            }
            Element::Number(number) => number,
        };
        let wanted = number.scalar();
        if !form
            .scalar
            .is_some_and(|given| dtype::serves(given, wanted))
        {
            return refuse(&format!(
                "; convert it with astype('{}')",
                dtype::name(wanted)
            ));
        }
        let last = form.shape.last().map_or(1, |&last| last as usize);
        let row = last.saturating_mul(form.item_size());
        let unpadded = number.lanes() * number.scalar().size();
        if unpadded == number.size() {
            return if row.is_multiple_of(unpadded) {
                Ok(false)
            } else {
                refuse("")
            };
        }
        match form.shape.last() {
            Some(3) if row == unpadded => Ok(true),
            _ if [row, form.item_size()].contains(&number.size()) => Ok(false),
            _ => refuse(""),
        }
    }

    /// The form of `zeros:EXTENTS[:TYPE]`.
    fn zeros(self, text: &str) -> Result<Form, String> {
        let (size, named) = text.split_once([':', ',']).unwrap_or((text, ""));
        let mut shape = extents(size)?;
        if let Element::Number(number) = self {
            shape.extend((number.lanes() > 1).then_some(number.lanes() as u64));
        }
        if !named.is_empty() {
            let scalar = dtype::named(named);
            let unknown = || format!("'{named}' is no type, such as float32 or uint8");
            return Ok(Form::of(scalar.ok_or_else(unknown)?, shape));
        }
        match self {
            Element::Number(number) => Ok(Form::of(number.scalar(), shape)),
            Element::Structure { size, .. } => Ok(Form::new(dtype::raw(size), shape)),
            Element::Unknown => Err(format!(
                "the type of its elements is not known; add one, as in zeros:{size}:float32"
            )),
        }
    }

    /// The array of a list such as `1,2,3`.
    fn list(self, text: &str) -> Result<Array, String> {
        let Element::Number(number) = self else {
            return Err("it is neither a .npy file nor zeros:N".into());
        };
        let bytes = parse_scalars(number.scalar(), text)?;
        let count = (bytes.len() / number.scalar().size()) as u64;
        let shape = match number.lanes() as u64 {
            lanes if lanes > 1 && count.is_multiple_of(lanes) => vec![count / lanes, lanes],
            _ => vec![count],
        };
        let form = Form::of(number.scalar(), shape);
        Ok(Array { form, bytes })
    }

    fn array(self, text: &str) -> Result<Array, String> {
        if !is_file(text) {
            return self.list(text);
        }
        match (file::read(Path::new(text))?, self) {
            (Content::Picture(picture), Element::Number(number)) if number.lanes() == 4 => {
                picture::to_rgba(&picture)
            }
            // Only the parameter can say that two raw bytes are a bfloat16.
            (Content::Array(mut array), Element::Number(number))
                if number.scalar() == Scalar::BF16
                    && dtype::is_raw(&array.form.dtype)
                    && array.form.item_size() == Scalar::BF16.size() =>
            {
                array.form.scalar = Some(Scalar::BF16);
                Ok(array)
            }
            (Content::Array(array) | Content::Picture(array), _) => Ok(array),
        }
    }

    /// The values that `text` names as they lie in memory, and the form that they were given in.
    fn load(self, text: &str) -> Result<(Array, Form), String> {
        let array = self.array(text)?;
        let given = array.form.clone();
        if !self.fit(&given)? {
            return Ok((array, given));
        }
        let padding = vec![0; given.item_size()];
        let padded = array.map_rows(4, |row, bytes| bytes.extend(row.iter().chain(&padding)))?;
        Ok((padded, given))
    }

    /// Makes the buffer that `text` describes.
    pub fn place(self, memory: &mut Memory, space: Space, text: &str) -> Result<Placed, String> {
        file::refuse_commas_in_size(text)?;
        let axes = match self {
            Element::Number(number) if number.lanes() > 1 => Axes::Vectors,
            _ => Axes::Plain,
        };
        if let Some(rest) = text.strip_prefix("zeros:") {
            // So pages that the kernel does not touch cost nothing.
            let form = self.zeros(rest)?;
            let size = form.size()?;
            let is_padded = self.fit(&form)?;
            let address =
                memory.allocate_zeroed(space, if is_padded { size / 3 * 4 } else { size });
            let address = address.map_err(|error| error.to_string())?;
            return Ok(Placed {
                address,
                form,
                axes,
                is_padded,
            });
        }
        let (array, form) = self.load(text)?;
        let address = memory.allocate(space, &array.bytes);
        Ok(Placed {
            address: address.map_err(|error| error.to_string())?,
            is_padded: array.form.shape != form.shape,
            form,
            axes,
        })
    }

    /// The `size` bytes of one such value.
    pub fn value(self, size: usize, text: &str) -> Result<Vec<u8>, String> {
        let (array, given) = self.load(text)?;
        if array.bytes.len() != size {
            return Err(format!("it is {given}, not one value of {size} bytes"));
        }
        Ok(array.bytes)
    }
}
