//! HSA signals and the indices of HSA queues. The host reads both, so every atomic has system
//! scope.

use crate::builtins::abi::queue::{CAPACITY, DOORBELL_LOCK, READ_INDEX, RUNG_INDEX, WRITE_INDEX};
use crate::builtins::abi::signal::{EVENT, KIND, MAILBOX, QUEUE, USER, VALUE};
use crate::builtins::abi::{bytes_at, dispatch};
use crate::builtins::enumerations::{for_load, for_store, with_order};
use crate::builtins::group::lanes::any_lane;
use crate::builtins::prelude::*;
use crate::emit::Among::System;
use crate::emit::Order::{Acquire, Relaxed, Release};

/// A pointer to the value of `signal`.
fn value(signal: Val) -> Val {
    VALUE.of(bytes_at(signal))
}

/// A pointer to the register of `doorbell`, which holds a `ty`.
fn register(doorbell: Val, ty: Ty) -> Val {
    bytes_at(value(doorbell).load()).pointing_at(ty)
}

fn load(place: Val, order: Val) -> Val {
    with_order(order, |order| place.atomic_load(for_load(order), System))
}

fn store(place: Val, x: Val, order: Val) {
    with_order(order, |order| {
        place.atomic_store(x, for_store(order), System)
    })
}

fn update(place: Val, update: Update, x: Val, order: Val) -> Val {
    with_order(order, |order| place.atomic_update(update, x, order, System))
}

fn compare_exchange(place: Val, [expected, new, order]: [Val; 3]) -> (Val, Val) {
    with_order(order, |order| {
        place.compare_exchange(expected, new, [order, for_load(order)], System)
    })
}

/// The bits of an event's number that an interrupt carries.
fn interrupt_mask() -> Val {
    let long = || {
        branch(
            gpu_has(Capability::EventNumbersOf23Bits),
            || U32.lit(0x7F_FFFF),
            || U32.lit(0xFF_FFFF),
        )
    };
    branch(gpu_has(Capability::LongEventNumbers), long, || {
        U32.lit(0xFF)
    })
}

/// Wakes the host threads that sleep on a signal which has changed.
fn notify(signal: Val) {
    let mailbox = MAILBOX.of(bytes_at(signal)).load();
    when(mailbox.ne(0), || {
        let event = EVENT.of(bytes_at(signal)).load();
        bytes_at(mailbox)
            .pointing_at(U64)
            .atomic_store(event.cast(U64), Release, System);
        // An interrupt carries one number, and the lanes may have changed different signals.
        repeat_until((), |()| {
            let sent = amdgcn::read_first_lane(event);
            amdgcn::interrupt_host(sent & interrupt_mask());
            ((), sent.eq(event))
        })
    })
}

/// Adds 1 to a signal, after everything that the work-item wrote before.
pub(super) fn raise(signal: Val) {
    value(signal).atomic_update(Update::Add, 1, Release, System);
    notify(signal)
}

/// Before gfx9 a doorbell register has 32 bits, takes the index after the last packet, and must
/// never go back.
fn ring_old_doorbell(signal: Val, last_packet: Val) {
    let queue = bytes_at(QUEUE.of(bytes_at(signal)).load());
    let end = last_packet + 1;
    let lock = DOORBELL_LOCK.of(queue);
    let rung = RUNG_INDEX.of(queue);
    let in_packets = || end.cast(U32);
    // gfx7 counts words, in a ring that the runtime maps twice.
    let in_words = || (end.cast(U32) & (CAPACITY.of(queue).load() * 2 - 1)) * dispatch::WORDS;
    let ring_and_unlock = || {
        when(end.gt(rung.atomic_load(Relaxed, System)), || {
            rung.atomic_store(end, Relaxed, System);
            let position = branch(gpu_has(Capability::DoorbellInPackets), in_packets, in_words);
            register(signal, U32).atomic_store(position, Release, System);
        });
        lock.atomic_store(0, Release, System);
    };
    let try_lock = || {
        let (_, locked) = lock.compare_exchange(0, 1, [Acquire, Relaxed], System);
        locked
    };
    // The wave leaves the loop together. A lane that left it holding the lock would wait for ever
    // for the others.
    repeat_until(BOOL.lit(false), |done| {
        let locked = branch(done, || BOOL.lit(false), try_lock);
        when(locked, ring_and_unlock);
        (done | locked, !any_lane(!(done | locked)))
    });
}

fn store_signal([signal, x, order]: [Val; 3]) {
    let to_user = || {
        store(value(signal), x, order);
        notify(signal)
    };
    let to_register = || register(signal, U64).atomic_store(x, Release, System);
    let to_doorbell = || {
        branch(gpu_has(Capability::WideDoorbell), to_register, || {
            ring_old_doorbell(signal, x)
        })
    };
    let is_user = KIND.of(bytes_at(signal)).load().eq(USER);
    branch(is_user, to_user, to_doorbell)
}

