//! The texture unit's instructions, and those that find a place on a cube.

use bytemuck::Pod;

use super::{Lane, Operands, Operation, base};
use crate::sim::texture::cube::{self, Projection};
use crate::sim::texture::{Instruction, OperandList};

pub(super) fn find(name: &str) -> Option<Operation> {
    let part: fn(Projection) -> f32 = match base(name) {
        "amdgcn.cubeid" => |it| it.face as f32,
        "amdgcn.cubesc" => |it| it.s,
        "amdgcn.cubetc" => |it| it.t,
        "amdgcn.cubema" => |it| it.major,
        _ => return Instruction::parse(name.strip_prefix("amdgcn.")?).map(texture),
    };
    Some(Operation::lane(move |_, op| {
        op.set(part(cube::project([0, 1, 2].map(|axis| op.get(axis)))))
    }))
}

impl OperandList for Operands<'_> {
    #[inline(always)]
    fn bytes(&self, index: usize) -> &[u8] {
        Operands::bytes(self, index)
    }

    #[inline(always)]
    fn get<T: Pod>(&self, index: usize) -> T {
        Operands::get(self, index)
    }
}

fn texture(instruction: Instruction) -> Operation {
    let execute = move |lane: &Lane, op: &mut Operands| {
        let lanes = instruction.execute(lane.gpu(), lane.descriptors, &lane.memory, op)?;
        op.set_from(bytemuck::bytes_of(&lanes))
    };
    if !instruction.is_plain_sample() {
        return Operation::lane(execute);
    }
    Operation::lane(move |lane, op| {
        if let Ok(operands) = bytemuck::try_pod_read_unaligned(op.packed())
            && op.result().len() == size_of::<[u32; 4]>()
            && let Some(lanes) =
                instruction.sample_plainly(lane.gpu(), lane.descriptors, &lane.memory, operands)?
        {
            return op.set(lanes);
        }
        execute(lane, op)
    })
}
