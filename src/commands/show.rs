//! `gcnlib show`: one function's documentation and code.

use std::io::Write;

use crate::args::Show;
use crate::failure::Failure;

pub fn run(args: Show, out: &mut impl Write) -> Result<(), Failure> {
    let library = args.images.library();
    let target = args.settings.target(&args.mcpu)?;
    let symbol = library.find(&args.name)?;
    let bundle = library.bundle(&target).only(symbol.name())?;
    let code = if args.asm {
        instructions(&bundle.assembly()?)
    } else {
        functions(&bundle.text()?)
    };
    let name = symbol.name();
    let file = symbol.file();
    writeln!(out, "; {}", symbol.declaration())?;
    writeln!(out, "; {}", symbol.doc())?;
    writeln!(out, "; {name} in {file}, here for {}", target.gpu)?;
    Ok(writeln!(out, "\n{}", code.trim())?)
}

/// `assembly` without its comments, directives and metadata.
fn instructions(assembly: &str) -> String {
    let is_code =
        |line: &&str| !line.trim_start().starts_with([';', '.']) || line.starts_with(".LBB");
    let code = assembly
        .lines()
        .take_while(|line| line.trim() != ".amdgpu_metadata");
    code.filter(is_code).collect::<Vec<_>>().join("\n")
}

/// `ir` without its header and the control constants.
fn functions(ir: &str) -> String {
    const HEADER: [&str; 4] = ["; ModuleID", "source_filename", "target ", "@__oclc_"];
    let is_code = |line: &&str| !HEADER.iter().any(|start| line.starts_with(start));
    ir.lines().filter(is_code).collect::<Vec<_>>().join("\n")
}
