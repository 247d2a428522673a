use super::Probe;

/// ROCm has no directed division or square root to compare with.
pub fn probes() -> Vec<Probe> {
    let variants = ["rte_f32", "rtz_f32", "rtp_f32", "rtn_f64", "rtz_f16"];
    let each = |name| variants.map(|variant| Probe::call(format!("__ocml_{name}_{variant}")));
    ["add", "mul", "fma"].into_iter().flat_map(each).collect()
}
