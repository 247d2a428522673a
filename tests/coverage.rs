//! Every function of the library, with software images and without, has run on the CPU model. So has
//! every arm that the control constants choose. The other blocks are counted, and those that have not
//! run are named.
//!
//! `./x test` runs this last, on the record that the other tests leave.

mod support;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use gcnlib::Library;
use gcnlib::sim::coverage::{self, Mark, Place};

#[test]
fn everything_has_run() {
    let record = std::fs::read_to_string(support::model::coverage_file())
        .expect("run ./x test, which makes the record");
    let passed: HashSet<&str> = record.lines().collect();
    let mut marks = BTreeSet::new();
    let mut refusals = BTreeSet::new();
    let libraries = [Library::new(), Library::with_software_images()];
    let files = libraries.iter().flat_map(|it| it.files().unwrap());
    for bytes in files.map(|file| file.bytes).collect::<BTreeSet<_>>() {
        let survey = coverage::survey(&bytes).unwrap();
        marks.extend(survey.marks);
        refusals.extend(survey.refusals);
    }
    let missed: Vec<&Mark> = marks
        .iter()
        .filter(|mark| !passed.contains(&*mark.to_string()))
        .collect();

    for what in ["functions", "arms", "other blocks"] {
        let all = marks.iter().filter(|mark| kind(mark) == what).count();
        let run = all - missed.iter().filter(|mark| kind(mark) == what).count();
        println!("{run} of {all} {what} have run");
    }
    let (blocks, required): (Vec<&Mark>, Vec<&Mark>) = missed
        .iter()
        .partition(|mark| matches!(mark.place, Place::Block(_)));
    println!("Functions with other blocks that have not run:");
    print_by_stem(blocks.iter().map(|mark| &*mark.function), "blocks");
    println!("Left out, on the GPUs for which they only make a compile fail:");
    print_by_stem(refusals.iter().map(String::as_str), "functions");

    let lines: Vec<String> = required.iter().map(ToString::to_string).collect();
    assert!(
        lines.is_empty(),
        "{} functions and arms have never run:\n{}",
        lines.len(),
        lines.join("\n")
    );
}

fn kind(mark: &Mark) -> &'static str {
    match mark.place {
        Place::Entry => "functions",
        Place::Arm { .. } => "arms",
        Place::Block(_) => "other blocks",
    }
}

/// Prints how often each name occurs in `symbols`. The overloads of a name count together.
fn print_by_stem<'a>(symbols: impl Iterator<Item = &'a str>, unit: &str) {
    const WIDTH: usize = 100;
    let mut counts = BTreeMap::new();
    for symbol in symbols {
        *counts.entry(stem(symbol)).or_insert(0) += 1;
    }
    let mut line = format!("  {} {unit}:", counts.values().sum::<usize>());
    for (name, count) in counts {
        let entry = match count {
            1 => format!(" {name}"),
            _ => format!(" {name}({count})"),
        };
        if line.len() + entry.len() > WIDTH {
            println!("{line}");
            line = " ".into();
        }
        line += &entry;
    }
    println!("{line}");
}

/// What the overloads of a function share: `__ocml_sin_f32` has `__ocml_sin_*`.
fn stem(symbol: &str) -> String {
    let names_a_type = |suffix: &str| !suffix.chars().all(|c| c.is_ascii_lowercase());
    match (unmangled(symbol), symbol.rsplit_once('_')) {
        (Some(name), _) => name.into(),
        (None, Some((name, suffix))) if names_a_type(suffix) => format!("{name}_*"),
        _ => symbol.into(),
    }
}

/// The name in a mangled symbol: `_Z3absi` has `abs`.
fn unmangled(symbol: &str) -> Option<&str> {
    let rest = symbol.strip_prefix("_Z")?;
    let (length, name) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
    name.get(..length.parse().ok()?)
}
