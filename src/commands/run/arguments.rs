//! From the words of the command line to a kernel's arguments.

use gcnlib::sim::Memory;
use gcnlib::sim::kernel::{Kernel, Kind, Number, Param};
use gcnlib::{Gpu, Space};

use super::choice::declaration;
use crate::data::bound::Bound;
use crate::data::buffer::Element;
use crate::data::image::{self, Image};
use crate::data::{Lanes, Placed, is_file, sampler};
use crate::number::parse_scalars;
use crate::report::{counted, warn};

/// What a launch passes for a parameter.
pub enum Value {
    Bytes(Vec<u8>),
    /// A pointer to this many bytes of local memory.
    Local(usize),
}

impl From<u64> for Value {
    fn from(address: u64) -> Value {
        Value::Bytes(address.to_le_bytes().into())
    }
}

pub fn bind(
    memory: &mut Memory,
    gpu: Gpu,
    kernel: &Kernel,
    texts: &[String],
) -> Result<(Vec<Value>, Vec<Bound>), String> {
    let params = kernel.params();
    if texts.len() != params.len() {
        return Err(format!(
            "{} takes {}, not {}{}",
            kernel.name(),
            counted(params.len(), "argument"),
            texts.len(),
            table(kernel)
        ));
    }
    let mut binder = Binder {
        memory,
        gpu,
        kernel,
    };
    let bind = |(position, (param, text)): (usize, (&Param, &String))| {
        let text = text.trim_start();
        let (value, placed) = binder.argument(param, text).map_err(|cause| {
            let name = kernel.name();
            format!(
                "argument {position}, {text}: {cause}\n{name} takes{}",
                table(kernel)
            )
        })?;
        let bound = Bound {
            name: param.name().map(String::from),
            source: image::split(text).0.into(),
            placed,
        };
        Ok((value, bound))
    };
    (1..).zip(params.iter().zip(texts)).map(bind).collect()
}

/// A colon, and a line for each parameter with what may be given for it.
fn table(kernel: &Kernel) -> String {
    let declarations: Vec<_> = kernel.params().iter().map(declaration).collect();
    let Some(width) = declarations.iter().map(String::len).max() else {
        return String::new();
    };
    let rows = (1..).zip(declarations).zip(kernel.params());
    let row = |((position, declaration), param): ((usize, String), &Param)| {
        format!("\n {position:2}  {declaration:width$}  {}", wanted(param))
    };
    format!(":{}", String::from_iter(rows.map(row)))
}

fn element(number: Option<Number>, size: Option<usize>) -> Element {
    match (number, size) {
        (Some(number), _) => Element::Number(number),
        (_, Some(size @ 1..)) => Element::Sized(size),
        _ => Element::Unknown,
    }
}

fn wanted(param: &Param) -> String {
    match param.kind() {
        Kind::Number(number) if number.lanes() == 1 => "a number".into(),
        Kind::Number(number) => format!("{} numbers, with commas", number.lanes()),
        Kind::Pointer {
            space: Space::Local,
            ..
        } => "local:BYTES".into(),
        Kind::Pointer {
            element: number,
            element_size,
            ..
        } => {
            format!(
                "zeros:N, or FILE.npy of {}",
                element(number, element_size).wanted()
            )
        }
        Kind::Image(_) | Kind::Texture | Kind::Surface => "FILE.png, FILE.npy or zeros:WxH".into(),
        Kind::Sampler => "words, such as linear,clamp,normalized".into(),
        Kind::Structure => format!("FILE.npy of {} bytes", param.size()),
        _ => "null; run cannot make one".into(),
    }
}

struct Binder<'a> {
    memory: &'a mut Memory,
    gpu: Gpu,
    kernel: &'a Kernel,
}

impl Binder<'_> {
    fn argument(&mut self, param: &Param, text: &str) -> Result<(Value, Option<Placed>), String> {
        let gpu = self.gpu;
        let image = match param.kind() {
            Kind::Image(shape) => image::place(self.memory, gpu, Some(shape), text)?,
            Kind::Surface => image::place(self.memory, gpu, None, text)?,
            Kind::Texture => image::place_texture(self.memory, gpu, text)?,
            Kind::Pointer {
                space,
                element: number,
                element_size,
                ..
            } if space != Space::Local && text != "null" => {
                let placed = element(number, element_size).place(self.memory, space, text)?;
                return Ok((placed.address.into(), Some(placed)));
            }
            _ => return Ok((self.value(param, text)?, None)),
        };
        self.warn_of_other_lanes(text, &image);
        Ok((image.object.into(), Some(image.texels)))
    }

    fn value(&mut self, param: &Param, text: &str) -> Result<Value, String> {
        match param.kind() {
            Kind::Number(number) if is_file(text) => Element::Number(number)
                .value(param.size(), text)
                .map(Value::Bytes),
            Kind::Number(number) => {
                let mut bytes = parse_scalars(number.scalar(), text)?;
                let count = bytes.len() / number.scalar().size();
                if count != number.lanes() {
                    let given = counted(count, "value");
                    return Err(format!(
                        "it has {given}, and {number} has {}",
                        number.lanes()
                    ));
                }
                bytes.resize(param.size(), 0);
                Ok(Value::Bytes(bytes))
            }
            Kind::Structure if is_file(text) => Element::Sized(param.size())
                .value(param.size(), text)
                .map(Value::Bytes),
            Kind::Sampler => {
                let sampler = sampler::parse(&sampler::split(text))?;
                let object = self.memory.sampler(self.gpu, sampler);
                Ok(object.map_err(|error| error.to_string())?.into())
            }
            Kind::Pointer {
                space: Space::Local,
                ..
            } => {
                let bytes = text.strip_prefix("local:").and_then(|it| it.parse().ok());
                bytes
                    .map(Value::Local)
                    .ok_or("it is not local:BYTES".into())
            }
            Kind::Pointer { .. } | Kind::Other if text == "null" => {
                Ok(Value::Bytes(vec![0; param.size()]))
            }
            _ => Err(format!("it is not {}", wanted(param))),
        }
    }

    /// An image that meets the functions of another type gives nonsense, and no fault.
    fn warn_of_other_lanes(&self, text: &str, image: &Image) {
        let functions = [
            (Lanes::Float, "_imagef", "unorm8 or float"),
            (Lanes::Float, "_imageh", "unorm8 or half"),
            (Lanes::Unsigned, "_imageui", "uint8 or uint32"),
            (Lanes::Signed, "_imagei", "int8 or int32"),
        ];
        let is_called = |end: &str| self.kernel.callees().any(|name| name.contains(end));
        let called: Vec<_> = functions.iter().filter(|it| is_called(it.1)).collect();
        let (word, lanes) = image.ty;
        if let Some((_, end, types)) = called
            .first()
            .filter(|_| called.iter().all(|it| it.0 != lanes))
        {
            warn(format_args!(
                "{text} is taken as {word}, which read{end} and write{end} do not suit; \
                 put a type such as {types} after a colon"
            ));
        }
    }
}
