//! Names, signatures and documentation of everything that the library defines.

mod file;

pub(crate) use file::File;
