//! Every function links from source, and a kernel asks the runtime for just what it uses.

use std::collections::BTreeSet;

use gcnlib::{CodeObject, Feature, Gpu, Library, Symbol, Target};
use rayon::prelude::*;

use crate::support::clang::{Clang, library_flag};
use crate::support::object::{Symbols, inspect, symbols};
use crate::support::process::Finished;
use crate::support::shipped::with_each_clang;
use crate::support::{gpu, library_dir};

const SOURCE: &str = include_str!("calls.cl");

fn try_to_compile(clang: &Clang, gpu: Gpu, flags: &[&str]) -> Finished {
    let mut target = Target::new(gpu);
    if !gpu.is_generic() {
        target.code_object = CodeObject::V5;
    }
    let library = library_flag(library_dir());
    let flags = [&["-cl-std=CL2.0", &library], flags].concat();
    clang.compile(&target, SOURCE, &flags)
}

fn compile(clang: &Clang, gpu: Gpu, flags: &[&str]) -> Vec<u8> {
    let compiled = try_to_compile(clang, gpu, flags).ok();
    // Clang 19 says that of any program for a generic target.
    let is_ours = |line: &&str| !line.contains("code object v6 is still in development");
    let said = compiled.stderr.lines().find(is_ours);
    assert_eq!(said, None, "{}", compiled.command);
    compiled.stdout
}

/// The services that the metadata of `kernel` lists, without their `hidden_`.
fn services<'a>(notes: &'a str, kernel: &str) -> Vec<&'a str> {
    let symbol = format!(" {kernel}.kd\n");
    let own = notes.split("\n  - .").find(|it| it.contains(&symbol));
    let kinds = own.unwrap().split_whitespace();
    let is_about_grid = |kind: &&str| {
        let starts = [
            "block_count",
            "group_size",
            "remainder",
            "global_offset",
            "grid_dims",
        ];
        starts.iter().any(|start| kind.starts_with(start))
    };
    let hidden = kinds.filter_map(|word| word.strip_prefix("hidden_"));
    hidden.filter(|kind| !is_about_grid(kind)).collect()
}

fn links(clang: &Clang, name: &str) {
    let called = compile(clang, gpu(name), &["-O0", "-nogpulib", "-c", "-emit-llvm"]);
    let called = symbols(Symbols::Undefined, &called);
    let library = Library::new();
    let family = || library.symbols().filter(|it| it.family() == "enqueue");
    let signatures =
        |symbols: Vec<&Symbol>| BTreeSet::from_iter(symbols.into_iter().map(Symbol::signature));
    assert_eq!(
        signatures(family().filter(|it| called.contains(it.name())).collect()),
        signatures(family().collect())
    );

    // A call would get clang 19's `byval` wrong.
    let unoptimised = compile(clang, gpu(name), &["-O0"]);
    assert!(!symbols(Symbols::Defined, &unoptimised).contains("__enqueue_kernel_basic"));

    let notes = inspect(
        "llvm-readelf",
        &["--notes"],
        &compile(clang, gpu(name), &["-O2"]),
    );
    let to_enqueue = ["default_queue", "completion_action", "queue_ptr"];
    assert_eq!(services(&notes, "enqueues"), to_enqueue);
    assert_eq!(services(&notes, "marks"), to_enqueue[..2]);
    // The runtime starts no scheduler after this one.
    assert_eq!(services(&notes, "events"), ["default_queue"]);
    assert_eq!(services(&notes, "scheduler"), [""; 0]);
    // The runtime finds the handles by these. A block that is only asked about may be dropped.
    assert!(
        notes.matches(".device_enqueue_symbol:").count() >= 4,
        "{notes}"
    );
}

with_each_clang!(links, 19: "gfx90a", 22: "gfx1100", 23: "gfx1310");

/// Clang 21 and 22 pass them a generic pointer, whose low half is no private pointer on gfx125x.
fn refuses_sub_group_queries(gpu: Gpu) -> bool {
    gpu.name().replace('-', "").starts_with("gfx125")
}

#[test]
fn a_sub_group_query_that_would_be_wrong_is_an_error() {
    for level in ["-O0", "-O2"] {
        let compiled = try_to_compile(&Clang::debian(22), gpu("gfx1250"), &[level]);
        assert!(!compiled.status.success());
        let message = "sub-group queries of an ndrange are not supported";
        assert!(compiled.stderr.contains(message), "{}", compiled.stderr);
    }
}

/// The model cannot show this, since it passes arguments by position and not in registers.
#[test]
fn elsewhere_the_low_half_of_a_generic_pointer_is_the_private_one() {
    let clang = Clang::debian(22);
    let source =
        "private int *cast(__attribute__((nonnull)) generic int *p) { return (private int *)p; }";
    let gpus = clang.gpus().into_par_iter();
    gpus.filter(|gpu| gpu.has(Feature::Since(7)))
        .for_each(|gpu| {
            let flags = ["-cl-std=CL2.0", "-nogpulib", "-O2", "-S"];
            let listing = clang.compile(&Target::new(gpu), source, &flags).ok().text();
            let computes = listing.contains("\tv_");
            assert_eq!(computes, refuses_sub_group_queries(gpu), "{listing}");
        });
}

/// The manual lists this limit. These two GPUs have only 96 scalar registers.
fn runs_out_of_registers(clang: &Clang, gpu: Gpu, level: &str) -> bool {
    clang.version >= 22 && level == "-O0" && ["gfx802", "gfx805"].contains(&gpu.name())
}

#[test]
#[ignore = "part of ./x sweep"]
fn it_links_on_every_gpu() {
    for clang in Clang::all() {
        // gfx6 has no generic pointers, and so no blocks.
        let gpus = clang.gpus().into_par_iter();
        gpus.filter(|gpu| gpu.has(Feature::Since(7)))
            .for_each(|gpu| {
                for level in ["-O0", "-O2"] {
                    let mut flags = vec![level];
                    if refuses_sub_group_queries(gpu) {
                        flags.push("-DWITHOUT_SUB_GROUP_QUERIES");
                    }
                    if runs_out_of_registers(&clang, gpu, level) {
                        let said = try_to_compile(&clang, gpu, &flags).stderr;
                        assert!(said.contains("exceeds limit (96)"), "{said}");
                    } else {
                        compile(&clang, gpu, &flags);
                    }
                }
            });
    }
}
