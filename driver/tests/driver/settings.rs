//! The environment's variables.

use std::fs;

use opencl_sys::*;

use crate::isolated::{isolated, says};
use crate::session::{Session, build, device, set};
use crate::support::{peers, scratch_dir};

#[test]
fn the_gpu_and_its_wave_can_be_chosen() {
    let cases: [(&[_], _, _); 3] = [
        (&[("GCNLIB_GPU", "gfx906")], "gfx906", 64),
        (&[("GCNLIB_GPU", "gfx1030")], "gfx1030", 32),
        (&[("GCNLIB_WAVE", "64")], "gfx1100", 64),
    ];
    for (settings, gpu, wave) in cases {
        says(settings, &[], || {
            let cl = Session::new();
            assert!(
                info!(clGetDeviceInfo(cl.device, CL_DEVICE_NAME))
                    .text()
                    .ends_with(gpu)
            );
            let source =
                "kernel void k(global int *p) { p[get_local_id(0)] = sub_group_reduce_add(1); }";
            assert_eq!(
                cl.results::<i32>(cl.kernel(source, "-cl-std=CL3.0"), 64),
                [wave; 64]
            );
        });
    }
}

#[test]
fn a_gpu_without_images_says_so() {
    says(&[("GCNLIB_GPU", "gfx942")], &[], || {
        let cl = Session::new();
        assert_eq!(
            info!(clGetDeviceInfo(cl.device, CL_DEVICE_IMAGE_SUPPORT)).uint(),
            CL_FALSE
        );
        let sampler = create!(clCreateSampler(
            cl.context,
            0,
            CL_ADDRESS_NONE,
            CL_FILTER_NEAREST
        ));
        assert_eq!(sampler, Err(CL_INVALID_OPERATION));
        let source = "#if __IMAGE_SUPPORT__ || __opencl_c_images\n#error\n#endif";
        assert_eq!(build(cl.source(source), "-cl-std=CL3.0"), Ok(()));
    });
}

/// Applications keep binaries by the driver's version, and the setting changes a source's macros.
#[test]
fn software_images_show_only_on_a_gpu_that_needs_them() {
    let cases = [
        ("gfx942", "1", CL_TRUE, "(gfx942, wave64, software images)"),
        ("gfx942", "0", CL_FALSE, "(gfx942, wave64)"),
        ("gfx1100", "1", CL_TRUE, "(gfx1100, wave32)"),
    ];
    for (gpu, value, has_images, version) in cases {
        let settings = [("GCNLIB_GPU", gpu), ("GCNLIB_SOFTWARE_IMAGES", value)];
        says(&settings, &[], || {
            let device = Session::new().device;
            let info = |name| info!(clGetDeviceInfo(device, name));
            assert_eq!(info(CL_DEVICE_IMAGE_SUPPORT).uint(), has_images);
            assert!(info(CL_DRIVER_VERSION).text().ends_with(version));
        });
    }
}

#[test]
fn a_bad_setting_is_explained_and_leaves_no_device() {
    let cases = [
        ("GCNLIB_GPU", "gfx11000", "did you mean gfx1100"),
        ("GCNLIB_WAVE", "16", "32 or 64"),
        (
            "GCNLIB_LIBRARY",
            env!("CARGO_MANIFEST_DIR"),
            "has no opencl.bc",
        ),
        ("GCNLIB_SOFTWARE_IMAGES", "yes", "0 or 1"),
        ("GCNLIB_THREADS", "0", "from 1 on"),
        ("GCNLIB_CHECK", "yes", "'races'"),
        ("GCNLIB_LOG", env!("CARGO_MANIFEST_DIR"), "directory"),
    ];
    for (name, value, cause) in cases {
        says(&[(name, value)], &[name, cause], || {
            assert_eq!(device(CL_DEVICE_TYPE_ALL), Err(CL_DEVICE_NOT_FOUND));
        });
    }
}

#[test]
fn clang_19_has_the_features_that_the_device_reports() {
    says(&[("GCNLIB_CLANG", "clang-19")], &[], || {
        let cl = Session::new();
        let source = "
            #if !defined __opencl_c_atomic_scope_device || !defined __opencl_c_atomic_scope_all_devices
            #error a scope is missing
            #endif
            kernel void k(global int *p) { p[get_local_id(0)] = work_group_reduce_add(1); }";
        let kernel = cl.kernel(source, "-cl-std=CL3.0");
        assert_eq!(cl.results::<i32>(kernel, 64), [64; 64]);
    });
}

#[test]
fn a_missing_compiler_is_explained() {
    says(
        &[("GCNLIB_CLANG", "no-such-clang")],
        &["cannot run no-such-clang"],
        || {
            let outcome = build(Session::new().source("kernel void k() {}"), "");
            assert_eq!(outcome, Err(CL_BUILD_PROGRAM_FAILURE));
        },
    );
}

