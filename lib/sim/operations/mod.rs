//! Models of the GPU's operations, by the names of their intrinsics.

mod approximate;
mod cross_lane;
mod device;
mod dot;
mod float;
mod integer;
mod operands;
mod rounding;
mod system;
mod texture;
mod wave;

pub use approximate::Approximation;
pub(super) use approximate::{Care, expansion};
pub(super) use device::uses_hardware;
pub(super) use float::remainder;
pub(super) use integer::Sign;
pub(super) use operands::{Operands, Site, Wave};
pub(super) use system::register;

use super::Fault;
use super::device::WaveName;
use super::lane::{LaneMemory, Registers};
use super::texture::Descriptors;
use crate::target::{Gpu, Target};

/// `name` is what follows `llvm.`.
pub(super) fn find(name: &str) -> Option<Operation> {
    let tables = [
        approximate::find,
        device::find,
        dot::find,
        cross_lane::find,
        float::find,
        integer::find,
        rounding::find,
        system::find,
        texture::find,
        wave::find,
    ];
    tables.iter().find_map(|find| find(name))
}

/// An intrinsic's name without the types that overload it.
pub(super) fn base(mut name: &str) -> &str {
    fn is_type(part: &str) -> bool {
        let lane = part.strip_prefix('v').map_or(part, |rest| {
            rest.trim_start_matches(|c: char| c.is_ascii_digit())
        });
        let bits = lane.strip_prefix(['i', 'f', 'p']);
        lane == "bf16" || bits.is_some_and(|bits| bits.parse::<u32>().is_ok())
    }
    // These end in what only looks like a type.
    while !matches!(name, "amdgcn.mul.i24" | "amdgcn.mulhi.i24")
        && !name.starts_with("amdgcn.fdot2.")
        && let Some((rest, last)) = name.rsplit_once('.')
        && is_type(last)
    {
        name = rest;
    }
    name
}

type LaneModel = dyn Fn(&Lane, &mut Operands) -> Result<(), Fault> + Send + Sync;
type WaveModel = dyn Fn(&mut Wave) -> Result<(), Fault> + Send + Sync;
type GateModel = dyn Fn(&mut Wave, WaveName) -> Result<bool, Fault> + Send + Sync;

pub(super) enum Operation {
    /// A lane does it alone.
    Lane(Box<LaneModel>),
    /// The active lanes of a wave do it together.
    Wave(Box<WaveModel>),
    /// The wave tries it in each of its turns, until it gives `true`.
    Gate(Box<GateModel>),
    /// The wave's lanes come together, and other waves get a turn.
    Meet,
    /// The same, before a look at what others may have written.
    Poll,
    /// The same, before a volatile access.
    Volatile,
    /// The lanes come together, because the kernel asks for that.
    WaveBarrier,
    /// The same, at a fence that releases.
    Fence,
    /// The whole group comes together.
    Barrier,
}

impl Operation {
    pub fn lane(
        model: impl Fn(&Lane, &mut Operands) -> Result<(), Fault> + Send + Sync + 'static,
    ) -> Operation {
        Operation::Lane(Box::new(model))
    }

    /// Whether it orders the accesses of the lanes that perform it. Where only the model makes them
    /// meet, the compiler is still free to move their accesses.
    pub fn orders_lanes(&self) -> bool {
        !matches!(
            self,
            Self::Lane(_) | Self::Meet | Self::Poll | Self::Barrier
        )
    }

    pub fn wave(
        model: impl Fn(&mut Wave) -> Result<(), Fault> + Send + Sync + 'static,
    ) -> Operation {
        Operation::Wave(Box::new(model))
    }
}

/// How the operations of one launch behave.
pub(super) struct Settings {
    pub target: Target,
    pub flushes: bool,
    pub approximation: Approximation,
    /// The groups in a cluster.
    pub cluster: [u32; 3],
}

/// The work-item that performs an operation.
pub(super) struct Lane<'a> {
    pub settings: &'a Settings,
    pub registers: &'a Registers,
    pub memory: LaneMemory<'a>,
    pub descriptors: &'a Descriptors,
}

impl Lane<'_> {
    fn gpu(&self) -> Gpu {
        self.settings.target.gpu
    }

    /// Its number in the wave.
    fn index(&self) -> u32 {
        u32::from(self.registers.item_number.get()) % self.settings.target.wave.lanes()
    }
}

#[cfg(test)]
mod tests {
    use super::base;

    #[test]
    fn a_base_has_no_overloaded_types() {
        assert_eq!(base("fma.f32"), "fma");
        assert_eq!(base("fptosi.sat.v16i32.v16f64"), "fptosi.sat");
        assert_eq!(base("memcpy.p1.p5.i64"), "memcpy");
        assert_eq!(
            base("amdgcn.image.load.2d.v4f32.i32.v8i32"),
            "amdgcn.image.load.2d"
        );
    }

    #[test]
    fn a_word_that_only_resembles_a_type_stays() {
        assert_eq!(base("amdgcn.cvt.pk.u8.f32"), "amdgcn.cvt.pk.u8");
        for name in [
            "amdgcn.fdot2",
            "amdgcn.perm",
            "amdgcn.workitem.id.x",
            "amdgcn.sad.u16",
        ] {
            assert_eq!(base(name), name);
        }
    }

    #[test]
    fn a_width_in_a_name_is_not_a_type() {
        assert_eq!(base("amdgcn.mul.i24.i32"), "amdgcn.mul.i24");
        assert_eq!(base("amdgcn.mulhi.i24"), "amdgcn.mulhi.i24");
        assert!(super::find("amdgcn.mul.i24.i32").is_some());
        assert!(super::find("amdgcn.mulhi.i24").is_some());
    }
}
