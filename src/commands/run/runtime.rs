//! What a runtime gives a kernel: the buffer of `printf`, a host, a heap, a device queue.

use std::io::{self, Write};

use gcnlib::Error;
use gcnlib::sim::kernel::{Kernel, PrintfBuffer, Unit};
use gcnlib::sim::{self, DeviceQueue, Host, HostcallProtocol, Memory, Service};

use crate::report::warn;

const PRINTF_BYTES: u32 = 64 << 20;

/// A buffer with less room than this may have refused a record.
const LARGE_RECORD: u32 = 4 << 10;

/// Enough for each wave of a group.
const PACKETS: u32 = 64;

/// Room for 2,048 commands.
const QUEUE_BYTES: u32 = 256 << 10;

pub fn needs_queue(kernel: &Kernel) -> bool {
    kernel.needs(Service::DefaultQueue) || kernel.needs(Service::CompletionAction)
}

pub fn needs_host(kernel: &Kernel) -> bool {
    kernel.needs(Service::Hostcall) || kernel.needs(Service::Heap)
}

pub struct Runtime {
    pub services: Vec<(Service, u64)>,
    pub queue: Option<DeviceQueue>,
    printf: Option<PrintfBuffer>,
    host: Option<Host>,
    /// How much of the host's standard output and standard error has been passed on.
    shown: [usize; 2],
    /// Why standard output took no more. The launch goes on, since it may have files to save.
    pub lost_output: Option<io::Error>,
}

impl Runtime {
    /// Has only the services that `kernel` needs, since most need none and each has a cost.
    /// `is_concurrent` says that all `groups` run at once.
    pub fn new(
        memory: &mut Memory,
        kernel: &Kernel,
        groups: u64,
        is_concurrent: bool,
    ) -> Result<Runtime, Error> {
        let mut runtime = Runtime {
            services: Vec::new(),
            queue: None,
            printf: None,
            host: None,
            shown: [0; 2],
            lost_output: None,
        };
        if kernel.needs(Service::Printf) {
            let buffer = runtime
                .printf
                .insert(PrintfBuffer::new(memory, PRINTF_BYTES)?);
            runtime.services.push((Service::Printf, buffer.address()));
        }
        if needs_host(kernel) {
            let mut hip = sim::Runtime::default();
            if is_concurrent {
                // With this protocol, waves may outnumber packets.
                hip.protocol = HostcallProtocol::Phases;
            }
            let host = runtime.host.insert(hip.host(memory, PACKETS)?);
            runtime.services.push((Service::Hostcall, host.buffer()));
            runtime.services.push((Service::Heap, hip.heap(memory, 0)?));
        }
        if kernel.needs(Service::GridSync) {
            let info = memory.cooperative_launch(groups as u32)?;
            runtime.services.push((Service::GridSync, info));
        }
        if needs_queue(kernel) {
            let queue = runtime.queue.insert(DeviceQueue::new(memory, QUEUE_BYTES)?);
            runtime.services.extend(queue.services());
        }
        Ok(runtime)
    }

    /// Answers the kernel's calls. Tells whether it has printed something that is not yet shown.
    pub fn serve(&mut self, memory: &mut Memory) -> Result<bool, Error> {
        let Some(host) = &mut self.host else {
            return Ok(false);
        };
        host.serve(memory)?;
        Ok([host.stdout().len(), host.stderr().len()] != self.shown)
    }

    /// Passes on what the host has been given to print.
    pub fn show(&mut self, out: &mut impl Write) {
        if let Some(host) = &self.host {
            let written = out.write_all(&host.stdout()[self.shown[0]..]);
            self.lost_output = self.lost_output.take().or(written.and(out.flush()).err());
            _ = io::stderr().write_all(&host.stderr()[self.shown[1]..]);
            self.shown = [host.stdout().len(), host.stderr().len()];
        }
    }

    /// Passes on what is in the buffer of `printf`.
    pub fn drain(
        &mut self,
        memory: &mut Memory,
        unit: &Unit,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        let Some(buffer) = self.printf else {
            return Ok(());
        };
        let is_full = buffer.used(memory)? > PRINTF_BYTES - LARGE_RECORD;
        let mut text = Vec::new();
        let drained = buffer.drain(memory, unit, &mut text);
        self.lost_output = self.lost_output.take().or(out.write_all(&text).err());
        if is_full {
            let size = PRINTF_BYTES >> 20;
            warn(format_args!(
                "printf has filled its {size} MiB, and the rest is lost"
            ));
        }
        drained
    }
}
