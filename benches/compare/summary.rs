//! From the rows of a run to means, alarms and worst cases.

use std::collections::{BTreeMap, HashSet};
use std::iter::zip;
use std::ops::{Div, Sub};

use crate::case::Mode;
use crate::listing::Cost;
use crate::measure::Row;
use crate::results::{
    ALL_PROBES, Counts, Family, Figures, MATH, MATH_GPU, PROGRAMS, Worst, cell, count_cell,
};

type Measure = fn(Cost) -> Option<u32>;
type Peer = fn(&Row) -> Option<Cost>;

const INSTRUCTIONS: Measure = |cost| Some(cost.instructions);
const REGISTERS: Measure = |cost| Some(cost.registers);
const ROCM: Peer = |row| row.rocm;

/// A kernel is too long past this percentage of ROCm's instructions, plus [`SPARE_INSTRUCTIONS`].
const LONG_PERCENT: u32 = 110;
const SPARE_INSTRUCTIONS: u32 = 3;
/// A kernel may have so many vector registers more than with ROCm.
const SPARE_REGISTERS: i64 = 8;
/// A probe is slow past this ratio of cycles.
const SLOW_RATIO: f64 = 1.25;
/// Added to both sides of that ratio, so that one cycle in a tiny probe raises no alarm.
const SPARE_CYCLES: u32 = 10;

const WORST_PROBES: usize = 8;
const WORST_PROGRAM_KERNELS: usize = 4;

fn ratio(row: &Row, peer: Peer, measure: Measure) -> Option<f64> {
    let ours = measure(row.ours)?.max(1);
    let theirs = measure(peer(row)?)?.max(1);
    Some(f64::from(ours) / f64::from(theirs))
}

/// The geometric mean of ours over the peer's, to three places, among the rows that the peer can
/// compile.
fn mean(rows: &[&Row], peer: Peer, measure: Measure) -> Option<f64> {
    let logs: Vec<f64> = rows
        .iter()
        .filter_map(|row| ratio(row, peer, measure))
        .map(f64::ln)
        .collect();
    if logs.is_empty() {
        return None;
    }
    let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
    Some((mean * 1e3).round() / 1e3)
}

fn is_too_long(row: &Row) -> bool {
    row.rocm.is_some_and(|rocm| {
        100 * row.ours.instructions > LONG_PERCENT * rocm.instructions + 100 * SPARE_INSTRUCTIONS
    })
}

fn registers_over(row: &Row) -> Option<i64> {
    Some(i64::from(row.ours.registers) - i64::from(row.rocm?.registers))
}

fn gains_scratch(row: &Row) -> bool {
    row.rocm.is_some_and(|rocm| row.ours.scratch > rocm.scratch)
}

fn gains_loop(row: &Row) -> bool {
    !row.is_program() && row.ours.repeats && row.rocm.is_some_and(|rocm| !rocm.repeats)
}

fn is_slow(row: &Row) -> bool {
    ratio(row, ROCM, |cost| Some(cost.cycles? + SPARE_CYCLES))
        .is_some_and(|ratio| ratio > SLOW_RATIO)
}

fn alarms(row: &Row) -> String {
    let alarms = [
        is_too_long(row).then_some(" LONG"),
        (registers_over(row) > Some(SPARE_REGISTERS)).then_some(" REGISTERS"),
        gains_scratch(row).then_some(" SCRATCH"),
        gains_loop(row).then_some(" LOOP"),
        is_slow(row).then_some(" SLOW"),
    ];
    alarms.into_iter().flatten().collect()
}

fn title(name: &str, mode: Mode) -> String {
    match mode {
        Mode::Precise => name.into(),
        Mode::Relaxed => format!("{name}, relaxed"),
        Mode::Small => format!("{name}, -Os"),
    }
}

/// The rows of one family, or of all probes, in one mode.
struct Group<'a> {
    name: &'static str,
    rows: Vec<&'a Row>,
}

