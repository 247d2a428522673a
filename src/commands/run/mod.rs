//! `gcnlib run`: one launch of a kernel on the CPU model.

mod arguments;
mod choice;
mod grid;
mod launch;
mod progress;
mod runtime;
mod source;

use std::io::Write;

use gcnlib::sim::{Check, DeviceQueue, Memory};

use crate::args::Run;
use crate::data::{self, bound};
use crate::failure::Failure;
use launch::Launch;

fn checks(args: &Run) -> Vec<Check> {
    let is_on = |check: &Check| match check {
        Check::Races => !args.no_race_check,
        Check::UnwrittenLocalMemory => !args.no_unwritten_check,
        _ => true,
    };
    Check::ALL.iter().copied().filter(is_on).collect()
}

pub fn run(args: Run, out: &mut impl Write) -> Result<(), Failure> {
    let unit = source::load(&args)?;
    let kernel = choice::choose(&unit, &args.file, args.kernel.as_deref())?;
    let mut memory = Memory::new();
    let abi = args.images.abi(unit.target().gpu);
    let (values, bound) = arguments::bind(&mut memory, abi, kernel, &args.args)?;
    let sizes = grid::Sizes::choose(kernel, &args.global, args.local.as_deref())?;
    let outputs = bound::outputs(&bound, &args.save)?;
    let printed = args.print.iter().map(|name| bound::find(&bound, name));
    let printed: Vec<_> = printed.collect::<Result<_, _>>()?;

    let library = args.images.library();
    let mut bundle = library.bundle(unit.target()).for_kernel(unit.bitcode())?;
    let mut names = vec![kernel.symbol()];
    if runtime::needs_queue(kernel) {
        bundle = bundle.only(DeviceQueue::SCHEDULER)?;
        names.push(DeviceQueue::SCHEDULER);
    }
    let mut model = unit
        .model()
        .link(bundle.bitcode()?)
        .checking(&checks(&args));
    if args.arithmetic.flush {
        model = model.flushing(true);
    }
    let launch = Launch {
        args: &args,
        unit: &unit,
        kernel,
        program: &model.compile(names)?,
        values: &values,
        sizes: &sizes,
    };
    let lost_output = launch.run(&mut memory, out)?;

    data::save(&outputs, &memory)?;
    if let Some(error) = lost_output {
        return Err(error.into());
    }
    for (name, (_, placed)) in args.print.iter().zip(printed) {
        if args.print.len() > 1 {
            writeln!(out, "{name}:")?;
        }
        placed
            .fetch(&memory)?
            .print(args.arithmetic.notation(), out)?;
    }
    Ok(())
}
