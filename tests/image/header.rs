//! Software images and samplers, as the C header makes them.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex};

use gcnlib::sim::Filter;

use crate::spec::{Addressing, Picture, Sampling, Shape};
use crate::support::clang::Clang;
use crate::support::process::run;

/// `header.c`, running. It ends with its input, and so with the tests.
static MAKER: LazyLock<Mutex<Child>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("maker");
    run(Clang::debian(22)
        .program()
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["-Iinclude", "tests/image/header.c", "-o"])
        .arg(&program))
    .ok();
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    Mutex::new(command.spawn().unwrap())
});

enum Kind {
    Image,
    Sampler,
}

/// The words of a texture object, of which only the part that was asked for is filled in.
fn try_make(kind: Kind, fields: &[u64]) -> Option<[u32; 16]> {
    let mut request = [0; 13];
    request[0] = kind as u64;
    request[1..=fields.len()].copy_from_slice(fields);
    let mut answer = [0; 65];
    {
        let maker = &mut *MAKER.lock().unwrap();
        let input = maker.stdin.as_mut().unwrap();
        input.write_all(bytemuck::cast_slice(&request)).unwrap();
        let output = maker.stdout.as_mut().unwrap();
        output.read_exact(&mut answer).unwrap();
    }
    (answer[0] == 0).then(|| bytemuck::pod_read_unaligned(&answer[1..]))
}

fn make(kind: Kind, fields: &[u64]) -> [u32; 16] {
    try_make(kind, fields).unwrap_or_else(|| panic!("the header refuses {fields:?}"))
}

/// Whether an image of one texel can have these codes.
pub fn accepts(order: u64, kind: u64) -> bool {
    try_make(
        Kind::Image,
        &[1, order, kind, 1, 1, 1, 1, 1, 0, 0, 0x1000, 16],
    )
    .is_some()
}

/// The object for `picture`, if its texels were at `address`.
pub fn image(picture: &Picture, address: u64) -> Vec<u32> {
    let geometry = match picture.shape {
        Shape::D1 => 1,
        Shape::D1Buffer => 2,
        Shape::D1Array => 3,
        Shape::D2 | Shape::D2Depth => 4,
        Shape::D2Array | Shape::D2ArrayDepth => 5,
        Shape::D3 => 6,
        Shape::Cube => 7,
        Shape::CubeArray => 8,
    };
    let [width, height, depth] = picture.size.map(u64::from);
    // Without padding the header works the pitches out.
    let [row_pitch, slice_pitch] = match picture.padding {
        None => [0; 2],
        Some(_) => picture.pitches(0).map(|it| it as u64),
    };
    let fields = [
        geometry,
        picture.format.0 as u64,
        picture.format.1 as u64,
        picture.stored_levels.into(),
        width,
        height,
        depth,
        picture.stored_layers.into(),
        row_pitch,
        slice_pitch,
        address,
        picture.byte_count() as u64,
    ];
    make(Kind::Image, &fields)[..12].into()
}

pub fn sampler(sampling: Sampling) -> Vec<u32> {
    let [x, y, z] = [0, 1, 2].map(|axis| match sampling.on_axis(axis).addressing {
        Addressing::None | Addressing::ClampToEdge => 0,
        Addressing::Clamp => 1,
        Addressing::Repeat => 2,
        Addressing::MirroredRepeat => 3,
    });
    let is_linear = |filter| u64::from(filter == Filter::Linear);
    let mip_filter = match sampling.normalized {
        true => 1 + is_linear(sampling.mip_filter),
        false => 0,
    };
    let filter = is_linear(sampling.filter);
    let fields = [x, y, z, filter, mip_filter, sampling.normalized.into()];
    make(Kind::Sampler, &fields)[12..].into()
}
