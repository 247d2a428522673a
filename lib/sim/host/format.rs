//! Formats a message of HIP's `printf`.

use std::ffi::{CStr, CString};

use crate::sim::kernel::conversion::{self, Arguments, Mistake, TOO_FEW};

/// The words of a message that are still to be read.
struct Words<'a>(&'a [u64]);

impl Arguments for Words<'_> {
    fn bytes(&mut self) -> Result<&[u8], Mistake> {
        Ok(bytemuck::bytes_of(self.0.split_off_first().ok_or(TOO_FEW)?))
    }

    fn string(&mut self) -> Result<CString, Mistake> {
        let text = CStr::from_bytes_until_nul(bytemuck::cast_slice(self.0))
            .or(Err("a printf string has no end"))?;
        self.0 = &self.0[text.count_bytes() / 8 + 1..];
        Ok(text.into())
    }
}

/// The text of a format that is followed by its arguments.
pub(super) fn format(message: &[u64]) -> Result<Vec<u8>, String> {
    let mut words = Words(message);
    let mut text = Vec::new();
    conversion::format(words.string()?.as_bytes(), &mut words, &mut text)?;
    Ok(text)
}
