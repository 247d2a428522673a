//! From the words of the command line to a kernel's arguments.

use gcnlib::Space;
use gcnlib::sim::kernel::{Kernel, Kind, Param};
use gcnlib::sim::{ImageAbi, Memory};

use super::choice::declaration;
use crate::data::bound::Bound;
use crate::data::buffer::Element;
use crate::data::image;
use crate::data::usage::{Role, Usage};
use crate::data::{Placed, is_file, sampler};
use crate::number::parse_scalars;
use crate::report::counted;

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
    abi: ImageAbi,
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
    let mut binder = Binder { memory, abi };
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

/// What the pointer or the structure `param` holds.
fn element(param: &Param) -> Element<'_> {
    let members = param.members();
    match param.kind() {
        Kind::Pointer {
            element: Some(number),
            ..
        } => Element::Number(number),
        Kind::Pointer {
            element_size: Some(size @ 1..),
            ..
        } => Element::Structure { size, members },
        Kind::Structure => Element::Structure {
            size: param.size(),
            members,
        },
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
        Kind::Pointer { .. } => format!("zeros:N, or FILE.npy of {}", element(param).wanted()),
        Kind::Image(_) | Kind::Texture | Kind::Surface => "FILE.png, FILE.npy or zeros:WxH".into(),
        Kind::Sampler => "words, such as linear,clamp,normalized".into(),
        Kind::Structure => format!("FILE.npy of {} bytes", param.size()),
        _ => "null; run cannot make one".into(),
    }
}

struct Binder<'a> {
    memory: &'a mut Memory,
    abi: ImageAbi,
}

impl Binder<'_> {
    fn argument(&mut self, param: &Param, text: &str) -> Result<(Value, Option<Placed>), String> {
        let role = match param.kind() {
            Kind::Image(shape) => Role::Image(shape),
            Kind::Surface => Role::Surface,
            Kind::Texture => Role::Texture,
            Kind::Pointer { space, .. } if space != Space::Local && text != "null" => {
                let placed = element(param).place(self.memory, space, text)?;
                return Ok((placed.address.into(), Some(placed)));
            }
            _ => return Ok((self.value(param, text)?, None)),
        };
        let texels = param.texels();
        let image = image::place(self.memory, self.abi, Usage { role, texels }, text)?;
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
            Kind::Structure if is_file(text) => {
                element(param).value(param.size(), text).map(Value::Bytes)
            }
            Kind::Sampler => {
                let sampler = sampler::parse(&sampler::split(text))?;
                let object = self.abi.sampler(self.memory, sampler);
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
}
