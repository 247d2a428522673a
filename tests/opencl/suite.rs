//! Puts each function of a family through one check, in our library and in ROCm's.
//!
//! The model calls a function by its symbol and nothing optimises the call, so the library's own
//! body is what runs, unless a check asks for what clang makes of it.

use std::sync::LazyLock;

use gcnlib::emit::Space;
use gcnlib::sim::{Model, Program};
use gcnlib::{CodeObject, Library, Symbol, Target};

use crate::outcome::{Failure, Failures, Outcome};
use crate::support::faults::Fault;
use crate::support::findings::Findings;
use crate::support::shipped::{Caller, Compilation};
use crate::support::{model, target};

pub type Check = fn(&Program, &Symbol) -> Outcome;

pub fn default_target() -> Target {
    target("gfx1100")
}

/// It has the other wave size and the other layout of implicit arguments.
pub fn old_target() -> Target {
    let mut target = target("gfx900");
    target.code_object = CodeObject::V4;
    target
}

/// The memory that a pointer of this address space can point into.
pub fn spaces_behind(pointer: Space) -> Vec<Space> {
    if pointer == Space::Generic {
        vec![Space::Global, Space::Local, Space::Private]
    } else {
        vec![pointer]
    }
}

pub struct Suite {
    symbols: Vec<&'static Symbol>,
    check: Check,
}

impl Suite {
    pub fn new(family: &str, check: Check) -> Suite {
        static LIBRARY: LazyLock<Library> = LazyLock::new(Library::new);
        Suite {
            symbols: LIBRARY
                .symbols()
                .filter(|symbol| symbol.family() == family)
                .collect(),
            check,
        }
    }

    /// The functions whose signatures begin with one of `prefixes`.
    pub fn only(&self, prefixes: &[&str]) -> Suite {
        self.such(|symbol| {
            prefixes
                .iter()
                .any(|prefix| symbol.signature().starts_with(prefix))
        })
    }

    pub fn such(&self, wanted: impl Fn(&Symbol) -> bool) -> Suite {
        Suite {
            symbols: self
                .symbols
                .iter()
                .copied()
                .filter(|it| wanted(it))
                .collect(),
            check: self.check,
        }
    }

    pub fn symbols(&self) -> &[&'static Symbol] {
        &self.symbols
    }

    /// Checks those of the functions that `names` lists. `faults` name functions by signature.
    #[track_caller]
    fn run(&self, model: &Model, names: &[String], faults: &'static [Fault<Failure>]) {
        let program = model.compile(names).unwrap();
        let mut findings = Findings::excusing(faults);
        for symbol in &self.symbols {
            if !names.iter().any(|name| name == symbol.name()) {
                continue;
            }
            match (self.check)(&program, symbol) {
                Ok(()) => findings.pass(),
                Err(Failures(failures)) => {
                    for failure in failures {
                        findings.fail(&symbol.signature(), &failure, || format!("{failure:?}"));
                    }
                }
            }
        }
        findings.assert_clean();
    }

    fn names(&self) -> Vec<String> {
        self.symbols
            .iter()
            .map(|symbol| symbol.name().into())
            .collect()
    }

    #[track_caller]
    pub fn passes_on(&self, model: Model) {
        self.run(&model, &self.names(), &[]);
    }

    #[track_caller]
    pub fn passes(&self) {
        self.passes_on(model::ours(&default_target()))
    }

    /// Checks what clang makes of a call of each function.
    #[track_caller]
    pub fn passes_as(&self, compilation: &Compilation) {
        let callers = Vec::from_iter(self.symbols.iter().map(|symbol| Caller::of(symbol)));
        self.passes_on(compilation.model(&callers));
    }

    /// ROCm must pass too, but for its `faults`.
    #[track_caller]
    pub fn rocm_passes_but_for(&self, faults: &'static [Fault<Failure>]) {
        if let Some(rocm) = model::rocm(&default_target()) {
            self.run(&rocm, &rocm.defined(self.names()).unwrap(), faults);
        }
    }
}
