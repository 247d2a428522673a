//! The small kernels that a compiler is tried on.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::compiler::{Clang, Reply};
use super::library::Subject;
use crate::args::BITCODE;

#[derive(Clone, Copy)]
pub enum Kind {
    Opencl,
    Hip,
    /// OpenCL that reads an image.
    Images,
    /// HIP with the address sanitizer.
    Sanitized,
}

/// It needs each of the three main files and the control constants.
const OPENCL: &str = "kernel void probe(global float *x) { x[get_global_id(0)] = fdim(x[0], mul_hi((int)x[1], 3)); }";

/// It needs both files that HIP links, and none of HIP's headers.
const HIP: &str = r#"
extern "C" __attribute__((device)) unsigned long __ockl_get_global_id(unsigned);
extern "C" __attribute__((device)) float __ocml_fdim_f32(float, float);
extern "C" __attribute__((global)) void probe(float *x) { x[__ockl_get_global_id(0)] = __ocml_fdim_f32(x[0], x[1]); }"#;

const IMAGES: &str = "kernel void probe(read_only image2d_t image, global float4 *x) { *x = read_imagef(image, (int2)0); }";

/// A bundle may hold any few functions. Clang reads it all the same.
const EMPTY_OPENCL: &str = "kernel void probe(global int *x) { *x = 1; }";
const EMPTY_HIP: &str = r#"extern "C" __attribute__((global)) void probe(int *x) { *x = 1; }"#;

impl Kind {
    /// What the report calls the probe.
    pub fn kernel(self) -> &'static str {
        match self {
            Kind::Opencl => "a kernel",
            Kind::Hip => "a HIP kernel",
            Kind::Images => "a kernel that reads an image",
            Kind::Sanitized => "a sanitized HIP kernel",
        }
    }
}

/// A kernel in a temporary file, and a way to compile it.
pub struct Probe<'a> {
    clang: &'a Clang,
    /// Those that a user's own kernel needs too.
    pub flags: Vec<String>,
    own_flags: Vec<String>,
    _folder: TempDir,
}

impl<'a> Probe<'a> {
    pub fn new(
        clang: &'a Clang,
        subject: &Subject,
        kind: Kind,
        opencl_flags: Vec<String>,
    ) -> Result<Self, String> {
        let is_bundle = matches!(subject, Subject::Bundle { .. });
        let (name, text, flags) = match kind {
            Kind::Opencl => (
                "probe.cl",
                if is_bundle { EMPTY_OPENCL } else { OPENCL },
                opencl_flags,
            ),
            Kind::Hip => (
                "probe.hip",
                if is_bundle { EMPTY_HIP } else { HIP },
                hip_flags(opencl_flags),
            ),
            Kind::Images => ("probe.cl", IMAGES, opencl_flags),
            Kind::Sanitized => {
                let mut flags = hip_flags(opencl_flags);
                flags.push("-fsanitize=address".into());
                ("probe.hip", HIP, flags)
            }
        };
        let folder = tempfile::tempdir()
            .map_err(|error| format!("cannot make a temporary folder: {error}"))?;
        let [source, output] =
            [name, "probe.out"].map(|name| folder.path().join(name).display().to_string());
        fs::write(&source, text).map_err(|error| format!("{source}: {error}"))?;
        let mut own_flags = vec!["-fno-crash-diagnostics".into(), source, "-o".into(), output];
        if let Kind::Hip | Kind::Sanitized = kind {
            own_flags.push("-nogpuinc".into());
        }
        Ok(Probe {
            clang,
            flags,
            own_flags,
            _folder: folder,
        })
    }

    pub fn compile(&self, step: &str) -> Result<Reply, String> {
        self.clang.run(
            self.flags
                .iter()
                .chain(&self.own_flags)
                .map(String::as_str)
                .chain([step]),
        )
    }
}

/// The same choices, as the HIP driver takes them.
fn hip_flags(opencl_flags: Vec<String>) -> Vec<String> {
    let translate = |flag: String| match flag.split_once('=').unwrap_or((&flag, "")) {
        ("--target", _) => None,
        ("-mcpu", gpu) => Some(format!("--offload-arch={gpu}")),
        // For HIP, --rocm-path also says where the headers are, and ours has none.
        ("--rocm-path", prefix) => Some(format!(
            "--rocm-device-lib-path={}",
            Path::new(prefix).join(BITCODE).display()
        )),
        ("-cl-finite-math-only", _) => Some("-ffinite-math-only".into()),
        ("-cl-unsafe-math-optimizations", _) => Some("-funsafe-math-optimizations".into()),
        _ => Some(flag),
    };
    let device_code = ["--offload-device-only", "--no-gpu-bundle-output"].map(String::from);
    opencl_flags
        .into_iter()
        .filter_map(translate)
        .chain(device_code)
        .collect()
}
