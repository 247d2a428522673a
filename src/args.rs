//! The commands and their flags.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use gcnlib::sim::{Approximation, ImageAbi};
use gcnlib::{CodeObject, Error, Gpu, Library, Setting, Target, WaveSize};

use crate::number::Notation;

/// As the name of an output.
pub const STANDARD_OUTPUT: &str = "-";

/// The folder of the bitcode files, within what clang's `--rocm-path` names.
pub const BITCODE: &str = "amdgcn/bitcode";

/// With these, HIP's headers offer their texture functions on every GPU.
pub const HIP_TEXTURE_FLAGS: [&str; 2] = ["-U__HIP_NO_IMAGE_SUPPORT", "-D__HIP_NO_IMAGE_SUPPORT=0"];

/// Generates the device library that clang links into AMD GPU kernels.
#[derive(Parser)]
#[command(name = "gcnlib", version = version())]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

fn version() -> &'static str {
    format!(
        "{} (LLVM {})",
        env!("CARGO_PKG_VERSION"),
        gcnlib::llvm_version()
    )
    .leak()
}

#[derive(Subcommand)]
pub enum Command {
    /// Write the library in ROCm's layout, for clang's --rocm-path
    Build(Build),
    /// Write one self-contained file for one GPU, for -mlink-builtin-bitcode
    Bundle(Bundle),
    /// List functions with their signatures and files
    List(List),
    /// Print one function's documentation and IR, or its machine code
    Show(Show),
    /// Run one function on the CPU model and print its result
    Eval(Eval),
    /// Compile an OpenCL or HIP kernel and run it on the CPU model, with arrays and pictures
    Run(Run),
    /// Try OpenCL and HIP compilers against an installed library or a bundle, and say what to mend
    Doctor(Doctor),
    /// Print a script that completes gcnlib's commands and flags in a shell
    Completions { shell: Shell },
    /// The child process in which IR files are read. It is no part of the interface.
    #[command(hide = true)]
    PrintIr {
        /// The name of the file that is standard input.
        name: PathBuf,
    },
}

#[derive(Args)]
pub struct Build {
    /// Where to write the bitcode, the headers and the CMake package
    #[arg(short, long = "output", value_name = "PREFIX", default_value = "out")]
    pub output: PathBuf,
    /// The folder of the bitcode files, relative to the prefix
    #[arg(long, value_name = "DIR", default_value = BITCODE)]
    pub bitcode_dir: PathBuf,
    /// The folder that gets cmake/AMDDeviceLibs/, relative to the prefix
    #[arg(long, value_name = "DIR", default_value = "lib")]
    pub libdir: PathBuf,
    /// The folder that gets gcnlib/ with the headers, relative to the prefix
    #[arg(long, value_name = "DIR", default_value = "include")]
    pub includedir: PathBuf,
    /// Replace files that gcnlib did not write, such as ROCm's
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub own: OwnIr,
    #[command(flatten)]
    pub images: Images,
}

#[derive(Args)]
pub struct Images {
    /// Give images in software to the GPUs that have no texture unit, such as gfx942. Other GPUs
    /// are not affected
    #[arg(long)]
    software_images: bool,
}

impl Images {
    pub fn library(&self) -> Library {
        match self.software_images {
            true => Library::with_software_images(),
            false => Library::new(),
        }
    }

    /// What that library takes an image to be on `gpu`.
    pub fn abi(&self, gpu: Gpu) -> ImageAbi {
        ImageAbi::new(gpu, self.software_images)
    }
}

