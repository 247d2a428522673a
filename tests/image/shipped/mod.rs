//! The same on what each clang makes of a call at -O2.

mod software;
mod uses;

use gcnlib::Feature::{self, *};
use gcnlib::Library;
use gcnlib::sim::Model;

use crate::builtins::{self, Builtin, Precision};
use crate::device::Device;
use crate::failure::Findings;
use crate::support::clang::Clang;
use crate::support::shipped::{Caller, Compilation, with_each_clang};

fn compilation(clang: &Clang, device: Device) -> Compilation {
    Compilation {
        has_software_images: device.is_software(),
        ..Compilation::new(clang, device.target())
    }
}

/// Each caller has its builtin's name, so the library that is linked after them supplies only the
/// constant samplers.
fn model_of(builtins: &[Builtin], compilation: &Compilation) -> Model {
    let library = Library::new();
    let caller = |builtin: &Builtin| Caller::of(library.find(&builtin.symbol).unwrap());
    let callers: Vec<_> = builtins.iter().map(caller).collect();
    let model = compilation.model(&callers);
    let defined = model.defined(callers.iter().map(|it| &it.name)).unwrap();
    assert_eq!(defined.len(), callers.len());
    model.link_library(compilation.library_dir()).unwrap()
}

fn every_function_follows_the_specification(clang: &Clang, gpus: &[&str]) {
    for &gpu in gpus {
        check_every_function(clang, Device::plain(gpu));
    }
}

fn check_every_function(clang: &Clang, device: Device) {
    let model = model_of(&builtins::all(), &compilation(clang, device));
    crate::run(device, model, Findings::default()).assert_clean();
}
with_each_clang!(
    every_function_follows_the_specification,
    19: &["gfx700", "gfx1030"],
    22: &["gfx90a", "gfx1201"],
    23: &["gfx906", "gfx1310"],
);

/// An instruction that the library never asks for, and the optimiser must have made where the GPU
/// has it.
struct Rewrite {
    /// The text of the call has all of these.
    marks: &'static [&'static str],
    needs: &'static [Feature],
}

#[rustfmt::skip]
const REWRITES: [Rewrite; 13] = [
    // Addresses of 16 bits that are no constants.
    Rewrite {
        marks: &["image.sample.lz.2d.v4f32.f16", "half %"],
        needs: &[ExtendedImages, Since(9)],
    },
    Rewrite {
        marks: &["image.sample.l.2d.v4f32.f16", "half %"],
        needs: &[ExtendedImages, Since(9)],
    },
    Rewrite {
        marks: &["image.gather4.lz.2d.v4f32.f16", "half %"],
        needs: &[ExtendedImages, Since(9)],
    },
    Rewrite {
        marks: &["image.sample.d.2d.v4f32.f16.f16", "half %"],
        needs: &[ExtendedImages, Since(9)],
    },
    Rewrite { marks: &["image.load.2d.v4f32.i16", "i16 %"], needs: &[Images, Since(9)] },
    Rewrite { marks: &["image.store.mip.2d.v4f32.i16", "i16 %"], needs: &[Images, Since(9)] },
    // Only the gradients have 16 bits.
    Rewrite {
        marks: &["image.sample.d.2d.v4f32.f16.f32", "half %"],
        needs: &[ExtendedImages, Since(10)],
    },
    // The library has no gather of halves.
    Rewrite { marks: &["image.gather4.lz.2d.v4f16"], needs: &[ExtendedImages, Half] },
    // Fewer channels. The number is their mask.
    Rewrite { marks: &["image.load.2d.v2f32", "(i32 10,"], needs: &[Images] },
    Rewrite { marks: &["image.sample.lz.2d.f32", "(i32 4,"], needs: &[ExtendedImages] },
    Rewrite { marks: &["buffer.load.format.v3f32"], needs: &[BufferImages] },
    Rewrite { marks: &["image.store.2d.v2f32"], needs: &[Images] },
    Rewrite { marks: &["buffer.store.format.v2f32"], needs: &[BufferImages] },
];

/// The text of the function `name`.
fn body<'a>(ir: &'a str, name: &str) -> &'a str {
    ir.split_once(&format!(" @{name}("))
        .unwrap()
        .1
        .split_once("\n}")
        .unwrap()
        .0
}

/// Without these the uses would show nothing that the library's own IR does not.
fn assert_rewritten(compilation: &Compilation, ir: &str, uses: &[uses::Use]) {
    for Rewrite { marks, needs } in REWRITES {
        let is_shown = ir
            .lines()
            .any(|line| marks.iter().all(|mark| line.contains(mark)));
        let is_expected = needs
            .iter()
            .all(|&feature| compilation.target.gpu.has(feature));
        assert_eq!(is_shown, is_expected, "{marks:?} from {compilation}");
    }
    // A sampler in software may raise the level to its least.
    let in_hardware = uses
        .iter()
        .filter(|it| it.builtin.precision == Precision::FixedPoint);
    for first_level in in_hardware.filter(|it| it.asks_for_level_zero()) {
        let body = body(ir, &first_level.caller.name);
        assert!(
            !body.contains(".mip.") && !body.contains("sample.l."),
            "{compilation} kept the level in {body}"
        );
    }
}

/// Runs `uses` on `ir`, which `compilation` has made of their callers.
fn check_uses(uses: &[uses::Use], device: Device, compilation: &Compilation, ir: &str) {
    let names = uses.iter().map(|it| &it.caller.name);
    let program = compilation.model_of_ir(ir).compile(names).unwrap();
    let mut findings = Findings::default();
    for each in uses {
        each.check(&program, device, &mut findings);
    }
    findings.assert_clean();
}

fn ir_of(uses: &[uses::Use], compilation: &Compilation) -> String {
    let callers: Vec<_> = uses.iter().map(|it| it.caller.clone()).collect();
    compilation.ir(&callers)
}

fn rewritten_calls_follow_the_specification(clang: &Clang, gpus: &[&str]) {
    let library = Library::new();
    for (seed, &gpu) in (u64::from(clang.version) << 8..).zip(gpus) {
        let device = Device::plain(gpu);
        let compilation = compilation(clang, device);
        let uses = uses::all(&library, device, seed);
        let ir = ir_of(&uses, &compilation);
        assert_rewritten(&compilation, &ir, &uses);
        check_uses(&uses, device, &compilation, &ir);
    }
}
with_each_clang!(
    rewritten_calls_follow_the_specification,
    19: &["gfx700", "gfx906", "gfx1200"],
    22: &["gfx801", "gfx90a", "gfx1100"],
    23: &["gfx942", "gfx1030", "gfx1201"],
);
