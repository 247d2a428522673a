//! The same OpenCL kernels on PoCL and, compiled by clang against our library, on the model.

use std::fmt::Write;

use fastrand::Rng;
use gcnlib::emit::Space;
use gcnlib::sim::{ChannelOrder, ChannelType, Grid, Memory};
use opencl3::memory;

use crate::builtins::{Action, Builtin, Detail};
use crate::cases::{Operand, Read};
use crate::device::Device;
use crate::rig::equal;
use crate::spec::{Addressing, Lane, Picture, Sampling, Shape, TexelFormat};
use crate::support::faults::{Basis, Fault};
use crate::support::findings::Findings;
use crate::support::model;
use crate::support::pocl::{self, Arg, Pocl};

/// A read or a write in which PoCL and the model differ.
struct Difference {
    format: TexelFormat,
    sampling: Option<Sampling>,
    /// The layer that a read asks for, or 0.
    layer: f64,
}

/// Where PoCL 3.1 strays from the specification. Other versions may not.
const FAULTS: &[Fault<Difference>] = &[
    Fault {
        functions: &["read"],
        what: "A normalized sampler scales the layer",
        basis: Basis::Specification,
        covers: |it| it.layer > 0.0 && it.sampling.is_some_and(|it| it.normalized),
    },
    Fault {
        functions: &["read"],
        what: "A tie between layers does not go to the even one",
        basis: Basis::Specification,
        covers: |it| it.layer.fract() == 0.5,
    },
    Fault {
        functions: &["read", "write"],
        what: "An image of one channel has no half texels",
        basis: Basis::Specification,
        covers: |it| it.format.1 == ChannelType::HalfFloat && it.format.size() == 2,
    },
    Fault {
        functions: &["read"],
        what: "With only a red channel, integer texels and the border lack the alpha of 1",
        basis: Basis::Specification,
        covers: |it| {
            let has_border = it
                .sampling
                .is_some_and(|it| it.addressing == Addressing::Clamp);
            it.format.0 == ChannelOrder::R && (it.format.lane() != Lane::Float || has_border)
        },
    },
];

const LANES: [Lane; 3] = [Lane::Float, Lane::Int, Lane::Uint];

/// The arguments of one call, as the kernels take them: which call it is, the coordinates, and a
/// colour.
type Job = [[u32; 4]; 3];

fn job(choice: usize, operands: &[Operand]) -> Job {
    let mut job = [[choice as u32; 4], [0; 4], [0; 4]];
    for (words, Operand(lane, values)) in job[1..].iter_mut().zip(operands) {
        for (word, &value) in words.iter_mut().zip(values) {
            *word = lane.encode(value);
        }
    }
    job
}

fn builtin(shape: Shape, action: Action, lane: Lane) -> Builtin {
    Builtin::new(
        format!("{shape:?} {action:?} {lane:?}"),
        shape,
        action,
        lane,
    )
}

/// Each way to read an image.
fn readers(shape: Shape) -> Vec<(Builtin, Option<Sampling>)> {
    let mut all = Vec::new();
    for lane in LANES {
        all.push((builtin(shape, Action::Load { level: false }, lane), None));
        for action in [Action::SampleTexel, Action::Sample(Detail::First)]
            .into_iter()
            .filter(|_| shape != Shape::D1Buffer)
        {
            all.extend(
                Sampling::all()
                    .into_iter()
                    .map(|sampling| (builtin(shape, action, lane), Some(sampling))),
            );
        }
    }
    all
}

fn source(shape: Shape) -> String {
    let image = shape.opencl_type().unwrap();
    let swizzle = &"xyzw"[..shape.coordinate_lanes()];
    let [mut reads, mut writes] = [(); 2].map(|()| String::new());
    for (choice, (Builtin { action, lane, .. }, sampling)) in readers(shape).into_iter().enumerate()
    {
        let sampler = sampling.map_or(String::new(), |it| format!("{}, ", it.bits()));
        let scalar = if action == Action::Sample(Detail::First) {
            "float"
        } else {
            "int"
        };
        let call = format!(
            "read_image{}(image, {sampler}as_{scalar}4(job[1]).{swizzle})",
            lane.names().0
        );
        writeln!(reads, "case {choice}: job[2] = as_uint4({call}); break;").unwrap();
    }
    for (choice, (lane, scalar)) in LANES.into_iter().zip(["float", "int", "uint"]).enumerate() {
        let call = format!(
            "write_image{}(image, as_int4(job[1]).{swizzle}, as_{scalar}4(job[2]))",
            lane.names().0
        );
        writeln!(writes, "case {choice}: {call}; break;").unwrap();
    }
    let kernel = |name: &str, cases: &str| {
        format!(
            "kernel void {name}({name}_only {image}_t image, global uint4 *job, int count) {{
                 for (; count > 0; count--, job += 3) switch (job[0].x) {{ {cases} }}
             }}\n"
        )
    };
    "#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n".to_string()
        + &kernel("read", &reads)
        + &kernel("write", &writes)
}

