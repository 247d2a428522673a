//! Builtins of the user's own, written in the typed layer.

use super::Library;
use crate::catalog::{Function, Params, overload_symbol};
use crate::emit::{Ty, Values};
use crate::error::Error;

impl Library {
    /// Adds a function with a C name, in the family `user`. `body` runs whenever the function's code is needed.
    ///
    /// It is an error if the name is taken. A body that mixes up its types panics when it runs.
    pub fn define<P: Params, R: Values>(
        &mut self,
        name: &str,
        params: P,
        result: Ty,
        body: impl Fn(P::Args) -> R + Send + Sync + 'static,
    ) -> Result<Function, Error> {
        self.check_new(name, name)?;
        Ok(self.catalog.to_mut().for_user().define(name, params, result, body))
    }

    /// As [`define`](Self::define), for one overload of an OpenCL C function. Its symbol is mangled as clang does it.
    pub fn overload<P: Params + Clone, R: Values>(
        &mut self,
        name: &str,
        params: P,
        result: Ty,
        body: impl Fn(P::Args) -> R + Send + Sync + 'static,
    ) -> Result<Function, Error> {
        self.check_new(name, &overload_symbol(name, &params.clone().into()))?;
        Ok(self.catalog.to_mut().for_user().overload(name, params, result, body))
    }

    /// The handle through which a body calls the function with this symbol or signature.
    pub fn function(&self, name: &str) -> Result<Function, Error> {
        self.catalog.find(name).map(Function)
    }

    fn check_new(&self, name: &str, symbol: &str) -> Result<(), Error> {
        let is_identifier = name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let cause = match () {
            () if !is_identifier => "it is not a C identifier",
            () if name.starts_with("__gcnlib_") || name.starts_with("__oclc_") => "its prefix is the library's own",
            () if self.defines(symbol) => "it is already defined",
            () => return Ok(()),
        };
        Err(Error::Unsupported(format!("cannot define '{symbol}': {cause}")))
    }
}
