//! One exported function.

use std::fmt;

use crate::emit::{Prototype, Ty, Val};
use crate::target::File;

/// Which file defines a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Home {
    Opencl,
    /// Linked only into sanitized kernels, so no other file may call it.
    Asanrtl,
    Ocml,
    Ockl,
    /// Each GPU's own file, where `gpu_has` is answered by the generator.
    EachGpu,
}

impl Home {
    pub fn of(file: File) -> Option<Home> {
        match file {
            File::Opencl => Some(Home::Opencl),
            File::Asanrtl => Some(Home::Asanrtl),
            File::Ocml => Some(Home::Ocml),
            File::Ockl => Some(Home::Ockl),
            File::Isa(_) => Some(Home::EachGpu),
            File::Hip | File::Switch(..) | File::Abi(_) => None,
        }
    }
}

/// Who defined a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Builtin,
    User,
}

/// A function of the library: its names, its type and its documentation. It prints as a C
/// declaration.
pub struct Symbol {
    pub(crate) prototype: Prototype,
    pub(crate) source_name: Box<str>,
    pub(crate) param_names: Vec<&'static str>,
    pub(crate) home: Home,
    pub(crate) origin: Origin,
    pub(crate) family: &'static str,
    pub(crate) doc: &'static str,
}

impl Symbol {
    /// The name that the linker sees: `_Z6mad_hiiii`.
    pub fn name(&self) -> &str {
        &self.prototype.symbol
    }

    /// The name that a programmer writes: `mad_hi`.
    pub fn source_name(&self) -> &str {
        &self.source_name
    }

    /// The types of the parameters.
    pub fn params(&self) -> &[Ty] {
        &self.prototype.params
    }

    /// The names of the parameters, which [`doc`](Self::doc) refers to. A function that a user
    /// added has none.
    pub fn param_names(&self) -> &[&str] {
        &self.param_names
    }

    /// The type of the result.
    pub fn result(&self) -> Ty {
        self.prototype.result
    }

    /// The name and parameters as a programmer writes them: `mad_hi(int, int, int)`.
    pub fn signature(&self) -> String {
        format!(
            "{}({})",
            self.source_name,
            self.params()
                .iter()
                .map(Ty::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        )
    }

    /// The result, the name and the named parameters: `int mad_hi(int a, int b, int c)`.
    pub fn declaration(&self) -> String {
        let declare = |ty: Ty, name: &str| match ty.pointee() {
            Some(_) => format!("{ty}{name}"),
            None => format!("{ty} {name}"),
        };
        let param = |(index, &ty): (usize, &Ty)| match self.param_names.get(index) {
            Some(name) => declare(ty, name),
            None => ty.to_string(),
        };
        let params: Vec<_> = self.params().iter().enumerate().map(param).collect();
        format!(
            "{}({})",
            declare(self.result(), &self.source_name),
            params.join(", ")
        )
    }

    /// The file that defines it: `opencl.bc`.
    pub fn file(&self) -> &str {
        match self.home {
            Home::Opencl => "opencl.bc",
            Home::Asanrtl => "asanrtl.bc",
            Home::Ocml => "ocml.bc",
            Home::Ockl => "ockl.bc",
            Home::EachGpu => "oclc_isa_version_*.bc",
        }
    }

    /// The family that it belongs to: `integer`.
    pub fn family(&self) -> &str {
        self.family
    }

    /// What it computes, in a line.
    pub fn doc(&self) -> &str {
        self.doc
    }

    /// Whether only the library's own files call it. Such a name is no promise.
    pub(crate) fn is_internal(&self) -> bool {
        self.name().starts_with("__gcnlib_")
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.result(), self.signature())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The handle through which one builtin calls another.
#[derive(Clone, Copy, Debug)]
pub struct Function(pub(crate) &'static Symbol);

impl Function {
    /// Emits a call. If the function gives nothing, the result has type `void`.
    #[track_caller]
    pub fn call(self, args: impl AsRef<[Val]>) -> Val {
        self.0.prototype.call(args.as_ref())
    }
}
