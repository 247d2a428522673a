//! `gcnlib eval`: one call on the CPU model.

mod object;

use std::io::Write;

use gcnlib::Symbol;
use gcnlib::emit::{Ty, VOID};
use gcnlib::sim::kernel::Texel;
use gcnlib::sim::{ImageAbi, Memory, Model};

use crate::args::Eval;
use crate::data::bound::{self, Bound};
use crate::data::usage::{Role, Usage};
use crate::data::{self, image, sampler};
use crate::failure::Failure;
use crate::number::{Enumeration, Number};
use crate::report::counted;
use object::Object;

fn number(symbol: &Symbol, ty: Ty) -> Result<Number, Failure> {
    Number::of(ty.pointee().unwrap_or(ty)).ok_or_else(|| {
        Failure::Message(format!(
            "eval works with numbers, images and samplers only, and {} has a {ty}",
            symbol.signature()
        ))
    })
}

/// The bytes of a parameter, or of what it points at.
fn argument(symbol: &Symbol, param: Ty, text: Option<&str>) -> Result<Vec<u8>, Failure> {
    let number = number(symbol, param)?;
    let lanes = param.pointee().unwrap_or(param).lanes() as usize;
    let Some(text) = text else {
        return Ok(vec![0; lanes * number.size()]);
    };
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    if param.pointee().is_none() && parts.len() != lanes {
        let given = counted(parts.len(), "value");
        return Err(Failure::Message(format!(
            "'{}' has {given}, and a {param} has {lanes}",
            text.trim()
        )));
    }
    let values = parts.into_iter().map(|part| scalar(param, number, part));
    Ok(values
        .collect::<Result<Vec<_>, _>>()
        .map_err(Failure::Message)?
        .concat())
}

fn scalar(param: Ty, number: Number, text: &str) -> Result<Vec<u8>, String> {
    if let Some(enumeration) = Enumeration::of(param) {
        return Ok(enumeration.parse(text)?.to_le_bytes().into());
    }
    number.argument(text)
}

/// Adds the cure to a fault of the model, if a pointer that was left out may be its cause.
fn blame_omission(symbol: &Symbol, given: usize, error: gcnlib::Error) -> Failure {
    match symbol.params().get(given) {
        Some(param) if error.to_string().contains("out of bounds") => Failure::Message(format!(
            "{} needs argument {}, the {param}: left out, it points at just one value. Give all \
             that it points at, \
             as in 0,0,0,0\n{error}",
            symbol.signature(),
            given + 1
        )),
        _ => error.into(),
    }
}

/// The arguments of the call.
#[derive(Default)]
struct Arguments {
    memory: Memory,
    values: Vec<Vec<u8>>,
    bound: Vec<Bound>,
    /// What pointers point at: its type, its address and its size.
    buffers: Vec<(Number, u64, usize)>,
}

impl Arguments {
    fn add(&mut self, symbol: &Symbol, abi: ImageAbi, text: Option<&str>) -> Result<(), Failure> {
        let index = self.values.len();
        let param = symbol.params()[index];
        let memory = &mut self.memory;
        let mut bound = Bound {
            name: symbol.param_names().get(index).map(|name| name.to_string()),
            source: image::split(text.unwrap_or_default()).0.into(),
            placed: None,
        };
        let blame = |cause| {
            format!(
                "argument {}, {}: {cause}",
                index + 1,
                text.unwrap_or_default()
            )
        };
        let address = |address: u64| address.to_le_bytes().to_vec();
        self.values
            .push(match (Object::of(symbol, index, text), text) {
                (Some(Object::Image(shape)), Some(text)) => {
                    let texel = Texel::of_builtin(symbol.name());
                    let usage = Usage {
                        role: Role::Image(shape),
                        texels: texel.as_slice(),
                    };
                    let image = image::place(memory, abi, usage, text).map_err(blame)?;
                    bound.placed = Some(image.texels);
                    address(image.object)
                }
                (Some(Object::Sampler), Some(text)) => {
                    let sampler = sampler::parse(&sampler::split(text)).map_err(blame)?;
                    address(abi.sampler(memory, sampler)?)
                }
                _ => match (argument(symbol, param, text)?, param.space()) {
                    (bytes, Some(space)) => {
                        let start = memory.allocate(space, &bytes)?;
                        self.buffers
                            .push((number(symbol, param)?, start, bytes.len()));
                        address(start)
                    }
                    (bytes, None) => bytes,
                },
            });
        self.bound.push(bound);
        Ok(())
    }
}

/// No count of arguments helps a function that takes what cannot be given.
fn check_types(symbol: &Symbol) -> Result<(), Failure> {
    for (index, &param) in symbol.params().iter().enumerate() {
        if Object::of(symbol, index, None).is_none() {
            number(symbol, param)?;
        }
    }
    Ok(())
}

fn check_count(symbol: &Symbol, given: usize) -> Result<(), String> {
    let params = symbol.params();
    let needed = params
        .iter()
        .rposition(|param| param.pointee().is_none())
        .map_or(0, |last| last + 1);
    if (needed..=params.len()).contains(&given) {
        return Ok(());
    }
    let taken = counted(params.len(), "argument");
    Err(format!("{} takes {taken}, not {given}", symbol.signature()))
}

pub fn run(args: Eval, out: &mut impl Write) -> Result<(), Failure> {
    let library = args.images.library();
    let target = args.settings.target(&args.mcpu)?;
    let symbol = library.find(&args.name)?;
    check_types(symbol)?;
    check_count(symbol, args.args.len())?;
    let abi = args.images.abi(target.gpu);
    let mut arguments = Arguments::default();
    for index in 0..symbol.params().len() {
        arguments.add(symbol, abi, args.args.get(index).map(String::as_str))?;
    }
    let result = (symbol.result() != VOID)
        .then(|| number(symbol, symbol.result()))
        .transpose()?;
    if symbol.result().pointee().is_some() {
        return Err(Failure::Message(format!(
            "eval works with numbers only, and {} gives a pointer",
            symbol.signature()
        )));
    }
    let outputs = bound::outputs(&arguments.bound, &args.save)?;

    let bitcode = library.bundle(&target).only(symbol.name())?.bitcode()?;
    let program = Model::new(&target)
        .link(bitcode)
        .flushing(args.arithmetic.flush)
        .compile([symbol.name()])?;
    let call = program
        .call(symbol.name())
        .approximating(args.arithmetic.approximation());
    let call = (arguments.values.iter()).fold(call, |call, bytes| call.all_of(bytes));
    let memory = &mut arguments.memory;
    let returned: Vec<u8> = call
        .run_in(memory)
        .map_err(|error| blame_omission(symbol, args.args.len(), error))?;

    data::save(&outputs, memory)?;
    let notation = args.arithmetic.notation();
    let image = arguments
        .bound
        .iter()
        .find_map(|bound| bound.placed.as_ref());
    match (image, result) {
        // All that a function on an image does without a result is to write to it.
        (Some(image), None) if outputs.is_empty() => image.fetch(memory)?.print(notation, out)?,
        (Some(_), None) => {}
        _ => {
            let mut words = Vec::from_iter(result.map(|number| number.print(&returned, notation)));
            for &(number, address, length) in &arguments.buffers {
                words.push(number.print(&memory.read(address, length)?, notation));
            }
            writeln!(out, "{}", words.join(" "))?;
        }
    }
    Ok(())
}
