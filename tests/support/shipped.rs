//! Builtins as a kernel gets them: called from OpenCL C, linked and optimised by clang, and only
//! then run on the model.

use std::path::Path;

use gcnlib::emit::Ty;
use gcnlib::sim::{Model, Program};
use gcnlib::{Symbol, Target};

use super::clang::{Clang, library_flag};
use super::numbers::{lane_size, unpack};
use super::process::run;
use super::{library_dir, software_library_dir};

/// A function that only calls a builtin. It has the builtin's parameters, also those that a
/// constant stands in for.
#[derive(Clone)]
pub struct Caller<'a> {
    pub name: String,
    symbol: &'a Symbol,
    /// For each parameter, the expression that is passed in its place.
    constants: Vec<Option<String>>,
    /// What is returned, and its expression. Without one it is the builtin's result.
    returned: Option<(Ty, String)>,
}

impl<'a> Caller<'a> {
    /// It has the builtin's name too, so a test of the builtin runs on it unchanged.
    pub fn of(symbol: &'a Symbol) -> Self {
        Caller {
            name: symbol.name().into(),
            symbol,
            constants: vec![None; symbol.params().len()],
            returned: None,
        }
    }

    /// The same call, with an expression of OpenCL C for the parameter at `index`.
    pub fn with_expression(mut self, index: usize, expression: String) -> Self {
        self.name = format!(
            "{}.{index}.{:08x}",
            self.name,
            crc32fast::hash(expression.as_bytes())
        );
        self.constants[index] = Some(expression);
        self
    }

    /// The same call, with a constant for the parameter at `index`. `bytes` are its lanes, packed.
    pub fn with_constant(self, index: usize, bytes: &[u8]) -> Self {
        let literal = literal(self.symbol.params()[index], bytes);
        self.with_expression(index, literal)
    }

    /// The same call, of which an expression of type `ty` is returned. In it, `result` is what the
    /// builtin gave.
    pub fn returning(mut self, ty: Ty, expression: String) -> Self {
        self.name = format!(
            "{}.returning.{:08x}",
            self.name,
            crc32fast::hash(expression.as_bytes())
        );
        self.returned = Some((ty, expression));
        self
    }

    /// The caller, and a kernel that gives it arguments which all lanes share.
    pub fn with_uniform_kernel(&self, number: usize) -> String {
        let result = result_type(self.symbol.result());
        let mut params = format!("global {result} *out");
        let mut arguments = Vec::new();
        for (index, ty) in self.symbol.params().iter().enumerate() {
            params += &format!(", {} p{index}", ty.pointee().unwrap_or(*ty));
            arguments.push(if ty.pointee().is_some() {
                format!("&p{index}")
            } else {
                format!("p{index}")
            });
        }
        let caller = self.source(number);
        let arguments = arguments.join(", ");
        format!(
            "{caller}kernel void kernel{number}({params}) \
             {{ *out = caller{number}({arguments}); }}\n"
        )
    }

    /// The caller in OpenCL C. `number` sets it apart from the others of its file.
    pub fn source(&self, number: usize) -> String {
        let symbol = self.symbol;
        let callee = symbol.source_name();
        let result = result_type(symbol.result());
        let linkage = if symbol.name() == callee {
            ""
        } else {
            "__attribute__((overloadable))"
        };
        let params: Vec<_> = symbol
            .params()
            .iter()
            .enumerate()
            .map(|(index, ty)| format!("{ty} p{index}"))
            .collect();
        let argument = |(index, constant): (usize, &Option<String>)| {
            constant.clone().unwrap_or(format!("p{index}"))
        };
        let arguments: Vec<_> = self.constants.iter().enumerate().map(argument).collect();
        let params = params.join(", ");
        let arguments = arguments.join(", ");
        let name = &self.name;
        let call = format!("{callee}({arguments})");
        let (returned, body) = match &self.returned {
            Some((ty, expression)) => (
                result_type(*ty),
                format!("{result} result = {call}; return {expression};"),
            ),
            None => (result.clone(), format!("return {call};")),
        };
        format!(
            "{result} {linkage} {callee}({params});\n\
             {returned} caller{number}({params}) __asm(\"{CALLER}{name}\");\n\
             {returned} caller{number}({params}) {{ {body} }}\n"
        )
    }
}

/// Sets a caller's name apart from its builtin's while both are in one module.
const CALLER: &str = "caller.";

const PRELUDE: &str = "
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    typedef struct { int words[2]; } two_words;
    typedef struct { double remainder; int quotient; } double_and_int;
    typedef struct { half2 remainder; int2 quotient; } half2_and_int2;
";

/// C needs names for the structures that `__ocml_remquo2_*` return.
fn result_type(ty: Ty) -> String {
    match ty.to_string().as_str() {
        "int[2]" => "two_words".into(),
        "struct { double; int; }" => "double_and_int".into(),
        "struct { half2; int2; }" => "half2_and_int2".into(),
        plain => plain.into(),
    }
}

/// A number or vector of exactly these bits, in OpenCL C.
pub fn literal(ty: Ty, bytes: &[u8]) -> String {
    let bits = ty.unsigned();
    let digits = 2 * lane_size(ty);
    let lanes: Vec<_> = unpack(ty, bytes)
        .map(|lane| format!("({})0x{lane:0digits$x}", bits.scalar()))
        .collect();
    assert_eq!(
        lanes.len(),
        ty.lanes() as usize,
        "the bytes are not those of one {ty}"
    );
    format!("as_{ty}(({bits})({}))", lanes.join(", "))
}

