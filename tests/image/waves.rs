//! The lanes of one wave use different images and samplers.

use gcnlib::sim::Grid;

use crate::builtins::{Action, Builtin};
use crate::cases::{Operand, Read};
use crate::device::Placed;
use crate::rig::{Bound, Rig};
use crate::spec::Picture;
use crate::texels::{compare_texels, run_rows, telling_formats};

/// A whole wave on some GPUs, and part of one on the others.
const LANES: usize = 32;

/// Each has its own format, size, layers and levels.
fn pictures(rig: &mut Rig, builtin: &Builtin) -> Vec<Picture> {
    let formats = telling_formats(builtin, &mut rig.rng);
    let picture = |(index, format): (u32, _)| {
        let size = [9 + index, 6 - index % 3, 2 + index];
        let outline = Picture::outline(builtin.shape, format, size, 1 + index, 1 + index % 3);
        match rig.device.is_software() {
            true => outline.padded(&mut rig.rng),
            false => outline.filled(&mut rig.rng),
        }
    };
    (0..).zip(formats).map(picture).collect()
}

fn run_wave(
    rig: &mut Rig,
    builtin: &Builtin,
    images: &[u64],
    samplers: &[u64],
    rows: &[&[Operand]],
) -> Result<Vec<u8>, String> {
    let mut call = rig.program.call(&builtin.symbol).each(images);
    if builtin.takes_sampler() {
        call = call.each(samplers);
    }
    let grid = Grid::new([LANES as _], [LANES as _]);
    run_rows(call.grid(grid), builtin, rows, &mut rig.memory)
}

/// `choices` are the picture of each lane.
fn check_reads(
    rig: &mut Rig,
    builtin: &Builtin,
    choices: &[(&Picture, Placed)],
) -> Result<(), String> {
    let mut samplers = Vec::new();
    let mut reads: Vec<Read> = Vec::new();
    for (picture, _) in choices {
        let mut usable: Vec<Bound> = rig.samplers.clone();
        usable.retain(|it| builtin.takes_sampler() && builtin.accepts(it.sampling, picture));
        let sampler = rig.rng.choice(usable);
        samplers.extend(sampler.map(|it| it.address));
        reads.push(builtin.read(picture, sampler.map(|it| it.sampling), &mut rig.rng));
    }
    let images: Vec<u64> = choices.iter().map(|it| it.1.object).collect();
    let rows: Vec<&[Operand]> = reads.iter().map(|read| &*read.operands).collect();
    let results = run_wave(rig, builtin, &images, &samplers, &rows)?;
    let results = results.chunks(results.len() / LANES);
    for ((read, (picture, _)), result) in reads.iter().zip(choices).zip(results) {
        read.judge(builtin.lane_for(picture), result)
            .map_err(|error| format!("from {picture}: {read:?}: {error}"))?;
    }
    Ok(())
}

/// Lanes that write one texel write the same, since nothing orders them.
fn check_writes(
    rig: &mut Rig,
    builtin: &Builtin,
    pictures: &mut [Picture],
    placed: &[Placed],
) -> Result<(), String> {
    let mut images = Vec::new();
    let mut rows: Vec<Vec<Operand>> = Vec::new();
    let mut written = Vec::new();
    while rows.len() < LANES {
        let choice = rig.rng.usize(..pictures.len());
        let mut after = pictures[choice].clone();
        let row = builtin.write(&mut after, &mut rig.rng);
        let place = (choice, format!("{:?}", &row[..row.len() - 1]));
        let earlier = written.iter().position(|it| *it == place);
        rows.push(earlier.map_or(row, |lane| rows[lane].clone()));
        if earlier.is_none() {
            pictures[choice] = after;
        }
        images.push(placed[choice].object);
        written.push(place);
    }
    let rows: Vec<&[Operand]> = rows.iter().map(Vec::as_slice).collect();
    run_wave(rig, builtin, &images, &[], &rows)?;
    let mut pairs = pictures.iter().zip(placed);
    pairs.try_for_each(|(picture, &image)| compare_texels(&rig.memory, image, &picture.texels))
}

pub fn check(rig: &mut Rig, builtin: &Builtin) {
    let mut pictures = pictures(rig, builtin);
    let place = |picture| rig.device.image(&mut rig.memory, picture);
    let placed: Vec<Placed> = pictures.iter().map(place).collect();
    let outcome = if let Action::Store { .. } = builtin.action {
        check_writes(rig, builtin, &mut pictures, &placed)
    } else {
        let choices = [(); LANES].map(|()| rig.rng.usize(..pictures.len()));
        check_reads(rig, builtin, &choices.map(|it| (&pictures[it], placed[it])))
    };
    for image in placed {
        image.free(&mut rig.memory);
    }
    let case = || format!("{} on {} in a mixed wave", builtin.symbol, rig.device);
    rig.findings.record(outcome, case);
}
