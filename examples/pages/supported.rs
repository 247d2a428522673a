//! The tables of `docs/support.md`.

use std::collections::{BTreeMap, BTreeSet};

use gcnlib::{Feature, Gpu, Library, Symbol};

use crate::generated::{Generated, table_row};

/// How many of a family's names stand for it.
const EXAMPLES: usize = 3;

fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}

fn images(gpu: Gpu) -> &'static str {
    if gpu.has(Feature::ExtendedImages) {
        "all"
    } else if gpu.has(Feature::Images) {
        "all; levels, gradients and gathers in software"
    } else if gpu.has(Feature::BufferImages) {
        "with `--software-images`; else `image1d_buffer_t` only"
    } else {
        "with `--software-images`"
    }
}

fn wave_sizes(gpu: Gpu) -> String {
    let sizes = [
        gpu.has(Feature::Wave32).then_some(32),
        gpu.has(Feature::Wave64).then_some(64),
    ];
    joined(sizes.into_iter().flatten())
}

/// GPUs of which the table says the same.
struct Alike {
    gpus: Vec<Gpu>,
    facts: [String; 3],
}

fn gpu_table() -> String {
    let mut rows: Vec<Alike> = Vec::new();
    for gpu in Gpu::all() {
        let facts = [joined(gpu.clangs()), wave_sizes(gpu), images(gpu).into()];
        match rows.iter_mut().find(|row| row.facts == facts) {
            Some(row) => row.gpus.push(gpu),
            None => rows.push(Alike {
                gpus: vec![gpu],
                facts,
            }),
        }
    }
    let mut table = String::from(
        "| GPUs | clang (of 19, 22, 23) | lanes in a wave | images |\n\
         |---|---|---|---|\n",
    );
    for Alike { gpus, facts } in rows {
        table += &table_row(&[&[joined(gpus)], &facts[..]].concat());
    }
    table
}

fn names<'a>(symbols: &[&'a Symbol]) -> BTreeSet<&'a str> {
    symbols.iter().map(|symbol| symbol.source_name()).collect()
}

/// A few of `names`, evenly spread. They are OpenCL's, if it has any of them.
fn examples(names: &BTreeSet<&str>) -> String {
    let (internal, opencl): (Vec<&str>, Vec<&str>) =
        names.iter().partition(|name| name.starts_with("__"));
    let names = if opencl.is_empty() { internal } else { opencl };
    let chosen = names.iter().step_by(names.len().div_ceil(EXAMPLES));
    joined(chosen.map(|name| format!("`{name}`")))
}

fn builtin_table() -> String {
    let library = Library::new();
    let all: Vec<&Symbol> = library.symbols().collect();
    let mut families = BTreeMap::<&str, Vec<&Symbol>>::new();
    for &symbol in &all {
        families.entry(symbol.family()).or_default().push(symbol);
    }
    let mut table = String::from("| family | names | symbols | such as |\n|---|--:|--:|---|\n");
    for (family, symbols) in families {
        let names = names(&symbols);
        table += &table_row(&[
            family.into(),
            names.len().to_string(),
            symbols.len().to_string(),
            examples(&names),
        ]);
    }
    table + &format!("| all | {} | {} | |\n", names(&all).len(), all.len())
}

pub fn files() -> [Generated; 1] {
    [Generated::page("docs/support.md")
        .with("gpus", &gpu_table())
        .with("builtins", &builtin_table())]
}

#[test]
fn the_page_is_current() {
    crate::generated::assert_current(&files());
}
