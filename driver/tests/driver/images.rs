//! Images: their shapes and formats, moving their texels, and kernels on them.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use bytemuck::Pod;
use opencl_sys::*;

use crate::buffers::swap;
use crate::isolated::says;
use crate::session::{Outcome, Session, from, into, kernel, set};

const BYTE: [u32; 2] = [CL_R, CL_UNSIGNED_INT8];
const FLOAT: [u32; 2] = [CL_R, CL_FLOAT];

/// `size` is in the image's own coordinates.
fn shape(kind: cl_mem_object_type, [x, y, z]: [usize; 3]) -> cl_image_desc {
    let is_row_array = kind == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    cl_image_desc {
        image_type: kind,
        image_width: x,
        image_height: y,
        image_depth: z,
        image_array_size: if is_row_array { y } else { z },
        image_row_pitch: 0,
        image_slice_pitch: 0,
        num_mip_levels: 0,
        num_samples: 0,
        buffer: null_mut(),
    }
}

fn plane(width: usize, height: usize) -> cl_image_desc {
    shape(CL_MEM_OBJECT_IMAGE2D, [width, height, 1])
}

impl Session {
    fn try_image(
        &self,
        flags: cl_mem_flags,
        [order, channel]: [u32; 2],
        shape: cl_image_desc,
        host: *mut c_void,
    ) -> Outcome<cl_mem> {
        let format = cl_image_format {
            image_channel_order: order,
            image_channel_data_type: channel,
        };
        create!(clCreateImage(self.context, flags, &format, &shape, host))
    }

    fn image<T>(&self, format: [u32; 2], shape: cl_image_desc, texels: &[T]) -> cl_mem {
        let host = from(texels).cast_mut();
        let image = self.try_image(CL_MEM_COPY_HOST_PTR, format, shape, host);
        image.unwrap()
    }

    fn texels<T: Pod>(&self, image: cl_mem, at: &[usize], size: [usize; 3]) -> Outcome<Vec<T>> {
        let bytes = info!(clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE)).ulong() as usize;
        let count = size.iter().product::<usize>() * bytes / size_of::<T>();
        let mut values = vec![T::zeroed(); count];
        let (at, size, to) = (at.as_ptr(), size.as_ptr(), into(&mut values[..]));
        enqueue!(clEnqueueReadImage(self.queue, image, 1, at, size, 0, 0, to)).map(|()| values)
    }

    fn fill<T>(&self, image: cl_mem, colour: T, at: &[usize], size: [usize; 3]) {
        let (at, size) = (at.as_ptr(), size.as_ptr());
        enqueue!(clEnqueueFillImage(
            self.queue,
            image,
            from(&colour),
            at,
            size
        ))
        .unwrap();
    }
}

#[test]
fn kernels_read_and_write_every_shape() {
    let cl = Session::new();
    let shapes = [
        (CL_MEM_OBJECT_IMAGE1D, "image1d_t", [24, 1, 1], "x"),
        (
            CL_MEM_OBJECT_IMAGE1D_ARRAY,
            "image1d_array_t",
            [4, 6, 1],
            "xy",
        ),
        (CL_MEM_OBJECT_IMAGE2D, "image2d_t", [4, 6, 1], "xy"),
        (
            CL_MEM_OBJECT_IMAGE2D_ARRAY,
            "image2d_array_t",
            [4, 3, 2],
            "xyzw",
        ),
        (CL_MEM_OBJECT_IMAGE3D, "image3d_t", [4, 3, 2], "xyzw"),
    ];
    for (kind, name, size, axes) in shapes {
        let source = format!(
            "kernel void k(read_write {name} image) {{
                int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
                write_imageui(image, at.{axes}, read_imageui(image, at.{axes}) + 100 + at.x);
            }}"
        );
        let kernel = cl.kernel(&source, "-cl-std=CL3.0");
        let image = cl.image(BYTE, shape(kind, size), &Vec::from_iter(0..24u8));
        set(kernel, 0, image).unwrap();
        cl.launch(kernel, &size, &[]).unwrap();
        let expected = (0..24).map(|index| index + 100 + index % size[0] as u8);
        assert_eq!(
            cl.texels(image, &[0; 3], size),
            Ok(Vec::from_iter(expected)),
            "{name}"
        );
    }
}

