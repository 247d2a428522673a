//! Kernels: their arguments, their launches and their faults.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::Mutex;

use opencl_sys::*;

use crate::isolated::{isolated, says};
use crate::session::{Session, device, from, set};

const STORE: &str = "kernel void k(global int *p, int at) {\n p[at] = 1; }";

#[test]
fn arguments_come_as_c_lays_them_out() {
    let cl = Session::new();
    let source = "typedef struct { char c; float f; short s; } S;
    kernel void k(global float *out, char c, float3 v, S s, double d, constant int *p, global int *none) {
        *out = c + v.z + s.c + s.f + s.s + d + *p + !none;
    }";
    #[repr(C)]
    struct S(i8, f32, i16);
    let kernel = cl.kernel(source, "");
    set(kernel, 1, -1i8).unwrap();
    set(kernel, 2, [0f32, 0.0, 20.0, 9.0]).unwrap();
    set(kernel, 3, S(2, 300.0, 4000)).unwrap();
    set(kernel, 4, 0.5f64).unwrap();
    set(kernel, 5, cl.buffer(&[50_000])).unwrap();
    status!(clSetKernelArg(kernel, 6, 8, null())).unwrap();
    assert_eq!(cl.results::<f32>(kernel, 1), [54_322.5]);
}

#[test]
fn a_bad_argument_gets_its_code() {
    let cl = Session::new();
    let kernel = cl.kernel("kernel void k(global int *p, int n, local int *l) {}", "");
    let raw = |index, size, value| status!(clSetKernelArg(kernel, index, size, value));
    assert_eq!(set(kernel, 3, 0), Err(CL_INVALID_ARG_INDEX));
    assert_eq!(set(kernel, 0, 12345usize), Err(CL_INVALID_MEM_OBJECT));
    assert_eq!(set(kernel, 1, 0i64), Err(CL_INVALID_ARG_SIZE));
    assert_eq!(raw(1, usize::MAX, from(&0)), Err(CL_INVALID_ARG_SIZE));
    assert_eq!(raw(1, 4, null()), Err(CL_INVALID_ARG_VALUE));
    assert_eq!(set(kernel, 2, 0), Err(CL_INVALID_ARG_VALUE));
    assert_eq!(raw(2, 0, null()), Err(CL_INVALID_ARG_SIZE));

    let buffer = cl.buffer(&[0]);
    set(kernel, 0, buffer).and(set(kernel, 1, 0)).unwrap();
    let launch = || cl.launch(kernel, &[1], &[]);
    assert_eq!(launch(), Err(CL_INVALID_KERNEL_ARGS));
    assert_eq!(raw(2, 4, null()).and(launch()), Ok(()));
    status!(clReleaseMemObject(buffer)).unwrap();
    assert_eq!(launch(), Err(CL_INVALID_KERNEL_ARGS));
}

#[test]
fn a_waiting_launch_keeps_its_arguments() {
    let cl = Session::new();
    let kernel = cl.kernel(STORE, "");
    let buffer = cl.buffer(&[0; 3]);
    let gate = cl.user_event();
    set(kernel, 0, buffer).and(set(kernel, 1, 0)).unwrap();
    status!(clEnqueueTask(cl.queue, kernel, 1, &gate, null_mut())).unwrap();
    set(kernel, 1, 2).unwrap();
    let copy = create!(clCloneKernel(kernel)).unwrap();
    status!(clReleaseKernel(kernel)).unwrap();
    cl.launch(copy, &[1], &[]).unwrap();
    status!(clSetUserEventStatus(gate, CL_COMPLETE)).unwrap();
    assert_eq!(cl.read::<i32>(buffer), [1, 0, 1]);
}

