//! Coordinates, layers, levels and gradients that no sound program has.
//!
//! The model refuses an access outside the texels' buffer. Within it, the gaps between rows and
//! slices hold a value that no blend of the image's own texels can give.

use fastrand::Rng;
use gcnlib::sim::Filter;

use crate::builtins::{Action, Builtin};
use crate::cases::{Operand, Read};
use crate::passing::Role;
use crate::rig::Rig;
use crate::spec::{Lane, Picture, Place, Sampling, TexelFormat};
use crate::texels::{call, compare_texels, formats, telling_formats};

#[rustfmt::skip]
const FLOATS: [f32; 14] = [
    f32::NAN, -f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 2147483648.0,
    -2147483904.0, 4294967296.0, 16777216.0, -8388607.5, -1e-45, -0.0, 0.0,
];

/// Outside every image here. Some come back inside if only their low bits count.
#[rustfmt::skip]
const INTEGERS: [i32; 10] = [
    i32::MIN, i32::MIN + 1, i32::MAX, -1, 32, 1 << 16, 1 << 24, 1 << 28, 1 << 30, 715_827_883,
];

/// For each picture.
const CASES: usize = 48;

/// The colour of every texel, and that of the gaps.
fn colours(format: TexelFormat) -> [f64; 2] {
    match format.lane() {
        Lane::Float => [0.25, 1.0],
        _ => [25.0, 100.0],
    }
}

pub fn picture(rig: &mut Rig, builtin: &Builtin, format: TexelFormat) -> Picture {
    let size = *rig.rng.choice(&[[5, 3, 2], [4, 2, 2]]).unwrap();
    let mut picture = Picture::outline(builtin.shape, format, size, 2, 3);
    if rig.device.is_software() {
        picture = picture.padded(&mut rig.rng);
    }
    let [inside, gap] = colours(format).map(|it| format.write([it; 4]));
    picture.texels = gap.repeat(picture.byte_count() / format.size());
    for place in picture.places() {
        let bytes = picture.bytes(place);
        picture.texels[bytes].copy_from_slice(&inside);
    }
    picture
}

/// Whether `result` can be made of the picture's texels and its border. Only a blend can lie between
/// the two, or be NaN by a NaN weight.
pub fn judge_sample(
    builtin: &Builtin,
    picture: &Picture,
    sampling: Sampling,
    operands: &[Operand],
    result: &[u8],
) -> Result<(), String> {
    let lane = builtin.lane_for(picture);
    let is_linear = sampling.filter == Filter::Linear || sampling.mip_filter == Filter::Linear;
    let blends = matches!(builtin.action, Action::Sample(_))
        && is_linear
        && picture.format.lane() == Lane::Float;
    let gathered = match builtin.action {
        Action::Gather { component } => Some(component),
        Action::Fetch4 { .. } => match operands[1].1[0] as usize {
            component @ 0..4 => Some(component),
            _ => Some(0),
        },
        _ => None,
    };
    let colours = [picture.format.border(), picture.read(Place::default())];
    let is_possible = |(index, &value): (usize, &f64)| {
        let [border, texel] = colours.map(|it| lane.round(it[gathered.unwrap_or(index)]));
        match blends {
            true => value.is_nan() || (border - 0.001..=texel + 0.001).contains(&value),
            false => value == border || value == texel,
        }
    };
    let got = lane.decode_all(result);
    match got.iter().enumerate().all(is_possible) {
        true => Ok(()),
        false => Err(format!("got {got:?}")),
    }
}

/// The arguments of a sampled read, of which about half the lanes are wild.
pub fn sample_operands(builtin: &Builtin, tame: &[Operand], rng: &mut Rng) -> Vec<Operand> {
    let mut operands = tame.to_vec();
    for (Operand(lane, values), role) in operands.iter_mut().zip(builtin.roles()) {
        for value in values.iter_mut().filter(|_| role != Role::Component) {
            *value = match (rng.bool(), *lane) {
                (true, Lane::Float) => rng.choice(FLOATS).unwrap().into(),
                (true, _) => rng.choice(INTEGERS).unwrap().into(),
                (false, _) => *value,
            };
        }
    }
    operands
}

