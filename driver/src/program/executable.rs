//! A program that can run. Nothing is compiled for the model until a kernel's first launch, since
//! applications build many more kernels than they run.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use gcnlib::sim::kernel::{Kernel, Unit, Variable};
use gcnlib::sim::{self, Model};
use gcnlib::{Error, Space};
use parking_lot::Mutex;

use crate::exit::with_llvm;
use crate::settings::Settings;

pub struct Executable {
    pub unit: Unit,
    /// The unit with its library.
    model: OnceLock<Model>,
    /// By the kernel's symbol.
    compiled: Mutex<HashMap<String, Arc<sim::Program>>>,
}

impl Executable {
    /// The error is for the build's log.
    pub fn new(settings: &Settings, unit: Unit) -> Result<Executable, String> {
        let executable = Executable {
            unit,
            model: OnceLock::new(),
            compiled: Mutex::default(),
        };
        let undefined = executable.undefined(settings);
        match &undefined.map_err(|error| error.to_string())?[..] {
            [] => Ok(executable),
            names => Err(format!("undefined symbol: {}", names.join(", "))),
        }
    }

    /// The bytes of the variables in global memory that kernels can write.
    pub fn global_bytes(&self) -> usize {
        self.bytes(|it| it.space() == Space::Global && !it.is_constant())
    }

    /// The bytes of the local variables that `kernel` declares.
    pub fn local_bytes(&self, kernel: &str) -> usize {
        self.bytes(|it| it.space() == Space::Local && it.symbol().split('.').next() == Some(kernel))
    }

    fn bytes(&self, counts: impl Fn(&Variable) -> bool) -> usize {
        let variables = self.unit.variables().iter();
        variables.filter(|it| counts(it)).map(Variable::size).sum()
    }

    pub fn prints(&self) -> bool {
        self.unit
            .undefined()
            .iter()
            .any(|it| it == "__printf_alloc")
    }

    fn undefined(&self, settings: &Settings) -> Result<Vec<String>, Error> {
        let mut names = self.unit.undefined().to_vec();
        // These are the library's control constants.
        names.retain(|name| !name.starts_with("__oclc_"));
        if settings.library.is_some() {
            let defined = self.model(settings)?.defined(&names)?;
            names.retain(|name| !defined.contains(name));
        } else {
            let library = settings.own_library();
            names.retain(|name| !library.find(name).is_ok_and(|it| it.name() == name));
        }
        Ok(names)
    }

    fn model(&self, settings: &Settings) -> Result<&Model, Error> {
        if let Some(model) = self.model.get() {
            return Ok(model);
        }
        let unit = &self.unit;
        let model = match &settings.library {
            Some(folder) => unit.model().link_library(folder)?,
            None => {
                let library = settings.own_library();
                let bundle = library.bundle(unit.target()).for_kernel(unit.bitcode())?;
                unit.model().link(bundle.bitcode()?)
            }
        };
        Ok(self.model.get_or_init(|| model.checking(&settings.checks)))
    }

    /// The model's program that has `kernel`.
    pub fn code(&self, settings: &Settings, kernel: &Kernel) -> Result<Arc<sim::Program>, Error> {
        let mut compiled = self.compiled.lock();
        if let Some(code) = compiled.get(kernel.symbol()) {
            return Ok(code.clone());
        }
        // Each of the model's programs has its own variables, so kernels that share any need one.
        let together = match self.global_bytes() {
            0 => std::slice::from_ref(kernel),
            _ => self.unit.kernels(),
        };
        let symbols = || together.iter().map(Kernel::symbol);
        let code = Arc::new(with_llvm(|| self.model(settings)?.compile(symbols()))??);
        compiled.extend(symbols().map(|symbol| (symbol.into(), code.clone())));
        Ok(code)
    }
}
