//! The buffer, and reading its records.

use std::ffi::CString;

use bstr::ByteSlice;

use super::{OWN_RECORD, WORD};
use crate::error::Error;
use crate::sim::Memory;
use crate::sim::kernel::Unit;
use crate::sim::kernel::conversion::{self, Arguments, Mistake, TOO_FEW};
use crate::target::Space;

/// The bytes used and the capacity come before the records.
const HEADER: u64 = 2 * WORD as u64;

const CUT_SHORT: Mistake = "a printf record is cut short";

/// The buffer to which OpenCL's `printf` writes. Give its [`address`](Self::address) to a launch as
/// [`Service::Printf`](crate::sim::Service::Printf).
#[derive(Clone, Copy, Debug)]
pub struct PrintfBuffer {
    address: u64,
}

impl PrintfBuffer {
    /// Makes one with room for `capacity` bytes of records. When it is full, `printf` gives -1.
    pub fn new(memory: &mut Memory, capacity: u32) -> Result<PrintfBuffer, Error> {
        let bytes = HEADER as usize + capacity as usize;
        let address = memory.allocate_zeroed(Space::Global, bytes)?;
        memory.write(address, &[0, capacity])?;
        Ok(PrintfBuffer { address })
    }

    /// Its address in the memory that it was made in.
    pub fn address(&self) -> u64 {
        self.address
    }

    /// The bytes of records that it holds.
    pub fn used(&self, memory: &Memory) -> Result<u32, Error> {
        Ok(memory.read(self.address, 1)?[0])
    }

    /// Appends to `text` what a kernel of `unit` has printed, and empties the buffer. Call it after
    /// each launch, also one that failed, and before another program runs in `memory`.
    ///
    /// A format that does not fit its arguments is an error, and ends the text.
    pub fn drain(&self, memory: &mut Memory, unit: &Unit, text: &mut Vec<u8>) -> Result<(), Error> {
        let used = self.used(memory)? as usize;
        let records: Vec<u8> = memory.read(self.address + HEADER, used)?;
        memory.write(self.address, &[0u32])?;
        memory.bytes_mut(self.address + HEADER, used)?.fill(0);
        let mut records = Records(&records);
        while !records.0.is_empty() {
            let printed = records.print_next(memory, unit, text);
            printed.map_err(Error::Model)?;
        }
        Ok(())
    }
}

/// The bytes that are still to be read.
struct Records<'a>(&'a [u8]);

impl<'a> Records<'a> {
    fn value(&mut self, size: usize) -> Result<&'a [u8], Mistake> {
        let words = self.0.split_off(..size.next_multiple_of(WORD));
        Ok(&words.ok_or(CUT_SHORT)?[..size])
    }

    fn word(&mut self) -> Result<u32, Mistake> {
        Ok(bytemuck::pod_read_unaligned(self.value(WORD)?))
    }

    fn print_next(
        &mut self,
        memory: &Memory,
        unit: &Unit,
        text: &mut Vec<u8>,
    ) -> Result<(), String> {
        match self.word()? {
            // A fault can end a launch between the grant of a record and its writing.
            0 => Ok(()),
            OWN_RECORD => {
                let values = (0..self.word()?).map(|_| {
                    let size = self.word()?;
                    self.value(size as usize)
                });
                let mut values = Values {
                    values: values.collect::<Result<Vec<_>, _>>()?.into_iter(),
                    strings_in: Some(memory),
                };
                conversion::format(values.string()?.as_bytes(), &mut values, text)
            }
            number => {
                let format = unit.formats.iter().find(|format| format.number == number);
                let format = format.ok_or("a printf record has no format")?;
                let values = format.sizes.iter().map(|&size| self.value(size));
                let mut values = Values {
                    values: values.collect::<Result<Vec<_>, _>>()?.into_iter(),
                    strings_in: None,
                };
                conversion::format(&format.text, &mut values, text)
            }
        }
    }
}

/// The arguments of one record.
struct Values<'a> {
    values: std::vec::IntoIter<&'a [u8]>,
    /// The memory that strings point into, unless they stand in the record.
    strings_in: Option<&'a Memory>,
}

impl Arguments for Values<'_> {
    fn bytes(&mut self) -> Result<&[u8], Mistake> {
        self.values.next().ok_or(TOO_FEW)
    }

    fn string(&mut self) -> Result<CString, Mistake> {
        const NO_STRING: Mistake = "a printf argument for %s is not a string";
        let value = self.values.next().ok_or(TOO_FEW)?;
        let mut text = Vec::new();
        if let Some(memory) = self.strings_in {
            let start: u64 = bytemuck::try_pod_read_unaligned(value).or(Err(NO_STRING))?;
            loop {
                let next = memory.read::<u8>(start + text.len() as u64, 1);
                match next.or(Err(NO_STRING))?[0] {
                    0 => break,
                    byte => text.push(byte),
                }
            }
        } else {
            text.extend(&value[..value.find_byte(0).unwrap_or(value.len())]);
        }
        Ok(CString::new(text).expect("it ends before the first NUL"))
    }
}
