//! Real kernels on the CPU model, against PoCL.

use bytemuck::{Pod, bytes_of, cast_slice_mut};
use fastrand::Rng;
use gcnlib::emit::Space;
use gcnlib::sim::{ChannelOrder, ChannelType, Check, Geometry, Grid, ImageLayout, Memory, Model};
use opencl3::memory::{CL_FLOAT, CL_MEM_OBJECT_IMAGE2D, CL_RGBA};

use crate::suite::default_target;
use crate::support::clang::{Clang, library_flag};
use crate::support::pocl::{self, Pocl};
use crate::support::{darktable, library_dir, model};

/// The image's size. The grid is larger, as darktable rounds it up to whole groups.
const SIZE: [u32; 2] = [21, 13];
const GRID: [u32; 2] = [24, 16];
const GROUP: [u32; 2] = [8, 8];
const FLOATS_IN_IMAGE: usize = 4 * (SIZE[0] * SIZE[1]) as usize;

/// How far two results may differ, as a share of the greatest number in their buffer.
const TOLERANCE: f32 = 1e-5;

#[derive(Clone, PartialEq)]
enum Arg {
    /// Four floats a texel.
    Image(Vec<f32>),
    Buffer(Vec<f32>),
    Local(usize),
    Value(Vec<u8>),
}

fn value(value: impl Pod) -> Arg {
    Arg::Value(bytes_of(&value).into())
}

fn noise(count: usize, greatest: f32) -> Vec<f32> {
    let mut rng = Rng::with_seed(count as u64);
    (0..count).map(|_| rng.f32() * greatest).collect()
}

fn blank() -> Arg {
    Arg::Image(vec![0.0; FLOATS_IN_IMAGE])
}

/// The first arguments of most kernels: an input with numbers up to `greatest`, an output, and
/// their size.
fn filter(greatest: f32, rest: impl IntoIterator<Item = Arg>) -> Vec<Arg> {
    [Arg::Image(noise(FLOATS_IN_IMAGE, greatest)), blank()]
        .into_iter()
        .chain(SIZE.map(value))
        .chain(rest)
        .collect()
}

fn run_on_pocl(program: &pocl::Program, kernel: &str, mut args: Vec<Arg>) -> Vec<Arg> {
    let region = [SIZE[0] as usize, SIZE[1] as usize, 1];
    let image = pocl::Image {
        kind: CL_MEM_OBJECT_IMAGE2D,
        order: CL_RGBA,
        data_type: CL_FLOAT,
        region,
    };
    let bound = args.iter_mut().map(|arg| match arg {
        Arg::Image(texels) => pocl::Arg::Image(image, cast_slice_mut(texels)),
        Arg::Buffer(floats) => pocl::Arg::Buffer(cast_slice_mut(floats)),
        Arg::Local(bytes) => pocl::Arg::Local(*bytes),
        Arg::Value(bytes) => pocl::Arg::Value(bytes),
    });
    program.run(
        kernel,
        &GRID.map(|n| n as usize),
        &GROUP.map(|n| n as usize),
        &mut bound.collect::<Vec<_>>(),
    );
    args
}

/// The contents of each image and buffer after the run.
fn run_on_model(model: &Model, kernel: &str, args: &[Arg]) -> Vec<Vec<f32>> {
    let layout = ImageLayout::new(
        Geometry::D2 {
            width: SIZE[0],
            height: SIZE[1],
        },
        ChannelOrder::Rgba,
        ChannelType::Float,
    );
    let program = model
        .clone()
        .checking(Check::ALL)
        .compile([kernel])
        .unwrap();
    let mut memory = Memory::new();
    let mut places = Vec::new();
    let call = args
        .iter()
        .fold(program.call(kernel), |call, arg| match arg {
            Arg::Image(texels) => {
                let image = memory.image(default_target().gpu, &layout, texels).unwrap();
                places.push((image.texels, texels.len()));
                call.all(image.object)
            }
            Arg::Buffer(floats) => {
                let buffer = memory.allocate(Space::Global, floats).unwrap();
                places.push((buffer, floats.len()));
                call.all(buffer)
            }
            Arg::Local(bytes) => call.local(*bytes),
            Arg::Value(bytes) => call.all_of(bytes),
        });
    call.grid(Grid::new(GRID, GROUP))
        .shuffled(1)
        .run_in::<()>(&mut memory)
        .unwrap();
    places
        .into_iter()
        .map(|(address, count)| memory.read(address, count).unwrap())
        .collect()
}

