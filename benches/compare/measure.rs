//! Compiles kernels against each library.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use gcnlib::{Gpu, Target};

use crate::listing::{self, Cost};
use crate::probes::Probe;
use crate::support::clang::{Clang, library_flag};
use crate::support::process::run;
use crate::support::{library_dir, peers};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Contender {
    Ours,
    Rocm,
    Libclc,
}

impl Contender {
    pub fn flags(self) -> Vec<String> {
        let peer = |path: Option<PathBuf>| path.expect("the benchmark needs its peers: run ./x peers");
        match self {
            Self::Ours => vec![library_flag(library_dir())],
            Self::Rocm => vec![library_flag(&peer(peers::rocm()))],
            Self::Libclc => crate::support::clang::bundle_flags(&peer(peers::libclc())),
        }
    }
}

pub static CLANG_VERSION: LazyLock<String> =
    LazyLock::new(|| run(Clang::debian(22).program().arg("--version")).ok().text().lines().next().unwrap().into());

pub fn scratch_folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench");
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The listing, or `None` if a peer cannot compile the probe. A peer's listings never change, so they are kept.
pub fn listing(probe: &Probe, gpu: Gpu, contender: Contender) -> Option<String> {
    let library = contender.flags();
    let mut hasher = DefaultHasher::new();
    (&probe.source, &probe.flags, gpu, &library, &*CLANG_VERSION).hash(&mut hasher);
    let kept = scratch_folder().join(format!("{:016x}.s", hasher.finish()));
    if let Ok(listing) = fs::read_to_string(&kept) {
        return Some(listing).filter(|listing| !listing.is_empty());
    }
    let flags: Vec<&str> = ["-O2", "-S"]
        .into_iter()
        .chain(probe.flags.iter().copied())
        .chain(library.iter().map(String::as_str))
        .collect();
    let compiled = Clang::debian(22).compile(&Target::new(gpu), &probe.source, &flags);
    if contender == Contender::Ours {
        return Some(compiled.ok().text());
    }
    let listing = if compiled.status.success() { compiled.text() } else { String::new() };
    fs::write(kept, &listing).unwrap();
    Some(listing).filter(|listing| !listing.is_empty())
}

/// One kernel on one GPU.
pub struct Row {
    pub family: &'static str,
    pub name: String,
    pub gpu: Gpu,
    pub ours: Cost,
    pub rocm: Option<Cost>,
    pub libclc: Option<Cost>,
}

/// A row for each kernel of the probe.
pub fn rows(family: &'static str, probe: &Probe, gpu: Gpu, peers: &[Contender]) -> Vec<Row> {
    let costs = |contender| listing::costs(&listing(probe, gpu, contender)?);
    let peer = |peer| if peers.contains(&peer) { costs(peer).unwrap_or_default() } else { BTreeMap::new() };
    let ours = costs(Contender::Ours).unwrap_or_else(|| panic!("{} calls something undefined", probe.name));
    let (rocm, libclc) = (peer(Contender::Rocm), peer(Contender::Libclc));
    let row = |(kernel, ours): (String, Cost)| Row {
        family,
        name: if kernel == "probe" { probe.name.clone() } else { format!("{}: {kernel}", probe.name) },
        gpu,
        ours,
        rocm: rocm.get(&kernel).copied(),
        libclc: libclc.get(&kernel).copied(),
    };
    ours.into_iter().map(row).collect()
}
