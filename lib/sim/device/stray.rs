//! What to say of an access that lies in no buffer.

use super::buffer::{Buffer, State};
use super::region::{self, Region};
use crate::sim::{Fault, FaultKind};
use crate::target::Space;

/// An address below this is taken for an offset from a null pointer.
const NEAR_NULL: u64 = 1 << 20;

/// A buffer, as seen from a stray address.
struct Neighbour<'a> {
    region: Region,
    slot: usize,
    buffer: &'a Buffer,
    /// Of the address, from the buffer's first byte.
    offset: i64,
}

impl<'a> Neighbour<'a> {
    /// `None` if a pointer into `buffer` can hardly have strayed as far as `address`.
    fn new(region: Region, slot: usize, buffer: &'a Buffer, address: u64) -> Option<Self> {
        let extent = region.extent();
        let span = extent.span() as i64;
        let in_slot = address.wrapping_sub(extent.start_of(slot)) as i64;
        // A longer reach backwards would let the first global buffer claim local addresses.
        (-span / 4..span).contains(&in_slot).then(|| Neighbour {
            region,
            slot,
            buffer,
            offset: in_slot - buffer.start as i64,
        })
    }

    fn distance(&self) -> i64 {
        i64::max(-self.offset, self.offset - self.buffer.length() as i64)
    }
}

/// Blames the nearest buffer, which for `p[-1]` is not the one in whose slot the address lies.
#[cold]
pub(super) fn explain<'a>(
    buffers: impl Fn(Region) -> &'a [Buffer],
    address: u64,
    length: usize,
) -> Fault {
    let neighbours = Region::ALL.into_iter().flat_map(|region| {
        let buffers = buffers(region).iter().enumerate();
        buffers.filter_map(move |(slot, buffer)| Neighbour::new(region, slot, buffer, address))
    });
    let Some(nearest) = neighbours.min_by_key(Neighbour::distance) else {
        let fault = FaultKind::OutOfBounds.because(format!("there is no buffer at {address:#x}"));
        return if address < NEAR_NULL {
            fault.through_null()
        } else {
            fault
        };
    };
    let out_of_bounds = |space| {
        FaultKind::OutOfBounds.because(format!(
            "{length} bytes at offset {} are out of bounds of a {} buffer of {}",
            nearest.offset,
            region::name(space),
            nearest.buffer.length()
        ))
    };
    let fault = match nearest.buffer.state {
        State::Writable => out_of_bounds(nearest.region.space()),
        State::Constant => out_of_bounds(Space::Constant),
        State::Freed => FaultKind::UseAfterFree.because(format!(
            "{length} bytes at {address:#x} are in a buffer that has been freed"
        )),
    };
    fault.in_buffer(nearest.region.extent().start_of(nearest.slot))
}
