//! Every image function, run on the CPU model: through its texture unit, and in software.

mod builtins;
mod cases;
mod code;
mod conversions;
mod depth;
mod device;
mod failure;
mod header;
mod large;
mod levels;
#[allow(dead_code, reason = "the benchmark uses the rest")]
#[path = "../../benches/compare/listing.rs"]
mod listing;
mod makers;
mod objects;
mod passing;
mod pocl;
mod queries;
mod rig;
mod rocm;
mod shipped;
mod spec;
#[path = "../support/mod.rs"]
mod support;
mod texels;
mod waves;
mod weights;
mod wild;

use std::collections::BTreeSet;

use device::{Build, Device};
use failure::Findings;
use gcnlib::Library;
use gcnlib::sim::{Folding, Model};
use rig::Rig;
use support::{model, target};

/// Adds every case on `device` to `findings`.
fn run(device: Device, model: Model, findings: Findings) -> Findings {
    let mut rig = Rig::new(device, model, findings);
    for builtin in rig.builtins() {
        match builtin.action {
            builtins::Action::Query(query) => queries::check(&mut rig, &builtin, query),
            _ => texels::check(&mut rig, &builtin),
        }
    }
    for builtin in device.emulated() {
        wild::check(&mut rig, &builtin);
        waves::check(&mut rig, &builtin);
        weights::check(&mut rig, &builtin);
        levels::check(&mut rig, &builtin);
        if device.is_software() {
            conversions::check(&mut rig, &builtin, conversions::Floats::All);
            large::check(&mut rig, &builtin);
        }
    }
    rig.findings
}

macro_rules! follow_the_specification {
    ($($(#[$mark:meta])* $test:ident: $build:ident $gpu:literal, $folding:ident;)*) => {$(
        #[test]
        $(#[$mark])*
        fn $test() {
            let device = Device::$build($gpu);
            let model = device.model(&device.target()).folding(Folding::$folding);
            run(device, model, Findings::default()).assert_clean();
        }
    )*};
}

follow_the_specification! {
    gfx7_follows_the_specification: plain "gfx700", Controls;
    gfx8_follows_the_specification: plain "gfx803", Controls;
    gfx9_follows_the_specification: plain "gfx906", Controls;
    gfx90a_follows_the_specification: plain "gfx90a", Controls;
    gfx942_follows_the_specification: plain "gfx942", Controls;
    gfx10_follows_the_specification_at_o0: plain "gfx1030", Nothing;
    gfx11_follows_the_specification_with_constant_arguments: plain "gfx1100", Everything;
    gfx12_follows_the_specification: plain "gfx1201", Controls;
    gfx1250_follows_the_specification: plain "gfx1250", Controls;
    gfx13_follows_the_specification: plain "gfx1310", Controls;
    software_on_gfx942_follows_the_specification: software "gfx942", Controls;
    software_on_gfx1250_follows_the_specification_with_constant_arguments:
        software "gfx1250", Everything;
    #[ignore = "part of ./x test-long"]
    software_on_gfx13_follows_the_specification_at_o0: software "gfx1310", Nothing;
}

#[test]
fn rocm_differs_only_in_its_faults_and_our_assumptions() {
    let gpus = [
        "gfx700", "gfx803", "gfx906", "gfx90a", "gfx1030", "gfx1100", "gfx1201",
    ];
    let mut findings = Findings::excusing(rocm::FAULTS);
    for gpu in gpus {
        let Some(rocm) = model::rocm(&target(gpu)) else {
            return;
        };
        let device = Device {
            build: Build::Rocm,
            ..Device::plain(gpu)
        };
        findings = run(device, rocm, findings);
    }
    findings.assert_clean();
}

#[test]
fn the_tests_know_every_image_symbol() {
    let library = Library::new();
    let defined = library
        .symbols()
        .filter(|symbol| symbol.family() == "image")
        .map(|symbol| symbol.name().to_string());
    let tested = builtins::all()
        .into_iter()
        .map(|builtin| builtin.symbol)
        .chain([rig::SAMPLER_INITIALIZER.into()]);
    assert_eq!(defined.collect::<BTreeSet<_>>(), tested.collect());
}
