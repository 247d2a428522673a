//! The address sanitizer's side on the GPU: `asanrtl.bc`, and its way to the host in `ockl.bc`.
//!
//! The compiler checks each access against the [`shadow`], and calls these functions when a check
//! fails. The host's sanitizer owns the shadow and prints the reports.
//!
//! The compiler inserts its calls after it has linked the library, so every kernel keeps all of the
//! file's public functions. They are thin, and share a few bodies that stay calls.

mod access;
mod block;
mod globals;
mod heap;
mod quarantine;
mod report;
mod shadow;

use super::heap::HostMemory;
use super::hostcall::Host;
use crate::builtins::prelude::*;

/// The compiler's calls that need no work on a GPU, with their parameters.
const IDLE: [(&str, &[&str]); 9] = [
    ("__asan_init", &[]),
    ("__asan_version_mismatch_check_v8", &[]),
    ("__asan_handle_no_return", &[]),
    ("__asan_before_dynamic_init", &["module"]),
    ("__asan_after_dynamic_init", &[]),
    ("__asan_register_image_globals", &["flag"]),
    ("__asan_unregister_image_globals", &["flag"]),
    ("__sanitizer_ptr_cmp", &["a", "b"]),
    ("__sanitizer_ptr_sub", &["a", "b"]),
];

/// Defines a function of `asanrtl.bc` that stays a call.
fn define_outlined<const N: usize, R: Values>(
    lib: &mut Catalog,
    heading: &Heading,
    params: [Ty; N],
    result: Ty,
    body: impl Fn([Val; N]) -> R + Send + Sync + 'static,
) -> Function {
    let function = lib.define_in(Home::Asanrtl, heading, params, result, body);
    lib.mark(function, Mark::NoInline);
    function
}

pub(super) fn define(lib: &mut Catalog, host: Host, memory: HostMemory) {
    let reporter = report::define(lib, host);
    let shadow = shadow::define(lib);
    access::define(lib, shadow, reporter);
    globals::define(lib, shadow);
    heap::define(lib, shadow, reporter, memory);
    for (name, params) in IDLE {
        let idle = heading(name, params, "Does nothing. The compiler calls it.");
        lib.define_in(Home::Asanrtl, &idle, vec![U64; params.len()], VOID, |_| ());
    }
}
