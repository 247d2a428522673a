//! The texture unit's instructions, and what their operands need to give OpenCL's results.

use super::descriptor::{self, BUFFER_WORDS, IMAGE_WORDS, whole};
use super::read::{Detail, Read};
use super::sampler::{self, SAMPLER_WORDS};
use super::shape::{Level, Shape};
use crate::builtins::prelude::*;
use crate::emit::amdgcn::{Dim, Lod};

/// Runs `body` with the type in which this GPU moves a `texel`. Before gfx8 that is always `float`.
fn moved_as(texel: Ty, body: impl Fn(Ty) -> Val) -> Val {
    branch(
        gpu_has(Capability::Half),
        || body(texel),
        || body(texel.of(F32)),
    )
}

fn descriptor_of(shape: &Shape, image: Val) -> Val {
    if shape.dim == Dim::Buffer {
        whole(image, BUFFER_WORDS)
    } else {
        whole(image, IMAGE_WORDS)
    }
}

pub(super) fn load(shape: &Shape, level: Level, texel: Ty, image: Val, address: Val) -> Val {
    let mip = level == Level::Given;
    moved_as(texel, |moved| {
        amdgcn::image_load(shape.dim, mip, moved, descriptor_of(shape, image), address).cast(texel)
    })
}

pub(super) fn store(shape: &Shape, level: Level, image: Val, address: Val, color: Val) -> Val {
    let mip = level == Level::Given;
    moved_as(color.ty, |moved| {
        let color = color.cast(moved);
        amdgcn::image_store(shape.dim, mip, color, descriptor_of(shape, image), address)
    })
}

/// Under a nearest filter, moves a coordinate to the centre of its texel.
///
/// OpenCL wants texel floor(u). The hardware first rounds u to fixed point, and would read the next
/// texel for a u just under an integer. The centre leaves half a texel for the reciprocal's error.
fn snap(Read { image, sampler, .. }: Read, axis: u32, coordinate: Val) -> Val {
    let in_texels = sampler::is_unnormalized(sampler);
    let texels = select(in_texels, 1, descriptor::extent(image, axis)).cast(F32);
    let corner = (coordinate * texels).floor();
    // A constant sampler that counts in texels needs no reciprocal, so its corner is exact.
    let snapped = select(
        in_texels.is_constant() & in_texels,
        corner,
        (corner + 0.5) * amdgcn::rcp(texels),
    );
    select(sampler::is_linear(sampler), coordinate, snapped)
}

/// The face that a direction points at, and the place on it, which the hardware takes in [1, 2].
fn cube_address(Read { shape, coord, .. }: Read) -> Vec<Val> {
    let [s, t, major, face] = amdgcn::cube([0, 1, 2].map(|axis| coord.lane(axis)));
    let scale = amdgcn::rcp(major.abs());
    // The hardware takes 8 * layer + face, and clamps that sum. A negative layer would change the
    // face, so it is clamped first.
    let slice = if shape.layered {
        coord.lane(3).rint().max(0).mad(8, face)
    } else {
        face
    };
    vec![s.mad(scale, 1.5), t.mad(scale, 1.5), slice]
}

/// The instruction's coordinates, with each spatial one passed through `adjust`.
fn coordinates(read: Read, adjust: impl Fn(u32, Val) -> Val) -> Vec<Val> {
    let Read { shape, coord, .. } = read;
    if shape.is_cube() {
        return cube_address(read);
    }
    let layer = shape.layered.then(|| coord.lane(shape.axes).rint());
    (0..shape.axes)
        .map(|axis| adjust(axis, coord.lane(axis)))
        .chain(layer)
        .collect()
}

fn sample_instruction(read: Read, lod: Lod, texel: Ty, address: Val) -> Val {
    let image = whole(read.image, IMAGE_WORDS);
    let sampler = match lod {
        Lod::Implicit | Lod::Zero => sampler::for_first_level(read.sampler),
        Lod::Explicit | Lod::Gradients => whole(read.sampler, SAMPLER_WORDS),
    };
    moved_as(texel, |moved| {
        amdgcn::image_sample(read.shape.dim, lod, moved, [image, sampler], address).cast(texel)
    })
}

fn sample_first_level(read: Read, texel: Ty, address: Val) -> Val {
    let sample = |lod| sample_instruction(read, lod, texel, address);
    branch(
        gpu_has(Capability::ExtendedImages),
        || sample(Lod::Zero),
        || sample(Lod::Implicit),
    )
}

/// Only a read of the first level is snapped: on a smaller level, the centre of a first-level texel
/// can lie in another texel than the coordinate does.
pub(super) fn sample(read: Read, texel: Ty) -> Val {
    let unchanged = || coordinates(read, |_, coordinate| coordinate);
    match read.detail {
        Detail::FirstLevel => {
            let snapped = coordinates(read, |axis, coordinate| snap(read, axis, coordinate));
            sample_first_level(read, texel, vector(snapped))
        }
        Detail::Given(lod) => {
            let address = unchanged().into_iter().chain([lod]);
            sample_instruction(read, Lod::Explicit, texel, vector(address))
        }
        Detail::Gradients(gradients) => {
            let address = gradients
                .into_iter()
                .flat_map(|gradient| gradient.lanes().take(read.shape.axes as usize))
                .chain(unchanged());
            sample_instruction(read, Lod::Gradients, texel, vector(address))
        }
    }
}

pub(super) fn sample_at_integers(read: Read, texel: Ty) -> Val {
    let Read { shape, image, .. } = read;
    let coord = read.coord.slice(0..shape.address_lanes());
    // An integer needs no snapping. Converted lane by lane, it is shared between reads of one row
    // or column.
    let sampled = || sample_first_level(read, texel, coord.map(|lane| lane.cast(F32)));
    // Outside the image a load gives the border's colour too, but it does not clamp a layer.
    if shape.layered {
        return sampled();
    }
    branch(
        sampler::is_known_to_act_as_a_load(read.sampler),
        || load(shape, Level::First, texel, image, coord),
        sampled,
    )
}

pub(super) fn gather(read: Read, channel: u32) -> Val {
    let descriptors = [
        whole(read.image, IMAGE_WORDS),
        whole(read.sampler, SAMPLER_WORDS),
    ];
    amdgcn::image_gather(channel, descriptors, read.coord)
}
