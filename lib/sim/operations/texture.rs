//! The texture unit's instructions, and those that find a place on a cube.

use super::{Operation, base};
use crate::sim::texture::Instruction;
use crate::sim::texture::cube::{self, Projection};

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

fn texture(instruction: Instruction) -> Operation {
    Operation::lane(move |lane, op| {
        let data = instruction.execute(lane.gpu(), &lane.memory, &mut op.all())?;
        op.set_from(&data)
    })
}
