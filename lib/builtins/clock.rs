//! `cl_khr_kernel_clock`, on the counters of `runtime/clock.rs`.

use super::prelude::*;

/// Defines the two functions that read the clock of a scope.
fn define_scope(lib: &mut Catalog, scope: &str, read: impl Fn() -> Val + Send + Sync + 'static) {
    let whole = heading(
        format!("clock_read_{scope}"),
        [],
        "A clock of 64 bits that the work-items of the scope share. Its unit is not defined.",
    );
    let whole = lib.overload(&whole, [], U64, move |[]| read());

    let halves = heading(
        format!("clock_read_hilo_{scope}"),
        [],
        "One reading of the scope's clock: its lower word, and then its upper one.",
    );
    lib.overload(&halves, [], U32.x(2), move |[]| {
        whole.call([]).bitcast(U32.x(2))
    });
}

pub(super) fn define(lib: &mut Catalog) {
    let [cycles, steady] = ["__ockl_cyclectr_u64", "__ockl_steadyctr_u64"].map(|name| {
        lib.function(name)
            .expect("the runtime's family comes first")
    });

    define_scope(lib, "device", move || steady.call([]));
    // The waves of a group run on several SIMDs, whose shader clocks need not agree.
    define_scope(lib, "work_group", move || steady.call([]));
    define_scope(lib, "sub_group", move || {
        branch(
            gpu_has(Capability::ShortCycleCounter),
            || steady.call([]),
            || cycles.call([]),
        )
    });
}
