//! The descriptors that a thread has decoded last. Decoding one takes longer than reading a texel,
//! and a kernel uses few.

use std::cell::{Ref, RefCell};

use super::plane::Plane;
use super::sampler::SamplerState;
use super::surface::Surface;
use crate::sim::Fault;
use crate::target::Gpu;

const KEPT: usize = 8;

/// An image with a sampler.
pub(super) struct Sampled {
    pub surface: Surface,
    pub sampler: SamplerState,
    pub plane: Option<Plane>,
}

/// All that the meaning of an instruction's descriptors depends on.
#[derive(Clone, Copy)]
struct Key {
    image: [u32; 8],
    sampler: [u32; 4],
    unnormalized: bool,
    generation: u32,
}

impl Key {
    /// Field by field, so that a new key can stay in registers.
    #[inline(always)]
    fn is(&self, other: Key) -> bool {
        self.image == other.image
            && self.sampler == other.sampler
            && self.unnormalized == other.unnormalized
            && self.generation == other.generation
    }
}

type Recent<T> = RefCell<Vec<(Key, T)>>;

#[derive(Default)]
pub(in crate::sim) struct Descriptors {
    surfaces: Recent<Surface>,
    sampled: Recent<Sampled>,
}

#[inline(always)]
fn look_up<T>(
    recent: &Recent<T>,
    key: Key,
    decode: impl FnOnce() -> Result<T, Fault>,
) -> Result<Ref<'_, T>, Fault> {
    let found = recent.borrow().iter().position(|(known, _)| known.is(key));
    let index = match found {
        Some(index) => index,
        None => {
            let mut recent = recent.borrow_mut();
            recent.truncate(KEPT - 1);
            recent.insert(0, (key, decode()?));
            0
        }
    };
    Ok(Ref::map(recent.borrow(), |recent| &recent[index].1))
}

impl Descriptors {
    #[inline(always)]
    pub(super) fn surface(&self, gpu: Gpu, image: [u32; 8]) -> Result<Ref<'_, Surface>, Fault> {
        let key = Key {
            image,
            sampler: [0; 4],
            unnormalized: false,
            generation: gpu.generation(),
        };
        look_up(&self.surfaces, key, move || Surface::decode(gpu, &image))
    }

    /// An instruction can ask for `unnormalized` coordinates, whatever its sampler says.
    #[inline(always)]
    pub(super) fn sampled(
        &self,
        gpu: Gpu,
        image: [u32; 8],
        sampler: [u32; 4],
        unnormalized: bool,
    ) -> Result<Ref<'_, Sampled>, Fault> {
        let key = Key {
            image,
            sampler,
            unnormalized,
            generation: gpu.generation(),
        };
        look_up(&self.sampled, key, move || Sampled::decode(gpu, key))
    }
}

impl Sampled {
    #[cold]
    fn decode(gpu: Gpu, key: Key) -> Result<Sampled, Fault> {
        let surface = Surface::decode(gpu, &key.image)?;
        let mut sampler = SamplerState::decode(gpu, &key.sampler)?;
        sampler.unnormalized |= key.unnormalized;
        Ok(Sampled {
            plane: Plane::new(&surface, &sampler),
            surface,
            sampler,
        })
    }
}
