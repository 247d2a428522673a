//! From the file to a unit.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gcnlib::sim::ImageAbi;
use gcnlib::sim::kernel::{CompileError, Compiler, Language, Unit};
use gcnlib::{Gpu, Setting, Target};

use crate::args::{HIP_TEXTURE_FLAGS, Run};
use crate::failure::Failure;
use crate::input::{self, has_extension, is_ir};

/// Clang's flags that would make the kernel disagree with the library and the model, and ours.
const TARGET_FLAGS: [(&str, &str); 5] = [
    ("-mcpu", "--mcpu"),
    ("--offload-arch", "--mcpu"),
    ("-mwavefrontsize64", "--wave-size"),
    ("-mno-wavefrontsize64", "--wave-size"),
    ("-mcode-object-version", "--code-object-version"),
];

const NO_HIP: &str = "HIP's headers were not found. Install them (Debian's libamdhip64-dev), \
                      or end the command with -- -IDIR, where DIR holds hip/hip_runtime.h";

/// What HIP's headers say of a texture function on a GPU that has no texture unit.
const NO_TEXTURES: &str = "The image/texture API not supported on the device";

pub fn load(args: &Run) -> Result<Unit, Failure> {
    let path = &args.file;
    let is_any = |extensions: &[&str]| extensions.iter().any(|it| has_extension(path, it));
    if is_ir(path) {
        read_ir(args)
    } else if is_any(&["cl"]) {
        compile(args, Language::OpenCl)
    } else if is_any(&["hip", "cpp", "cc", "cu"]) {
        compile(args, Language::Hip)
    } else {
        Err(format!(
            "{}: its name must end in .cl for OpenCL C, .hip for HIP, or .ll or .bc for IR",
            path.display()
        )
        .into())
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|error| format!("{}: {error}", path.display()))
}

fn read_ir(args: &Run) -> Result<Unit, Failure> {
    if !args.clang_flags.is_empty() {
        let name = args.file.display();
        return Err(format!("{name} is already compiled, so it takes no flags for clang").into());
    }
    let ir = input::read(&args.file)?;
    let target = match &args.mcpu {
        Some(gpu) => args.settings.target(gpu)?,
        None => {
            let stated = ir.settings()?;
            let gpu = stated.iter().find_map(|setting| match setting {
                Setting::Gpu(gpu) => Some(*gpu),
                _ => None,
            });
            let default = Target::new(gpu.unwrap_or_default());
            args.settings
                .apply(stated.into_iter().fold(default, Target::with))
        }
    };
    // Only the file itself has the source lines. The text is what can be read of any other form.
    let unit = Unit::parse(&target, &read(&args.file)?);
    Ok(unit.or_else(|_| Unit::parse(&target, ir.text().as_bytes()))?)
}

fn compile(args: &Run, language: Language) -> Result<Unit, Failure> {
    for flag in &args.clang_flags {
        let flag = flag.to_string_lossy();
        if let Some((_, ours)) = TARGET_FLAGS.iter().find(|(it, _)| flag.starts_with(it)) {
            return Err(
                format!("the model must know the target too: give {ours}, not {flag}").into(),
            );
        }
        let sanitizers = flag.strip_prefix("-fsanitize=").unwrap_or_default();
        if sanitizers.split(',').any(|name| name == "address") {
            return Err(format!("the model checks every access itself: run without {flag}").into());
        }
    }
    let gpu = args.mcpu.as_deref().unwrap_or(Gpu::default().name());
    let target = args.settings.target(gpu)?;
    // At -O0 each access of the source is there, on its own line. Only -g tells a structure's size.
    let mut compiler = Compiler::new(&target).flags(["-O0", "-g"]);
    if language == Language::Hip && args.images.abi(target.gpu) == ImageAbi::Software {
        compiler = compiler.flags(HIP_TEXTURE_FLAGS);
    }
    if let (Language::Hip, Some(prefix)) = (language, hip_prefix(&args.clang_flags)) {
        let mut flag = OsString::from("--rocm-path=");
        flag.push(prefix);
        compiler = compiler.flags([flag]);
    }
    let compiler = compiler.flags(&args.clang_flags);
    let source = Source::read(&args.file)?;
    let mut result = source.compile(&compiler, language);
    let lacks_hip = matches!(&result, Err(CompileError::Refused { log }) if log.contains("cannot find HIP runtime"));
    if lacks_hip {
        // A source can do without them, if it spells out its attributes.
        result = source.compile(&compiler.flags(["-nogpuinc"]), language);
    }
    match result {
        Ok((unit, warnings)) => {
            _ = io::stderr().write_all(warnings.as_bytes());
            Ok(unit)
        }
        Err(CompileError::Refused { log }) => {
            let cause = if lacks_hip {
                NO_HIP
            } else if log.contains(NO_TEXTURES) {
                "this GPU has no texture unit, so HIP's textures need --software-images"
            } else {
                "clang refuses it"
            };
            Err(format!("{}: {cause}:\n{}", args.file.display(), log.trim_end()).into())
        }
        Err(other) => Err(other.to_string().into()),
    }
}

/// The installation of HIP whose headers an `-I` names. Clang adds its own half of them only if it
/// finds one.
fn hip_prefix(flags: &[OsString]) -> Option<PathBuf> {
    let folders = flags.iter().filter_map(|flag| {
        let flag = flag.to_str()?;
        let leads = ["-I", "-isystem", ""];
        leads.iter().find_map(|lead| flag.strip_prefix(lead))
    });
    let mut folders = folders.map(Path::new);
    let headers = folders.find(|folder| folder.join("hip/hip_runtime.h").is_file())?;
    Some(headers.join(".."))
}

struct Source<'a> {
    path: &'a Path,
    /// Its text, if it is in UTF-16, which clang does not read.
    decoded: Option<String>,
}

impl<'a> Source<'a> {
    fn read(path: &'a Path) -> Result<Self, String> {
        let bytes = read(path)?;
        let encoding = encoding_rs::Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        let encoding = encoding.filter(|&encoding| encoding != encoding_rs::UTF_8);
        let decoded = encoding.map(|encoding| encoding.decode(&bytes).0.into_owned());
        Ok(Source { path, decoded })
    }

    fn compile(
        &self,
        compiler: &Compiler,
        language: Language,
    ) -> Result<(Unit, String), CompileError> {
        let Some(text) = &self.decoded else {
            return compiler.compile_file(language, self.path);
        };
        let folder = Path::new(".").join(self.path).with_file_name("");
        let compiler = compiler.clone().flags([Path::new("-iquote"), &folder]);
        compiler.compile_source(language, &self.path.to_string_lossy(), text)
    }
}
