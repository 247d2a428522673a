//! Triton, which has a library of its own and falls back on it without a word.

use gcnlib::emit::Space;
use gcnlib::sim::{Grid, Memory, Model};
use gcnlib::{CodeObject, Library, Target};

use crate::recipe::{
    assert_complete, assert_complete_but, checkout, gfx942, model_of_newer_ir, recipe,
};
use crate::sandbox::{Sandbox, assert_has};
use crate::support::findings::assert_none;
use crate::support::object::SANITIZED_GLOBALS;
use crate::support::process::Finished;
use crate::support::{model, peers, target};
use crate::values::{are_our_sines, are_same, floats, launch, results, samples};

/// The work-items of each kernel in `triton_kernels.py`.
const LANES: usize = 64;
/// Triton adds two pointers to scratch memory to a kernel's parameters.
const SPARE: usize = 2;

const OUR_FILES: &str = "__ocml=out/amdgcn/bitcode/ocml.bc __ockl=out/amdgcn/bitcode/ockl.bc";
/// The model has no buffer instructions, and LLVM 22 does not read LLVM 23's debug information.
const FOR_THE_MODEL: &str = "AMDGCN_USE_BUFFER_OPS=0 TRITON_DISABLE_LINE_INFO=1";

struct Triton {
    sandbox: Sandbox,
    environment: String,
}

impl Triton {
    fn new() -> Option<Triton> {
        let package = peers::triton()?;
        Some(Triton {
            sandbox: checkout(),
            environment: format!("PYTHONPATH='{}' TRITON_CACHE_DIR=cache", package.display()),
        })
    }

    fn run(&self, settings: &str, command: &str) -> Finished {
        let Triton {
            sandbox,
            environment,
        } = self;
        sandbox.ok(&format!("{environment} {settings} {command}"))
    }

    /// Compiles a kernel of `triton_kernels.py`. `libraries` are words of the form `KEY=FILE`.
    fn compile(&self, settings: &str, kernel: &str, target: &Target, libraries: &str) -> Finished {
        let gpu = target.gpu;
        let lanes = target.wave.lanes();
        let script = "python3 tests/compilers/triton_kernels.py";
        self.run(
            settings,
            &format!("{script} {kernel} {gpu} {lanes} {libraries}"),
        )
    }

    /// The kernel that was last compiled, which must be complete.
    fn model(&self, kernel: &str, mut target: Target) -> Option<Model> {
        assert_complete(&self.sandbox, &format!("{kernel}.hsaco"), kernel);
        target.code_object = CodeObject::V5;
        model_of_newer_ir(target, &self.sandbox.text(&format!("{kernel}.ll")))
    }

    /// Whether the tests' `sinh` gives our results when it is compiled with `libraries`.
    fn takes_our_sinh(&self, libraries: &str) -> Option<bool> {
        self.compile(FOR_THE_MODEL, "sinh", &gfx942(), libraries);
        let model = self.model("sinh", gfx942())?;
        let sines = launch(&model, "sinh", &floats()[..LANES], SPARE).values;
        Some(are_our_sines(&gfx942(), &sines))
    }
}

#[test]
fn the_recipe_puts_our_code_into_the_kernel() {
    let Some(triton) = Triton::new() else { return };
    triton.run(FOR_THE_MODEL, recipe("Triton"));
    let Some(model) = triton.model("sinh", gfx942()) else {
        return;
    };
    let sines = launch(&model, "sinh", &floats(), SPARE).values;
    assert!(are_our_sines(&gfx942(), &sines));
}

#[test]
fn the_recipe_puts_our_sanitizer_into_the_kernel() {
    let Some(triton) = Triton::new() else { return };
    let settings = "TRITON_ENABLE_ASAN=1 AMDGCN_USE_BUFFER_OPS=0";
    triton.run(settings, recipe("Triton"));
    assert_complete_but(&triton.sandbox, "sinh.hsaco", "sinh", &SANITIZED_GLOBALS);
    let ir = triton.sandbox.text("sinh.ll");
    assert_has(&ir, &["call void @__asan_report_", "@__gcnlib_asan_report"]);
}

/// The manual warns of this. It also shows that the other tests can tell the libraries apart.
#[test]
fn the_obvious_keys_are_ignored() {
    let Some(triton) = Triton::new() else { return };
    assert_ne!(
        triton.takes_our_sinh(&OUR_FILES.replace("__", "")),
        Some(true)
    );
}

