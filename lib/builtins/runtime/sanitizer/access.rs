//! What the compiler calls for a load, a store and the memory functions.

use super::define_outlined;
use super::report::{Direction, Reporter, Sequel, call_site, flags};
use super::shadow::Shadow;
use crate::builtins::prelude::*;

const DIRECTIONS: [(&str, Direction); 2] = [("load", Direction::Load), ("store", Direction::Store)];
const SEQUELS: [(&str, Sequel); 2] = [("", Sequel::Abort), ("_noabort", Sequel::GoOn)];
/// The sizes that have functions of their own.
const SIZES: [u32; 5] = [1, 2, 4, 8, 16];

/// The functions for each direction, size and sequel that do one thing.
struct Action {
    prefix: &'static str,
    /// What stands for the size in the name of the function that is given one.
    any_size: &'static str,
    doc: &'static str,
}

const REPORTS: Action = Action {
    prefix: "__asan_report_",
    any_size: "_n",
    doc: "Reports a bad access at address. The host then ends the process, unless the name says \
          noabort.",
};

const CHECKS: Action = Action {
    prefix: "__asan_",
    any_size: "N",
    doc: "Reports the access at address if any of its bytes is bad. The host then ends the \
          process, unless the name says noabort.",
};

/// `act` takes an access's address, size, flags and site.
fn define_action(
    lib: &mut Catalog,
    action: Action,
    act: impl Fn([Val; 4]) + Copy + Send + Sync + 'static,
) {
    for (verb, direction) in DIRECTIONS {
        for (suffix, sequel) in SEQUELS {
            let name = |size: &str| format!("{}{verb}{size}{suffix}", action.prefix);
            let act = move |address, bytes| {
                act([address, bytes, flags(direction, sequel), call_site()]);
            };
            for size in SIZES {
                let sized = heading(name(&size.to_string()), ["address"], action.doc);
                define_outlined(lib, &sized, [U64], VOID, move |[address]| {
                    act(address, U64.lit(size))
                });
            }
            let any = heading(name(action.any_size), ["address", "bytes"], action.doc);
            define_outlined(lib, &any, [U64; 2], VOID, move |[address, bytes]| {
                act(address, bytes)
            });
        }
    }
}

/// Takes the destination, the source and the size.
type Transfer = fn(Val, Val, Val);

fn define_memory_functions(lib: &mut Catalog, shadow: Shadow, reporter: Reporter) {
    // Local and private memory have no shadow.
    let check = move |pointer: Val, bytes: Val, direction: Direction| {
        let has_shadow = !(amdgcn::is_shared(pointer) | amdgcn::is_private(pointer));
        let search = || shadow.first_bad(pointer.address(), bytes);
        let bad = branch(has_shadow, search, || U64.lit(0));
        when(bad.ne(0), || {
            reporter.report(bad, bytes, flags(direction, Sequel::Abort), call_site())
        })
    };
    let pointer = U8.ptr(Space::Generic);

    let copies: [(&str, Transfer); 2] = [
        ("__asan_memcpy", Val::copy_bytes_from),
        ("__asan_memmove", Val::move_bytes_from),
    ];
    for (name, copy) in copies {
        let function = heading(
            name,
            ["to", "from", "bytes"],
            "C's function, after it has reported the first bad address of from, and that of to.",
        );
        let params = [pointer, pointer, U64];
        define_outlined(lib, &function, params, pointer, move |[to, from, bytes]| {
            check(from, bytes, Direction::Load);
            check(to, bytes, Direction::Store);
            copy(to, from, bytes);
            to
        });
    }

    let set = heading(
        "__asan_memset",
        ["to", "value", "bytes"],
        "C's function, after it has reported the first bad address of to.",
    );
    let params = [pointer, I32, U64];
    define_outlined(lib, &set, params, pointer, move |[to, value, bytes]| {
        check(to, bytes, Direction::Store);
        to.set_bytes(value.cast(U8), bytes);
        to
    });
}

pub(super) fn define(lib: &mut Catalog, shadow: Shadow, reporter: Reporter) {
    define_action(lib, REPORTS, move |[address, bytes, flags, site]| {
        reporter.report(address, bytes, flags, site)
    });

    let check = heading(
        "__gcnlib_asan_check",
        ["address", "bytes", "flags", "site"],
        "Reports the access if any of its bytes is bad.",
    );
    let check = define_outlined(lib, &check, [U64; 4], VOID, move |args| {
        let [address, bytes, flags, site] = args;
        when(shadow.first_bad(address, bytes).ne(0), || {
            reporter.report(address, bytes, flags, site)
        })
    });
    define_action(lib, CHECKS, move |args| {
        check.call(args);
    });

    define_memory_functions(lib, shadow, reporter);
}
