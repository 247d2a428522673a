//! The manual is true: its commands run as written.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use gcnlib::Gpu;

use crate::sandbox::Sandbox;
use crate::support::clang::Clang;
use crate::support::peers;

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Runs the command on the first line of `step`. Each later line must be a whole line of what it
/// prints.
fn run_step(sandbox: &Sandbox, step: &str) {
    let step = step.replace("\\\n", "");
    let mut lines = step.lines();
    let command = lines.next().unwrap();
    let output = sandbox.ok(&format!("exec 2>&1; {command}")).text();
    let printed: Vec<_> = output.lines().map(single_spaced).collect();
    for line in lines {
        assert!(
            printed.contains(&single_spaced(line)),
            "'{line}' is not a line of:\n{output}"
        );
    }
}

/// Runs the `console` blocks of a page in one folder. A block whose first line is a comment that
/// names a file is saved as that file.
fn run_page(name: &str) {
    run_page_in(&Sandbox::new(), name, "");
}

/// `prelude` is run before each command.
fn run_page_in(sandbox: &Sandbox, name: &str, prelude: &str) {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let text = fs::read_to_string(docs.join(name)).unwrap();
    sandbox.write("examples/blur.cl", include_str!("../../examples/blur.cl"));
    let mut commands = 0;
    for fenced in text.split("```").skip(1).step_by(2) {
        let (language, block) = fenced.split_once('\n').unwrap();
        let first_line: Vec<&str> = block.lines().next().unwrap().split(' ').collect();
        match (language, &first_line[..]) {
            ("c" | "llvm" | "cmake", [_, file]) => sandbox.write(file, block),
            ("console", _) => {
                for step in format!("\n{block}").split("\n$ ").skip(1) {
                    run_step(sandbox, &format!("{prelude}{step}"));
                    commands += 1;
                }
            }
            _ => {}
        }
    }
    assert!(commands > 1);
}

#[test]
fn commands_md_runs() {
    run_page("commands.md");
}

#[test]
fn opencl_md_runs() {
    run_page("opencl.md");
}

#[test]
fn run_md_runs() {
    run_page("run.md");
}

#[test]
fn extending_md_runs() {
    run_page("extending.md");
}

#[test]
fn packaging_md_runs() {
    run_page("packaging.md");
}

#[test]
#[ignore = "it builds the library and compiles HIP: run ./x test-long"]
fn images_md_runs() {
    let Some(hip) = peers::hip_6_4() else { return };
    let sandbox = Sandbox::new();
    sandbox.write(
        "examples/swirl.hip",
        include_str!("../../examples/swirl.hip"),
    );
    sandbox.write("docs/julia.png", include_bytes!("../../docs/julia.png"));
    run_page_in(&sandbox, "images.md", &format!("HIP='{}'; ", hip.display()));
    assert!(sandbox.read("swirl.hsaco").starts_with(b"\x7fELF"));
}

#[test]
fn each_clang_knows_the_gpus_that_the_manual_says() {
    for clang in Clang::all() {
        let said: BTreeSet<_> = Gpu::all()
            .filter(|gpu| gpu.clangs().contains(&clang.version))
            .collect();
        assert_eq!(said, clang.gpus().into_iter().collect());
    }
}
