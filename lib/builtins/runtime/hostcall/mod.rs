//! Calls to the host. A wave takes a packet from a buffer that all waves share, fills it, hands it
//! to the host, and waits for the reply.
//!
//! A runtime passes the packets by one of two protocols, [`stacks`] or [`phases`]. A kernel cannot
//! know which when it is compiled, so it has both, and tells them apart by the buffer.

mod phases;
mod protocol;
mod stacks;

use super::signal;
use super::wait::wait_while;
use crate::builtins::abi::bytes_at;
use crate::builtins::abi::hostcall::{REPLY, Service, WORDS_IN_SLOT};
use crate::builtins::abi::implicit::{self, v4, v5};
use crate::builtins::group::lanes::{
    active_lanes, for_each_distinct, from_first_lane, lane, once_per_wave,
};
use crate::builtins::prelude::*;
use crate::emit::Among::System;
use crate::emit::Order::{Acquire, Release};
use phases::Phases;
use protocol::{Buffer, Protocol};
use stacks::Stacks;

/// The running kernel's runtime, of either protocol.
#[derive(Clone, Copy)]
struct Runtime {
    stacks: Stacks,
    phases: Phases,
}

impl Runtime {
    fn of_kernel() -> Runtime {
        let address = implicit::load_either(v5::HOSTCALL_BUFFER, v4::HOSTCALL_BUFFER);
        let buffer = Buffer(bytes_at(address));
        Runtime {
            stacks: Stacks::of(buffer),
            phases: Phases(buffer),
        }
    }

    /// Takes `step` in the protocol that the runtime speaks.
    fn speak<T: Values>(self, step: impl Fn(&dyn Protocol) -> T) -> T {
        branch(
            self.stacks.is_spoken(),
            || step(&self.stacks),
            || step(&self.phases),
        )
    }
}

/// All active lanes ask for the same `service`. `fill` is given a pointer to the lane's eight
/// `ulong`s.
fn round_trip(service: Val, fill: impl FnOnce(Val)) -> Val {
    let runtime = Runtime::of_kernel();
    let lanes = active_lanes();
    let packet = from_first_lane(U64, || runtime.speak(|protocol| protocol.take()));
    let payload = runtime.speak(|protocol| protocol.payload(packet));
    let slot = payload.pointing_at(U64).offset(lane() * WORDS_IN_SLOT);
    fill(slot);

    // Only the first lane synchronises with the host. The fences on either side extend its release
    // and its acquire to the other lanes.
    fence(Release, Among::Wave, Fenced::All);
    once_per_wave(|| {
        let call = runtime.speak(|protocol| protocol.submit(packet, lanes, service));
        signal::raise(call.doorbell);
        wait_while(|| !(call.flag.atomic_load(Acquire, System) ^ call.pending).has_any(1));
    });
    fence(Acquire, Among::Wave, Fenced::All);

    let reply = slot.pointing_at(REPLY).load_aligned(8);
    fence(Release, Among::Wave, Fenced::All);
    once_per_wave(|| runtime.speak(|protocol| protocol.give_back(packet)));
    reply
}

pub(super) fn store_words(first: Val, words: &[Val]) {
    for (index, &word) in words.iter().enumerate() {
        first.offset(index).store(word);
    }
}

/// Fills a lane's slot: up to eight `ulong`s, and then zeros.
fn padded(words: &[Val]) -> Vec<Val> {
    let mut words = words.to_vec();
    words.resize(WORDS_IN_SLOT as usize, U64.lit(0));
    words
}

/// As [`Host::call`], with the code in place.
pub(super) fn call_inline(service: Service, words: &[Val]) -> Val {
    call_filling(service, |slot| store_words(slot, &padded(words)))
}

/// [`call_inline`] of the eight `ulong`s that `fill` stores at its argument.
pub(super) fn call_filling(service: Service, fill: impl FnOnce(Val)) -> Val {
    round_trip(U32.lit(service as u32), fill)
}

/// The way to the host's services through one function, which a kernel's calls share.
#[derive(Clone, Copy)]
pub(super) struct Host(Function);

impl Host {
    /// Sends up to eight `ulong`s, and gives the two of the reply.
    pub fn call(self, service: Service, words: &[Val]) -> Val {
        self.0
            .call([vec![U32.lit(service as u32)], padded(words)].concat())
    }
}

pub(super) fn define(lib: &mut Catalog) -> Host {
    let words = vec![U64; WORDS_IN_SLOT as usize];
    let params = [&[U32], &words[..]].concat();
    let names = ["service", "w0", "w1", "w2", "w3", "w4", "w5", "w6", "w7"];

    let hostcall = heading(
        "__gcnlib_hostcall",
        names,
        "Sends w0 to w7 to the host's service, which all active lanes must agree on.",
    );
    let uniform = lib.define_in(Home::Ockl, &hostcall, params.clone(), REPLY, |args| {
        round_trip(args[0], |slot| store_words(slot, &args[1..]))
    });
    lib.mark(uniform, Mark::NoInline);

    let preview = heading(
        "__ockl_hostcall_preview",
        names,
        "Sends w0 to w7 to the host's service, and gives the two words of its reply.",
    );
    lib.define(&preview, params, REPLY, move |args| {
        let service = args[0];
        for_each_distinct(service, active_lanes(), REPLY.zero(), |reply, current| {
            branch(service.eq(current), || uniform.call(args), || reply)
        })
    });

    let host = Host(uniform);
    let call = heading(
        "__ockl_call_host_function",
        ["function", "w0", "w1", "w2", "w3", "w4", "w5", "w6"],
        "Runs void function(ulong *results, const ulong *arguments) on the host, \
         with the arguments w0 to w6, and gives its two results.",
    );
    lib.define(&call, words, REPLY, move |args| {
        host.call(Service::Function, &args)
    });
    host
}
