//! The machine code of reads from software images. `./x bench --software-images` has its length.

#[path = "../../benches/compare/software/paths.rs"]
mod paths;
#[path = "../../benches/compare/software/registers.rs"]
mod registers;
#[path = "../../benches/compare/software/trace.rs"]
mod trace;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fastrand::Rng;
use gcnlib::emit::Space;
use gcnlib::sim::{Call, Filter, Grid, Memory};

use crate::device::Device;
use crate::listing;
use crate::spec::{Addressing, Picture, Sampling, Shape, TexelFormat};
use crate::support::{library_dir, model, software_library_dir, target};
use paths::{FORMATS, GPUS, Read, SOURCE, Sampler};

/// Each kernel has one read or write.
const OTHER_KERNELS: &str = "
    #define READ(name, Image, ...) \\
        kernel void name(global float4 *p, read_only Image image, sampler_t sampler) { \\
            p += ID; \\
            *p = convert_float4(__VA_ARGS__); \\
        }
    float4 amd_fetch4_fsf(read_only image2d_t, sampler_t, float2, int);
    READ(level, image2d_t, read_imagef(image, sampler, p->xy, p->z))
    READ(gradients, image3d_t, read_imagef(image, sampler, p[0], p[1], p[2]))
    READ(gather, image2d_t, amd_fetch4_fsf(image, sampler, p->xy, as_int(p->z)))
    READ(layer, image2d_array_t, read_imagei(image, sampler, *p))
    READ(load, image1d_buffer_t, read_imageui(image, as_int(p->x)))
    kernel void store(global float4 *p, write_only image2d_t image) {
        write_imagef(image, as_int2(p[ID].xy), p[ID + 1]);
    }
";

const BLUR: &str = "
    kernel void blur(global float4 *out, global float2 *at, read_only image2d_t image) {
        float4 sum = 0;
        #pragma unroll
        for (int i = 0; i < 25; i++)
            sum += read_imagef(image, EDGE | CLK_FILTER_NEAREST, at[ID] + (float2)(i % 5, i / 5));
        out[ID] = sum;
    }
";

/// For each of [`GPUS`].
static LISTINGS: LazyLock<[String; 2]> = LazyLock::new(|| {
    let source = [SOURCE, OTHER_KERNELS, BLUR].concat();
    GPUS.map(|gpu| paths::compile(&source, &target(gpu), software_library_dir()))
});

/// The instructions of `kernel` itself, without those of what it calls.
fn own_length(listing: &str, kernel: &str) -> usize {
    let (_, text) = listing.split_once(&format!("\n{kernel}:")).unwrap();
    let (text, _) = text.split_once(".amdhsa_kernel").unwrap();
    let lines = text.lines().map(str::trim);
    lines.filter(|line| listing::is_work(line)).count()
}

#[test]
fn the_tracer_follows_known_branches_and_notices_masks() {
    let listing = "
k:
        s_load_dwordx2 s[2:3], s[0:1], 0x8
        s_waitcnt lgkmcnt(0)
        s_cmp_lg_u32 s3, 15
        s_cbranch_scc1 .LBB0_2 ; another format
        v_mov_b32_e32 v0, 0
        s_endpgm
.LBB0_2:
        s_and_saveexec_b64 s[4:5], vcc
        s_cbranch_execz .LBB0_3
        v_mov_b32_e32 v0, 1
.LBB0_3:
        s_endpgm
        .end_amdhsa_kernel";
    for (word, length, is_uniform) in [(15, 5, true), (2, 7, false)] {
        let memory = [(trace::ARGUMENTS + 12, word)].into();
        let path = trace::follow(listing, "k", &memory);
        assert_eq!(path.instructions.len(), length);
        assert_eq!(path.is_uniform(), is_uniform);
    }
}

#[test]
fn the_path_of_a_kernel_without_branches_is_all_of_it() {
    for listing in &*LISTINGS {
        for read in Read::all(Sampler::Constant) {
            let length = read.path_by_hand(listing).instructions.len();
            assert_eq!(length, own_length(listing, &read.kernel_by_hand()));
        }
    }
}

/// The tracer fails at a branch that the objects do not decide.
#[test]
fn branches_on_the_format_and_the_sampler_are_uniform() {
    for (gpu, listing) in GPUS.iter().zip(&*LISTINGS) {
        for read in Read::all(Sampler::Constant).chain(Read::all(Sampler::Given)) {
            let path = read.librarys_path(listing);
            assert!(path.is_uniform(), "{read:?} on {gpu}: {path:#?}");
            assert_eq!(path.calls == 0, read.format.is_inline, "{read:?} on {gpu}");
        }
    }
}

