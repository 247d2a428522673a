//! What each command does and prints, a module for each.

mod build;
mod bundle;
mod completions;
mod doctor;
mod eval;
mod list;
mod run;
mod show;

use std::io::Write;

use crate::args::Command;
use crate::failure::Failure;
use crate::input;

pub fn run(command: Command, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Command::Build(args) => build::run(args, out),
        Command::Bundle(args) => bundle::run(args, out),
        Command::List(args) => list::run(args, out),
        Command::Show(args) => show::run(args, out),
        Command::Eval(args) => eval::run(args, out),
        Command::Run(args) => run::run(args, out),
        Command::Doctor(args) => doctor::run(args, out),
        Command::Completions { shell } => completions::run(shell, out),
        Command::PrintIr { name } => input::print_ir(&name, out),
    }
}
