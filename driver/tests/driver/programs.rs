//! Programs: building, binaries, compiling and linking.

use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicUsize, Ordering};

use opencl_sys::*;

use crate::session::{Outcome, Session, build, into, kernel, set};

const SEVEN: &str = "kernel void k(global int *p) { *p = 7; }";

fn binary(program: cl_program) -> Vec<u8> {
    let size = info!(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES)).ulong();
    let mut bytes = vec![0u8; size as usize];
    let mut places = [bytes.as_mut_ptr()];
    let places = into(&mut places);
    status!(clGetProgramInfo(
        program,
        CL_PROGRAM_BINARIES,
        8,
        places,
        null_mut()
    ))
    .unwrap();
    bytes
}

impl Session {
    fn load(&self, bytes: &[u8]) -> Outcome<cl_program> {
        let (length, start) = (&bytes.len(), &mut bytes.as_ptr());
        create!(clCreateProgramWithBinary(
            self.context,
            1,
            &self.device,
            length,
            start,
            null_mut()
        ))
    }

    /// It can include `lib/number.h`.
    fn object(&self, text: &str) -> cl_program {
        let program = self.source(text);
        let header = self.source("#define NUMBER 40\nint add(int);");
        let name = &mut c"lib/number.h".as_ptr();
        let outcome = status!(clCompileProgram(
            program,
            0,
            null(),
            null(),
            1,
            &header,
            name,
            None,
            null_mut()
        ));
        assert_eq!(outcome, Ok(()), "{}", self.log(program));
        program
    }

    fn link(&self, options: &CStr, inputs: &[cl_program]) -> (cl_program, cl_int) {
        let mut code = 1;
        let (options, count, inputs) = (options.as_ptr(), inputs.len() as u32, inputs.as_ptr());
        let program = call!(clLinkProgram(
            self.context,
            0,
            null(),
            options,
            count,
            inputs,
            None,
            null_mut(),
            &mut code
        ));
        (program, code)
    }

    fn answer_of(&self, program: cl_program) -> i32 {
        self.results(kernel(program, "k").unwrap(), 1)[0]
    }
}

#[test]
fn options_reach_the_compiler() {
    let cl = Session::new();
    let source = "kernel void k(global int *p) { *p = A + B + __OPENCL_C_VERSION__; }";
    let program = cl.program(source, "-DA=1 -D 'B=(2 * 3)' -cl-std=CL3.0 -cl-opt-disable");
    assert_eq!(cl.answer_of(program), 307);
    for options in [
        "-frobnicate",
        "-D",
        "-D ''",
        "-U ''",
        "-include ''",
        "-cl-std=CL9",
        "-D'A",
        "-o /dev/null",
        "-Wp,-v",
    ] {
        let outcome = build(cl.source(SEVEN), options);
        assert_eq!(outcome, Err(CL_INVALID_BUILD_OPTIONS), "{options}");
    }
}

#[test]
fn no_option_takes_the_drivers_own_for_its_value() {
    let cl = Session::new();
    assert_eq!(cl.answer_of(cl.program(SEVEN, "-I ''")), 7);
    let program = cl.source(SEVEN);
    assert_eq!(
        build(program, "-include-pch"),
        Err(CL_BUILD_PROGRAM_FAILURE)
    );
    assert!(cl.log(program).contains("no input"), "{}", cl.log(program));
}

#[test]
fn the_compiler_has_what_the_device_lists() {
    let cl = Session::new();
    let extensions = info!(clGetDeviceInfo(cl.device, CL_DEVICE_EXTENSIONS)).text();
    let features = info!(clGetDeviceInfo(cl.device, CL_DEVICE_OPENCL_C_FEATURES)).0;
    let features = features.chunks(size_of::<cl_name_version>());
    let features = features.map(|it| {
        CStr::from_bytes_until_nul(&it[4..])
            .unwrap()
            .to_str()
            .unwrap()
    });
    let mut source =
        "#if __opencl_c_pipes || __opencl_c_device_enqueue\n#error\n#endif\n".to_string();
    for name in extensions.split(' ').chain(features) {
        source += &format!("#ifndef {name}\n#error {name}\n#endif\n");
    }
    assert_eq!(
        cl.answer_of(cl.program(&(source + SEVEN), "-cl-std=CL3.0")),
        7
    );
}

