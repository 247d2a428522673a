//! Source lines. Before a step that can go wrong, a work-item notes its line in a register. The
//! library has none of its own, so a fault in a builtin gets the line of its call.

use std::collections::HashMap;
use std::env;
use std::path::Path;

use crate::llvm::edit::{Instruction, SourceLine};
use crate::sim::Location;

/// Parts of the paths of headers that are as good as library.
const SYSTEM_HEADERS: [&str; 3] = ["include/hip/", "include/c++/", "lib/clang/"];

/// Clang splits a path in two, at the folder in which it ran or at what the two have in common.
fn shown(source: &SourceLine) -> String {
    let path = Path::new(&source.folder).join(&source.file);
    let here = env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(".").or_else(|_| path.strip_prefix(here));
    relative.unwrap_or(&path).display().to_string()
}

/// The lines of one program, with their numbers.
#[derive(Default)]
pub(super) struct Lines(HashMap<Location, u32>);

impl Lines {
    /// The number, from 1, of the innermost line of the user's that `instruction` has.
    pub fn number(&mut self, instruction: Instruction) -> Option<u32> {
        let is_system = |file: &str| SYSTEM_HEADERS.iter().any(|part| file.contains(part));
        let mut lines = instruction.source_lines();
        let source = lines.find(|it| it.line != 0 && !is_system(&it.file))?;
        let location = Location {
            file: shown(&source),
            line: source.line,
            column: source.column,
        };
        let next = self.0.len() as u32 + 1;
        Some(*self.0.entry(location).or_insert(next))
    }

    pub fn in_order(self) -> Vec<Location> {
        let mut lines = Vec::from_iter(self.0);
        lines.sort_by_key(|&(_, number)| number);
        lines.into_iter().map(|(location, _)| location).collect()
    }
}
