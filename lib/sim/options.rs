//! How the kernel would have been compiled.

use std::path::PathBuf;

use super::Check;
use crate::target::Target;

/// Which values the kernel's optimiser would know, and so what `llvm.is.constant` answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Folding {
    /// None, as at -O0.
    Nothing,
    /// The control constants, as from -O1 on.
    #[default]
    Controls,
    /// Arguments too, as in a call with constants.
    Everything,
}

/// What a model has been told, apart from its files.
#[derive(Clone, Debug)]
pub(super) struct Options {
    pub target: Target,
    /// Whether `float` subnormals are flushed to zero.
    pub flushes: bool,
    /// Whether a sum absorbs a product.
    pub fuses: bool,
    pub folding: Folding,
    pub checks: Vec<Check>,
    /// The file to which programs append the marks that they passed.
    pub coverage: Option<PathBuf>,
}