/// The arguments that name a texel, with one lane just or far outside its range.
fn outside(builtin: &Builtin, picture: &Picture, rng: &mut Rng) -> Vec<Operand> {
    let (place, mut operands) = builtin.place(picture, rng);
    let shape = builtin.shape;
    let mut extents = picture.size_at(place.level)[..shape.axes()].to_vec();
    extents.extend(shape.is_array().then_some(picture.layer_count()));
    let mut lanes: Vec<_> = (0..).zip(extents).map(|(lane, n)| (0, lane, n)).collect();
    for (index, role) in builtin.roles().into_iter().enumerate() {
        match role {
            Role::Level => lanes.push((index, 0, picture.level_count())),
            // A face past the last of a layer is one of the next.
            Role::Face => lanes.push((index, 0, 6 * picture.layer_count())),
            _ => {}
        }
    }
    let (index, lane, extent) = rng.choice(lanes).unwrap();
    let is_face = builtin.roles()[index] == Role::Face;
    operands[index].1[lane] = match rng.bool() || is_face {
        true => extent.into(),
        false => rng.choice(INTEGERS).unwrap().into(),
    };
    operands
}

/// Samplers that the specification does not allow for the read are used too. With a format that it
/// does not allow, any result will do.
fn check_samples(rig: &mut Rig, builtin: &Builtin, picture: &Picture) -> Result<(), String> {
    let image = rig.device.image(&mut rig.memory, picture);
    let allowed = rig.samplers.iter().map(|it| it.sampling);
    let allowed = allowed.filter(|&it| builtin.takes_sampler() && builtin.accepts(it, picture));
    let tame = builtin.read(picture, allowed.into_iter().next(), &mut rig.rng);
    let rng = &mut rig.rng;
    let samplers = [(); CASES].map(|()| *rng.choice(&rig.samplers).unwrap());
    let rows = [(); CASES].map(|()| sample_operands(builtin, &tame.operands, rng));
    let addresses = samplers.map(|it| it.address);
    let slices = rows.each_ref().map(Vec::as_slice);
    let results = call(rig, builtin, image, &addresses, &slices)?;
    image.free(&mut rig.memory);
    if !formats(builtin).contains(&picture.format) {
        return Ok(());
    }
    for (index, result) in results.chunks(results.len() / CASES).enumerate() {
        judge_sample(
            builtin,
            picture,
            samplers[index].sampling,
            &rows[index],
            result,
        )
        .map_err(|error| format!("{:?} with {:?}: {error}", rows[index], samplers[index]))?;
    }
    Ok(())
}

/// A load gives the border, and a store is dropped.
fn check_accesses(rig: &mut Rig, builtin: &Builtin, picture: &Picture) -> Result<(), String> {
    let image = rig.device.image(&mut rig.memory, picture);
    let lane = builtin.lane_for(picture);
    let lanes = builtin.shape.texel_lanes();
    let stores = matches!(builtin.action, Action::Store { .. });
    let rows = [(); CASES].map(|()| {
        let mut operands = outside(builtin, picture, &mut rig.rng);
        operands.extend(stores.then(|| Operand(lane, vec![0.0; lanes])));
        operands
    });
    let slices = rows.each_ref().map(Vec::as_slice);
    let results = call(rig, builtin, image, &[], &slices)?;
    compare_texels(&rig.memory, image, &picture.texels)?;
    image.free(&mut rig.memory);
    for (operands, result) in rows.into_iter().zip(results.chunks(lanes * lane.size())) {
        let read = Read::exact(operands, &picture.format.border()[..lanes]);
        read.judge(lane, result)
            .map_err(|error| format!("{read:?}: {error}"))?;
    }
    Ok(())
}

pub fn check(rig: &mut Rig, builtin: &Builtin) {
    let telling = telling_formats(builtin, &mut rig.rng);
    let mut chosen = rig.rng.choose_multiple(telling, 2);
    if builtin.takes_sampler() {
        let allowed = formats(builtin);
        let mut wrong = TexelFormat::all();
        wrong.retain(|it| it.lane() != Lane::Float && !allowed.contains(it));
        chosen.extend(rig.rng.choice(wrong));
    }
    for format in chosen {
        let picture = picture(rig, builtin, format);
        let outcome = match builtin.action {
            Action::Load { .. } | Action::Store { .. } => check_accesses(rig, builtin, &picture),
            _ => check_samples(rig, builtin, &picture),
        };
        let case = || format!("{} on {} with {picture}", builtin.symbol, rig.device);
        rig.findings.record(outcome, case);
    }
}
