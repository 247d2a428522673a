//! The types and layouts of arguments.

use bytemuck::{Pod, Zeroable};
use gcnlib::emit::Space;
use gcnlib::sim::{FaultKind, Memory};

use crate::rig::fault_of;
use crate::{assert_says, bare, kernel};

#[test]
fn a_float_does_not_pass_for_an_integer_nor_the_other_way() {
    let ir = "define i32 @f(i32 %n, <2 x float> %v) { ret i32 %n }";
    let program = bare("gfx900", ir).compile(["f"]).unwrap();
    let call = || program.call("f");
    assert_eq!(call().all(2).all([1f32; 2]).run::<i32>().unwrap(), [2]);
    call().all(2u32).all_of(&[0u8; 8]).run::<()>().unwrap();
    assert_says(
        call().all(2f32).all([1f32; 2]).run::<()>(),
        "argument 1 is given as f32, and takes integers of 32 bits",
    );
    for wrong in [
        call().each(&[2f32]).all([1f32; 2]),
        call().all(2).all([1; 2]),
        call().all(2).all_of(&[1; 2]),
        call().all(2).all(1f64),
        call().local(4).all([1f32; 2]),
    ] {
        fault_of(wrong.launch::<()>(&mut Memory::new()), FaultKind::BadLaunch);
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Scale {
    tag: u8,
    padding: [u8; 7],
    factor: f64,
}

#[test]
fn a_structure_and_a_padded_vector_pass_as_they_lie_in_memory() {
    let source = "typedef struct { uchar tag; double factor; } Scale;
        kernel void k(global double *out, Scale s, float3 v) { s.tag++; *out = s.tag + s.factor * v.z; }";
    let scale = Scale {
        tag: 2,
        padding: [0xff; 7],
        factor: 0.5,
    };
    for level in ["-O0", "-O2"] {
        let program = kernel("gfx900", level, source);
        let mut memory = Memory::new();
        let out = memory.allocate(Space::Global, &[0f64]).unwrap();
        let address = memory.allocate(Space::Constant, &[scale]).unwrap();
        let call = || program.call("k").all(out);
        for (call, expected) in [
            (call().all(scale).all([0f32, 0.0, 8.0, 0.0]), 7.0),
            (call().all(address).all([0f32, 0.0, 4.0]), 5.0),
        ] {
            call.launch::<()>(&mut memory).unwrap();
            assert_eq!(memory.read::<f64>(out, 1).unwrap(), [expected]);
        }
        assert_says(
            call()
                .all([0u8; 9])
                .all([0f32; 3])
                .run_in::<()>(&mut memory),
            "argument 2 has 9 bytes, not 1 times 16",
        );
    }
}
