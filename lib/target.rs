//! Everything about a compilation that the library's code depends on.

use crate::error::Error;
use crate::gpu::{Feature, Gpu};

/// The number of lanes in a wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum WaveSize {
    Wave32,
    Wave64,
}

impl WaveSize {
    /// 32 or 64.
    pub fn lanes(self) -> u32 {
        match self {
            Self::Wave32 => 32,
            Self::Wave64 => 64,
        }
    }
}

/// The code object version, which decides where a kernel finds its implicit arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum CodeObject {
    V4,
    V5,
    V6,
}

impl CodeObject {
    /// Every version, oldest first.
    pub const ALL: &[Self] = &[Self::V4, Self::V5, Self::V6];

    /// The number that `-mcode-object-version` takes.
    pub fn number(self) -> u32 {
        match self {
            Self::V4 => 4,
            Self::V5 => 5,
            Self::V6 => 6,
        }
    }

    /// The value of `__oclc_ABI_version`.
    pub(crate) fn abi_version(self) -> u32 {
        self.number() * 100
    }
}

/// A GPU, and the settings that clang turns into a choice of control files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Target {
    /// `-mcpu`.
    pub gpu: Gpu,
    /// `-mwavefrontsize64`.
    pub wave: WaveSize,
    /// `-mcode-object-version`.
    pub code_object: CodeObject,
    /// `-cl-finite-math-only`: no argument or result is infinite or NaN.
    pub finite_only: bool,
    /// `-cl-unsafe-math-optimizations`: speed before the last bits.
    pub unsafe_math: bool,
}

impl Target {
    /// Clang 22's defaults for `gpu`.
    pub fn new(gpu: Gpu) -> Self {
        let wave = if gpu.has(Feature::Wave32) { WaveSize::Wave32 } else { WaveSize::Wave64 };
        Target { gpu, wave, code_object: CodeObject::V6, finite_only: false, unsafe_math: false }
    }

    /// The clang flags that compile a kernel for this target.
    pub fn clang_flags(&self) -> Vec<String> {
        let mut flags = vec![
            "--target=amdgcn-amd-amdhsa".into(),
            format!("-mcpu={}", self.gpu),
            format!("-mcode-object-version={}", self.code_object.number()),
        ];
        let switches = [
            (self.wave != Target::new(self.gpu).wave, "-mwavefrontsize64"),
            (self.finite_only, "-cl-finite-math-only"),
            (self.unsafe_math, "-cl-unsafe-math-optimizations"),
        ];
        flags.extend(switches.iter().filter(|(on, _)| *on).map(|(_, flag)| flag.to_string()));
        flags
    }

    /// The files that clang links into an OpenCL kernel for this target, in its order.
    pub fn file_names(&self) -> Vec<String> {
        crate::catalog::File::linked_for(self).iter().map(|file| format!("{file}.bc")).collect()
    }

    /// Refuses settings that the GPU does not have.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Target { gpu, wave, code_object, .. } = *self;
        if !gpu.has(if wave == WaveSize::Wave32 { Feature::Wave32 } else { Feature::Wave64 }) {
            return Err(Error::Unsupported(format!("{gpu} has no waves of {} lanes", wave.lanes())));
        }
        if gpu.is_generic() && code_object < CodeObject::V6 {
            return Err(Error::Unsupported(format!("{gpu} needs code object version 6")));
        }
        Ok(())
    }
}
