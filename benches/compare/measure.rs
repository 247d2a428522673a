//! What each kernel costs with each library.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use gcnlib::Gpu;
use rayon::prelude::*;

use crate::cache::kept;
use crate::case::{Case, Mode, trimmed_for};
use crate::contender::Contender;
use crate::listing::{self, Cost};
use crate::results::PROGRAMS;
use crate::support::process::run;
use crate::trim::Trimmed;

/// How much is measured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    OursAlone,
    BesideRocm,
    /// For probes at -O2 with precise math, also libclc's costs and llvm-mca's cycles.
    Thorough,
}

/// One kernel of a case.
pub struct Row {
    pub family: &'static str,
    pub name: String,
    pub gpu: Gpu,
    pub mode: Mode,
    pub ours: Cost,
    pub rocm: Option<Cost>,
    pub libclc: Option<Cost>,
}

impl Row {
    pub fn is_program(&self) -> bool {
        PROGRAMS.contains(&self.family)
    }
}

/// The cycles that llvm-mca gives for one pass through the arithmetic of `code`. Memory would drown
/// the differences.
fn cycles(gpu: Gpu, code: &[&str]) -> u32 {
    let arithmetic: String = code
        .iter()
        .filter(|line| line.starts_with("v_"))
        .map(|line| format!("{line}\n"))
        .collect();
    let report = kept((gpu, &arithmetic), || {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, &arithmetic).unwrap();
        let mut mca = Command::new("llvm-mca-22");
        mca.args(["-mtriple=amdgcn-amd-amdhsa", &format!("-mcpu={gpu}")]);
        mca.args(["-iterations=1", "-all-views=false", "-summary-view"]);
        run(mca.arg(file.path())).ok().text()
    });
    let total = report
        .lines()
        .find_map(|line| line.strip_prefix("Total Cycles:"));
    total.unwrap().trim().parse().unwrap()
}

/// As [`listing::costs`], with the cycles.
fn costs_with_cycles(gpu: Gpu, listing: &str) -> Option<BTreeMap<String, Cost>> {
    let code = listing::reachable(listing)?;
    let mut costs = listing::costs(listing)?;
    for (kernel, cost) in &mut costs {
        cost.cycles = Some(cycles(gpu, &code[kernel.as_str()]));
    }
    Some(costs)
}

struct Libraries {
    ours: Trimmed,
    rocm: Option<Trimmed>,
    libclc: Option<Trimmed>,
}

fn rows_of(case: &Case, libraries: &Libraries, depth: Depth) -> Vec<Row> {
    let is_thorough = depth == Depth::Thorough && case.mode == Mode::Precise && !case.is_program();
    let costs = |listing: String| {
        if is_thorough {
            costs_with_cycles(case.gpu, &listing)
        } else {
            listing::costs(&listing)
        }
    };
    let ours = costs(case.listing(&libraries.ours))
        .unwrap_or_else(|| panic!("{} calls something undefined", case.probe.name));
    let rocm = libraries
        .rocm
        .as_ref()
        .and_then(|rocm| costs(case.peer_listing(rocm)?))
        .unwrap_or_default();
    let libclc = libraries
        .libclc
        .as_ref()
        .filter(|_| is_thorough)
        .and_then(|libclc| listing::costs(&case.peer_listing(libclc)?))
        .unwrap_or_default();

    let row = |(kernel, ours): (String, Cost)| Row {
        family: case.family,
        name: if kernel == "probe" {
            case.probe.name.clone()
        } else {
            format!("{}: {kernel}", case.probe.name)
        },
        gpu: case.gpu,
        mode: case.mode,
        ours,
        rocm: rocm.get(&kernel).copied(),
        libclc: libclc.get(&kernel).copied(),
    };
    ours.into_iter().map(row).collect()
}

/// A row for each kernel of each case.
pub fn rows(cases: &[Case], depth: Depth) -> Vec<Row> {
    let trimmed = |contender: Contender| trimmed_for(cases, contender.library());
    let libraries = Libraries {
        ours: trimmed(Contender::Ours),
        rocm: (depth != Depth::OursAlone).then(|| trimmed(Contender::Rocm)),
        libclc: (depth == Depth::Thorough).then(|| trimmed(Contender::Libclc)),
    };
    cases
        .par_iter()
        .with_max_len(1)
        .flat_map_iter(|case| rows_of(case, &libraries, depth))
        .collect()
}
