//! The descriptors that a thread has decoded last. Decoding one takes longer than reading a texel,
//! and a kernel uses few.

use std::cell::RefCell;
use std::rc::Rc;

use super::sampler::SamplerState;
use super::surface::Surface;
use crate::sim::Fault;
use crate::target::Gpu;

const KEPT: usize = 8;

/// All of a GPU that the meaning of a descriptor depends on.
type Generation = u32;

type Recent<const DWORDS: usize, T> = Vec<([u32; DWORDS], Generation, Rc<T>)>;

thread_local! {
    static SURFACES: RefCell<Recent<8, Surface>> = const { RefCell::new(Vec::new()) };
    static SAMPLERS: RefCell<Recent<4, SamplerState>> = const { RefCell::new(Vec::new()) };
}

#[inline]
fn look_up<const DWORDS: usize, T>(
    recent: &mut Recent<DWORDS, T>,
    gpu: Gpu,
    descriptor: &[u32; DWORDS],
    decode: fn(Gpu, &[u32]) -> Result<T, Fault>,
) -> Result<Rc<T>, Fault> {
    if let Some(known) = recent
        .iter()
        .find(|it| it.0 == *descriptor && it.1 == gpu.generation())
    {
        return Ok(known.2.clone());
    }
    let decoded = Rc::new(decode(gpu, descriptor)?);
    recent.truncate(KEPT - 1);
    recent.insert(0, (*descriptor, gpu.generation(), decoded.clone()));
    Ok(decoded)
}

#[inline]
pub(super) fn surface(gpu: Gpu, descriptor: [u32; 8]) -> Result<Rc<Surface>, Fault> {
    SURFACES.with_borrow_mut(|recent| look_up(recent, gpu, &descriptor, Surface::decode))
}

#[inline]
pub(super) fn sampler(gpu: Gpu, descriptor: [u32; 4]) -> Result<Rc<SamplerState>, Fault> {
    SAMPLERS.with_borrow_mut(|recent| look_up(recent, gpu, &descriptor, SamplerState::decode))
}
