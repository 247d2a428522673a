//! The functions into which clang turns `enqueue_kernel`.
//!
//! Clang makes a kernel of each block. It passes that kernel's handle, and the block with its
//! captures.

use super::arguments::Arguments;
use super::command::{Command, EVENT_PARAMS, Outcome, own_slot, report, unless};
use super::ndrange::{RANGE, Range};
use super::{QUEUE, follow};
use crate::builtins::abi::enqueue::handle;
use crate::builtins::abi::enqueue::queue::ARGUMENT_BYTES;
use crate::builtins::abi::enqueue::slot::{PACKET, State};
use crate::builtins::abi::{Field, dispatch};
use crate::builtins::prelude::*;
use crate::emit::amdgcn::Axis;

pub(super) const OPAQUE: Ty = U8.ptr(Space::Generic);
const SIZES: Ty = U64.ptr(Space::Private);

fn write_packet(packet: Val, range: Range, handle: Val, local_bytes: Val) {
    let set = |field: Field, value: Val| field.of(packet).store(value);
    set(dispatch::HEADER, U16.lit(dispatch::CHILD_HEADER));
    set(dispatch::SETUP, range.dimensions.cast(U16));
    for axis in Axis::ALL {
        let local = range.local[axis as usize];
        let global = range.global[axis as usize];
        set(dispatch::GROUP_SIZE.along(axis), local.cast(U16));
        set(dispatch::GRID_SIZE.along(axis), global.cast(U32));
    }
    let private_bytes = handle::PRIVATE_BYTES.of(handle).load();
    set(dispatch::PRIVATE_BYTES, private_bytes);
    set(dispatch::LOCAL_BYTES, local_bytes);
    set(dispatch::KERNEL, handle::KERNEL.of(handle).load());
    set(dispatch::COMPLETION, U64.lit(0));
}

fn enqueue(command: Command, range: Range, arguments: Arguments) -> Val {
    command.if_valid(|| {
        let local = arguments.local_memory();
        let room = ARGUMENT_BYTES.of(command.queue).load();
        let is_too_large = local.is_too_large() | arguments.bytes().gt(room);
        let errors = [
            (!range.is_valid(), Outcome::InvalidNdrange),
            (local.has_empty_argument, Outcome::InvalidArgSize),
            (is_too_large, Outcome::OutOfResources),
        ];
        unless(errors, || {
            command.submit(State::Ready, |slot| {
                let packet = PACKET.of(slot);
                write_packet(packet, range, arguments.handle, local.bytes);
                arguments.write(follow(dispatch::ARGUMENTS, packet), slot, range)
            })
        })
    })
}

pub(super) fn define(lib: &mut Catalog, failure: Function) {
    let [count, list, returned] = EVENT_PARAMS;
    let form = |suffix: &str, events: &[&'static str], sizes: &[&'static str]| {
        heading(
            format!("__enqueue_kernel_{suffix}"),
            [
                &["queue", "flags", "ndrange"],
                events,
                &["handle", "block"],
                sizes,
            ]
            .concat(),
            "A form of enqueue_kernel: block is to run on the grid ndrange. Gives CLK_SUCCESS or \
             an error.",
        )
    };
    let events = ["wait_count", "wait_list", "event_ret"];
    let sizes = ["size_count", "sizes"];

    let general = form("events_varargs", &events, &sizes);
    let params = [
        QUEUE, U32, RANGE, count, list, returned, OPAQUE, OPAQUE, U32, SIZES,
    ];
    let general = lib.define(&general, params, I32, move |args| {
        let [queue, flags, range, wait_count, wait_list, event_ret, ..] = args;
        let [.., handle, block, size_count, sizes] = args;
        let command = Command {
            queue,
            flags,
            wait_count,
            wait_list,
            event_ret,
            parent: own_slot(),
        };
        let arguments = Arguments {
            handle,
            block,
            size_count,
            sizes,
        };
        report(enqueue(command, Range::load(range), arguments), failure)
    });

    let no_events = || EVENT_PARAMS.map(|ty| ty.repr().zero());
    let no_sizes = || [U32.zero(), SIZES.zero()];

    let params = [QUEUE, U32, RANGE, OPAQUE, OPAQUE, U32, SIZES];
    lib.define(&form("varargs", &[], &sizes), params, I32, move |args| {
        let (head, tail) = args.split_at(3);
        general.call([head, &no_events(), tail].concat())
    });

    let params = [QUEUE, U32, RANGE, count, list, returned, OPAQUE, OPAQUE];
    let with_events = form("basic_events", &events, &[]);
    lib.define(&with_events, params, I32, move |args| {
        general.call([&args[..], &no_sizes()].concat())
    });

    let params = [QUEUE, U32, RANGE, OPAQUE, OPAQUE];
    let basic = lib.define(&form("basic", &[], &[]), params, I32, move |args| {
        let (head, tail) = args.split_at(3);
        general.call([head, &no_events(), tail, &no_sizes()].concat())
    });
    // Clang 19 alone marks `ndrange` as `byval` here, so a call would pass it on the stack.
    lib.mark(basic, Mark::AlwaysInline);
}
