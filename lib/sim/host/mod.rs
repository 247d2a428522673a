//! The runtime's side of what kernels ask of it. It shares no code and no constant with the
//! builtins.

mod device_queue;
mod doorbell;
mod format;
mod launch;
mod messages;
mod phases;
mod protocol;
mod runtime;
mod stacks;

use std::collections::{HashMap, VecDeque};

use super::Memory;
use crate::error::Error;
pub use device_queue::DeviceQueue;
use launch::SLAB_BYTES;
use messages::Messages;
use phases::Phases;
use protocol::{Packet, Protocol, breach, read};
use runtime::PAGE_BYTES;
pub use runtime::{HeapInitialiser, HostcallProtocol, Runtime};
use stacks::Stacks;

// The services, by the runtime's numbers.
const CALL_FUNCTION: u32 = 1;
const PRINTF: u32 = 2;
const DEVICE_MEMORY: u32 = 3;
const SANITIZER: u32 = 4;

const DEFAULT_LIMIT: u64 = 1 << 30;

type HostFunction = Box<dyn FnMut([u64; 7]) -> [u64; 2] + Send>;

/// The thread of a HIP runtime that serves hostcalls: `printf`, memory for the heap, and calls to
/// host functions.
///
/// Give [`Host::buffer`] to a launch as its hostcall service, and call [`Host::serve`] as the
/// launch's host. [`Runtime::host`] makes the hosts of other runtimes than ROCm 6's.
pub struct Host {
    runtime: Runtime,
    protocol: Box<dyn Protocol>,
    /// How often it has been asked to serve.
    turns: u64,
    /// The calls that it has seen and not answered, each after the turn in which it will.
    unanswered: VecDeque<(u64, Packet)>,
    messages: Messages,
    functions: Vec<HostFunction>,
    /// The size of the memory that kernels have been given, by its address.
    loans: HashMap<u64, u64>,
    limit: u64,
    reports: Vec<[u64; 8]>,
}

impl Runtime {
    /// This runtime's host, with `packets` packets. It lends up to 1 GiB.
    ///
    /// [`HostcallProtocol::Stacks`] needs a packet for every wave that runs at once.
    pub fn host(&self, memory: &mut Memory, packets: u32) -> Result<Host, Error> {
        let packets = packets.max(1);
        let protocol: Box<dyn Protocol> = match self.protocol {
            HostcallProtocol::Stacks => Box::new(Stacks::new(memory, packets)?),
            HostcallProtocol::Phases => Box::new(Phases::new(memory, packets)?),
        };
        Ok(Host {
            runtime: *self,
            protocol,
            turns: 0,
            unanswered: VecDeque::new(),
            messages: Messages::default(),
            functions: Vec::new(),
            loans: HashMap::new(),
            limit: DEFAULT_LIMIT,
            reports: Vec::new(),
        })
    }
}

impl Host {
    /// A host for kernels of which at most `waves` waves run at once. It lends up to 1 GiB.
    pub fn new(memory: &mut Memory, waves: u32) -> Result<Host, Error> {
        Runtime::default().host(memory, waves)
    }

    /// The address of the hostcall buffer.
    pub fn buffer(&self) -> u64 {
        self.protocol.buffer()
    }

    /// Refuses memory from now on, if more than `bytes` would then be lent.
    #[doc(hidden)]
    pub fn lend_at_most(&mut self, bytes: u64) {
        self.limit = bytes;
    }

    /// The bytes that kernels have asked for and not given back.
    #[doc(hidden)]
    pub fn lent(&self) -> u64 {
        self.loans.values().sum()
    }

    /// The words of each report of the address sanitizer since the last look, one for each lane.
    #[doc(hidden)]
    pub fn take_reports(&mut self) -> Vec<[u64; 8]> {
        std::mem::take(&mut self.reports)
    }

    /// Gives `function` an address that `__ockl_call_host_function` takes.
    pub fn register(&mut self, function: impl FnMut([u64; 7]) -> [u64; 2] + Send + 'static) -> u64 {
        self.functions.push(Box::new(function));
        self.functions.len() as u64
    }

    /// What kernels have printed to standard output.
    pub fn stdout(&self) -> &[u8] {
        &self.messages.streams[0]
    }

    /// What kernels have printed to standard error.
    pub fn stderr(&self) -> &[u8] {
        &self.messages.streams[1]
    }

    /// Answers the calls that the host has known of for its [delay](Runtime::delay). A breach of
    /// the protocol is an error.
    pub fn serve(&mut self, memory: &mut Memory) -> Result<(), Error> {
        self.turns += 1;
        let due = self.turns + u64::from(self.runtime.delay);
        for packet in self.protocol.receive(memory)? {
            self.unanswered.push_back((due, packet));
        }
        while let Some(&(due, packet)) = self.unanswered.front() {
            if due > self.turns {
                memory.device.hardware.time_has_passed = true;
                break;
            }
            self.unanswered.pop_front();
            for slot in packet.slots() {
                let words = read(memory, slot)?;
                let reply = self.answer(memory, packet.service, words)?;
                memory.write(slot, &reply)?;
            }
            self.protocol.release(memory, packet)?;
        }
        Ok(())
    }

    fn answer(
        &mut self,
        memory: &mut Memory,
        service: u32,
        words: [u64; 8],
    ) -> Result<[u64; 2], Error> {
        let [first, rest @ ..] = words;
        match service {
            CALL_FUNCTION => match self.functions.get_mut(first.wrapping_sub(1) as usize) {
                Some(function) => Ok(function(rest)),
                None => Err(breach(format!(
                    "no host function has the address {first:#x}"
                ))),
            },
            PRINTF => Ok([self.messages.receive(first, rest)?, rest[0]]),
            DEVICE_MEMORY if first == 0 => Ok([self.lend(memory, rest[0])?, rest[0]]),
            DEVICE_MEMORY => match self.loans.remove(&first) {
                Some(_) => memory.free(first).map(|()| [first, rest[0]]),
                None => Err(breach(format!(
                    "{first:#x} was given back, but is not lent"
                ))),
            },
            SANITIZER if memory.device.buffers.has_shadow() => self.take_report(words),
            _ => Err(breach(format!("there is no service {service}"))),
        }
    }

    /// A runtime ends the process, unless the report asks it to go on.
    fn take_report(&mut self, words: [u64; 8]) -> Result<[u64; 2], Error> {
        self.reports.push(words);
        let [address, site, .., flags, bytes] = words;
        if flags >> 32 == u64::from(u32::MAX) {
            return Ok([address, site]);
        }
        Err(Error::Model(format!(
            "the address sanitizer reports an access of {bytes} bytes at {address:#x}"
        )))
    }

    fn lend(&mut self, memory: &mut Memory, bytes: u64) -> Result<u64, Error> {
        if bytes == 0 {
            return Err(breach("0 bytes were asked for"));
        }
        if bytes > self.limit.saturating_sub(self.lent()) {
            return Ok(0);
        }
        let skew = match bytes {
            SLAB_BYTES => self.runtime.slab_skew(self.loans.len() as u64),
            _ => PAGE_BYTES,
        };
        let address = memory.allocate_skewed(bytes, skew)?;
        self.loans.insert(address, bytes);
        Ok(address)
    }
}
