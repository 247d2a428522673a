//! The functions that compiled code calls.

use std::{ptr, slice};

use super::stack::headroom;
use super::thread::{self, Context, Stop, Watched, hook};
use crate::sim::check::{Event, Manner, Taint};
use crate::sim::device::Located;
use crate::sim::lane::Registers;
use crate::sim::operations::{Lane, Operands, Operation};
use crate::sim::{Access, Fault, FaultKind};
use crate::target::Space;

/// The running work-item's. They stay in one place for as long as it runs.
pub(in crate::sim) extern "C" fn registers() -> *const Registers {
    hook(|context| Ok(ptr::from_ref(context.registers)))
}

/// Whether a pointer of the address space `space` may point into `memory`.
#[inline]
fn can_point_into(space: u32, memory: Space) -> bool {
    space == Space::Generic as u32
        || space == memory as u32
        || (space == Space::Constant as u32 && memory == Space::Global)
}

#[cold]
fn refuse_pointer(bytes: Located, alignment: u32, space: u32) -> Fault {
    let found = bytes.place.region.space();
    let fault = if can_point_into(space, found) {
        FaultKind::Misaligned.because(format!(
            "an access that claims an alignment of {alignment} is to {:#x}",
            bytes.address
        ))
    } else {
        FaultKind::WrongAddressSpace.because(format!(
            "a pointer of address space {space} points into {found:?} memory"
        ))
    };
    fault.in_buffer(bytes.address)
}

/// Checks an access, and gives the host's address for it. A read must not write there.
pub(in crate::sim) extern "C" fn access(
    address: u64,
    size: u32,
    alignment: u32,
    space: u32,
    access: Access,
    manner: Manner,
) -> *mut u8 {
    hook(|context| {
        let memory = context.memory();
        let bytes = memory.view.admit(address, size as usize, access)?;
        let found = bytes.place.region.space();
        // An alignment is a power of two.
        if !can_point_into(space, found) || address & u64::from(alignment - 1) != 0 {
            return Err(refuse_pointer(bytes, alignment, space).during(access));
        }
        memory.report(bytes, access, manner)?;
        let host = bytes.pointer();
        match access {
            Access::Read if size == u64::BITS / 8 => note_missing_service(context, address),
            Access::Read => {}
            Access::Write => context.wrote |= found != Space::Private,
            Access::Update => context.watched = Watched::of(bytes),
        }
        Ok(host)
    })
}

#[inline]
fn note_missing_service(context: &Context, address: u64) {
    let missing = &context.launch.missing_services;
    if let Some(&(_, service)) = missing.iter().find(|(place, _)| *place == address) {
        context.registers.missing_service.set(Some(service));
    }
}

/// Performs a site's operation.
///
/// # Safety
/// `frame` has the site's size.
#[allow(unsafe_code, reason = "the frame is compiled code's")]
pub(in crate::sim) unsafe extern "C" fn operate(site: usize, frame: *mut u8) {
    hook(|context| {
        let site = &context.launch.program.sites[site];
        let Operation::Lane(operation) = &site.operation else {
            unreachable!("a lane waits at any other operation")
        };
        // SAFETY: the calling code has set aside a frame of the site's size.
        let frame = unsafe { slice::from_raw_parts_mut(frame, site.frame_size()) };
        let lane = Lane {
            settings: &context.launch.settings,
            registers: context.registers,
            memory: context.memory(),
        };
        site.attempt(|| operation(&lane, &mut Operands::new(site, frame)))
    });
}

/// Waits at a site for the wave, which then finds the operands in `frame`.
///
/// # Safety
/// `frame` has the site's size.
#[allow(unsafe_code, reason = "the frame is compiled code's")]
pub(in crate::sim) unsafe extern "C" fn wait(site: usize, frame: *mut u8, position: u32) {
    enter(position);
    thread::wait(Stop { site, frame });
    leave();
}

/// Notes a call of a function in which the lane may wait.
#[inline]
pub(in crate::sim) extern "C" fn enter(position: u32) {
    hook(|context| {
        context.path.push(position);
        Ok(())
    });
}

#[inline]
pub(in crate::sim) extern "C" fn leave() {
    hook(|context| Ok(context.path.pop()));
}

/// Comes before a value is used in a way that matters.
pub(in crate::sim) extern "C" fn use_value(taint: Taint) {
    if let Some(taint) = taint {
        hook(|context| {
            let used = Event::Used(context.registers.actor(), taint);
            context.observers.map_or(Ok(()), |it| it.tell(used))
        });
    }
}

/// Comes before a recursive call.
pub(in crate::sim) extern "C" fn check_stack() {
    hook(|context| {
        if thread::stack_left() < headroom(context.launch.program) {
            let cause = format!("a recursion is {} calls deep", context.path.len());
            return Err(FaultKind::StackOverflow.because(cause));
        }
        Ok(())
    });
}

/// Makes a private variable.
pub(in crate::sim) extern "C" fn reserve(size: usize) -> u64 {
    hook(|context| context.private.reserve(size))
}

/// Makes a private variable that is a copy of the bytes at `address`.
pub(in crate::sim) extern "C" fn reserve_copy(address: u64, size: usize) -> u64 {
    hook(|context| {
        let copy = context.private.reserve(size)?;
        context.memory().copy(copy, address, size)?;
        Ok(copy)
    })
}

/// The number of private variables.
pub(in crate::sim) extern "C" fn reserved() -> usize {
    hook(|context| Ok(context.private.variables().len()))
}

/// Gives up all but the first `count` private variables.
pub(in crate::sim) extern "C" fn release(count: usize) {
    hook(|context| {
        context.private.release(count);
        Ok(())
    });
}

/// Comes before a call of the device heap's allocator, which is to free `block` unless that is null.
pub(in crate::sim) extern "C" fn enter_allocator(block: u64) {
    hook(|context| {
        let depth = &context.registers.allocator_depth;
        match context.observers {
            Some(observers) if block != 0 => observers.tell(Event::Freed(block))?,
            _ => {}
        }
        depth.set(depth.get() + 1);
        Ok(())
    });
}

/// Comes after such a call, which has made `block` unless that is null.
pub(in crate::sim) extern "C" fn leave_allocator(block: u64, size: u64) {
    hook(|context| {
        let depth = &context.registers.allocator_depth;
        depth.set(depth.get() - 1);
        match context.observers {
            Some(observers) if block != 0 => {
                observers.tell(Event::Allocated(block..block.saturating_add(size)))
            }
            _ => Ok(()),
        }
    });
}
