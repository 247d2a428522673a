//! Reads and writes.

use fastrand::Rng;
use gcnlib::sim::{Approximation, Call, ChannelOrder, ChannelType, Memory};

use crate::builtins::{Action, Builtin, Detail};
use crate::cases::{Operand, Read};
use crate::device::Placed;
use crate::failure::{Failure, WrongRead};
use crate::rig::{Bound, Rig};
use crate::spec::{Lane, Picture, Shape, TexelFormat};

/// For each picture and sampler.
const SAMPLES: usize = 4;
/// For each picture, where there is no sampler.
const ACCESSES: usize = 12;

pub fn check(rig: &mut Rig, builtin: &Builtin) {
    if !rig.device.offers(builtin) {
        return;
    }
    let builtin = &Builtin {
        goes_far: rig.device.emulates(builtin),
        ..builtin.clone()
    };
    for picture in pictures(rig, builtin) {
        let image = rig.device.image(&mut rig.memory, &picture);
        match builtin.action {
            Action::Store { .. } => check_writes(rig, builtin, picture, image),
            _ => check_reads(rig, builtin, &picture, image),
        }
        image.free(&mut rig.memory);
    }
}

/// The formats on which `builtin` is defined.
pub fn formats(builtin: &Builtin) -> Vec<TexelFormat> {
    let moves_any_bits = builtin.is_ockl()
        && builtin.lane == Lane::Float
        && !matches!(builtin.action, Action::Gather { .. });
    let lane = if builtin.lane == Lane::Half {
        Lane::Float
    } else {
        builtin.lane
    };
    let mut formats = TexelFormat::all();
    formats.retain(|it| it.suits(builtin.shape) && (moves_any_bits || it.lane() == lane));
    formats
}

/// The formats for which a software image has code of their own, and two others.
pub fn telling_formats(builtin: &Builtin, rng: &mut Rng) -> Vec<TexelFormat> {
    let inline = [
        TexelFormat(ChannelOrder::Rgba, ChannelType::UnormInt8),
        TexelFormat(ChannelOrder::R, ChannelType::Float),
        TexelFormat(ChannelOrder::Rgba, ChannelType::Float),
    ];
    let (mut telling, others): (Vec<_>, Vec<_>) = formats(builtin)
        .into_iter()
        .partition(|it| inline.contains(it));
    telling.extend(rng.choose_multiple(others, 2));
    telling
}

fn pictures(rig: &mut Rig, builtin: &Builtin) -> Vec<Picture> {
    match rig.device.is_software() {
        true => software_pictures(builtin, &mut rig.rng),
        false => hardware_pictures(rig, builtin),
    }
}

/// Sizes that are powers of two take turns with others, and padding with none.
fn software_pictures(builtin: &Builtin, rng: &mut Rng) -> Vec<Picture> {
    let shape = builtin.shape;
    let mut formats = telling_formats(builtin, rng);
    rng.shuffle(&mut formats);
    // A name for `read_write` images shares its body with another.
    if builtin.symbol.contains("_rw") {
        formats.truncate(1);
    }
    let mut pictures = Vec::new();
    for (index, format) in formats.into_iter().enumerate() {
        let picture = match index % 2 {
            0 => Picture::outline(shape, format, [11, 6, 5], 3, 4),
            _ => Picture::outline(shape, format, [8, 2, 4], 2, 4),
        };
        pictures.push(match index % 3 {
            2 => picture.filled(rng),
            _ => picture.padded(rng),
        });
    }

    let is_unsampled = matches!(
        builtin.action,
        Action::Load { level: false } | Action::Store { level: false }
    );
    let meets_every_format = match shape {
        Shape::D2 => is_unsampled || builtin.symbol == "__ockl_image_sample_2D",
        _ => is_unsampled && builtin.is_ockl() && matches!(shape, Shape::D1Buffer | Shape::D2Depth),
    };
    if meets_every_format {
        let small = |format| Picture::outline(shape, format, [3, 2, 1], 1, 1).padded(rng);
        let mut formats = match is_unsampled && builtin.is_ockl() && builtin.lane == Lane::Float {
            true => TexelFormat::in_software(),
            false => self::formats(builtin),
        };
        formats.retain(|it| (it.0 == ChannelOrder::Depth) == shape.is_depth());
        pictures.extend(formats.into_iter().map(small));
    }
    let long = match &*builtin.symbol {
        "__ockl_image_sample_1D" => Some(([100_003, 1, 1], 1)),
        "__ockl_image_sample_2D" => Some(([2, 1 << 17, 1], 1)),
        "__ockl_image_sample_lod_1D" | "__ockl_image_load_lod_1D" => Some(([1 << 17, 1, 1], 18)),
        _ => None,
    };
    let grey = TexelFormat(ChannelOrder::R, ChannelType::UnormInt8);
    pictures.extend(long.map(|(size, levels)| Picture::new(shape, grey, size, 1, levels, rng)));
    pictures
}

