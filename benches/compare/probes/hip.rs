use super::Probe;

/// A function whose last argument is the constant `last`, as it is in nearly every call.
fn with_last(name: &str, last: &str) -> Probe {
    let mut probe = Probe::call(name);
    let (call, _) = probe.source.rsplit_once(", ").unwrap();
    probe.source = format!("{call}, {last}); }}\n");
    probe.name = format!("{name}(.., {last})");
    probe
}

/// What clang makes of HIP's `printf("%d\n", x)`.
fn printf() -> Probe {
    let declarations = "ulong __ockl_printf_begin(ulong);\n\
        ulong __ockl_printf_append_string_n(ulong, const char *, ulong, uint);\n\
        ulong __ockl_printf_append_args(ulong, uint, ulong, ulong, ulong, ulong, ulong, ulong, \
        ulong, uint);\n";
    let body = "ulong message = __ockl_printf_begin(0); \
        message = __ockl_printf_append_string_n(message, format, 4, 0); \
        __ockl_printf_append_args(message, 1, x[i], 0, 0, 0, 0, 0, 0, 1);";
    let params = "global const char *format, global uint *x";
    let mut probe = Probe::kernel("printf of HIP", params, body);
    probe.source.insert_str(0, declarations);
    probe.with("-cl-std=CL2.0")
}

pub fn probes() -> Vec<Probe> {
    let dots =
        ["sdot2", "udot2", "sdot4", "udot4", "sdot8", "udot8"].map(|name| format!("__ockl_{name}"));
    let mut probes: Vec<_> = dots
        .iter()
        .flat_map(|name| ["false", "true"].map(|flag| with_last(name, flag)))
        .collect();
    probes.push(with_last("__ockl_fdot2", "false"));
    probes.extend(
        ["load", "store", "add"].map(|name| with_last(&format!("__ockl_hsa_signal_{name}"), "5")),
    );
    let services = [
        "grid_sync",
        "multi_grid_sync",
        "fprintf_append_args",
        "call_host_function",
        "dm_alloc",
        "dm_dealloc",
    ];
    probes.extend(services.map(|name| Probe::call(format!("__ockl_{name}"))));
    probes.push(printf());
    probes
}
