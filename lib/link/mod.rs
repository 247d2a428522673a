//! From the catalog to finished bitcode.

mod bundle;
mod layout;
mod output;
mod unit;

use std::borrow::Cow;
use std::sync::LazyLock;

pub use bundle::Bundle;
pub use layout::BitcodeFile;

use crate::catalog::{Catalog, Symbol};
use crate::error::Error;
use crate::target::Target;

static BUILTINS: LazyLock<Catalog> = LazyLock::new(crate::builtins::catalog);

/// The device library. Making one is cheap: code is emitted only when it is asked for.
#[derive(Clone)]
pub struct Library {
    catalog: Cow<'static, Catalog>,
}

impl Default for Library {
    fn default() -> Self {
        Self::new()
    }
}

impl Library {
    /// The library with every builtin.
    pub fn new() -> Self {
        Library { catalog: Cow::Borrowed(&BUILTINS) }
    }

    /// Every function that a kernel may call.
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> {
        self.catalog.symbols().map(|symbol| -> &Symbol { symbol })
    }

    /// The function with this symbol (`_Z6mad_hiiii`) or signature (`mad_hi(int, int, int)`).
    pub fn find(&self, name: &str) -> Result<&Symbol, Error> {
        self.catalog.find(name)
    }

    /// The functions whose symbol, name or signature matches a shell pattern, such as `read_image*`.
    /// It is an error if there are none.
    pub fn matching(&self, pattern: &str) -> Result<Vec<&Symbol>, Error> {
        self.catalog.matching(pattern)
    }

    /// Starts one self-contained module for `target`.
    pub fn bundle(&self, target: &Target) -> Bundle<'_> {
        Bundle::new(self, *target)
    }
}
