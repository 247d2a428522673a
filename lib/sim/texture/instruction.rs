//! The image and buffer-format intrinsics: what a name asks for, and what its operands are.

use bytemuck::{Pod, Zeroable};
use half::f16;

use super::filter::Lookup;
use super::format::{Format, Lanes};
use super::recent::{Descriptors, Sampled};
use super::surface::{self, Dim, Encoding, Place};
use crate::sim::Fault;
use crate::sim::lane::LaneMemory;
use crate::target::{Capability, Gpu};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Load,
    LoadMip,
    Store,
    StoreMip,
    Sample,
    SampleLevelZero,
    SampleLod,
    SampleGradients,
    Gather,
}

/// Longer names come before their prefixes.
const IMAGE_ACTIONS: [(&str, Action); 9] = [
    ("image.load.mip.", Action::LoadMip),
    ("image.load.", Action::Load),
    ("image.store.mip.", Action::StoreMip),
    ("image.store.", Action::Store),
    ("image.sample.lz.", Action::SampleLevelZero),
    ("image.sample.l.", Action::SampleLod),
    ("image.sample.d.", Action::SampleGradients),
    ("image.sample.", Action::Sample),
    ("image.gather4.lz.", Action::Gather),
];

const BUFFER_ACTIONS: [(&str, Action); 2] = [
    ("struct.buffer.load.format.", Action::Load),
    ("struct.buffer.store.format.", Action::Store),
];

#[derive(Clone, Copy)]
pub(in crate::sim) struct Instruction {
    action: Action,
    /// `None` for a buffer.
    dim: Option<Dim>,
    /// The data's lanes have 16 bits.
    d16: bool,
}

/// An instruction's operands. One that has another size than is asked for ends the model.
pub(in crate::sim) trait OperandList {
    fn bytes(&self, index: usize) -> &[u8];
    fn get<T: Pod>(&self, index: usize) -> T;
}

/// Those of a [plain sample](Instruction::is_plain_sample) whose coordinates have 32 bits, packed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(in crate::sim) struct PlainOperands {
    mask: u32,
    coordinates: [f32; 2],
    image: [u32; 8],
    sampler: [u32; 4],
    unnormalized: u8,
    controls: [u32; 2],
}

/// The operands that are still to be read, each as its bytes.
struct OperandReader<'a, L> {
    gpu: Gpu,
    operands: &'a L,
    next: usize,
}

impl<'a, L: OperandList> OperandReader<'a, L> {
    #[inline(always)]
    fn bytes(&mut self) -> &'a [u8] {
        self.next += 1;
        self.operands.bytes(self.next - 1)
    }

    #[inline(always)]
    fn dwords<const N: usize>(&mut self) -> [u32; N] {
        self.next += 1;
        self.operands.get(self.next - 1)
    }

    #[inline(always)]
    fn integer(&mut self) -> u32 {
        self.dwords::<1>()[0]
    }

    /// The next operand, if it has 16 bits. From gfx9 on the optimiser narrows an address where no
    /// value changes.
    #[inline(always)]
    fn narrow(&mut self) -> Result<Option<u16>, Fault> {
        let &[low, high] = self.operands.bytes(self.next) else {
            return Ok(None);
        };
        if !self.gpu.can(Capability::ShortImageAddresses) {
            return Err(Fault::illegal(format!(
                "{} has no 16-bit image addresses",
                self.gpu
            )));
        }
        self.next += 1;
        Ok(Some(u16::from_le_bytes([low, high])))
    }

    /// A coordinate or level of a load or a store. It has no sign.
    fn index(&mut self) -> Result<u32, Fault> {
        Ok(self.narrow()?.map_or_else(|| self.integer(), u32::from))
    }

    /// A coordinate, gradient or level of a sample.
    #[inline(always)]
    fn float(&mut self) -> Result<f32, Fault> {
        match self.narrow()? {
            Some(bits) => Ok(f16::from_bits(bits).to_f32()),
            None => Ok(f32::from_bits(self.integer())),
        }
    }

    #[inline(always)]
    fn floats<'v>(&mut self, values: &'v mut [f32]) -> Result<&'v [f32], Fault> {
        for value in &mut *values {
            *value = self.float()?;
        }
        Ok(values)
    }
}

const ALL_CHANNELS: u32 = 0b1111;

/// The lanes that a channel mask selects. The data holds them without gaps.
fn selected(mask: u32) -> impl Iterator<Item = usize> {
    (0..4).filter(move |lane| mask >> lane & 1 == 1)
}

fn mismatch(shape: Dim) -> String {
    format!("the descriptor is that of a {} image", shape.name())
}

