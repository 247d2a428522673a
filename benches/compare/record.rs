//! The probes' instruction counts, kept so that none grows unnoticed.

use std::collections::HashMap;
use std::fs;
use std::process::ExitCode;

use gcnlib::Gpu;

use crate::case::Mode;
use crate::measure::Row;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/compare/counts.tsv");

fn line(first: &str, cells: impl Iterator<Item = String>) -> String {
    format!("{first}\t{}\n", cells.collect::<Vec<_>>().join("\t"))
}

/// A line for each probe, and a column for each GPU. A probe that is not for a GPU has a dash.
pub fn write(rows: &[Row]) {
    let rows: Vec<&Row> = rows
        .iter()
        .filter(|row| row.mode == Mode::Precise && !row.is_program())
        .collect();
    let probes: Vec<&[&Row]> = rows.chunk_by(|a, b| a.name == b.name).collect();
    let gpus: Vec<Gpu> = probes[0].iter().map(|row| row.gpu).collect();
    let mut text = line("probe", gpus.iter().map(Gpu::to_string));
    for probe in probes {
        let count = |gpu: &Gpu| match probe.iter().find(|row| row.gpu == *gpu) {
            Some(row) => row.ours.instructions.to_string(),
            None => "-".into(),
        };
        text += &line(&probe[0].name, gpus.iter().map(count));
    }
    fs::write(FILE, text).unwrap();
}

/// The counts in `text`, by probe and GPU.
fn parse(text: &str) -> HashMap<(&str, &str), u32> {
    let mut lines = text.lines();
    let gpus: Vec<&str> = lines.next().unwrap().split('\t').skip(1).collect();
    let mut counts = HashMap::new();
    for line in lines {
        let (probe, cells) = line.split_once('\t').unwrap();
        for (&gpu, count) in gpus.iter().zip(cells.split('\t')) {
            if count != "-" {
                counts.insert((probe, gpu), count.parse().unwrap());
            }
        }
    }
    counts
}

pub fn check(rows: &[Row]) -> ExitCode {
    let text = fs::read_to_string(FILE).unwrap();
    let recorded = parse(&text);
    let mut status = ExitCode::SUCCESS;
    for Row {
        name, gpu, ours, ..
    } in rows
    {
        let now = ours.instructions;
        match recorded.get(&(name, gpu.name())) {
            None => eprintln!("{name} on {gpu} has no recorded count"),
            Some(&before) if now > before => {
                eprintln!("{name} on {gpu} grew from {before} to {now}");
            }
            Some(_) => continue,
        }
        status = ExitCode::FAILURE;
    }
    if status == ExitCode::SUCCESS {
        println!("None of {} instruction counts has grown.", rows.len());
    } else {
        eprintln!("If that is meant, run ./x bench --record");
    }
    status
}
