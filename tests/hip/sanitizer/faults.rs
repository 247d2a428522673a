//! Kernels as clang sanitizes them, with our library and with ROCm 7's.

use std::fs;
use std::process::Command;

use gcnlib::CodeObject;
use gcnlib::sim::{Grid, Model, Program};

use super::Direction::{self, Read, Write};
use super::linking::sanitizing;
use super::{Report, SLAB_BYTES, gfx90a, models, our_model};
use crate::Machine;
use crate::compiler::{in_repository, output};
use crate::support::clang::{Clang, library_flag};
use crate::support::library_dir;

pub(super) const KERNELS: &str = "tests/hip/sanitizer/kernels.hip";
const CONSTRUCTOR: &str = "asan.module_ctor";
const BUFFER_BYTES: usize = 48;

struct Case {
    kernel: &'static str,
    right: i64,
    wrong: i64,
    /// What the wrong index gives: the report's direction, size and offset in the block.
    report: (Direction, u64, i64),
}

#[rustfmt::skip]
const CASES: [Case; 12] = [
    Case { kernel: "buffer_read",    right: 23,     wrong: 24,     report: (Read, 2, 48) },
    Case { kernel: "buffer_read",    right: 0,      wrong: -1,     report: (Read, 2, -2) },
    Case { kernel: "buffer_write",   right: 2,      wrong: 3,      report: (Write, 16, 48) },
    Case { kernel: "buffer_set",     right: 48,     wrong: 51,     report: (Write, 51, 48) },
    Case { kernel: "global_write",   right: 4,      wrong: 5,      report: (Write, 4, 20) },
    Case { kernel: "heap_write",     right: 12,     wrong: 13,     report: (Write, 1, 13) },
    Case { kernel: "heap_write",     right: 0,      wrong: -1,     report: (Write, 1, -1) },
    Case { kernel: "heap_copy",      right: 20,     wrong: 30,     report: (Read, 30, 20) },
    Case { kernel: "large_read",     right: 24_999, wrong: 25_000, report: (Read, 8, 200_000) },
    Case { kernel: "use_after_free", right: 0,      wrong: 1,      report: (Read, 8, 24) },
    Case { kernel: "double_free",    right: 0,      wrong: 1,      report: (Write, 1, 0) },
    Case { kernel: "local_write",    right: 4,      wrong: 5,      report: (Write, 4, 20) },
];

/// The IR of `source` after the back end has moved their local memory into the heap.
pub(super) fn sanitized_ir(source: &str, flags: &[&str]) -> Vec<u8> {
    let mut clang = sanitizing(&Clang::debian(22), "gfx90a");
    // The model has no sections, so the descriptors of the variables must be in an array.
    clang.args([
        "-fno-sanitize-address-globals-dead-stripping",
        "-fno-sanitize-address-use-odr-indicator",
        "-S",
        "-emit-llvm",
    ]);
    let ir = output(clang.args(flags).arg(in_repository(source)));
    let ir = String::from_utf8(ir).unwrap().replace(
        &format!("define internal void @{CONSTRUCTOR}"),
        &format!("define void @{CONSTRUCTOR}"),
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, ir).unwrap();
    let mut lowering = Command::new("opt-22");
    lowering.args(["-passes=amdgpu-sw-lower-lds", "-S"]);
    let lowered = String::from_utf8(output(lowering.arg(file.path()))).unwrap();
    let lines: Vec<String> = lowered.lines().map(with_local_memory_at_0).collect();
    lines.join("\n").into()
}

/// The lowering takes a local address for an offset in the block, since its one local variable
/// lies at 0 on a GPU. On the model nothing does.
fn with_local_memory_at_0(line: &str) -> String {
    const FROM_VARIABLE: &str = "inbounds i8, ptr addrspace(3) @llvm.amdgcn.sw.lds.";
    match line.split_once(FROM_VARIABLE) {
        Some((before, after)) => {
            let (_, offset) = after.split_once(',').unwrap();
            format!("{before}i8, ptr addrspace(3) null,{offset}")
        }
        None => line.into(),
    }
}

fn compile(model: Model, ir: &[u8]) -> Program {
    let names = CASES.map(|case| case.kernel).into_iter();
    let names = names.chain(["correct", CONSTRUCTOR]);
    model.link_first(ir).compile(names).unwrap()
}