#[derive(Args)]
pub struct OwnIr {
    /// Link in the .ll and .bc files under this folder; one that defines a builtin replaces it
    #[arg(long = "ir", value_name = "DIR")]
    pub folders: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Doctor {
    /// What `build` or `bundle` wrote [default: out if it is there, else the library that clang
    /// finds by itself]
    pub prefix: Option<PathBuf>,
    /// The compiler to try [default: every clang in PATH]
    #[arg(long, value_name = "PATH")]
    pub clang: Option<PathBuf>,
    /// The GPU to compile for [default: gfx1100, or a bundle's own]
    #[arg(long, value_name = "GPU")]
    pub mcpu: Option<String>,
}

#[derive(Args)]
pub struct Bundle {
    /// The GPU, as clang takes it: gfx1100, gfx90a:xnack+, fiji [default: that of the kernel given
    /// to --for, with its wave size and code object version]
    #[arg(long, value_name = "GPU", required_unless_present = "kernels")]
    pub mcpu: Option<String>,
    /// The file to write: text if it ends in .ll, else bitcode; - is standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Keep the functions that match this name, signature or shell pattern
    #[arg(long, value_name = "PATTERN")]
    pub only: Vec<String>,
    /// Keep the functions that this kernel's IR (.ll or .bc) calls
    #[arg(long = "for", value_name = "FILE")]
    pub kernels: Vec<PathBuf>,
    #[command(flatten)]
    pub own: OwnIr,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub images: Images,
}

#[derive(Args)]
pub struct List {
    /// A name, a signature or a shell pattern, such as 'read_image*'
    pub pattern: Option<String>,
    /// Print a JSON array
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Show {
    /// A symbol (_Z6mad_hiiii) or a signature ('mad_hi(int, int, int)')
    pub name: String,
    /// The GPU, as clang takes it
    #[arg(long, value_name = "GPU", default_value = Gpu::default().name())]
    pub mcpu: String,
    /// Print machine code
    #[arg(long)]
    pub asm: bool,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub images: Images,
}

#[derive(Args)]
pub struct Eval {
    /// A symbol (__ocml_sin_f32) or a signature ('mad_hi(int, int, int)')
    pub name: String,
    /// A number (-3, 3u, 0.1f, 0x1p-3, inf, nan, true, memory_order_relaxed) or a vector (1,2,3,4).
    /// For a pointer, what it points at; one that only takes one result may be left out. An image
    /// or a sampler as for `run`
    #[arg(value_name = "ARG")]
    pub args: Vec<String>,
    /// The GPU, as clang takes it
    #[arg(long, value_name = "GPU", default_value = Gpu::default().name())]
    pub mcpu: String,
    /// Write an image to a .png or .npy file, and do not print it. NAME is a parameter's name, or
    /// its position from 1
    #[arg(long, value_name = "NAME=FILE", value_parser = save)]
    pub save: Vec<Save>,
    #[command(flatten)]
    pub arithmetic: Arithmetic,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub images: Images,
}

const RUN_ARGUMENTS: &str = "\
An ARG for each parameter:
  a number or vector   -3   0.5f   1,2,3,4
  a pointer            FILE.npy   zeros:N   1,2,3   null
  a local pointer      local:BYTES
  an image or texture  FILE.png   FILE.npy   zeros:WxH   zeros:WxH:r,float
  a sampler            linear,clamp,normalized
  a structure          FILE.npy";

#[derive(Args)]
#[command(after_help = RUN_ARGUMENTS)]
pub struct Run {
    /// OpenCL C (.cl), HIP (.hip), or their IR (.ll or .bc)
    pub file: PathBuf,
    /// The kernel's arguments
    #[arg(value_name = "ARG")]
    pub args: Vec<String>,
    /// The kernel to run [default: the only one]
    #[arg(long, value_name = "NAME")]
    pub kernel: Option<String>,
    /// The work-items in each dimension, also for HIP
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = sizes)]
    pub global: Box<[u32]>,
    /// The work-items of a group [default: what the kernel requires, or a divisor of --global]
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = sizes)]
    pub local: Option<Box<[u32]>>,
    /// The size of HIP's dynamic shared memory [default: all that is left]
    #[arg(long, value_name = "BYTES")]
    pub shared: Option<usize>,
    /// Write a buffer or an image to a .npy or .png file. NAME is a parameter's name, or its
    /// position from 1
    #[arg(long, value_name = "NAME=FILE", value_parser = save)]
    pub save: Vec<Save>,
    /// Print a buffer or an image
    #[arg(long, value_name = "NAME")]
    pub print: Vec<String>,
    /// How many groups run at a time [default: one on each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Run all groups at once, with their waves and lanes in an order that this number decides
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Do not look for data races
    #[arg(long)]
    pub no_race_check: bool,
    /// Do not look for reads of local memory that nothing wrote
    #[arg(long)]
    pub no_unwritten_check: bool,
    /// The GPU, as clang takes it [default: gfx1100, or that of the IR]
    #[arg(long, value_name = "GPU")]
    pub mcpu: Option<String>,
    #[command(flatten)]
    pub arithmetic: Arithmetic,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub images: Images,
    /// Flags for clang, such as -O2, -DN=4 or -cl-std=CL2.0
    #[arg(last = true, value_name = "CLANG_FLAG")]
    pub clang_flags: Vec<OsString>,
}

