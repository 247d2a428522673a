//! The buffers that all work-items see.

use std::collections::VecDeque;
use std::mem::replace;
use std::sync::{Arc, Weak};

use super::buffer::{Buffer, State};
use super::located::locate;
use super::region::{Place, Region, SLOTS_UNDER_SHADOW};
use crate::sim::Fault;

/// The shadow that the host's address sanitizer gives freed memory.
const FREED: u8 = 0xfd;

#[derive(Default)]
pub(in crate::sim) struct Buffers {
    /// Those of a group and of a work-item are elsewhere, and their regions are empty here.
    regions: [Vec<Buffer>; Region::ALL.len()],
    /// The slots of each region's freed buffers, oldest first.
    freed: [VecDeque<usize>; Region::ALL.len()],
    /// The program whose variables are in place, and those of the others that have run here. A
    /// program is known by the first values of its variables.
    resident: Weak<Vec<Buffer>>,
    dormant: Vec<(Weak<Vec<Buffer>>, Vec<Buffer>)>,
}

/// What the writable buffers once held.
pub(in crate::sim) struct Snapshot(Vec<Vec<u8>>);

impl Buffers {
    /// Buffers of which each global one and each variable has the address sanitizer's shadow.
    pub fn with_shadow() -> Buffers {
        let mut buffers = Buffers::default();
        for region in [Region::Global, Region::GlobalShadow] {
            buffers.regions[region as usize].resize_with(SLOTS_UNDER_SHADOW, Buffer::vacant);
        }
        buffers
    }

    pub fn has_shadow(&self) -> bool {
        !self.of(Region::GlobalShadow).is_empty()
    }

    #[inline]
    pub fn of(&self, region: Region) -> &[Buffer] {
        &self.regions[region as usize]
    }

    pub fn live(&self) -> impl Iterator<Item = &Buffer> {
        let dormant = self.dormant.iter().map(|(_, variables)| variables);
        let all = self.regions.iter().chain(dormant).flatten();
        all.filter(|buffer| buffer.state != State::Freed)
    }

    /// Gives the buffer's address. It takes a freed slot only when no new one is left, so that a
    /// use after free shows for as long as it can.
    pub fn insert(&mut self, region: Region, buffer: Buffer) -> Result<u64, Fault> {
        let has_shadow = region == Region::Global && self.has_shadow();
        let shadow = has_shadow.then(|| buffer.shadow()).transpose()?;
        let buffers = &mut self.regions[region as usize];
        let freed = &mut self.freed[region as usize];
        let is_full = buffers.len() == region.extent().buffers;
        let reused = freed.front().copied().filter(|_| is_full);
        let slot = reused.unwrap_or(buffers.len());
        let address = region.address(slot, buffer.end)? + buffer.start as u64;
        if reused.is_some() {
            freed.pop_front();
            buffers[slot] = buffer;
        } else {
            buffers.push(buffer);
        }
        if let Some(shadow) = shadow {
            let shadows = &mut self.regions[Region::GlobalShadow as usize];
            shadows.resize_with(shadows.len().max(slot + 1), Buffer::vacant);
            shadows[slot] = shadow;
        }
        Ok(address)
    }

    /// Whether a buffer began at `address`, and is now freed.
    pub fn free(&mut self, address: u64) -> bool {
        let Ok(place) = self.place(address, 0) else {
            return false;
        };
        let buffer = &mut self.regions[place.region as usize][place.slot];
        let is_allocated = matches!(
            place.region,
            Region::Private | Region::Local | Region::Global
        );
        if !is_allocated || place.offset != buffer.start {
            return false;
        }
        buffer.free();
        self.freed[place.region as usize].push_back(place.slot);
        if place.region == Region::Global && self.has_shadow() {
            let shadow = &mut self.regions[Region::GlobalShadow as usize][place.slot];
            shadow.bytes.as_mut_slice().fill(FREED);
        }
        true
    }

    fn place(&self, address: u64, length: usize) -> Result<Place, Fault> {
        Ok(locate(|region| self.of(region), address, length)?.place)
    }

    pub fn bytes(&self, address: u64, length: usize) -> Result<&[u8], Fault> {
        let place = self.place(address, length)?;
        let buffer = &self.of(place.region)[place.slot];
        Ok(&buffer.bytes.at_rest()[place.offset..][..length])
    }

    pub fn pointer(&self, address: u64, length: usize) -> Result<*mut u8, Fault> {
        let place = self.place(address, length)?;
        let buffer = &self.of(place.region)[place.slot];
        Ok(buffer.bytes.pointer(place.offset..place.offset + length))
    }

    pub fn bytes_mut(&mut self, address: u64, length: usize) -> Result<&mut [u8], Fault> {
        let place = self.place(address, length)?;
        let buffer = &mut self.regions[place.region as usize][place.slot];
        Ok(&mut buffer.bytes.as_mut_slice()[place.offset..][..length])
    }

    /// Puts a program's variables in place. They keep their values from one of its calls to the
    /// next, and are dropped some time after the program. Their shadow lasts only until another
    /// program runs.
    pub fn admit(&mut self, initial: &Arc<Vec<Buffer>>) -> Result<(), Fault> {
        let program = Arc::downgrade(initial);
        if program.ptr_eq(&self.resident) {
            return Ok(());
        }
        let variables = match self.dormant.iter().position(|it| it.0.ptr_eq(&program)) {
            Some(index) => self.dormant.swap_remove(index).1,
            None => initial.iter().map(Buffer::copy).collect::<Result<_, _>>()?,
        };
        if self.has_shadow() {
            let shadows = variables.iter().map(Buffer::shadow);
            self.regions[Region::StaticShadow as usize] = shadows.collect::<Result<_, _>>()?;
        }
        let previous = replace(&mut self.regions[Region::Static as usize], variables);
        self.dormant
            .push((replace(&mut self.resident, program), previous));
        self.dormant
            .retain(|(program, _)| program.strong_count() > 0);
        Ok(())
    }

    fn writable(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let all = self.regions.iter_mut().flatten();
        all.filter(|buffer| buffer.state == State::Writable)
            .map(|buffer| buffer.bytes.as_mut_slice())
    }

    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot(self.writable().map(|bytes| bytes.to_vec()).collect())
    }

    /// No buffer has been made or freed since `snapshot` was taken.
    pub fn restore(&mut self, snapshot: Snapshot) {
        for (bytes, saved) in self.writable().zip(snapshot.0) {
            bytes.copy_from_slice(&saved);
        }
    }
}
