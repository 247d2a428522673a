//! The machine that this process runs on.

use inkwell::OptimizationLevel;
use inkwell::targets::{CodeModel, InitializationConfig, RelocMode, Target, TargetMachine};

/// It does not optimise: that is quicker, and what runs is what was written.
pub(crate) fn machine() -> Result<TargetMachine, String> {
    Target::initialize_native(&InitializationConfig::default())?;
    let triple = TargetMachine::get_default_triple();
    let cpu = TargetMachine::get_host_cpu_name().to_string();
    // Selecting for AVX-512's mask registers is slow, and gains nothing here. The instructions
    // for `bfloat` flush subnormals.
    let features = TargetMachine::get_host_cpu_features()
        .to_string()
        .replace("+avx512", "-avx512")
        .replace("+avx10", "-avx10")
        .replace("+avxneconvert", "-avxneconvert");
    let target = Target::from_triple(&triple).map_err(|message| message.to_string())?;
    target
        .create_target_machine(
            &triple,
            &cpu,
            &features,
            OptimizationLevel::None,
            RelocMode::PIC,
            CodeModel::Small,
        )
        .ok_or_else(|| "LLVM cannot make code for this machine".into())
}
