//! `cl_khr_kernel_clock`, against the model's clocks and in the machine code.

use gcnlib::sim::{Memory, Model};

use crate::support::clang::Clang;
use crate::support::shipped::{Compilation, with_each_clang};
use crate::support::{model, target};

const SCOPES: [&str; 3] = ["device", "work_group", "sub_group"];

/// How far each scope's clock moves from one reading to the next. The model's shader clock runs 16
/// times as fast as its steady one.
fn steps(gpu: &str) -> [u64; 3] {
    match gpu {
        "gfx700" => [16, 16, 16],
        "gfx1100" => [1, 1, 1],
        _ => [1, 1, 16],
    }
}

/// For each scope, a function that reads its clock whole, in halves, and whole again.
fn source() -> String {
    let function = |scope| {
        format!(
            "ulong __attribute__((overloadable)) clock_read_{scope}(void);
             uint2 __attribute__((overloadable)) clock_read_hilo_{scope}(void);
             ulong4 {scope}(void) {{
                 ulong first = clock_read_{scope}();
                 uint2 second = clock_read_hilo_{scope}();
                 return (ulong4)(first, second.lo, second.hi, clock_read_{scope}());
             }}\n"
        )
    };
    SCOPES.map(function).concat()
}

fn check(model: Model, gpu: &str) {
    let program = model.compile(SCOPES).unwrap();
    let mut memory = Memory::new();
    let readings = SCOPES.map(|scope| program.call(scope).run_in::<u64>(&mut memory).unwrap());
    let unit = readings[0][1] - readings[0][0];
    assert!(unit > 0, "the clock stands still on {gpu}");
    for (reading, step) in readings.iter().zip(steps(gpu)) {
        let first = reading[0];
        let step = step * unit / steps(gpu)[0];
        assert_eq!(reading[1..], [first + step, 0, first + 2 * step], "{gpu}");
    }
}

#[test]
fn each_scope_reads_its_clock_anew() {
    for gpu in ["gfx700", "gfx900", "gfx1100"] {
        let callers = model::opencl(&target(gpu), &source(), &["-O2"]);
        check(model::ours(&target(gpu)).link_first(callers), gpu);
    }
}

fn what_clang_makes_reads_64_bits_anew(clang: &Clang, gpus: [&str; 4]) {
    for gpu in gpus {
        let compilation = Compilation::new(clang, target(gpu));
        check(compilation.model_of_source(&source()), gpu);
        let listing = compilation.listing(&source(), &[]);
        assert!(!listing.contains("SHADER_CYCLES, 0, 20"), "{compilation}");
    }
}
with_each_clang!(
    what_clang_makes_reads_64_bits_anew,
    19: ["gfx700", "gfx1030", "gfx1100", "gfx1201"],
    22: ["gfx803", "gfx1030", "gfx1100", "gfx1201"],
    23: ["gfx942", "gfx1030", "gfx1100", "gfx1250"],
);
