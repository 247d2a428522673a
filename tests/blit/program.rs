//! The runtime's real program, as its library holds it, built by clang.

use std::collections::BTreeSet;
use std::fs;

use bstr::ByteSlice;
use gcnlib::{CodeObject, Feature, Gpu, Target};
use rayon::prelude::*;

use crate::support::clang::{Clang, library_flag};
use crate::support::object::inspect;
use crate::support::shipped::with_each_clang;
use crate::support::{gpu, library_dir, peers};

/// What the runtime passes beside the target.
pub const OPTIONS: [&str; 3] = ["-O3", "-mllvm", "-amdgpu-prelink"];

/// How each kernel's definition begins.
const KERNEL: &str = "__kernel void ";

/// The pieces of OpenCL C from which the runtime puts its program together.
pub struct Pieces(Vec<String>);

impl Pieces {
    pub fn extract() -> Option<Pieces> {
        let library = fs::read(peers::hip_runtime()?.join("lib/libamdhip64.so")).unwrap();
        let mut pieces = BTreeSet::new();
        for at in library.find_iter(format!("{KERNEL}__amd_rocclr_").as_bytes()) {
            let start = library[..at].rfind_byte(0).unwrap() + 1;
            let end = at + library[at..].find_byte(0).unwrap();
            pieces.insert(library[start..end].to_str().unwrap().to_string());
        }
        assert_eq!(pieces.len(), 5, "{pieces:#?}");
        Some(Pieces(pieces.into_iter().collect()))
    }

    /// The shortest piece that has this kernel.
    fn with(&self, kernel: &str) -> &str {
        let name = format!("__amd_rocclr_{kernel}(");
        let pieces = self.0.iter().filter(|piece| piece.contains(&name));
        pieces.min_by_key(|piece| piece.len()).unwrap()
    }

    fn program(&self, gpu: Gpu, last: &str) -> String {
        let images = gpu.has(Feature::Images).then(|| self.with("copyImage"));
        [self.with("copyBufferRect"), images.unwrap_or(""), last].concat()
    }

    pub fn of_hip(&self, gpu: Gpu) -> String {
        match gpu.has(Feature::HardwareGridSync) {
            true => self.program(gpu, self.with("gwsInit")),
            false => self.program(gpu, self.with("initHeap")),
        }
    }

    pub fn of_opencl(&self, gpu: Gpu) -> String {
        self.program(gpu, self.with("scheduler"))
    }
}

/// The code object has every kernel of `source`. None needs scratch memory or a service of the
/// runtime, which is still starting when it first runs them.
pub fn check_kernels(source: &str, code_object: &[u8]) {
    let notes = inspect("llvm-readelf", &["--notes"], code_object);
    let values = |key: &str| -> BTreeSet<&str> {
        let values = notes.lines().filter_map(|line| line.split_once(key));
        values.map(|(_, value)| value.trim()).collect()
    };
    let definitions = source.split(KERNEL).skip(1);
    let expected = definitions.map(|rest| rest.split_once('(').unwrap().0);
    let found = values(".symbol:").into_iter();
    assert_eq!(
        BTreeSet::from_iter(found.map(|symbol| symbol.trim_end_matches(".kd"))),
        BTreeSet::from_iter(expected)
    );
    assert_eq!(values(".private_segment_fixed_size:"), ["0"].into());
    let arguments = values(".value_kind:");
    assert!(arguments.contains("hidden_global_offset_x"), "{notes}");
    for service in ["hostcall_buffer", "printf_buffer", "heap_v1"] {
        assert!(
            !arguments.contains(&*format!("hidden_{service}")),
            "{notes}"
        );
    }
}

fn build(clang: &Clang, pieces: &Pieces, gpu: Gpu) {
    let mut target = Target::new(gpu);
    target.code_object = CodeObject::V5;
    // LLVM may crash on OpenCL's scheduler for gfx6.
    let of_opencl = gpu.has(Feature::Since(7)).then(|| pieces.of_opencl(gpu));
    let library = library_flag(library_dir());
    let flags = [&OPTIONS[..], &[&library]].concat();
    for source in [pieces.of_hip(gpu)].into_iter().chain(of_opencl) {
        let built = clang.compile(&target, &source, &flags).ok();
        assert_eq!(built.stderr, "", "{}", built.command);
        check_kernels(&source, &built.stdout);
    }
}

fn builds(clang: &Clang, gpus: [&str; 3]) {
    let Some(pieces) = Pieces::extract() else {
        return;
    };
    for name in gpus {
        build(clang, &pieces, gpu(name));
    }
}

// With images and global wave sync, with images alone, and with neither.
with_each_clang!(
    builds,
    19: ["gfx906", "gfx1100", "gfx942"],
    22: ["gfx90a", "gfx1201", "gfx950"],
    23: ["gfx1030", "gfx1151", "gfx1250"],
);

#[test]
#[ignore = "part of ./x sweep"]
fn it_builds_on_every_gpu() {
    let Some(pieces) = Pieces::extract() else {
        return;
    };
    for clang in Clang::all() {
        // The runtime builds for the device that it has found, which is never a generic one.
        let gpus = clang.gpus().into_par_iter().filter(|gpu| !gpu.is_generic());
        gpus.for_each(|gpu| build(&clang, &pieces, gpu));
    }
}