#[test]
fn an_image_over_a_buffer_shares_its_bytes() {
    let cl = Session::new();
    let buffer = cl.buffer(&[1u8, 2, 3, 4]);
    let over = |width| {
        let shape = shape(CL_MEM_OBJECT_IMAGE1D_BUFFER, [width, 1, 1]);
        cl.try_image(0, BYTE, cl_image_desc { buffer, ..shape }, null_mut())
    };
    assert_eq!(over(5), Err(CL_INVALID_IMAGE_DESCRIPTOR));
    let source = "kernel void k(write_only image1d_buffer_t i) { write_imageui(i, 2, 30); }";
    let kernel = cl.kernel(source, "");
    set(kernel, 0, over(3).unwrap()).unwrap();
    cl.launch(kernel, &[1], &[]).unwrap();
    assert_eq!(cl.read::<u8>(buffer), [1, 2, 30, 4]);
}

#[test]
fn a_sampler_filters_depths_and_srgb_is_decoded() {
    let cl = Session::new();
    let source =
        "kernel void k(global float2 *out, image2d_depth_t depth, sampler_t s, image2d_t rgb) {
        *out = (float2)(read_imagef(depth, s, (float2)(0.5f)), read_imagef(rgb, (int2)0).x);
    }";
    let kernel = cl.kernel(source, "-cl-std=CL3.0");
    let depths = cl.image([CL_DEPTH, CL_FLOAT], plane(2, 1), &[1f32, 3.0]);
    let linear = create!(clCreateSampler(
        cl.context,
        1,
        CL_ADDRESS_NONE,
        CL_FILTER_LINEAR
    ));
    let srgb = |flags| cl.try_image(flags, [CL_sRGBA, CL_UNORM_INT8], plane(1, 1), null_mut());
    assert_eq!(srgb(CL_MEM_READ_WRITE), Err(CL_IMAGE_FORMAT_NOT_SUPPORTED));
    let grey = srgb(CL_MEM_READ_ONLY).unwrap();
    cl.fill(grey, [0.5f32; 4], &[0; 3], [1; 3]);
    assert_eq!(
        cl.texels(grey, &[0; 3], [1; 3]),
        Ok(vec![188u8, 188, 188, 128])
    );

    for (index, argument) in (1..).zip([depths, linear.unwrap(), grey]) {
        set(kernel, index, argument).unwrap();
    }
    let [depth, red] = cl.results::<[f32; 2]>(kernel, 1)[0];
    assert!(depth == 2.0 && (red - 0.5).abs() < 0.005, "{depth} {red}");
    assert_eq!(set(kernel, 2, grey), Err(CL_INVALID_SAMPLER));
    assert_eq!(
        set(kernel, 3, cl.buffer(&[0u8])),
        Err(CL_INVALID_MEM_OBJECT)
    );
    let row = cl.image(BYTE, shape(CL_MEM_OBJECT_IMAGE1D, [1; 3]), &[0u8]);
    assert_eq!(set(kernel, 3, row), Err(CL_INVALID_ARG_VALUE));
    let blind = cl.try_image(CL_MEM_WRITE_ONLY, FLOAT, plane(1, 1), null_mut());
    assert_eq!(set(kernel, 3, blind.unwrap()), Err(CL_INVALID_ARG_VALUE));
}

/// The library converts for `write_image`, and shares no code with the driver's fill.
#[test]
fn a_fill_converts_as_a_kernel_does() {
    let cl = Session::new();
    let source = "
        kernel void f(write_only image2d_t i, float4 v) { write_imagef(i, (int2)(1, 0), v); }
        kernel void i(write_only image2d_t i, int4 v) { write_imagei(i, (int2)(1, 0), v); }
        kernel void u(write_only image2d_t i, uint4 v) { write_imageui(i, (int2)(1, 0), v); }";
    let program = cl.program(source, "");
    let mut formats = [cl_image_format {
        image_channel_order: 0,
        image_channel_data_type: 0,
    }; 200];
    let (list, kind, mut count) = (formats.as_mut_ptr(), CL_MEM_OBJECT_IMAGE2D, 0);
    status!(clGetSupportedImageFormats(
        cl.context, 0, kind, 200, list, &mut count
    ))
    .unwrap();
    assert!(count > 80, "{count}");
    let writers = ["f", "i", "u"].map(|name| kernel(program, name).unwrap());
    for format in &formats[..count as usize] {
        let format = [format.image_channel_order, format.image_channel_data_type];
        let (writer, colour) = match format[1] {
            CL_SIGNED_INT8..=CL_SIGNED_INT32 => (1, [-5, 300, -70_000, 9i32].map(|it| it as u32)),
            CL_UNSIGNED_INT8..=CL_UNSIGNED_INT32 => (2, [5, 300, 70_000, 9]),
            _ => (0, [0.3, -0.6, 7.0, 0.85].map(f32::to_bits)),
        };
        let image = cl.try_image(0, format, plane(2, 1), null_mut()).unwrap();
        cl.fill(image, colour, &[0; 3], [1; 3]);
        set(writers[writer], 0, image).unwrap();
        set(writers[writer], 1, colour).unwrap();
        cl.launch(writers[writer], &[1], &[]).unwrap();
        let [filled, written] = [0, 1].map(|x| {
            let mut texel = cl.texels::<u8>(image, &[x, 0, 0], [1; 3]).unwrap();
            // The top bits of these two are undefined.
            *texel.last_mut().unwrap() &= match format[1] {
                CL_UNORM_SHORT_555 => 0x7f,
                CL_UNORM_INT_101010 => 0x3f,
                _ => 0xff,
            };
            texel
        });
        assert_eq!(filled, written, "{format:x?}");
    }
}

