//! The formats that clang has numbered.

use bstr::ByteSlice;
use inkwell::module::Module;

use crate::llvm::metadata::Metadata;

pub(in crate::sim::kernel) struct Format {
    pub number: u32,
    /// The bytes of each argument in a record.
    pub sizes: Vec<usize>,
    pub text: Vec<u8>,
}

pub(in crate::sim::kernel) fn formats(module: &Module) -> Vec<Format> {
    let nodes = Metadata::named(module, "llvm.printf.fmts").into_iter();
    nodes
        .filter_map(|node| parse(node.operands().first()?.bytes()?))
        .collect()
}

/// Reads `NUMBER:COUNT:SIZE:…:TEXT`. The count can be too high, so it is not used.
fn parse(entry: &[u8]) -> Option<Format> {
    let (numbers, text) = entry.rsplit_once_str(":")?;
    let numbers = numbers.to_str().ok()?.split(':');
    let numbers: Vec<u32> = numbers.map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let [number, _, sizes @ ..] = &numbers[..] else {
        return None;
    };
    let escapes = [
        (r"\a", "\x07"),
        (r"\b", "\x08"),
        (r"\f", "\x0c"),
        (r"\n", "\n"),
        (r"\r", "\r"),
        (r"\v", "\x0b"),
        (r"\72", ":"),
    ];
    Some(Format {
        number: *number,
        sizes: sizes.iter().map(|&size| size as usize).collect(),
        text: (escapes.iter()).fold(text.into(), |text: Vec<u8>, (from, to)| {
            text.replace(from, to)
        }),
    })
}
