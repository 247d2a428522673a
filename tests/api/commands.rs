//! The commands, their flags, and the fields of `list --json`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// An argument as `-h` shows it.
struct Argument {
    /// How its line begins.
    usage: &'static str,
    default: Option<&'static str>,
    values: &'static [&'static str],
}

const fn argument(usage: &'static str) -> Argument {
    Argument {
        usage,
        default: None,
        values: &[],
    }
}

impl Argument {
    const fn by_default(mut self, default: &'static str) -> Argument {
        self.default = Some(default);
        self
    }

    const fn one_of(mut self, values: &'static [&'static str]) -> Argument {
        self.values = values;
        self
    }
}

const SETTINGS: [Argument; 4] = [
    argument("--wave-size <").one_of(&["32", "64"]),
    argument("--code-object-version <")
        .one_of(&["4", "5", "6"])
        .by_default("6"),
    argument("--finite-only "),
    argument("--unsafe-math "),
];

#[track_caller]
fn assert_takes(command: &str, arguments: &[Argument]) {
    let help = Sandbox::new().ok(&format!("gcnlib {command} -h")).text();
    for Argument {
        usage,
        default,
        values,
    } in arguments
    {
        let line = help
            .lines()
            .find(|line| line.trim_start().starts_with(usage))
            .unwrap_or_else(|| panic!("{command} has lost {usage}:\n{help}"));
        let note = |label: &str| {
            let (_, rest) = line.split_once(&format!("[{label}: "))?;
            rest.split(']').next()
        };
        if default.is_some() {
            assert_eq!(note("default"), *default, "{command} {usage}");
        }
        for value in *values {
            let mut possible = note("possible values").unwrap_or_default().split(", ");
            assert!(
                possible.any(|it| it == *value),
                "{command} {usage} has lost {value}"
            );
        }
    }
}

#[test]
fn gcnlib() {
    assert_takes(
        "",
        &[
            argument("-h, --help "),
            argument("-V, --version "),
            argument("help "),
        ],
    );
}

#[test]
fn build() {
    let arguments = [
        argument("-o, --output <").by_default("out"),
        argument("--force "),
        argument("--ir <"),
    ];
    assert_takes("build", &arguments);
}

#[test]
fn bundle() {
    let arguments = [
        argument("--mcpu <"),
        argument("-o, --output <"),
        argument("--only <"),
        argument("--for <"),
        argument("--ir <"),
    ];
    assert_takes("bundle", &arguments);
    assert_takes("bundle", &SETTINGS);
}

#[test]
fn list() {
    assert_takes("list", &[argument("[PATTERN]"), argument("--json ")]);
}

#[test]
fn show() {
    let arguments = [
        argument("<NAME>"),
        argument("--mcpu <").by_default("gfx1100"),
        argument("--asm "),
    ];
    assert_takes("show", &arguments);
    assert_takes("show", &SETTINGS);
}

#[test]
fn eval() {
    let arguments = [
        argument("<NAME>"),
        argument("[ARG]..."),
        argument("--mcpu <").by_default("gfx1100"),
        argument("--flush "),
        argument("--approximation <")
            .one_of(&["nearest", "low", "high"])
            .by_default("nearest"),
    ];
    assert_takes("eval", &arguments);
    assert_takes("eval", &SETTINGS);
}

/// These came after the release.
#[test]
fn software_images() {
    for command in ["build", "bundle", "show", "eval", "run"] {
        assert_takes(command, &[argument("--software-images ")]);
    }
    assert_takes("build", &[argument("--includedir <").by_default("include")]);
}

#[test]
fn doctor() {
    let arguments = [
        argument("[PREFIX]"),
        argument("--clang <"),
        argument("--mcpu <"),
    ];
    assert_takes("doctor", &arguments);
}

#[test]
fn completions() {
    let shells = &["bash", "elvish", "fish", "powershell", "zsh"];
    assert_takes("completions", &[argument("<SHELL>").one_of(shells)]);
}

#[test]
fn list_json_keeps_its_fields() {
    let printed = Sandbox::new().ok("gcnlib list --json _Z6mad_hiiii");
    let listed: Value = serde_json::from_slice(&printed.stdout).unwrap();
    let released = json!({
        "symbol": "_Z6mad_hiiii",
        "name": "mad_hi",
        "signature": "mad_hi(int, int, int)",
        "params": ["int", "int", "int"],
        "result": "int",
        "file": "opencl.bc",
        "family": "integer",
    });
    for (field, value) in released.as_object().unwrap() {
        assert_eq!(listed[0][field], *value, "{field}");
    }
    assert!(listed[0]["doc"].is_string());
}