impl Group<'_> {
    /// Those in the means, which ROCm can link.
    fn kernels(&self) -> usize {
        let gpu = self.rows[0].gpu;
        let on_one_gpu = self.rows.iter().filter(|row| row.gpu == gpu);
        on_one_gpu.filter(|row| row.rocm.is_some()).count()
    }

    fn figures(&self) -> Figures {
        let rows = &self.rows;
        Figures {
            instructions: mean(rows, ROCM, INSTRUCTIONS),
            registers: mean(rows, ROCM, REGISTERS),
            most_registers_over: rows.iter().filter_map(|row| registers_over(row)).max(),
            cycles: mean(rows, ROCM, |cost| cost.cycles),
            too_long: rows.iter().filter(|row| is_too_long(row)).count(),
            more_scratch: rows.iter().filter(|row| gains_scratch(row)).count(),
            instructions_over_libclc: mean(rows, |row| row.libclc, INSTRUCTIONS),
        }
    }
}

fn by_family<'a>(rows: &[&'a Row]) -> Vec<Group<'a>> {
    let group = |run: &[&'a Row]| Group {
        name: run[0].family,
        rows: run.to_vec(),
    };
    let runs = rows.chunk_by(|a, b| a.family == b.family);
    runs.map(group).collect()
}

/// Each family of probes, then all of them together, then the programs.
fn groups(rows: &[Row], mode: Mode) -> Vec<Group<'_>> {
    let (programs, probes): (Vec<&Row>, Vec<&Row>) = rows
        .iter()
        .filter(|row| row.mode == mode)
        .partition(|row| row.is_program());
    let mut groups = by_family(&probes);
    if groups.len() > 1 {
        groups.push(Group {
            name: ALL_PROBES,
            rows: probes,
        });
    }
    groups.extend(by_family(&programs));
    groups
}

/// The figures of a run in every mode.
pub fn families(rows: &[Row]) -> Vec<Family> {
    let [precise, relaxed, small] = Mode::ALL.map(|mode| groups(rows, mode));
    let family = |(precise, (relaxed, small)): (Group, (Group, Group))| Family {
        name: precise.name.into(),
        kernels: precise.kernels(),
        precise: precise.figures(),
        relaxed: relaxed.figures(),
        small: small.figures(),
    };
    zip(precise, zip(relaxed, small)).map(family).collect()
}

/// Each kernel that ROCm can compile, on the GPU and in the mode where `badness` of our `measure`
/// and ROCm's is greatest.
fn worst_first<'a>(
    rows: impl Iterator<Item = &'a Row>,
    measure: Measure,
    badness: fn(f64, f64) -> f64,
) -> impl Iterator<Item = Worst> {
    let rate = |row: &'a Row| {
        let (ours, rocm) = (measure(row.ours)?, measure(row.rocm?)?);
        let worst = Worst {
            kernel: title(&row.name, row.mode),
            gpu: row.gpu.to_string(),
            ours,
            rocm,
        };
        Some((badness(ours.into(), rocm.into()), &row.name, worst))
    };
    let mut rated: Vec<_> = rows.filter_map(rate).collect();
    rated.sort_by(|(a, ..), (b, ..)| b.total_cmp(a));
    let mut seen = HashSet::new();
    rated.retain(|&(_, name, _)| seen.insert(name));
    rated.into_iter().map(|(.., worst)| worst)
}

/// The probes, and then the kernels of each application, that do worst in instructions.
pub fn worst(rows: &[Row]) -> Vec<Worst> {
    let probes = rows.iter().filter(|row| !row.is_program());
    let of_application = |name| {
        let kernels = rows.iter().filter(move |row| row.family == name);
        worst_first(kernels, INSTRUCTIONS, f64::div).take(WORST_PROGRAM_KERNELS)
    };
    worst_first(probes, INSTRUCTIONS, f64::div)
        .take(WORST_PROBES)
        .chain(PROGRAMS.into_iter().flat_map(of_application))
        .collect()
}

pub fn hungriest(rows: &[Row]) -> Vec<Worst> {
    let probes = rows.iter().filter(|row| !row.is_program());
    worst_first(probes, REGISTERS, f64::sub)
        .take(WORST_PROBES)
        .collect()
}

