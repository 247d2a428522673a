//! Values from local memory that nothing wrote. The compiled code follows them from a load to a use
//! or a store, and this follows them through memory.

use std::cell::Cell;
use std::num::NonZeroU32;

use foldhash::HashMap;

use super::{Actor, Event, Observer, Scene, Touch};
use crate::sim::device::Region;
use crate::sim::{Access, Fault, FaultKind};

/// The read of unwritten memory from which a value comes, by its number in the group. A clean value
/// has none.
pub(in crate::sim) type Taint = Option<NonZeroU32>;

/// Any further arguments count as clean.
pub(in crate::sim) const ARGUMENTS_WITH_TAINT: usize = 8;

/// The registers through which a work-item passes taints on.
#[derive(Default)]
#[repr(C)]
pub(in crate::sim) struct Taints {
    /// Before an access, that of the value which it writes. Afterwards, that of what it read.
    pub accessed: Cell<Taint>,
    /// Not 0 if an atomic update replaces the old value.
    pub exchanges: Cell<u32>,
    pub returned: Cell<Taint>,
    pub arguments: [Cell<Taint>; ARGUMENTS_WITH_TAINT],
}

/// A byte of local memory, or of the private memory of one work-item.
type Byte = (Option<u16>, u64);

#[derive(Default)]
struct Group {
    /// For each slot of local memory, which bytes have been written.
    written: HashMap<usize, Vec<bool>>,
    tainted: HashMap<Byte, NonZeroU32>,
    /// The report for each taint, should it be used.
    reads: Vec<Fault>,
    /// The taint of each line and first byte that has been read, so that a loop makes only one.
    known: HashMap<(u32, u16, u64), NonZeroU32>,
}

pub(super) struct Unwritten<'a> {
    scene: Scene<'a>,
    groups: HashMap<u32, Group>,
}

fn bytes_of(touch: &Touch) -> impl Iterator<Item = Byte> + use<> {
    let owner = (touch.bytes.place.region == Region::Stack).then_some(touch.actor.item);
    touch.bytes.addresses().map(move |address| (owner, address))
}

impl Group {
    fn written(&mut self, touch: &Touch) -> &mut [bool] {
        let bytes = touch.bytes;
        let buffer = self.written.entry(bytes.place.slot);
        let buffer = buffer.or_insert_with(|| vec![false; bytes.buffer_length()]);
        &mut buffer[bytes.offset()..][..bytes.length]
    }

    /// One clean byte is enough, since a read may bring padding or unused lanes along.
    fn read(&mut self, touch: &Touch, scene: Scene) -> Taint {
        let Touch { actor, bytes, .. } = *touch;
        if bytes.place.region != Region::Group || self.written(touch).contains(&true) {
            let mut taints = bytes_of(touch).map(|byte| self.tainted.get(&byte).copied());
            return taints.try_fold(None, |_, taint| taint.map(Some)).flatten();
        }
        let key = (actor.line, actor.item, bytes.address);
        Some(*self.known.entry(key).or_insert_with(|| {
            let cause = format!("nothing has written the {bytes}");
            let fault = FaultKind::UnwrittenLocalMemory.because(cause);
            let fault = fault.during(touch.access).in_buffer(bytes.address);
            self.reads.push(fault.by((scene.describe)(actor)));
            NonZeroU32::new(self.reads.len() as u32).expect("one was just added")
        }))
    }

    fn write(&mut self, touch: &Touch, taint: Taint) {
        if touch.bytes.place.region == Region::Group {
            self.written(touch).fill(true);
        }
        match taint {
            Some(taint) => self.tainted.extend(bytes_of(touch).map(|it| (it, taint))),
            None if self.tainted.is_empty() => {}
            None => bytes_of(touch).for_each(|byte| _ = self.tainted.remove(&byte)),
        }
    }
}

impl<'a> Unwritten<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        Unwritten {
            scene,
            groups: HashMap::default(),
        }
    }

    fn access(&mut self, touch: &Touch) -> Result<(), Fault> {
        let registers = touch.taints;
        let given = registers.accessed.take();
        if !matches!(touch.bytes.place.region, Region::Stack | Region::Group) {
            return match touch.access {
                Access::Read => Ok(()),
                _ => given.map_or(Ok(()), |taint| self.report(touch.actor, taint)),
            };
        }
        let group = self.groups.entry(touch.actor.group).or_default();
        if touch.access == Access::Write {
            group.write(touch, given);
            return Ok(());
        }
        let found = group.read(touch, self.scene);
        registers.accessed.set(found);
        if touch.access == Access::Update {
            let kept = found.filter(|_| registers.exchanges.get() == 0);
            group.write(touch, kept.or(given));
        }
        Ok(())
    }

    /// A taint that was read from an inactive lane is no number of a read.
    fn report(&self, user: Actor, taint: NonZeroU32) -> Result<(), Fault> {
        let group = self.groups.get(&user.group);
        match group.and_then(|group| group.reads.get(taint.get() as usize - 1)) {
            Some(read) => Err(read
                .clone()
                .along_with("its value is used", (self.scene.describe)(user))),
            None => Ok(()),
        }
    }
}

impl Observer for Unwritten<'_> {
    fn observe(&mut self, event: &Event) -> Result<(), Fault> {
        match *event {
            Event::Access(ref touch, _) => self.access(touch)?,
            Event::Used(actor, taint) => self.report(actor, taint)?,
            Event::GroupEnded(group) => _ = self.groups.remove(&group),
            _ => {}
        }
        Ok(())
    }
}
