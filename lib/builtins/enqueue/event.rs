//! Events: counted references to the entries of a queue's pool.

use super::bitmap::{Bitmap, NONE, next_id};
use super::{default_queue, follow, is_null};
use crate::builtins::abi::bytes_at;
use crate::builtins::abi::enqueue::event::{
    BYTES, COMPLETE, COMPLETED, ENDED, PROFILE, REFERENCES, STARTED, STATUS, SUBMITTED,
};
use crate::builtins::abi::enqueue::queue::{EVENT_COUNT, EVENTS};
use crate::builtins::prelude::*;
use crate::emit::Among::Device;
use crate::emit::Order::{AcqRel, Acquire, Relaxed, Release};

pub(super) const EVENT: Ty = Ty::named(&Named {
    source: "clk_event_t",
    mangled: "ocl_clkevent",
    repr: U8.ptr(Space::Global),
});

const CLK_NULL_EVENT: u64 = u64::MAX;

fn null_event() -> Val {
    bytes_at(U64.lit(CLK_NULL_EVENT))
}

/// 0 is what a slot has for no event, and what a variable of the program starts as.
pub(super) fn is_valid(event: Val) -> Val {
    event.address().ne(0) & event.address().ne(CLK_NULL_EVENT)
}

/// A submitted event of `queue` with so many `references`, or `CLK_NULL_EVENT` if none is left.
pub(super) fn create(queue: Val, id: Val, references: u32) -> Val {
    let index = Bitmap::of_events(queue).take(id);
    branch(index.eq(NONE), null_event, || {
        let event = follow(EVENTS, queue).offset(index * BYTES);
        STATUS.of(event).store(SUBMITTED);
        REFERENCES.of(event).store(references);
        // Nothing stamps the times of a marker or of a user event.
        for field in [STARTED, ENDED, COMPLETED, PROFILE] {
            field.of(event).store(0);
        }
        event
    })
}

pub(super) fn retain(event: Val) {
    REFERENCES
        .of(event)
        .atomic_update(Update::Add, 1, Relaxed, Device);
}

/// An event does not say which pool it is from. One that is not of `queue`, which may be null,
/// stays taken.
pub(super) fn release(queue: Val, event: Val) {
    let before = REFERENCES
        .of(event)
        .atomic_update(Update::Sub, 1, AcqRel, Device);
    when(before.eq(1) & !is_null(queue), || {
        let offset = event.address() - EVENTS.of(queue).load();
        let pool_bytes = EVENT_COUNT.of(queue).load() * BYTES;
        when(offset.lt(pool_bytes.cast(U64)), || {
            Bitmap::of_events(queue).give_back(offset.cast(U32) / BYTES)
        })
    })
}

pub(super) fn status(event: Val) -> Val {
    STATUS.of(event).atomic_load(Acquire, Device)
}

pub(super) fn set_status(event: Val, status: impl Operand) {
    STATUS.of(event).atomic_store(status, Release, Device)
}

/// Writes two `ulong`s at `to`: how long the command took without its children, and with them.
pub(super) fn write_profile(event: Val, to: Val) {
    let started = STARTED.of(event).load();
    for (index, end) in (0..).zip([ENDED, COMPLETED]) {
        let duration = end.of(event).load() - started;
        to.pointing_at(U64).offset(index).store(duration);
    }
}

pub(super) fn define(lib: &mut Catalog) {
    let valid = heading(
        "is_valid_event",
        ["event"],
        "Whether event is neither CLK_NULL_EVENT nor 0.",
    );
    lib.overload(&valid, [EVENT], BOOL, |[event]| is_valid(event));

    let user = heading(
        "create_user_event",
        [],
        "A new event of the default queue, with the status CL_SUBMITTED; or CLK_NULL_EVENT if none \
         is left.",
    );
    lib.overload(&user, [], EVENT, |[]| {
        let queue = default_queue();
        branch(is_null(queue), null_event, || {
            create(queue, next_id(queue), 1)
        })
    });

    let keep = heading("retain_event", ["event"], "Adds a reference to event.");
    lib.overload(&keep, [EVENT], VOID, |[event]| {
        when(is_valid(event), || retain(event))
    });

    let drop = heading(
        "release_event",
        ["event"],
        "Drops a reference to event, and frees it with the last.",
    );
    lib.overload(&drop, [EVENT], VOID, |[event]| {
        when(is_valid(event), || release(default_queue(), event))
    });

    let set = heading(
        "set_user_event_status",
        ["event", "status"],
        "Sets the status of event: CL_COMPLETE, or a negative one, which fails the commands that \
         wait for it.",
    );
    lib.overload(&set, [EVENT, I32], VOID, |[event, status]| {
        when(is_valid(event), || set_status(event, status))
    });

    let capture = heading(
        "capture_event_profiling_info",
        ["event", "name", "value"],
        "Once the command of event is complete, value gets two ulongs: its nanoseconds without its \
         children, and with them.",
    );
    let params = [EVENT, I32, VOID.ptr(Space::Global)];
    lib.overload(&capture, params, VOID, |[event, _, value]| {
        when(is_valid(event), || {
            PROFILE
                .of(event)
                .atomic_store(value.address(), Relaxed, Device);
            when(status(event).eq(COMPLETE), || write_profile(event, value))
        })
    });
}
