//! One library on one GPU, compiled and ready for cases.

use fastrand::Rng;
use gcnlib::emit::Space;
use gcnlib::sim::{Filter, Memory, Model, Program};

use crate::builtins::{self, Builtin};
use crate::device::Device;
use crate::failure::{Failure, Findings};
use crate::spec::{Addressing, Sampling};

pub const SAMPLER_INITIALIZER: &str = "__translate_sampler_initializer";

const SAMPLER_WORDS: &str = r#"
    target triple = "amdgcn-amd-amdhsa"
    declare ptr addrspace(4) @__translate_sampler_initializer(i32)
    define <4 x i32> @sampler_words(i32 %bits) {
        %sampler = call ptr addrspace(4) @__translate_sampler_initializer(i32 %bits)
        %words = load <4 x i32>, ptr addrspace(4) %sampler, align 16
        ret <4 x i32> %words
    }
"#;

/// A sampler in the rig's memory.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub sampling: Sampling,
    /// Declared in a kernel, not made by the host.
    pub constant: bool,
    pub address: u64,
}

pub struct Rig {
    pub device: Device,
    pub program: Program,
    pub memory: Memory,
    pub samplers: Vec<Bound>,
    pub rng: Rng,
    pub findings: Findings,
    defined: Vec<String>,
}

impl Rig {
    pub fn new(device: Device, model: Model, findings: Findings) -> Rig {
        Rig::of(&builtins::all(), device, model, findings)
    }

    /// A rig that can run only `builtins`.
    pub fn of(builtins: &[Builtin], device: Device, model: Model, findings: Findings) -> Rig {
        let model = model.link_first(SAMPLER_WORDS.as_bytes().to_vec());
        let defined = model
            .defined(builtins.iter().map(|builtin| &builtin.symbol))
            .unwrap();
        let program = model
            .compile(defined.iter().map(String::as_str).chain(["sampler_words"]))
            .unwrap();
        let memory = Memory::new();
        let rng = Rng::with_seed(device.gpu.isa_version().into());
        let mut rig = Rig {
            device,
            program,
            memory,
            samplers: Vec::new(),
            rng,
            findings,
            defined,
        };
        for sampling in Sampling::all() {
            rig.add_samplers(sampling);
        }
        if !device.emulated().is_empty() {
            rig.add_mixed_samplers();
        }
        rig
    }

    /// The builtins that the library defines. One that it lacks is a finding.
    pub fn builtins(&mut self) -> Vec<Builtin> {
        let (defined, missing): (_, Vec<_>) = builtins::all()
            .into_iter()
            .map(|it| self.device.adapt(it))
            .partition(|it| self.defined.contains(&it.symbol));
        for builtin in missing {
            let failure = Failure::Undefined(builtin.clone());
            self.findings
                .fail(&builtin.symbol, &failure, || "undefined".into());
        }
        defined
    }

    fn constant_sampler(&self, bits: u32) -> Result<Vec<u32>, String> {
        self.program
            .call("sampler_words")
            .each(&[bits])
            .run()
            .map_err(|error| error.to_string())
    }

    /// The constant sampler, and the host's with either mip filter.
    fn add_samplers(&mut self, sampling: Sampling) {
        let words = self.constant_sampler(sampling.bits()).unwrap();
        let address = self.memory.allocate(Space::Constant, &words).unwrap();
        self.samplers.push(Bound {
            sampling,
            constant: true,
            address,
        });
        if sampling.filter == Filter::Nearest {
            let case = || format!("{sampling:?} with no filter bit");
            match self.constant_sampler(sampling.bits() & 0xF) {
                Ok(unnamed) => self.findings.record(equal(&unnamed, &words), case),
                Err(error) => {
                    let message = || format!("{}: {error}", case());
                    self.findings.fail(
                        SAMPLER_INITIALIZER,
                        &Failure::SamplerWithoutFilter,
                        message,
                    );
                }
            }
        }

        for &mip_filter in
            &[Filter::Nearest, Filter::Linear][..1 + usize::from(sampling.normalized)]
        {
            self.add_hosts_sampler(Sampling {
                mip_filter,
                ..sampling
            });
        }
        if !self.device.is_software() {
            self.check_hardwares_bits(sampling, &words);
        }
    }

    fn add_hosts_sampler(&mut self, sampling: Sampling) {
        let address = self.device.sampler(&mut self.memory, sampling);
        self.samplers.push(Bound {
            sampling,
            constant: false,
            address,
        });
    }

    /// Each has three address modes, and each axis meets all four.
    fn add_mixed_samplers(&mut self) {
        use Addressing::{Clamp, ClampToEdge, MirroredRepeat, Repeat};
        let mut modes = [ClampToEdge, Repeat, Clamp, MirroredRepeat];
        for filter in [Filter::Nearest, Filter::Linear].repeat(2) {
            modes.rotate_left(1);
            self.add_hosts_sampler(Sampling {
                normalized: true,
                addressing: modes[0],
                later_axes: Some([modes[1], modes[2]]),
                filter,
                mip_filter: Filter::Nearest,
            });
        }
    }

    /// `words` are the constant sampler's. The host's was added last.
    fn check_hardwares_bits(&mut self, sampling: Sampling, words: &[u32]) {
        // The model ignores the bit that keeps anisotropic filtering off an image of one level.
        let anisotropy_override = match self.device.gpu.generation() {
            ..=8 => 0,
            9 => 1 << 31,
            _ => 1 << 29,
        };
        self.findings
            .record(equal(words[2] & 0xF000_0000, anisotropy_override), || {
                format!("{sampling:?}")
            });

        // No small image has enough levels to show a wrong limit.
        let hosts: Vec<u32> = self
            .memory
            .read(self.samplers.last().unwrap().address, 4)
            .unwrap();
        match equal(words[1], hosts[1]) {
            Ok(()) => self.findings.pass(),
            Err(error) => {
                let failure = Failure::LodLimits {
                    gpu: self.device.gpu,
                    word: words[1],
                };
                let message = || format!("the lod limits of {sampling:?}: {error}");
                self.findings.fail(SAMPLER_INITIALIZER, &failure, message);
            }
        }
    }
}

pub fn equal<T: PartialEq + std::fmt::Debug>(got: T, expected: T) -> Result<(), String> {
    if got == expected {
        Ok(())
    } else {
        Err(format!("got {got:?}, not {expected:?}"))
    }
}