#[test]
fn the_applications_memory_keeps_its_pitches() {
    let cl = Session::new();
    let mut bytes: [u8; 18] = std::array::from_fn(|index| index as u8);
    let host = into(&mut bytes);
    let shape = cl_image_desc {
        image_row_pitch: 3,
        image_slice_pitch: 9,
        ..shape(CL_MEM_OBJECT_IMAGE3D, [2; 3])
    };
    let image = cl
        .try_image(CL_MEM_USE_HOST_PTR, BYTE, shape, host)
        .unwrap();
    let (mut row, mut slice) = (0, 0);
    let corner = [1usize; 3].as_ptr();
    let mapped = create!(clEnqueueMapImage(
        cl.queue,
        image,
        1,
        CL_MAP_WRITE,
        corner,
        corner,
        &mut row,
        &mut slice,
        0,
        null(),
        null_mut()
    ));
    assert_eq!((mapped, row, slice), (Ok(host.wrapping_byte_add(13)), 3, 9));
    swap(mapped.unwrap(), 77);
    cl.unmap(image, mapped.unwrap()).unwrap();
    assert_eq!(
        cl.texels(image, &[0; 3], [2; 3]),
        Ok(vec![0u8, 1, 3, 4, 9, 10, 12, 77])
    );
}

#[test]
fn texels_move_between_images_and_buffers() {
    let cl = Session::new();
    let rows = cl.image(
        BYTE,
        shape(CL_MEM_OBJECT_IMAGE1D_ARRAY, [2, 2, 1]),
        &[1u8, 2, 3, 4],
    );
    let image = cl.image(BYTE, plane(3, 2), &[0u8; 6]);
    let buffer = cl.buffer(&[8u8, 9, 0, 0, 0, 0, 0]);
    let [zero, right, column, all] =
        [&[0, 0, 0], &[1, 0, 0], &[1, 2, 1], &[3, 2, 1]].map(|it| it.as_ptr());
    let copy = |from, to, at| enqueue!(clEnqueueCopyImage(cl.queue, from, to, right, at, column));
    copy(rows, image, zero).unwrap();
    enqueue!(clEnqueueCopyBufferToImage(
        cl.queue, buffer, image, 0, right, column
    ))
    .unwrap();
    let to_buffer = |at| {
        enqueue!(clEnqueueCopyImageToBuffer(
            cl.queue, image, buffer, zero, all, at
        ))
    };
    to_buffer(1).unwrap();
    assert_eq!(cl.read::<u8>(buffer), [8, 2, 8, 0, 4, 9, 0]);

    assert_eq!(to_buffer(2), Err(CL_INVALID_VALUE));
    assert_eq!(copy(image, image, right), Err(CL_MEM_COPY_OVERLAP));
    let floats = cl.image(FLOAT, plane(2, 2), &[0f32; 4]);
    assert_eq!(copy(image, floats, zero), Err(CL_IMAGE_FORMAT_MISMATCH));
    for at in [[3, 0, 0], [0, 0, 1], [usize::MAX, 0, 0]] {
        assert_eq!(cl.texels::<u8>(image, &at, [1; 3]), Err(CL_INVALID_VALUE));
    }
}