fn hardware_pictures(rig: &mut Rig, builtin: &Builtin) -> Vec<Picture> {
    let shape = builtin.shape;
    let action = builtin.action;
    let generation = rig.device.gpu.generation();
    let rng = &mut rig.rng;
    let mut formats = formats(builtin);
    // The first picture can be filtered, and shows a swap of any two channels.
    let rgba = TexelFormat(ChannelOrder::Rgba, ChannelType::UnormInt8);
    let first = *formats
        .iter()
        .find(|it| it.0 == rgba.0 || shape.is_depth())
        .unwrap();

    let odd = Picture::new(shape, first, [11, 6, 5], 3, 3, rng);
    let mut view = Picture::new(shape, *rng.choice(&formats).unwrap(), [8, 16, 4], 4, 4, rng);
    if shape.is_array() {
        view.layers = 1..3;
    }
    if matches!(
        action,
        Action::Load { level: true } | Action::Store { level: true } | Action::Sample(Detail::Lod)
    ) {
        view.levels = 1..3;
    }
    let mut pictures = vec![odd, view];
    match &*builtin.symbol {
        "__ockl_image_load_2D"
        | "__ockl_image_store_2D"
        | "__ockl_image_load_1Db"
        | "__ockl_image_store_1Db" => {
            pictures.extend(
                formats
                    .iter()
                    .map(|&format| Picture::new(shape, format, [3, 2, 1], 1, 1, rng)),
            );
        }
        "__ockl_image_sample_2D" => {
            formats.sort_by_key(|format| format.order_code());
            formats.dedup_by_key(|format| format.0);
            pictures.extend(
                formats
                    .iter()
                    .map(|&format| Picture::new(shape, format, [3, 2, 1], 1, 1, rng)),
            );
            pictures.push(Picture::new(
                shape,
                rgba,
                [2, longest(generation), 1],
                1,
                1,
                rng,
            ));
        }
        "__ockl_image_sample_1D" => {
            pictures.extend((0..4).map(|less| {
                Picture::new(shape, rgba, [longest(generation) - 90 * less; 3], 1, 1, rng)
            }));
        }
        _ => {}
    }
    pictures
}

/// Nearly the longest side that a runtime allows.
fn longest(generation: u32) -> u32 {
    if generation >= 12 { 32_749 } else { 16_381 }
}

/// Runs `builtin` once for each row of operands.
pub fn call(
    rig: &mut Rig,
    builtin: &Builtin,
    image: Placed,
    samplers: &[u64],
    rows: &[&[Operand]],
) -> Result<Vec<u8>, String> {
    let mut call = rig.program.call(&builtin.symbol).all(image.object);
    if builtin.takes_sampler() {
        call = call.each(samplers);
    }
    run_rows(
        call.approximating(Approximation::Mixed(rig.rng.u64(..))),
        builtin,
        rows,
        &mut rig.memory,
    )
}

