//! The platform, the device, contexts, queues, samplers, and handles of every kind.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::Mutex;

use opencl_sys::*;

use crate::session::{Session, device, from, into, platform};

#[test]
fn the_names_say_that_it_is_a_model() {
    let device = device(CL_DEVICE_TYPE_DEFAULT).unwrap();
    let text = |name| info!(clGetDeviceInfo(device, name)).text();
    let platform_name = info!(clGetPlatformInfo(platform(), CL_PLATFORM_NAME));
    assert_eq!(platform_name.text(), "gcnlib CPU model");
    assert_eq!(text(CL_DEVICE_NAME), "gcnlib CPU model of gfx1100");
    assert!(text(CL_DEVICE_VERSION).starts_with("OpenCL 3.0 "));
    assert!(text(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED).starts_with("v0000"));
}

#[test]
fn only_a_gpu_is_found() {
    assert_eq!(device(CL_DEVICE_TYPE_ALL), device(CL_DEVICE_TYPE_GPU));
    assert_eq!(device(CL_DEVICE_TYPE_CPU), Err(CL_DEVICE_NOT_FOUND));
    assert_eq!(device(1 << 20), Err(CL_INVALID_DEVICE_TYPE));
}

#[test]
fn a_query_needs_a_known_name_and_room() {
    let device = Session::new().device;
    assert_eq!(query!(clGetDeviceInfo(device, 7)), Err(CL_INVALID_VALUE));
    let mut short = [9u8; 4];
    let (name, place) = (CL_DEVICE_NAME, into(&mut short));
    let outcome = status!(clGetDeviceInfo(device, name, 4, place, null_mut()));
    assert_eq!((outcome, short), (Err(CL_INVALID_VALUE), [9; 4]));
}

#[test]
fn a_context_keeps_its_properties_and_refuses_bad_ones() {
    let device = Session::new().device;
    let with = |words: &[isize]| {
        create!(clCreateContext(
            words.as_ptr(),
            1,
            &device,
            None,
            null_mut()
        ))
    };
    let ours = [CL_CONTEXT_PLATFORM, platform().addr() as isize];
    let good = [ours[0], ours[1], 0];
    let kept = info!(clGetContextInfo(
        with(&good).unwrap(),
        CL_CONTEXT_PROPERTIES
    ));
    assert_eq!(kept.list::<isize>(), good);
    assert_eq!(with(&[77, 0, 0]), Err(CL_INVALID_PROPERTY));
    assert_eq!(with(&[&ours[..], &good].concat()), Err(CL_INVALID_PROPERTY));
}

#[test]
fn a_stale_handle_or_one_of_another_kind_is_refused() {
    let cl = Session::new();
    let buffer = cl.buffer(&[1u8]);
    status!(clRetainMemObject(buffer)).unwrap();
    let count = || query!(clGetMemObjectInfo(buffer, CL_MEM_REFERENCE_COUNT)).map(|it| it.uint());
    for expected in [2, 1] {
        assert_eq!(count(), Ok(expected));
        status!(clReleaseMemObject(buffer)).unwrap();
    }
    assert_ne!(cl.buffer(&[2u8]), buffer);
    assert_eq!(count(), Err(CL_INVALID_MEM_OBJECT));

    for wrong in [buffer, cl.device, null_mut()] {
        assert_eq!(
            status!(clReleaseMemObject(wrong)),
            Err(CL_INVALID_MEM_OBJECT)
        );
        assert_eq!(status!(clRetainContext(wrong)), Err(CL_INVALID_CONTEXT));
        assert_eq!(status!(clFinish(wrong)), Err(CL_INVALID_COMMAND_QUEUE));
        assert_eq!(status!(clReleaseProgram(wrong)), Err(CL_INVALID_PROGRAM));
        assert_eq!(status!(clReleaseKernel(wrong)), Err(CL_INVALID_KERNEL));
        assert_eq!(status!(clReleaseEvent(wrong)), Err(CL_INVALID_EVENT));
        assert_eq!(status!(clReleaseSampler(wrong)), Err(CL_INVALID_SAMPLER));
    }
    assert_eq!(status!(clRetainDevice(cl.queue)), Err(CL_INVALID_DEVICE));
}