#[test]
fn the_log_has_a_line_for_each_launch() {
    let path = scratch_dir().join("driver-launches.log");
    fs::write(&path, "").unwrap();
    isolated(&[("GCNLIB_LOG", path.to_str().unwrap())], || {
        let cl = Session::new();
        let kernel = cl.kernel(
            "kernel void k(global int *p) { p[get_global_id(0)] = 1; }",
            "",
        );
        set(kernel, 0, cl.buffer(&[0; 6])).unwrap();
        cl.launch(kernel, &[6, 2], &[3, 1]).unwrap();
        cl.launch(kernel, &[7], &[]).unwrap_err();
    });
    let log = fs::read_to_string(path).unwrap();
    let words = log
        .split_whitespace()
        .filter(|it| !it.starts_with("seconds="));
    let expected = "k global=6,2 local=3,1 ok k global=7 local=7 fault";
    assert_eq!(
        (Vec::from_iter(words).join(" "), log.lines().count()),
        (expected.into(), 2)
    );
}

#[test]
fn the_checks_find_races_and_unwritten_local_memory() {
    let race = "kernel void k(global int *out, local int *shared) {
        shared[get_local_id(0)] = 1;
        if (RIGHT) barrier(CLK_LOCAL_MEM_FENCE);
        out[get_local_id(0)] = shared[63 - get_local_id(0)];
    }";
    let unwritten = "kernel void k(global int *out, local int *shared) {
        if (get_local_id(0) < 63 || RIGHT) shared[get_local_id(0)] = 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_local_id(0)] = shared[63 - get_local_id(0)] > 0 ? 1 : 2;
    }";
    let run = |source, options| {
        let cl = Session::new();
        let kernel = cl.kernel(source, options);
        set(kernel, 0, cl.buffer(&[0; 64])).unwrap();
        status!(clSetKernelArg(kernel, 1, 256, std::ptr::null())).unwrap();
        cl.launch(kernel, &[64], &[64])
    };
    let cases = [("races", race, "race"), ("unwritten", unwritten, "writ")];
    for (check, source, phrase) in cases {
        says(&[("GCNLIB_CHECK", check)], &[phrase, "program.cl:"], || {
            assert_eq!(run(source, "-DRIGHT=0"), Err(CL_OUT_OF_RESOURCES));
            assert_eq!(run(source, "-DRIGHT=1"), Ok(()));
        });
    }
    says(&[], &[], || {
        assert_eq!(
            [race, unwritten].map(|it| run(it, "-DRIGHT=0")),
            [Ok(()); 2]
        );
    });
}

#[test]
fn threads_are_compute_units_and_change_no_result() {
    for (setting, units) in [("1", 1), ("3", 3)] {
        says(&[("GCNLIB_THREADS", setting)], &[], || {
            let cl = Session::new();
            assert_eq!(
                info!(clGetDeviceInfo(cl.device, CL_DEVICE_MAX_COMPUTE_UNITS)).uint(),
                units
            );
            let kernel = cl.kernel(
                "kernel void k(global int *p) { p[get_global_id(0)] = get_global_id(0); }",
                "",
            );
            let ids = cl.buffer(&[0; 8192]);
            set(kernel, 0, ids)
                .and(cl.launch(kernel, &[8192], &[64]))
                .unwrap();
            assert_eq!(cl.read::<i32>(ids), Vec::from_iter(0..8192));
        });
    }
}

#[test]
fn rocms_folder_takes_the_place_of_the_library() {
    /// Only ROCm's library has what this calls.
    const SCHEDULES: &str =
        "void __amd_scheduler_pal(); kernel void k() { __amd_scheduler_pal(); }";
    let Some(folder) = peers::rocm() else { return };
    says(&[("GCNLIB_LIBRARY", folder.to_str().unwrap())], &[], || {
        let cl = Session::new();
        let source = "kernel void k(global float *p) {
            p[get_global_id(0)] = cbrt(8.0f * get_global_id(0));
        }";
        assert_eq!(cl.results::<f32>(cl.kernel(source, ""), 2), [0.0, 2.0]);
        assert_eq!(build(cl.source(SCHEDULES), ""), Ok(()));
    });
    let outcome = build(Session::new().source(SCHEDULES), "");
    assert_eq!(outcome, Err(CL_BUILD_PROGRAM_FAILURE));
}

/// gfx90a ignores the setting, so that says nothing of whose library the folder holds.
#[test]
fn gfx90a_has_mip_levels_only_with_the_drivers_own_library() {
    let Some(rocm) = peers::rocm() else { return };
    for (folder, has_levels) in [("", true), (rocm.to_str().unwrap(), false)] {
        let settings = [
            ("GCNLIB_GPU", "gfx90a"),
            ("GCNLIB_SOFTWARE_IMAGES", "1"),
            ("GCNLIB_LIBRARY", folder),
        ];
        says(&settings, &[], || {
            let device = Session::new().device;
            let extensions = info!(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS)).text();
            assert_eq!(extensions.contains("cl_khr_mipmap_image"), has_levels);
        });
    }
}
