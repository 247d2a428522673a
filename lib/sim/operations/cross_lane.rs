//! The instructions that move data between lanes in a pattern: DPP, `permlane`, `ds_swizzle`,
//! `ds_permute` and `ds_bpermute`.

use super::wave::STALE;
use super::{Operation, Wave, base};
use crate::sim::Fault;
use crate::target::Capability;

const ROW: u32 = 16;
const HALF: u32 = 32;

pub(super) fn find(name: &str) -> Option<Operation> {
    Some(match base(name) {
        "amdgcn.update.dpp" => Operation::wave(dpp),
        "amdgcn.mov.dpp8" => Operation::wave(dpp8),
        "amdgcn.permlane16" => Operation::wave(|wave| permlane(wave, 0)),
        "amdgcn.permlanex16" => Operation::wave(|wave| permlane(wave, ROW)),
        "amdgcn.permlane64" => Operation::wave(permlane64),
        "amdgcn.ds.swizzle" => Operation::wave(swizzle),
        "amdgcn.ds.permute" => Operation::wave(permute),
        "amdgcn.ds.bpermute" => Operation::wave(bpermute),
        _ => return None,
    })
}

/// Where a lane's result comes from: a lane and an operand. An inactive lane gives zero, and so
/// does `None`.
type Origin = Option<(u32, usize)>;

fn each_lane(
    wave: &mut Wave,
    origin: impl Fn(&Wave, u32) -> Result<Origin, Fault>,
) -> Result<(), Fault> {
    for lane in wave.active() {
        let origin = origin(wave, lane)?;
        let value =
            origin.and_then(|(source, operand)| Some(wave.operands(source)?.unsigned(operand)));
        let own = wave.operands(lane).expect("the lane is active");
        if own.result().len() > 8 {
            return Err(Fault::no_model("values of more than 64 bits have no model"));
        }
        own.set_unsigned(value.unwrap_or(0))?;
    }
    Ok(())
}

fn word(wave: &Wave, lane: u32, operand: usize) -> u32 {
    wave.get(lane, operand).expect("the lane is active")
}

fn flag(wave: &Wave, lane: u32, operand: usize) -> bool {
    wave.get::<u8>(lane, operand) == Some(1)
}

fn needs(wave: &Wave, what: &str, capability: Capability) -> Result<(), Fault> {
    let gpu = wave.target.gpu;
    if gpu.can(capability) {
        Ok(())
    } else {
        Err(Fault::illegal(format!("{gpu} has no {what}")))
    }
}

/// `selectors` has two bits for each lane of a group of four.
fn in_quad(lane: u32, selectors: u32) -> u32 {
    lane & !3 | selectors >> (2 * (lane % 4)) & 3
}

/// The lane that `lane` reads under a DPP control, if there is one.
fn dpp_source(wave: &Wave, lane: u32, control: u32) -> Result<Option<u32>, Fault> {
    match control {
        0x130..=0x13f | 0x142 | 0x143 => needs(wave, "DPP across rows", Capability::DppAcrossRows)?,
        0x150.. => needs(wave, "DPP row_share or row_xmask", Capability::Permlane)?,
        _ => needs(wave, "DPP", Capability::Dpp)?,
    }
    let row = lane / ROW * ROW;
    let position = lane % ROW;
    let count = control % 16;
    Ok(match control {
        0x000..=0x0ff => Some(in_quad(lane, control)),
        0x101..=0x10f => (position + count < ROW).then_some(lane + count), // row_shl
        0x111..=0x11f => (position >= count).then(|| lane - count),        // row_shr
        0x121..=0x12f => Some(row + (position + ROW - count) % ROW),       // row_ror
        0x130 => (lane < 63).then_some(lane + 1),                          // wave_shl
        0x134 => Some((lane + 1) % 64),                                    // wave_rol
        0x138 => lane.checked_sub(1),                                      // wave_shr
        0x13c => Some((lane + 63) % 64),                                   // wave_ror
        0x140 => Some(lane ^ 15),                                          // row_mirror
        0x141 => Some(lane ^ 7),                                           // row_half_mirror
        0x142 => row.checked_sub(1),                                       // row_bcast:15
        0x143 => (lane >= HALF).then_some(31),                             // row_bcast:31
        0x150..=0x15f => Some(row + count),                                // row_share
        0x160..=0x16f => Some(lane ^ count),                               // row_xmask
        _ => return Err(Fault::illegal(format!("{control:#x} is not a DPP control"))),
    })
}

/// Operands: old value, value, control, row mask, bank mask, whether a missing source reads as
/// zero.
fn dpp(wave: &mut Wave) -> Result<(), Fault> {
    each_lane(wave, |wave, lane| {
        let [control, rows, banks] = [2, 3, 4].map(|operand| word(wave, lane, operand));
        let source = dpp_source(wave, lane, control)?;
        let is_written = rows >> (lane / ROW) & 1 == 1 && banks >> (lane / 4 % 4) & 1 == 1;
        Ok(match source.filter(|&source| wave.is_active(source)) {
            Some(source) if is_written => Some((source, 1)),
            None if is_written && flag(wave, lane, 5) => None,
            _ => Some((lane, 0)),
        })
    })
}

