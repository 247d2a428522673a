//! Telling the host of a bad access.

use super::define_outlined;
use crate::builtins::abi::hostcall::Service;
use crate::builtins::abi::sanitizer::{CALL_BYTES, GOES_ON, WRITES};
use crate::builtins::prelude::*;
use crate::builtins::runtime::hostcall::Host;
use crate::builtins::workitem::local_linear_id;
use crate::emit::amdgcn::Axis;

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Load,
    Store,
}

/// What the host does once it has printed a report.
#[derive(Clone, Copy)]
pub(super) enum Sequel {
    Abort,
    GoOn,
}

/// The word of a report that holds these two.
pub(super) fn flags(direction: Direction, sequel: Sequel) -> Val {
    let direction = match direction {
        Direction::Load => 0,
        Direction::Store => WRITES,
    };
    let sequel = match sequel {
        Sequel::Abort => 0,
        Sequel::GoOn => GOES_ON,
    };
    U64.lit(direction | sequel)
}

/// The address of the call that returns to `return_address`.
pub(super) fn call_before(return_address: Val) -> Val {
    return_address - CALL_BYTES
}

/// The address of the call of the running function, which must not be inlined.
pub(super) fn call_site() -> Val {
    call_before(amdgcn::return_address())
}

#[derive(Clone, Copy)]
pub(super) struct Reporter(Function);

impl Reporter {
    /// Reports an access of `bytes` at `address`, which the code at `site` makes.
    pub fn report(self, address: Val, bytes: Val, flags: Val, site: Val) {
        self.0.call([address, bytes, flags, site]);
    }
}

pub(super) fn define(lib: &mut Catalog, host: Host) -> Reporter {
    let send = heading(
        "__ockl_sanitizer_report",
        ["address", "site", "x", "y", "z", "item", "flags", "bytes"],
        "Tells a sanitized runtime that the code at site, in this item of the group (x, y, z), \
         makes a bad access of bytes at address. Bit 0 of flags marks a write, and its upper half \
         asks the host not to end the process.",
    );
    let send = lib.define(&send, [U64; 8], VOID, move |words| {
        host.call(Service::Sanitizer, &words);
    });

    let report = heading(
        "__gcnlib_asan_report",
        ["address", "bytes", "flags", "site"],
        "Reports a bad access of the running work-item.",
    );
    Reporter(define_outlined(lib, &report, [U64; 4], VOID, move |args| {
        let [address, bytes, flags, site] = args;
        let [x, y, z] = Axis::ALL.map(|axis| amdgcn::workgroup_id(axis).cast(U64));
        let item = local_linear_id().cast(U64);
        send.call([address, site, x, y, z, item, flags, bytes]);
    }))
}