/// The program with each library's bodies as they are, and as clang inlines and optimises it with
/// ours.
fn models(source: &str) -> Vec<(&'static str, Model)> {
    let target = default_target();
    let unlinked = model::opencl(&target, source, &["-O1", "-fno-builtin"]);
    let flags = [
        "-O2",
        "-cl-fast-relaxed-math",
        "-c",
        "-emit-llvm",
        &library_flag(library_dir()),
    ];
    let linked = Clang::debian(22)
        .compile(&target, source, &flags)
        .ok()
        .stdout;
    let rocm = model::rocm(&target).map(|rocm| ("ROCm's", rocm.link_first(unlinked.clone())));
    let ours = [
        ("ours", model::ours(&target).link_first(unlinked)),
        ("optimised", Model::new(&target).link(linked)),
    ];
    ours.into_iter().chain(rocm).collect()
}

fn agrees_with_pocl(file: &str, kernels: &[(&str, Vec<Arg>)]) {
    let Some(programs) = darktable::programs() else {
        return;
    };
    let Some(pocl) = Pocl::new() else { return };
    let source = programs
        .into_iter()
        .find(|program| program.name == file)
        .unwrap()
        .source;
    let reference = pocl.build(&source, "-w");
    let models = models(&source);
    for (kernel, args) in kernels {
        let after = run_on_pocl(&reference, kernel, args.clone());
        assert!(after != *args, "{kernel} does nothing");
        let expected = after.iter().filter_map(|arg| match arg {
            Arg::Image(floats) | Arg::Buffer(floats) => Some(floats),
            _ => None,
        });
        for (library, model) in &models {
            for (got, expected) in run_on_model(model, kernel, args)
                .into_iter()
                .zip(expected.clone())
            {
                let limit = TOLERANCE
                    * expected
                        .iter()
                        .fold(0f32, |greatest, x| greatest.max(x.abs()));
                for (index, (got, expected)) in got.iter().zip(expected).enumerate() {
                    assert!(
                        (got - expected).abs() <= limit,
                        "{kernel}, {library}, at {index}: {got}, not {expected}"
                    );
                }
            }
        }
    }
}

#[test]
fn an_unsharp_mask() {
    let mut args = filter(100.0, [value(0.7f32), value(5f32)]);
    args.insert(1, Arg::Image(noise(FLOATS_IN_IMAGE, 60.0)));
    agrees_with_pocl("sharpen.cl", &[("sharpen_mix", args)]);
}

#[test]
fn a_wavelet_that_reads_past_the_edges() {
    let mut args = filter(
        100.0,
        [value(1), value(0.001f32), Arg::Buffer(noise(25, 1.0))],
    );
    args.insert(1, blank());
    agrees_with_pocl("atrous.cl", &[("eaw_decompose", args)]);
}

#[test]
fn a_colour_table() {
    agrees_with_pocl(
        "lut3d.cl",
        &[(
            "lut3d_tetrahedral",
            filter(1.2, [Arg::Buffer(noise(3 * 125, 1.0)), value(5)]),
        )],
    );
}

#[test]
fn a_transposition_through_local_memory() {
    let [input, output] = [noise(4 * 16 * 13, 1.0), vec![0.0; 4 * 16 * 13]].map(Arg::Buffer);
    let args = vec![
        input,
        output,
        value(16),
        value(13),
        value(GROUP[0]),
        Arg::Local(16 * 9 * 8),
    ];
    agrees_with_pocl("gaussian.cl", &[("gaussian_transpose_4c", args)]);
}

#[test]
fn a_histogram_with_atomics() {
    let mut args = filter(
        100.0,
        [
            value(7),
            value(5),
            value(6),
            value(4f32),
            value(25f32),
            Arg::Local(256),
            Arg::Local(2048),
        ],
    );
    args[1] = Arg::Buffer(vec![0.0; 7 * 5 * 6]);
    agrees_with_pocl("bilateral.cl", &[("splat", args)]);
}

#[test]
fn filters_with_powers_logarithms_and_cosines() {
    let shape = [[0.1f32, 0.15], [1.0, 1.0], [2.5, 0.4]].map(value);
    let strengths = [0.3f32, 0.8, -0.5, 0.3, 0.01].map(value);
    let vignette = filter(1.0, shape.into_iter().chain(strengths).chain([value(0)]));
    let drago = filter(100.0, [value([1e-4f32, 1.5, 0.23, 1.0])]);
    agrees_with_pocl(
        "extended.cl",
        &[("vignette", vignette), ("global_tonemap_drago", drago)],
    );
}
