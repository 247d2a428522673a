//! How a model sees its operands and gives its result.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use bytemuck::Pod;

use super::Operation;
use crate::llvm::edit::Scalar;
use crate::sim::Fault;
use crate::sim::device::Hardware;
use crate::target::Target;

/// A place in the code that calls a model. The result and then the operands lie packed in a frame.
pub(in crate::sim) struct Site {
    name: String,
    pub operation: Operation,
    result: (usize, Scalar),
    operands: Vec<(Range<usize>, Scalar)>,
    frame_size: usize,
}

impl Site {
    pub fn new(
        name: &str,
        operation: Operation,
        result: (usize, Scalar),
        operands: impl Iterator<Item = (usize, Scalar)>,
    ) -> Site {
        let mut frame_size = result.0;
        let place = |(size, scalar)| {
            frame_size += size;
            (frame_size - size..frame_size, scalar)
        };
        let operands = operands.map(place).collect();
        Site {
            name: name.into(),
            operation,
            result,
            operands,
            frame_size,
        }
    }

    pub fn offset(&self, operand: usize) -> usize {
        self.operands[operand].0.start
    }

    pub fn frame_size(&self) -> usize {
        self.frame_size
    }

    /// Runs the site's `model`, and names the operation in a fault.
    #[inline]
    pub fn attempt<R>(&self, model: impl FnOnce() -> Result<R, Fault>) -> Result<R, Fault> {
        let fault = match catch_unwind(AssertUnwindSafe(model)) {
            Ok(Ok(result)) => return Ok(result),
            Ok(Err(fault)) => fault,
            Err(panic) if panic.is::<UnknownShape>() => {
                Fault::no_model("operands of these types have no model")
            }
            Err(panic) => resume_unwind(panic),
        };
        Err(match self.name.as_str() {
            "" => fault,
            name => fault.in_operation(name),
        })
    }
}

/// An intrinsic is overloaded for more types than its model knows. This ends such a model from
/// wherever it finds that out, and spares each formula a `Result` for every operand.
struct UnknownShape;

#[cold]
pub(super) fn unknown_shape() -> ! {
    resume_unwind(Box::new(UnknownShape))
}

/// One lane's operands and result.
pub(in crate::sim) struct Operands<'a> {
    site: &'a Site,
    frame: &'a mut [u8],
}

impl<'a> Operands<'a> {
    pub fn new(site: &'a Site, frame: &'a mut [u8]) -> Self {
        Operands { site, frame }
    }

    pub fn count(&self) -> usize {
        self.site.operands.len()
    }

    #[inline]
    pub fn bytes(&self, operand: usize) -> &[u8] {
        &self.frame[self.site.operands[operand].0.clone()]
    }

    /// The bytes of all operands.
    #[inline(always)]
    pub fn packed(&self) -> &[u8] {
        &self.frame[self.site.result.0..]
    }

    /// The type of an operand's lanes.
    pub fn scalar(&self, operand: usize) -> Scalar {
        self.site.operands[operand].1
    }

    #[inline(always)]
    pub fn get<T: Pod>(&self, operand: usize) -> T {
        bytemuck::try_pod_read_unaligned(self.bytes(operand)).unwrap_or_else(|_| unknown_shape())
    }

    /// An integer operand of any width, extended by zeros.
    pub fn unsigned(&self, operand: usize) -> u64 {
        self.bytes(operand)
            .iter()
            .rev()
            .fold(0, |value, &byte| value << 8 | u64::from(byte))
    }

    pub fn result(&mut self) -> &mut [u8] {
        &mut self.frame[..self.site.result.0]
    }

    pub fn set<T: Pod>(&mut self, value: T) -> Result<(), Fault> {
        if self.result().len() != size_of::<T>() {
            unknown_shape();
        }
        self.set_from(bytemuck::bytes_of(&value))
    }

    /// Gives an integer result of any width.
    pub fn set_unsigned(&mut self, value: u64) -> Result<(), Fault> {
        self.set_from(&value.to_le_bytes())
    }

    /// Gives as much of `bytes` as the result's type holds.
    #[inline]
    pub fn set_from(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let result = self.result();
        result.copy_from_slice(bytes.get(..result.len()).unwrap_or_else(|| unknown_shape()));
        Ok(())
    }
}

/// The lanes of a wave, at an operation between them.
pub(in crate::sim) struct Wave<'a> {
    pub target: Target,
    pub size: u32,
    pub hardware: &'a mut Hardware,
    lanes: Vec<Option<Operands<'a>>>,
}

impl<'a> Wave<'a> {
    pub fn new(
        target: Target,
        lanes: Vec<Option<Operands<'a>>>,
        hardware: &'a mut Hardware,
    ) -> Self {
        Wave {
            target,
            size: target.wave.lanes(),
            hardware,
            lanes,
        }
    }

    /// The lanes of the execution mask, in order. There is at least one.
    pub fn active(&self) -> Vec<u32> {
        (0..)
            .zip(&self.lanes)
            .filter(|(_, operands)| operands.is_some())
            .map(|(lane, _)| lane)
            .collect()
    }

    pub fn is_active(&self, lane: u32) -> bool {
        self.lanes.get(lane as usize).is_some_and(Option::is_some)
    }

    /// A lane's operands, if it is active.
    pub fn operands(&mut self, lane: u32) -> Option<&mut Operands<'a>> {
        self.lanes.get_mut(lane as usize)?.as_mut()
    }

    pub fn get<T: Pod>(&self, lane: u32, operand: usize) -> Option<T> {
        Some(self.lanes.get(lane as usize)?.as_ref()?.get(operand))
    }

    /// Gives every active lane the same result: as much of `bytes` as its type holds.
    pub fn broadcast(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let mut active = self.lanes.iter_mut().flatten();
        active.try_for_each(|lane| lane.set_from(bytes))
    }
}
