//! Running a kernel on the model.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use gcnlib::sim::kernel::{Kernel as Signature, PrintfBuffer};
use gcnlib::sim::{self, Call, Memory, Service};
use opencl_sys::{CL_INVALID_KERNEL_ARGS, CL_OUT_OF_RESOURCES, cl_command_type};

use super::argument::{Argument, Owner};
use super::range::Checked;
use super::{Kernel, NdRange};
use crate::context::Context;
use crate::device::limits;
use crate::error::{Result, complain};
use crate::program::Executable;
use crate::queue::Command;

/// What the user is told of a launch that failed.
type Report = Box<dyn std::error::Error>;

/// A kernel with the arguments that it had when it was enqueued.
struct Launch {
    context: Arc<Context>,
    executable: Arc<Executable>,
    index: usize,
    range: Checked,
    arguments: Vec<Argument>,
    _owners: Vec<Arc<Owner>>,
}

impl Kernel {
    pub fn launch(&self, kind: cl_command_type, range: NdRange) -> Result<Command> {
        let arguments: Option<Vec<_>> = self.arguments.lock().iter().cloned().collect();
        let arguments = arguments.ok_or(CL_INVALID_KERNEL_ARGS)?;
        let owners = arguments.iter().filter_map(|argument| match argument {
            Argument::Object { owner, .. } => Some(owner.upgrade()),
            _ => None,
        });
        // An object that the application has released since is no argument any more.
        let owners = owners.collect::<Option<_>>();
        let owners = owners.ok_or(CL_INVALID_KERNEL_ARGS)?;
        let launch = range.check(self.signature())?.map(|range| Launch {
            context: self.context().clone(),
            executable: self.attachment.executable.clone(),
            index: self.index,
            range,
            arguments,
            _owners: owners,
        });
        let work = move || launch.map_or(Ok(()), |launch| launch.run());
        Ok(Command::new(kind, vec![self.context().clone()], work))
    }
}

impl Launch {
    fn signature(&self) -> &Signature {
        &self.executable.unit.kernels()[self.index]
    }

    fn run(&self) -> Result<()> {
        let start = Instant::now();
        let outcome = self.compile_and_run();
        self.log(start.elapsed(), outcome.is_ok());
        outcome.map_err(|report| {
            self.context.report(report);
            CL_OUT_OF_RESOURCES
        })
    }

    fn compile_and_run(&self) -> Result<(), Report> {
        let settings = &self.context.device.settings;
        let code = self.executable.code(settings, self.signature())?;
        let memory = &mut *self.context.storage.lock();
        let call = self.call(&code);
        if self.executable.prints() {
            self.run_printing(call, memory)
        } else {
            call.launch::<()>(memory)?;
            Ok(())
        }
    }

    fn call<'a>(&self, code: &'a sim::Program) -> Call<'a> {
        let signature = self.signature();
        let mut call = code.call(signature.symbol()).grid(self.range.grid());
        call = call.threads(self.context.device.settings.threads);
        for (argument, param) in self.arguments.iter().zip(signature.params()) {
            call = match argument {
                Argument::Bytes(bytes) => call.all_of(bytes),
                Argument::Local(bytes) => call.local(*bytes),
                Argument::Object { address, .. } => call.all(*address),
            };
            if let Some(name) = param.name() {
                call = call.named(name);
            }
        }
        call
    }

    /// What a kernel has printed before a fault is shown too.
    fn run_printing(&self, call: Call, memory: &mut Memory) -> Result<(), Report> {
        let buffer = PrintfBuffer::new(memory, limits::PRINTF_BUFFER as u32)?;
        let call = call.service(Service::Printf, buffer.address());
        let outcome = call.launch::<()>(memory);
        let mut text = Vec::new();
        let formatted = buffer.drain(memory, &self.executable.unit, &mut text);
        memory.free(buffer.address())?;
        let mut output = io::stdout().lock();
        // As in C, a closed standard output is no failure of the program.
        let _ = output.write_all(&text).and_then(|()| output.flush());
        outcome?;
        Ok(formatted?)
    }

    fn log(&self, time: Duration, has_succeeded: bool) {
        let Some(mut file) = self.context.device.settings.log.as_ref() else {
            return;
        };
        let sizes = |sizes: &[u32]| Vec::from_iter(sizes.iter().map(u32::to_string)).join(",");
        let line = format!(
            "{} global={} local={} seconds={:.6} {}\n",
            self.signature().symbol(),
            sizes(&self.range.global),
            sizes(&self.range.local),
            time.as_secs_f64(),
            if has_succeeded { "ok" } else { "fault" },
        );
        // One write for the line, since threads and processes may share the file.
        if let Err(error) = file.write_all(line.as_bytes()) {
            complain(format!("cannot write to GCNLIB_LOG: {error}"));
        }
    }
}