#[test]
fn a_kernel_describes_itself() {
    let cl = Session::new();
    let source = "__attribute__((reqd_work_group_size(8, 5, 1)))
    kernel void k(global const float4 *restrict in, write_only image2d_t out, local int *more) {
        local volatile int own[10];
        own[get_local_id(0)] = 1;
    }";
    let kernel = cl.kernel(source, "");
    let unasked = query!(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME));
    assert_eq!(unasked.err(), Some(CL_KERNEL_ARG_INFO_NOT_AVAILABLE));
    let kernel = cl.kernel(source, "-cl-kernel-arg-info");
    let argument = |index, name| info!(clGetKernelArgInfo(kernel, index, name));
    assert_eq!(argument(0, CL_KERNEL_ARG_NAME).text(), "in");
    assert_eq!(argument(0, CL_KERNEL_ARG_TYPE_NAME).text(), "float4*");
    let qualifiers = CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT;
    assert_eq!(
        argument(0, CL_KERNEL_ARG_TYPE_QUALIFIER).ulong(),
        u64::from(qualifiers)
    );
    assert_eq!(
        argument(1, CL_KERNEL_ARG_ACCESS_QUALIFIER).uint(),
        CL_KERNEL_ARG_ACCESS_WRITE_ONLY
    );
    assert_eq!(
        argument(2, CL_KERNEL_ARG_ADDRESS_QUALIFIER).uint(),
        CL_KERNEL_ARG_ADDRESS_LOCAL
    );

    status!(clSetKernelArg(kernel, 2, 100, null())).unwrap();
    let group = |name| info!(clGetKernelWorkGroupInfo(kernel, null_mut(), name)).list::<u64>();
    assert_eq!(group(CL_KERNEL_COMPILE_WORK_GROUP_SIZE), [8, 5, 1]);
    assert_eq!(group(CL_KERNEL_LOCAL_MEM_SIZE), [140]);
    let name = CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE;
    let waves = info!(clGetKernelSubGroupInfo(
        kernel,
        cl.device,
        name,
        16,
        from(&[8usize, 5])
    ));
    assert_eq!(waves.ulong(), 2);
}

#[test]
fn a_range_must_suit_the_kernel() {
    let cl = Session::new();
    let old = cl.kernel("kernel void k() {}", "");
    let fixed = cl.kernel(
        "__attribute__((reqd_work_group_size(512, 1, 1))) kernel void k() {}",
        "",
    );
    let cases: [(_, &[usize], &[usize], _); 11] = [
        (old, &[0], &[], Ok(())),
        (old, &[1009, 2], &[], Ok(())),
        (old, &[1; 4], &[], Err(CL_INVALID_WORK_DIMENSION)),
        (old, &[1 << 32; 3], &[], Err(CL_INVALID_GLOBAL_WORK_SIZE)),
        (old, &[10], &[4], Err(CL_INVALID_WORK_GROUP_SIZE)),
        (old, &[10], &[0], Err(CL_INVALID_WORK_GROUP_SIZE)),
        (old, &[512], &[512], Err(CL_INVALID_WORK_GROUP_SIZE)),
        (old, &[2048], &[2048], Err(CL_INVALID_WORK_ITEM_SIZE)),
        (fixed, &[512], &[512], Ok(())),
        (fixed, &[512], &[], Ok(())),
        (fixed, &[512], &[256], Err(CL_INVALID_WORK_GROUP_SIZE)),
    ];
    for (kernel, global, local, outcome) in cases {
        assert_eq!(
            cl.launch(kernel, global, local),
            outcome,
            "{global:?} in {local:?}"
        );
    }
    let wrapping = enqueue!(clEnqueueNDRangeKernel(
        cl.queue,
        old,
        1,
        &usize::MAX,
        &2,
        null()
    ));
    assert_eq!(wrapping, Err(CL_INVALID_GLOBAL_OFFSET));
}

#[test]
fn groups_can_be_partial_and_work_together() {
    let cl = Session::new();
    let source = "kernel void k(global int3 *out) {
        out[get_global_linear_id()] =
            (int3)(get_global_id(0), work_group_reduce_add(1), sub_group_reduce_add(1));
    }";
    let kernel = cl.kernel(source, "-cl-std=CL3.0");
    let out = cl.buffer(&[[0; 4]; 45]);
    set(kernel, 0, out).unwrap();
    enqueue!(clEnqueueNDRangeKernel(cl.queue, kernel, 1, &1000, &45, &40)).unwrap();
    let rows = cl.read::<[i32; 4]>(out);
    let samples = [0, 39, 44].map(|item| &rows[item][..3]);
    assert_eq!(samples, [[1000, 40, 32], [1039, 40, 8], [1044, 5, 5]]);
}

/// Sets the processor's floating-point mode, and gives the one before, less its sticky flags.
#[allow(unsafe_code)]
fn swap_float_mode(mode: u32) -> u32 {
    let mut before = 0u32;
    // SAFETY: the test computes nothing until it has set the default again.
    unsafe { std::arch::asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &mut before, in(reg) &mode) };
    before & !0x3f
}

