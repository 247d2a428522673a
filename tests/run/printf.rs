//! OpenCL's `printf`, from the kernel to the text.

use gcnlib::sim::kernel::{PrintfBuffer, Unit};
use gcnlib::sim::{Grid, Memory, Service};

use crate::files::with_kernel;
use crate::sandbox::assert_has;
use crate::support::{clang::Clang, target};
use crate::units::{opencl, program};

const CLANGS_AND_LEVELS: [(u32, &str); 4] = [(19, "-O0"), (19, "-O2"), (22, "-O0"), (22, "-O2")];

/// Launches `k(1)` twice, to show that the buffer is emptied.
fn printed(unit: &Unit, capacity: u32) -> Result<String, gcnlib::Error> {
    let program = program(unit);
    let mut memory = Memory::new();
    let buffer = PrintfBuffer::new(&mut memory, capacity)?;
    let mut texts = [Vec::new(), Vec::new()];
    for text in &mut texts {
        let call = program.call("k").all(1i32).grid(Grid::new([1], [1]));
        let call = call.service(Service::Printf, buffer.address());
        call.run_in::<()>(&mut memory)?;
        buffer.drain(&mut memory, unit, text)?;
    }
    assert_eq!(texts[0], texts[1]);
    Ok(String::from_utf8_lossy(&texts[0]).into())
}

/// The arguments of a call, and what it prints. `one` is not known to the compiler.
type Case = (&'static str, &'static str);

const CONVERSIONS: &[Case] = &[
    (
        r#""%d %+5i %-4u| %#x %o %c", -one, one, 7u, 255, 8, 'a'"#,
        "-1    +1 7   | 0xff 10 a",
    ),
    (
        r#""%hhd %hu %ld %lX", 255 * one, -one, -5L * one, 1UL << 40"#,
        "-1 65535 -5 10000000000",
    ),
    (
        r#""%f %.2e %G %a", 0.5f * one, 1234.5, 1e-10, 1.0"#,
        "0.500000 1.23e+03 1E-10 0x1p+0",
    ),
    (
        r#""%f %f %.1f", INFINITY, -INFINITY, (half)one"#,
        "inf -inf 1.0",
    ),
    (
        r#""%.1v4hlf", (float4)(1, 2, 3, 4) * one"#,
        "1.0,2.0,3.0,4.0",
    ),
    (
        r#""%v3hhd %v2hhx %d", (char3)(-one, 2, 3), (uchar2)(250, one), 9"#,
        "-1,2,3 fa,1 9",
    ),
    (
        r#""%v3hd %v2ld", (short3)(-one), (long2)(-one, 1L << 32)"#,
        "-1,-1,-1 -1,4294967296",
    ),
    (
        r#""%.1v2hf %v3lg", (half2)(0.5, one), (double3)(one, 2, 3)"#,
        "0.5,1.0 1,2,3",
    ),
    (
        r#""%v16hlu", (uint16)(one)"#,
        "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1",
    ),
    (r#""%5s|%.1s|%s|%s", "foo", "bar", "", "%%""#, "  foo|b||%%"),
    (r#""a:b\t\"100%%\"\r\n""#, "a:b\t\"100%\"\r\n"),
];

/// What clang's own records cannot hold.
const BEYOND_CLANG: &[Case] = &[
    (r#""%F %d", INFINITY, one"#, "INF 1"),
    (r#""%s=%d", "size", one"#, "size=1"),
    (r#""%s", one ? "yes" : "no""#, "yes"),
    (r#"one ? "this" : "that""#, "this"),
    (r#""C:\\new""#, r"C:\new"),
];

/// A kernel with each call on a line of its own, and what it prints.
fn kernel(cases: &[Case]) -> (String, String) {
    let calls = cases
        .iter()
        .map(|(call, _)| format!(r#"printf({call}); printf("\n");"#));
    let source = format!(
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void k(int one) {{ {} }}",
        String::from_iter(calls)
    );
    (
        source,
        cases.iter().map(|(_, text)| format!("{text}\n")).collect(),
    )
}

#[test]
fn every_conversion() {
    let (source, expected) = kernel(&[CONVERSIONS, BEYOND_CLANG].concat());
    for (clang, level) in CLANGS_AND_LEVELS {
        let unit = opencl(clang, &source, &[level]);
        assert_eq!(printed(&unit, 4096).unwrap(), expected, "{clang} {level}");
    }
}

fn with_clangs_records(clang: u32, level: &str, source: &str) -> Unit {
    let target = target("gfx1100");
    let flags = ["-nogpulib", "-c", "-emit-llvm", level];
    let bitcode = Clang::debian(clang).compile(&target, source, &flags).ok();
    Unit::parse(&target, &bitcode.stdout).unwrap()
}

#[test]
fn records_that_clang_has_laid_out() {
    let (source, expected) = kernel(CONVERSIONS);
    for (clang, level) in CLANGS_AND_LEVELS {
        let unit = with_clangs_records(clang, level, &source);
        assert_eq!(printed(&unit, 4096).unwrap(), expected, "{clang} {level}");
    }
}

#[test]
fn linked_units_keep_their_formats() {
    let main = r#"void f(int), g(int); kernel void k(int x) { printf("k%d ", x); f(2); g(3); }"#;
    let main = opencl(22, main, &[]);
    let f = opencl(22, r#"void f(int x) { printf("f%d ", x); }"#, &[]);
    let g = with_clangs_records(22, "-O2", r#"void g(int x) { printf("g%d", x); }"#);
    let library = Unit::link([&f, &g]).unwrap();
    let linked = Unit::link([&main, &library]).unwrap();
    let reloaded = Unit::parse(linked.target(), linked.bitcode()).unwrap();
    assert_eq!(printed(&reloaded, 4096).unwrap(), "k1 f2 g3");
    let twice = Unit::link([&f, &f]).unwrap_err().to_string();
    assert!(twice.contains("multiply defined"), "{twice}");
}

#[test]
fn a_full_buffer_gives_minus_one() {
    let source = r#"kernel void k(int x) { printf("%d", printf("%v16hld", (int16)x)); }"#;
    assert_eq!(printed(&opencl(22, source, &[]), 64).unwrap(), "-1");
}

#[test]
fn a_format_that_does_not_fit_is_an_error() {
    for (call, cause) in [
        (r#""%d %d\n", x"#, r#"too few arguments: "%d %d\n""#),
        (r#""%s", x"#, r#"not a string: "%s""#),
    ] {
        let unit = opencl(
            22,
            &format!("kernel void k(int x) {{ printf({call}); }}"),
            &[],
        );
        let error = printed(&unit, 64).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn run_warns_when_the_buffer_has_filled() {
    // Each record has 3 KiB of arguments, and prints one character.
    let sandbox = with_kernel(
        r#"#define EIGHT v, v, v, v, v, v, v, v
        kernel void k(int count) { long16 v = 0; while (count--) printf(".", EIGHT, EIGHT, EIGHT); }"#,
    );
    let run = |count| sandbox.ok(&format!("gcnlib run k.cl --global 1 {count} -- -w"));
    assert_eq!(run(10).stderr, "");
    let full = run(22_000);
    assert_has(&full.stderr, &["printf has filled its 64 MiB"]);
    assert!((20_000..22_000).contains(&full.text().len()));
}