/// Gives the old value.
fn update_signal(how: Update, [signal, x, order]: [Val; 3]) -> Val {
    let old = update(value(signal), how, x, order);
    notify(signal);
    old
}

/// An update of a signal that gives nothing.
struct Change {
    name: &'static str,
    update: Update,
    doc: &'static str,
}

const CHANGES: [Change; 5] = [
    Change {
        name: "add",
        update: Update::Add,
        doc: "signal += x, in the memory order given, and wakes the host.",
    },
    Change {
        name: "subtract",
        update: Update::Sub,
        doc: "signal -= x, in the memory order given, and wakes the host.",
    },
    Change {
        name: "and",
        update: Update::And,
        doc: "signal &= x, in the memory order given, and wakes the host.",
    },
    Change {
        name: "or",
        update: Update::Or,
        doc: "signal |= x, in the memory order given, and wakes the host.",
    },
    Change {
        name: "xor",
        update: Update::Xor,
        doc: "signal ^= x, in the memory order given, and wakes the host.",
    },
];

fn define_signals(lib: &mut Catalog) {
    let name = |operation: &str| format!("__ockl_hsa_signal_{operation}");

    let get = heading(
        name("load"),
        ["signal", "order"],
        "The value of signal, read in the memory order given.",
    );
    lib.define(&get, [U64, U32], U64, |[signal, order]| {
        load(value(signal), order)
    });

    let set = heading(
        name("store"),
        ["signal", "x", "order"],
        "Sets signal to x and wakes the host. If signal is a queue's \
         doorbell, submits the packets up to index x.",
    );
    lib.define(&set, [U64, U64, U32], VOID, store_signal);

    for change in CHANGES {
        let heading = heading(name(change.name), ["signal", "x", "order"], change.doc);
        lib.define(&heading, [U64, U64, U32], VOID, move |args| {
            update_signal(change.update, args);
        });
    }

    let exchange = heading(
        name("exchange"),
        ["signal", "x", "order"],
        "Sets signal to x and wakes the host. Gives the old value.",
    );
    lib.define(&exchange, [U64, U64, U32], U64, |args| {
        update_signal(Update::Exchange, args)
    });

    let cas = heading(
        name("cas"),
        ["signal", "expected", "x", "order"],
        "If signal equals expected, sets it to x and wakes the host. Gives the old value.",
    );
    lib.define(&cas, [U64, U64, U64, U32], U64, |args| {
        let [signal, expected, x, order] = args;
        let (old, replaced) = compare_exchange(value(signal), [expected, x, order]);
        when(replaced, || notify(signal));
        old
    });
}

fn define_queues(lib: &mut Catalog) {
    let name = |operation: &str| format!("__ockl_hsa_queue_{operation}_index");
    let queue = VOID.ptr(Space::Global);

    let load_read = heading(
        name("load_read"),
        ["queue", "order"],
        "The number of packets that have been taken from queue.",
    );
    lib.define(&load_read, [queue, U32], U64, |[queue, order]| {
        load(READ_INDEX.of(queue), order)
    });

    let load_write = heading(
        name("load_write"),
        ["queue", "order"],
        "The number of packets that have been reserved in queue.",
    );
    lib.define(&load_write, [queue, U32], U64, |[queue, order]| {
        load(WRITE_INDEX.of(queue), order)
    });

    let store_write = heading(
        name("store_write"),
        ["queue", "x", "order"],
        "Sets the write index of queue to x.",
    );
    lib.define(
        &store_write,
        [queue, U64, U32],
        VOID,
        |[queue, x, order]| store(WRITE_INDEX.of(queue), x, order),
    );

    let add_write = heading(
        name("add_write"),
        ["queue", "x", "order"],
        "Adds x to the write index of queue, and gives the old index.",
    );
    lib.define(&add_write, [queue, U64, U32], U64, |[queue, x, order]| {
        update(WRITE_INDEX.of(queue), Update::Add, x, order)
    });

    let cas_write = heading(
        name("cas_write"),
        ["queue", "expected", "x", "order"],
        "If the write index of queue equals expected, sets it to x. Gives the old index.",
    );
    lib.define(&cas_write, [queue, U64, U64, U32], U64, |args| {
        let [queue, expected, x, order] = args;
        let (old, _) = compare_exchange(WRITE_INDEX.of(queue), [expected, x, order]);
        old
    });
}

pub(super) fn define(lib: &mut Catalog) {
    define_signals(lib);
    define_queues(lib);
}
