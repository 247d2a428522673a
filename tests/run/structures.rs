//! Which arrays pass for structures.

use crate::files::{assert_prints, npy, with_kernel};
use crate::hip::with_program;

const PAIR: &str = "typedef struct { int a; float b; } Pair;
    kernel void pointer(global Pair *p, global float *x) { *x = p->a + p->b; }
    kernel void value(Pair p, global float *x) { *x = p.a + p.b; }";

#[test]
fn members_must_have_their_types_at_their_offsets() {
    let sandbox = with_kernel(PAIR);
    let values = [2, 0.5f32.to_bits()];
    for kernel in ["pointer", "value"] {
        let run = format!("k.cl --global 1 --kernel {kernel} p.npy 0 --print x");
        for (descr, shape) in [
            ("[('x', '<i4'), ('y', '<f4')]", "(1,)"),
            ("'|u1'", "(8,)"),
            ("'|V8'", "(1,)"),
        ] {
            sandbox.write("p.npy", npy(descr, shape, &values));
            assert_prints(&sandbox, &run, "2.5\n");
        }
        for (descr, shape, cause) in [
            ("'<f8'", "(1,)", "a needs int32 at offset 0"),
            ("'<i4'", "(2,)", "b needs float32 at offset 4"),
            ("[('b', '<f4'), ('a', '<i4')]", "(1,)", "a needs int32"),
            ("[('a', '<i4'), ('', '|V4')]", "(1,)", "b needs float32"),
        ] {
            sandbox.write("p.npy", npy(descr, shape, &values));
            sandbox.fails(&format!("gcnlib run {run}"), &[cause]);
        }
    }
}

#[test]
fn members_within_members_are_compared() {
    let sandbox = with_kernel(
        "typedef struct { float x, y; } Point;
        typedef struct { float3 v; Point ends[2]; short m[2][2]; union { int i; float f; } u; } Line;
        kernel void k(global Line *l, global Point *p) {}",
    );
    sandbox.write("p.npy", npy("'<f4'", "(3, 2)", &[0f32; 6]));
    let write = |y: &str| {
        let descr = format!(
            "[('v', '<f4', (3,)), ('', '|V4'), ('e', [('x', '<f4'), ('y', '{y}')], (2,)), \
             ('m', '<i2', (2, 2)), ('u', '<u8')]"
        );
        sandbox.write("l.npy", npy(&descr, "(1,)", &[0u8; 48]));
    };
    let run = "gcnlib run k.cl --global 1 l.npy p.npy";
    write("<f4");
    sandbox.ok(run);
    write("<i4");
    sandbox.fails(run, &["ends[0].y needs float32 at offset 20"]);
}

#[test]
fn two_raw_bytes_are_a_bfloat16_only_for_one() {
    let source = "#include <hip/hip_runtime.h>
        struct Base { unsigned char a; };
        struct Two : Base { static int count; unsigned char b; };
        __global__ void k(Two *made, Two *given, __bf16 *h) { made->a = 1; made->b = 2; }";
    let Some((sandbox, headers)) = with_program(source) else {
        return;
    };
    sandbox.write("v.npy", npy("'|V2'", "(1,)", &[0x3fc0u16]));
    let line =
        format!("k.hip --global 1 zeros:1 v.npy v.npy --print 1 --print 2 --print 3 {headers}");
    assert_prints(&sandbox, &line, "1:\n0x1,0x2\n2:\n0xc0,0x3f\n3:\n1.5\n");
}

#[test]
fn headers_in_latin_1_and_of_python_2_are_read() {
    let sandbox = with_kernel(PAIR);
    let run = "k.cl --global 1 --kernel pointer p.npy 0 --print x";
    let mut file = npy(
        "[('gr?n', '<i4'), ('2L', '<f4')]",
        "(1L, 1L)",
        &[2, 0.5f32.to_bits()],
    );
    *file.iter_mut().find(|byte| **byte == b'?').unwrap() = b'\xfc';
    sandbox.write("p.npy", file);
    assert_prints(&sandbox, &format!("{run} --save p=q.npy"), "2.5\n");
    let header = npyz::NpyHeader::from_reader(&sandbox.read("q.npy")[..]).unwrap();
    let npyz::DType::Record(fields) = header.dtype() else {
        panic!("it is no record");
    };
    assert_eq!([&fields[0].name, &fields[1].name], ["grün", "2L"]);
    sandbox.write("p.npy", npy("'<f4'", "(1,,", &[0f32]));
    sandbox.fails(&format!("gcnlib run {run}"), &["its header is damaged"]);
}