fn precise_math(rows: &[Row]) -> impl Iterator<Item = &Row> {
    rows.iter()
        .filter(|row| row.family == MATH && row.mode != Mode::Relaxed)
}

pub fn long_math(rows: &[Row]) -> Vec<Worst> {
    worst_first(precise_math(rows), INSTRUCTIONS, f64::sub)
        .take_while(|worst| worst.ours > worst.rocm + SPARE_INSTRUCTIONS)
        .collect()
}

/// `sin_f32` for `sin(float)` and for `__ocml_sin_f32(float)`. A vector's overload has no such name.
fn scalar_name(signature: &str) -> Option<String> {
    let (name, params) = signature.split_once('(')?;
    if let Some(name) = name.strip_prefix("__ocml_") {
        return Some(name.into());
    }
    let bits = match params.split([',', ')']).next()? {
        "half" => 16,
        "float" => 32,
        "double" => 64,
        _ => return None,
    };
    Some(format!("{name}_f{bits}"))
}

pub fn math(rows: &[Row]) -> BTreeMap<String, Counts> {
    let counts = |row: &Row| {
        let (ours, rocm) = (row.ours.instructions, row.rocm?.instructions);
        Some((scalar_name(&row.name)?, Counts { ours, rocm }))
    };
    precise_math(rows)
        .filter(|row| row.mode == Mode::Precise && row.gpu.name() == MATH_GPU)
        .filter_map(counts)
        .collect()
}

/// A line for each probe: on each GPU our instructions, ROCm's, and libclc's.
fn print_probes(rows: &[Row]) {
    let key = |row: &Row| (row.mode, row.family, row.name.clone());
    let mut sorted: Vec<&Row> = rows.iter().collect();
    sorted.sort_by_cached_key(|row| key(row));
    for probe in sorted.chunk_by(|a, b| key(a) == key(b)) {
        let mut line = format!("{:<56}", title(&probe[0].name, probe[0].mode));
        for row in probe {
            let rocm = row
                .rocm
                .map_or("-".into(), |cost| cost.instructions.to_string());
            let libclc = row
                .libclc
                .map_or(String::new(), |cost| format!("/{}", cost.instructions));
            let counts = format!("{}/{rocm}{libclc}{}", row.ours.instructions, alarms(row));
            line += &format!(" {} {counts:<10}", row.gpu);
        }
        println!("{}", line.trim_end());
    }
}

fn print_families(rows: &[Row]) {
    let print_line = |first: &str, cells: [String; 8]| {
        let cells = cells.map(|cell| format!("{cell:>13}"));
        println!("{first:<20}{}", cells.concat());
    };
    let headings = [
        "kernels",
        "instructions",
        "registers",
        "most over",
        "cycles",
        "too long",
        "more scratch",
        "over libclc",
    ];
    print_line("family", headings.map(String::from));
    for mode in Mode::ALL {
        for group in groups(rows, mode) {
            let figures = group.figures();
            let cells = [
                group.kernels().to_string(),
                cell(figures.instructions),
                cell(figures.registers),
                count_cell(figures.most_registers_over),
                cell(figures.cycles),
                figures.too_long.to_string(),
                figures.more_scratch.to_string(),
                cell(figures.instructions_over_libclc),
            ];
            print_line(&title(group.name, mode), cells);
        }
    }
}

fn print_worst(heading: &str, kernels: Vec<Worst>) {
    println!("\n{heading}, ours/ROCm's:");
    for worst in kernels {
        println!(
            "{:<56} {} {}/{}",
            worst.kernel, worst.gpu, worst.ours, worst.rocm
        );
    }
}

pub fn print(rows: &[Row]) {
    print_probes(rows);
    println!();
    print_families(rows);
    print_worst("The worst in instructions", worst(rows));
    print_worst("The worst probes in vector registers", hungriest(rows));
    print_worst("Math that is longer by more than three", long_math(rows));
}
