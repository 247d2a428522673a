//! The HSA queue into which the scheduler puts packets.

use std::mem::offset_of;

use bytemuck::Zeroable;

use super::layout::{DOORBELL, HsaQueue, OLD_DOORBELL, Packet, Signal};
use super::{breach, read, write};
use crate::error::Error;
use crate::sim::host::protocol::element;
use crate::sim::{Fault, Memory};
use crate::target::{Capability, Gpu, Space};

const CAPACITY: u64 = 2048;

/// What the doorbell's register holds until it is rung.
const SILENT: u64 = u64::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    pub queue: u64,
    doorbell: u64,
    register: u64,
}

/// The register of `gpu` once it has been told of the packets before `end`. An old one has 32 bits.
fn rung(gpu: Gpu, end: u64) -> u64 {
    let low_half = |value: u64| SILENT << 32 | u64::from(value as u32);
    if gpu.can(Capability::WideDoorbell) {
        end - 1
    } else if gpu.can(Capability::DoorbellInPackets) {
        low_half(end)
    } else {
        let words = (size_of::<Packet>() / size_of::<u32>()) as u64;
        low_half(end % (2 * CAPACITY) * words)
    }
}

impl Ring {
    pub fn new(memory: &mut Memory) -> Result<Ring, Error> {
        let doorbell = memory.allocate(Space::Global, &[Signal::zeroed()])?;
        let queue = HsaQueue {
            ring: memory.allocate(Space::Global, &[Packet::zeroed()].repeat(CAPACITY as usize))?,
            doorbell,
            capacity: CAPACITY as u32,
            ..HsaQueue::zeroed()
        };
        Ok(Ring {
            queue: memory.allocate(Space::Global, &[queue])?,
            doorbell,
            register: memory.allocate(Space::Global, &[SILENT])?,
        })
    }

    pub fn write_index(self, memory: &Memory) -> Result<u64, Fault> {
        Ok(read::<HsaQueue>(memory, self.queue)?.write_index)
    }

    /// Makes the doorbell a silent one of the kind that `gpu` has.
    pub fn listen(self, memory: &mut Memory, gpu: Gpu) -> Result<(), Fault> {
        let is_wide = gpu.can(Capability::WideDoorbell);
        let doorbell = Signal {
            kind: if is_wide { DOORBELL } else { OLD_DOORBELL },
            value: self.register,
            queue: self.queue,
            ..Signal::zeroed()
        };
        write(memory, self.doorbell, doorbell)?;
        write(memory, self.register, SILENT)
    }

    /// Takes the packets that have been submitted, each with its address.
    pub fn receive(self, memory: &mut Memory, gpu: Gpu) -> Result<Vec<(u64, Packet)>, Fault> {
        let queue: HsaQueue = read(memory, self.queue)?;
        let expected = match queue.write_index.wrapping_sub(queue.read_index) {
            0 => SILENT,
            1..=CAPACITY => rung(gpu, queue.write_index),
            _ => return Err(breach("more packets were submitted than the ring holds")),
        };
        if read::<u64>(memory, self.register)? != expected {
            return Err(breach("the doorbell does not match the write index"));
        }
        let read_index = self.queue + offset_of!(HsaQueue, read_index) as u64;
        write(memory, read_index, queue.write_index)?;
        (queue.read_index..queue.write_index)
            .map(|index| element::<Packet>(queue.ring, index % CAPACITY))
            .map(|address| Ok((address, read(memory, address)?)))
            .collect()
    }
}
