//! The launch itself.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use gcnlib::sim::kernel::{Kernel, Unit};
use gcnlib::sim::{Call, Memory, Program};

use super::arguments::Value;
use super::grid::Sizes;
use super::progress::Progress;
use super::runtime::{Needs, Runtime};
use crate::args::Run;
use crate::failure::Failure;
use crate::input::is_ir;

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
        let needs = Needs::of(self.kernel, is_ir(&self.args.file));
        let is_concurrent = needs.grid_sync || self.args.seed.is_some();
        let mut runtime = Runtime::new(memory, &needs, self.sizes.groups(), is_concurrent)?;
        let progress = Progress::new(self.sizes.groups());
        let mut call = self.call().progress(|ended| progress.show(ended));
        for &(service, address) in &runtime.services {
            call = call.service(service, address);
        }
        if needs.grid_sync {
            call = call.concurrent();
        }
        if needs.host {
            call = call.host(|memory| {
                if runtime.serve(memory)? {
                    progress.make_way(|| runtime.show(out));
                }
                Ok(())
            });
        }
        let ended = call.launch::<()>(memory);
        drop(progress);
        runtime.show(out);
        let drained = runtime.drain(memory, self.unit, out);
        let (symbol, name) = (self.kernel.symbol(), self.kernel.name());
        ended.map_err(|fault| fault.to_string().replacen(symbol, name, 1))?;
        drained?;
        Ok(runtime.lost_output)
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
        if let Some(seed) = args.seed {
            call = call.shuffled(seed);
        }
        let cores = available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let call = call
            .grid(self.sizes.grid())
            .threads(args.threads.unwrap_or(cores));
        call.approximating(args.arithmetic.approximation())
    }
}
