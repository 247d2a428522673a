//! One exported function.

use std::cell::RefCell;
use std::fmt;

use super::File;
use crate::emit::*;

/// Which file defines a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Home {
    Opencl,
    Ocml,
    Ockl,
    /// Each GPU's own file, where [`gpu_has`] is answered by the generator.
    EachGpu,
}

impl Home {
    pub fn of(file: File) -> Option<Home> {
        match file {
            File::Opencl => Some(Home::Opencl),
            File::Ocml => Some(Home::Ocml),
            File::Ockl => Some(Home::Ockl),
            File::Isa(_) => Some(Home::EachGpu),
            File::Hip | File::Switch(..) | File::Abi(_) => None,
        }
    }
}

/// A function of the library: its names, its type and its documentation. It prints as a C declaration.
pub struct Symbol {
    pub(crate) prototype: Prototype,
    pub(crate) source_name: Box<str>,
    pub(crate) home: Home,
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

    /// The type of the result.
    pub fn result(&self) -> Ty {
        self.prototype.result
    }

    /// The name and parameters as a programmer writes them: `mad_hi(int, int, int)`.
    pub fn signature(&self) -> String {
        format!("{}({})", self.source_name, self.params().iter().map(Ty::to_string).collect::<Vec<_>>().join(", "))
    }

    /// The file that defines it: `opencl.bc`.
    pub fn file(&self) -> &str {
        match self.home {
            Home::Opencl => "opencl.bc",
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

thread_local! {
    static CALLED: RefCell<Vec<&'static Symbol>> = RefCell::default();
}

impl Function {
    /// Emits a call. If the function gives nothing, the result has type `void`.
    #[track_caller]
    pub fn call(self, args: impl AsRef<[Val]>) -> Val {
        CALLED.with_borrow_mut(|called| called.push(self.0));
        self.0.prototype.call(args.as_ref())
    }
}

/// The functions that this thread has emitted calls to since it last asked.
pub(super) fn take_called() -> Vec<&'static Symbol> {
    CALLED.take()
}
