//! The choice of a mip level: ties, samplers without a mip filter, and a sampler's limits.

use gcnlib::sim::{ChannelOrder, ChannelType, Filter};

use crate::builtins::Builtin;
use crate::cases::{Operand, Read};
use crate::rig::Rig;
use crate::spec::{Addressing, Lane, Picture, Sampling, TexelFormat};
use crate::texels::call;

const LODS: [f64; 10] = [-1e30, -1.0, 0.0, 0.25, 0.5, 1.5, 2.5, 3.75, 4.5, 1e30];

struct Row {
    mip_filter: Option<Filter>,
    /// Only the runtime's samplers have them.
    limits: Option<[f64; 2]>,
    /// The level, or the blend of two, for each of [`LODS`].
    levels: [f64; 10],
}

#[rustfmt::skip]
const ROWS: [Row; 5] = [
    Row { mip_filter: None, limits: None, levels: [0.; 10] },
    Row {
        mip_filter: Some(Filter::Nearest), limits: None,
        levels: [0., 0., 0., 0., 1., 2., 3., 4., 4., 4.],
    },
    Row {
        mip_filter: Some(Filter::Linear), limits: None,
        levels: [0., 0., 0., 0.25, 0.5, 1.5, 2.5, 3.75, 4., 4.],
    },
    Row {
        mip_filter: Some(Filter::Nearest), limits: Some([1.0, 3.0]),
        levels: [1., 1., 1., 1., 1., 2., 3., 3., 3., 3.],
    },
    Row {
        mip_filter: Some(Filter::Linear), limits: Some([0.75, 2.25]),
        levels: [0.75, 0.75, 0.75, 0.75, 0.75, 1.5, 2.25, 2.25, 2.25, 2.25],
    },
];

fn sampler(rig: &mut Rig, row: &Row) -> u64 {
    const MIP_FILTER: u32 = 3 << 26;
    let sampling = Sampling {
        normalized: true,
        addressing: Addressing::ClampToEdge,
        later_axes: None,
        filter: Filter::Nearest,
        mip_filter: row.mip_filter.unwrap_or(Filter::Nearest),
    };
    let address = rig.device.sampler(&mut rig.memory, sampling);
    let mut words: Vec<u32> = rig.memory.read(address, 4).unwrap();
    if row.mip_filter.is_none() {
        words[2] &= !MIP_FILTER;
    }
    if let Some([least, most]) = row.limits {
        words[1] = (least * 256.0) as u32 | ((most * 256.0) as u32) << 12;
    }
    rig.memory.write(address, &words).unwrap();
    address
}

pub fn check(rig: &mut Rig, builtin: &Builtin) {
    if builtin.symbol != "__ockl_image_sample_lod_2D" {
        return;
    }
    // Each texel holds the number of its level.
    let format = TexelFormat(ChannelOrder::R, ChannelType::Float);
    let mut picture = Picture::blank(builtin.shape, format, [16, 4, 1], 1, 5);
    for place in picture.places() {
        picture.write(place, [place.level.into(); 4]);
    }
    let image = rig.device.image(&mut rig.memory, &picture);
    let is_software = rig.device.is_software();
    for row in ROWS.iter().filter(|it| it.limits.is_none() || !is_software) {
        let sampler = sampler(rig, row);
        for (lod, level) in LODS.into_iter().zip(row.levels) {
            let operands = [vec![0.3, 0.6], vec![lod]].map(|it| Operand(Lane::Float, it));
            let read = Read::exact(operands.into(), &[level, 0.0, 0.0, 1.0]);
            let result = call(rig, builtin, image, &[sampler], &[&read.operands]);
            let outcome = result.and_then(|result| read.judge(Lane::Float, &result));
            let sampler = (row.mip_filter, row.limits);
            let case = || format!("{read:?} on {} with {sampler:?}", rig.device);
            rig.findings.record(outcome, case);
        }
    }
}
