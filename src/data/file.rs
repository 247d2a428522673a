//! The files that arguments name.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use super::array::Array;
use super::{npy, picture};
use crate::input::has_extension;

pub enum Content {
    Array(Array),
    Picture(Array),
}

/// Whether `text` is meant as the name of a file, though there may be none.
pub fn is_file(text: &str) -> bool {
    let path = Path::new(text);
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let is_word = extension.len() > 2 && extension.chars().all(|it| it.is_ascii_alphabetic());
    is_word || text.contains('/')
}

/// Tells the format by the first bytes, since a pipe has no extension.
pub fn read(path: &Path) -> Result<Content, String> {
    let mut file = BufReader::new(File::open(path).map_err(|error| error.to_string())?);
    let start = file.fill_buf().map_err(|error| error.to_string())?;
    if start.starts_with(npy::MAGIC) {
        npy::read(file).map(Content::Array)
    } else if start.starts_with(picture::MAGIC) {
        picture::read(file).map(Content::Picture)
    } else if start.is_empty() {
        Err("the file is empty".into())
    } else if has_extension(path, "npz") || start.starts_with(b"PK") {
        Err("it is an archive; write each array to its own file with numpy.save".into())
    } else {
        Err("it is neither a .npy array nor a PNG picture".into())
    }
}

/// The shape of `64x32`, which is (32, 64): the width is written first, and is an array's last axis.
pub fn extents(text: &str) -> Result<Vec<u64>, String> {
    let extent = |part: &str| match part.parse() {
        Ok(extent) => Ok(extent),
        Err(_) if !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit()) => Ok(u64::MAX),
        Err(_) => Err(format!("'{text}' is no size, such as 100 or 64x32")),
    };
    text.rsplit(['x', 'X']).map(extent).collect()
}

/// `--global` has commas, so `zeros:2,3` is an easy slip.
pub fn refuse_commas_in_size(text: &str) -> Result<(), String> {
    let rest = text.strip_prefix("zeros:").unwrap_or_default();
    let parts = rest.split(':').next().unwrap_or_default().split(',');
    let sizes = Vec::from_iter(parts.take_while(|part| extents(part).is_ok()));
    match sizes.len() {
        ..=1 => Ok(()),
        _ => Err(format!(
            "a size has no commas; write zeros:{}",
            sizes.join("x")
        )),
    }
}
