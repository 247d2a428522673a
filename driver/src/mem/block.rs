//! A box of bytes in linear memory. Every transfer is from one to another of the same extent.

use std::ops::Range;

use opencl_sys::CL_INVALID_VALUE;

use crate::error::{Result, require};

/// The bytes from one row to the next, and from one slice to the next. A call gives 0 for no gaps.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Pitches {
    pub row: usize,
    pub slice: usize,
}

/// Its rows rise through memory and do not overlap, and no offset in it overflows.
#[derive(Clone, Copy)]
pub struct Block {
    start: usize,
    end: usize,
    /// The bytes of a row, the rows of a slice, and the slices.
    extent: [usize; 3],
    pitches: Pitches,
}

impl Block {
    pub fn line(offset: usize, bytes: usize) -> Result<Block> {
        Ok(Block {
            start: offset,
            end: offset.checked_add(bytes).ok_or(CL_INVALID_VALUE)?,
            extent: [bytes, 1, 1],
            pitches: Pitches::default(),
        })
    }

    /// `origin` and `extent` count bytes, rows and slices.
    pub fn new(origin: [usize; 3], extent: [usize; 3], given: Pitches) -> Result<Block> {
        require(!extent.contains(&0), CL_INVALID_VALUE)?;
        let pitch = |given: usize, least: usize| match given {
            0 => Some(least),
            _ => (given >= least).then_some(given),
        };
        let block = || {
            let row = pitch(given.row, extent[0])?;
            let slice = pitch(given.slice, extent[1].checked_mul(row)?)?;
            let offset = |[x, y, z]: [usize; 3]| {
                x.checked_add(y.checked_mul(row)?)?
                    .checked_add(z.checked_mul(slice)?)
            };
            let start = offset(origin)?;
            let span = offset([extent[0], extent[1] - 1, extent[2] - 1])?;
            Some(Block {
                start,
                end: start.checked_add(span)?,
                extent,
                pitches: Pitches { row, slice },
            })
        };
        block().ok_or(CL_INVALID_VALUE)
    }

    /// A block of the same extent at `offset`.
    pub fn like(&self, offset: usize, pitches: Pitches) -> Result<Block> {
        Block::new([offset, 0, 0], self.extent, pitches)
    }

    /// From its first byte to its last, with the gaps.
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    pub fn pitches(&self) -> Pitches {
        self.pitches
    }

    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let Block { start, pitches, .. } = *self;
        let [bytes, rows, slices] = self.extent;
        let slices = (0..slices).map(move |z| start + z * pitches.slice);
        let rows = slices.flat_map(move |slice| (0..rows).map(move |y| slice + y * pitches.row));
        rows.map(move |row| row..row + bytes)
    }
}