/// The texel that a load or a store for 2D arrays reaches in an image of another `shape`. The
/// runtime's own kernels rely on these cases, and no others have a model.
fn as_array(gpu: Gpu, shape: Dim, address: [u32; 3]) -> Result<Place, Fault> {
    // Before gfx10 the descriptor says what each coordinate is. From then on the instruction does.
    let layer_is_last = gpu.generation() >= 10;
    let (xyz, layer) = match (shape, address) {
        (Dim::D1, [_, 0, 0]) | (Dim::D2, [_, _, 0]) | (Dim::D3, _) => (address, 0),
        (Dim::D1Array, [x, 0, layer]) if layer_is_last => ([x, 0, 0], layer),
        (Dim::D1Array, [x, layer, 0]) if !layer_is_last => ([x, 0, 0], layer),
        _ => {
            let mismatch = mismatch(shape);
            return Err(Fault::no_model(format!(
                "{mismatch}, where {address:?} has no model"
            )));
        }
    };
    Ok(Place {
        level: 0,
        layer,
        xyz,
    })
}

impl Instruction {
    /// `name` is what follows `llvm.amdgcn.`.
    pub fn parse(name: &str) -> Option<Instruction> {
        let find = |table: &[(&str, Action)]| {
            table
                .iter()
                .find_map(|&(prefix, action)| Some((action, name.strip_prefix(prefix)?.split('.'))))
        };
        let (action, dim, mut types) = match find(&BUFFER_ACTIONS) {
            Some((action, types)) => (action, None, types),
            None => {
                let (action, mut rest) = find(&IMAGE_ACTIONS)?;
                let dim = rest.next()?;
                (
                    action,
                    Some(Dim::ALL.into_iter().find(|it| it.name() == dim)?),
                    rest,
                )
            }
        };
        // `sl_` begins the name of a structure, which also carries the status of a partly resident
        // image.
        let data = types.next().filter(|data| !data.starts_with("sl_"))?;
        Some(Instruction {
            action,
            dim,
            d16: data.ends_with("16"),
        })
    }

    /// Whether it samples a 2D image with no more than two coordinates, for a result of 32-bit lanes.
    pub fn is_plain_sample(self) -> bool {
        let is_plain = matches!(self.action, Action::Sample | Action::SampleLevelZero);
        is_plain && self.dim == Some(Dim::D2) && !self.d16
    }

    /// The result of such an instruction, if it asks for all lanes of a [`Plane`](super::plane::Plane).
    #[inline(always)]
    pub fn sample_plainly(
        self,
        gpu: Gpu,
        descriptors: &Descriptors,
        memory: &LaneMemory,
        operands: PlainOperands,
    ) -> Result<Option<Lanes>, Fault> {
        self.check(gpu)?;
        let PlainOperands {
            mask,
            coordinates,
            image,
            sampler,
            unnormalized,
            ..
        } = operands;
        match &descriptors
            .sampled(gpu, image, sampler, unnormalized & 1 == 1)?
            .plane
        {
            Some(plane) if mask == ALL_CHANNELS => plane.sample(memory, coordinates).map(Some),
            _ => Ok(None),
        }
    }

    /// Gives the result's lanes without gaps, and then zeros.
    #[inline(never)]
    pub fn execute(
        self,
        gpu: Gpu,
        descriptors: &Descriptors,
        memory: &LaneMemory,
        operands: &impl OperandList,
    ) -> Result<Lanes, Fault> {
        self.check(gpu)?;
        let operands = &mut OperandReader {
            gpu,
            operands,
            next: 0,
        };
        match (self.action, self.dim) {
            (Action::Store | Action::StoreMip, _) => {
                let data = operands.bytes();
                let (mask, encoding, address) = self.locate(gpu, descriptors, operands)?;
                encoding.write(memory, address, self.take(gpu, encoding.format, mask, data))?;
                Ok([0; 4])
            }
            (Action::Load | Action::LoadMip, _) | (_, None) => {
                let (mask, encoding, address) = self.locate(gpu, descriptors, operands)?;
                Ok(self.give(encoding.format, mask, encoding.read(memory, address)?))
            }
            (_, Some(dim)) => self.sample(gpu, descriptors, memory, dim, operands),
        }
    }

    /// What a read returns of `lanes`.
    #[inline(always)]
    fn give(self, format: Format, mask: u32, lanes: Lanes) -> Lanes {
        if mask == ALL_CHANNELS && !self.d16 {
            return lanes;
        }
        let mut result = [0; 16];
        for (lane, place) in selected(mask).zip(result.chunks_exact_mut(self.lane_size())) {
            let value = if self.d16 {
                format.to_d16(lanes[lane])
            } else {
                lanes[lane]
            };
            place.copy_from_slice(&value.to_le_bytes()[..self.lane_size()]);
        }
        bytemuck::must_cast(result)
    }

    #[inline(always)]
    fn check(self, gpu: Gpu) -> Result<(), Fault> {
        use Action::*;
        let needed = match (self.action, self.dim) {
            (_, None) => Capability::BufferImages,
            (SampleLevelZero | SampleLod | SampleGradients | Gather, _) => {
                Capability::ExtendedImages
            }
            _ => Capability::Images,
        };
        if !gpu.can(needed) {
            Err(Fault::illegal(format!("{gpu} has no such instruction")))
        } else if self.d16 && !gpu.can(Capability::Half) {
            Err(Fault::illegal(format!("{gpu} has no 16-bit image data")))
        } else {
            Ok(())
        }
    }