fn sizes(text: &str) -> Result<Box<[u32]>, String> {
    let size = |part: &str| part.trim().parse().map(NonZeroU32::get).ok();
    let sizes: Option<Box<[u32]>> = text.split([',', 'x']).map(size).collect();
    let wrong = || {
        format!(
            "give one to three sizes from 1 to {}, as in 64,32",
            u32::MAX
        )
    };
    sizes.filter(|sizes| sizes.len() <= 3).ok_or_else(wrong)
}

#[derive(Clone)]
pub struct Save {
    pub name: String,
    pub path: PathBuf,
}

fn save(text: &str) -> Result<Save, &'static str> {
    let (name, path) =
        (text.split_once('=')).ok_or("give a parameter and a file, as in out=result.npy")?;
    Ok(Save {
        name: name.into(),
        path: path.into(),
    })
}

/// How the model computes, and how its numbers are printed.
#[derive(Args)]
pub struct Arithmetic {
    /// Print in hexadecimal: the bits of an integer, and a float as 0x1.8p-3
    #[arg(long)]
    hex: bool,
    /// Flush float subnormals to zero
    #[arg(long)]
    pub flush: bool,
    /// Which way the hardware's approximate instructions err
    #[arg(long, value_name = "WAY", default_value = "nearest")]
    approximation: Way,
}

#[derive(Clone, Copy, ValueEnum)]
enum Way {
    Nearest,
    Low,
    High,
}

impl Arithmetic {
    pub fn notation(&self) -> Notation {
        if self.hex {
            Notation::Hexadecimal
        } else {
            Notation::Decimal
        }
    }

    pub fn approximation(&self) -> Approximation {
        match self.approximation {
            Way::Nearest => Approximation::Nearest,
            Way::Low => Approximation::Low,
            Way::High => Approximation::High,
        }
    }
}

/// What clang would choose control files by. The defaults are clang 22's.
#[derive(Args)]
pub struct Settings {
    /// Lanes in a wave [default: 32 from gfx10 on, else 64]
    #[arg(long, value_name = "LANES", value_parser = wave_sizes())]
    wave_size: Option<WaveSize>,
    /// The kernel's code object version [default: 6]
    #[arg(long, value_name = "VERSION", value_parser = code_objects())]
    code_object_version: Option<CodeObject>,
    /// Assume that no argument or result is infinite or NaN
    #[arg(long)]
    finite_only: bool,
    /// Prefer speed to the last bits
    #[arg(long)]
    unsafe_math: bool,
}

fn wave_sizes() -> impl TypedValueParser<Value = WaveSize> {
    PossibleValuesParser::new(["32", "64"]).map(|lanes| match lanes.as_str() {
        "32" => WaveSize::Wave32,
        _ => WaveSize::Wave64,
    })
}

fn code_objects() -> impl TypedValueParser<Value = CodeObject> {
    PossibleValuesParser::new(["4", "5", "6"]).map(|number| match number.as_str() {
        "4" => CodeObject::V4,
        "5" => CodeObject::V5,
        _ => CodeObject::V6,
    })
}

impl Settings {
    pub fn target(&self, gpu: &str) -> Result<Target, Error> {
        Ok(self.apply(gpu.parse()?))
    }

    /// Those of the flags that were given, and that a kernel's IR could state too.
    pub fn chosen(&self) -> impl Iterator<Item = Setting> {
        self.wave_size
            .map(Setting::Wave)
            .into_iter()
            .chain(self.code_object_version.map(Setting::CodeObject))
    }

    pub fn apply(&self, target: Target) -> Target {
        let mut target = self.chosen().fold(target, Target::with);
        target.finite_only = self.finite_only;
        target.unsafe_math = self.unsafe_math;
        target
    }
}

/// Puts a space before the negative numbers of an `eval` or a `run`, since clap would take `-inf` and `-1,2`
/// for flags.
pub fn shield_negative_numbers(args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut args: Vec<OsString> = args.collect();
    if args
        .get(1)
        .is_some_and(|command| command == "eval" || command == "run")
    {
        for arg in args.iter_mut().take_while(|arg| *arg != "--") {
            let text = arg.to_string_lossy();
            if text.strip_prefix('-').is_some_and(begins_as_number) {
                *arg = format!(" {text}").into();
            }
        }
    }
    args
}

fn begins_as_number(text: &str) -> bool {
    let text = text.to_lowercase();
    text.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        || text.starts_with("inf")
        || text.starts_with("nan")
}
