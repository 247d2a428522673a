//! The functions on the CPU model, against their specification. Most of those of extensions are in
//! [`extensions`].

use fastrand::Rng;
use gcnlib::emit::{I64, Space, VOID};
use gcnlib::sim::{Folding, Grid, Memory, Model};
use gcnlib::{CodeObject, Library, Symbol, Target};

use crate::launch::{self, Failure, Shape};
use crate::support::faults::Fault;
use crate::support::findings::Findings;
use crate::support::{model, target};
use crate::values::float;
use crate::{extensions, rocm, wide};

/// Groups of 1, 33, 64, 100 and 256, each in one, two and three dimensions.
const GROUPS: [[&[u32]; 3]; 5] = [
    [&[1], &[1, 1], &[1, 1, 1]],
    [&[33], &[11, 3], &[3, 1, 11]],
    [&[64], &[8, 8], &[4, 2, 8]],
    [&[100], &[10, 10], &[5, 4, 5]],
    [&[256], &[16, 16], &[8, 8, 4]],
];

/// Every size of group, in a number of dimensions that changes with `turn`, and a grid with partial
/// groups.
fn shapes(turn: usize) -> Vec<Shape> {
    let whole = GROUPS
        .iter()
        .zip(turn..)
        .map(|(sides, turn)| Shape::one_group(sides[turn % 3]));
    whole
        .chain([Shape {
            items: vec![9, 6, 3],
            group: vec![7, 5, 2],
        }])
        .collect()
}

/// Checks the `wanted` functions in every size of group.
#[track_caller]
fn assert_right(model: Model, target: Target, turn: usize, wanted: impl Fn(&Symbol) -> bool) {
    check(model, target, |index| shapes(index + turn), wanted, &[]);
}

/// Checks the `wanted` functions that `model` defines. Each goes through its `shapes` up to the
/// first in which it fails, and one of `faults` must explain each wrong result there.
#[track_caller]
pub fn check(
    model: Model,
    target: Target,
    shapes: impl Fn(usize) -> Vec<Shape>,
    wanted: impl Fn(&Symbol) -> bool,
    faults: &'static [Fault<Failure>],
) {
    let library = Library::new();
    let family = library
        .symbols()
        .filter(|symbol| symbol.family() == "group" && symbol.result() != VOID);
    let mut symbols: Vec<_> = family.filter(|symbol| wanted(symbol)).collect();
    let defined = model
        .defined(symbols.iter().map(|symbol| symbol.name()))
        .unwrap();
    symbols.retain(|symbol| defined.iter().any(|name| name == symbol.name()));
    assert!(!symbols.is_empty());

    let callers: String = symbols.iter().map(|symbol| launch::twice(symbol)).collect();
    let names = symbols.iter().map(|symbol| launch::twice_name(symbol));
    let program = model
        .link_first(callers.into_bytes())
        .compile(names)
        .unwrap();
    let mut rng = Rng::with_seed(target.gpu.isa_version().into());
    let mut findings = Findings::excusing(faults);
    for (index, symbol) in symbols.iter().enumerate() {
        for shape in shapes(index) {
            let failures = launch::failures(&program, symbol, &target, &shape, &mut rng);
            for failure in &failures {
                findings.fail(symbol.name(), failure, || format!("{shape:?}: {failure:?}"));
            }
            if !failures.is_empty() {
                break;
            }
            findings.pass();
        }
    }
    findings.assert_clean();
}

fn everything(symbol: &Symbol) -> bool {
    !extensions::has(symbol)
}

/// The functions that have code of their own for each kind of GPU, and some of those that only call
/// them.
fn made_for_each_gpu(symbol: &Symbol) -> bool {
    symbol.name().starts_with("__ockl_") || (symbol.result() == I64 && everything(symbol))
}

#[test]
fn right_with_dpp_across_rows() {
    let mut target = target("gfx906");
    target.code_object = CodeObject::V4;
    assert_right(model::ours(&target), target, 0, everything);
}

#[test]
fn right_with_permlane_in_waves_of_32() {
    assert_right(
        model::ours(&target("gfx1030")),
        target("gfx1030"),
        1,
        everything,
    );
}

#[test]
fn right_with_permlane_in_waves_of_64() {
    assert_right(
        model::ours(&wide("gfx1100")),
        wide("gfx1100"),
        2,
        made_for_each_gpu,
    );
}

#[test]
fn right_without_dpp() {
    assert_right(
        model::ours(&target("gfx700")),
        target("gfx700"),
        0,
        made_for_each_gpu,
    );
}

#[test]
fn right_unoptimised() {
    let model = model::ours(&target("gfx1100")).folding(Folding::Nothing);
    assert_right(model, target("gfx1100"), 1, made_for_each_gpu);
}

#[test]
fn shuffles_are_right_on_gfx12() {
    let shuffles = |symbol: &Symbol| {
        ["readuplane", "alisa"]
            .iter()
            .any(|name| symbol.name().contains(name))
    };
    assert_right(model::ours(&wide("gfx1201")), wide("gfx1201"), 0, shuffles);
}

#[test]
fn right_in_the_largest_group() {
    let some =
        |symbol: &Symbol| symbol.source_name().starts_with("work_group") && symbol.result() == I64;
    for target in [target("gfx906"), target("gfx1100")] {
        check(
            model::ours(&target),
            target,
            |_| vec![Shape::one_group(&[32, 32])],
            some,
            &[],
        );
    }
}