fn describe(picture: &Picture) -> pocl::Image {
    let mut region = picture.size.map(|extent| extent as usize);
    if picture.shape.is_array() {
        region[picture.shape.axes()] = picture.layer_count() as usize;
    }
    let kind = match picture.shape {
        Shape::D1 => memory::CL_MEM_OBJECT_IMAGE1D,
        Shape::D1Array => memory::CL_MEM_OBJECT_IMAGE1D_ARRAY,
        Shape::D1Buffer => memory::CL_MEM_OBJECT_IMAGE1D_BUFFER,
        Shape::D2 => memory::CL_MEM_OBJECT_IMAGE2D,
        Shape::D2Array => memory::CL_MEM_OBJECT_IMAGE2D_ARRAY,
        _ => memory::CL_MEM_OBJECT_IMAGE3D,
    };
    pocl::Image {
        kind,
        order: picture.format.order_code(),
        data_type: picture.format.type_code(),
        region,
    }
}

/// One source, compiled twice.
struct Pair<'a> {
    pocl: pocl::Program<'a>,
    device: Device,
    ours: gcnlib::sim::Program,
}

impl Pair<'_> {
    /// The jobs and the texels after a run: ours, then PoCL's.
    fn run(&self, kernel: &str, picture: &Picture, jobs: &[Job]) -> [(Vec<u8>, Vec<u8>); 2] {
        let count = jobs.len() as u32;
        let mut jobs = bytemuck::cast_slice::<_, u8>(jobs).to_vec();
        let memory = &mut Memory::new();
        let mut texels = picture.texels.clone();
        let image = self.device.image(memory, picture);
        let buffer = memory.allocate(Space::Global, &jobs).unwrap();
        let call = self
            .ours
            .call(kernel)
            .all(image.object)
            .all(buffer)
            .all(count);
        call.grid(Grid::new([1], [1])).run_in::<()>(memory).unwrap();
        let ours = (
            memory.read(buffer, jobs.len()).unwrap(),
            memory.read(image.texels, texels.len()).unwrap(),
        );

        let count = &count.to_le_bytes();
        let args = &mut [
            Arg::Image(describe(picture), &mut texels),
            Arg::Buffer(&mut jobs),
            Arg::Value(count),
        ];
        self.pocl.run(kernel, &[1], &[1], args);
        [ours, (jobs, texels)]
    }

    fn compare_reads(&self, picture: &Picture, rng: &mut Rng, findings: &mut Findings<Difference>) {
        let lane = picture.format.lane();
        let mut reads = Vec::new();
        for (choice, (builtin, sampling)) in readers(picture.shape).into_iter().enumerate() {
            let builtin = self.device.adapt(builtin);
            if builtin.lane == lane && sampling.is_none_or(|it| builtin.accepts(it, picture)) {
                reads.extend(
                    (0..8).map(|_| (choice, sampling, builtin.read(picture, sampling, rng))),
                );
            }
        }
        let jobs: Vec<Job> = reads
            .iter()
            .map(|(choice, _, read)| job(*choice, &read.operands))
            .collect();
        let [(ours, _), (theirs, _)] = self.run("read", picture, &jobs);
        let colours = |jobs: &[u8]| {
            jobs.chunks(size_of::<Job>())
                .map(|job| job[32..].to_vec())
                .collect::<Vec<_>>()
        };
        for (((_, sampling, read), ours), theirs) in
            reads.into_iter().zip(colours(&ours)).zip(colours(&theirs))
        {
            let expected = theirs
                .as_chunks()
                .0
                .iter()
                .map(|&it| lane.decode(u32::from_le_bytes(it)))
                .collect();
            // OpenCL allows 1.5 ULP in the conversion of a normalized channel.
            let tolerance = read.tolerance
                + if lane == Lane::Float {
                    1.5 * f64::from(f32::EPSILON)
                } else {
                    0.0
                };
            let read = Read {
                expected,
                tolerance,
                ..read
            };
            let Err(error) = read.judge(lane, &ours) else {
                findings.pass();
                continue;
            };
            let Picture { shape, format, .. } = *picture;
            let layer = if shape.is_array() {
                read.operands[0].1[shape.axes()]
            } else {
                0.0
            };
            let message = || {
                format!(
                    "{:?} with {sampling:?}: {read:?}: {error}",
                    picture.layout()
                )
            };
            findings.fail(
                "read",
                &Difference {
                    format,
                    sampling,
                    layer,
                },
                message,
            );
        }
    }

    fn compare_writes(
        &self,
        picture: &Picture,
        rng: &mut Rng,
        findings: &mut Findings<Difference>,
    ) {
        let lane = picture.format.lane();
        let writer = builtin(picture.shape, Action::Store { level: false }, lane);
        let choice = LANES.iter().position(|&it| it == lane);
        let jobs: Vec<Job> = (0..20)
            .map(|_| job(choice.unwrap(), &writer.write(&mut picture.clone(), rng)))
            .collect();
        let [(_, ours), (_, theirs)] = self.run("write", picture, &jobs);
        // As values, since a signed normalized channel has two codes for -1.
        let format = picture.format;
        let size = picture.format.size();
        for (ours, theirs) in ours.chunks(size).zip(theirs.chunks(size)) {
            let Err(error) = equal(format.read(ours), format.read(theirs)) else {
                findings.pass();
                continue;
            };
            let difference = Difference {
                format,
                sampling: None,
                layer: 0.0,
            };
            findings.fail("write", &difference, || {
                format!("{:?}: {error}", picture.layout())
            });
        }
    }
}