/// Operands: value, three bits for each lane of a group of eight. An inactive source reads as zero.
fn dpp8(wave: &mut Wave) -> Result<(), Fault> {
    needs(wave, "DPP8", Capability::Permlane)?;
    each_lane(wave, |wave, lane| {
        let position = word(wave, lane, 1) >> (3 * (lane % 8)) & 7;
        Ok(Some((lane & !7 | position, 0)))
    })
}

/// Operands: old value, value, two words with four bits for each lane of a row, whether an inactive
/// source is read, whether it reads as zero.
fn permlane(wave: &mut Wave, other_row: u32) -> Result<(), Fault> {
    needs(wave, "permlane", Capability::Permlane)?;
    each_lane(wave, |wave, lane| {
        let selectors = word(wave, lane, if lane % ROW < 8 { 2 } else { 3 });
        let source = ((lane / ROW * ROW) ^ other_row) + (selectors >> (4 * (lane % 8)) & 15);
        if wave.is_active(source) {
            Ok(Some((source, 1)))
        } else if flag(wave, lane, 4) {
            Err(Fault::no_model("it reads the register of an inactive lane"))
        } else {
            Ok((!flag(wave, lane, 5)).then_some((lane, 0)))
        }
    })
}

/// Swaps the halves of a wave of 64. An inactive source gives whatever its register holds. In a wave
/// of 32 nothing is written, so the result is whatever its own register held.
fn permlane64(wave: &mut Wave) -> Result<(), Fault> {
    needs(wave, "permlane64", Capability::Permlane64)?;
    for lane in wave.active() {
        let source = lane ^ HALF;
        let is_live = source < wave.size && wave.is_active(source);
        let own = wave.operands(lane).expect("the lane is active");
        let size = own.result().len();
        if size > 8 {
            return Err(Fault::no_model("values of more than 64 bits have no model"));
        }
        let value = if is_live {
            let other = wave.operands(source).expect("the lane is active");
            other.unsigned(0)
        } else {
            u64::from_ne_bytes([STALE[0]; 8]) >> (64 - 8 * size)
        };
        let own = wave.operands(lane).expect("the lane is active");
        own.set_unsigned(value)?;
    }
    Ok(())
}

/// The source of `lane` under a `ds_swizzle` pattern that rotates within 32 lanes.
fn rotated(lane: u32, pattern: u32) -> u32 {
    let kept = pattern & 31 | HALF;
    let distance = pattern >> 5 & 31;
    let is_downwards = pattern >> 10 & 1 == 1;
    let moved = lane
        + if is_downwards {
            HALF - distance
        } else {
            distance
        };
    lane & kept | (moved % HALF) & !kept
}

/// Operands: value, pattern. An inactive source reads as zero.
fn swizzle(wave: &mut Wave) -> Result<(), Fault> {
    each_lane(wave, |wave, lane| {
        let pattern = word(wave, lane, 1);
        let [and, or, xor] = [0, 5, 10].map(|low| pattern >> low & 31);
        let source = match pattern {
            ..0x8000 => lane & HALF | (lane & and | or) ^ xor,
            0x8000..0xc000 => in_quad(lane, pattern),
            0xc000..0xe000 => {
                needs(wave, "rotating ds_swizzle", Capability::RotatingSwizzle)?;
                rotated(lane, pattern)
            }
            _ => {
                return Err(Fault::no_model(format!(
                    "the ds_swizzle pattern {pattern:#x} has no model"
                )));
            }
        };
        Ok(Some((source, 0)))
    })
}

/// The lane that `lane` names by its first operand, which is four times the number.
fn addressed(wave: &Wave, lane: u32) -> u32 {
    // The other GPUs run a wave of 64 lanes as two halves, which cannot reach each other.
    let reach = if wave.target.gpu.can(Capability::WaveWidePermute) {
        wave.size
    } else {
        HALF
    };
    lane / reach * reach + word(wave, lane, 0) / 4 % reach
}

/// Operands: the source, value. An inactive source reads as zero.
fn bpermute(wave: &mut Wave) -> Result<(), Fault> {
    needs(wave, "ds_bpermute", Capability::Permute)?;
    each_lane(wave, |wave, lane| Ok(Some((addressed(wave, lane), 1))))
}

/// Operands: the destination, value. Of several senders the highest wins, and with none a lane gets
/// zero.
fn permute(wave: &mut Wave) -> Result<(), Fault> {
    needs(wave, "ds_permute", Capability::Permute)?;
    each_lane(wave, |wave, lane| {
        let mut senders = wave.active().into_iter();
        let sender = senders.rfind(|&sender| addressed(wave, sender) == lane);
        Ok(sender.map(|sender| (sender, 1)))
    })
}
