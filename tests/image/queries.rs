//! Sizes and formats.

use gcnlib::emit::Space;
use gcnlib::sim::{ChannelOrder, ChannelType};

use crate::builtins::{Builtin, Query};
use crate::failure::{Failure, WrongQuery};
use crate::header;
use crate::rig::Rig;
use crate::spec::{Picture, Shape, TexelFormat};

pub fn check(rig: &mut Rig, builtin: &Builtin, query: Query) {
    if let Query::ChannelType | Query::ChannelOrder = query {
        return check_codes(rig, builtin, query);
    }
    for picture in pictures(rig, builtin.shape) {
        let [width, height, depth] = picture.size;
        let layers = picture.layer_count();
        let expected = match query {
            Query::Width => vec![width],
            Query::Height => vec![height],
            Query::Depth => vec![depth],
            Query::Dim if builtin.shape == Shape::D3 => vec![width, height, depth, 0],
            Query::Dim => vec![width, height],
            Query::ArraySize if builtin.is_ockl() => vec![layers],
            Query::ArraySize => vec![layers, 0],
            _ => vec![picture.level_count()],
        };
        let object = object(rig, &picture);
        let gpu = rig.device.gpu;
        let case = format!("on {} of {picture}", rig.device);
        match ask(rig, builtin, &object) {
            Ok(got) if got == expected => rig.findings.pass(),
            Ok(got) => {
                let message = format!("{case}: got {got:?}, not {expected:?}");
                let failure = Failure::Query(WrongQuery {
                    gpu,
                    query,
                    picture,
                    got,
                });
                rig.findings.fail(&builtin.symbol, &failure, || message);
            }
            Err(error) => rig
                .findings
                .record(Err(error), || format!("{} {case}", builtin.symbol)),
        }
    }
}

/// Between them they set every bit of each field, while the fields beside it hold something else.
fn pictures(rig: &Rig, shape: Shape) -> Vec<Picture> {
    if rig.device.is_software() {
        return software_pictures(shape);
    }
    let (side, deep, levels) = if rig.device.gpu.generation() >= 12 {
        (1 << 16, 1 << 14, 32)
    } else {
        (1 << 14, 1 << 13, 16)
    };
    let most_layers = deep / shape.faces();
    let rows = [
        ([11, 6, 5], 0..3, 0..1),
        ([7, 9, 2], 2..7, 1..4),
        ([if shape.is_cube() { 300 } else { side }, 3, 2], 0..1, 0..2),
        ([2, side, 3], 0..1, 0..1),
        ([1, 2, deep], 0..most_layers, 0..1),
        ([1; 3], most_layers - 1..most_layers, 0..2),
        ([2; 3], 0..1, 0..levels),
        ([2; 3], 0..1, levels - 1..levels),
    ];
    let format = TexelFormat(ChannelOrder::R, ChannelType::UnormInt8);
    let pictures = rows.into_iter().map(|(size, layers, levels)| {
        let blank = Picture::blank(shape, format, size, layers.end, levels.end);
        let layers = if shape.is_array() { layers } else { 0..1 };
        Picture {
            layers,
            levels: if shape == Shape::D1Buffer {
                0..1
            } else {
                levels
            },
            ..blank
        }
    });
    pictures.collect()
}

/// Each extent and the levels at their limits.
fn software_pictures(shape: Shape) -> Vec<Picture> {
    let most = 1 << 23;
    let widest = match shape {
        Shape::D1Buffer => i32::MAX as u32,
        _ => most,
    };
    let rows = [
        ([11, 6, 5], 3, 1),
        ([7, 9, 2], 5, 3),
        ([widest, 3, 2], 1, 24),
        ([2, most, 3], 2, 2),
        ([1, 2, most], most / shape.faces(), 1),
        ([most - 1, 1, most - 3], 1, 23),
    ];
    let format = TexelFormat(ChannelOrder::R, ChannelType::UnormInt8);
    let outline = |(size, layers, levels)| Picture::outline(shape, format, size, layers, levels);
    rows.map(outline).into()
}

/// The words of an image object. A query needs no texels behind them.
fn object(rig: &mut Rig, picture: &Picture) -> Vec<u32> {
    if rig.device.is_software() {
        return header::image(picture, 0x1000);
    }
    let image = rig.device.image(&mut rig.memory, picture);
    let words = rig.memory.read(image.object, 12).unwrap();
    image.free(&mut rig.memory);
    words
}

/// The answers for image objects that lie one after another.
fn ask(rig: &mut Rig, builtin: &Builtin, objects: &[u32]) -> Result<Vec<u32>, String> {
    let first = rig.memory.allocate(Space::Constant, objects).unwrap();
    let addresses: Vec<u64> = (0..size_of_val(objects) as u64)
        .step_by(48)
        .map(|offset| first + offset)
        .collect();
    let answers = rig
        .program
        .call(&builtin.symbol)
        .each(&addresses)
        .run_in(&mut rig.memory);
    rig.memory.free(first).unwrap();
    answers.map_err(|error| error.to_string())
}

fn check_codes(rig: &mut Rig, builtin: &Builtin, query: Query) {
    // HSA's code and OpenCL's: for what the texture unit has, for what it lacks, and for what
    // nobody has.
    let formats = TexelFormat::all().into_iter();
    let (word, mut codes): (usize, Vec<(u32, u32)>) = if query == Query::ChannelType {
        (
            8,
            formats
                .map(|it| (it.1 as u32, it.type_code()))
                .chain([(4, 0x10DF), (16, 0)])
                .collect(),
        )
    } else {
        let others = [
            (2, 0x10BA),
            (4, 0x10BB),
            (7, 0x10BC),
            (12, 0x10BF),
            (13, 0x10C0),
            (19, 0x10BE),
            (20, 0),
        ];
        (
            9,
            formats
                .map(|it| (it.0 as u32, it.order_code()))
                .chain(others)
                .collect(),
        )
    };
    codes.push((31, 0));
    codes.sort_unstable();
    codes.dedup();
    let object =
        |&(code, _): &(u32, u32)| (0..12).map(move |index| if index == word { code } else { 1 });
    let answers = ask(
        rig,
        builtin,
        &codes.iter().flat_map(object).collect::<Vec<_>>(),
    )
    .unwrap();
    for ((hsa, opencl), got) in codes.into_iter().zip(answers) {
        let expected = if builtin.is_ockl() { hsa } else { opencl };
        if got == expected {
            rig.findings.pass();
        } else {
            let message = || format!("the code {hsa} gives {got}, not {expected}");
            rig.findings
                .fail(&builtin.symbol, &Failure::Code { expected, got }, message);
        }
    }
}
