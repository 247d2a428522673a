//! The GPUs and compiler settings under which the functions run.

use std::fmt;

use gcnlib::sim::{Approximation, Folding, Model, Program};

use crate::subject::Subject;
use crate::support;

/// The hardware's approximations: as low as they may be, as high, a seeded mixture, and as good as can be.
pub const APPROXIMATIONS: [Approximation; 4] =
    [Approximation::Low, Approximation::High, Approximation::Mixed(1), Approximation::Nearest];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Maker {
    Gcnlib,
    Rocm,
}

/// The settings that change what a right result is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mode {
    pub flushes: bool,
    pub finite_only: bool,
    pub unsafe_math: bool,
}

const KEPT: Mode = Mode { flushes: false, finite_only: false, unsafe_math: false };
const FLUSHED: Mode = Mode { flushes: true, ..KEPT };
const FINITE: Mode = Mode { finite_only: true, ..KEPT };
const UNSAFE: Mode = Mode { unsafe_math: true, ..KEPT };
const RELAXED: Mode = Mode { flushes: true, finite_only: true, unsafe_math: true };

#[derive(Clone, Copy)]
pub struct Setup {
    pub gpu: &'static str,
    pub mode: Mode,
    folding: Folding,
    pub approximations: &'static [Approximation],
}

const fn on(gpu: &'static str, mode: Mode) -> Setup {
    Setup { gpu, mode, folding: Folding::Controls, approximations: &[Approximation::Mixed(2)] }
}

impl Setup {
    pub const USUAL: Setup = on("gfx1100", KEPT);
    pub const FLUSHING: Setup = on("gfx1100", FLUSHED);

    /// A GPU with a fast `fma` and one without, each with subnormals kept and flushed.
    pub const MAIN: [Setup; 4] = [
        Setup { approximations: &[Approximation::Low, Approximation::High], ..Setup::USUAL },
        Setup::FLUSHING,
        on("gfx803", KEPT),
        Setup { approximations: &[Approximation::Nearest], ..on("gfx803", FLUSHED) },
    ];

    /// For the long run: both GPUs under every approximation.
    pub const KEEPING: [Setup; 2] = [
        Setup { approximations: &APPROXIMATIONS, ..Setup::USUAL },
        Setup { approximations: &APPROXIMATIONS, ..on("gfx803", KEPT) },
    ];

    /// With [`Setup::MAIN`], these reach every arm of every body.
    pub const OTHERS: [Setup; 7] = [
        on("gfx600", KEPT),
        Setup { folding: Folding::Nothing, ..Setup::USUAL },
        Setup { folding: Folding::Everything, ..Setup::USUAL },
        on("gfx1100", FINITE),
        on("gfx1100", UNSAFE),
        on("gfx1100", RELAXED),
        on("gfx601", RELAXED),
    ];

    /// What a body that only forwards to another, or is a few instructions long, tells apart.
    pub const FOR_OVERLOADS: [Setup; 2] = [Setup::USUAL, on("gfx601", RELAXED)];

    /// `None` if ROCm is not installed.
    pub fn model(&self, maker: Maker) -> Option<Model> {
        let mut target = support::target(self.gpu);
        (target.finite_only, target.unsafe_math) = (self.mode.finite_only, self.mode.unsafe_math);
        let model = match maker {
            Maker::Gcnlib => support::model::ours(&target),
            Maker::Rocm => support::model::rocm(&target)?,
        };
        Some(model.flushing(self.mode.flushes).folding(self.folding))
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let notes = [
            (self.mode.flushes, " flushing"),
            (self.mode.finite_only, " finite-only"),
            (self.mode.unsafe_math, " unsafe"),
            (matches!(self.folding, Folding::Nothing), " -O0"),
            (matches!(self.folding, Folding::Everything), " constant arguments"),
        ];
        f.write_str(self.gpu)?;
        notes.iter().filter(|note| note.0).try_for_each(|note| f.write_str(note.1))
    }
}

/// Some subjects of one library, compiled for each of some setups.
pub struct Build {
    pub programs: Vec<(Setup, Program)>,
    defined: Vec<String>,
}

impl Build {
    pub fn new(maker: Maker, setups: &[Setup], subjects: &[Subject]) -> Option<Build> {
        let names = subjects.iter().map(Subject::name);
        let defined = match maker {
            Maker::Gcnlib => names.map(String::from).collect(),
            Maker::Rocm => Setup::USUAL.model(maker)?.defined(names).unwrap(),
        };
        let compile = |setup: &Setup| Some((*setup, setup.model(maker)?.compile(&defined).unwrap()));
        Some(Build { programs: setups.iter().map(compile).collect::<Option<_>>()?, defined })
    }

    pub fn has(&self, subject: &Subject) -> bool {
        self.defined.iter().any(|name| name == subject.name())
    }
}
