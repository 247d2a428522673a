//! Longer than CI has time for. `./x sweep` runs these.

use std::collections::HashSet;

use gcnlib::emit::Space;
use gcnlib::{Feature, Gpu, Library, Symbol, Target};
use rayon::prelude::*;

use crate::assert_none;
use crate::gpus::check_every_gpu;
use crate::kernels::{kernels, link};
use crate::support::clang::Clang;
use crate::support::{gpu, library_dir};

#[test]
#[ignore = "part of ./x sweep"]
fn clang_20_and_21_link_every_overload() {
    for clang in [20, 21].into_iter().filter_map(Clang::conda) {
        crate::header::check_every_standard(clang);
    }
}

#[test]
#[ignore = "part of ./x sweep"]
fn clang_20_and_21_link_on_every_gpu() {
    for clang in [20, 21].into_iter().filter_map(Clang::conda) {
        check_every_gpu(clang);
    }
}

/// A limit that the manual lists: LLVM crashes on gfx6 at an atomic whose uniform address a vector
/// load gave.
fn crashes_on_gfx6(name: &str) -> bool {
    let starts = [
        "hostcall",
        "call_host",
        "printf_",
        "fprintf_",
        "devmem",
        "dm_alloc",
        "dm_aligned_alloc",
        "dm_dealloc",
        "multi_grid_sync",
        "sanitizer",
    ];
    name == "__amd_scheduler_rocm"
        || name
            .strip_prefix("__ockl_")
            .is_some_and(|name| starts.iter().any(|start| name.starts_with(start)))
}

fn can_run(gpu: Gpu, symbol: &Symbol) -> bool {
    let has_generic_pointer = symbol
        .params()
        .iter()
        .chain([&symbol.result()])
        .any(|ty| ty.space() == Some(Space::Generic));
    let copies_images = symbol.family() == "blit" && symbol.name().contains("Image");
    let is_refused_query =
        symbol.name().ends_with("_for_ndrange_impl") && gpu.name().starts_with("gfx125");
    // Clang links the sanitizer only on request, and the tests of HIP do that.
    symbol.file() != "asanrtl.bc"
        && !is_refused_query
        && (symbol.family() != "image" || gpu.has(Feature::Images))
        && (!copies_images || gpu.has(Feature::Images))
        && (gpu.has(Feature::Since(7)) || !(has_generic_pointer || crashes_on_gfx6(symbol.name())))
}

/// Each C function and the first overload of each OpenCL name.
fn kernels_for(gpu: Gpu) -> String {
    let library = Library::new();
    let mut seen = HashSet::new();
    let converts_vector = |symbol: &Symbol| {
        symbol.source_name().starts_with("convert_") && symbol.params()[0].lanes() > 1
    };
    let symbols = library
        .symbols()
        .filter(|it| can_run(gpu, it) && !converts_vector(it));
    kernels(symbols.filter(|it| seen.insert(it.source_name())))
}

#[test]
#[ignore = "part of ./x sweep"]
fn every_function_compiles_on_every_kind_of_gpu() {
    let kinds = [
        (
            19,
            &["gfx600", "gfx803", "gfx90a", "gfx1030", "gfx1201"][..],
        ),
        (
            22,
            &[
                "gfx700", "gfx900", "gfx942", "gfx1010", "gfx1100", "gfx1250",
            ],
        ),
        (
            23,
            &[
                "gfx601", "gfx906", "gfx950", "gfx1170", "gfx1200", "gfx1310",
            ],
        ),
    ];
    let mut cases = Vec::new();
    for clang in Clang::all() {
        let gpus = kinds
            .iter()
            .filter(|kind| kind.0 == clang.version)
            .flat_map(|kind| kind.1);
        cases.extend(gpus.flat_map(|name| {
            ["-O0", "-O2"].map(|level| (clang.clone(), Target::new(gpu(name)), level))
        }));
    }
    let fault = |(clang, target, level): &(Clang, Target, &str)| {
        link(
            clang,
            target,
            level,
            library_dir(),
            &kernels_for(target.gpu),
        )
    };
    assert_none("failed links", cases.par_iter().filter_map(fault).collect());
}
