//! Programs.

mod binary;
mod build;
mod executable;
mod options;

use std::sync::Arc;

use opencl_sys::*;
use parking_lot::Mutex;

pub use build::Header;
pub use executable::Executable;

use crate::answer::{Answer, boolean, int, nothing, size, text, uint};
use crate::context::Context;
use crate::error::Result;
use crate::exit::with_llvm;
use crate::handle::{Handle, Object};
use crate::storage::refusal;
use binary::Binary;

pub struct Program {
    origin: Origin,
    state: Mutex<State>,
    /// Each kernel object holds a clone. While there is one, the program cannot be built again.
    kernels: Arc<()>,
    pub context: Arc<Context>,
    handle: Handle,
}

enum Origin {
    Source(Vec<u8>),
    Binary(Binary),
    Link,
}

/// What the last build, compilation or link has left.
struct State {
    status: cl_build_status,
    options: String,
    log: String,
    binary: Option<Binary>,
    executable: Option<Arc<Executable>>,
}

/// A kernel object's hold on its program.
#[derive(Clone)]
pub struct Attachment {
    pub program: Arc<Program>,
    pub executable: Arc<Executable>,
    _counted: Arc<()>,
}

impl Program {
    pub fn from_source(context: Arc<Context>, source: Vec<u8>) -> Arc<Program> {
        Program::new(context, Origin::Source(source))
    }

    pub fn from_binary(context: Arc<Context>, bytes: &[u8]) -> Result<Arc<Program>> {
        let binary = with_llvm(|| Binary::from_bytes(context.device, bytes));
        let binary = binary.map_err(refusal)?.ok_or(CL_INVALID_BINARY)?;
        Ok(Program::new(context, Origin::Binary(binary)))
    }

    fn new(context: Arc<Context>, origin: Origin) -> Arc<Program> {
        let state = State {
            status: CL_BUILD_NONE,
            options: String::new(),
            log: String::new(),
            binary: match &origin {
                Origin::Binary(binary) => Some(binary.clone()),
                _ => None,
            },
            executable: None,
        };
        Arc::new(Program {
            origin,
            state: Mutex::new(state),
            kernels: Arc::default(),
            context,
            handle: Handle::new(),
        })
    }

    fn source(&self) -> Option<&[u8]> {
        match &self.origin {
            Origin::Source(source) => Some(source),
            _ => None,
        }
    }

    /// The driver always knows them. But a build from source must ask, as it must on other drivers.
    pub fn describes_arguments(&self) -> bool {
        self.source().is_none() || options::asks_for_argument_info(&self.state.lock().options)
    }

    /// Empty if it has none.
    pub fn binary(&self) -> Vec<u8> {
        let binary = self.state.lock().binary.clone();
        binary.map_or(Vec::new(), |it| it.to_bytes(self.context.device))
    }

    fn executable(&self) -> Result<Arc<Executable>> {
        let executable = self.state.lock().executable.clone();
        executable.ok_or(CL_INVALID_PROGRAM_EXECUTABLE)
    }

    pub fn attach(self: Arc<Self>) -> Result<Attachment> {
        Ok(Attachment {
            // This comes first, so that no build can begin between the two.
            _counted: self.kernels.clone(),
            executable: self.executable()?,
            program: self,
        })
    }

    pub fn build_info(&self, name: cl_program_build_info) -> Result<Answer> {
        let state = self.state.lock();
        Ok(match name {
            CL_PROGRAM_BUILD_STATUS => int(state.status),
            CL_PROGRAM_BUILD_OPTIONS => text(&state.options),
            CL_PROGRAM_BUILD_LOG => text(&state.log),
            CL_PROGRAM_BINARY_TYPE => match &state.binary {
                Some(binary) => uint(binary.kind),
                None => uint(CL_PROGRAM_BINARY_TYPE_NONE),
            },
            CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE => match &state.executable {
                Some(executable) => size(executable.global_bytes()),
                None => size(0),
            },
            _ => return Err(CL_INVALID_VALUE),
        })
    }
}

impl Object for Program {
    const INVALID: cl_int = CL_INVALID_PROGRAM;

    fn handle(&self) -> &Handle {
        &self.handle
    }

    fn info(&self, name: cl_program_info) -> Result<Answer> {
        Ok(match name {
            CL_PROGRAM_REFERENCE_COUNT => self.handle.reference_count(),
            CL_PROGRAM_CONTEXT => self.context.handle().answer(),
            CL_PROGRAM_NUM_DEVICES => uint(1),
            CL_PROGRAM_DEVICES => self.context.device.handle.answer(),
            CL_PROGRAM_SOURCE => text(self.source().unwrap_or_default()),
            CL_PROGRAM_IL => nothing(),
            CL_PROGRAM_BINARY_SIZES => size(self.binary().len()),
            CL_PROGRAM_NUM_KERNELS => size(self.executable()?.unit.kernels().len()),
            CL_PROGRAM_KERNEL_NAMES => {
                let executable = self.executable()?;
                let names = executable.unit.kernels().iter().map(|it| it.symbol());
                text(Vec::from_iter(names).join(";"))
            }
            CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT | CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT => {
                self.executable().map(|_| boolean(false))?
            }
            _ => return Err(CL_INVALID_VALUE),
        })
    }
}
