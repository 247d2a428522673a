//! The library's functions that speak to the runtime, by their names in gcnlib and in ROCm. Observers
//! do not see into them: their atomics would order work-items, which is nothing that a kernel may
//! rely on.

/// The device heap's entry points. Each takes one word.
pub(super) const ALLOCATE: &str = "__ockl_dm_alloc";
pub(super) const FREE: &str = "__ockl_dm_dealloc";

const PREFIXES: [&str; 5] = [
    ALLOCATE,
    FREE,
    "__ockl_printf_",
    "__ockl_fprintf_",
    "__printf_alloc",
];

pub(super) fn is_runtime(name: &str) -> bool {
    PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}
