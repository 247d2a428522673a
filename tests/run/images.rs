//! Pictures, images and samplers as arguments.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use png::BitDepth::{Eight, One, Sixteen};
use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};

use crate::files::{assert_prints, decode, load, npy, png, with_kernel};
use crate::sandbox::{Sandbox, assert_has};

const COPY: &str = "kernel void k(read_only image2d_t from, write_only image2d_t to) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(to, at, read_imagef(from, at));
}";

#[test]
fn every_kind_of_png_is_rgba() {
    let sandbox = with_kernel(COPY);
    for (colour, depth, row, expected) in [
        (
            Grayscale,
            One,
            &[0b0100_0000][..],
            "0,0,0,255 255,255,255,255",
        ),
        (
            Grayscale,
            Sixteen,
            &[7, 7, 255, 0],
            "7,7,7,255 254,254,254,255",
        ),
        (GrayscaleAlpha, Eight, &[1, 2, 3, 4], "1,1,1,2 3,3,3,4"),
        (Indexed, Eight, &[1, 0], "0,0,255,128 255,0,0,255"),
        (Rgb, Eight, &[1, 2, 3, 4, 5, 6], "1,2,3,255 4,5,6,255"),
    ] {
        sandbox.write("in.png", png(2, colour, depth, row));
        let line = "k.cl --global 2,1 in.png zeros:2x1 --print to";
        assert_prints(&sandbox, line, &format!("{expected}\n"));
    }
}

#[test]
fn pictures_are_saved_as_deep_as_their_image() {
    let sandbox = with_kernel(COPY);
    let row = [1, 2, 3, 4, 5, 6, 7, 8];
    sandbox.write("in.png", png(1, Rgba, Sixteen, &row));
    for (format, expected) in [
        ("unorm16", (Rgba, Sixteen, row.to_vec())),
        ("r,float", (Grayscale, Eight, vec![1])),
    ] {
        sandbox.ok(&format!(
            "gcnlib run k.cl --global 1,1 in.png zeros:1x1:{format} --save to=out.png"
        ));
        assert_eq!(decode(&sandbox.read("out.png")), expected);
    }
}

#[test]
fn an_array_of_three_channels_is_opaque_and_keeps_its_shape() {
    let sandbox = with_kernel(COPY);
    let values = vec![0.5f32, 1.5, -2.0];
    sandbox.write("in.npy", npy("'<f4'", "(1, 1, 3)", &values));
    let line = "k.cl --global 1,1 in.npy zeros:1x1:float --print to --save from=out.npy";
    assert_prints(&sandbox, line, "0.5,1.5,-2,1\n");
    assert_eq!(
        load(&sandbox, "out.npy"),
        ("'<f4'".into(), vec![1, 1, 3], values)
    );
}

#[test]
fn a_picture_is_also_a_buffer() {
    let sandbox = with_kernel("kernel void k(global uchar4 *p) { p[1].xyz = ~p[1].xyz; }");
    sandbox.write("in.png", png(2, Grayscale, Eight, &[1, 2]));
    sandbox.ok("gcnlib run k.cl --global 1 in.png --save p=out.png");
    let expected = vec![1, 1, 1, 255, 253, 253, 253, 255];
    assert_eq!(decode(&sandbox.read("out.png")), (Rgba, Eight, expected));
}

#[test]
fn a_size_has_its_width_first_and_no_picture_is_made_of_lanes() {
    let sandbox = with_kernel(
        "kernel void vectors(global uchar4 *p) {}
        kernel void grey(global float *p) {}
        kernel void flat(write_only image2d_t p) {}
        kernel void line(write_only image1d_t p) {}
        kernel void deep(write_only image2d_array_t p) {}",
    );
    sandbox.write("rows.npy", npy("'|u1'", "(2, 12)", &[0u8; 24]));
    let run = "gcnlib run k.cl --global 1 --save p=out.png --kernel";
    for (arguments, size) in [
        ("vectors zeros:3x2", (3, 2)),
        ("vectors zeros:3x2:uint8", (3, 2)),
        ("grey zeros:3x2", (3, 2)),
        ("flat zeros:3x2", (3, 2)),
        ("line zeros:3", (3, 1)),
        ("deep zeros:3x2x1:r", (3, 2)),
    ] {
        sandbox.ok(&format!("{run} {arguments}"));
        let file = Cursor::new(sandbox.read("out.png"));
        let reader = png::Decoder::new(file).read_info().unwrap();
        assert_eq!(reader.info().size(), size, "{arguments}");
    }
    for (arguments, cause) in [
        ("vectors zeros:6", "give the argument as zeros:WxH"),
        ("vectors rows.npy", "(height, width, lanes)"),
        ("deep zeros:3x2x2:r", "only one layer"),
        ("vectors zeros:2,3", "write zeros:2x3"),
        ("flat zeros:2,3:r", "write zeros:2x3"),
    ] {
        sandbox.fails(&format!("{run} {arguments}"), &[cause]);
    }
}

