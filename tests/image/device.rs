//! A GPU with one build of a library, and the objects that a host makes for the two.

use std::fmt;

use gcnlib::emit::Space;
use gcnlib::sim::{AddressMode, Memory, Model, Sampler};
use gcnlib::{Feature, Gpu, Target};

use crate::builtins::{self, Action, Builtin, Detail, Precision};
use crate::header;
use crate::spec::{Addressing, Picture, Sampling, Shape};
use crate::support::{gpu, model};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Rocm,
    Plain,
    SoftwareImages,
}

#[derive(Clone, Copy, Debug)]
pub struct Device {
    pub gpu: Gpu,
    pub build: Build,
}

/// An image in the model's memory.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub object: u64,
    pub texels: u64,
}

impl Placed {
    pub fn free(self, memory: &mut Memory) {
        memory.free(self.object).unwrap();
        memory.free(self.texels).unwrap();
    }
}

impl Device {
    pub fn plain(name: &str) -> Device {
        Device {
            gpu: gpu(name),
            build: Build::Plain,
        }
    }

    pub fn software(name: &str) -> Device {
        Device {
            gpu: gpu(name),
            build: Build::SoftwareImages,
        }
    }

    pub fn is_software(self) -> bool {
        self.build == Build::SoftwareImages
    }

    pub fn target(self) -> Target {
        Target::new(self.gpu)
    }

    /// Our files, as clang links them for `target`.
    pub fn model(self, target: &Target) -> Model {
        match self.is_software() {
            true => model::software(target),
            false => model::ours(target),
        }
    }

    fn has_hardware_for(self, builtin: &Builtin) -> bool {
        self.gpu.has(match builtin.action {
            _ if builtin.shape == Shape::D1Buffer => Feature::BufferImages,
            Action::Sample(Detail::Lod | Detail::Gradients) => Feature::ExtendedImages,
            Action::Gather { .. } | Action::Fetch4 { .. } => Feature::ExtendedImages,
            _ => Feature::Images,
        })
    }

    /// Whether the library does the work of a texture unit in a read or a write.
    pub fn emulates(self, builtin: &Builtin) -> bool {
        match self.build {
            Build::Rocm => false,
            Build::Plain => self.gpu.has(Feature::Images) && !self.has_hardware_for(builtin),
            Build::SoftwareImages => true,
        }
    }

    /// Whether a read or a write compiles.
    pub fn offers(self, builtin: &Builtin) -> bool {
        self.has_hardware_for(builtin) || self.emulates(builtin)
    }

    /// `builtin`, with the precision that it must have here.
    pub fn adapt(self, builtin: Builtin) -> Builtin {
        let precision = match self.emulates(&builtin) {
            true => Precision::Float,
            false => Precision::FixedPoint,
        };
        Builtin {
            precision,
            ..builtin
        }
    }

    /// The reads and writes that it emulates.
    pub fn emulated(self) -> Vec<Builtin> {
        let mut all = builtins::all();
        all.retain(|it| !matches!(it.action, Action::Query(_)) && self.emulates(it));
        all.into_iter().map(|it| self.adapt(it)).collect()
    }

    pub fn image(self, memory: &mut Memory, picture: &Picture) -> Placed {
        if self.is_software() {
            let texels = memory.allocate(Space::Global, &picture.texels).unwrap();
            let object = memory.allocate(Space::Constant, &header::image(picture, texels));
            return Placed {
                object: object.unwrap(),
                texels,
            };
        }
        let image = memory.image(self.gpu, &picture.layout(), &picture.texels);
        let image = image.unwrap();
        Placed {
            object: image.object,
            texels: image.texels,
        }
    }

    pub fn sampler(self, memory: &mut Memory, sampling: Sampling) -> u64 {
        if self.is_software() {
            let words = header::sampler(sampling);
            return memory.allocate(Space::Constant, &words).unwrap();
        }
        let on_axis = |memory: &mut Memory, axis| {
            let sampler = runtimes_sampler(sampling.on_axis(axis));
            memory.sampler(self.gpu, sampler).unwrap()
        };
        let address = on_axis(memory, 0);
        // The model makes samplers with one address mode. The first word has three bits for each.
        for axis in (1..3).filter(|_| sampling.later_axes.is_some()) {
            let words = [address, on_axis(memory, axis)];
            let [word, other] = words.map(|at| memory.read::<u32>(at, 1).unwrap()[0]);
            let field = 7 << (3 * axis);
            let mixed = word & !field | other & field;
            memory.write(address, &[mixed]).unwrap();
        }
        address
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let note = match self.is_software() {
            true => " with software images",
            false => "",
        };
        write!(f, "{}{note}", self.gpu)
    }
}

pub fn runtimes_sampler(sampling: Sampling) -> Sampler {
    let address_mode = match sampling.addressing {
        // Any mode will do for none, and this is the one that the runtime takes.
        Addressing::None | Addressing::Repeat => AddressMode::Repeat,
        Addressing::ClampToEdge => AddressMode::ClampToEdge,
        Addressing::Clamp => AddressMode::Clamp,
        Addressing::MirroredRepeat => AddressMode::MirroredRepeat,
    };
    let mut sampler = Sampler::new(address_mode, sampling.filter);
    sampler.normalized = sampling.normalized;
    sampler.mip_filter = sampling.mip_filter;
    sampler
}
