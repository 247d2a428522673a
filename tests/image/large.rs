//! Software images whose offsets need 64 bits.
//!
//! Only the texel that is accessed exists: the object's address is moved so that its offset leads
//! to a buffer of one texel.

use gcnlib::emit::Space;
use gcnlib::sim::{ChannelOrder, ChannelType, Filter};

use crate::builtins::{Action, Builtin, Detail};
use crate::cases::{Operand, Read};
use crate::device::Placed;
use crate::header;
use crate::passing::Role;
use crate::rig::Rig;
use crate::spec::{Addressing, Lane, Picture, Place, Sampling, Shape, TexelFormat};
use crate::texels::{call, compare_texels};

/// Pitches of over 2^24, slices of over 2^32 bytes, and each extent at its limit.
fn outlines(shape: Shape, format: TexelFormat) -> [Picture; 3] {
    let most = 1 << 23;
    let widest = match shape {
        Shape::D1Buffer => i32::MAX as u32,
        _ => most,
    };
    let rows = [
        ([widest, 1 << 12, 1 << 6], 1 << 10),
        ([1 << 12, most, 1 << 6], 1 << 10),
        ([1 << 16, 1 << 16, most], most / 8 * (8 / shape.faces())),
    ];
    rows.map(|(size, layers)| Picture::outline(shape, format, size, layers, 3))
}

/// The arguments that name `place`, which is the last texel of its level.
fn operands(builtin: &Builtin, picture: &Picture, place: Place) -> Vec<Operand> {
    let shape = builtin.shape;
    let is_sampled = builtin.takes_sampler();
    let lane = if is_sampled { Lane::Float } else { Lane::Int };
    let axes = place.xyz[..shape.axes()].iter();
    let mut coordinates: Vec<f64> = match is_sampled {
        true => vec![1.0; shape.axes()],
        false => axes.map(|&it| it.into()).collect(),
    };
    coordinates.resize(shape.coordinate_lanes(), place.layer.into());
    let operand = |role| match role {
        Role::Coordinate => Operand(lane, coordinates.clone()),
        Role::Face => Operand(lane, vec![place.face.into()]),
        Role::Level => Operand(lane, vec![place.level.into()]),
        _ => Operand(picture.format.lane(), colour(builtin, picture)),
    };
    builtin.roles().into_iter().map(operand).collect()
}

fn colour(builtin: &Builtin, picture: &Picture) -> Vec<f64> {
    let texel = picture.format.write([1.0, 0.0, 1.0, 1.0]);
    picture.format.read(&texel)[..builtin.shape.texel_lanes()].into()
}

fn check_last_texel(rig: &mut Rig, builtin: &Builtin, picture: &Picture) -> Result<(), String> {
    let has_level = builtin.roles().contains(&Role::Level);
    let level = if has_level { 2 } else { 0 };
    let place = Place {
        level,
        layer: picture.layer_count() - 1,
        face: picture.shape.faces() - 1,
        xyz: picture.size_at(level).map(|n| n - 1),
    };
    let stores = matches!(builtin.action, Action::Store { .. });
    let texel = picture.format.write([1.0, 0.0, 1.0, 1.0]);
    let before = match stores {
        true => vec![0x55; texel.len()],
        false => texel.clone(),
    };
    let texels = rig.memory.allocate(Space::Global, &before).unwrap();
    let object = header::image(picture, 0x1000);
    let object = rig.memory.allocate(Space::Constant, &object).unwrap();
    let start = texels.wrapping_sub(picture.bytes(place).start as u64);
    rig.memory.write(object, &[start]).unwrap();
    let image = Placed { object, texels };

    let sampling = Sampling {
        normalized: true,
        addressing: Addressing::ClampToEdge,
        later_axes: None,
        filter: Filter::Nearest,
        mip_filter: Filter::Nearest,
    };
    let bound = rig.samplers.iter().find(|it| it.sampling == sampling);
    let sampler = bound.unwrap().address;
    let read = Read::exact(operands(builtin, picture, place), &colour(builtin, picture));
    let result = call(rig, builtin, image, &[sampler], &[&read.operands])?;
    compare_texels(&rig.memory, image, &texel)?;
    image.free(&mut rig.memory);
    match stores {
        true => Ok(()),
        false => read.judge(picture.format.lane(), &result),
    }
}

pub fn check(rig: &mut Rig, builtin: &Builtin) {
    let names_a_texel = match builtin.action {
        Action::Load { .. } | Action::Store { .. } => true,
        Action::Sample(Detail::First | Detail::Lod) => !builtin.shape.is_cube(),
        _ => false,
    };
    if !(names_a_texel && builtin.is_ockl() && builtin.lane == Lane::Float) {
        return;
    }
    let formats = [
        TexelFormat(ChannelOrder::Rgba, ChannelType::UnormInt8),
        TexelFormat(ChannelOrder::Rgba, ChannelType::Float),
        TexelFormat(ChannelOrder::Rgba, ChannelType::HalfFloat),
        TexelFormat(ChannelOrder::Depth, ChannelType::Float),
    ];
    for format in formats.into_iter().filter(|it| it.suits(builtin.shape)) {
        for picture in outlines(builtin.shape, format) {
            let outcome = check_last_texel(rig, builtin, &picture);
            let case = || format!("{} on {} with {picture}", builtin.symbol, rig.device);
            rig.findings.record(outcome, case);
        }
    }
}