#[test]
fn the_applications_float_mode_reaches_no_kernel() {
    const FLUSH_AND_ROUND_TO_ZERO: u32 = 0xffc0;
    let cl = Session::new();
    let source = "kernel void k(global float2 *out, float2 a, float2 b) { *out = a + b; }";
    let kernel = cl.kernel(source, "");
    set(kernel, 1, [1e-40f32, 1.0]).unwrap();
    set(kernel, 2, [0f32, 1e-7]).unwrap();
    let default = swap_float_mode(FLUSH_AND_ROUND_TO_ZERO);
    let sums = cl.results::<[f32; 2]>(kernel, 1);
    assert_eq!(swap_float_mode(default), FLUSH_AND_ROUND_TO_ZERO);
    assert_eq!(sums, [[1e-40, 1.0 + f32::EPSILON]]);
}

#[test]
fn printf_writes_to_standard_output() {
    let child = isolated(&[], || {
        let cl = Session::new();
        let source =
            r#"kernel void k(int n) { printf("<%s %d %.1v2hlf>\n", "n", n, (float2)(1, 2)); }"#;
        let kernel = cl.kernel(source, "");
        for n in [3, 4] {
            set(kernel, 0, n).and(cl.launch(kernel, &[1], &[])).unwrap();
        }
    });
    let text = child.unwrap().text();
    assert!(text.ends_with("<n 3 1.0,2.0>\n<n 4 1.0,2.0>\n"), "{text}");
}

#[test]
fn a_fault_is_reported_and_the_program_goes_on() {
    static REPORTS: Mutex<Vec<String>> = Mutex::new(Vec::new());
    extern "C" fn keep(report: *const c_char, _: *const c_void, _: usize, _: *mut c_void) {
        // SAFETY: OpenCL passes a string.
        #[allow(unsafe_code)]
        let report = unsafe { CStr::from_ptr(report) }.to_string_lossy();
        REPORTS.lock().unwrap().push(report.into());
    }
    says(&[], &["program.cl:2", "argument"], || {
        let device = device(CL_DEVICE_TYPE_GPU).unwrap();
        let context = create!(clCreateContext(null(), 1, &device, Some(keep), null_mut()));
        let cl = Session::with(context.unwrap(), 0);
        let kernel = cl.kernel(STORE, "");
        let buffer = cl.buffer(&[0; 2]);
        set(kernel, 0, buffer).and(set(kernel, 1, 2)).unwrap();
        assert_eq!(cl.launch(kernel, &[1], &[]), Err(CL_OUT_OF_RESOURCES));

        let (gate, mut late) = (cl.user_event(), null_mut());
        status!(clEnqueueTask(cl.queue, kernel, 1, &gate, &mut late)).unwrap();
        status!(clSetUserEventStatus(gate, CL_COMPLETE)).unwrap();
        let status = info!(clGetEventInfo(late, CL_EVENT_COMMAND_EXECUTION_STATUS));
        assert_eq!(status.list::<cl_int>(), [CL_OUT_OF_RESOURCES]);
        let finishes = [(); 2].map(|()| status!(clFinish(cl.queue)));
        assert_eq!(finishes, [Err(CL_OUT_OF_RESOURCES), Ok(())]);
        assert_eq!(REPORTS.lock().unwrap().len(), 2);

        set(kernel, 1, 1).and(cl.launch(kernel, &[1], &[])).unwrap();
        assert_eq!(cl.read::<i32>(buffer), [0, 1]);
    });
}

#[test]
fn a_kernel_that_clang_makes_unreachable_is_reported() {
    says(&[], &["unreachable"], || {
        let cl = Session::new();
        let kernel = cl.kernel("kernel void k() { global int *q; *q = 1; }", "");
        assert_eq!(cl.launch(kernel, &[1], &[]), Err(CL_OUT_OF_RESOURCES));
    });
}

#[test]
fn more_local_memory_than_the_gpu_has_is_a_fault() {
    says(&[], &["local memory"], || {
        let cl = Session::new();
        let kernel = cl.kernel("kernel void k(local int *p) { *p = 1; }", "");
        let launch = |bytes| {
            status!(clSetKernelArg(kernel, 0, bytes, null())).and(cl.launch(kernel, &[1], &[]))
        };
        assert_eq!(
            [65537, usize::MAX].map(launch),
            [Err(CL_OUT_OF_RESOURCES); 2]
        );
        assert_eq!(launch(65536), Ok(()));
    });
}
