//! The OpenCL runtime's part in device-side enqueue: it makes the queue, starts the scheduler, and
//! runs the packets that this submits.

mod child;
mod layout;
mod ring;

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use crate::error::Error;
use crate::sim::memory::values;
use crate::sim::{Call, Fault, FaultKind, Grid, Memory, Program, Service};
use crate::target::Space;
use layout::{
    ARGUMENT_BYTES, ARGUMENT_STRIDE, BARRIER, DISPATCH, DONE, EVENT_BYTES, EVENTS, Header,
    LONGEST_WAIT_LIST, Packet, Parameters, Signal, Slot, USER_SIGNAL,
};
use ring::Ring;

const SMALLEST: u32 = 16 << 10;
const LARGEST: u32 = 8 << 20;
/// From twice this size on, each of the scheduler's groups has more than one word of the bitmap.
const BYTES_FOR_EACH_WORD: u32 = 512 << 10;

/// That of a clock of 1,000 MHz.
const CLOCK_FACTOR: u32 = 1024;

/// The scheduler's kernel object. A block's is the address of its handle.
const SCHEDULER_OBJECT: u64 = 1;

/// A device queue of the OpenCL runtime, into which kernels enqueue kernels.
///
/// Give its [`services`](Self::services) to the parent's launch, and call [`finish`](Self::finish)
/// after that.
#[derive(Clone, Copy, Debug)]
pub struct DeviceQueue {
    header: u64,
    slots: u32,
    /// The number of the scheduler's groups.
    groups: u32,
    /// The scheduler's, which the root slot follows.
    parameters: u64,
    ring: Ring,
}

fn breach(what: impl std::fmt::Display) -> Fault {
    FaultKind::Host.because(format!("device queue: {what}"))
}

fn read<T: Pod>(memory: &Memory, address: u64) -> Result<T, Fault> {
    Ok(values(memory.device.buffers.bytes(address, size_of::<T>())?)[0])
}

fn write<T: Pod>(memory: &mut Memory, address: u64, value: T) -> Result<(), Fault> {
    let bytes = memory.device.buffers.bytes_mut(address, size_of::<T>())?;
    bytes.copy_from_slice(bytemuck::bytes_of(&value));
    Ok(())
}

impl DeviceQueue {
    /// The function that a program must have compiled to be the scheduler.
    pub const SCHEDULER: &str = "__amd_scheduler_rocm";

    /// A queue of `bytes`, as with `CL_QUEUE_SIZE`. A command takes 128, and a queue has from 16 KiB
    /// to 8 MiB. It has 1,024 events.
    pub fn new(memory: &mut Memory, bytes: u32) -> Result<DeviceQueue, Error> {
        if bytes > LARGEST {
            return Err(Error::Unsupported(format!(
                "a device queue has at most {LARGEST} bytes, not {bytes}"
            )));
        }
        let words_per_group = (bytes / BYTES_FOR_EACH_WORD).max(1);
        let slots_per_group = u32::BITS * words_per_group;
        let groups = (bytes.max(SMALLEST) / size_of::<Slot>() as u32).div_ceil(slots_per_group);
        let slots = groups * slots_per_group;

        let mut zeros = |bytes: u32| memory.allocate_zeroed(Space::Global, bytes as usize);
        let wait_list_bytes = LONGEST_WAIT_LIST * size_of::<u64>() as u32;
        let wait_lists = zeros(slots * wait_list_bytes)?;
        let arguments = zeros(slots * ARGUMENT_STRIDE)?;
        let header = Header {
            slots,
            events: EVENTS,
            event_bitmap: zeros(EVENTS / u8::BITS)?,
            event_array: zeros(EVENTS * EVENT_BYTES)?,
            slot_bitmap: zeros(slots / u8::BITS)?,
            longest_wait_list: LONGEST_WAIT_LIST,
            argument_bytes: ARGUMENT_BYTES,
            words_per_group,
            ..Header::zeroed()
        };
        let parameters = zeros((size_of::<Parameters>() + size_of::<Slot>()) as u32)?;
        let mut whole = bytemuck::bytes_of(&header).to_vec();
        for index in 0..slots {
            let mut slot = Slot::zeroed();
            slot.wait_list = wait_lists + u64::from(index * wait_list_bytes);
            slot.packet.arguments = arguments + u64::from(index * ARGUMENT_STRIDE);
            whole.extend(bytemuck::bytes_of(&slot));
        }
        let queue = DeviceQueue {
            header: memory.allocate(Space::Global, &whole)?,
            slots,
            groups,
            parameters,
            ring: Ring::new(memory)?,
        };
        queue.prepare_scheduler(memory)?;
        Ok(queue)
    }