#[test]
fn a_failed_build_leaves_a_log_and_calls_back() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    extern "C" fn count(_: cl_program, _: *mut c_void) {
        CALLS.fetch_add(1, Ordering::Relaxed);
    }
    let cl = Session::new();
    let cases = [
        (
            "kernel void k() {\n oops; }",
            "program.cl:2:2: error: use of undeclared",
        ),
        (
            "int f(); kernel void k(global int *p) { *p = f(); }",
            "undefined symbol: f",
        ),
    ];
    for (source, phrase) in cases {
        let program = cl.source(source);
        let outcome = status!(clBuildProgram(
            program,
            0,
            null(),
            null(),
            Some(count),
            null_mut()
        ));
        assert_eq!(outcome, Err(CL_BUILD_PROGRAM_FAILURE));
        assert!(cl.log(program).contains(phrase), "{}", cl.log(program));
        let status = info!(clGetProgramBuildInfo(
            program,
            cl.device,
            CL_PROGRAM_BUILD_STATUS
        ));
        assert_eq!(status.list::<cl_int>(), [CL_BUILD_ERROR]);
        assert_eq!(kernel(program, "k"), Err(CL_INVALID_PROGRAM_EXECUTABLE));
    }
    assert_eq!(CALLS.load(Ordering::Relaxed), 2);
}

#[test]
fn a_program_with_kernels_cannot_be_built_again() {
    let cl = Session::new();
    let program = cl.program("kernel void k(global int *p) { *p = N; }", "-DN=1");
    assert_eq!(kernel(program, "other"), Err(CL_INVALID_KERNEL_NAME));
    let attached = kernel(program, "k").unwrap();
    assert_eq!(cl.results::<i32>(attached, 1), [1]);
    assert_eq!(build(program, "-DN=2"), Err(CL_INVALID_OPERATION));
    status!(clReleaseKernel(attached)).unwrap();
    assert_eq!(build(program, "-DN=2"), Ok(()));
    assert_eq!(cl.answer_of(program), 2);
}

#[test]
fn a_binary_loads_unless_it_is_damaged() {
    let cl = Session::new();
    let mut bytes = binary(cl.program(SEVEN, ""));
    let loaded = cl.load(&bytes).unwrap();
    build(loaded, "").unwrap();
    assert_eq!(cl.answer_of(loaded), 7);

    assert_eq!(cl.load(&bytes[..bytes.len() - 4]), Err(CL_INVALID_BINARY));
    assert_eq!(cl.load(SEVEN.as_bytes()), Err(CL_INVALID_BINARY));
    assert_eq!(cl.load(&[]), Err(CL_INVALID_VALUE));
    bytes[500] ^= 1;
    assert_eq!(cl.load(&bytes), Err(CL_INVALID_BINARY));
}

#[test]
fn objects_and_libraries_link() {
    let cl = Session::new();
    let caller =
        cl.object("#include <lib/number.h>\nkernel void k(global int *p) { *p = add(2); }");
    let callee = cl.object("#include \"lib/number.h\"\nint add(int x) { return x + NUMBER; }");
    let (library, _) = cl.link(c"-create-library", &[callee]);
    let library = cl.load(&binary(library)).unwrap();
    let (program, code) = cl.link(c"", &[caller, library]);
    assert_eq!((code, cl.answer_of(program)), (CL_SUCCESS, 42));

    for inputs in [&[caller][..], &[caller, callee, library]] {
        let (failed, code) = cl.link(c"", inputs);
        assert_eq!(code, CL_LINK_PROGRAM_FAILURE);
        assert!(cl.log(failed).contains("add"), "{}", cl.log(failed));
    }
    assert_eq!(
        cl.link(c"-DA", &[caller]),
        (null_mut(), CL_INVALID_LINKER_OPTIONS)
    );
    assert_eq!(cl.link(c"", &[program]), (null_mut(), CL_INVALID_OPERATION));
}

#[test]
fn the_kernels_of_a_program_share_its_variables() {
    let cl = Session::new();
    let source = "global int total = 5;
        kernel void add(int n) { total += n; }
        kernel void k(global int *p) { *p = total; }";
    let [one, other] = [(); 2].map(|()| cl.program(source, "-cl-std=CL3.0"));
    let add = kernel(one, "add").unwrap();
    set(add, 0, 10).unwrap();
    cl.launch(add, &[1], &[]).unwrap();
    assert_eq!([other, one].map(|it| cl.answer_of(it)), [5, 15]);
    let names = info!(clGetProgramInfo(one, CL_PROGRAM_KERNEL_NAMES));
    assert_eq!(names.text(), "add;k");
}

#[test]
fn an_inline_function_needs_no_other_definition() {
    let source = "inline int twice(int x) { return 2 * x; }
        static inline int next(int x) { return x + 1; }
        kernel void k(global int *p) { *p = next(twice(3)); }";
    let cl = Session::new();
    let kernel = cl.kernel(source, "-cl-opt-disable -Werror");
    assert_eq!(cl.results::<i32>(kernel, 1), [7]);
}
