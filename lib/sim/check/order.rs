//! Which accesses happen before which.
//!
//! Vector clocks would take room that is quadratic in the grid. So there is one clock, which ticks
//! whenever work-items synchronise, and each work-item has a few readings of it. An access is
//! ordered before a work-item's next one if it is
//!
//! - its own;
//! - by its group, from before their last barrier;
//! - by its wave, from before it last met other lanes;
//! - or published, and from before its horizon.
//!
//! An atomic write publishes what a fence, a barrier or its own memory order has released. An
//! atomic read moves the horizon up to the last time that its address published anything. This
//! orders all that the memory model orders and somewhat more, so it may miss a race but invents
//! none.

use std::mem::replace;

use foldhash::HashMap;

use super::{Actor, Lanes, Manner, Scene};
use crate::sim::Access;

/// A reading of the clock. It is 0 for what has never happened.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Time(u32);

impl Time {
    /// Once the clock has run out, any synchronisation orders everything.
    fn is_before(self, later: Time) -> bool {
        self < later || later.0 == u32::MAX
    }

    fn raise(&mut self, to: Time) {
        *self = to.max(*self);
    }
}

/// What an atomic operation works on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Flag {
    Local(u64),
    Global(u64),
    GridBarrier,
}

#[derive(Clone, Copy, Default)]
struct Item {
    met: Time,
    fenced: Time,
    horizon: Time,
    published: Time,
    /// The address of its last access, if that was a read.
    has_read: Option<u64>,
}

#[derive(Default)]
struct Group {
    items: Vec<Item>,
    barrier: Time,
    /// Up to when the accesses of each wave, and of the whole group, are published.
    waves_published: Vec<Time>,
    published: Time,
    has_published: bool,
    /// When each local flag last published.
    flags: HashMap<Flag, Time>,
}

pub(super) struct Order {
    wave_size: u16,
    groups_meet: bool,
    now: Time,
    /// Those that run, and those that have published something for others.
    groups: HashMap<u32, Group>,
    /// When each other flag last published.
    flags: HashMap<Flag, Time>,
}

impl Order {
    pub fn new(scene: Scene) -> Order {
        Order {
            wave_size: scene.wave_size,
            groups_meet: scene.groups_meet,
            now: Time::default(),
            groups: HashMap::default(),
            flags: HashMap::default(),
        }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    fn tick(&mut self) -> Time {
        self.now.0 = self.now.0.saturating_add(1);
        self.now
    }

    fn group(&mut self, number: u32) -> &mut Group {
        self.groups.get_mut(&number).expect("the group runs")
    }

    fn wave_of(&self, actor: Actor) -> usize {
        (actor.item / self.wave_size).into()
    }

    /// Whether what `earlier` did at `time` is ordered before what `later` does now.
    pub fn orders(&self, earlier: Actor, time: Time, manner: Manner, later: Actor) -> bool {
        let group = &self.groups[&later.group];
        let own = group.items[usize::from(later.item)];
        if earlier.group == later.group {
            let shares_wave = self.wave_of(earlier) == self.wave_of(later);
            if earlier.item == later.item
                || time.is_before(group.barrier)
                || (shares_wave && time.is_before(own.met))
            {
                return true;
            }
        } else if !self.groups_meet {
            return false;
        }
        time.is_before(own.horizon) && (manner.is_atomic() || self.is_published(earlier, time))
    }

    fn is_published(&self, actor: Actor, time: Time) -> bool {
        self.groups.get(&actor.group).is_some_and(|group| {
            let own = group.items[usize::from(actor.item)].published;
            let wave = group.waves_published[self.wave_of(actor)];
            time.is_before(own.max(wave).max(group.published))
        })
    }

    pub fn begin(&mut self, number: u32, items: usize) {
        let group = Group {
            items: vec![Item::default(); items],
            waves_published: vec![Time::default(); items.div_ceil(self.wave_size.into())],
            ..Group::default()
        };
        self.groups.insert(number, group);
    }

    pub fn end(&mut self, number: u32) {
        if self.groups_meet && self.group(number).has_published {
            self.group(number).flags = HashMap::default();
        } else {
            self.groups.remove(&number);
        }
    }

    pub fn barrier(&mut self, number: u32) {
        let now = self.tick();
        let group = self.group(number);
        group.barrier = now;
        let horizon = group.items.iter().map(|item| item.horizon).max();
        for item in &mut group.items {
            item.horizon = horizon.unwrap_or_default();
        }
    }

    pub fn meet(&mut self, lanes: Lanes) {
        let now = self.tick();
        let items = &mut self.group(lanes.group).items;
        let numbers = lanes.items().map(usize::from);
        let horizon = numbers.clone().map(|number| items[number].horizon).max();
        for number in numbers {
            items[number].met = now;
            items[number].horizon = horizon.unwrap_or_default();
        }
    }

    pub fn fence(&mut self, lanes: Lanes) {
        let now = self.tick();
        let items = &mut self.group(lanes.group).items;
        for number in lanes.items() {
            items[usize::from(number)].fenced = now;
        }
    }

    /// Notes an access, and gives whether the work-item's last one was a read of that address.
    pub fn follows_read(&mut self, actor: Actor, address: u64, access: Access) -> bool {
        let item = &mut self.group(actor.group).items[usize::from(actor.item)];
        let read = (access == Access::Read).then_some(address);
        replace(&mut item.has_read, read) == Some(address)
    }

    fn flags(&mut self, actor: Actor, flag: Flag) -> &mut HashMap<Flag, Time> {
        match flag {
            Flag::Local(_) => &mut self.group(actor.group).flags,
            Flag::Global(_) | Flag::GridBarrier => &mut self.flags,
        }
    }

    /// The reading half of an atomic operation. Kernels commonly leave out the fence after it, and
    /// rely on a branch, so it always acquires.
    pub fn acquire(&mut self, actor: Actor, flag: Flag, access: Access) {
        if access != Access::Write
            && let Some(&time) = self.flags(actor, flag).get(&flag)
        {
            let items = &mut self.group(actor.group).items;
            items[usize::from(actor.item)].horizon.raise(time);
        }
    }

    /// The writing half.
    pub fn publish(&mut self, actor: Actor, flag: Flag, manner: Manner) {
        let wave = self.wave_of(actor);
        let now = self.tick();
        let group = self.group(actor.group);
        let item = &mut group.items[usize::from(actor.item)];
        let released = match manner {
            Manner::Releasing => now,
            _ => item.fenced,
        };
        if released.max(group.barrier) == Time::default() {
            return;
        }
        item.published.raise(released);
        group.waves_published[wave].raise(item.met.min(released));
        group.published = group.barrier;
        group.has_published = true;
        self.flags(actor, flag).insert(flag, now);
    }
}
