use super::Probe;

pub fn probes() -> Vec<Probe> {
    let storing = |call: &str| {
        let body = format!("out[i] = {call};");
        Probe::kernel(call, "global ulong *out, uint axis", &body)
    };
    let calls = [
        "get_global_id(0)",
        "get_global_id(axis)",
        "get_local_id(1)",
        "get_group_id(0)",
        "get_global_size(0)",
        "get_local_size(0)",
        "get_num_groups(0)",
        "get_global_offset(0)",
        "get_work_dim()",
    ];
    // From OpenCL C 2.0 on, the last group may be smaller than the others.
    let with_partial_groups = [
        "get_global_id(1)",
        "get_local_size(1)",
        "get_num_groups(1)",
        "get_enqueued_local_size(0)",
        "get_global_linear_id()",
        "get_local_linear_id()",
    ];
    let later = with_partial_groups.map(|call| storing(call).with("-cl-std=CL2.0"));
    calls.map(storing).into_iter().chain(later).collect()
}
