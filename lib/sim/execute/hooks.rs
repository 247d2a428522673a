//! The functions that compiled code calls, but for those of memory accesses.

use std::slice;

use super::stack::headroom;
use super::thread::{Running, Stop, hook};
use crate::sim::FaultKind;
use crate::sim::check::{Event, Taint};
use crate::sim::operations::{Lane, Operands, Operation};

/// What all other hooks take first.
pub(in crate::sim) extern "C" fn running() -> Running {
    Running::now()
}

/// Performs a site's operation.
///
/// # Safety
/// `frame` has the site's size.
#[allow(unsafe_code, reason = "the frame is compiled code's")]
pub(in crate::sim) unsafe extern "C" fn operate(lane: Running, site: usize, frame: *mut u8) {
    hook(lane, |context| {
        let site = &context.launch.code.sites[site];
        let Operation::Lane(operation) = &site.operation else {
            unreachable!("a lane waits at any other operation")
        };
        // SAFETY: the calling code has set aside a frame of the site's size.
        let frame = unsafe { slice::from_raw_parts_mut(frame, site.frame_size()) };
        let performer = Lane {
            settings: &context.launch.settings,
            registers: context.registers,
            memory: context.memory(),
            descriptors: context.descriptors,
        };
        site.attempt(|| operation(&performer, &mut Operands::new(site, frame)))
    });
}

/// Waits at a site for the wave, which then finds the operands in `frame`.
///
/// # Safety
/// `frame` has the site's size.
#[allow(unsafe_code, reason = "the frame is compiled code's")]
pub(in crate::sim) unsafe extern "C" fn wait(
    lane: Running,
    site: usize,
    frame: *mut u8,
    position: u32,
) {
    let here = 0u8;
    lane.wait(Stop {
        site,
        frame,
        position,
        top: &raw const here,
    });
}

/// Notes a call of a function in which the lane may wait.
pub(in crate::sim) extern "C" fn enter(lane: Running, position: u32) {
    lane.with_context(|context| context.path.push(position));
}

pub(in crate::sim) extern "C" fn leave(lane: Running) {
    lane.with_context(|context| context.path.pop());
}

/// Comes before a value is used in a way that matters.
pub(in crate::sim) extern "C" fn use_value(lane: Running, taint: Taint) {
    if let Some(taint) = taint {
        hook(lane, |context| {
            let used = Event::Used(context.registers.actor(), taint);
            context.observers.map_or(Ok(()), |it| it.tell(used))
        });
    }
}

/// Comes before a recursive call.
pub(in crate::sim) extern "C" fn check_stack(lane: Running) {
    hook(lane, |context| {
        if lane.stack_left() < headroom(context.launch.code) {
            let cause = format!("a recursion is {} calls deep", context.path.len());
            return Err(FaultKind::StackOverflow.because(cause));
        }
        Ok(())
    });
}

/// Makes a private variable.
pub(in crate::sim) extern "C" fn reserve(lane: Running, size: usize) -> u64 {
    hook(lane, |context| context.private.reserve(size))
}

/// Makes a private variable that is a copy of the bytes at `address`.
pub(in crate::sim) extern "C" fn reserve_copy(lane: Running, address: u64, size: usize) -> u64 {
    hook(lane, |context| {
        let copy = context.private.reserve(size)?;
        context.memory().copy(copy, address, size)?;
        Ok(copy)
    })
}

/// The number of private variables.
pub(in crate::sim) extern "C" fn reserved(lane: Running) -> usize {
    lane.with_context(|context| context.private.variables().len())
}

/// Gives up all but the first `count` private variables.
pub(in crate::sim) extern "C" fn release(lane: Running, count: usize) {
    lane.with_context(|context| context.private.release(count));
}

/// Comes before a call of the runtime, which is to free `block` unless that is null.
pub(in crate::sim) extern "C" fn enter_runtime(lane: Running, block: u64) {
    hook(lane, |context| {
        let depth = &context.registers.runtime_depth;
        match context.observers {
            Some(observers) if block != 0 => observers.tell(Event::Freed(block))?,
            _ => {}
        }
        depth.set(depth.get() + 1);
        Ok(())
    });
}

/// Comes after such a call, which has made `block` unless that is null.
pub(in crate::sim) extern "C" fn leave_runtime(lane: Running, block: u64, size: u64) {
    hook(lane, |context| {
        let depth = &context.registers.runtime_depth;
        depth.set(depth.get() - 1);
        match context.observers {
            Some(observers) if block != 0 => {
                observers.tell(Event::Allocated(block..block.saturating_add(size)))
            }
            _ => Ok(()),
        }
    });
}
