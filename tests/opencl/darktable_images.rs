//! Each of darktable's kernels that has an image, with software images on gfx942, against the same
//! kernel on the texture unit of gfx1100. The arguments are made up from their types and names.

use bytemuck::cast_slice;
use fastrand::Rng;
use gcnlib::sim::kernel::{Compiler, Kernel, Kind, Language, Number, Param, Scalar};
use gcnlib::sim::{
    ChannelOrder, ChannelType, Geometry, Grid, ImageAbi, ImageLayout, Memory, Program,
};
use gcnlib::{Error, Library, Setting, Space, Target, WaveSize};
use rayon::prelude::*;

use crate::support::{darktable, target};

/// The grid is larger than the images, as darktable rounds it up to whole groups.
const WIDTH: u32 = 21;
const HEIGHT: u32 = 13;
const GRID: [u32; 2] = [24, 16];
const GROUP: [u32; 2] = [8, 8];

/// Enough for a table with an entry for each 16-bit value.
const BUFFER_WORDS: usize = 1 << 17;
const LOCAL_BYTES: usize = 16 << 10;

/// The kernels that filter linearly. All others must give the same bits.
const FILTERING: [&str; 6] = [
    "ashift_bilinear",
    "clip_and_zoom",
    "clip_rotate_bilinear",
    "lens_distort_bilinear",
    "rawprepare_1f_gainmap",
    "rawprepare_1f_unnormalized_gainmap",
];

/// The texture unit's weights have 8 bits, on each of two axes. This is a share of the greatest
/// number in a buffer.
const FILTER_TOLERANCE: f32 = 2.0 / 256.0;

/// One of darktable's programs, compiled for a GPU.
struct Build {
    kernels: Vec<Kernel>,
    program: Program,
    abi: ImageAbi,
}

/// The words of each image and buffer among a kernel's arguments.
type Contents = Vec<Vec<u32>>;

impl Build {
    fn new(target: &Target, program: &darktable::Program) -> Build {
        // The optimiser treats approximate divisions differently on the two GPUs.
        let flags = ["-O2", "-w", "-cl-fp32-correctly-rounded-divide-sqrt"];
        let compiler = Compiler::new(target).flags(flags);
        let compiled = compiler.compile_source(Language::OpenCl, &program.name, &program.source);
        let (unit, _) = compiled.unwrap();
        let is_image = |param: &Param| matches!(param.kind(), Kind::Image(_));
        let mut kernels = unit.kernels().to_vec();
        kernels.retain(|kernel| kernel.params().iter().any(is_image));

        let library = Library::with_software_images();
        let bundle = library.bundle(target).for_kernel(unit.bitcode()).unwrap();
        let model = unit.model().link(bundle.bitcode().unwrap());
        Build {
            program: model.compile(kernels.iter().map(Kernel::symbol)).unwrap(),
            kernels,
            abi: ImageAbi::new(target.gpu, true),
        }
    }

    /// The contents before the launch, and after it.
    fn run(&self, kernel: &Kernel) -> Result<[Contents; 2], Error> {
        let geometry = Geometry::D2 {
            width: WIDTH,
            height: HEIGHT,
        };
        let layout = ImageLayout::new(geometry, ChannelOrder::Rgba, ChannelType::Float);
        let mut rng = Rng::with_seed(1);
        let mut memory = Memory::new();
        let mut places = Vec::new();
        let mut call = self.program.call(kernel.symbol());
        for param in kernel.params() {
            call = match param.kind() {
                Kind::Image(_) => {
                    let texels = noise(&mut rng, 4 * (WIDTH * HEIGHT) as usize);
                    let image = self.abi.image(&mut memory, &layout, &texels)?;
                    places.push((image.texels, texels.len()));
                    call.all(image.object)
                }
                Kind::Pointer {
                    space: Space::Local,
                    ..
                } => call.local(LOCAL_BYTES),
                Kind::Pointer { .. } => {
                    let words = buffer(param, &mut rng);
                    let buffer = memory.allocate(Space::Global, &words)?;
                    places.push((buffer, words.len()));
                    call.all(buffer)
                }
                Kind::Number(number) => call.all_of(&value(param, number, &mut rng)),
                _ => call.all_of(&vec![0u8; param.size()]),
            };
        }
        let contents = |memory: &Memory| -> Result<Contents, Error> {
            places
                .iter()
                .map(|&(address, count)| memory.read(address, count))
                .collect()
        };
        let before = contents(&memory)?;
        call.grid(Grid::new(GRID, GROUP))
            .run_in::<()>(&mut memory)?;
        Ok([before, contents(&memory)?])
    }
}

