//! `gcnlib run --software-images`, and the example that samples a texture.

use std::array;

use crate::files::{assert_prints, decode, npy, with_kernel};
use crate::hip::with_program;

#[test]
fn images_and_samplers_suit_the_gpu() {
    let sandbox = with_kernel(
        "kernel void k(read_only image2d_t in, sampler_t s, write_only image2d_t out) {
            int x = get_global_id(0);
            write_imagef(out, (int2)(x, 0), read_imagef(in, s, (float2)(x + 0.25f, 1)));
        }",
    );
    sandbox.write("in.npy", npy("'<f4'", "(2, 2)", &[0f32, 8.0, 16.0, 40.0]));
    let line = "k.cl --global 3 in.npy linear,clamp zeros:3x1:r,float --print out";
    for gpu in ["gfx942", "gfx1100"] {
        let line = format!("{line} --mcpu {gpu} --software-images");
        assert_prints(&sandbox, &line, "6,20,6\n");
    }
    sandbox.fails(
        &format!("gcnlib run {line} --mcpu gfx942"),
        &["--software-images"],
    );
}

const WIDTH: usize = 192;
const HEIGHT: usize = 96;
const TWIST: f64 = 4.0;

/// What `examples/swirl.hip` computes for one pixel, from 0 to 255 and not yet rounded.
fn swirled(picture: &[[u8; 4]], column: usize, row: usize) -> [f64; 4] {
    let [width, height] = [WIDTH, HEIGHT].map(|extent| extent as f64);
    let x = column as f64 + 0.5 - width / 2.0;
    let y = row as f64 + 0.5 - height / 2.0;
    let nearness = 1.0 - 2.0 * x.hypot(y) / width.hypot(height);
    let (sin, cos) = (TWIST * nearness * nearness).sin_cos();
    // The two texels around a place that is measured from the centre, with their weights.
    let taps = |place: f64, extent: f64| {
        let place = place + extent / 2.0 - 0.5;
        [place.floor(), place.floor() + 1.0].map(|index| {
            let folded = index.rem_euclid(2.0 * extent);
            let mirrored = folded.min(2.0 * extent - 1.0 - folded);
            (mirrored as usize, 1.0 - (place - index).abs())
        })
    };
    array::from_fn(|channel| {
        let in_row = |(row, weight): (usize, f64)| {
            let texel = |(column, weight): (usize, f64)| {
                weight * f64::from(picture[row * WIDTH + column][channel])
            };
            weight
                * taps(x * cos - y * sin, width)
                    .map(texel)
                    .iter()
                    .sum::<f64>()
        };
        taps(x * sin + y * cos, height).map(in_row).iter().sum()
    })
}

fn pixels(file: &[u8]) -> Vec<[u8; 4]> {
    let (colour, _, samples) = decode(file);
    let opaque = |pixel: &[u8]| array::from_fn(|channel| *pixel.get(channel).unwrap_or(&255));
    samples.chunks(colour.samples()).map(opaque).collect()
}

#[test]
fn the_example_draws_the_manuals_picture_on_gfx942() {
    let julia = include_bytes!("../../docs/julia.png");
    let Some((sandbox, headers)) = with_program(include_str!("../../examples/swirl.hip")) else {
        return;
    };
    sandbox.write("julia.png", julia);
    let line = format!(
        "k.hip --mcpu gfx942 --software-images --global {WIDTH},{HEIGHT} \
         julia.png:linear,mirrored-repeat,normalized zeros:{WIDTH}x{HEIGHT} {WIDTH} {HEIGHT} {TWIST} \
         --save swirled=swirled.png {headers} -I'{}/include'",
        env!("CARGO_MANIFEST_DIR")
    );
    assert_prints(&sandbox, &line, "");

    let picture = pixels(julia);
    for file in [
        &sandbox.read("swirled.png")[..],
        include_bytes!("../../docs/swirled.png"),
    ] {
        let drawn = pixels(file);
        assert_eq!(drawn.len(), WIDTH * HEIGHT);
        for (index, pixel) in drawn.into_iter().enumerate() {
            let exact = swirled(&picture, index % WIDTH, index / WIDTH);
            // Half a step for rounding, and a tenth for coordinates that are floats.
            let is_near =
                |channel: usize| (f64::from(pixel[channel]) - exact[channel]).abs() <= 0.6;
            assert!(
                (0..4).all(is_near),
                "pixel {index} is {pixel:?}, not {exact:?}"
            );
        }
    }
}

#[test]
#[ignore = "it compiles HIP: run ./x test-long"]
fn a_hip_texture_without_the_flag_is_told_of_it() {
    let Some((sandbox, headers)) = with_program(include_str!("../../examples/histogram.hip"))
    else {
        return;
    };
    let line = format!("gcnlib run k.hip --mcpu gfx942 --global 1 zeros:1x1 1 1 {headers}");
    sandbox.fails(&line, &["no texture unit", "--software-images"]);
}
