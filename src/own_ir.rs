//! The library with the IR of `--ir` linked in.

use std::path::PathBuf;
use std::slice;

use gcnlib::{Error, Library};

use crate::args::{Images, OwnIr};
use crate::failure::Failure;
use crate::input;
use crate::report::note;

pub fn library_with(own: &OwnIr, images: &Images, outputs: &[PathBuf]) -> Result<Library, Failure> {
    let mut library = images.library();
    let paths = inputs(&own.folders, outputs)?;
    if !paths.is_empty() {
        let files = paths
            .iter()
            .map(|path| input::read(path))
            .collect::<Result<Vec<_>, _>>()?;
        for remark in library.link(files)? {
            note(remark);
        }
    }
    for folder in &own.folders {
        // On its own, since a file that two folders share was found only in the first.
        if inputs(slice::from_ref(folder), outputs)?.is_empty() {
            note(format_args!(
                "{}: there is no .ll or .bc file here",
                folder.display()
            ));
        }
    }
    Ok(library)
}

fn inputs(folders: &[PathBuf], outputs: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut paths = input::find(folders, outputs)?;
    for output in outputs {
        input::spare(&mut paths, output)?;
    }
    Ok(paths)
}