/// The start of the kernel's block, and its reports.
fn launch(program: &Program, kernel: &str, index: i64) -> (u64, Vec<Report>) {
    let mut machine = Machine::sanitized();
    machine.run::<()>(program.call(CONSTRUCTOR)).unwrap();
    let start = machine.guarded(8);
    let buffer = machine.guarded(BUFFER_BYTES);
    let call = program.call(kernel).all(start).all(buffer).all(index);
    let reports = machine.reports_of(call.grid(Grid::new([1], [1])));
    (machine.memory.read(start, 1).unwrap()[0], reports)
}

fn check_cases(program: &Program, label: &str) {
    for case in CASES {
        let label = format!("{} with {label}", case.kernel);
        assert_eq!(launch(program, case.kernel, case.right).1, [], "{label}");
        let (start, reports) = launch(program, case.kernel, case.wrong);
        let (direction, bytes, offset) = case.report;
        let report = Report::fatal(direction, start.wrapping_add_signed(offset), bytes);
        assert_eq!(reports, [report], "{label}");
    }
}

fn check_correct_groups(program: &Program) {
    const ITEMS: usize = 4 * 64;
    let mut machine = Machine::sanitized();
    let buffer = machine.guarded(ITEMS);
    let call = program.call("correct").all(0u64).all(buffer).all(5i64);
    let call = call.grid(Grid::new([ITEMS as u32], [64])).shuffled(1);
    assert_eq!(machine.reports_of(call), []);
    let passed = (0..ITEMS).map(|item| 63 - item as u8 % 64 + 5);
    let found = machine.memory.read::<u8>(buffer, ITEMS).unwrap();
    assert_eq!(found, passed.collect::<Vec<_>>());
}

#[test]
fn each_fault_gives_the_same_report_as_with_rocm_and_each_right_access_none() {
    let ir = sanitized_ir(KERNELS, &["-O2", "-nogpulib"]);
    for (maker, model) in models(&gfx90a()) {
        check_cases(&compile(model, &ir), &format!("{maker:?}"));
    }
}

#[test]
fn so_it_is_with_what_clang_makes_of_the_library() {
    for level in ["-O0", "-O2"] {
        let ir = sanitized_ir(KERNELS, &[level, &library_flag(library_dir())]);
        let program = compile(Model::new(&gfx90a()), &ir);
        check_cases(&program, level);
        check_correct_groups(&program);
    }
}

#[test]
fn so_it_is_with_checks_that_are_calls_and_with_code_object_4() {
    let mut target = gfx90a();
    target.code_object = CodeObject::V4;
    let ir = sanitized_ir(
        KERNELS,
        &[
            "-O1",
            "-nogpulib",
            "-mcode-object-version=4",
            "-fsanitize-address-outline-instrumentation",
        ],
    );
    let program = compile(our_model(&target), &ir);
    check_cases(&program, "outlined checks");
    check_correct_groups(&program);
}

#[test]
fn a_kernel_that_recovers_reports_each_lane_and_its_local_memory_is_reused() {
    let ir = sanitized_ir(KERNELS, &["-O2", "-nogpulib", "-fsanitize-recover=address"]);
    let program = compile(our_model(&gfx90a()), &ir);
    let mut machine = Machine::sanitized();
    let start = machine.guarded(8);
    let overrun = |index: i64| program.call("local_write").all(start).all(0u64).all(index);

    let grid = Grid::new([3, 4, 6], [3, 2, 2]);
    machine.run::<()>(overrun(6).grid(grid)).unwrap();
    let reports = machine.host.take_reports();
    assert!(reports.iter().all(|&words| !Report::of(words).aborts));
    let mut places: Vec<&[u64]> = reports.iter().map(|words| &words[2..6]).collect();
    places.sort();
    let each_item = (0..2 * 3 * 12).map(|n| [0, n / 36, n / 12 % 3, n % 12]);
    assert_eq!(places, each_item.collect::<Vec<_>>());

    // Without reuse their chunks of 160 bytes would not fit the initial slab.
    let groups = SLAB_BYTES as u32 / 150;
    let call = overrun(4).grid(Grid::new([groups], [1]));
    assert_eq!(machine.reports_of(call), []);
    assert_eq!(machine.host.lent(), 0);
}
