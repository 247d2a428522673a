//! The values of the `clGet*Info` queries, as C lays them out.

use bytemuck::{Pod, bytes_of, cast_slice};
use opencl_sys::{CL_NAME_VERSION_MAX_NAME_SIZE, cl_version};

pub struct Answer(pub Vec<u8>);

pub fn list<T: Pod>(values: &[T]) -> Answer {
    Answer(cast_slice(values).to_vec())
}

/// An array of no elements.
pub fn nothing() -> Answer {
    Answer(Vec::new())
}

pub fn int(value: i32) -> Answer {
    list(&[value])
}

/// A `cl_uint`, or an enumeration.
pub fn uint(value: u32) -> Answer {
    list(&[value])
}

/// A `cl_ulong`, or a bit field.
pub fn ulong(value: u64) -> Answer {
    list(&[value])
}

pub fn size(value: usize) -> Answer {
    list(&[value])
}

pub fn pointer(address: usize) -> Answer {
    list(&[address])
}

pub fn null() -> Answer {
    pointer(0)
}

pub fn boolean(value: bool) -> Answer {
    uint(value.into())
}

pub fn text(value: impl AsRef<[u8]>) -> Answer {
    Answer([value.as_ref(), b"\0"].concat())
}

/// An array of `cl_name_version`.
pub fn versioned<'a>(items: impl IntoIterator<Item = (&'a str, cl_version)>) -> Answer {
    let mut bytes = Vec::new();
    for (name, version) in items {
        let mut padded = [0; CL_NAME_VERSION_MAX_NAME_SIZE];
        padded[..name.len()].copy_from_slice(name.as_bytes());
        bytes.extend(bytes_of(&version));
        bytes.extend(padded);
    }
    Answer(bytes)
}
