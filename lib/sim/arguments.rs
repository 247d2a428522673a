//! A call's arguments, and whether they suit its function.

use std::any::{TypeId, type_name};

use bytemuck::Pod;
use half::f16;

use super::Fault;
use super::lower::Parameter;
use crate::llvm::edit::Scalar;

/// What Rust's type says of a value.
#[derive(Clone, Copy)]
pub(super) struct Given {
    name: &'static str,
    meaning: Meaning,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Floats(Scalar),
    SignedIntegers,
    /// One `u64`, which is what an address is.
    Word,
    /// Unsigned integers and all other types stand for whatever has their bytes.
    Bytes,
}

/// Whether `T` is `Lane`, or an array of as many as a vector can have.
fn is_made_of<T: 'static, Lane: 'static>() -> bool {
    [
        TypeId::of::<Lane>(),
        TypeId::of::<[Lane; 2]>(),
        TypeId::of::<[Lane; 3]>(),
        TypeId::of::<[Lane; 4]>(),
        TypeId::of::<[Lane; 8]>(),
        TypeId::of::<[Lane; 16]>(),
    ]
    .contains(&TypeId::of::<T>())
}

impl Given {
    pub fn of<T: Pod>() -> Given {
        let meanings = [
            (is_made_of::<T, f16>(), Meaning::Floats(Scalar::Half)),
            (is_made_of::<T, f32>(), Meaning::Floats(Scalar::Float)),
            (is_made_of::<T, f64>(), Meaning::Floats(Scalar::Double)),
            (is_made_of::<T, i8>(), Meaning::SignedIntegers),
            (is_made_of::<T, i16>(), Meaning::SignedIntegers),
            (is_made_of::<T, i32>(), Meaning::SignedIntegers),
            (is_made_of::<T, i64>(), Meaning::SignedIntegers),
            (TypeId::of::<T>() == TypeId::of::<u64>(), Meaning::Word),
        ];
        let found = meanings.into_iter().find(|&(applies, _)| applies);
        Given {
            name: type_name::<T>(),
            meaning: found.map_or(Meaning::Bytes, |(_, meaning)| meaning),
        }
    }

    fn suits(self, wanted: Scalar) -> bool {
        match (self.meaning, wanted) {
            // A structure may hold anything.
            (Meaning::Word | Meaning::Bytes, _) | (_, Scalar::Other) => true,
            (Meaning::Floats(given), _) => given == wanted,
            (Meaning::SignedIntegers, _) => {
                matches!(wanted, Scalar::Integer(_) | Scalar::Pointer(_))
            }
        }
    }
}

pub(super) enum Value<'a> {
    Each(&'a [u8], Given),
    All(Vec<u8>, Given),
    /// A pointer to local memory, with its size in bytes.
    Local(usize),
}

pub(super) struct Argument<'a> {
    pub value: Value<'a>,
    pub name: Option<String>,
}

impl Value<'_> {
    pub fn address(address: u64) -> Self {
        Value::All(address.to_ne_bytes().into(), Given::of::<u64>())
    }

    /// The address that it is, if `param` is a pointer.
    pub fn as_address(&self, param: &Parameter) -> Option<u64> {
        match (self, param.scalar) {
            (Value::All(bytes, _), Scalar::Pointer(_)) => {
                Some(u64::from_ne_bytes(bytes[..].try_into().ok()?))
            }
            _ => None,
        }
    }

    /// The bytes of a structure, if `param` takes one by its address and this is not that.
    pub fn as_structure(&self, param: &Parameter) -> Option<&[u8]> {
        match self {
            Value::All(bytes, given) if param.structure.is_some() => {
                let is_address = given.meaning == Meaning::Word && bytes.len() == param.size;
                (!is_address).then_some(bytes)
            }
            _ => None,
        }
    }
}

fn spell(scalar: Scalar) -> String {
    match scalar {
        Scalar::Integer(bits) => format!("integers of {bits} bits"),
        Scalar::Pointer(_) => "an address".into(),
        float => format!("{float:?}s").to_lowercase(),
    }
}

/// Checks `arguments`, and gives the number of calls, on which all must agree. A grid has a call
/// for each of its `items`.
pub(super) fn count_calls(
    arguments: &[Argument],
    params: &[Parameter],
    items: Option<usize>,
) -> Result<usize, Fault> {
    if arguments.len() != params.len() {
        return Err(Fault::bad_launch(format!(
            "it takes {} arguments, not {}",
            params.len(),
            arguments.len()
        )));
    }
    let mut calls = items;
    for ((argument, param), number) in arguments.iter().zip(params).zip(1..) {
        let refuse = |cause: String| Err(Fault::bad_launch(format!("argument {number} {cause}")));
        let mut size = param.size;
        let (bytes, count, given) = match (&argument.value, param.scalar) {
            (Value::Local(_), Scalar::Pointer(_)) => continue,
            (Value::Local(_), wanted) => {
                return refuse(format!("is local memory, and should be {}", spell(wanted)));
            }
            (Value::Each(bytes, given), _) => {
                let count = *calls.get_or_insert(bytes.len() / size.max(1));
                (bytes.len(), count, *given)
            }
            (Value::All(bytes, _), _) if argument.value.as_structure(param).is_some() => {
                size = param.structure.unwrap_or(size);
                (bytes.len(), 1, Given::of::<u8>())
            }
            (Value::All(bytes, given), _) if bytes.len() == param.padded_size => (size, 1, *given),
            (Value::All(bytes, given), _) => (bytes.len(), 1, *given),
        };
        if bytes != count * size {
            return refuse(format!("has {bytes} bytes, not {count} times {size}"));
        }
        if !given.suits(param.scalar) {
            let wanted = spell(param.scalar);
            return refuse(format!("is given as {}, and takes {wanted}", given.name));
        }
    }
    Ok(calls.unwrap_or(1))
}