#[test]
#[ignore = "it is long: run ./x test-long"]
fn every_function_of_libdevice_gives_our_results() {
    let Some(triton) = Triton::new() else { return };
    let target = gfx942();
    let printed = triton
        .compile(FOR_THE_MODEL, "every_function", &target, OUR_FILES)
        .text();
    let names: Vec<&str> = printed.lines().collect();
    assert!(names.len() > 100, "{names:?}");
    let Some(model) = triton.model("every_function", target) else {
        return;
    };

    let x = samples(LANES as u32);
    let y: Vec<f64> = x.iter().rev().copied().collect();
    let mut memory = Memory::new();
    let [x_at, y_at, out] = [&x, &y, &vec![0.0; LANES * names.len()]]
        .map(|values| memory.allocate(Space::Global, values).unwrap());
    let program = model.compile(["every_function"]).unwrap();
    [x_at, y_at, out, 0, 0]
        .into_iter()
        .fold(program.call("every_function"), |call, at| call.all(at))
        .grid(Grid::new([LANES as u32], [LANES as u32]))
        .run_in::<()>(&mut memory)
        .unwrap();
    let rows = memory.read::<f64>(out, LANES * names.len()).unwrap();

    let library = Library::new();
    let ours = model::ours(&target).compile(&names).unwrap();
    let differs = |(name, row): &(&&str, &[f64])| {
        let symbol = library.find(name).unwrap();
        !are_same(row, &results(&ours, name, symbol, &[&x, &y]))
    };
    let differing = names.iter().zip(rows.chunks(LANES)).filter(differs);
    assert_none(
        "functions differ",
        differing.map(|(name, _)| name.to_string()).collect(),
    );
}

#[test]
fn device_print_goes_through_our_hostcall() {
    let Some(triton) = Triton::new() else { return };
    let target = target("gfx1100");
    triton.compile(FOR_THE_MODEL, "chatter", &target, OUR_FILES);
    assert_has(&triton.sandbox.text("chatter.ll"), &["@__gcnlib_"]);
    let Some(model) = triton.model("chatter", target) else {
        return;
    };
    let values = &floats()[..LANES];
    let printed = launch(&model, "chatter", values, SPARE).printed;
    let mut lines: Vec<&str> = printed.lines().collect();
    lines.sort_unstable();
    let line = |(lane, x)| format!("pid (0, 0, 0) idx ({lane:2}) value: {x:.6}");
    assert_eq!(
        lines,
        values.iter().enumerate().map(line).collect::<Vec<_>>()
    );
}

#[test]
fn print_and_assert_need_no_scratch() {
    let Some(triton) = Triton::new() else { return };
    for (kernel, target) in [("chatter", gfx942()), ("doubter", target("gfx1100"))] {
        triton.compile("", kernel, &target, OUR_FILES);
        let listing = triton.sandbox.text(&format!("{kernel}.s"));
        let words = ["s_sendmsg", ".private_segment_fixed_size: 0\n"];
        assert_has(&listing, &words);
    }
}

#[test]
fn a_bundle_for_tritons_ir_supplies_what_its_own_library_lacks() {
    let Some(triton) = Triton::new() else { return };
    triton.compile("", "roots", &gfx942(), "");
    let said = triton
        .sandbox
        .ok("gcnlib bundle --for roots.ll -o roots.bc");
    assert_has(&said.text(), &["-mcpu=gfx942 -mcode-object-version=5"]);
    assert_eq!(said.stderr, "");

    triton.compile(FOR_THE_MODEL, "roots", &gfx942(), "__ocml=roots.bc");
    let Some(model) = triton.model("roots", gfx942()) else {
        return;
    };
    let roots = launch(&model, "roots", &[2.0; LANES], SPARE).values;
    assert_eq!(roots, [std::f32::consts::SQRT_2.next_up(); LANES]);
}

#[test]
#[ignore = "it is long: run ./x test-long"]
fn ir_with_new_literals_is_refused_and_the_cure_works() {
    let Some(triton) = Triton::new() else { return };
    let sandbox = &triton.sandbox;
    triton.compile("", "sinh", &gfx942(), "");
    let words = ["sinh.ll", "an LLVM newer than 22", "--mcpu and --only"];
    sandbox.fails("gcnlib bundle --for sinh.ll -o sinh.bc", &words);
    sandbox.ok(
        "gcnlib bundle --mcpu gfx942 --code-object-version 5 --only '__ocml_sinh_*' -o sinh.bc",
    );
    assert_ne!(triton.takes_our_sinh("__ocml=sinh.bc"), Some(false));
}