fn noise(rng: &mut Rng, count: usize) -> Vec<f32> {
    (0..count).map(|_| rng.f32()).collect()
}

fn value(param: &Param, number: Number, rng: &mut Rng) -> Vec<u8> {
    let lane = number.scalar().size();
    let lanes = number.size() / lane;
    if number.scalar() == Scalar::F32 {
        return cast_slice(&noise(rng, lanes)).to_vec();
    }
    let integer = u64::from(integer(param.name().unwrap()));
    integer.to_le_bytes()[..lane].repeat(lanes)
}

fn integer(name: &str) -> u32 {
    /// A Bayer pattern, as dcraw writes it.
    const RGGB: u32 = 0x9494_9494;
    match name.rsplit('_').next().unwrap() {
        "width" | "iwidth" | "wd" | "w" | "pw" => WIDTH,
        "height" | "iheight" | "ht" | "h" => HEIGHT,
        "size" | "sizex" | "sizey" | "sizez" | "level" | "border" => 5,
        "filters" => RGGB,
        // Uniform noise. The other kinds use a variable that nothing has written.
        "distribution" => 0,
        _ => 1,
    }
}

fn buffer(param: &Param, rng: &mut Rng) -> Vec<u32> {
    let type_name = param.type_name().trim_end_matches('*');
    let mut words = match (type_name, param.name().unwrap()) {
        _ if type_name.starts_with("float") => cast_slice(&noise(rng, BUFFER_WORDS)).to_vec(),
        ("dt_iop_roi_t" | "cairo_rectangle_int_t", _) => vec![0, 0, WIDTH, HEIGHT],
        // Half the width of a filter, and the steps of its table.
        ("dt_liquify_kernel_descriptor_t", _) => vec![2, 100],
        // The colour of each of 6 x 6 sensor cells.
        (_, "xtrans") => bytemuck::pod_collect_to_vec(&[(); 36].map(|()| rng.u8(..3))),
        // The end of VNG's list of gradients.
        (_, "ips") => vec![i32::MAX as u32],
        // Integers may be indices, and structures may hold some.
        _ => Vec::new(),
    };
    words.resize(BUFFER_WORDS, 0);
    words
}

/// `tolerance` is `None` if the bits must be the same.
fn compare(actual: &[u32], expected: &[u32], tolerance: Option<f32>) -> Result<(), String> {
    let numbers = expected.iter().map(|&word| f32::from_bits(word).abs());
    let greatest = numbers.filter(|it| it.is_finite()).fold(0.0, f32::max);
    for (index, (&got, &wanted)) in actual.iter().zip(expected).enumerate() {
        let [x, y] = [got, wanted].map(f32::from_bits);
        if got != wanted && !tolerance.is_some_and(|share| (x - y).abs() <= share * greatest) {
            return Err(format!("word {index} is {x}, not {y}"));
        }
    }
    Ok(())
}

fn agrees(kernel: &Kernel, hardware: &Build, software: &Build) -> Result<(), String> {
    let run = |build: &Build| build.run(kernel).map_err(|error| error.to_string());
    let [before, expected] = run(hardware)?;
    let [_, actual] = run(software)?;
    if expected == before {
        return Err("it does nothing".into());
    }
    let tolerance = FILTERING
        .contains(&kernel.name())
        .then_some(FILTER_TOLERANCE);
    let mut pairs = actual.iter().zip(&expected);
    pairs.try_for_each(|(actual, expected)| compare(actual, expected, tolerance))
}

#[test]
#[ignore = "slow: ./x sweep runs it"]
fn software_images_give_what_the_texture_unit_does() {
    let Some(programs) = darktable::programs() else {
        return;
    };
    // With waves of one size, atomic sums are taken in one order.
    let targets = [
        target("gfx1100").with(Setting::Wave(WaveSize::Wave64)),
        target("gfx942"),
    ];
    let outcomes_of = |program| {
        let [hardware, software] = targets.map(|target| Build::new(&target, program));
        let outcome = |kernel: &Kernel| {
            agrees(kernel, &hardware, &software)
                .map_err(|cause| format!("{}: {cause}", kernel.name()))
        };
        Vec::from_iter(hardware.kernels.iter().map(outcome))
    };
    let outcomes: Vec<_> = programs.par_iter().flat_map_iter(outcomes_of).collect();
    assert_eq!(outcomes.len(), 234);
    let faults = Vec::from_iter(outcomes.into_iter().filter_map(Result::err));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
