//! Buffers: making them, and moving their bytes.

use std::array::from_fn;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

use opencl_sys::*;

use crate::session::{Outcome, Session, from, into, set};

fn counting<const N: usize>() -> [u8; N] {
    from_fn(|index| index as u8)
}

fn sub_buffer(buffer: cl_mem, flags: u64, origin: usize, size: usize) -> Outcome<cl_mem> {
    let region = cl_buffer_region { origin, size };
    let kind = CL_BUFFER_CREATE_TYPE_REGION;
    create!(clCreateSubBuffer(buffer, flags, kind, from(&region)))
}

impl Session {
    fn map(&self, mem: cl_mem, flags: u64, at: usize, size: usize) -> Outcome<*mut c_void> {
        let queue = self.queue;
        create!(clEnqueueMapBuffer(
            queue,
            mem,
            1,
            flags,
            at,
            size,
            0,
            null(),
            null_mut()
        ))
    }

    pub fn unmap(&self, mem: cl_mem, mapped: *mut c_void) -> Outcome<()> {
        enqueue!(clEnqueueUnmapMemObject(self.queue, mem, mapped))
    }
}

/// Replaces the first byte of a map, and gives what it was.
#[allow(unsafe_code)]
pub fn swap(mapped: *mut c_void, byte: u8) -> u8 {
    // SAFETY: the tests pass what they have mapped for writing.
    unsafe { mapped.cast::<u8>().replace(byte) }
}

#[test]
fn bad_sizes_flags_and_pointers_make_no_buffer() {
    let cl = Session::new();
    let mut byte = 0u8;
    let host = into(&mut byte);
    let cases = [
        (0, 0, null_mut(), CL_INVALID_BUFFER_SIZE),
        (0, usize::MAX, null_mut(), CL_INVALID_BUFFER_SIZE),
        (1 << 30, 1, null_mut(), CL_INVALID_VALUE),
        (
            CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY,
            1,
            null_mut(),
            CL_INVALID_VALUE,
        ),
        (
            CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR,
            1,
            host,
            CL_INVALID_VALUE,
        ),
        (CL_MEM_COPY_HOST_PTR, 1, null_mut(), CL_INVALID_HOST_PTR),
        (0, 1, host, CL_INVALID_HOST_PTR),
    ];
    for (flags, size, host, code) in cases {
        assert_eq!(
            cl.allocate(flags, size, host),
            Err(code),
            "{flags:#x} {size}"
        );
    }
}

#[test]
fn a_context_has_only_so_much_memory() {
    let cl = Session::new();
    let gibibyte = || cl.allocate(0, 1 << 30, null_mut());
    let buffers = [(); 4].map(|()| gibibyte().unwrap());
    assert_eq!(gibibyte(), Err(CL_MEM_OBJECT_ALLOCATION_FAILURE));
    status!(clReleaseMemObject(buffers[0])).unwrap();
    assert!(gibibyte().is_ok());
}

#[test]
fn writes_copies_and_fills_touch_only_their_bytes() {
    let cl = Session::new();
    let buffer = cl.buffer(&[0u8; 12]);
    enqueue!(clEnqueueWriteBuffer(
        cl.queue,
        buffer,
        0,
        1,
        2,
        from(&[1u8, 2])
    ))
    .unwrap();
    enqueue!(clEnqueueCopyBuffer(cl.queue, buffer, buffer, 1, 3, 2)).unwrap();
    enqueue!(clEnqueueFillBuffer(
        cl.queue,
        buffer,
        from(&[8u8, 9]),
        2,
        6,
        4
    ))
    .unwrap();
    assert_eq!(cl.read::<u8>(buffer), [0, 1, 2, 1, 2, 0, 8, 9, 8, 9, 0, 0]);
}

