//! The extensions for bits, dot products, clocks, float atomics and sub-groups: their queries and their use.

use std::ffi::CStr;

use opencl_sys::*;

use crate::session::Session;

#[test]
fn each_extension_answers_its_queries() {
    let cl = Session::new();
    let query = |name| info!(clGetDeviceInfo(cl.device, name));
    assert_eq!(
        query(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR).ulong(),
        0b11
    );
    for properties in [
        CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR,
        CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR,
    ] {
        assert_eq!(query(properties).list::<cl_bool>(), [CL_TRUE; 6]);
    }
    assert_eq!(
        query(CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR).ulong(),
        0b111
    );
    for float_atomics in 0x4231..=0x4233 {
        assert_eq!(query(float_atomics).ulong(), 0x7_0007);
    }
}

#[test]
fn a_kernel_calls_them_with_no_option_but_the_language() {
    let cl = Session::new();
    let source = "kernel void k(global uint *p) {
        ulong before = clock_read_device();
        local atomic_float sum;
        if (get_local_id(0) == 0) atomic_init(&sum, 0.5f);
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_fetch_add(&sum, 0.625f);
        barrier(CLK_LOCAL_MEM_FENCE);
        uint answers[] = {
            bitfield_insert(bit_reverse(1u), 3u, 4, 2),
            dot((uchar4)(1, 2, 3, 200), (char4)(-1, 1, 1, 2)),
            clock_read_device() > before,
            atomic_load(&sum),
        };
        p[get_local_id(0)] = answers[get_local_id(0)];
    }";
    let kernel = cl.kernel(source, "-cl-std=CL3.0");
    assert_eq!(cl.results::<u32>(kernel, 4), [0x8000_0030, 404, 1, 3]);
}

#[test]
fn a_kernel_calls_each_sub_group_extension() {
    let cl = Session::new();
    let source = "kernel void k(global uint *p) {
        uint i = get_sub_group_local_id();
        uint x = sub_group_scan_inclusive_add((uchar)100);
        x = sub_group_rotate(x, 1) + sub_group_clustered_reduce_max(i, 2);
        if (i != 1) x += 1000 * sub_group_non_uniform_scan_inclusive_mul(i + 2);
        if (i != 0) x += 100000 * sub_group_elect();
        uint above = sub_group_shuffle_down(i, 1);
        p[i] = x + (i < 3 ? 10 * above : 0);
    }";
    let kernel = cl.kernel(source, "-cl-std=CL3.0");
    assert_eq!(cl.results::<u32>(kernel, 4), [2211, 100_065, 8177, 40_103]);
    let offered = info!(clGetDeviceInfo(cl.device, CL_DEVICE_EXTENSIONS)).text();
    assert_eq!(offered.matches("cl_khr_subgroup_").count(), 8);
}

/// A program that finds the macro would go on to name a type that OpenCL C 1.2 lacks.
#[test]
fn opencl_c_1_has_no_float_atomics() {
    let cl = Session::new();
    let source = "#ifdef cl_ext_float_atomics\n#error\n#endif
        kernel void k(global uint *p) { *p = bit_reverse(1u << 30); }";
    assert_eq!(cl.results::<u32>(cl.kernel(source, ""), 1), [2]);
}

/// The library's table is private, so this reads its text.
#[test]
fn the_device_reports_every_macro_of_the_librarys_header() {
    let cl = Session::new();
    let extensions = info!(clGetDeviceInfo(cl.device, CL_DEVICE_EXTENSIONS)).text();
    let features = info!(clGetDeviceInfo(cl.device, CL_DEVICE_OPENCL_C_FEATURES)).list::<u8>();
    let features = features.chunks(size_of::<cl_name_version>()).map(|entry| {
        let name = &entry[size_of::<cl_version>()..];
        CStr::from_bytes_until_nul(name).unwrap().to_str().unwrap()
    });
    let reported = Vec::from_iter(features.chain(extensions.split(' ')));
    let table = include_str!("../../../lib/target/extension.rs").split('"');
    let is_macro = |text: &&str| text.starts_with("cl_") || text.starts_with("__opencl_c_");
    let macros = Vec::from_iter(table.filter(is_macro));
    assert!(macros.contains(&"cl_ext_float_atomics"));
    for name in macros {
        assert!(reported.contains(&name), "{name}");
    }
}