#[test]
fn samplers_in_run_and_eval() {
    let sandbox = with_kernel(
        "kernel void k(read_only image2d_t i, sampler_t s, float2 at, global float4 *x) { *x = read_imagef(i, s, at); }",
    );
    sandbox.write("in.npy", npy("'<f4'", "(1, 2)", &[1f32, 3.0]));
    assert_prints(
        &sandbox,
        "k.cl --global 1 in.npy linear 1,0.5 zeros:1 --print x",
        "2,0,0,1\n",
    );
    let read = "'read_imagef(read_only image2d_t, sampler_t, float2)'";
    for (function, arguments, red) in [
        (read, "nearest -1,0.5", 1),
        (read, "clamp -1,0.5", 0),
        (read, "repeat,normalized -0.25,0.5", 3),
        (
            read,
            "'CLK_ADDRESS_MIRRORED_REPEAT | CLK_NORMALIZED_COORDS_TRUE' -0.25,0.5",
            1,
        ),
        (
            "__ockl_image_sample_2D",
            "linear,clamp,normalized 0.5,0.5",
            2,
        ),
    ] {
        let printed = sandbox.ok(&format!("gcnlib eval {function} in.npy {arguments}"));
        assert_eq!(printed.text(), format!("{red},0,0,1\n"), "{arguments}");
    }
    sandbox.write("cut.png", &png(2, Grayscale, Eight, &[1, 2])[..45]);
    for (arguments, cause) in [
        (
            "in.npy cubic",
            "'cubic' is not known: a sampler has a filter",
        ),
        ("in.npy linear,nearest", "second of its kind"),
        ("in.npy repeat", "add the word normalized"),
        ("in.npy:uint8 linear", "does not hold uint8"),
        ("in.npy:rgba linear", "not that order"),
        ("zeros:2x2:rgb linear", "'rgb' is not known: a format has"),
        ("zeros:100000x100000 linear", "too large"),
        ("zeros:20000x1 linear", "the width must be from 1 to 16384"),
        ("cut.png linear", "the PNG cannot be read"),
    ] {
        sandbox.fails(&format!("gcnlib eval {read} {arguments} 0,0"), &[cause]);
    }
}

#[test]
fn eval_saves_an_image_that_it_writes() {
    let sandbox = Sandbox::new();
    let write = "'write_imagef(write_only image2d_t, int2, float4)'";
    let printed = sandbox.ok(&format!(
        "gcnlib eval {write} zeros:2x1:r 1,0 1,0,0,0 --save image=out.png"
    ));
    assert_eq!(printed.text(), "");
    assert_eq!(
        decode(&sandbox.read("out.png")),
        (Grayscale, Eight, vec![0, 255])
    );
}

/// The mean of the 5x5 pixels around each one, where the edge repeats.
fn box_blur(rgba: &[u8], width: i32) -> impl Iterator<Item = f64> {
    let height = rgba.len() as i32 / 4 / width;
    (0..rgba.len() as i32).map(move |index| {
        let near = (0..25).map(|tap| {
            let x = (index / 4 % width + tap % 5 - 2).clamp(0, width - 1);
            let y = (index / 4 / width + tap / 5 - 2).clamp(0, height - 1);
            f64::from(rgba[((y * width + x) * 4 + index % 4) as usize])
        });
        near.sum::<f64>() / 25.0
    })
}

#[test]
fn the_readme_makes_the_picture_that_it_shows() {
    let checkout = |path: &str| fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    let readme = include_str!("../../README.md");
    assert_has(readme, &["](docs/julia.png)", "](docs/blurred.png)"]);
    let mut commands = readme
        .lines()
        .filter_map(|line| line.strip_prefix("target/release/"));
    let sandbox = Sandbox::new();
    for path in ["examples/blur.cl", "docs/julia.png"] {
        sandbox.write(path, checkout(path));
    }
    sandbox.ok(commands.next().unwrap());
    let made = decode(&sandbox.read("blurred.png"));
    assert!(made == decode(&checkout("docs/blurred.png")));
    let (.., source) = decode(&checkout("docs/julia.png"));
    assert_eq!(made.2.len(), source.len());
    for (&found, exact) in made.2.iter().zip(box_blur(&source, 192)) {
        assert!((f64::from(found) - exact).abs() < 0.5);
    }
}
