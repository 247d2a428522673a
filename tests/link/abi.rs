//! Function types with their ABI attributes, read from LLVM's own text.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use crate::support::library_dir;
use crate::support::process::run;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Abi {
    pub result: String,
    pub params: Vec<String>,
}

impl fmt::Display for Abi {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.result, self.params.join(", "))
    }
}

/// Splits at `separator` outside brackets, and stops at a bracket that closes nothing.
pub fn split_outermost(text: &str, separator: char) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    let mut end = text.len();
    for (index, letter) in text.char_indices() {
        match letter {
            '(' | '<' | '[' | '{' => depth += 1,
            ')' if depth == 0 => {
                end = index;
                break;
            }
            ')' | '>' | ']' | '}' => depth -= 1,
            _ if letter == separator && depth == 0 => {
                parts.push(&text[start..index]);
                start = index + 1;
            }
            _ => {}
        }
    }
    parts
        .into_iter()
        .chain([&text[start..end]])
        .filter(|part| !part.is_empty())
        .collect()
}

/// Keeps the words that decide how a value is passed.
fn passing(text: &str) -> String {
    let matters = |word: &&str| {
        matches!(
            *word,
            "void" | "half" | "float" | "double" | "ptr" | "signext" | "zeroext" | "..."
        ) || ["<", "[", "{", "addrspace", "%struct"]
            .iter()
            .any(|start| word.starts_with(start))
            || word
                .strip_prefix('i')
                .is_some_and(|bits| bits.parse::<u32>().is_ok())
    };
    split_outermost(text, ' ')
        .into_iter()
        .filter(matters)
        .collect::<Vec<_>>()
        .join(" ")
}

/// The name and type in a line that defines, declares or calls a function.
pub fn function_in(line: &str) -> Option<(String, Abi)> {
    let (head, tail) = line.split_once(" @")?;
    let (name, params) = tail.split_once('(')?;
    Some((
        name.into(),
        Abi {
            result: passing(head),
            params: split_outermost(params, ',')
                .into_iter()
                .map(passing)
                .collect(),
        },
    ))
}

/// The functions and aliases that a module's text exports.
pub fn definitions(ir: &str) -> BTreeMap<String, Abi> {
    let records: Vec<_> = ir
        .lines()
        .filter(|line| line.starts_with('%'))
        .filter_map(|line| line.split_once(" = type "))
        .collect();
    let spelled_out = |line: &str| {
        records
            .iter()
            .fold(line.to_string(), |line, (name, fields)| {
                line.replace(&format!(" {name} @"), &format!(" {fields} @"))
            })
    };
    let mut found: BTreeMap<_, _> = ir
        .lines()
        .filter(|line| line.starts_with("define "))
        .filter_map(|line| function_in(&spelled_out(line)))
        .collect();
    for line in ir
        .lines()
        .filter(|line| line.starts_with('@') && line.contains(" alias "))
    {
        let name = &line[1..line.find(' ').unwrap()];
        let target = line.rsplit_once('@').unwrap().1;
        found.insert(name.into(), found[target].clone());
    }
    let is_local =
        |line: &&str| line.starts_with("define internal ") || line.starts_with("define private ");
    for (name, _) in ir.lines().filter(is_local).filter_map(function_in) {
        found.remove(&name);
    }
    found
}

pub fn disassemble(file: &Path) -> String {
    run(Command::new("llvm-dis-22").arg(file).args(["-o", "-"]))
        .ok()
        .text()
}

/// What the four main files in `folder` define, with the file of each. A function that the
/// sanitizer replaces counts for `ockl.bc`.
pub fn exported(folder: &Path) -> BTreeMap<String, (&'static str, Abi)> {
    let of = |file| {
        definitions(&disassemble(&folder.join(file)))
            .into_iter()
            .map(move |(name, abi)| (name, (file, abi)))
    };
    ["asanrtl.bc", "opencl.bc", "ocml.bc", "ockl.bc"]
        .into_iter()
        .flat_map(of)
        .collect()
}

pub static OURS: LazyLock<BTreeMap<String, (&str, Abi)>> =
    LazyLock::new(|| exported(library_dir()));
