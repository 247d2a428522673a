//! The texture unit's instructions, and those that find a place on a cube.

use bytemuck::Pod;

use super::{Operands, Operation, base};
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
    Operation::lane(move |lane, op| {
        let mut data = [0; 4];
        instruction.execute(lane.gpu(), lane.descriptors, &lane.memory, op, &mut data)?;
        match op.result().len() {
            // A copy of a known size is much the quicker.
            16 => op.set(data),
            _ => op.set_from(bytemuck::bytes_of(&data)),
        }
    })
}
