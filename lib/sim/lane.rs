//! A running work-item: what it knows of itself, and its way to memory.

use std::cell::Cell;

use super::check::{Actor, Audience, Event, Manner, Taints, Touch};
use super::device::{Located, View};
use super::{Access, Fault, Service};

/// The low four bits of the MODE register: two for `float`, then two for `half` and `double`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct RoundingMode(pub u32);

/// A work-item's state outside its code. The code reads its ids and writes `line` and `taints`
/// directly.
#[derive(Default)]
#[repr(C)]
pub(super) struct Registers {
    pub item: Cell<[u32; 3]>,
    pub group: [u32; 3],
    /// The same two, counted with x running fastest.
    pub item_number: Cell<u16>,
    pub group_number: u32,
    /// The addresses of the dispatch packet and of the implicit arguments.
    pub packet: u64,
    pub implicit_arguments: u64,
    /// The source line that it last came to: its place in the program's list, from 1.
    pub line: Cell<u32>,
    pub rounding: Cell<RoundingMode>,
    pub taints: Taints,
    /// How many calls of the runtime it is in, such as of the allocator.
    pub runtime_depth: Cell<u32>,
    /// A service for which it has asked, and was given null.
    pub missing_service: Cell<Option<Service>>,
}

impl Registers {
    pub fn actor(&self) -> Actor {
        Actor {
            group: self.group_number,
            item: self.item_number.get(),
            line: self.line.get(),
        }
    }
}

/// Memory as a work-item sees it. Every access is checked, and then shown to the observers.
#[derive(Clone, Copy)]
pub(super) struct LaneMemory<'a> {
    pub view: View<'a>,
    pub registers: &'a Registers,
    pub observers: Option<&'a dyn Audience>,
}

impl<'a> LaneMemory<'a> {
    #[inline(always)]
    pub fn access(
        &self,
        address: u64,
        length: usize,
        access: Access,
    ) -> Result<Located<'a>, Fault> {
        let bytes = self.view.admit(address, length, access)?;
        self.report(bytes, access, Manner::Plain)?;
        Ok(bytes)
    }

    /// The two places may overlap.
    pub fn copy(&self, to: u64, from: u64, length: usize) -> Result<(), Fault> {
        let bytes = self.access(from, length, Access::Read)?.to_vec();
        self.access(to, length, Access::Write)?.write(&bytes);
        Ok(())
    }

    /// Shows an access to the observers. The runtime's own are not the kernel's.
    #[inline(always)]
    pub fn report(&self, bytes: Located, access: Access, manner: Manner) -> Result<(), Fault> {
        match self.observers {
            Some(observers) if self.registers.runtime_depth.get() == 0 => {
                let touch = Touch {
                    actor: self.registers.actor(),
                    bytes,
                    access,
                    manner,
                    taints: &self.registers.taints,
                };
                observers.tell(Event::Access(touch, self.view))
            }
            _ => Ok(()),
        }
    }
}
