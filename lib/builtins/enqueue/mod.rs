//! Device-side enqueue: kernels that launch kernels.
//!
//! A kernel only writes its commands into the slots of a device queue. When it has ended, the
//! runtime starts the scheduler, which launches those that are ready and then itself again. So the
//! scheduler never runs beside a kernel that enqueues.

mod arguments;
mod bitmap;
mod command;
mod event;
mod kernel;
mod ndrange;
mod query;
mod scheduler;

use super::abi::implicit::{self, v4, v5};
use super::abi::{Field, bytes_at};
use super::prelude::*;

const QUEUE: Ty = Ty::named(&Named {
    source: "queue_t",
    mangled: "ocl_queue",
    repr: U8.ptr(Space::Global),
});

/// What the address in `field` of the structure at `base` points at.
fn follow(field: Field, base: Val) -> Val {
    bytes_at(field.of(base).load())
}

fn is_null(pointer: Val) -> Val {
    pointer.eq(pointer.ty.zero())
}

fn default_queue() -> Val {
    bytes_at(implicit::load_either(v5::DEFAULT_QUEUE, v4::DEFAULT_QUEUE))
}

pub(super) fn define(lib: &mut Catalog) {
    let default = heading(
        "get_default_queue",
        [],
        "The device's default queue, or CLK_NULL_QUEUE if the host has made none.",
    );
    lib.overload(&default, [], QUEUE, |[]| default_queue());

    ndrange::define(lib);
    event::define(lib);
    let failure = command::define_failure(lib);
    command::define(lib, failure);
    kernel::define(lib, failure);
    query::define(lib);
    scheduler::define(lib);
}
