//! The checks that cost time. Each observes one stream of events.

mod heap;
mod order;
mod races;
mod shadow;
mod unwritten;

use std::cell::RefCell;
use std::num::NonZeroU32;
use std::ops::Range;

pub(super) use shadow::SharedShadow;
pub(super) use unwritten::{ARGUMENTS_WITH_TAINT, Taint, Taints};

use super::device::{Located, View};
use super::fault::Act;
use super::{Access, Fault};

/// A check that a [`Model`](super::Model) makes if it is asked to. Bounds, alignment and barriers are
/// always checked.
///
/// An optimiser may add loads that the source does not have, and remove faulty ones. So give these
/// checks a kernel that was compiled at -O0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Check {
    /// Two work-items access the same bytes of local or global memory, and nothing orders the two.
    /// It is no race if both read, if both are atomic, or if both write the same value.
    Races,
    /// A value is read from local memory that the group has not written, and then decides a branch
    /// or an address, or is stored in global memory.
    UnwrittenLocalMemory,
    /// A block of the device heap is used or freed, after `free` in the same launch.
    FreedHeapBlocks,
}

impl Check {
    /// Every check that there is.
    pub const ALL: &[Check] = &[
        Check::Races,
        Check::UnwrittenLocalMemory,
        Check::FreedHeapBlocks,
    ];
}

/// A work-item at a line, by their numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Actor {
    pub group: u32,
    pub item: u16,
    pub line: u32,
}

/// What else there is to say of an access.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Manner {
    #[default]
    Plain,
    Atomic,
    /// An atomic write that releases what came before it.
    Releasing,
}

impl Manner {
    fn is_atomic(self) -> bool {
        self != Manner::Plain
    }
}

/// An access that is about to happen.
#[derive(Clone, Copy)]
pub(super) struct Touch<'a> {
    pub actor: Actor,
    pub bytes: Located<'a>,
    pub access: Access,
    pub manner: Manner,
    pub taints: &'a Taints,
}

/// Some lanes of one wave.
#[derive(Clone, Copy)]
pub(super) struct Lanes {
    pub group: u32,
    /// The number of the wave's first work-item.
    pub first: u16,
    pub mask: u64,
}

impl Lanes {
    fn items(self) -> impl Iterator<Item = u16> + Clone {
        let lanes = (0..u64::BITS as u16).filter(move |lane| self.mask >> lane & 1 == 1);
        lanes.map(move |lane| self.first + lane)
    }
}

#[derive(Clone)]
pub(super) enum Event<'a> {
    GroupBegan {
        group: u32,
        items: usize,
    },
    GroupEnded(u32),
    Access(Touch<'a>, View<'a>),
    /// The running work-item has stopped or ended.
    Paused(View<'a>),
    /// What each has done so far is ordered before what all do next.
    LanesMet(Lanes),
    /// They have passed a fence that releases.
    Fenced(Lanes),
    /// They have come to a barrier between groups, or are passing it.
    AtGridBarrier(Lanes),
    /// The group has passed a barrier.
    Barrier(u32),
    /// A tainted value decides a branch or an address, or goes to an operation with an effect.
    Used(Actor, NonZeroU32),
    Allocated(Range<u64>),
    Freed(u64),
}

trait Observer {
    fn observe(&mut self, event: &Event) -> Result<(), Fault>;
}

/// What observers need to know of a launch.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub wave_size: u16,
    /// Whether groups can order their accesses. Then they all run on one thread.
    pub groups_meet: bool,
    pub shadow: &'a SharedShadow,
    pub describe: &'a dyn Fn(Actor) -> Act,
}

/// Those of one thread.
pub(super) struct Observers<'a>(RefCell<Vec<Box<dyn Observer + 'a>>>);

impl<'a> Observers<'a> {
    pub fn new(checks: &[Check], scene: Scene<'a>) -> Option<Self> {
        let observer = |check: &Check| -> Box<dyn Observer + 'a> {
            match check {
                Check::Races => Box::new(races::Races::new(scene)),
                Check::UnwrittenLocalMemory => Box::new(unwritten::Unwritten::new(scene)),
                Check::FreedHeapBlocks => Box::<heap::Heap>::default(),
            }
        };
        let wanted = Check::ALL.iter().filter(|check| checks.contains(check));
        let observers: Vec<_> = wanted.map(observer).collect();
        (!observers.is_empty()).then(|| Observers(RefCell::new(observers)))
    }
}

/// [`Observers`], whatever they borrow.
pub(super) trait Audience {
    fn tell(&self, event: Event) -> Result<(), Fault>;
}

impl Audience for Observers<'_> {
    fn tell(&self, event: Event) -> Result<(), Fault> {
        let mut observers = self.0.borrow_mut();
        observers.iter_mut().try_for_each(|it| it.observe(&event))
    }
}
