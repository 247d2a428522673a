//! A neighbour whose weight is 0, by the specification's own rounding, has no part in a blend.

use gcnlib::sim::{ChannelOrder, ChannelType, Filter};

use crate::builtins::Builtin;
use crate::cases::{Operand, Read};
use crate::rig::Rig;
use crate::spec::{Addressing, Lane, Picture, TexelFormat};
use crate::texels::call;

const WIDTH: u32 = 26;

/// The specification's u, with each step rounded to `float`.
fn unnormalized(s: f32, addressing: Addressing) -> f32 {
    let width = WIDTH as f32;
    match addressing {
        Addressing::Repeat => (s - s.floor()) * width,
        Addressing::MirroredRepeat => (s - 2.0 * (0.5 * s).round_ties_even()).abs() * width,
        _ => s * width,
    }
}

/// The coordinates, in this tile and those beside it, whose u is the centre of an even texel.
fn at_even_centres(addressing: Addressing) -> Vec<f32> {
    let tiles = -(WIDTH as i32)..2 * WIDTH as i32;
    let centres = tiles.map(|x| (x as f32 + 0.5) / WIDTH as f32);
    let near = centres.flat_map(|s| [s.next_down(), s, s.next_up()]);
    let is_even_centre = |&s: &f32| {
        let u = unnormalized(s, addressing);
        u % 2.0 == 0.5 && u < WIDTH as f32
    };
    near.filter(is_even_centre).collect()
}

pub fn check(rig: &mut Rig, builtin: &Builtin) {
    let has_level = match &*builtin.symbol {
        "__ockl_image_sample_1D" => false,
        "__ockl_image_sample_lod_1D" => true,
        _ => return,
    };
    let format = TexelFormat(ChannelOrder::R, ChannelType::Float);
    let mut picture = Picture::blank(builtin.shape, format, [WIDTH, 1, 1], 1, 1);
    for place in picture.places() {
        picture.write(place, [[1.0, 1e30][place.xyz[0] as usize % 2]; 4]);
    }
    let image = rig.device.image(&mut rig.memory, &picture);
    let mut samplers = rig.samplers.clone();
    samplers.retain(|it| it.sampling.normalized && it.sampling.filter == Filter::Linear);
    for sampler in samplers {
        let coordinates = at_even_centres(sampler.sampling.addressing);
        assert!(coordinates.len() >= WIDTH as usize / 2);
        for s in coordinates {
            let values = [s.into()].into_iter().chain(has_level.then_some(0.0));
            let operands = values.map(|it| Operand(Lane::Float, vec![it])).collect();
            let read = Read::exact(operands, &[1.0, 0.0, 0.0, 1.0]);
            let result = call(rig, builtin, image, &[sampler.address], &[&read.operands]);
            let outcome = result.and_then(|result| read.judge(Lane::Float, &result));
            let case = || {
                format!(
                    "{} at {s} on {} with {sampler:?}",
                    builtin.symbol, rig.device
                )
            };
            rig.findings.record(outcome, case);
        }
    }
    image.free(&mut rig.memory);
}