#[test]
fn a_bad_transfer_gets_its_code() {
    let cl = Session::new();
    let buffer = cl.buffer(&[0u8; 8]);
    let mut bytes = [0u8; 8];
    let host = into(&mut bytes);
    let read = |mem, at, size, to| enqueue!(clEnqueueReadBuffer(cl.queue, mem, 1, at, size, to));
    assert_eq!(read(buffer, 1, 8, host), Err(CL_INVALID_VALUE));
    assert_eq!(read(buffer, usize::MAX, 2, host), Err(CL_INVALID_VALUE));
    assert_eq!(read(buffer, 0, 8, null_mut()), Err(CL_INVALID_VALUE));
    assert_eq!(read(cl.queue, 0, 8, host), Err(CL_INVALID_MEM_OBJECT));
    let foreign = Session::new().buffer(&[0u8; 8]);
    assert_eq!(read(foreign, 0, 8, host), Err(CL_INVALID_CONTEXT));
    let hidden = cl.allocate(CL_MEM_HOST_WRITE_ONLY, 8, null_mut()).unwrap();
    assert_eq!(read(hidden, 0, 8, host), Err(CL_INVALID_OPERATION));
    assert_eq!(cl.map(hidden, CL_MAP_READ, 0, 8), Err(CL_INVALID_OPERATION));

    let copied = enqueue!(clEnqueueCopyBuffer(cl.queue, buffer, buffer, 0, 3, 4));
    assert_eq!(copied, Err(CL_MEM_COPY_OVERLAP));
    for (pattern, at) in [(3, 0), (0, 0), (4, 2), (1 << 40, 0)] {
        let filled = enqueue!(clEnqueueFillBuffer(cl.queue, buffer, host, pattern, at, 0));
        assert_eq!(filled, Err(CL_INVALID_VALUE), "{pattern} at {at}");
    }
}

#[test]
fn a_rectangle_has_pitches_on_both_sides() {
    let cl = Session::new();
    let buffer = cl.buffer(&counting::<24>());
    let mut host = [99u8; 9];
    let mut read = |origin: [usize; 3], row, slice| {
        let [origin, host_origin, region] = [&origin, &[1, 0, 0], &[2, 1, 2]].map(|it| it.as_ptr());
        let to = into(&mut host);
        enqueue!(clEnqueueReadBufferRect(
            cl.queue,
            buffer,
            1,
            origin,
            host_origin,
            region,
            row,
            slice,
            3,
            6,
            to
        ))
    };
    assert_eq!(read([0; 3], 1, 0), Err(CL_INVALID_VALUE));
    assert_eq!(read([0; 3], 4, 10), Err(CL_INVALID_VALUE));
    assert_eq!(read([0, 0, 1], 4, 12), Err(CL_INVALID_VALUE));
    assert_eq!(read([0, 1 << 62, 0], 4, 12), Err(CL_INVALID_VALUE));
    assert_eq!(read([1, 2, 0], 4, 12), Ok(()));
    assert_eq!(host, [99, 9, 10, 99, 99, 99, 99, 21, 22]);
}

#[test]
fn rectangles_of_one_buffer_may_interleave_but_not_meet() {
    let cl = Session::new();
    let buffer = cl.buffer(&counting::<8>());
    let copy_to = |x| {
        let [start, to, region] = [[0; 3], [x, 0, 0], [2, 2, 1]];
        let [start, to, region] = [&start, &to, &region].map(|it| it.as_ptr());
        enqueue!(clEnqueueCopyBufferRect(
            cl.queue, buffer, buffer, start, to, region, 4, 0, 4, 0
        ))
    };
    assert_eq!(copy_to(1), Err(CL_MEM_COPY_OVERLAP));
    assert_eq!(copy_to(2), Ok(()));
    assert_eq!(cl.read::<u8>(buffer), [0, 1, 0, 1, 4, 5, 4, 5]);
}