#[test]
fn an_object_outlives_those_that_need_it() {
    static ENDED: Mutex<Vec<usize>> = Mutex::new(Vec::new());
    extern "C" fn note(_: *mut c_void, number: *mut c_void) {
        ENDED.lock().unwrap().push(number.addr());
    }
    let number = std::ptr::without_provenance_mut;
    let cl = Session::new();
    let buffer = cl.buffer(&[5u8]);
    status!(clSetContextDestructorCallback(
        cl.context,
        Some(note),
        number(3)
    ))
    .unwrap();
    status!(clSetMemObjectDestructorCallback(
        buffer,
        Some(note),
        number(2)
    ))
    .unwrap();
    status!(clSetMemObjectDestructorCallback(
        buffer,
        Some(note),
        number(1)
    ))
    .unwrap();

    status!(clReleaseContext(cl.context)).unwrap();
    assert_eq!(
        status!(clReleaseContext(cl.context)),
        Err(CL_INVALID_CONTEXT)
    );
    assert_eq!(cl.read::<u8>(buffer), [5]);
    status!(clReleaseCommandQueue(cl.queue)).unwrap();
    assert_eq!(*ENDED.lock().unwrap(), []);
    status!(clReleaseMemObject(buffer)).unwrap();
    assert_eq!(*ENDED.lock().unwrap(), [1, 2, 3]);
}

#[test]
fn a_queue_is_on_the_host() {
    let cl = Session::new();
    let with = |flags: u64| {
        let list = [CL_QUEUE_PROPERTIES.into(), flags, 0];
        create!(clCreateCommandQueueWithProperties(
            cl.context,
            cl.device,
            list.as_ptr()
        ))
    };
    let queue = with(CL_QUEUE_PROFILING_ENABLE).unwrap();
    let answer = |name| info!(clGetCommandQueueInfo(queue, name));
    assert_eq!(
        answer(CL_QUEUE_PROPERTIES).ulong(),
        CL_QUEUE_PROFILING_ENABLE
    );
    assert!(answer(CL_QUEUE_CONTEXT).is(cl.context));
    assert_eq!(with(1 << 40), Err(CL_INVALID_VALUE));
    let on_device = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    assert_eq!(with(on_device), Err(CL_INVALID_QUEUE_PROPERTIES));
}

#[test]
fn a_sampler_has_defaults_and_known_modes() {
    let cl = Session::new();
    let sampler = create!(clCreateSamplerWithProperties(cl.context, null())).unwrap();
    let mode = |name| info!(clGetSamplerInfo(sampler, name)).uint();
    assert_eq!(mode(CL_SAMPLER_NORMALIZED_COORDS), CL_TRUE);
    assert_eq!(mode(CL_SAMPLER_ADDRESSING_MODE), CL_ADDRESS_CLAMP);
    assert_eq!(mode(CL_SAMPLER_FILTER_MODE), CL_FILTER_NEAREST);
    let swapped = create!(clCreateSampler(
        cl.context,
        0,
        CL_FILTER_LINEAR,
        CL_ADDRESS_NONE
    ));
    assert_eq!(swapped, Err(CL_INVALID_VALUE));
}

#[test]
fn absent_features_are_refused() {
    let Session {
        device,
        context,
        queue,
    } = Session::new();
    let mut bytes = [0u8; 8];
    assert!(call!(clSVMAlloc(context, CL_MEM_READ_WRITE, 8, 0)).is_null());
    let refusals = [
        enqueue!(clEnqueueSVMMemcpy(
            queue,
            1,
            into(&mut bytes),
            from(&[1u8; 8]),
            8
        )),
        create!(clCreatePipe(context, 0, 4, 4, null())).map(drop),
        create!(clCreateProgramWithIL(context, from(&bytes), 8)).map(drop),
        status!(clSetDefaultDeviceCommandQueue(context, device, queue)),
        status!(clGetHostTimer(device, &mut 0)),
    ];
    assert_eq!(refusals, [Err(CL_INVALID_OPERATION); 5]);
}
