//! The red zones of global variables. The compiler pads each variable, and describes it to a
//! constructor that the runtime runs when it loads the code object.

use super::define_outlined;
use super::shadow::Shadow;
use crate::builtins::abi::bytes_at;
use crate::builtins::abi::sanitizer::global::{ADDRESS, BYTES, DESCRIPTOR_BYTES, PADDED_BYTES};
use crate::builtins::abi::sanitizer::{GRANULE, Poison};
use crate::builtins::prelude::*;

/// The addresses of a variable and of its red zone.
struct Variable {
    start: Val,
    end: Val,
    padded_end: Val,
}

/// One of the two things that are done to all variables.
#[derive(Clone, Copy)]
struct Step {
    verb: &'static str,
    doc: &'static str,
    /// The code object's flag afterwards. It starts as 0.
    flag: u32,
    apply: fn(Shadow, Variable),
}

const STEPS: [Step; 2] = [
    Step {
        verb: "register",
        doc: "Makes a red zone of the padding of each variable that count descriptors describe.",
        flag: 1,
        apply: |shadow, it| shadow.poison(it.end, it.padded_end, Poison::GlobalRedZone),
    },
    Step {
        verb: "unregister",
        doc: "Makes good each variable that count descriptors describe, with its padding.",
        flag: 0,
        apply: |shadow, it| shadow.clear(it.start, it.padded_end),
    },
];

/// Passes over a variable that shares a granule with something else.
fn for_each_variable(first: Val, count: Val, action: impl FnOnce(Variable)) {
    for_range(U64.lit(0), count, 1, |index| {
        let descriptor = bytes_at(first + index * DESCRIPTOR_BYTES);
        let start = ADDRESS.of(descriptor).load();
        let end = start + BYTES.of(descriptor).load();
        let padded_end = start + PADDED_BYTES.of(descriptor).load();
        when(!(start | padded_end).has_any(GRANULE - 1), || {
            action(Variable {
                start,
                end,
                padded_end,
            })
        })
    })
}

pub(super) fn define(lib: &mut Catalog, shadow: Shadow) {
    for step in STEPS {
        let name = format!("__asan_{}_globals", step.verb);
        let listed = heading(name, ["descriptors", "count"], step.doc);
        let listed = define_outlined(lib, &listed, [U64; 2], VOID, move |[first, count]| {
            for_each_variable(first, count, |variable| (step.apply)(shadow, variable))
        });

        let section = heading(
            format!("__asan_{}_elf_globals", step.verb),
            ["flag", "start", "stop"],
            "Does so for the descriptors from start to stop, unless start is 0 or the ulong at \
             flag shows that it is done.",
        );
        define_outlined(lib, &section, [U64; 3], VOID, move |[flag, start, stop]| {
            let flag = bytes_at(flag).pointing_at(U64);
            when(start.ne(0), || {
                when(flag.load().ne(step.flag), || {
                    listed.call([start, (stop - start) / DESCRIPTOR_BYTES]);
                    flag.store(step.flag)
                })
            })
        });
    }
}