#[test]
fn a_sub_buffer_shares_its_parents_bytes() {
    let cl = Session::new();
    let parent = cl.buffer(&counting::<256>());
    let part = sub_buffer(parent, 0, 128, 2).unwrap();
    assert!(info!(clGetMemObjectInfo(part, CL_MEM_ASSOCIATED_MEMOBJECT)).is(parent));
    let kernel = cl.kernel("kernel void k(global uchar *p) { p[1] -= 100; }", "");
    set(kernel, 0, part).unwrap();
    cl.launch(kernel, &[1], &[]).unwrap();
    assert_eq!(cl.read::<u8>(parent)[127..131], [127, 128, 29, 130]);
    let onto_itself = enqueue!(clEnqueueCopyBuffer(cl.queue, parent, part, 129, 0, 2));
    assert_eq!(onto_itself, Err(CL_MEM_COPY_OVERLAP));

    assert_eq!(
        sub_buffer(parent, 0, 4, 4),
        Err(CL_MISALIGNED_SUB_BUFFER_OFFSET)
    );
    assert_eq!(sub_buffer(parent, 0, 128, 129), Err(CL_INVALID_VALUE));
    assert_eq!(sub_buffer(parent, 0, 0, 0), Err(CL_INVALID_BUFFER_SIZE));
    assert_eq!(sub_buffer(part, 0, 0, 1), Err(CL_INVALID_MEM_OBJECT));
    let fixed = cl.allocate(CL_MEM_READ_ONLY, 8, null_mut()).unwrap();
    assert_eq!(
        sub_buffer(fixed, CL_MEM_READ_WRITE, 0, 1),
        Err(CL_INVALID_VALUE)
    );

    status!(clReleaseMemObject(parent)).unwrap();
    assert_eq!(cl.read::<u8>(part), [128, 29]);
}

#[test]
fn a_map_reads_and_writes_the_buffer() {
    let cl = Session::new();
    let buffer = cl.buffer(&counting::<4>());
    let maps = || info!(clGetMemObjectInfo(buffer, CL_MEM_MAP_COUNT)).uint();
    let mapped = cl.map(buffer, CL_MAP_READ | CL_MAP_WRITE, 2, 1).unwrap();
    assert_eq!((swap(mapped, 50), maps()), (2, 1));
    cl.unmap(buffer, mapped).unwrap();
    assert_eq!((cl.read::<u8>(buffer), maps()), (vec![0, 1, 50, 3], 0));
    assert_eq!(cl.unmap(buffer, mapped), Err(CL_INVALID_VALUE));
    let contradiction = CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION;
    assert_eq!(cl.map(buffer, contradiction, 0, 1), Err(CL_INVALID_VALUE));
}

#[test]
fn a_transfer_may_overlap_a_map_of_its_own_buffer() {
    let cl = Session::new();
    let buffer = cl.buffer(&counting::<4>());
    let mapped = cl.map(buffer, CL_MAP_READ | CL_MAP_WRITE, 1, 3).unwrap();
    enqueue!(clEnqueueReadBuffer(cl.queue, buffer, 1, 0, 3, mapped)).unwrap();
    assert_eq!(cl.read::<u8>(buffer), [0, 0, 1, 2]);
    assert_eq!(swap(mapped, 50), 0);
    enqueue!(clEnqueueWriteBuffer(cl.queue, buffer, 1, 0, 3, mapped)).unwrap();
    assert_eq!(cl.read::<u8>(buffer), [50, 1, 2, 2]);
}

#[test]
fn a_map_of_the_applications_memory_is_that_memory() {
    let cl = Session::new();
    let mut bytes = counting::<4>();
    let host = into(&mut bytes);
    let buffer = cl.allocate(CL_MEM_USE_HOST_PTR, 4, host).unwrap();
    enqueue!(clEnqueueFillBuffer(cl.queue, buffer, from(&7u8), 1, 1, 2)).unwrap();
    let mapped = cl.map(buffer, CL_MAP_WRITE, 2, 2).unwrap();
    assert_eq!((mapped, swap(mapped, 50)), (host.wrapping_byte_add(2), 7));
    cl.unmap(buffer, mapped).unwrap();
    assert_eq!(cl.read::<u8>(buffer), [0, 7, 50, 3]);
}
