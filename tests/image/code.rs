//! The machine code of reads from software images. `./x bench --software-images` has its length.

#[path = "../../benches/compare/software/paths.rs"]
mod paths;
#[path = "../../benches/compare/software/registers.rs"]
mod registers;
#[path = "../../benches/compare/software/trace.rs"]
mod trace;

use std::sync::LazyLock;

use fastrand::Rng;
use gcnlib::emit::Space;
use gcnlib::sim::{Grid, Memory};

use crate::device::Device;
use crate::listing;
use crate::spec::{Picture, Shape, TexelFormat};
use crate::support::{library_dir, model, software_library_dir, target};
use paths::{FILTERS, FORMATS, GPUS, SOURCE};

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
fn the_path_of_a_kernel_by_hand_is_all_of_it() {
    for listing in &*LISTINGS {
        let path = paths::by_hand(listing, FORMATS[0], FILTERS[1]);
        assert_eq!(
            path.instructions.len(),
            own_length(listing, "bilinear_RGBA8")
        );
    }
}

/// The tracer fails at a branch that the objects do not decide.
#[test]
fn branches_on_the_format_and_the_sampler_are_uniform() {
    let half = paths::Format {
        name: "RGBA16F",
        bytes: 8,
        channel_type: 14,
        channel_order: 8,
    };
    for (gpu, listing) in GPUS.iter().zip(&*LISTINGS) {
        for filter in FILTERS {
            for format in FORMATS.into_iter().chain([half]) {
                for follow in [paths::with_constant_sampler, paths::with_given_sampler] {
                    let path = follow(listing, format, filter);
                    let case = format!("{} {} on {gpu}: {path:#?}", filter.name, format.name);
                    assert!(path.is_uniform(), "{case}");
                    assert_eq!(path.calls, format.name == half.name, "{case}");
                }
            }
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
        for format in FORMATS {
            let path = paths::with_constant_sampler(listing, format, FILTERS[0]);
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
        assert!(costs.len() >= 15);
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
    let by_hand = |filter: &str, format: &str| format!("{filter}_{format}");
    let mut names: Vec<String> = FILTERS.map(|it| it.name.into()).into();
    names.extend(
        FILTERS
            .iter()
            .flat_map(|it| FORMATS.map(|f| by_hand(it.name, f.name))),
    );
    let kernels = model::opencl(&device.target(), SOURCE, &["-O2", "-cl-std=CL2.0"]);
    let model = device.model(&device.target()).link_first(kernels);
    let program = model.compile(&names).unwrap();
    let at = [(); COUNT].map(|()| [rng.f32() * 11.0 - 2.0, rng.f32() * 8.0 - 2.0]);
    let at = memory.allocate(Space::Global, &at).unwrap();
    let out = memory.allocate(Space::Global, &[0f32; 4 * COUNT]).unwrap();

    for format in FORMATS {
        let codes = (format.channel_order, format.channel_type);
        let has_codes = |it: &TexelFormat| (it.0 as u32, it.1 as u32) == codes;
        let texels = TexelFormat::all().into_iter().find(has_codes).unwrap();
        assert_eq!(texels.size(), format.bytes as usize);
        let picture = Picture::outline(Shape::D2, texels, [7, 4, 1], 1, 1).padded(rng);
        let image = device.image(memory, &picture);
        for filter in FILTERS {
            let start = |name: &str| program.call(name).all(out).all(at);
            let pitch = picture.pitches(0)[0] as u32;
            let calls = [
                start(filter.name).all(image.object),
                start(&by_hand(filter.name, format.name))
                    .all(image.texels)
                    .all(pitch)
                    .all([7, 4]),
            ];
            let [ours, theirs] = calls.map(|call| {
                let grid = Grid::new([COUNT as _], [COUNT as _]);
                call.grid(grid).run_in::<()>(memory).unwrap();
                memory.read::<f32>(out, 4 * COUNT).unwrap()
            });
            let is_near = ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < 1e-6);
            assert!(is_near, "{filter:?} {format:?}: {ours:?}, {theirs:?}");
        }
    }
}
