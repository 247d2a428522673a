//! Putting a command into a queue. A marker is a command with no kernel.

use super::bitmap::{Bitmap, NONE, next_id};
use super::event::{self, EVENT};
use super::{QUEUE, follow, is_null};
use crate::builtins::abi::bytes_at;
use crate::builtins::abi::enqueue::queue::{LONGEST_WAIT_LIST, SLOTS};
use crate::builtins::abi::enqueue::slot::{self, State};
use crate::builtins::abi::implicit::{self, v4, v5};
use crate::builtins::prelude::*;
use crate::emit::Among::Device;
use crate::emit::Order::{Relaxed, Release};

const CLK_ENQUEUE_FAILURE: i32 = -101;

/// Success, or the `CLK_*` code of a failure's cause.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Success = 0,
    OutOfResources = -5,
    InvalidArgSize = -51,
    InvalidEventWaitList = -57,
    EventAllocationFailure = -100,
    InvalidQueue = -102,
    InvalidNdrange = -160,
    DeviceQueueFull = -161,
}

impl Outcome {
    fn code(self) -> Val {
        I32.lit(self as i32)
    }
}

/// The outcome of the first of `exits` whose condition holds. If none does, that of `action`.
pub(super) fn unless<const N: usize>(
    exits: [(Val, Outcome); N],
    action: impl FnOnce() -> Val,
) -> Val {
    let rows = exits.map(|(condition, outcome)| [condition, outcome.code()]);
    let prefer = |[later, other]: [Val; 2], [condition, code]: [Val; 2]| {
        [condition | later, select(condition, code, other)]
    };
    let [exits, code] = rows.into_iter().rev().reduce(prefer).expect("an exit");
    branch(exits, || code, action)
}

/// OpenCL allows the cause's own code only under `-g`, which a library cannot see. So a program asks
/// for it by defining this function itself.
pub(super) fn define_failure(lib: &mut Catalog) -> Function {
    let failure = heading(
        "gcnlib_enqueue_failure",
        ["cause"],
        "What a failed enqueue gives: CLK_ENQUEUE_FAILURE. A program may define it to give cause.",
    );
    lib.define(&failure, [I32], I32, |_| I32.lit(CLK_ENQUEUE_FAILURE))
}

/// What the program is told of `outcome`. `failure` is that of [`define_failure`].
pub(super) fn report(outcome: Val, failure: Function) -> Val {
    let has_failed = outcome.ne(Outcome::Success.code());
    replace_when(has_failed, outcome, || failure.call([outcome]))
}

pub(super) fn slot_at(queue: Val, index: Val) -> Val {
    SLOTS.of(queue).offset(index * slot::BYTES)
}

/// The running kernel's slot. The runtime starts the scheduler after a kernel that reads this.
pub(super) fn own_slot() -> Val {
    bytes_at(implicit::load_either(v5::OWN_SLOT, v4::OWN_SLOT))
}

/// The types of a wait list's length, of the list, and of the place for a command's own event.
pub(super) const EVENT_PARAMS: [Ty; 3] = [
    U32,
    EVENT.const_ptr(Space::Generic),
    EVENT.ptr(Space::Generic),
];

#[derive(Clone, Copy)]
pub(super) struct Command {
    pub queue: Val,
    pub flags: Val,
    pub wait_count: Val,
    pub wait_list: Val,
    /// Null if no event is wanted.
    pub event_ret: Val,
    /// The [`own_slot`].
    pub parent: Val,
}

impl Command {
    fn waited(self, index: Val) -> Val {
        bytes_at(self.wait_list.pointing_at(U64).offset(index).load())
    }

    fn waits_for_valid_events(self) -> Val {
        let goes_on = |index: Val| {
            let is_valid = || event::is_valid(self.waited(index));
            replace_when(index.lt(self.wait_count), BOOL.lit(false), is_valid)
        };
        repeat_while(U32.lit(0), goes_on, |index| index + 1).eq(self.wait_count)
    }

