//! The hooks for loads, stores and atomics. Each checks an access, and gives the host's address for
//! it.

use super::thread::{Running, Watched, hook};
use crate::sim::check::Manner;
use crate::sim::device::{Located, Place, Region};
use crate::sim::{Access, Fault, FaultKind};
use crate::target::Space;

/// What an instruction says of its access. It fits one register.
#[derive(Clone, Copy)]
#[repr(C)]
pub(in crate::sim) struct Claim {
    pub alignment: u32,
    /// The pointer's address space.
    pub space: u16,
    pub access: Access,
    pub manner: Manner,
}

impl Claim {
    pub fn to_bits(self) -> u64 {
        let rest = u64::from(self.space) | (self.access as u64) << 16 | (self.manner as u64) << 24;
        u64::from(self.alignment) | rest << 32
    }

    fn is_in(self, space: Space) -> bool {
        self.space == space as u16
    }

    fn can_point_into(self, memory: Space) -> bool {
        self.is_in(Space::Generic)
            || self.is_in(memory)
            || (self.is_in(Space::Constant) && memory == Space::Global)
    }

    /// An alignment is a power of two.
    #[inline(always)]
    fn is_aligned(self, address: u64) -> bool {
        address as u32 & self.alignment.wrapping_sub(1) == 0
    }

    /// The quickest hook that serves. Each takes the arguments of [`any`].
    pub fn hook(self, is_observed: bool) -> *const () {
        if is_observed || self.manner != Manner::Plain {
            any as _
        } else if self.is_in(Space::Local) {
            self.expecting::<{ Region::Group as usize }>()
        } else if self.is_in(Space::Private) {
            self.expecting::<{ Region::Stack as usize }>()
        } else if self.can_point_into(Space::Global) {
            self.expecting::<{ Region::Global as usize }>()
        } else {
            any as _
        }
    }

    fn expecting<const REGION: usize>(self) -> *const () {
        match self.access {
            Access::Read => expected::<REGION, false> as _,
            _ => expected::<REGION, true> as _,
        }
    }

    #[cold]
    fn refuse(self, bytes: Located) -> Fault {
        let found = bytes.place.region.space();
        let fault = if self.can_point_into(found) {
            FaultKind::Misaligned.because(format!(
                "an access that claims an alignment of {} is to {:#x}",
                self.alignment, bytes.address
            ))
        } else {
            FaultKind::WrongAddressSpace.because(format!(
                "a pointer of address space {} points into {found:?} memory",
                self.space
            ))
        };
        fault.in_buffer(bytes.address).during(self.access)
    }
}

#[inline(never)]
extern "C" fn any(lane: Running, address: u64, size: u32, claim: Claim) -> *mut u8 {
    hook(lane, |context| {
        let memory = context.memory();
        let bytes = memory.view.admit(address, size as usize, claim.access)?;
        let found = bytes.place.region.space();
        if !claim.can_point_into(found) || !claim.is_aligned(address) {
            return Err(claim.refuse(bytes));
        }
        memory.report(bytes, claim.access, claim.manner)?;
        let host = bytes.pointer();
        match claim.access {
            Access::Read => {
                if let Some(service) = context.launch.missing_services.at(address) {
                    context.registers.missing_service.set(Some(service));
                }
            }
            Access::Write => context.wrote |= found != Space::Private,
            Access::Update => context.watched = Watched::of(bytes),
        }
        Ok(host)
    })
}

/// For a plain access that nothing observes, and that is expected in one region. Nearly all are
/// such. It only compares the bounds. Failing that it tries the next likeliest region, and leaves
/// whatever is unusual to [`any`].
#[inline(never)]
extern "C" fn expected<const REGION: usize, const WRITES: bool>(
    lane: Running,
    address: u64,
    size: u32,
    claim: Claim,
) -> *mut u8 {
    let region = Region::ALL[REGION];
    let found = lane.with_context(|context| {
        let place = Place::within(region, address);
        let buffer = match region {
            Region::Stack => context.private.variables(),
            Region::Group => context.local,
            Region::Global => context.global,
            _ => context.buffers.of(region),
        };
        let host = buffer
            .get(place.slot)?
            .quick_pointer(place.offset, size, WRITES)?;
        let may_be_service = region == Region::Global && !WRITES;
        if !claim.is_aligned(address) || (may_be_service && context.services.spans(address)) {
            return None;
        }
        if WRITES && region != Region::Stack {
            context.wrote = true;
        }
        Some(host)
    });
    found.unwrap_or_else(|| match region {
        Region::Global => {
            expected::<{ Region::Static as usize }, WRITES>(lane, address, size, claim)
        }
        Region::Static if claim.is_in(Space::Generic) => {
            expected::<{ Region::Stack as usize }, WRITES>(lane, address, size, claim)
        }
        _ => any(lane, address, size, claim),
    })
}
