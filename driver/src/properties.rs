//! The lists of names and values with which objects are made.

use crate::answer::{Answer, list};
use crate::error::{Code, Result, require};

/// The words as the application gave them, with the 0 that ends them. A null list has none.
#[derive(Default)]
pub struct Properties(pub Vec<u64>);

impl Properties {
    /// The value of each of `names`. Another name, or one that comes twice, is the error `invalid`.
    pub fn values<const N: usize>(
        &self,
        names: [u64; N],
        invalid: Code,
    ) -> Result<[Option<u64>; N]> {
        let mut values = [None; N];
        for &[name, value] in self.0.as_chunks().0 {
            let index = names.iter().position(|&it| it == name).ok_or(invalid)?;
            require(values[index].replace(value).is_none(), invalid)?;
        }
        Ok(values)
    }

    pub fn answer(&self) -> Answer {
        list(&self.0)
    }
}
