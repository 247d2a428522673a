//! Applications that use the driver as a daemon does, or while they exit.

use std::ffi::c_int;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use opencl_sys::*;

use crate::isolated::says;
use crate::session::{Outcome, Session, build, kernel, set};

#[allow(unsafe_code)]
unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> c_int;
    fn signal(number: c_int, handler: usize) -> usize;
}

/// Builds a kernel that needs the library, and runs enough groups of it for several threads.
fn build_and_launch() {
    let cl = Session::new();
    let source =
        "kernel void k(global int *p) { p[get_global_id(0)] = popcount(p[get_global_id(0)]); }";
    let (kernel, buffer) = (cl.kernel(source, ""), cl.buffer(&[7; 8192]));
    set(kernel, 0, buffer).unwrap();
    cl.launch(kernel, &[8192], &[64]).unwrap();
    assert_eq!(cl.read::<i32>(buffer), [3; 8192]);
}

#[test]
fn builds_do_not_need_clangs_exit_status() {
    const SIGCHLD: c_int = 17;
    const SIG_IGN: usize = 1;
    says(&[], &[], || {
        // SAFETY: this installs no handler.
        #[allow(unsafe_code)]
        unsafe {
            signal(SIGCHLD, SIG_IGN)
        };
        build_and_launch();
        let cl = Session::new();
        let program = cl.source("kernel void k() { oops; }");
        assert_eq!(build(program, ""), Err(CL_BUILD_PROGRAM_FAILURE));
        assert!(cl.log(program).contains("oops"), "{}", cl.log(program));
    });
}

#[test]
fn an_exit_handler_that_comes_before_llvms_may_build_and_launch() {
    extern "C" fn handler() {
        build_and_launch();
        eprintln!("the handler has run");
    }
    says(&[("GCNLIB_THREADS", "2")], &["the handler has run"], || {
        build_and_launch();
        assert_eq!(atexit(handler), 0);
    });
}

#[test]
fn a_later_exit_handler_may_launch_only_what_is_compiled() {
    static PROGRAM: AtomicUsize = AtomicUsize::new(0);
    fn launch(program: cl_program, name: &str) -> Outcome<()> {
        let context = info!(clGetProgramInfo(program, CL_PROGRAM_CONTEXT)).ulong();
        let kernel = kernel(program, name)?;
        let outcome = Session::with(context as cl_context, 0).launch(kernel, &[1], &[]);
        status!(clReleaseKernel(kernel)).and(outcome)
    }
    extern "C" fn handler() {
        let program = PROGRAM.load(Relaxed) as cl_program;
        assert_eq!(launch(program, "old"), Ok(()));
        assert_eq!(launch(program, "fresh"), Err(CL_OUT_OF_RESOURCES));
        assert_eq!(build(program, ""), Err(CL_BUILD_PROGRAM_FAILURE));
        status!(clReleaseProgram(program)).unwrap();
    }
    says(&[], &["the process is exiting"], || {
        assert_eq!(atexit(handler), 0);
        let program = Session::new().program("kernel void old() {} kernel void fresh() {}", "");
        launch(program, "old").unwrap();
        PROGRAM.store(program as usize, Relaxed);
    });
}
