//! The GPUs and compiler settings under which the functions run.

use std::fmt;

use gcnlib::Target;
use gcnlib::sim::{Approximation, Folding, Model, Program};

use super::subject::Subject;
use crate::support;
use crate::support::clang::Clang;
use crate::support::model::Maker;
use crate::support::shipped::Compilation;

/// The hardware's approximations: as low as they may be, as high, a seeded mixture, and as good as
/// can be.
pub const APPROXIMATIONS: [Approximation; 4] = [
    Approximation::Low,
    Approximation::High,
    Approximation::Mixed(1),
    Approximation::Nearest,
];

/// The settings that change what a right result is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mode {
    pub flushes: bool,
    pub finite_only: bool,
    pub unsafe_math: bool,
}

const KEPT: Mode = Mode {
    flushes: false,
    finite_only: false,
    unsafe_math: false,
};
const FLUSHED: Mode = Mode {
    flushes: true,
    ..KEPT
};
const FINITE: Mode = Mode {
    finite_only: true,
    ..KEPT
};
const UNSAFE: Mode = Mode {
    unsafe_math: true,
    ..KEPT
};
const RELAXED: Mode = Mode {
    flushes: true,
    finite_only: true,
    unsafe_math: true,
};

#[derive(Clone, Copy)]
pub struct Setup {
    pub gpu: &'static str,
    pub mode: Mode,
    folding: Folding,
    /// With `-ffp-contract=fast`.
    fuses: bool,
    /// The version of the clang that has optimised the code, if one has.
    clang: Option<u32>,
    pub approximations: &'static [Approximation],
}

const fn on(gpu: &'static str, mode: Mode) -> Setup {
    Setup {
        gpu,
        mode,
        folding: Folding::Controls,
        fuses: false,
        clang: None,
        approximations: &[Approximation::Mixed(2)],
    }
}

impl Setup {
    pub const USUAL: Setup = on("gfx1100", KEPT);
    pub const FUSING: Setup = Setup::USUAL.fusing();
    pub const FLUSHING: Setup = on("gfx1100", FLUSHED);
    pub const RELAXED: Setup = on("gfx1100", RELAXED);
    pub const UNSAFE: Setup = on("gfx1100", UNSAFE);

    /// It has a fast `fma`, and the roughest `half` instructions.
    const ROUGHEST: Setup = on("gfx1201", KEPT);

    /// A GPU with a fast `fma` and one without, each with subnormals kept and flushed.
    pub const MAIN: [Setup; 4] = [
        Setup {
            approximations: &[Approximation::Low, Approximation::High],
            ..Setup::ROUGHEST
        },
        Setup::FLUSHING,
        on("gfx803", KEPT),
        Setup {
            approximations: &[Approximation::Nearest],
            ..on("gfx803", FLUSHED)
        },
    ];

    /// For the long run: both GPUs under every approximation.
    pub const KEEPING: [Setup; 2] = [
        Setup {
            approximations: &APPROXIMATIONS,
            ..Setup::ROUGHEST
        },
        Setup {
            approximations: &APPROXIMATIONS,
            ..on("gfx803", KEPT)
        },
    ];

    /// With [`Setup::MAIN`], these reach every arm of every body.
    pub const OTHERS: [Setup; 10] = [
        Setup::FUSING,
        on("gfx600", KEPT),
        Setup {
            folding: Folding::Nothing,
            ..Setup::USUAL
        },
        Setup {
            folding: Folding::Everything,
            ..Setup::USUAL
        },
        Setup {
            folding: Folding::Everything,
            ..Setup::RELAXED
        },
        Setup {
            folding: Folding::Everything,
            ..on("gfx600", KEPT)
        },
        on("gfx1100", FINITE),
        Setup::UNSAFE,
        Setup::RELAXED,
        on("gfx601", RELAXED),
    ];

    /// What a body that only forwards to another, or is a few instructions long, tells apart.
    pub const FOR_OVERLOADS: [Setup; 2] = [Setup::USUAL, on("gfx601", RELAXED)];