    fn root(&self) -> u64 {
        self.parameters + size_of::<Parameters>() as u64
    }

    fn prepare_scheduler(&self, memory: &mut Memory) -> Result<(), Error> {
        let completion = Signal {
            kind: USER_SIGNAL,
            ..Signal::zeroed()
        };
        let parameters = Parameters {
            own_address: self.parameters,
            hsa_queue: self.ring.queue,
            packet: Packet {
                header: DISPATCH | BARRIER,
                dimensions: 1,
                group: [1; 3],
                grid: [self.groups, 1, 1],
                kernel: SCHEDULER_OBJECT,
                arguments: self.parameters,
                ..Packet::zeroed()
            },
            completion: memory.allocate(Space::Global, &[completion])?,
            device_queue: self.header,
            clock_factor: CLOCK_FACTOR,
            root: self.root(),
            ..Parameters::zeroed()
        };
        memory.write(self.parameters, &[parameters])?;
        memory.write(self.root() + offset_of!(Slot, state) as u64, &[DONE])
    }

    /// The queue as a `queue_t` argument.
    pub fn address(&self) -> u64 {
        self.header
    }

    /// What a launch needs for this to be its kernel's default queue.
    pub fn services(&self) -> [(Service, u64); 2] {
        [
            (Service::DefaultQueue, self.header),
            (Service::CompletionAction, self.root()),
        ]
    }

    /// Runs all that the kernels of `program` have enqueued, and all that this enqueues in turn.
    ///
    /// `scheduler` has compiled [`SCHEDULER`](Self::SCHEDULER), and may be `program` itself. Each
    /// launch passes through `adjust`, which may give it a [seed](Call::shuffled) or
    /// [threads](Call::threads). Commands that can never start are a [`FaultKind::Hang`].
    pub fn finish<'a>(
        &self,
        memory: &mut Memory,
        program: &'a Program,
        scheduler: &'a Program,
        mut adjust: impl FnMut(Call<'a>) -> Call<'a>,
    ) -> Result<(), Fault> {
        let mut parameters: Parameters = read(memory, self.parameters)?;
        parameters.finished = 0;
        parameters.write_index = self.ring.write_index(memory)?;
        write(memory, self.parameters, parameters)?;
        let pending = parameters.completion + offset_of!(Signal, value) as u64;
        write(memory, pending, 1u64)?;

        let gpu = scheduler.target.gpu;
        loop {
            let before = self.slot_bytes(memory)?.to_vec();
            self.ring.listen(memory, gpu)?;
            let round = scheduler.call(Self::SCHEDULER).all(self.parameters);
            adjust(round.grid(Grid::new([self.groups], [1]))).launch::<()>(memory)?;
            let packets = self.ring.receive(memory, gpu)?;
            let children = match (read::<u64>(memory, pending)?, packets.split_last()) {
                (0, None) => return Ok(()),
                (1, Some((&(_, last), children))) if last == parameters.packet => children,
                _ => {
                    return Err(breach(
                        "a round must wake the host or submit the next round",
                    ));
                }
            };
            if children.is_empty() && self.slot_bytes(memory)? == before {
                return Err(FaultKind::Hang.because(
                    "the commands in the device queue wait for events that nothing will complete",
                ));
            }
            for &(address, packet) in children {
                adjust(child::call(memory, program, address, packet)?).launch::<()>(memory)?;
            }
        }
    }

    fn slot_bytes<'m>(&self, memory: &'m Memory) -> Result<&'m [u8], Fault> {
        let first = self.header + size_of::<Header>() as u64;
        let length = self.slots as usize * size_of::<Slot>();
        memory.device.buffers.bytes(first, length)
    }
}
