//! The functions of the Khronos extensions, under every kind of mask: from our files, and as each
//! clang optimises them.

use gcnlib::emit::{F16, F32, F64, I32, I64, U32, U64};
use gcnlib::sim::{Folding, Model};
use gcnlib::{CodeObject, Library, Symbol, Target};

use crate::launch::Shape;
use crate::masks::Mask;
use crate::results::check;
use crate::support::clang::Clang;
use crate::support::shipped::{Caller, Compilation};
use crate::support::{model, target};
use crate::wide;

fn is_named(symbol: &Symbol, parts: &[&str]) -> bool {
    parts.iter().any(|part| symbol.source_name().contains(part))
}

/// Whether a function is tested here. Those on ballots are tested with OpenCL's own.
pub fn has(symbol: &Symbol) -> bool {
    let result = symbol.result();
    let has_extended_type = result.lanes() > 1 || (result.bits() < 32 && result != F16);
    let is_extended = is_named(
        symbol,
        &["sub_group_broadcast", "sub_group_reduce", "sub_group_scan"],
    );
    is_named(
        symbol,
        &["non_uniform", "clustered", "shuffle", "rotate", "elect"],
    ) || (is_extended && has_extended_type)
}

/// One overload for each body that depends on the GPU. The others convert and call those.
fn has_own_code(symbol: &Symbol) -> bool {
    let types: &[_] = match symbol {
        _ if is_named(symbol, &["_min", "_max"]) => &[I32, U32, I64, U64, F32, F64],
        _ if is_named(symbol, &["_add", "_mul"]) => &[U32, U64, F32, F64],
        _ if is_named(symbol, &["logical", "elect"]) => &[I32],
        _ => &[U32, U64],
    };
    has(symbol) && types.contains(&symbol.result())
}

/// A group with a whole wave for each kind of mask and a partial one, and a group of less than a
/// wave.
fn shapes(target: Target) -> Vec<Shape> {
    let whole = Mask::ALL.len() as u32 * target.wave.lanes();
    [whole + 24, 21]
        .map(|size| Shape::one_group(&[size]))
        .into()
}

#[track_caller]
fn assert_right(model: Model, target: Target, wanted: impl Fn(&Symbol) -> bool) {
    check(model, target, |_| shapes(target), wanted, &[]);
}

#[test]
fn right_with_dpp_across_rows() {
    let mut target = target("gfx906");
    target.code_object = CodeObject::V4;
    assert_right(model::ours(&target), target, has_own_code);
}

#[test]
fn right_with_permlane_in_waves_of_32() {
    let target = target("gfx1030");
    assert_right(model::ours(&target), target, has);
}

#[test]
fn right_with_permlane_in_waves_of_64() {
    let target = wide("gfx1100");
    assert_right(model::ours(&target), target, has_own_code);
}

#[test]
fn right_without_dpp() {
    let target = target("gfx700");
    assert_right(model::ours(&target), target, has_own_code);
}

#[test]
fn right_unoptimised() {
    let target = target("gfx1100");
    let model = model::ours(&target).folding(Folding::Nothing);
    assert_right(model, target, |symbol| {
        has(symbol) && symbol.result() == I64
    });
}

#[test]
fn rotations_are_right_by_their_patterns() {
    let narrow = ["gfx700", "gfx906", "gfx1030"].map(target);
    for target in narrow.into_iter().chain([wide("gfx1100")]) {
        let model = model::ours(&target).folding(Folding::Everything);
        assert_right(model, target, |symbol| {
            has_own_code(symbol) && is_named(symbol, &["rotate"])
        });
    }
}

#[test]
fn shuffles_are_right_on_gfx12() {
    let target = wide("gfx1201");
    assert_right(model::ours(&target), target, |symbol| {
        has_own_code(symbol) && is_named(symbol, &["shuffle", "rotate"])
    });
}

#[test]
fn extremes_are_right_under_finite_only_math() {
    let mut target = target("gfx1100");
    target.finite_only = true;
    assert_right(model::ours(&target), target, |symbol| {
        has_own_code(symbol) && is_named(symbol, &["_min", "_max"]) && symbol.result().is_float()
    });
}

fn callers(library: &Library, wanted: fn(&Symbol) -> bool) -> Vec<Caller<'_>> {
    let family = library
        .symbols()
        .filter(|symbol| symbol.family() == "group");
    let functions = family.filter(|symbol| !symbol.source_name().ends_with("barrier"));
    functions
        .filter(|symbol| wanted(symbol))
        .map(Caller::of)
        .collect()
}

fn right_as_shipped(clang: &Clang, target: Target, wanted: fn(&Symbol) -> bool) {
    let library = Library::new();
    let model = Compilation::new(clang, target).model(&callers(&library, wanted));
    assert_right(model, target, wanted);
}

#[test]
#[ignore = "part of ./x test-long"]
fn right_as_clang_19_optimises_them() {
    right_as_shipped(&Clang::debian(19), target("gfx906"), has_own_code);
}

#[test]
#[ignore = "part of ./x test-long"]
fn right_as_clang_22_optimises_them() {
    right_as_shipped(&Clang::debian(22), target("gfx1030"), has);
}

#[test]
#[ignore = "part of ./x test-long"]
fn right_as_clang_23_optimises_them() {
    if let Some(clang) = Clang::conda(23) {
        right_as_shipped(&clang, wide("gfx1100"), has_own_code);
    }
}

/// From gfx1150 on, DPP instructions may take scalar registers, and clang 19 puts them where they
/// may not stand.
#[test]
#[ignore = "part of ./x test-long"]
fn clang_19_compiles_them_on_values_that_all_lanes_share() {
    let library = Library::new();
    let callers = callers(&library, has_own_code).into_iter().enumerate();
    let source: String = callers
        .map(|(number, caller)| caller.with_uniform_kernel(number))
        .collect();
    let listing = Compilation::new(&Clang::debian(19), target("gfx1201")).listing(&source, &[]);
    assert!(listing.contains("_dpp"));
}
