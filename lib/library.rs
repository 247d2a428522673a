//! The library as its users see it.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::builtins::{self, WithoutTextureUnit};
use crate::catalog::{Catalog, Function, Params, Symbol, heading, overload_symbol};
use crate::emit::{Ty, Values};
use crate::error::Error;
use crate::import::{Imports, Ir, Note};
use crate::install::{self, Foreign, Layout};
use crate::link::{BitcodeFile, Bundle, Sources};
use crate::target::Target;

static BUILTINS: LazyLock<Catalog> =
    LazyLock::new(|| builtins::catalog(WithoutTextureUnit::Refuse));
static WITH_SOFTWARE_IMAGES: LazyLock<Catalog> =
    LazyLock::new(|| builtins::catalog(WithoutTextureUnit::Software));

/// The device library. Making one is cheap: code is emitted only when it is asked for.
#[derive(Clone)]
pub struct Library {
    sources: Sources,
    images: WithoutTextureUnit,
}

impl Default for Library {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Library")
            .field("symbols", &self.symbols().count())
            .field("software_images", &self.has_software_images())
            .field("linked", &self.sources.imports.defined)
            .finish()
    }
}

impl Library {
    /// The library with every builtin.
    pub fn new() -> Self {
        Self::of(WithoutTextureUnit::Refuse)
    }

    /// As [`new`](Self::new), but on the GPUs that have no texture unit, such as gfx942, images
    /// are plain memory and not a compile error. The host describes them with `gcnlib/image.h`.
    ///
    /// For every other GPU the code is the same.
    pub fn with_software_images() -> Self {
        Self::of(WithoutTextureUnit::Software)
    }

    fn of(images: WithoutTextureUnit) -> Self {
        let catalog: &Catalog = match images {
            WithoutTextureUnit::Refuse => &BUILTINS,
            WithoutTextureUnit::Software => &WITH_SOFTWARE_IMAGES,
        };
        Library {
            sources: Sources {
                catalog: Cow::Borrowed(catalog),
                imports: Imports::default(),
            },
            images,
        }
    }

    /// Whether it was made by [`with_software_images`](Self::with_software_images).
    pub fn has_software_images(&self) -> bool {
        self.images == WithoutTextureUnit::Software
    }

    /// Every function that a kernel may call, but for the new ones of [linked IR](Self::link).
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> {
        self.sources
            .catalog
            .symbols()
            .map(|symbol| -> &Symbol { symbol })
    }

    /// The function with this symbol (`_Z6mad_hiiii`) or signature (`mad_hi(int, int, int)`).
    pub fn find(&self, name: &str) -> Result<&Symbol, Error> {
        self.sources.catalog.find(name)
    }

    /// The functions whose symbol, name or signature matches a shell pattern, such as
    /// `read_image*`. It is an error if there are none.
    pub fn matching(&self, pattern: &str) -> Result<Vec<&Symbol>, Error> {
        self.sources.catalog.matching(pattern)
    }

