//! From a packet that a kernel wrote to the launch of a block.

use super::layout::{DISPATCH, Packet};
use super::{breach, read};
use crate::sim::call::Prepared;
use crate::sim::grid::global_offset_place;
use crate::sim::lower::Handle;
use crate::sim::{Call, Fault, Grid, Memory, Program, Service};

/// That of the widest access to local memory.
const LOCAL_ALIGNMENT: u32 = 16;

/// The launch of `packet`, which lies at `address`. The child reads that packet, and the implicit
/// arguments that its parent wrote.
pub(super) fn call<'a>(
    memory: &Memory,
    program: &'a Program,
    address: u64,
    packet: Packet,
) -> Result<Call<'a>, Fault> {
    let block = (program.blocks.get(&packet.kernel))
        .ok_or_else(|| breach("a packet names no block of this program"))?;
    let dimensions = usize::from(packet.dimensions);
    let is_sound = packet.header == DISPATCH
        && (1..=3).contains(&dimensions)
        && (dimensions..3).all(|axis| packet.grid[axis] == 1 && packet.group[axis] == 1)
        && packet.private_bytes == Handle::PRIVATE_BYTES
        && packet.completion == 0;
    if !is_sound {
        let symbol = &block.symbol;
        return Err(breach(format!("the packet for {symbol} is malformed")));
    }

    let buffers = &memory.device.buffers;
    let literal = buffers.bytes(packet.arguments, block.literal_bytes)?;
    let mut call = program.call(&block.symbol).all_of(&block.pack(literal));

    // The model gives each argument a buffer of its own, which reaches to the next one's offset.
    let mut next = packet.arguments + block.literal_bytes.next_multiple_of(4) as u64;
    let mut bounds = Vec::new();
    for _ in 0..block.local_arguments {
        bounds.push(read::<u32>(memory, next)?);
        next += size_of::<u32>() as u64;
    }
    let is_aligned = bounds.iter().all(|it| it.is_multiple_of(LOCAL_ALIGNMENT));
    bounds.push(packet.local_bytes);
    let variables = program.entries[&block.symbol].local.fixed_bytes();
    if !is_aligned || !bounds.is_sorted() || (bounds[0] as usize) < variables {
        let symbol = &block.symbol;
        return Err(breach(format!(
            "the local arguments of {symbol} are misaligned or overlap"
        )));
    }
    for pair in bounds.windows(2) {
        call = call.local((pair[1] - pair[0]) as usize);
    }

    let implicit_arguments = next.next_multiple_of(8);
    let version = program.target.code_object;
    for service in Service::ALL {
        if let Some(offset) = service.offset(version) {
            match read(memory, implicit_arguments + offset as u64)? {
                0 => {}
                given => call = call.service(service, given),
            }
        }
    }
    let offset: [u64; 3] = read(
        memory,
        implicit_arguments + global_offset_place(version) as u64,
    )?;
    let group = packet.group.map(u32::from);
    let grid = Grid::new(&packet.grid[..dimensions], &group[..dimensions]);
    let prepared = Prepared {
        packet: address,
        implicit_arguments,
    };
    Ok(call
        .grid(grid.offset(&offset[..dimensions]))
        .prepared(prepared))
}
