//! A unary `float` function as a program for this machine, which is some ten times as fast as the
//! model. Clang inlines the function's IR into the loop of `native.c`, and vectorises that.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use gcnlib::Library;
use gcnlib::sim::{Approximation, Program};
use tempfile::TempDir;

use super::suspects::is_same;
use crate::harness::setup::Setup;
use crate::harness::subject::Subject;
use crate::support;
use crate::support::clang::Clang;
use crate::support::process::run;

/// The arguments whose results come at once. They stay in the processor's cache.
pub const BATCH: usize = 1 << 14;

/// The one GPU and the one way of erring that a program has.
pub const SETUP: Setup = Setup::KEEPING[0];
pub const WAY: Approximation = Approximation::Mixed(SEED);
const SEED: u64 = 1;

/// What the GPU's IR says, and what the host's says in its place.
const TRANSLATION: [(&str, &str); 15] = [
    ("@llvm.amdgcn.rcp.f32", "@gpu_rcp"),
    ("@llvm.amdgcn.rsq.f32", "@gpu_rsq"),
    ("@llvm.amdgcn.sqrt.f32", "@gpu_sqrt"),
    ("@llvm.amdgcn.exp2.f32", "@gpu_exp2"),
    ("@llvm.amdgcn.log.f32", "@gpu_log"),
    ("@llvm.amdgcn.fract.f32", "@gpu_fract"),
    ("@llvm.amdgcn.trig.preop.f64", "@gpu_trig_preop"),
    ("@llvm.fmuladd.f32", "@gpu_mad"),
    ("@llvm.ldexp.f32.i32", "@gpu_ldexp"),
    (r#"asm "", "=v,0""#, "@gpu_opaque"),
    // The GPU takes -0 to be less than +0.
    ("@llvm.minnum", "@llvm.minimumnum"),
    ("@llvm.maxnum", "@llvm.maximumnum"),
    (" addrspace(4)", ""),
    (" addrspace(5)", ""),
    ("target datalayout", "; target datalayout"),
];

fn host_ir(subject: &Subject) -> String {
    let library = Library::new();
    let bundle = library.bundle(&support::target(SETUP.gpu));
    let ir = bundle.only(subject.name()).unwrap().text().unwrap();
    let translated = (TRANSLATION.iter()).fold(ir, |ir, (gpu, host)| ir.replace(gpu, host));
    translated + "declare float @gpu_opaque(float)\n"
}

/// Evenly spaced arguments, by their bits.
#[derive(Clone, Copy)]
pub struct Progression {
    pub first: u32,
    pub stride: u32,
    pub batches: u32,
}

impl Progression {
    fn at(self, index: usize) -> u32 {
        self.first + index as u32 * self.stride
    }
}

pub struct Native {
    subject: Subject,
    folder: TempDir,
}

impl Native {
    pub fn compile(subject: Subject) -> Native {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("function.ll"), host_ir(&subject)).unwrap();
        fs::write(folder.path().join("native.c"), include_str!("native.c")).unwrap();
        let clang = |flags: &str| {
            let mut clang = Clang::debian(22).program();
            run(clang.current_dir(&folder).args(flags.split_whitespace())).ok();
        };
        let name = subject.name();
        let result = subject.symbol.result();
        let second = subject.stored_type().map(|ty| format!("-DSECOND={ty}"));
        let second = second.unwrap_or_default();
        clang("-c -emit-llvm function.ll");
        clang(&format!(
            "-O3 -march=native -fno-math-errno -ffp-contract=off \
             -DBATCH={BATCH} -DFUNCTION={name} -DRESULT={result} {second} \
             -Xclang -mlink-builtin-bitcode -Xclang function.bc native.c -lm -o native"
        ));
        Native { subject, folder }
    }

    /// Gives `take` the first argument of each batch, and a row for each of the function's results.
    pub fn run(&self, arguments: Progression, mut take: impl FnMut(u32, &[[f32; BATCH]])) {
        let Progression {
            first,
            stride,
            batches,
        } = arguments;
        let mut command = Command::new(self.folder.path().join("native"));
        command.arg(SEED.to_string());
        command.args([first, stride, batches].map(|number| number.to_string()));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut output = child.stdout.take().unwrap();
        let mut rows = vec![[0.0; BATCH]; 1 + usize::from(self.subject.stored_type().is_some())];
        for batch in 0..batches as usize {
            output
                .read_exact(bytemuck::cast_slice_mut(&mut rows))
                .unwrap();
            take(arguments.at(batch * BATCH), &rows);
        }
        assert!(child.wait().unwrap().success());
    }

    /// Fails unless one batch gives the same bits as `model`, but for those of a NaN.
    pub fn assert_agrees(&self, model: &Program, first: u32, stride: u32) {
        let subject = &self.subject;
        let batch = Progression {
            first,
            stride,
            batches: 1,
        };
        let arguments: Vec<_> = (0..BATCH).map(|index| batch.at(index)).collect();
        let column = bytemuck::cast_slice(&arguments).to_vec();
        let modelled = subject.floats(&subject.run(model, subject.name(), &[column], WAY).unwrap());
        self.run(batch, |_, rows| {
            for (row, modelled) in rows.iter().zip(&modelled) {
                for ((bits, got), wanted) in arguments.iter().zip(row).zip(modelled) {
                    assert!(
                        is_same(*got, *wanted),
                        "{} of the bits {bits:#x} is {wanted:e} on the model, but {got:e} natively",
                        subject.name()
                    );
                }
            }
        });
    }
}

/// These have every row of [`TRANSLATION`] and each type of result.
#[test]
fn native_programs_agree_with_the_model() {
    use crate::support::model::Maker;

    for name in [
        "sincos", "lgamma_r", "y1", "acos", "erfcx", "fract", "ilogb", "sqrt_rtp",
    ] {
        let symbol = format!("__ocml_{name}_f32");
        let subject = *Subject::all()
            .iter()
            .find(|it| it.name() == symbol)
            .unwrap();
        let model = SETUP
            .model(Maker::Gcnlib)
            .unwrap()
            .compile([symbol])
            .unwrap();
        Native::compile(subject).assert_agrees(&model, 0, u32::MAX / BATCH as u32);
    }
}
