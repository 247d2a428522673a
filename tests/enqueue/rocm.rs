//! Our functions with ROCm's scheduler, and ROCm's with ours.

use gcnlib::CodeObject;
use gcnlib::sim::{FaultKind, Model};

use crate::cases::ENQUEUE_FAILURE;
use crate::rig::{Rig, SLOTS, SOURCE, compile_kernels, compile_scheduler};
use crate::support::clang::Clang;
use crate::support::peers::Release;
use crate::support::{model, target};
use crate::{cases, unlinked};

#[test]
fn each_works_with_the_others_scheduler() {
    let mut target = target("gfx906");
    target.code_object = CodeObject::V5;
    let Some(rocm) = model::rocm(&target) else {
        return;
    };
    // Each release has `enqueue_marker` under one clang's name.
    let clang = match Release::on_the_model() {
        Release::Rocm6 => Clang::debian(19),
        Release::Rocm7 => Clang::debian(22),
    };
    let ir = unlinked(&clang, &target, SOURCE, "-O1");
    let programs = |library: Model| {
        let kernels = compile_kernels(library.clone().link_first(&ir[..]));
        (kernels, compile_scheduler(library))
    };
    let (our_kernels, our_scheduler) = programs(model::ours(&target));
    let (their_kernels, their_scheduler) = programs(rocm);
    let rig = |kernels, scheduler| Rig {
        target,
        kernels,
        scheduler,
        seed: None,
        has_causes: false,
    };

    let theirs = rig(&their_kernels, &their_scheduler);
    cases::of_all(theirs);
    faults_show(theirs);

    let with_their_scheduler = rig(&our_kernels, &their_scheduler);
    cases::of_all(with_their_scheduler);
    cases::of_our_functions(with_their_scheduler);

    let with_our_scheduler = rig(&their_kernels, &our_scheduler);
    cases::of_all(with_our_scheduler);
    cases::of_our_scheduler(with_our_scheduler);
}

/// Those that the manual lists.
fn faults_show(rocm: Rig) {
    let is_null_event_valid = 1;
    assert_eq!(
        rocm.notes("full_queue", SLOTS as i32)[..3],
        [ENQUEUE_FAILURE, ENQUEUE_FAILURE, is_null_event_valid]
    );
    assert_eq!(rocm.notes("user_status", -7), [1, 3]);
    assert_eq!(cases::fault_of(rocm, "marker_in_child", 0), FaultKind::Hang);
    assert_eq!(cases::inherited(rocm), [0; 3]);
}
