//! The scheduler: the body of the runtime's kernel that launches what other kernels have enqueued.
//!
//! It runs in rounds, as groups of one work-item that each look after some of the queue's slots. A
//! round appends the ready commands to an HSA queue, and then the next round. That waits for them,
//! so a kernel that one round launched has ended in the next.

use super::bitmap::Bitmap;
use super::command::slot_at;
use super::{event, follow, is_null};
use crate::builtins::abi::enqueue::event::{COMPLETE, COMPLETED, ENDED, FAILED, PROFILE, STARTED};
use crate::builtins::abi::enqueue::queue::WORDS_PER_GROUP;
use crate::builtins::abi::enqueue::scheduler::{
    CLOCK_FACTOR, CLOCK_SHIFT, COMPLETION, DEVICE_QUEUE, FINISHED, HSA_QUEUE, OWN_PACKET, ROOT,
    WRITE_INDEX,
};
use crate::builtins::abi::enqueue::slot::{self, State};
use crate::builtins::abi::{Field, bytes_at, dispatch, queue as hsa};
use crate::builtins::enumerations::order_value;
use crate::builtins::prelude::*;
use crate::emit::Among::{Device, System};
use crate::emit::Order::{AcqRel, Acquire, Relaxed, Release};
use crate::emit::amdgcn::Axis;

const CLK_ENQUEUE_FLAGS_NO_WAIT: u32 = 0;

fn state(slot: Val) -> Val {
    slot::STATE.of(slot).atomic_load(Acquire, Device)
}

fn set_state(slot: Val, state: State) {
    slot::STATE
        .of(slot)
        .atomic_store(state as u32, Release, Device)
}

fn is_childless(slot: Val) -> Val {
    slot::CHILDREN.of(slot).atomic_load(Acquire, Device).eq(0)
}

fn with_event(slot: Val, action: impl FnOnce(Val)) {
    let event = follow(slot::EVENT, slot);
    when(!is_null(event), || action(event))
}

fn waited(slot: Val, index: Val) -> Val {
    let list = follow(slot::WAIT_LIST, slot).pointing_at(U64);
    bytes_at(list.offset(index).load())
}

/// The first status in the wait list that is not [`COMPLETE`], or else that.
fn wait_status(slot: Val) -> Val {
    let count = slot::WAIT_COUNT.of(slot).load();
    let goes_on = |[index, status]: [Val; 2]| index.lt(count) & status.eq(COMPLETE);
    let step = |[index, _]: [Val; 2]| [index + 1, event::status(waited(slot, index))];
    let [_, status] = repeat_while([U32.lit(0), I32.lit(COMPLETE)], goes_on, step);
    status
}

/// Waiting for the parent's group is waiting for the whole parent.
fn waits_for_parent(slot: Val) -> Val {
    let may_wait = slot::FLAGS.of(slot).load().ne(CLK_ENQUEUE_FLAGS_NO_WAIT);
    may_wait & state(follow(slot::PARENT, slot)).ne(State::Done as u32)
}

#[derive(Clone, Copy)]
struct Scheduler {
    parameters: Val,
    queue: Val,
    slots: Bitmap,
}

impl Scheduler {
    /// Copies `packet` into the HSA queue, and gives its index. Nothing runs before the doorbell
    /// rings.
    fn append(self, packet: Val) -> Val {
        let counter = WRITE_INDEX.of(self.parameters);
        let index = counter.atomic_update(Update::Add, 1, Relaxed, Device);
        let queue = follow(HSA_QUEUE, self.parameters);
        let position = index.cast(U32) & (hsa::CAPACITY.of(queue).load() - 1);
        let ring = follow(hsa::RING, queue).pointing_at(U32);
        let to = ring.offset(position * dispatch::WORDS);
        let words = packet.pointing_at(U32.x(dispatch::WORDS));
        let words = words.load_aligned(U64.size());
        // The first word has the header, which makes the packet valid.
        for word in 1..dispatch::WORDS {
            to.offset(word).store(words.lane(word));
        }
        to.atomic_store(words.lane(0), Release, System);
        index
    }

    /// Sets the `time` of `event` to now.
    fn stamp(self, event: Val, time: Field) {
        let factor = CLOCK_FACTOR.of(self.parameters).load().cast(U64);
        let nanoseconds = (amdgcn::cycle_counter() * factor) >> CLOCK_SHIFT;
        time.of(event).store(nanoseconds)
    }

    /// Whether a command that the same kernel enqueued earlier is not complete. To wait for other
    /// kernels' commands could be to wait for the marker's own parent.
    fn has_elder_sibling(self, marker: Val) -> Val {
        let parent = slot::PARENT.of(marker).load();
        let id = slot::ID.of(marker).load();
        let all = [U32.lit(0), self.slots.words];
        self.slots.fold(all, BOOL.lit(false), |found, index| {
            let other = slot_at(self.queue, index);
            let is_elder = (slot::ID.of(other).load() - id).signed().lt(0);
            found | (is_elder & slot::PARENT.of(other).load().eq(parent))
        })
    }

