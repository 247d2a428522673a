//! An image with no format has the type that its accesses need.

use png::BitDepth::Eight;
use png::ColorType::Rgba;

use crate::files::{assert_prints, npy, png, with_kernel};
use crate::hip::with_program;
use crate::sandbox::{Sandbox, assert_has};

fn add_picture(sandbox: &Sandbox) {
    sandbox.write(
        "in.png",
        png(2, Rgba, Eight, &[10, 20, 51, 255, 5, 6, 7, 8]),
    );
}

#[test]
fn each_opencl_image_follows_its_own_accesses() {
    let sandbox = with_kernel(
        "uint fetch(read_only image2d_t i) { return as_uint(convert_uchar4(read_imageui(i, (int2)0))); }
        kernel void k(read_only image2d_t in, write_only image2d_t f, write_only image2d_t s) {
            write_imagef(f, (int2)0, convert_float4(as_uchar4(fetch(in))) / 255);
            write_imagei(s, (int2)0, -convert_int4(as_uchar4(fetch(in))) / 5);
        }",
    );
    add_picture(&sandbox);
    for level in ["-O0", "-O2"] {
        let line =
            format!("k.cl --global 1 in.png zeros:1x1 zeros:1x1 --print f --print s -- {level}");
        assert_prints(&sandbox, &line, "f:\n10,20,51,255\ns:\n-2,-4,-10,-51\n");
    }
}

#[test]
fn what_no_type_suits_is_refused_with_the_cure() {
    let sandbox = with_kernel(
        "kernel void both(read_only image2d_t i, global float *x) {
            *x = *x > 0 ? read_imagef(i, (int2)0).x : read_imageui(i, (int2)0).x;
        }
        kernel void whole(read_only image2d_t i, global int *x) { *x = read_imagei(i, (int2)0).x; }",
    );
    add_picture(&sandbox);
    let run = "k.cl --global 1 --print x --kernel";
    assert_prints(&sandbox, &format!("{run} both in.png:uint8 0"), "10\n");
    for (arguments, cure) in [
        ("both in.png", "putting unorm8 or uint8 after a colon"),
        ("both zeros:1x1", "after a colon"),
        ("whole in.png", "holds int8 or int16 or int32"),
    ] {
        sandbox.fails(&format!("gcnlib run {run} {arguments} 0"), &[cure]);
    }
    let warned = sandbox.ok(&format!("gcnlib run {run} whole in.png:unorm8 0"));
    assert_has(
        &warned.stderr,
        &["in.png is given as unorm8", "signed integers"],
    );
}

#[test]
fn hip_textures_and_surfaces_follow_the_type_of_the_fetch() {
    let source = "#include <hip/hip_runtime.h>
        __global__ void k(hipTextureObject_t bytes, hipTextureObject_t floats, hipSurfaceObject_t s,
                          hipSurfaceObject_t z, uchar4 *o, float *f) {
            o[0] = tex2D<uchar4>(bytes, 0.5f, 0.5f);
            *f = tex2D<float4>(floats, 0.5f, 0.5f).z;
            surf2Dread(o + 1, s, 4, 0);
            surf2Dwrite(make_uchar4(1, 2, 3, 4), z, 0, 0);
        }
        __global__ void real(hipSurfaceObject_t s) { surf2Dwrite(0.5f, s, 0, 0); }";
    let Some((sandbox, headers)) = with_program(source) else {
        return;
    };
    add_picture(&sandbox);
    let arguments = "in.png in.png in.png zeros:1x1 zeros:2 0 --print o --print f --print z";
    for level in ["-O0", "-O2"] {
        let line = format!("k.hip --kernel k --global 1 {arguments} {headers} {level}");
        assert_prints(
            &sandbox,
            &line,
            "o:\n10,20,51,255\n5,6,7,8\nf:\n0.2\nz:\n1,2,3,4\n",
        );
    }
    let line = format!("gcnlib run k.hip --kernel real --global 1 zeros:1x1 {headers}");
    sandbox.fails(&line, &["r,float"]);
}

#[test]
fn eval_follows_its_function() {
    let sandbox = Sandbox::new();
    add_picture(&sandbox);
    sandbox.write("in.npy", npy("'|i1'", "(1, 1)", &[-127i8]));
    for (call, expected) in [
        (
            "'read_imageui(read_only image2d_t, int2)' in.png 0,0",
            "10,20,51,255\n",
        ),
        (
            "'read_imagef(read_only image2d_t, int2)' in.npy 0,0",
            "-1,0,0,1\n",
        ),
        (
            "'write_imageui(write_only image2d_t, int2, uint4)' zeros:1x1 0,0 1,2,3,4",
            "1,2,3,4\n",
        ),
        (
            "'write_imagei(write_only image2d_t, int2, int4)' zeros:1x1 0,0 -1,2,3,4",
            "-1,2,3,4\n",
        ),
    ] {
        assert_eq!(sandbox.ok(&format!("gcnlib eval {call}")).text(), expected);
    }
}
