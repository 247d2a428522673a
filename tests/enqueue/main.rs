//! Device-side enqueue: kernels from source on the CPU model, whose host plays the OpenCL runtime.

mod cases;
mod failure;
mod linking;
mod rig;
mod rocm;
#[path = "../support/mod.rs"]
mod support;

use gcnlib::sim::{Check, DeviceQueue, Folding, Memory, Model};
use gcnlib::{CodeObject, Library, Target};

use rig::{ASK_FOR_CAUSES, Rig, SOURCE, compile_kernels, compile_scheduler};
use support::clang::Clang;
use support::shipped::{Caller, Compilation, with_each_clang};
use support::{model, target};

/// The kernels' bitcode, with no library.
fn unlinked(clang: &Clang, target: &Target, source: &str, level: &str) -> Vec<u8> {
    let flags = ["-cl-std=CL2.0", "-nogpulib", "-c", "-emit-llvm", level];
    clang.compile(target, source, &flags).ok().stdout
}

/// Runs every case, and then `more`.
fn check(
    target: Target,
    [kernels, scheduler]: [Model; 2],
    seed: Option<u64>,
    has_causes: bool,
    more: fn(Rig),
) {
    let rig = Rig {
        target,
        kernels: &compile_kernels(kernels),
        scheduler: &compile_scheduler(scheduler),
        seed,
        has_causes,
    };
    cases::of_all(rig);
    cases::of_our_functions(rig);
    cases::of_our_scheduler(rig);
    more(rig)
}

#[test]
fn gfx7_enqueues_in_code_object_4() {
    let mut target = target("gfx700");
    target.code_object = CodeObject::V4;
    let library = model::ours(&target);
    let ir = unlinked(&Clang::debian(19), &target, SOURCE, "-O1");
    // In 1 MiB, a group of the scheduler has two words of the bitmap. The packets go round the
    // HSA queue, and one launch enqueues more than it holds.
    let large_queue = |rig: Rig| cases::crowd(rig, 8192, 2100, 2);
    check(
        target,
        [library.clone().link_first(ir), library],
        None,
        false,
        large_queue,
    );
}

#[test]
fn gfx11_enqueues_at_o0_in_a_shuffled_order_with_no_race() {
    let target = target("gfx1100");
    let library = model::ours(&target).folding(Folding::Nothing);
    let library = library.checking(Check::ALL);
    let source = [SOURCE, ASK_FOR_CAUSES].concat();
    let ir = unlinked(&Clang::debian(22), &target, &source, "-O0");
    check(
        target,
        [library.clone().link_first(ir), library],
        Some(1),
        true,
        |_| (),
    );
}

fn as_shipped(clang: &Clang, gpu: &str) {
    let target = target(gpu);
    let compilation = Compilation::new(clang, target);
    let library = Library::new();
    let scheduler = Caller::of(library.find(DeviceQueue::SCHEDULER).unwrap());
    let models = [
        compilation.model_of_source(&[SOURCE, ASK_FOR_CAUSES].concat()),
        compilation.model(&[scheduler]),
    ];
    check(target, models, Some(clang.version.into()), true, |_| ());
}

with_each_clang!(as_shipped, 19: "gfx803", 22: "gfx1201", 23: "gfx942");

#[test]
fn a_queue_has_at_most_8_mib() {
    let error = DeviceQueue::new(&mut Memory::new(), (8 << 20) + 1).unwrap_err();
    assert!(
        error.to_string().contains("at most 8388608 bytes"),
        "{error}"
    );
}
