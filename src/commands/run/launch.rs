//! The launch itself.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use gcnlib::sim::kernel::{Kernel, Unit};
use gcnlib::sim::{Call, Fault, FaultKind, Memory, Program, Service};

use super::arguments::Value;
use super::grid::Sizes;
use super::progress::Progress;
use super::runtime::{Runtime, needs_host};
use crate::args::Run;
use crate::failure::Failure;

pub struct Launch<'a> {
    pub args: &'a Run,
    pub unit: &'a Unit,
    pub kernel: &'a Kernel,
    pub program: &'a Program,
    pub values: &'a [Value],
    pub sizes: &'a Sizes,
}

impl<'a> Launch<'a> {
    /// Runs the kernel. What it prints goes to `out`, also if it then fails. Gives the error
    /// with which `out` refused any of that.
    pub fn run(
        &self,
        memory: &mut Memory,
        out: &mut impl Write,
    ) -> Result<Option<io::Error>, Failure> {
        let is_cooperative = self.kernel.needs(Service::GridSync);
        let is_concurrent = is_cooperative || self.args.seed.is_some();
        let mut runtime = Runtime::new(memory, self.kernel, self.sizes.groups(), is_concurrent)?;
        let progress = Progress::new(self.sizes.groups());
        let mut call = self.call().progress(|ended| progress.show(ended));
        for &(service, address) in &runtime.services {
            call = call.service(service, address);
        }
        if is_cooperative {
            call = call.concurrent();
        }
        if needs_host(self.kernel) {
            call = call.host(|memory| {
                if runtime.serve(memory)? {
                    progress.make_way(|| runtime.show(out));
                }
                Ok(())
            });
        }
        let ended = call.launch::<()>(memory);
        drop(progress);
        let ended = match (ended, runtime.queue) {
            (Err(fault), _) => Err(self.explain(&fault)),
            (Ok(_), Some(queue)) => queue
                .finish(memory, self.program, self.program, |it| self.adjust(it))
                .map_err(|fault| self.explain_in_child(&fault)),
            (Ok(_), None) => Ok(()),
        };
        runtime.show(out);
        let drained = runtime.drain(memory, self.unit, out);
        ended?;
        drained?;
        Ok(runtime.lost_output)
    }

    /// The model's report, in the terms of the source and of the command line.
    fn explain(&self, fault: &Fault) -> String {
        let name = self.kernel.name();
        let report = fault.to_string().replacen(self.kernel.symbol(), name, 1);
        let is_crowded = fault.kind() == FaultKind::NoModel && report.contains("run at once");
        let no_room = "and the model has no room for so many; make --global smaller";
        match fault.kind() {
            FaultKind::MissingService => format!(
                "{}{name} asks the runtime for printf, the heap or a synchronised grid in a way \
                 that cannot be foreseen; give its source, or IR with no device library linked",
                place(fault)
            ),
            _ if is_crowded && self.kernel.needs(Service::GridSync) => format!(
                "{name} synchronises its grid, so all its work-items run at once, {no_room}"
            ),
            _ if is_crowded && self.args.seed.is_some() => format!(
                "with --seed thousands of work-items of {name} run at once, {no_room}, or leave --seed out"
            ),
            _ => report,
        }
    }

    /// The same for a fault in what the kernel has enqueued.
    fn explain_in_child(&self, fault: &Fault) -> String {
        let is_about = |service| fault.to_string().contains(&format!("Service::{service:?}"));
        let is_never_given = [Service::Heap, Service::Hostcall].into_iter().any(is_about);
        match fault.kind() {
            FaultKind::MissingService if is_never_given => format!(
                "{}a block that {} has enqueued needs the heap or the host, but children have no \
                 heap and no hostcall buffer",
                place(fault),
                self.kernel.name()
            ),
            _ => self.explain(fault),
        }
    }

    fn call(&self) -> Call<'a> {
        let args = self.args;
        let mut call = self.program.call(self.kernel.symbol());
        for (value, param) in self.values.iter().zip(self.kernel.params()) {
            call = match value {
                Value::Bytes(bytes) => call.all_of(bytes),
                Value::Local(bytes) => call.local(*bytes),
            };
            if let Some(name) = param.name() {
                call = call.named(name);
            }
        }
        if let Some(bytes) = args.shared {
            call = call.dynamic_local(bytes);
        }
        self.adjust(call.grid(self.sizes.grid()))
    }

    /// Gives `call` the settings that the kernel's children share.
    fn adjust(&self, mut call: Call<'a>) -> Call<'a> {
        let args = self.args;
        if let Some(seed) = args.seed {
            call = call.shuffled(seed);
        }
        let cores = available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let call = call.threads(args.threads.unwrap_or(cores));
        call.approximating(args.arithmetic.approximation())
    }
}

/// The start of a message about `fault`: its place in the source, if that is known.
fn place(fault: &Fault) -> String {
    let location = fault.location();
    location.map(|it| format!("{it}: ")).unwrap_or_default()
}