    /// For clang's output: with and without fusion, a GPU that has no half arithmetic, and each
    /// math mode.
    pub const SHIPPED: [Setup; 5] = [
        Setup::FUSING,
        Setup::USUAL,
        on("gfx700", FLUSHED).fusing(),
        on("gfx942", FINITE).fusing(),
        on("gfx1201", RELAXED).fusing(),
    ];

    pub const fn fusing(self) -> Setup {
        Setup {
            fuses: true,
            ..self
        }
    }

    pub fn compiled_by(self, clang: &Clang) -> Setup {
        Setup {
            clang: Some(clang.version),
            ..self
        }
    }

    /// Whether clang has taken an infinite or NaN argument as poison.
    pub fn takes_only_finite_arguments(&self) -> bool {
        self.clang.is_some() && self.mode.finite_only
    }

    fn target(&self) -> Target {
        let mut target = support::target(self.gpu);
        target.finite_only = self.mode.finite_only;
        target.unsafe_math = self.mode.unsafe_math;
        target
    }

    pub fn compilation(&self, clang: &Clang) -> Compilation {
        Compilation {
            flushes: self.mode.flushes,
            fuses: self.fuses,
            ..Compilation::new(clang, self.target())
        }
    }

    /// `None` if ROCm is not installed.
    pub fn model(&self, maker: Maker) -> Option<Model> {
        let model = maker.model(&self.target())?;
        Some(
            model
                .flushing(self.mode.flushes)
                .fusing(self.fuses)
                .folding(self.folding),
        )
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let notes = [
            (self.mode.flushes, " flushing"),
            (self.fuses, " fusing"),
            (self.mode.finite_only, " finite-only"),
            (self.mode.unsafe_math, " unsafe"),
            (matches!(self.folding, Folding::Nothing), " -O0"),
            (
                matches!(self.folding, Folding::Everything),
                " constant arguments",
            ),
        ];
        if let Some(version) = self.clang {
            write!(f, "clang {version}, ")?;
        }
        f.write_str(self.gpu)?;
        for (applies, note) in notes {
            if applies {
                f.write_str(note)?;
            }
        }
        Ok(())
    }
}

pub struct Compiled {
    pub setup: Setup,
    pub program: Program,
}

/// Some subjects of one library, compiled for each of some setups.
pub struct Build {
    pub maker: Maker,
    pub programs: Vec<Compiled>,
    defined: Vec<String>,
}

impl Build {
    pub fn new(maker: Maker, setups: &[Setup], subjects: &[Subject]) -> Option<Build> {
        let names = subjects.iter().map(Subject::name);
        let defined = match maker {
            Maker::Gcnlib => names.map(String::from).collect(),
            Maker::Rocm => Setup::USUAL.model(maker)?.defined(names).unwrap(),
        };
        let compile = |&setup: &Setup| {
            let program = setup.model(maker)?.compile(&defined).unwrap();
            Some(Compiled { setup, program })
        };
        Some(Build {
            maker,
            programs: setups.iter().map(compile).collect::<Option<_>>()?,
            defined,
        })
    }

    pub fn of_programs(programs: Vec<Compiled>) -> Build {
        Build {
            maker: Maker::Gcnlib,
            programs,
            defined: Vec::new(),
        }
    }

    /// The same programs, each under every approximation.
    pub fn erring_in_every_way(mut self) -> Build {
        for compiled in &mut self.programs {
            compiled.setup.approximations = &APPROXIMATIONS;
        }
        self
    }

    /// The first program for `gpu`.
    pub fn program_for(&self, gpu: &str) -> &Program {
        let mut programs = self.programs.iter();
        &programs.find(|it| it.setup.gpu == gpu).unwrap().program
    }

    pub fn has(&self, subject: &Subject) -> bool {
        self.defined.iter().any(|name| name == subject.name())
    }
}
