//! The descriptors that a thread has decoded last. Decoding one takes longer than reading a texel,
//! and a kernel uses few.

use std::cell::RefCell;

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

/// A descriptor's meaning depends on the generation of its GPU, so that is the last part of a key.
type Recent<Key, T> = RefCell<Vec<(Key, T)>>;

thread_local! {
    static SURFACES: Recent<([u32; 8], u32), Surface> = const { RefCell::new(Vec::new()) };
    static SAMPLED: Recent<([u32; 8], [u32; 4], u32), Sampled> = const { RefCell::new(Vec::new()) };
}

#[inline(always)]
fn look_up<Key: PartialEq, T>(
    recent: &mut Vec<(Key, T)>,
    key: Key,
    decode: impl FnOnce() -> Result<T, Fault>,
) -> Result<&T, Fault> {
    let index = match recent.iter().position(|(known, _)| *known == key) {
        Some(index) => index,
        None => {
            recent.truncate(KEPT - 1);
            recent.insert(0, (key, decode()?));
            0
        }
    };
    Ok(&recent[index].1)
}

#[inline(always)]
pub(super) fn with_surface<R>(
    gpu: Gpu,
    image: [u32; 8],
    action: impl FnOnce(&Surface) -> Result<R, Fault>,
) -> Result<R, Fault> {
    let key = (image, gpu.generation());
    SURFACES
        .with_borrow_mut(|recent| action(look_up(recent, key, || Surface::decode(gpu, &image))?))
}

#[inline(always)]
pub(super) fn with_sampled<R>(
    gpu: Gpu,
    image: [u32; 8],
    sampler: [u32; 4],
    action: impl FnOnce(&Sampled) -> Result<R, Fault>,
) -> Result<R, Fault> {
    let key = (image, sampler, gpu.generation());
    let decode = || {
        let surface = Surface::decode(gpu, &image)?;
        let sampler = SamplerState::decode(gpu, &sampler)?;
        Ok(Sampled {
            plane: Plane::new(&surface, &sampler),
            surface,
            sampler,
        })
    };
    SAMPLED.with_borrow_mut(|recent| action(look_up(recent, key, decode)?))
}
