//! The arguments of one call, by name, and what `--save` and `--print` want of them.

use std::path::Path;

use super::output::Output;
use super::placed::Placed;
use crate::args::Save;

/// A parameter that has been given its argument.
pub struct Bound {
    pub name: Option<String>,
    /// The file that was read for it, if it is one.
    pub source: String,
    /// The buffer or the texels.
    pub placed: Option<Placed>,
}

/// The position from 0 and the array of the parameter that `name` names, or numbers from 1.
pub fn find<'a>(all: &'a [Bound], name: &str) -> Result<(usize, &'a Placed), String> {
    let is_meant = |&(index, bound): &(usize, &Bound)| {
        bound.name.as_deref() == Some(name) || name.parse() == Ok(index + 1)
    };
    let found = all.iter().enumerate().find(is_meant);
    if let Some((index, Some(placed))) = found.map(|(index, it)| (index, &it.placed)) {
        return Ok((index, placed));
    }
    let arrays = (1..).zip(all).filter(|(_, bound)| bound.placed.is_some());
    let arrays: Vec<_> = arrays
        .map(|(position, bound)| match &bound.name {
            Some(name) => format!("{name} ({position})"),
            None => position.to_string(),
        })
        .collect();
    Err(match &arrays[..] {
        [] => format!("'{name}' is no buffer or image, and there is none"),
        _ => format!(
            "'{name}' is no buffer or image; those are {}",
            arrays.join(", ")
        ),
    })
}

/// Checks that each file can be written, and that none would be lost.
pub fn outputs<'a>(all: &'a [Bound], saves: &'a [Save]) -> Result<Vec<Output<'a>>, String> {
    let mut outputs: Vec<Output> = Vec::new();
    for Save { name, path } in saves {
        let (index, placed) = find(all, name)?;
        let output = Output::new(placed, path)?;
        if outputs.iter().any(|earlier| earlier.is(path)) {
            return Err(format!("{} would be written twice", path.display()));
        }
        // An array may be updated in place.
        let is_read = |bound: &Bound| output.is(Path::new(&bound.source));
        if let Some(other) = all
            .iter()
            .position(is_read)
            .filter(|_| !is_read(&all[index]))
        {
            return Err(format!(
                "{} is the input of argument {}; save {name} elsewhere",
                path.display(),
                other + 1
            ));
        }
        outputs.push(output);
    }
    Ok(outputs)
}
