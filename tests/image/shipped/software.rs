//! What clang makes of the functions that stand in for a texture unit.

use fastrand::Rng;
use gcnlib::Library;

use super::{check_every_function, check_uses, compilation, ir_of, model_of, uses};
use crate::builtins::{Action, Builtin};
use crate::device::Device;
use crate::failure::Findings;
use crate::rig::Rig;
use crate::spec::{Lane, Shape};
use crate::support::clang::Clang;
use crate::support::shipped::{Caller, Compilation};
use crate::texels::{run_rows, telling_formats};
use crate::{conversions, texels, waves, weights, wild};

/// The `float` functions of `__ockl`, on which all others rest, and the gathers of OpenCL.
fn primitives(device: Device) -> Vec<Builtin> {
    let mut builtins = device.emulated();
    let is_basic = |it: &Builtin| it.is_ockl() || it.gathers() || it.action == Action::SampleTexel;
    builtins.retain(|it| it.lane == Lane::Float && is_basic(it) && !it.shape.is_depth());
    builtins
}

fn with_fast_math(clang: &Clang, device: Device) -> Compilation {
    let mut compilation = compilation(clang, device);
    compilation.flags = &["-cl-fast-relaxed-math"];
    compilation.target.finite_only = true;
    compilation.target.unsafe_math = true;
    compilation
}

/// With these flags the optimiser may assume that no number is infinite or NaN.
fn check_fast_math(clang: &Clang, device: Device) {
    let builtins = primitives(device);
    let model = model_of(&builtins, &with_fast_math(clang, device));
    let mut rig = Rig::of(&builtins, device, model, Findings::default());
    for builtin in &builtins {
        texels::check(&mut rig, builtin);
        wild::check(&mut rig, builtin);
        waves::check(&mut rig, builtin);
        weights::check(&mut rig, builtin);
        if device.is_software() {
            conversions::check(&mut rig, builtin, conversions::Floats::Numbers);
        }
    }
    rig.findings.assert_clean();
}

/// A constant that a conversion cannot take is folded to poison, unless the library guards it.
fn check_wild_constants(device: Device, compilation: &Compilation) {
    let library = Library::new();
    let mut rig = Rig::of(
        &[],
        device,
        device.model(&device.target()),
        Findings::default(),
    );
    let rng = &mut Rng::with_seed(compilation.clang.version.into());
    let mut cases = Vec::new();
    for builtin in primitives(device)
        .into_iter()
        .filter(|it| it.takes_sampler())
    {
        let count = if builtin.shape == Shape::D2 { 4 } else { 1 };
        for _ in 0..count {
            let formats = telling_formats(&builtin, rng);
            let picture = wild::picture(&mut rig, &builtin, rng.choice(formats).unwrap());
            let mut samplers = rig.samplers.clone();
            samplers.retain(|it| builtin.accepts(it.sampling, &picture));
            let sampler = rng.choice(samplers).unwrap();
            let tame = builtin.read(&picture, Some(sampler.sampling), rng);
            let operands = wild::sample_operands(&builtin, &tame.operands, rng);
            let mut caller = Caller::of(library.find(&builtin.symbol).unwrap());
            for (place, operand) in (2..).zip(&operands) {
                caller = caller.with_constant(place, &operand.bytes());
            }
            cases.push((caller, builtin.clone(), picture, sampler, operands));
        }
    }
    let callers: Vec<Caller> = cases.iter().map(|case| case.0.clone()).collect();
    let ir = compilation.ir(&callers);
    let is_undefined = |line: &&str| {
        let marks = ["br i1 poison", "br i1 undef", ") poison", "i64 poison"];
        !line.contains(" phi ") && marks.iter().any(|mark| line.contains(mark))
    };
    assert_eq!(ir.lines().find(is_undefined), None, "{compilation}");
    let names = callers.iter().map(|it| &it.name);
    let program = compilation.model_of_ir(&ir).compile(names).unwrap();
    for (caller, builtin, picture, sampler, operands) in cases {
        let image = device.image(&mut rig.memory, &picture);
        let call = program.call(&caller.name).all(image.object);
        let call = call.all(sampler.address);
        let outcome = run_rows(call, &builtin, &[&operands], &mut rig.memory).and_then(|result| {
            wild::judge_sample(&builtin, &picture, sampler.sampling, &operands, &result)
        });
        let case = || format!("{} of {operands:?} from {compilation}", builtin.symbol);
        rig.findings.record(outcome, case);
    }
    rig.findings.assert_clean();
}

/// One in `stride` of the calls in which the optimiser knows something.
fn check_rewritten_calls(clang: &Clang, device: Device, stride: usize) {
    let library = Library::new();
    let uses = uses::all(&library, device, clang.version.into());
    let uses: Vec<_> = uses.into_iter().step_by(stride).collect();
    let compilation = compilation(clang, device);
    check_uses(&uses, device, &compilation, &ir_of(&uses, &compilation));
}

#[test]
fn fast_math_changes_no_result_and_leaves_no_image() {
    check_fast_math(&Clang::debian(22), Device::software("gfx942"));
}

#[test]
fn wild_constants_leave_no_image() {
    let device = Device::software("gfx942");
    check_wild_constants(device, &with_fast_math(&Clang::debian(22), device));
}

#[test]
fn some_rewritten_calls_follow_the_specification() {
    check_rewritten_calls(&Clang::debian(22), Device::software("gfx1250"), 7);
}

#[test]
#[ignore = "part of ./x test-long"]
fn gfx90a_takes_fast_math_and_wild_constants() {
    let clang = &Clang::debian(22);
    let device = Device::plain("gfx90a");
    check_fast_math(clang, device);
    check_wild_constants(device, &with_fast_math(clang, device));
}

#[test]
#[ignore = "part of ./x test-long"]
fn every_function_follows_the_specification() {
    check_every_function(&Clang::debian(19), Device::software("gfx942"));
}

mod sweep {
    use super::*;

    #[test]
    #[ignore = "part of ./x sweep"]
    fn all_of_it_with_each_clang() {
        for clang in &Clang::all() {
            let gpu = match clang.version {
                19 => "gfx942",
                22 => "gfx1250",
                _ => "gfx950",
            };
            for device in [Device::plain("gfx90a"), Device::software(gpu)] {
                check_every_function(clang, device);
                check_rewritten_calls(clang, device, 1);
                check_fast_math(clang, device);
                check_wild_constants(device, &compilation(clang, device));
                check_wild_constants(device, &with_fast_math(clang, device));
            }
        }
    }
}
