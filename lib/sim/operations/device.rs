//! Clocks, interrupts and global wave sync.

use super::{Operation, Wave, base};
use crate::sim::Fault;

const CYCLES_IN_TICK: u64 = 16;

/// The messages of `s_sendmsg` that have a model.
const INTERRUPT: u32 = 1;
const GET_REALTIME: u32 = 131;

fn clock(rate: u64) -> Operation {
    Operation::wave(move |wave| {
        let now = wave.hardware.tick() * rate;
        wave.broadcast(&now.to_le_bytes())
    })
}

/// These instructions take their operands from the lowest active lane.
fn scalar(wave: &Wave, operand: usize) -> u32 {
    wave.get(wave.active()[0], operand)
        .expect("the lane is active")
}

/// Whether the intrinsic `name` works on a part of the GPU that all groups share.
pub(in crate::sim) fn uses_hardware(name: &str) -> bool {
    find(name).is_some()
}

pub(super) fn find(name: &str) -> Option<Operation> {
    Some(match base(name) {
        "readcyclecounter" | "amdgcn.s.memtime" => clock(CYCLES_IN_TICK),
        "readsteadycounter" | "amdgcn.s.memrealtime" => clock(1),
        "amdgcn.s.sendmsg" | "amdgcn.s.sendmsg.rtn" => {
            Operation::wave(|wave| match scalar(wave, 0) {
                INTERRUPT => {
                    let event = scalar(wave, 1);
                    wave.hardware.interrupts.push(event);
                    Ok(())
                }
                GET_REALTIME => {
                    let now = wave.hardware.tick();
                    wave.broadcast(&now.to_le_bytes())
                }
                other => Err(Fault::no_model(format!("the message {other} has no model"))),
            })
        }
        "amdgcn.ds.gws.init" => Operation::wave(|wave| {
            let [others, resource] = [0, 1].map(|operand| scalar(wave, operand));
            wave.hardware.set_up_barrier(resource, others);
            Ok(())
        }),
        "amdgcn.ds.gws.barrier" => Operation::Gate(Box::new(|wave, name| {
            let [others, resource] = [0, 1].map(|operand| scalar(wave, operand));
            wave.hardware.pass_barrier(resource, others, name)
        })),
        _ => return None,
    })
}
