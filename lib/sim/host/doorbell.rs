//! The signal with which kernels wake the host.

use std::mem::{replace, take};

use bytemuck::{Pod, Zeroable};

use super::protocol::read;
use crate::error::Error;
use crate::sim::memory::Memory;
use crate::target::Space;

/// The runtime's number for the event behind the doorbell. It fits the 8 bits that the oldest GPUs
/// send.
const EVENT: u32 = 0x5D;

/// The kind of signal that a host waits on.
const USER_SIGNAL: i64 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Signal {
    kind: i64,
    value: u64,
    mailbox: u64,
    event: u32,
    unused: [u32; 9],
}

pub(super) struct Doorbell {
    pub signal: u64,
    /// The signal's value when the host last woke.
    rings: u64,
}

impl Doorbell {
    pub fn new(memory: &mut Memory) -> Result<Doorbell, Error> {
        let signal = Signal {
            kind: USER_SIGNAL,
            mailbox: memory.allocate(Space::Global, &[0u64])?,
            event: EVENT,
            ..Signal::zeroed()
        };
        Ok(Doorbell {
            signal: memory.allocate(Space::Global, &[signal])?,
            rings: 0,
        })
    }

    /// The host sleeps until an interrupt names its event, finds that in its mailbox, and sees that
    /// the signal changed.
    pub fn wakes_host(&mut self, memory: &mut Memory) -> Result<bool, Error> {
        if !take(&mut memory.device.hardware.interrupts).contains(&EVENT) {
            return Ok(false);
        }
        let signal: Signal = read(memory, self.signal)?;
        if read::<u64>(memory, signal.mailbox)? == 0 {
            return Ok(false);
        }
        memory.write(signal.mailbox, &[0u64])?;
        Ok(replace(&mut self.rings, signal.value) != signal.value)
    }
}