#[test]
fn a_mip_level_follows_the_last_coordinate() {
    let cl = Session::new();
    let shape = cl_image_desc {
        num_mip_levels: 3,
        ..shape(CL_MEM_OBJECT_IMAGE2D_ARRAY, [4, 2, 2])
    };
    let image = cl.try_image(0, FLOAT, shape, null_mut()).unwrap();
    cl.fill(image, [5f32; 4], &[1, 0, 1, 1], [1; 3]);
    assert_eq!(
        cl.texels(image, &[0, 0, 0, 1], [2, 1, 2]),
        Ok(vec![0f32, 0.0, 0.0, 5.0])
    );
    assert_eq!(
        cl.texels::<f32>(image, &[0, 0, 0, 3], [1; 3]),
        Err(CL_INVALID_MIP_LEVEL)
    );

    let source = "constant sampler_t s = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    kernel void k(global float *out, image2d_array_t image) {
        int level = get_global_id(0);
        out[level] = read_imagef(image, s, (float4)(0.75f, 0.5f, 1, 0), (float)level).x;
    }";
    let kernel = cl.kernel(source, "-cl-std=CL3.0");
    set(kernel, 1, image).unwrap();
    assert_eq!(cl.results::<f32>(kernel, 3), [0.0, 5.0, 0.0]);
}

#[test]
fn levels_may_go_on_after_one_texel_is_left() {
    let cl = Session::new();
    let shape = cl_image_desc {
        num_mip_levels: 4,
        ..plane(2, 1)
    };
    let image = cl.try_image(0, FLOAT, shape, null_mut()).unwrap();
    for level in 0..4 {
        cl.fill(image, [10.0 + level as f32; 4], &[0, 0, level], [1; 3]);
    }
    let source = "constant sampler_t s = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    kernel void k(global float *out, image2d_t image) {
        int level = get_global_id(0);
        out[level] = read_imagef(image, s, (float2)0.25f, (float)level).x;
    }";
    let kernel = cl.kernel(source, "-cl-std=CL3.0");
    set(kernel, 1, image).unwrap();
    assert_eq!(cl.results::<f32>(kernel, 5), [10.0, 11.0, 12.0, 13.0, 13.0]);
}

#[test]
fn gfx90a_has_mip_levels() {
    says(&[("GCNLIB_GPU", "gfx90a")], &[], || {
        a_mip_level_follows_the_last_coordinate();
        levels_may_go_on_after_one_texel_is_left();
    });
}

fn in_software(gpu: &str) -> [(&str, &str); 2] {
    [("GCNLIB_GPU", gpu), ("GCNLIB_SOFTWARE_IMAGES", "1")]
}

#[test]
fn software_images_have_every_shape_and_format() {
    says(&in_software("gfx942"), &[], || {
        kernels_read_and_write_every_shape();
        an_image_over_a_buffer_shares_its_bytes();
        a_fill_converts_as_a_kernel_does();
        levels_may_go_on_after_one_texel_is_left();
    });
}

#[test]
fn software_images_are_sampled_on_each_gpu_that_needs_them() {
    for gpu in ["gfx942", "gfx950", "gfx1250"] {
        says(&in_software(gpu), &[], || {
            a_sampler_filters_depths_and_srgb_is_decoded();
            a_mip_level_follows_the_last_coordinate();
        });
    }
}

#[test]
fn a_bad_format_or_shape_makes_no_image() {
    let cl = Session::new();
    let small = plane(2, 2);
    let cases = [
        (
            [CL_RGB, CL_FLOAT],
            small,
            CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
        ),
        ([CL_FLOAT, CL_R], small, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
        ([CL_Rx, CL_FLOAT], small, CL_IMAGE_FORMAT_NOT_SUPPORTED),
        (FLOAT, plane(0, 2), CL_INVALID_IMAGE_SIZE),
        (FLOAT, plane(2, usize::MAX), CL_INVALID_IMAGE_SIZE),
        (
            FLOAT,
            shape(CL_MEM_OBJECT_IMAGE3D, [2048; 3]),
            CL_MEM_OBJECT_ALLOCATION_FAILURE,
        ),
        (
            FLOAT,
            shape(CL_MEM_OBJECT_BUFFER, [1; 3]),
            CL_INVALID_IMAGE_DESCRIPTOR,
        ),
        (
            FLOAT,
            cl_image_desc {
                image_row_pitch: 8,
                ..small
            },
            CL_INVALID_IMAGE_DESCRIPTOR,
        ),
        (
            FLOAT,
            cl_image_desc {
                num_mip_levels: 16,
                ..small
            },
            CL_INVALID_IMAGE_DESCRIPTOR,
        ),
    ];
    for (index, (format, shape, code)) in cases.into_iter().enumerate() {
        assert_eq!(
            cl.try_image(0, format, shape, null_mut()),
            Err(code),
            "case {index}"
        );
    }
}
