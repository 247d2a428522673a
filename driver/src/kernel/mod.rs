//! Kernel objects.

mod argument;
mod info;
mod launch;
mod range;

use std::sync::Arc;

use gcnlib::sim::kernel::{Kernel as Signature, Param};
use opencl_sys::{CL_INVALID_ARG_INDEX, CL_INVALID_KERNEL_NAME};
use parking_lot::Mutex;

pub use range::NdRange;

use crate::context::Context;
use crate::error::Result;
use crate::handle::Handle;
use crate::host::HostMemory;
use crate::program::{Attachment, Program};
use argument::Argument;

pub struct Kernel {
    attachment: Attachment,
    /// Its place among the program's kernels.
    index: usize,
    /// `None` until it is set.
    arguments: Mutex<Vec<Option<Argument>>>,
    handle: Handle,
}

impl Kernel {
    pub fn named(program: Arc<Program>, name: &str) -> Result<Arc<Kernel>> {
        let attachment = program.attach()?;
        let kernels = attachment.executable.unit.kernels();
        let index = kernels.iter().position(|it| it.symbol() == name);
        Ok(Kernel::new(
            attachment,
            index.ok_or(CL_INVALID_KERNEL_NAME)?,
        ))
    }

    pub fn all(program: Arc<Program>) -> Result<Vec<Arc<Kernel>>> {
        let attachment = program.attach()?;
        let indices = 0..attachment.executable.unit.kernels().len();
        let kernels = indices.map(|index| Kernel::new(attachment.clone(), index));
        Ok(kernels.collect())
    }

    fn new(attachment: Attachment, index: usize) -> Arc<Kernel> {
        let count = attachment.executable.unit.kernels()[index].params().len();
        Arc::new(Kernel {
            attachment,
            index,
            arguments: Mutex::new(vec![None; count]),
            handle: Handle::new(),
        })
    }

    /// Another object with the same arguments.
    pub fn duplicate(&self) -> Arc<Kernel> {
        let copy = Kernel::new(self.attachment.clone(), self.index);
        copy.arguments.lock().clone_from(&self.arguments.lock());
        copy
    }

    pub fn set_argument(&self, index: usize, size: usize, value: Option<HostMemory>) -> Result<()> {
        let argument = Argument::new(self.context(), self.param(index)?, size, value)?;
        self.arguments.lock()[index] = Some(argument);
        Ok(())
    }

    fn signature(&self) -> &Signature {
        &self.attachment.executable.unit.kernels()[self.index]
    }

    fn param(&self, index: usize) -> Result<&Param> {
        let params = self.signature().params();
        params.get(index).ok_or(CL_INVALID_ARG_INDEX)
    }

    fn context(&self) -> &Arc<Context> {
        &self.attachment.program.context
    }
}