    fn lane_size(self) -> usize {
        if self.d16 { 2 } else { 4 }
    }

    /// The lanes that a store writes. One that it is not given is zero, or on newer GPUs a copy of
    /// the first.
    fn take(self, gpu: Gpu, format: Format, mask: u32, data: &[u8]) -> Lanes {
        let given = data.chunks_exact(self.lane_size()).map(|bytes| {
            let value = bytes
                .iter()
                .rev()
                .fold(0, |value, &byte| value << 8 | u32::from(byte));
            if self.d16 {
                format.of_d16(value)
            } else {
                value
            }
        });
        let missing = given
            .clone()
            .next()
            .filter(|_| gpu.can(Capability::StoreRepeatsFirstChannel))
            .unwrap_or(0);
        let mut lanes = [missing; 4];
        for (lane, value) in selected(mask).zip(given) {
            lanes[lane] = value;
        }
        lanes
    }

    /// The channel mask of a load or store, and its texel.
    #[inline(always)]
    fn locate(
        self,
        gpu: Gpu,
        descriptors: &Descriptors,
        operands: &mut OperandReader<impl OperandList>,
    ) -> Result<(u32, Encoding, Option<u64>), Fault> {
        let Some(dim) = self.dim else {
            let descriptor = operands.dwords::<4>();
            let index = operands.integer();
            let offset = u64::from(operands.integer()) + u64::from(operands.integer());
            let (encoding, address) = surface::record(gpu, &descriptor, index, offset)?;
            return Ok((ALL_CHANNELS, encoding, address));
        };
        let mask = operands.integer();
        let mut xyz = [0; 3];
        for coordinate in &mut xyz[..dim.axes()] {
            *coordinate = operands.index()?;
        }
        let layer = if dim.is_layered() {
            operands.index()?
        } else {
            0
        };
        let has_level = matches!(self.action, Action::LoadMip | Action::StoreMip);
        let level = if has_level { operands.index()? } else { 0 };
        let surface = descriptors.surface(gpu, operands.dwords())?;
        let place = match dim {
            _ if dim == surface.dim => Place { level, layer, xyz },
            Dim::D2Array if !has_level => as_array(gpu, surface.dim, [xyz[0], xyz[1], layer])?,
            _ => return Err(Fault::illegal(mismatch(surface.dim))),
        };
        Ok((mask, surface.encoding, surface.address(place)))
    }

    #[inline(always)]
    fn sample(
        self,
        gpu: Gpu,
        descriptors: &Descriptors,
        memory: &LaneMemory,
        dim: Dim,
        operands: &mut OperandReader<impl OperandList>,
    ) -> Result<Lanes, Fault> {
        let mask = operands.integer();
        let slopes = match self.action {
            Action::SampleGradients => 2 * dim.axes(),
            _ => 0,
        };
        let mut room = [0.0; 9];
        let count = slopes + dim.axes() + usize::from(dim.is_layered());
        let (gradients, coordinates) = operands.floats(&mut room[..count])?.split_at(slopes);
        let lod = if self.action == Action::SampleLod {
            operands.float()?
        } else {
            0.0
        };
        let (image, sampler) = (operands.dwords(), operands.dwords());
        let unnormalized = operands.bytes().first().is_some_and(|flag| flag & 1 == 1);
        let sampled = descriptors.sampled(gpu, image, sampler, unnormalized)?;
        let Sampled {
            surface, sampler, ..
        } = &*sampled;
        if surface.dim != dim {
            return Err(Fault::illegal(mismatch(surface.dim)));
        }
        let lookup = Lookup {
            gpu,
            memory,
            surface,
            sampler,
            coordinates,
        };
        let format = surface.encoding.format;
        let has_levels = surface.levels > 1;
        let lod = match self.action {
            Action::Gather if mask.count_ones() == 1 && mask <= ALL_CHANNELS => {
                return Ok(self.give(format, ALL_CHANNELS, lookup.gather(mask.ilog2() as usize)?));
            }
            Action::Gather => {
                return Err(Fault::illegal(format!(
                    "a gather takes one channel, not the mask {mask}"
                )));
            }
            // gfx90a, which has no other way to sample, is taken to read the first level.
            Action::Sample if has_levels && gpu.can(Capability::ExtendedImages) => {
                return Err(Fault::no_model(
                    "a level of detail that comes from neighbouring lanes has no model",
                ));
            }
            Action::SampleGradients => lookup.lod(gradients.split_at(surface.dim.axes()).into()),
            _ => lod.into(),
        };
        Ok(self.give(format, mask, lookup.sample(lod)?))
    }
}