    /// Lets a kernel or a marker stop waiting, if it may. A kernel is launched, unless it waited
    /// for a failure. Gives whether one was.
    fn start(self, slot: Val, is_marker: Val) -> Val {
        let count = slot::WAIT_COUNT.of(slot).load();
        let is_held = replace_when(is_marker & count.eq(0), waits_for_parent(slot), || {
            self.has_elder_sibling(slot)
        });
        let status = wait_status(slot);
        let starts = !is_held & status.le(COMPLETE);
        let launches = starts & !is_marker & status.eq(COMPLETE);
        when(starts, || {
            for_range(U32.lit(0), count, 1, |index| {
                event::release(self.queue, waited(slot, index))
            });
            let launch = || {
                with_event(slot, |event| self.stamp(event, STARTED));
                self.append(slot::PACKET.of(slot));
                set_state(slot, State::Busy)
            };
            branch(launches, launch, || {
                self.retire(slot, select(status.eq(COMPLETE), status, FAILED))
            })
        });
        launches
    }

    /// Completes a kernel that has ended, once its children are complete.
    fn finish(self, slot: Val, is_busy: Val) {
        when(is_busy, || {
            with_event(slot, |event| self.stamp(event, ENDED));
            set_state(slot, State::Done)
        });
        when(is_childless(slot), || {
            with_event(slot, |event| self.stamp(event, COMPLETED));
            self.retire(slot, I32.lit(COMPLETE))
        })
    }

    /// Gives the command's event its last `status`, and frees the slot.
    fn retire(self, slot: Val, status: Val) {
        with_event(slot, |event| {
            let profile = follow(PROFILE, event);
            when(status.eq(COMPLETE) & !is_null(profile), || {
                event::write_profile(event, profile)
            });
            event::set_status(event, status);
            event::release(self.queue, event)
        });
        let siblings = slot::CHILDREN.of(follow(slot::PARENT, slot));
        siblings.atomic_update(Update::Sub, 1, Release, Device);
        set_state(slot, State::Free);
        let offset = slot.address() - slot_at(self.queue, U32.lit(0)).address();
        self.slots.give_back(offset.cast(U32) / slot::BYTES)
    }

    /// Looks at each of the group's commands. It launches at most one, so that a round's packets
    /// fit the HSA queue.
    fn visit_own_slots(self) {
        let words = WORDS_PER_GROUP.of(self.queue).load();
        let first = amdgcn::workgroup_id(Axis::X) * words;
        let visit = |has_launched: Val, index| {
            let slot = slot_at(self.queue, index);
            let state = state(slot);
            let is = |wanted: State| state.eq(wanted as u32);
            when(is(State::Busy) | is(State::Done), || {
                self.finish(slot, is(State::Busy))
            });
            let may_start = is(State::Marker) | (is(State::Ready) & !has_launched);
            replace_when(may_start, has_launched, || {
                has_launched | self.start(slot, is(State::Marker))
            })
        };
        self.slots
            .fold([first, first + words], BOOL.lit(false), visit);
    }

    /// Counts this group as finished, and gives whether it is the round's last.
    fn arrive(self) -> Val {
        let groups = self.slots.words / WORDS_PER_GROUP.of(self.queue).load();
        let finished = FINISHED.of(self.parameters);
        let before = finished.atomic_update(Update::Add, 1, AcqRel, Device);
        (before.cast(U32) + 1).eq(groups)
    }

    /// Gives the signal and the value that wake the host, or that start the next round.
    fn end_round(self) -> [Val; 2] {
        let wake_host = || [COMPLETION.of(self.parameters).load(), U64.lit(0)];
        let go_on = || {
            FINISHED
                .of(self.parameters)
                .atomic_store(0, Relaxed, Device);
            let index = self.append(OWN_PACKET.of(self.parameters));
            let queue = follow(HSA_QUEUE, self.parameters);
            hsa::WRITE_INDEX
                .of(queue)
                .atomic_store(index + 1, Release, System);
            [hsa::DOORBELL.of(queue).load(), index]
        };
        branch(
            is_childless(follow(ROOT, self.parameters)),
            wake_host,
            go_on,
        )
    }
}

pub(super) fn define(lib: &mut Catalog) {
    let store_signal = lib.function("__ockl_hsa_signal_store");
    let store_signal = store_signal.expect("the runtime's family comes first");
    let round = heading(
        "__amd_scheduler_rocm",
        ["parameters"],
        "One round of the runtime's scheduler, which launches the kernels in a device queue.",
    );
    lib.define(
        &round,
        [U8.ptr(Space::Global)],
        VOID,
        move |[parameters]| {
            let queue = follow(DEVICE_QUEUE, parameters);
            let scheduler = Scheduler {
                parameters,
                queue,
                slots: Bitmap::of_slots(queue),
            };
            scheduler.visit_own_slots();
            when(scheduler.arrive(), || {
                let [signal, value] = scheduler.end_round();
                store_signal.call([signal, value, U32.lit(order_value(Release))]);
            })
        },
    );
}