#[track_caller]
fn check_rocm(target: Target, wanted: fn(&Symbol) -> bool, faults: &'static [Fault<Failure>]) {
    if let Some(rocm) = model::rocm(&target) {
        check(rocm, target, shapes, wanted, faults);
    }
}

#[test]
fn rocm_is_right_on_gfx9() {
    check_rocm(target("gfx906"), made_for_each_gpu, &[]);
}

#[test]
fn rocm_is_right_in_waves_of_32_but_reads_beyond_them() {
    check_rocm(target("gfx1100"), everything, rocm::IN_WAVES_OF_32);
}

#[test]
fn rocm_is_right_in_waves_of_64_but_cannot_shuffle_between_their_halves() {
    check_rocm(wide("gfx1100"), made_for_each_gpu, rocm::IN_WAVES_OF_64);
}

#[test]
fn rocm_is_right_on_gfx7_but_shuffles_with_an_instruction_of_gfx8() {
    check_rocm(target("gfx700"), made_for_each_gpu, rocm::ON_GFX7);
}

#[test]
fn a_sum_of_ones_is_the_size_of_the_sub_group() {
    const SUM: &str = "_Z20sub_group_reduce_addi";
    for (target, runs) in [
        (target("gfx1100"), [(32, 96), (4, 4)]),
        (wide("gfx1100"), [(64, 64), (36, 36)]),
    ] {
        let program = model::ours(&target).compile([SUM]).unwrap();
        let sums: Vec<i32> = program
            .call(SUM)
            .each(&[1i32; 100])
            .grid(Grid::new([100], [100]))
            .run()
            .unwrap();
        assert_eq!(sums, runs.map(|(size, items)| vec![size; items]).concat());
    }
}

#[test]
fn the_extreme_of_nans_alone_is_a_nan() {
    let names = ["_Z20sub_group_reduce_minf", "_Z21work_group_reduce_maxf"];
    let program = model::ours(&target("gfx1100")).compile(names).unwrap();
    for name in names {
        let found: Vec<f32> = program
            .call(name)
            .each(&[f32::NAN; 33])
            .grid(Grid::new([33], [33]))
            .run()
            .unwrap();
        assert!(found.iter().all(|x| x.is_nan()), "{name}");
    }
}

#[test]
fn extremes_are_right_under_finite_only_math() {
    let mut target = target("gfx1100");
    target.finite_only = true;
    let library = Library::new();
    let symbols = library.matching("__ockl_wf*_m[ia][nx]_f*").unwrap();
    let program = model::ours(&target)
        .compile(symbols.iter().map(|symbol| symbol.name()))
        .unwrap();
    let mut rng = Rng::with_seed(1);
    for symbol in symbols {
        let ty = symbol.result();
        let is_scan = symbol.params().len() == 2;
        let numbers: Vec<f64> = (0..29)
            .map(|_| rng.i32(-999..999).into())
            .map(|x: f64| x / 8.0 + 0.0625)
            .collect();
        let bytes = |numbers: &[f64]| {
            numbers
                .iter()
                .flat_map(|&x| float(ty, x))
                .collect::<Vec<u8>>()
        };
        let pick = if symbol.name().contains("min") {
            f64::min
        } else {
            f64::max
        };
        let seen = |lane| {
            numbers[..if is_scan { lane + 1 } else { numbers.len() }]
                .iter()
                .copied()
        };
        let expected: Vec<f64> = (0..numbers.len())
            .map(|lane| seen(lane).reduce(pick).unwrap())
            .collect();
        let column = bytes(&numbers);
        let call = program
            .call(symbol.name())
            .each(&column)
            .grid(Grid::new([29], [29]));
        assert_eq!(
            if is_scan { call.all(1u8) } else { call }
                .run::<u8>()
                .unwrap(),
            bytes(&expected),
            "{symbol}"
        );
    }
}

#[test]
fn a_sub_group_barrier_hands_memory_over() {
    let source = "
        kernel void mirror(global uint *out, local uint *slots, uint flags, uint scope) {
            uint i = get_local_id(0);
            uint opposite = i + get_sub_group_size() - 1 - 2 * get_sub_group_local_id();
            slots[i] = i;
            sub_group_barrier(flags);
            out[i] = slots[opposite];
            sub_group_barrier(flags, (memory_scope)scope);
            out[100 + i] = out[opposite];
        }";
    let target = target("gfx906");
    let kernel = model::opencl(&target, source, &["-O2", "-cl-std=CL2.0"]);
    let mirrored: Vec<u32> = (0..64).rev().chain((64..100).rev()).chain(0..100).collect();
    for (_, model) in model::of_each_maker(&target) {
        let program = model
            .link_first(kernel.clone())
            .compile(["mirror"])
            .unwrap();
        for scope in 1..=4u32 {
            let mut memory = Memory::new();
            let out = memory.allocate(Space::Global, &[0u32; 200]).unwrap();
            let call = program
                .call("mirror")
                .all(out)
                .local(400)
                .all(3u32)
                .all(scope);
            call.grid(Grid::new([100], [100]))
                .shuffled(scope.into())
                .run_in::<()>(&mut memory)
                .unwrap();
            assert_eq!(memory.read::<u32>(out, 200).unwrap(), mirrored);
        }
    }
}
