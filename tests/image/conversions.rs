//! Every code of a narrow channel is read, and the floats on both sides of each step are written.

use gcnlib::sim::ChannelOrder::{R, Rgb, Rgba, Srgba};
use gcnlib::sim::ChannelType::*;

use crate::builtins::Builtin;
use crate::cases::Operand;
use crate::rig::Rig;
use crate::spec::{Colour, Lane, Picture, Place, TexelFormat};
use crate::texels::call;

/// Each with the bits of its widest channel.
const FORMATS: [(TexelFormat, u32); 10] = [
    (TexelFormat(Rgba, UnormInt8), 8),
    (TexelFormat(R, UnormInt8), 8),
    (TexelFormat(Rgba, SnormInt8), 8),
    (TexelFormat(Srgba, UnormInt8), 8),
    (TexelFormat(Rgb, UnormShort555), 5),
    (TexelFormat(Rgb, UnormShort565), 6),
    (TexelFormat(Rgb, UnormInt101010), 10),
    (TexelFormat(Rgba, UnormInt16), 16),
    (TexelFormat(Rgba, SnormInt16), 16),
    (TexelFormat(Rgba, HalfFloat), 16),
];

#[rustfmt::skip]
const EXTREMES: [f32; 12] = [
    f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 0.0, -0.0, 1e-45, 1.0, -1.0,
    65519.996, 65520.0,
];

/// Of the steps of a 16-bit channel, one in so many is written.
const STRIDE: usize = 61;

/// Texels in which each channel has each code. Channels of 16 bits share the codes out.
fn every_code(format: TexelFormat, bits: u32) -> Vec<u8> {
    if bits == 16 {
        return (0..=u16::MAX).flat_map(u16::to_le_bytes).collect();
    }
    let texel = |code: u32| match format.1 {
        UnormShort555 => code * 0x421,
        UnormShort565 => code % 32 * 0x801 + (code << 5),
        UnormInt101010 => code * 0x10_0401,
        _ => code * 0x101_0101,
    };
    let bytes = |code| texel(code).to_le_bytes().into_iter().take(format.size());
    (0..1 << bits).flat_map(bytes).collect()
}

fn place(x: usize) -> Place {
    Place {
        xyz: [x as u32, 0, 0],
        ..Place::default()
    }
}

fn coordinates(x: usize) -> Operand {
    Operand(Lane::Int, vec![x as f64, 0.0])
}

/// Equal as floats. The sign of a zero counts, and the payload of a NaN does not.
fn are_alike(a: Colour, b: Colour) -> bool {
    let alike = |(a, b): (f64, f64)| {
        (a as f32).to_bits() == (b as f32).to_bits() || (a.is_nan() && b.is_nan())
    };
    a.into_iter().zip(b).all(alike)
}

fn check_reads(rig: &mut Rig, builtin: &Builtin, picture: &Picture) {
    let image = rig.device.image(&mut rig.memory, picture);
    let coordinates: Vec<[u32; 2]> = (0..picture.size[0]).map(|x| [x, 0]).collect();
    let call = rig.program.call(&builtin.symbol).all(image.object);
    let colours: Vec<[f32; 4]> = call.each(&coordinates).run_in(&mut rig.memory).unwrap();
    image.free(&mut rig.memory);
    for (x, got) in colours.into_iter().enumerate() {
        let expected = picture.read(place(x));
        let is_right = are_alike(got.map(f64::from), expected);
        let error = || format!("got {got:?}, not {expected:?}");
        let case = || format!("texel {x} of {:?} on {}", picture.format, rig.device);
        rig.findings
            .record(is_right.then_some(()).ok_or_else(error), case);
    }
}

/// The last float from `low` on that is stored as `low` is, and the next. `high` is stored otherwise.
fn step_between(format: TexelFormat, component: usize, low: f32, high: f32) -> [f32; 2] {
    let stored = |value: f32| format.read(&format.write([value.into(); 4]))[component];
    let mut ends = [low, high];
    while ends[0].next_up() < ends[1] {
        let middle = ends[0].midpoint(ends[1]);
        ends[usize::from(stored(middle) != stored(low))] = middle;
    }
    ends
}

/// The floats beside the steps of red, green and alpha in `picture`, which has every code.
fn beside_steps(picture: &Picture, bits: u32) -> Vec<f32> {
    let format = picture.format;
    let colours: Vec<Colour> = (0..picture.size[0] as usize)
        .map(|x| picture.read(place(x)))
        .collect();
    let mut floats = EXTREMES.to_vec();
    let (components, stride) = match format {
        _ if bits == 16 => (&[0][..], STRIDE),
        TexelFormat(_, UnormShort565) => (&[0, 1][..], 1),
        TexelFormat(Srgba, _) => (&[0, 3][..], 1),
        _ => (&[0][..], 1),
    };
    for &component in components {
        let mut values: Vec<f64> = match bits {
            16 => colours.concat(),
            _ => colours.iter().map(|colour| colour[component]).collect(),
        };
        values.retain(|value| value.is_finite());
        values.sort_by(f64::total_cmp);
        values.dedup();
        for pair in values.windows(2).step_by(stride) {
            floats.extend(step_between(
                format,
                component,
                pair[0] as f32,
                pair[1] as f32,
            ));
        }
    }
    floats
}

fn check_writes(rig: &mut Rig, builtin: &Builtin, format: TexelFormat, floats: &[f32]) {
    let mut picture = Picture::blank(builtin.shape, format, [floats.len() as u32, 1, 1], 1, 1);
    let image = rig.device.image(&mut rig.memory, &picture);
    let row =
        |(x, &value): (usize, &f32)| [coordinates(x), Operand(Lane::Float, vec![value.into(); 4])];
    let rows: Vec<[Operand; 2]> = floats.iter().enumerate().map(row).collect();
    let rows: Vec<&[Operand]> = rows.iter().map(|row| &row[..]).collect();
    call(rig, builtin, image, &[], &rows).unwrap();
    picture.texels = rig.memory.read(image.texels, picture.byte_count()).unwrap();
    image.free(&mut rig.memory);
    for (x, &value) in floats.iter().enumerate() {
        let got = picture.read(place(x));
        let expected = format.read(&format.write([value.into(); 4]));
        let is_right = are_alike(got, expected);
        let error = || format!("stored {got:?}, not {expected:?}");
        let case = || format!("{value:e} written to {format:?} on {}", rig.device);
        rig.findings
            .record(is_right.then_some(()).ok_or_else(error), case);
    }
}

/// Which floats are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Floats {
    All,
    /// With finite-only math, a NaN has no defined result.
    Numbers,
}

pub fn check(rig: &mut Rig, builtin: &Builtin, written: Floats) {
    let reads = match &*builtin.symbol {
        "__ockl_image_load_2D" => true,
        "__ockl_image_store_2D" => false,
        _ => return,
    };
    for (format, bits) in FORMATS {
        let texels = every_code(format, bits);
        let size = [(texels.len() / format.size()) as u32, 1, 1];
        let picture = Picture {
            texels,
            ..Picture::outline(builtin.shape, format, size, 1, 1)
        };
        if reads {
            check_reads(rig, builtin, &picture);
        } else {
            let mut floats = beside_steps(&picture, bits);
            floats.retain(|it| written == Floats::All || !it.is_nan());
            check_writes(rig, builtin, format, &floats);
        }
    }
}
