//! piglit's OpenCL tests on the driver. All must pass, but for those in `known.rs`.

mod known;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use rayon::prelude::*;

use known::{KNOWN, Known};
use support::process::run;
use support::{driver, peers};

/// The sample has one in so many of the files of kernels.
const STRIDE: usize = 8;

/// An entry of piglit's own list.
struct Test {
    name: String,
    /// A program, or a file of kernels for `cl-program-tester`.
    path: String,
}

/// The text from the first `start` to the next `end`.
fn between<'t>(text: &'t str, start: &str, end: &str) -> &'t str {
    let (_, rest) = text.split_once(start).unwrap();
    rest.split_once(end).unwrap().0
}

fn list(piglit: &Path) -> Vec<Test> {
    let xml = fs::read_to_string(piglit.join("tests/cl.xml")).unwrap();
    let entries = xml.split("<Test ").skip(1).map(|entry| Test {
        name: between(entry, "name=\"", "\"").into(),
        path: between(entry, "'", "'").into(),
    });
    let mut tests: Vec<_> = entries.collect();
    assert_eq!(tests.len().to_string(), between(&xml, "count=\"", "\""));
    for name in KNOWN.iter().flat_map(Known::names) {
        assert!(tests.iter().any(|it| it.name == name), "no test {name}");
    }
    // This one is an OpenGL program, which needs a display.
    tests.retain(|it| it.name != "interop@egl_khr_cl_event2");
    tests
}

impl Test {
    fn is_program(&self) -> bool {
        self.path.starts_with("cl-")
    }

    fn known(&self) -> Option<&'static Known> {
        KNOWN.iter().find(|it| it.names().any(|it| it == self.name))
    }

    fn output(&self, piglit: &Path) -> String {
        let (program, file) = match self.is_program() {
            true => (self.path.as_str(), None),
            false => ("cl-program-tester", Some(&self.path)),
        };
        let mut command = Command::new(piglit.join("bin").join(program));
        command.args(file).current_dir(piglit);
        command.env("LD_LIBRARY_PATH", piglit.join("lib"));
        let finished = run(command.env("OCL_ICD_VENDORS", driver()));
        finished.text() + &finished.stderr
    }

    /// What is wrong, if the test does not end as it should.
    fn surprise(&self, piglit: &Path) -> Option<String> {
        let output = self.output(piglit);
        let ends_in = |result| output.contains(&format!(r#"PIGLIT: {{"result": "{result}" }}"#));
        let complaint = match self.known() {
            None if ends_in("pass") => return None,
            None => "does not pass".into(),
            Some(known) if ends_in(known.result) && known.explains(&output) => return None,
            Some(known) => format!("does not {} as listed ({})", known.result, known.why),
        };
        Some(format!("{} {complaint}:\n{output}", self.name))
    }
}

/// Runs those tests that are `chosen`, given their place in the list.
fn check(chosen: impl Fn(usize, &Test) -> bool) {
    let Some(piglit) = peers::piglit() else {
        return;
    };
    let all = list(&piglit).into_iter().enumerate();
    let tests = Vec::from_iter(all.filter_map(|(index, it)| chosen(index, &it).then_some(it)));
    let surprises = tests.par_iter().filter_map(|it| it.surprise(&piglit));
    let surprises: Vec<_> = surprises.collect();
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
    let listed = Vec::from_iter(tests.iter().filter_map(Test::known));
    let count = |result| listed.iter().filter(|it| it.result == result).count();
    let passed = tests.len() - listed.len();
    println!(
        "{passed} pass, {} fail, {} skip",
        count("fail"),
        count("skip")
    );
}

#[test]
#[ignore = "slow: ./x test-long runs it"]
fn a_sample_of_piglit() {
    check(|index, test| {
        let leads = |known: &Known| known.names().next().is_some_and(|it| it == test.name);
        test.is_program() || index % STRIDE == 0 || KNOWN.iter().any(leads)
    });
}

#[test]
#[ignore = "too slow for CI: ./x sweep runs it"]
fn all_of_piglit() {
    check(|_, _| true);
}