    /// Gives the outcome of `action`, unless the queue or the wait list is wrong.
    pub fn if_valid(self, action: impl FnOnce() -> Val) -> Val {
        let has_no_queue = is_null(self.queue) | is_null(self.parent);
        let is_inconsistent = is_null(self.wait_list) ^ self.wait_count.eq(0);
        let errors = [
            (has_no_queue, Outcome::InvalidQueue),
            (is_inconsistent, Outcome::InvalidEventWaitList),
        ];
        unless(errors, || {
            let is_too_long = self.wait_count.gt(LONGEST_WAIT_LIST.of(self.queue).load());
            let errors = [
                (
                    !self.waits_for_valid_events(),
                    Outcome::InvalidEventWaitList,
                ),
                (is_too_long, Outcome::OutOfResources),
            ];
            unless(errors, action)
        })
    }

    /// Takes a slot, lets `fill` add to it, and hands it to the scheduler in this `state`. After a
    /// failure nothing stays taken. A marker must have an `event_ret`.
    pub fn submit(self, state: State, fill: impl FnOnce(Val)) -> Val {
        let id = next_id(self.queue);
        let slots = Bitmap::of_slots(self.queue);
        let index = slots.take(id);
        unless([(index.eq(NONE), Outcome::DeviceQueueFull)], || {
            let wants_event = match state {
                State::Marker => BOOL.lit(true),
                _ => !is_null(self.event_ret),
            };
            // One reference is the caller's, and one the scheduler's.
            let create = || event::create(self.queue, id, 2);
            let event = replace_when(wants_event, bytes_at(U64.lit(0)), create);
            let give_up = || {
                slots.give_back(index);
                Outcome::EventAllocationFailure.code()
            };
            branch(wants_event & !event::is_valid(event), give_up, || {
                let slot = slot_at(self.queue, index);
                self.describe(slot, id, event);
                fill(slot);
                // This comes after the wait list is read, since it may point into that.
                when(wants_event, || {
                    self.event_ret.pointing_at(U64).store(event.address())
                });
                slot::CHILDREN
                    .of(self.parent)
                    .atomic_update(Update::Add, 1, Relaxed, Device);
                slot::STATE
                    .of(slot)
                    .atomic_store(state as u32, Release, Device);
                Outcome::Success.code()
            })
        })
    }

    fn describe(self, slot: Val, id: Val, event: Val) {
        slot::FLAGS.of(slot).store(self.flags);
        slot::ID.of(slot).store(id);
        slot::CHILDREN.of(slot).store(0);
        slot::EVENT.of(slot).store(event.address());
        slot::PARENT.of(slot).store(self.parent.address());
        slot::WAIT_COUNT.of(slot).store(self.wait_count);
        let kept = follow(slot::WAIT_LIST, slot).pointing_at(U64);
        for_range(U32.lit(0), self.wait_count, 1, |index| {
            let waited = self.waited(index);
            event::retain(waited);
            kept.offset(index).store(waited.address())
        })
    }
}

pub(super) fn define(lib: &mut Catalog, failure: Function) {
    let marker = heading(
        "enqueue_marker",
        ["queue", "wait_count", "wait_list", "event_ret"],
        "Sets *event_ret to an event that completes after those of wait_list; with no list, after \
         the commands that this kernel has enqueued. Gives CLK_SUCCESS or an error.",
    );
    let [count, list, returned] = EVENT_PARAMS;
    let params = [QUEUE, count, list, returned];
    lib.overload(&marker, params, I32, move |args| {
        let [queue, wait_count, wait_list, event_ret] = args;
        let command = Command {
            queue,
            flags: U32.lit(0),
            wait_count,
            wait_list,
            event_ret,
            parent: own_slot(),
        };
        let outcome = command.if_valid(|| {
            // Nothing can see a marker that has no event.
            unless([(is_null(event_ret), Outcome::Success)], || {
                command.submit(State::Marker, |_| ())
            })
        });
        report(outcome, failure)
    });
}
