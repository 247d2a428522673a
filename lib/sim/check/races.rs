//! Data races.

use foldhash::HashMap;

use super::order::{Flag, Order};
use super::shadow::{Shadow, Stamp, pages};
use super::{Actor, Event, Lanes, Manner, Observer, Scene, Touch};
use crate::sim::device::{Located, Region, View};
use crate::sim::fault::Act;
use crate::sim::{Access, Fault, FaultKind};

pub(super) struct Races<'a> {
    scene: Scene<'a>,
    order: Order,
    /// The shadow of each running group's local memory.
    local: HashMap<u32, Shadow>,
    suspect: Option<Suspect>,
}

/// A write that races with another write, unless it turns out to change nothing.
struct Suspect {
    address: u64,
    old: Vec<u8>,
    later: Stamp,
    earlier: Stamp,
}

impl<'a> Races<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        Races {
            scene,
            order: Order::new(scene),
            local: HashMap::default(),
            suspect: None,
        }
    }

    fn access(&mut self, touch: &Touch) -> Result<(), Fault> {
        let Touch {
            actor,
            bytes,
            access,
            manner,
            ..
        } = *touch;
        let flag = match bytes.place.region {
            Region::Stack => return Ok(()),
            _ if bytes.is_constant() => return Ok(()),
            Region::Group => Flag::Local(bytes.address),
            _ => Flag::Global(bytes.address),
        };
        if manner.is_atomic() {
            self.order.acquire(actor, flag, access);
        }
        let later = Stamp::new(actor, self.order.now(), access, manner);
        let rival = self.record(touch, later);
        if manner.is_atomic() && access != Access::Read {
            self.order.publish(actor, flag, manner);
        }
        // Two lanes that both add 1 to what they have read do write the same value.
        let updates = self.order.follows_read(actor, bytes.address, access);
        match rival {
            Some(earlier) if earlier.is_exclusive() && later.is_exclusive() && !updates => {
                if earlier.actor().group != actor.group {
                    self.scene.shadow.note_doubt();
                }
                self.suspect = Some(Suspect {
                    address: bytes.address,
                    old: bytes.to_vec(),
                    later,
                    earlier,
                });
                Ok(())
            }
            Some(earlier) => Err(self.race(bytes, later, earlier)),
            None => Ok(()),
        }
    }

    /// Gives an earlier access with which `stamp` races, and one that is no plain write if it can.
    fn record(&mut self, touch: &Touch, stamp: Stamp) -> Option<Stamp> {
        let order = &self.order;
        let ordered = |it: Stamp| order.orders(it.actor(), it.time, it.manner, touch.actor);
        let mut rival: Option<Stamp> = None;
        let mut race = |earlier| {
            if rival.is_none_or(Stamp::is_exclusive) {
                rival = Some(earlier);
            }
        };
        for (page, bytes) in pages(touch.bytes.addresses()) {
            let shadow = match touch.bytes.place.region {
                Region::Group => self.local.entry(touch.actor.group).or_default(),
                _ => &mut *self.scene.shadow.lock(page),
            };
            let page = shadow.entry(page).or_default();
            page.record(bytes, stamp, ordered, &mut race);
        }
        rival
    }

    /// Judges the last write, which has happened by now.
    fn settle(&mut self, view: View) -> Result<(), Fault> {
        let Some(suspect) = self.suspect.take() else {
            return Ok(());
        };
        let bytes = view.locate(suspect.address, suspect.old.len())?;
        if bytes.to_vec() == suspect.old {
            return Ok(());
        }
        Err(self.race(bytes, suspect.later, suspect.earlier))
    }

    fn race(&self, bytes: Located, later: Stamp, earlier: Stamp) -> Fault {
        let act = |stamp: Stamp| Act {
            access: Some(stamp.access),
            ..(self.scene.describe)(stamp.actor())
        };
        FaultKind::DataRace
            .because(format!("a data race on the {bytes}"))
            .in_buffer(bytes.address)
            .by(act(later))
            .along_with("it races with", act(earlier))
    }

    fn at_grid_barrier(&mut self, lanes: Lanes) {
        for item in lanes.items() {
            let actor = Actor {
                group: lanes.group,
                item,
                line: 0,
            };
            self.order.acquire(actor, Flag::GridBarrier, Access::Update);
            self.order
                .publish(actor, Flag::GridBarrier, Manner::Releasing);
        }
    }
}

impl Observer for Races<'_> {
    fn observe(&mut self, event: &Event) -> Result<(), Fault> {
        match *event {
            Event::GroupBegan { group, items } => self.order.begin(group, items),
            Event::GroupEnded(group) => {
                self.order.end(group);
                self.local.remove(&group);
            }
            Event::Access(ref touch, view) => {
                self.settle(view)?;
                self.access(touch)?;
            }
            Event::Paused(view) => self.settle(view)?,
            Event::LanesMet(lanes) => self.order.meet(lanes),
            Event::Fenced(lanes) => self.order.fence(lanes),
            Event::AtGridBarrier(lanes) => self.at_grid_barrier(lanes),
            Event::Barrier(group) => self.order.barrier(group),
            // What a block's earlier owner did is no concern of the next.
            Event::Allocated(ref block) => {
                for (page, bytes) in pages(block.clone()) {
                    if let Some(page) = self.scene.shadow.lock(page).get_mut(&page) {
                        page.forget(bytes);
                    }
                }
            }
            Event::Used(..) | Event::Freed(_) => {}
        }
        Ok(())
    }
}
