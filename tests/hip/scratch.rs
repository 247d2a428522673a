//! `printf`, `assert` and the heap make no call from within a call, which would need scratch memory.
//! On gfx9 the allocator takes 8 bytes all the same, and with clang 19 on some later GPUs too.

use crate::support::clang::{Clang, library_flag};
use crate::support::{library_dir, target};

const KERNEL: &str = r#"
    ulong __ockl_dm_alloc(ulong), __ockl_printf_begin(ulong), __ockl_fprintf_stderr_begin(void);
    ulong __ockl_printf_append_string_n(ulong, const char *, ulong, uint);
    void __ockl_dm_dealloc(ulong);

    __attribute__((noinline)) static void fail(const char *text, ulong length) {
        __ockl_printf_append_string_n(__ockl_fprintf_stderr_begin(), text, length, 1);
    }

    kernel void k(global ulong *x, global const char *text) {
        __ockl_dm_dealloc(x[0]);
        x[1] = __ockl_dm_alloc(x[1]);
        __ockl_printf_append_string_n(__ockl_printf_begin(0), text, x[2], 1);
        if (x[3]) fail(text, x[3]);
    }"#;

#[test]
fn printing_asserting_and_allocating_need_none() {
    let flags = ["-O2", "-S", "-cl-std=CL2.0", &library_flag(library_dir())];
    let compiled = Clang::debian(22).compile(&target("gfx1100"), KERNEL, &flags);
    let listing = compiled.ok().text();
    let (_, size) = listing.split_once(".private_segment_fixed_size: ").unwrap();
    assert_eq!(size.lines().next(), Some("0"));
}