/// One way to compile a kernel against our library, at -O2.
#[derive(Clone)]
pub struct Compilation {
    pub clang: Clang,
    pub target: Target,
    /// Whether `float` subnormals are flushed.
    pub flushes: bool,
    /// With `-ffp-contract=fast`, under which the back end fuses any product into any sum.
    pub fuses: bool,
    pub has_software_images: bool,
    /// More flags, which overrule the usual ones.
    pub flags: &'static [&'static str],
}

impl Compilation {
    /// With subnormals kept, and with fusion: it leaves the optimiser and the back end the most
    /// freedom.
    pub fn new(clang: &Clang, target: Target) -> Self {
        Compilation {
            clang: clang.clone(),
            target,
            flushes: false,
            fuses: true,
            has_software_images: false,
            flags: &[],
        }
    }

    pub fn library_dir(&self) -> &'static Path {
        match self.has_software_images {
            true => software_library_dir(),
            false => library_dir(),
        }
    }

    /// What clang prints for `source`: the optimised IR with `-emit-llvm` among `flags`, and else
    /// the machine code.
    pub fn listing(&self, source: &str, flags: &[&str]) -> String {
        let subnormals = format!(
            "-fdenormal-fp-math-f32={}",
            if self.flushes {
                "preserve-sign"
            } else {
                "ieee"
            }
        );
        let fusion = if self.fuses {
            "-ffp-contract=fast"
        } else {
            "-ffp-contract=on"
        };
        let usual = [
            "-O2",
            "-S",
            "-cl-std=CL2.0",
            "-Xclang",
            &subnormals,
            fusion,
            &library_flag(self.library_dir()),
        ];
        self.clang
            .compile(
                &self.target,
                &format!("{PRELUDE}{source}"),
                &[&usual, self.flags, flags].concat(),
            )
            .ok()
            .text()
    }

    /// The optimised IR of `callers`, each under its name.
    pub fn ir(&self, callers: &[Caller]) -> String {
        let mut named = std::collections::HashSet::new();
        let distinct = callers.iter().filter(|caller| named.insert(&caller.name));
        let source: String = distinct
            .enumerate()
            .map(|(number, caller)| caller.source(number))
            .collect();
        self.listing(&source, &["-emit-llvm"])
            .replace("@_", "@callee._")
            .replace(&format!("@{CALLER}"), "@")
    }

    /// A model that holds `callers`, and no library.
    pub fn model(&self, callers: &[Caller]) -> Model {
        self.model_of_ir(&self.ir(callers))
    }

    /// `callers`, ready to run. None may have been folded to poison, which the model could take for
    /// the right value.
    pub fn program(&self, callers: &[Caller]) -> Program {
        let ir = self.ir(callers);
        let is_undefined = |line: &&str| line.contains("poison") || line.contains(" undef");
        let undefined = ir
            .lines()
            .filter(|line| line.starts_with("  ret "))
            .find(is_undefined);
        assert_eq!(undefined, None, "{self}");
        self.model_of_ir(&ir)
            .compile(callers.iter().map(|caller| &caller.name))
            .unwrap()
    }

    /// A model that holds the functions of OpenCL C `source`, and no library.
    pub fn model_of_source(&self, source: &str) -> Model {
        self.model_of_ir(&self.listing(source, &["-emit-llvm"]))
    }

    pub fn model_of_ir(&self, ir: &str) -> Model {
        Model::new(&self.target)
            .link(self.readable(ir))
            .flushing(self.flushes)
            .fusing(self.fuses)
    }

    /// `ir` as bitcode that LLVM 22 reads. Clang 23 writes numbers in a new way in text, and has a
    /// new attribute for the subnormal mode, which the model is told anyway.
    fn readable(&self, ir: &str) -> Vec<u8> {
        let mut pieces = ir.split("denormal_fpenv(");
        let mut text = pieces.next().unwrap().to_string();
        text.extend(pieces.map(|piece| piece.split_once(')').unwrap().1));
        let file = tempfile::Builder::new().suffix(".ll").tempfile().unwrap();
        std::fs::write(&file, text).unwrap();
        let flags = [
            "-nogpulib",
            "-c",
            "-emit-llvm",
            "-Xclang",
            "-disable-llvm-passes",
            "-o",
            "-",
        ];
        run(self
            .clang
            .command(&self.target)
            .args(flags)
            .arg(file.path()))
        .ok()
        .stdout
    }
}

/// Defines the tests `$check::clang_19`, `clang_22` and `clang_23`. Each gives `$check` its
/// compiler and what follows the version.
#[allow(unused_macros, reason = "each test program uses a part")]
macro_rules! with_each_clang {
    ($check:ident, 19: $in_19:expr, 22: $in_22:expr, 23: $in_23:expr $(,)?) => {
        mod $check {
            use $crate::support::clang::Clang;

            #[test]
            fn clang_19() {
                super::$check(&Clang::debian(19), $in_19);
            }

            #[test]
            fn clang_22() {
                super::$check(&Clang::debian(22), $in_22);
            }

            #[test]
            fn clang_23() {
                if let Some(clang) = Clang::conda(23) {
                    super::$check(&clang, $in_23);
                }
            }
        }
    };
}
#[allow(unused_imports, reason = "each test program uses a part")]
pub(crate) use with_each_clang;

impl std::fmt::Display for Compilation {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "clang {} for {}", self.clang.version, self.target.gpu)?;
        let notes = [
            (self.flushes, " flushing"),
            (self.fuses, " fusing"),
            (self.has_software_images, " with software images"),
            (self.target.finite_only, " finite-only"),
            (self.target.unsafe_math, " unsafe"),
        ];
        for (applies, note) in notes {
            if applies {
                f.write_str(note)?;
            }
        }
        self.flags.iter().try_for_each(|flag| write!(f, " {flag}"))
    }
}
