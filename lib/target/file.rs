//! The files of a device library, under the names that clang looks for.

use std::fmt;

use super::gpu::Gpu;
use super::settings::{CodeObject, Target, WaveSize};

/// One bitcode file. Variants stand in clang's link order, and a file can call only into later
/// ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum File {
    Opencl,
    Hip,
    Asanrtl,
    Ocml,
    Ockl,
    Switch(Switch, bool),
    Isa(Gpu),
    Abi(CodeObject),
}

/// A setting that has an `_on` file and an `_off` file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Switch {
    Daz,
    UnsafeMath,
    FiniteOnly,
    CorrectlyRoundedSqrt,
    Wave64,
}

impl File {
    /// Every file that some supported clang asks for.
    pub fn all() -> impl Iterator<Item = File> {
        use Switch::*;
        let switches = [Daz, UnsafeMath, FiniteOnly, CorrectlyRoundedSqrt, Wave64];
        [
            File::Opencl,
            File::Hip,
            File::Asanrtl,
            File::Ocml,
            File::Ockl,
        ]
        .into_iter()
        .chain(
            switches
                .into_iter()
                .flat_map(|switch| [false, true].map(|on| File::Switch(switch, on))),
        )
        .chain(Gpu::all().map(File::Isa))
        .chain(CodeObject::ALL.iter().copied().map(File::Abi))
    }

    /// The files that clang 22 links into an OpenCL kernel.
    pub fn linked_for(target: &Target) -> [File; 9] {
        [
            File::Opencl,
            File::Ocml,
            File::Ockl,
            File::Switch(Switch::UnsafeMath, target.unsafe_math),
            File::Switch(Switch::FiniteOnly, target.finite_only),
            File::Switch(Switch::CorrectlyRoundedSqrt, false),
            File::Switch(Switch::Wave64, target.wave == WaveSize::Wave64),
            File::Isa(target.gpu),
            File::Abi(target.code_object),
        ]
    }
}

impl Target {
    /// The files that clang links into an OpenCL kernel for this target, in its order.
    pub fn file_names(&self) -> Vec<String> {
        File::linked_for(self)
            .iter()
            .map(|file| format!("{file}.bc"))
            .collect()
    }
}

/// The name without `.bc`.
impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            File::Opencl => f.write_str("opencl"),
            File::Hip => f.write_str("hip"),
            File::Asanrtl => f.write_str("asanrtl"),
            File::Ocml => f.write_str("ocml"),
            File::Ockl => f.write_str("ockl"),
            File::Switch(switch, on) => {
                let name = match switch {
                    Switch::Daz => "daz_opt",
                    Switch::UnsafeMath => "unsafe_math",
                    Switch::FiniteOnly => "finite_only",
                    Switch::CorrectlyRoundedSqrt => "correctly_rounded_sqrt",
                    Switch::Wave64 => "wavefrontsize64",
                };
                write!(f, "oclc_{name}_{}", if on { "on" } else { "off" })
            }
            File::Isa(gpu) => write!(
                f,
                "oclc_isa_version_{}",
                gpu.name().trim_start_matches("gfx")
            ),
            File::Abi(version) => write!(f, "oclc_abi_version_{}", version.abi_version()),
        }
    }
}
