//! Which addresses belong to which buffer.

use crate::sim::Fault;
use crate::target::Space;

/// A stretch of addresses, divided evenly among buffers of one kind. Local and private ones fit 32
/// bits, and are the same as generic addresses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) enum Region {
    /// The running work-item's variables.
    Stack,
    /// The running group's local memory.
    Group,
    Private,
    Local,
    Global,
    /// The running program's variables.
    Static,
    /// The address sanitizer's shadow of each global buffer, if the device has one. These addresses
    /// are among those of global buffers, which such a device leaves unused.
    GlobalShadow,
    /// The same for the running program's variables.
    StaticShadow,
}

/// Where a region lies. Buffer `n` begins at `first + (n << offset_bits)`.
pub(super) struct Extent {
    first: u64,
    offset_bits: u32,
    pub buffers: usize,
}

impl Extent {
    const fn between(first: u64, end: u64, offset_bits: u32) -> Extent {
        Extent {
            first,
            offset_bits,
            buffers: ((end - first) >> offset_bits) as usize,
        }
    }

    /// Where the shadow of these buffers lies.
    const fn shadow(self) -> Extent {
        Extent {
            first: shadow_address(self.first),
            offset_bits: self.offset_bits - SHADOW_SCALE,
            buffers: self.buffers,
        }
    }

    /// The addresses that each buffer has to itself.
    pub fn span(&self) -> u64 {
        1 << self.offset_bits
    }

    pub fn start_of(&self, slot: usize) -> u64 {
        self.first + slot as u64 * self.span()
    }
}

/// The regions of 32-bit addresses begin at multiples of 256 MiB. The first is left empty, so that
/// null and small numbers are in no region.
const PART: u64 = 1 << 28;

const STACK_START: u64 = PART;
const GROUP_START: u64 = 2 * PART;
const PRIVATE_START: u64 = 4 * PART;
const LOCAL_START: u64 = 8 * PART;
const LOCAL_END: u64 = 12 * PART;
const GLOBAL_START: u64 = 1 << 32;
const STATIC_START: u64 = 1 << 47;
/// A descriptor holds an address of 48 bits.
const STATIC_END: u64 = 1 << 48;

/// A byte of shadow describes 2 to this power of bytes.
pub(super) const SHADOW_SCALE: u32 = 3;

const fn shadow_address(address: u64) -> u64 {
    (address >> SHADOW_SCALE) + 0x7fff_8000
}

/// The number of global buffers whose addresses a shadow may have.
pub(super) const SLOTS_UNDER_SHADOW: usize = (shadow_address(STATIC_END) >> UP_TO_4_GIB) as usize;

/// The bits of an offset in the largest buffer.
const UP_TO_128_KIB: u32 = 17;
const UP_TO_512_KIB: u32 = 19;
const UP_TO_4_MIB: u32 = 22;
const UP_TO_4_GIB: u32 = 32;

const GLOBAL: Extent = Extent::between(GLOBAL_START, STATIC_START, UP_TO_4_GIB);
const STATIC: Extent = Extent::between(STATIC_START, STATIC_END, UP_TO_4_GIB);

impl Region {
    pub const ALL: [Region; 8] = [
        Region::Stack,
        Region::Group,
        Region::Private,
        Region::Local,
        Region::Global,
        Region::Static,
        Region::GlobalShadow,
        Region::StaticShadow,
    ];

    #[inline]
    fn of(address: u64) -> Option<Region> {
        Some(match address {
            STACK_START..GROUP_START => Region::Stack,
            GROUP_START..PRIVATE_START => Region::Group,
            PRIVATE_START..LOCAL_START => Region::Private,
            LOCAL_START..LOCAL_END => Region::Local,
            GLOBAL_START..STATIC_START => Region::Global,
            STATIC_START..STATIC_END => Region::Static,
            _ => return None,
        })
    }

    #[inline]
    pub(super) fn extent(self) -> Extent {
        match self {
            Region::Stack => const { Extent::between(STACK_START, GROUP_START, UP_TO_128_KIB) },
            Region::Group => const { Extent::between(GROUP_START, PRIVATE_START, UP_TO_512_KIB) },
            Region::Private => const { Extent::between(PRIVATE_START, LOCAL_START, UP_TO_4_MIB) },
            Region::Local => const { Extent::between(LOCAL_START, LOCAL_END, UP_TO_4_MIB) },
            Region::Global => GLOBAL,
            Region::Static => STATIC,
            Region::GlobalShadow => const { GLOBAL.shadow() },
            Region::StaticShadow => const { STATIC.shadow() },
        }
    }

    #[inline]
    pub fn space(self) -> Space {
        match self {
            Region::Stack | Region::Private => Space::Private,
            Region::Group | Region::Local => Space::Local,
            Region::Global | Region::Static | Region::GlobalShadow | Region::StaticShadow => {
                Space::Global
            }
        }
    }

    /// The address of buffer number `slot`, if the region has room for it to hold `length` bytes.
    pub fn address(self, slot: usize, length: usize) -> Result<u64, Fault> {
        let extent = self.extent();
        let buffers = extent.buffers;
        let most = extent.span();
        if slot >= buffers || length as u64 > most {
            let space = name(self.space());
            return Err(Fault::no_model(format!(
                "the model has room for {buffers} buffers of {most} bytes in {space} memory"
            )));
        }
        Ok(extent.start_of(slot))
    }
}

/// An address, taken apart.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Place {
    pub region: Region,
    pub slot: usize,
    pub offset: usize,
}

impl Place {
    #[inline]
    pub fn of(address: u64) -> Option<Place> {
        Region::of(address).map(|region| Place::within(region, address))
    }

    /// For an address outside `region`, the slot is one that it cannot have.
    #[inline(always)]
    pub fn within(region: Region, address: u64) -> Place {
        let extent = region.extent();
        let distance = address.wrapping_sub(extent.first);
        Place {
            region,
            slot: (distance >> extent.offset_bits) as usize,
            offset: (distance & (extent.span() - 1)) as usize,
        }
    }

    pub fn shares_buffer_with(self, other: Place) -> bool {
        (self.region, self.slot) == (other.region, other.slot)
    }
}

pub(super) fn name(space: Space) -> String {
    format!("{space:?}").to_lowercase()
}

/// The memory that `address` lies in.
pub(in crate::sim) fn space_of(address: u64) -> Option<Space> {
    Region::of(address).map(Region::space)
}
