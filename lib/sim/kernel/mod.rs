//! Kernels from source: compiling them, and what they take.
//!
//! A [`Compiler`] runs clang and gives a [`Unit`]. That lists its [`Kernel`]s with their
//! [`Param`]s, and starts a [`Model`](super::Model). A [`PrintfBuffer`] collects what OpenCL
//! kernels print.
//!
//! ```
//! use gcnlib::sim::kernel::{Compiler, Language, PrintfBuffer};
//! use gcnlib::sim::{Grid, Memory, Service};
//! use gcnlib::{Library, Target};
//!
//! let source = r#"kernel void count(int from) { printf("%d ", from + (int)get_global_id(0)); }"#;
//! let compiler = Compiler::new(&Target::new("gfx1100".parse()?)).flags(["-O2"]);
//! let (unit, _warnings) = compiler.compile_source(Language::OpenCl, "count.cl", source)?;
//! let kernel = &unit.kernels()[0];
//! assert_eq!(kernel.params()[0].name(), Some("from"));
//!
//! let library = Library::new();
//! let bundle = library.bundle(unit.target()).for_kernel(unit.bitcode())?.bitcode()?;
//! let program = unit.model().link(bundle).compile([kernel.symbol()])?;
//!
//! let mut memory = Memory::new();
//! let buffer = PrintfBuffer::new(&mut memory, 1 << 20)?;
//! let call = program.call(kernel.symbol()).all(7i32).grid(Grid::new([3], [1]));
//! call.service(Service::Printf, buffer.address()).run_in::<()>(&mut memory)?;
//! let mut text = Vec::new();
//! buffer.drain(&mut memory, &unit, &mut text)?;
//! assert_eq!(text, b"7 8 9 ");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arg_info;
mod compiler;
pub(super) mod conversion;
mod debug_info;
mod needs;
mod number;
mod param;
mod printf;
mod signature;
mod symbols;
mod texel;
mod unit;
mod walk;

pub use compiler::{CompileError, Compiler, Language};
pub use number::{Number, Scalar};
pub use param::{Access, ImageShape, Kind, Member, Param, Qualifier};
pub use printf::PrintfBuffer;
pub use signature::Kernel;
pub use symbols::Variable;
pub use texel::Texel;
pub use unit::Unit;
