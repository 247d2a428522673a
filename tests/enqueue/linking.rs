//! Every function links from source, and a kernel asks the runtime for just what it uses.

use std::collections::BTreeSet;

use gcnlib::{CodeObject, Feature, Gpu, Library, Symbol, Target};
use rayon::prelude::*;

use crate::support::clang::{Clang, library_flag};
use crate::support::object::{Symbols, inspect, symbols};
use crate::support::shipped::with_each_clang;
use crate::support::{gpu, library_dir};

const SOURCE: &str = include_str!("calls.cl");

fn compile(clang: &Clang, gpu: Gpu, flags: &[&str]) -> Vec<u8> {
    let mut target = Target::new(gpu);
    if !gpu.is_generic() {
        target.code_object = CodeObject::V5;
    }
    let library = library_flag(library_dir());
    let flags = [&["-cl-std=CL2.0", &library], flags].concat();
    let compiled = clang.compile(&target, SOURCE, &flags).ok();
    assert_eq!(compiled.stderr, "", "{}", compiled.command);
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

with_each_clang!(links, 19: "gfx90a", 22: "gfx1100", 23: "gfx1250");

#[test]
#[ignore = "part of ./x sweep"]
fn it_links_on_every_gpu() {
    for clang in Clang::all() {
        // gfx6 has no generic pointers, and so no blocks.
        let gpus = clang.gpus().into_par_iter();
        gpus.filter(|gpu| gpu.has(Feature::Since(7)))
            .for_each(|gpu| {
                for level in ["-O0", "-O2"] {
                    compile(&clang, gpu, &[level]);
                }
            });
    }
}
