//! The command line: arguments, messages and exit status.

mod args;
mod commands;
mod data;
mod failure;
mod input;
mod number;
mod own_ir;
mod prefix;
mod report;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

use failure::Failure;

fn main() -> ExitCode {
    let command = args::Cli::parse_from(args::shield_negative_numbers(std::env::args_os())).command;
    // A file past `ulimit -f` is then an error like a full disk, and not the end of the process.
    _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let mut out = io::BufWriter::new(io::stdout().lock());
    match commands::run(command, &mut out).and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as in `gcnlib list | head`.
        Err(Failure::Stdout(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            _ = out.flush();
            _ = writeln!(io::stderr(), "gcnlib: {failure}");
            ExitCode::FAILURE
        }
    }
}