/// The tracer knows no table of samplers, so the paths above need none either.
#[test]
fn a_constant_sampler_folds() {
    for listing in &*LISTINGS {
        let [nearest, bilinear, any] =
            ["nearest", "bilinear", "any_sampler"].map(|kernel| own_length(listing, kernel));
        assert!(nearest + bilinear < any, "{nearest}, {bilinear}, {any}");
        let is_short = |read: &Read| read.format.is_inline && !read.filter.is_linear;
        for read in Read::all(Sampler::Constant).filter(is_short) {
            let path = read.librarys_path(listing);
            let is_load = |line: &&&str| line.starts_with("global_load");
            // The coordinates and one texel.
            assert_eq!(path.instructions.iter().filter(is_load).count(), 2);
        }
    }
}

#[test]
fn no_read_uses_scratch_memory() {
    let on_gfx90a = paths::compile(
        &[SOURCE, OTHER_KERNELS].concat(),
        &target("gfx90a"),
        library_dir(),
    );
    for listing in LISTINGS.iter().chain([&on_gfx90a]) {
        let costs = listing::costs(listing).unwrap();
        assert!(costs.len() >= 21);
        for (kernel, cost) in costs {
            assert_eq!(cost.scratch, 0, "{kernel}");
        }
        assert!(!listing.contains(".uses_dynamic_stack: true"));
    }
}

/// What a read adds to a kernel is shorter than the code for the other formats, which is there once.
#[test]
fn many_reads_share_the_code_of_the_formats() {
    for listing in &*LISTINGS {
        let costs = listing::costs(listing).unwrap();
        let shared = |kernel| costs[kernel].instructions as usize - own_length(listing, kernel);
        let each_read = own_length(listing, "blur") / 25;
        assert_eq!(shared("blur"), shared("nearest"));
        assert!(2 * each_read < shared("blur"), "{each_read}");
    }
}

/// The benchmark is fair only if they do the same work.
#[test]
fn the_kernels_by_hand_give_what_the_library_gives() {
    const COUNT: usize = 64;
    let device = Device::software(GPUS[0]);
    let rng = &mut Rng::with_seed(1);
    let memory = &mut Memory::new();
    let reads = Read::all(Sampler::Constant).chain(Read::all(Sampler::Given));
    let names = reads.flat_map(|it| [it.librarys_kernel().into(), it.kernel_by_hand()]);
    let names: BTreeSet<String> = names.collect();
    let kernels = model::opencl(&device.target(), SOURCE, &["-O2", "-cl-std=CL2.0"]);
    let model = device.model(&device.target()).link_first(kernels);
    let program = model.compile(&names).unwrap();
    let at = [(); COUNT].map(|()| [rng.f32() * 11.0 - 2.0, rng.f32() * 8.0 - 2.0]);
    let normalized = at.map(|[x, y]| [x / 7.0, y / 4.0]);
    let places = [at, normalized].map(|at| memory.allocate(Space::Global, &at).unwrap());
    let out = memory.allocate(Space::Global, &[0f32; 4 * COUNT]).unwrap();

    for format in FORMATS {
        let codes = (format.channel_order, format.channel_type);
        let has_codes = |it: &TexelFormat| (it.0 as u32, it.1 as u32) == codes;
        let texels = TexelFormat::all().into_iter().find(has_codes).unwrap();
        assert_eq!(texels.size(), format.bytes as usize);
        let picture = Picture::outline(Shape::D2, texels, [7, 4, 1], 1, 1).padded(rng);
        let image = device.image(memory, &picture);
        let pitch = picture.pitches(0)[0] as u32;
        for sampling in Sampling::all() {
            let at = places[usize::from(sampling.normalized)];
            let start = |name: &str| program.call(name).all(out).all(at);
            let by_hand = |name: &str| {
                let call = start(&format!("{name}_{}", format.name));
                call.all(image.texels).all(pitch).all([7, 4])
            };
            let mode = match sampling.addressing {
                Addressing::None | Addressing::ClampToEdge => 0,
                Addressing::Clamp => 1,
                Addressing::Repeat => 2,
                Addressing::MirroredRepeat => 3,
            };
            let is_linear = sampling.filter == Filter::Linear;
            let sampler = device.sampler(memory, sampling);
            let mut calls = vec![
                start("any_sampler").all(image.object).all(sampler),
                by_hand("any_sampler")
                    .all([mode; 2])
                    .all(i32::from(sampling.normalized))
                    .all(i32::from(is_linear)),
            ];
            if mode == 0 && !sampling.normalized {
                let name = if is_linear { "bilinear" } else { "nearest" };
                calls.extend([start(name).all(image.object), by_hand(name)]);
            }
            let run = |call: Call| {
                let grid = Grid::new([COUNT as _], [COUNT as _]);
                call.grid(grid).run_in::<()>(memory).unwrap();
                memory.read::<f32>(out, 4 * COUNT).unwrap()
            };
            let results: Vec<Vec<f32>> = calls.into_iter().map(run).collect();
            for result in &results[1..] {
                let is_near = |(a, b): (&f32, &f32)| (a - b).abs() < 1e-5;
                let are_near = results[0].iter().zip(result).all(is_near);
                assert!(are_near, "{sampling:?} {format:?}: {results:?}");
            }
        }
    }
}