fn compare_with_pocl(device: Device) {
    let Some(pocl) = Pocl::new() else { return };
    let target = device.target();
    let rng = &mut Rng::with_seed(1);
    let mut findings = Findings::excusing(FAULTS);
    for shape in [
        Shape::D1,
        Shape::D1Array,
        Shape::D1Buffer,
        Shape::D2,
        Shape::D2Array,
        Shape::D3,
    ] {
        let source = source(shape);
        let ours = device
            .model(&target)
            .link_first(model::opencl(&target, &source, &["-O2"]));
        let pair = Pair {
            pocl: pocl.build(&source, ""),
            device,
            ours: ours.compile(["read", "write"]).unwrap(),
        };
        let types = [
            ChannelType::UnormInt8,
            ChannelType::Float,
            ChannelType::SignedInt16,
            ChannelType::UnsignedInt32,
        ];
        let formats = if shape == Shape::D2 {
            TexelFormat::all()
        } else {
            types.map(|it| TexelFormat(ChannelOrder::Rgba, it)).into()
        };
        let pictures: Vec<_> = formats
            .into_iter()
            .map(|format| Picture::new(shape, format, [7, 4, 3], 3, 1, rng))
            .collect();
        let shared: Vec<_> = pictures
            .iter()
            .filter(|it| it.format.suits(shape) && pocl.supports(&describe(it)))
            .collect();
        assert!(shared.len() >= types.len(), "PoCL lacks {shape:?}");
        for picture in shared {
            pair.compare_reads(picture, rng, &mut findings);
            pair.compare_writes(picture, rng, &mut findings);
        }
    }
    findings.assert_excused();
}

#[test]
fn kernels_give_what_they_give_on_pocl() {
    compare_with_pocl(Device::plain("gfx1100"));
}

#[test]
fn software_on_gfx942_gives_what_pocl_gives() {
    compare_with_pocl(Device::software("gfx942"));
}

#[test]
#[ignore = "part of ./x test-long"]
fn gfx90a_and_software_on_gfx1250_give_what_pocl_gives() {
    compare_with_pocl(Device::plain("gfx90a"));
    compare_with_pocl(Device::software("gfx1250"));
}
