//! What each command does and prints.

use std::fs;
use std::io::Write;

use gcnlib::{Library, Symbol};
use serde_json::json;

use crate::Failure;
use crate::args::{Build, Bundle, Command, List, Show};

pub fn run(command: Command, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Command::Build(args) => build(args, out),
        Command::Bundle(args) => bundle(args, out),
        Command::List(args) => list(args, out),
        Command::Show(args) => show(args, out),
    }
}

fn build(args: Build, out: &mut impl Write) -> Result<(), Failure> {
    let library = Library::new();
    let folder = library.install(&args.output)?;
    writeln!(out, "Wrote {} functions to {}. To use them, give clang:", library.symbols().count(), folder.display())?;
    Ok(writeln!(out, "  --rocm-path={}", args.output.display())?)
}

fn bundle(args: Bundle, out: &mut impl Write) -> Result<(), Failure> {
    let (library, target) = (Library::new(), args.settings.target(&args.mcpu)?);
    let mut bundle = library.bundle(&target);
    for pattern in &args.only {
        bundle = bundle.only(pattern)?;
    }
    for path in &args.kernels {
        bundle = bundle.for_kernel(&fs::read(path).map_err(|error| Failure::Message(error.to_string()))?)?;
    }
    let is_text = args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ll"));
    let bytes = if is_text { bundle.text()?.into_bytes() } else { bundle.bitcode()? };
    fs::write(&args.output, bytes).map_err(|error| Failure::Message(error.to_string()))?;
    let (file, flags) = (args.output.display(), target.clang_flags().join(" "));
    writeln!(out, "Wrote {file}. It is right only with these clang flags:")?;
    Ok(writeln!(out, "  {flags} -nogpulib -Xclang -mlink-builtin-bitcode -Xclang {file}")?)
}

fn list(args: List, out: &mut impl Write) -> Result<(), Failure> {
    let library = Library::new();
    let symbols = match &args.pattern {
        Some(pattern) => library.matching(pattern)?,
        None => library.symbols().collect(),
    };
    if args.json {
        let describe = |symbol: &&Symbol| {
            json!({
                "symbol": symbol.name(),
                "name": symbol.source_name(),
                "signature": symbol.signature(),
                "params": symbol.params().iter().map(ToString::to_string).collect::<Vec<_>>(),
                "result": symbol.result().to_string(),
                "file": symbol.file(),
                "family": symbol.family(),
                "doc": symbol.doc(),
            })
        };
        return Ok(writeln!(out, "{:#}", symbols.iter().map(describe).collect::<serde_json::Value>())?);
    }
    Ok(symbols.iter().try_for_each(|symbol| writeln!(out, "{}\t{symbol}\t{}", symbol.name(), symbol.file()))?)
}

fn show(args: Show, out: &mut impl Write) -> Result<(), Failure> {
    let (library, target) = (Library::new(), args.settings.target(&args.mcpu)?);
    let symbol = library.find(&args.name)?;
    let bundle = library.bundle(&target).only(symbol.name())?;
    let code = if args.asm { bundle.assembly()? } else { bundle.text()? };
    writeln!(
        out,
        "; {symbol}\n; {}\n; {} in {}, here for {}\n",
        symbol.doc(),
        symbol.name(),
        symbol.file(),
        target.gpu
    )?;
    let is_noise = |line: &&str| match args.asm {
        true => line.trim_start().starts_with([';', '.']) && !line.starts_with(".LBB"),
        false => ["; ModuleID", "source_filename", "target ", "@__oclc_"].iter().any(|start| line.starts_with(start)),
    };
    let lines = code.lines().take_while(|line| line.trim() != ".amdgpu_metadata").filter(|line| !is_noise(line));
    Ok(writeln!(out, "{}", lines.collect::<Vec<_>>().join("\n").trim())?)
}
