use super::Probe;

pub fn common() -> Vec<Probe> {
    let others = [
        "isnan(float)",
        "isfinite(float4)",
        "all(int4)",
        "any(char16)",
        "select(float4, float4, int4)",
        "select(uchar16, uchar16, uchar16)",
        "bitselect(half4, half4, half4)",
        "shuffle(float4, uint4)",
        "shuffle2(uchar8, uchar8, uchar8)",
        "amd_sad4(uint4, uint4, uint)",
    ];
    [
        Probe::calls(&["clamp", "mix", "smoothstep"], 3, &["float", "half4"]),
        Probe::calls(&["sign"], 1, &["float4"]),
        Probe::calls(&["step", "max", "dot", "cross", "distance"], 2, &["float4"]),
        Probe::calls(&["length", "normalize"], 1, &["half4", "float4", "double2"]),
        Probe::calls(&["fast_length", "fast_normalize"], 1, &["float4"]),
        others.map(Probe::call).into(),
    ]
    .concat()
}

pub fn memory() -> Vec<Probe> {
    let kernel = |name, body: &str| {
        Probe::kernel(name, "global int *g, local int *l, global float4 *f", body)
    };

    let copy = "event_t e = async_work_group_copy(l, g + 1, g[0], 0); wait_group_events(1, &e);";
    let pipe = |name, body| {
        Probe::kernel(name, "read_only pipe int p, global int *g", body).with("-cl-std=CL2.0")
    };
    vec![
        kernel("vload_half4", "f[i] = vload_half4(i, (global half *)g);"),
        kernel("vstore_half4", "vstore_half4(f[i], i, (global half *)g);"),
        kernel(
            "vstore_half4_rtz",
            "vstore_half4_rtz(f[i], i, (global half *)g);",
        ),
        kernel("atomic_add", "g[i] = atomic_add(l + i, g[i]);"),
        kernel("atomic_dec", "l[i] = atomic_dec(g + i);"),
        kernel("atomic_cmpxchg", "l[i] = atomic_cmpxchg(g + i, l[i], 1);"),
        kernel("async_work_group_copy", copy),
        kernel("printf of OpenCL", r#"printf("%d\n", g[i]);"#),
        pipe(
            "read_pipe",
            "int packet = 0; read_pipe(p, &packet); g[i] = packet;",
        ),
        pipe(
            "reserve_read_pipe",
            "read_pipe(p, reserve_read_pipe(p, 2), 1, g + i);",
        ),
    ]
}
