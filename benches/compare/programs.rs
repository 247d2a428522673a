//! Other people's OpenCL programs. None of their text is in this repository.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::cache::kept;
use crate::contender::NO_PEERS;
use crate::probes::Probe;
use crate::release;
use crate::results::{DARKTABLE, OPENCV};
use crate::support::darktable;
use crate::support::process::run;

/// The programs of one application.
pub struct Body {
    pub name: &'static str,
    pub programs: fn() -> Vec<Probe>,
}

pub const BODIES: [Body; 2] = [
    Body {
        name: DARKTABLE,
        programs: of_darktable,
    },
    Body {
        name: OPENCV,
        programs: of_opencv,
    },
];

const PYTHON: &str = "/usr/bin/python3";
const RECORDER: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/benches/compare/opencv/record.py"
);

fn of_darktable() -> Vec<Probe> {
    let programs = darktable::programs().expect(NO_PEERS).into_iter();
    let probe = |it: darktable::Program| Probe::new(it.name, it.source).with_images();
    programs.map(probe).collect()
}

/// Of what the driver passes to clang, OpenCV's own options, which follow `-O2`, and the macros that
/// give an `inline` function a definition.
fn opencv_flags(passed: &str) -> Vec<String> {
    let (drivers, own) = passed.split_once("\n-O2\n").unwrap();
    let inlining = drivers.lines().filter(|it| it.contains("always_inline"));
    let own = own.lines().take_while(|&flag| flag != "-");
    inlining.chain(own).map(String::from).collect()
}

/// Runs OpenCV on our driver, and gives the programs that it builds.
fn record_opencv() -> Vec<Probe> {
    let folder = tempfile::tempdir().unwrap();
    let mut python = Command::new(PYTHON);
    python.env("OPENCV_OPENCL_CACHE_ENABLE", "0");
    python.args(["-B", RECORDER]).arg(release::driver());
    run(python.arg(folder.path())).ok();

    let program = |path: &Path| {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let passed = fs::read_to_string(path.with_extension("flags")).unwrap();
        Probe {
            flags: opencv_flags(&passed),
            ..Probe::new(
                format!("{OPENCV} {name}"),
                fs::read_to_string(path).unwrap(),
            )
        }
    };
    let mut programs: Vec<Probe> = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "cl"))
        .map(|path| program(&path))
        .collect();
    assert!(!programs.is_empty(), "OpenCV has not used the driver");
    programs.sort_by(|a, b| a.name.cmp(&b.name));
    programs
}

fn of_opencv() -> Vec<Probe> {
    let asked = run(Command::new(PYTHON).args(["-c", "import cv2; print(cv2.__version__)"]));
    assert!(asked.status.success(), "{NO_PEERS}");
    let key = (
        asked.text(),
        include_str!("opencv/record.py"),
        include_str!("../../driver/tests/opencv.py"),
    );
    let text = kept(key, || serde_json::to_string(&record_opencv()).unwrap());
    serde_json::from_str(&text).unwrap()
}