/// Makes `call`, which has its image and sampler, once for each row of operands.
pub fn run_rows(
    call: Call,
    builtin: &Builtin,
    rows: &[&[Operand]],
    memory: &mut Memory,
) -> Result<Vec<u8>, String> {
    let column = |index: usize| rows.iter().flat_map(|row| row[index].bytes()).collect();
    let columns: Vec<Vec<u8>> = (0..rows[0].len()).map(column).collect();
    let call = columns.iter().fold(call, |call, column| call.each(column));
    let results = match builtin.action {
        Action::Store { .. } => call.run_in::<()>(memory).map(|_| Vec::new()),
        _ => call.run_in(memory),
    };
    results.map_err(|error| error.to_string())
}

pub fn compare_texels(memory: &Memory, image: Placed, expected: &[u8]) -> Result<(), String> {
    let texels: Vec<u8> = memory.read(image.texels, expected.len()).unwrap();
    let difference = texels
        .iter()
        .zip(expected)
        .position(|(got, expected)| got != expected);
    difference.map_or(Ok(()), |at| {
        Err(format!("byte {at} is {}, not {}", texels[at], expected[at]))
    })
}

fn check_writes(rig: &mut Rig, builtin: &Builtin, mut picture: Picture, image: Placed) {
    let rows: Vec<_> = (0..ACCESSES)
        .map(|_| builtin.write(&mut picture, &mut rig.rng))
        .collect();
    let outcome = call(
        rig,
        builtin,
        image,
        &[],
        &rows.iter().map(Vec::as_slice).collect::<Vec<_>>(),
    );
    if let Err(error) = outcome {
        return note_refusal(rig, builtin, &picture, error);
    }
    let case = || format!("{} on {} to {picture}", builtin.symbol, rig.device);
    rig.findings
        .record(compare_texels(&rig.memory, image, &picture.texels), case);
}

fn note_refusal(rig: &mut Rig, builtin: &Builtin, picture: &Picture, error: String) {
    let message = format!("on {} with {picture}: {error}", rig.device);
    let failure = Failure::Refused {
        gpu: rig.device.gpu,
        lane: builtin.lane,
        error,
    };
    rig.findings.fail(&builtin.symbol, &failure, || message);
}

fn check_reads(rig: &mut Rig, builtin: &Builtin, picture: &Picture, image: Placed) {
    let samplers: Vec<Option<Bound>> = if builtin.takes_sampler() {
        let usable = rig
            .samplers
            .iter()
            .filter(|it| builtin.defines(it.sampling, picture));
        usable.flat_map(|&it| [Some(it); SAMPLES]).collect()
    } else {
        vec![None; ACCESSES]
    };
    let reads: Vec<Read> = samplers
        .iter()
        .map(|it| builtin.read(picture, it.map(|it| it.sampling), &mut rig.rng))
        .collect();
    let addresses: Vec<u64> = samplers.iter().flatten().map(|it| it.address).collect();
    let rows: Vec<&[Operand]> = reads.iter().map(|read| &*read.operands).collect();

    let results = match call(rig, builtin, image, &addresses, &rows) {
        Ok(results) => results,
        Err(error) => return note_refusal(rig, builtin, picture, error),
    };
    let results = results.chunks(results.len() / reads.len());
    for ((read, sampler), result) in reads.iter().zip(samplers).zip(results) {
        let Err(error) = read.judge(builtin.lane_for(picture), result) else {
            rig.findings.pass();
            continue;
        };
        let failure = Failure::Read(WrongRead {
            gpu: rig.device.gpu,
            builtin: builtin.clone(),
            format: picture.format,
            size: picture.size,
            sampling: sampler.map(|it| it.sampling),
            has_constant_sampler: sampler.is_some_and(|it| it.constant),
            read: read.clone(),
        });
        rig.findings.fail(&builtin.symbol, &failure, || {
            format!(
                "on {} from {picture} with {sampler:?}: {read:?}: {error}",
                rig.device
            )
        });
    }
}
