//! One source file, and how it is compiled.

use std::path::PathBuf;
use std::sync::LazyLock;

use gcnlib::{Gpu, Target};

use crate::cache::kept;
use crate::contender::link_flags;
use crate::probes::Probe;
use crate::results::PROGRAMS;
use crate::support::clang::Clang;
use crate::support::process::{Finished, run};
use crate::trim::Trimmed;

static CLANG_VERSION: LazyLock<String> = LazyLock::new(|| {
    let printed = run(Clang::debian(22).program().arg("--version")).ok();
    printed.text().lines().next().unwrap().into()
});

/// How a case is optimised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Precise,
    Relaxed,
    /// For size, with precise math.
    Small,
}

impl Mode {
    pub const ALL: [Mode; 3] = [Mode::Precise, Mode::Relaxed, Mode::Small];

    fn flags(self) -> &'static [&'static str] {
        match self {
            Mode::Precise => &["-O2"],
            Mode::Relaxed => &["-O2", "-cl-fast-relaxed-math"],
            Mode::Small => &["-Os"],
        }
    }
}

pub struct Case {
    pub family: &'static str,
    pub probe: Probe,
    pub gpu: Gpu,
    pub mode: Mode,
}

/// `library`, made ready for compiling `cases`.
pub fn trimmed_for(cases: &[Case], library: PathBuf) -> Trimmed {
    let mut probes: Vec<&Probe> = cases
        .iter()
        .filter(|case| !case.is_program())
        .map(|case| &case.probe)
        .collect();
    probes.dedup_by_key(|probe| &probe.name);
    Trimmed::new(library, &probes)
}

impl Case {
    pub fn is_program(&self) -> bool {
        PROGRAMS.contains(&self.family)
    }

    fn own_flags(&self) -> Vec<&str> {
        let of_probe = self.probe.flags.iter().map(String::as_str);
        self.mode.flags().iter().copied().chain(of_probe).collect()
    }

    fn compile(&self, library: &Trimmed) -> Finished {
        let linking = link_flags(if self.is_program() {
            &library.whole
        } else {
            &library.cut
        });
        let mut flags = vec!["-S"];
        flags.extend(self.own_flags());
        flags.extend(linking.iter().map(String::as_str));
        Clang::debian(22).compile(&Target::new(self.gpu), &self.probe.source, &flags)
    }

    /// The listing, compiled afresh. It panics if the case does not compile.
    pub fn listing(&self, library: &Trimmed) -> String {
        self.compile(library).ok().text()
    }

    /// The listing, or `None` if `peer` cannot compile the case. It is kept: a peer never changes.
    pub fn peer_listing(&self, peer: &Trimmed) -> Option<String> {
        let key = (
            &self.probe.source,
            self.own_flags(),
            self.gpu,
            link_flags(&peer.whole),
            &*CLANG_VERSION,
        );
        let listing = kept(key, || {
            let compiled = self.compile(peer);
            if compiled.status.success() {
                compiled.text()
            } else {
                String::new()
            }
        });
        (!listing.is_empty()).then_some(listing)
    }
}