    /// Starts one self-contained module for `target`.
    pub fn bundle(&self, target: &Target) -> Bundle<'_> {
        Bundle::new(&self.sources, *target)
    }

    /// Every file that clang may ask for, in the order in which it links them.
    pub fn files(&self) -> Result<Vec<BitcodeFile>, Error> {
        self.sources.files()
    }

    /// Writes the library and its CMake package under `prefix`, where `--rocm-path` and
    /// `find_package` find them, and gives the folder of the bitcode files.
    ///
    /// Other people's files stay. It is an error if one of them has the name of one of ours, but
    /// for `asanrtl.bc`: then ours is left out, and [`foreign_files`](Self::foreign_files) names it.
    /// What gcnlib wrote there in another [`Layout`] is removed.
    pub fn install(&self, prefix: &Path) -> Result<PathBuf, Error> {
        self.install_as(prefix, &Layout::default())
    }

    /// As [`install`](Self::install), but replaces any file that has the name of one of ours.
    pub fn force_install(&self, prefix: &Path) -> Result<PathBuf, Error> {
        self.force_install_as(prefix, &Layout::default())
    }

    /// As [`install`](Self::install), in the folders of `layout`.
    pub fn install_as(&self, prefix: &Path, layout: &Layout) -> Result<PathBuf, Error> {
        self.install_with(prefix, layout, Foreign::Refuse)
    }

    /// As [`force_install`](Self::force_install), in the folders of `layout`.
    pub fn force_install_as(&self, prefix: &Path, layout: &Layout) -> Result<PathBuf, Error> {
        self.install_with(prefix, layout, Foreign::Replace)
    }

    fn install_with(
        &self,
        prefix: &Path,
        layout: &Layout,
        foreign: Foreign,
    ) -> Result<PathBuf, Error> {
        let bitcode = self
            .files()?
            .into_iter()
            .map(|file| (file.name, file.bytes))
            .collect();
        install::write_prefix(prefix, layout, bitcode, self.has_software_images(), foreign)
    }

    /// The names of the bitcode files in `folder` that gcnlib did not write, or that have changed
    /// since.
    pub fn foreign_files(folder: &Path) -> Result<Vec<String>, Error> {
        install::foreign_files(folder)
    }

    /// Adds the functions of `files`, which may call the library and each other. One that has the
    /// name of a builtin replaces it. After an error the library is as it was.
    pub fn link(&mut self, files: impl IntoIterator<Item = Ir>) -> Result<Vec<Note>, Error> {
        let (imports, notes) = self.sources.imports.with(&self.sources.catalog, files)?;
        self.sources.imports = imports;
        Ok(notes)
    }

    /// Adds a function with a C name, in the family `user`. `body` runs whenever the function's
    /// code is needed.
    ///
    /// It is an error if the name is taken. A body that mixes up its types panics when it runs. So
    /// does one that calls a function which was added to another `Library`.
    ///
    /// The function's name and types, some 200 bytes, are never freed: that lets a [`Function`] be
    /// `Copy`.
    pub fn define<P: Params, R: Values>(
        &mut self,
        name: &str,
        params: P,
        result: Ty,
        body: impl Fn(P::Args) -> R + Send + Sync + 'static,
    ) -> Result<Function, Error> {
        self.check_new(name, name)?;
        Ok(self.sources.catalog.to_mut().for_user().define(
            &heading(name, [], ""),
            params,
            result,
            body,
        ))
    }

    /// As [`define`](Self::define), for one overload of an OpenCL C function. Its symbol is mangled
    /// as clang does it.
    pub fn overload<P: Params + Clone, R: Values>(
        &mut self,
        name: &str,
        params: P,
        result: Ty,
        body: impl Fn(P::Args) -> R + Send + Sync + 'static,
    ) -> Result<Function, Error> {
        self.check_new(name, &overload_symbol(name, &params.clone().into()))?;
        Ok(self.sources.catalog.to_mut().for_user().overload(
            &heading(name, [], ""),
            params,
            result,
            body,
        ))
    }

    /// The handle through which a body calls the function with this symbol or signature.
    pub fn function(&self, name: &str) -> Result<Function, Error> {
        self.sources.catalog.find(name).map(Function)
    }

    fn check_new(&self, name: &str, symbol: &str) -> Result<(), Error> {
        let refusal = |cause| {
            Err(Error::Unsupported(format!(
                "cannot define '{symbol}': {cause}"
            )))
        };
        let is_identifier = name.starts_with(|first: char| !first.is_ascii_digit())
            && name
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if !is_identifier {
            return refusal("it is not a C identifier");
        }
        if name.starts_with("__gcnlib_") || name.starts_with("__oclc_") {
            return refusal("its prefix is the library's own");
        }
        if self.sources.defines(symbol) {
            return refusal("it is already defined");
        }
        Ok(())
    }
}
