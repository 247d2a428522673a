//! Numbers and arrays as arguments.

use half::f16;

use crate::files::{assert_prints, load, npy, npy_in_order, with_kernel};

const ADD_INDEX: &str =
    "kernel void k(global float *x) { x[get_global_id(0)] += 10 * get_global_id(0); }";

#[test]
fn either_order_and_byte_order_is_seen_in_c_order() {
    let sandbox = with_kernel(ADD_INDEX);
    let by_columns = [0f32, 3.0, 1.0, 4.0, 2.0, 5.0];
    let big_endian = by_columns.map(f32::to_be_bytes);
    for file in [
        npy("'<f4'", "(2, 1, 3)", &[0f32, 1.0, 2.0, 3.0, 4.0, 5.0]),
        npy_in_order("True", "'<f4'", "(2, 1, 3)", &by_columns),
        npy_in_order("True", "'>f4'", "(2, 1, 3)", &big_endian),
    ] {
        sandbox.write("x.npy", file);
        let line = "k.cl --global 6 x.npy --save x=y.npy --print 1";
        assert_prints(&sandbox, line, "0,11,22\n33,44,55\n");
        let values = vec![0f32, 11.0, 22.0, 33.0, 44.0, 55.0];
        assert_eq!(
            load(&sandbox, "y.npy"),
            ("'<f4'".into(), vec![2, 1, 3], values)
        );
    }
}

#[test]
fn numbers_of_every_kind() {
    let sandbox = with_kernel(
        "kernel void k(global half *h, global uchar *mask, global long *n, half a, long b, int c) {
            h[0] *= a; mask[1] = !mask[0]; *n += b * c;
        }",
    );
    sandbox.write("h.npy", npy("'<f2'", "(1,)", &[f16::from_f32(1.5)]));
    sandbox.write("mask.npy", npy("'|b1'", "(2,)", &[0u8, 0]));
    sandbox.write("n.npy", npy("'<i8'", "()", &[1i64]));
    sandbox.write("c.npy", npy("'>i4'", "()", &[2i32.to_be()]));
    let line = "k.cl h.npy mask.npy n.npy -.5 -5000000000 c.npy --global 1 \
                --print h --print mask --save n=n.npy --save mask=mask.npy";
    assert_prints(&sandbox, line, "h:\n-0.75\nmask:\n0,1\n");
    assert_eq!(
        load(&sandbox, "n.npy"),
        ("'<i8'".into(), vec![], vec![-9_999_999_999i64])
    );
    assert_eq!(
        load(&sandbox, "mask.npy"),
        ("'|b1'".into(), vec![2], vec![0u8, 1])
    );
}

#[test]
fn vectors_are_the_last_axis() {
    let sandbox = with_kernel(
        "kernel void k(global float3 *p, global float2 *z, global int4 *out) {
            size_t i = get_global_id(0);
            p[i] = p[i].zyx; z[i] = z[i].yx; out[i] = (int4)(i, 1, 2, 3);
        }",
    );
    sandbox.write(
        "p.npy",
        npy("'<f4'", "(2, 3)", &[1f32, 2.0, 3.0, 4.0, 5.0, 6.0]),
    );
    sandbox.write(
        "z.npy",
        npy(
            "'>c8'",
            "(2,)",
            &[1f32, 2.0, 3.0, 4.0].map(f32::to_be_bytes),
        ),
    );
    let line = "k.cl --global 2 p.npy z.npy zeros:2 --save p=p.npy --save z=z.npy --print out";
    assert_prints(&sandbox, line, "0,1,2,3\n1,1,2,3\n");
    let turned = vec![3f32, 2.0, 1.0, 6.0, 5.0, 4.0];
    assert_eq!(
        load(&sandbox, "p.npy"),
        ("'<f4'".into(), vec![2, 3], turned)
    );
    assert_eq!(
        load(&sandbox, "z.npy"),
        ("'<c8'".into(), vec![2], vec![2f32, 1.0, 4.0, 3.0])
    );
    sandbox.fails(
        "gcnlib run k.cl --global 2 p.npy p.npy zeros:2",
        &["argument 2, p.npy: it is float32 of shape (2, 3), not float32 with a last axis of 2"],
    );
}

#[test]
fn records_are_structures() {
    let sandbox = with_kernel(
        "typedef struct { short a; int b; } Pair;
        kernel void k(global Pair *p, global Pair *q) { q[1] = p[0]; p[0].b += p[0].a; }",
    );
    let padded = "[('a', '<i2'), ('', '|V2'), ('b', '>i4')]";
    sandbox.write("p.npy", npy(padded, "(1,)", &[2, 5i32.to_be()]));
    sandbox.ok("gcnlib run k.cl --global 1 p.npy zeros:2 --save p=p.npy --save q=q.npy");
    assert_eq!(load::<i32>(&sandbox, "p.npy").2, [2, 7]);
    assert_eq!(
        load(&sandbox, "q.npy"),
        ("'|V8'".into(), vec![2], vec![0, 0, 2, 5])
    );
    sandbox.write(
        "packed.npy",
        npy("[('a', '<i2'), ('b', '<i4')]", "(4,)", &[0u8; 24]),
    );
    sandbox.fails(
        "gcnlib run k.cl --global 1 packed.npy zeros:2",
        &["align=True"],
    );
}

#[test]
fn a_wrong_argument_gets_the_list_of_parameters() {
    let sandbox = with_kernel("kernel void k(global float *x, int2 n, local int *l) {}");
    sandbox.write("doubles.npy", npy("'<f8'", "(1,)", &[0f64]));
    sandbox.write("short.npy", npy("'<f4'", "(1000000000,)", &[0f32]));
    sandbox.write("huge.npy", npy("'<f4'", "(100000, 100000)", &[0f32]));
    sandbox.write("objects.npy", npy("'|O'", "(1,)", &[0u8]));
    sandbox.write("text.npy", "1 2 3");
    for (arguments, cause) in [
        ("zeros:1", "k takes 3 arguments, not 1"),
        (
            "doubles.npy 1,2 local:4",
            "float64 of shape (1,), not float32; convert it",
        ),
        ("short.npy 1,2 local:4", "cut short"),
        ("huge.npy 1,2 local:4", "less than 4 GiB"),
        ("zeros:99999999999999999999 1,2 local:4", "less than 4 GiB"),
        ("zeros:-1 1,2 local:4", "'-1' is no size"),
        ("objects.npy 1,2 local:4", "Python objects"),
        ("text.npy 1,2 local:4", "neither a .npy array nor a PNG"),
        ("none.npy 1,2 local:4", "none.npy: No such file"),
        (
            "zeros:1 1 local:4",
            "argument 2, 1: it has 1 value, and int2 has 2",
        ),
        ("zeros:1 1,0.5 local:4", "'0.5' is not a number of type int"),
        ("zeros:1 1,2 4", "it is not local:BYTES"),
    ] {
        let listed = [
            "1  float* x  zeros:N, or FILE.npy of float32",
            "3  int* l    local:BYTES",
        ];
        let line = format!("gcnlib run k.cl --global 1 {arguments}");
        sandbox.fails(&line, &[&[cause], &listed[..]].concat());
    }
}

#[test]
fn vectors_and_structures_by_value() {
    let sandbox = with_kernel(
        "typedef struct { int a; float b; } Pair;
        kernel void k(global float3 *x, float3 v, Pair p, global int *none) { x[1] = v * p.a + p.b + !none; }",
    );
    sandbox.write(
        "p.npy",
        npy("[('a', '<i4'), ('b', '<f4')]", "()", &[2, 0.5f32.to_bits()]),
    );
    let line = "k.cl --global 1 zeros:2 -1,-inf,3 p.npy null --print x";
    assert_prints(&sandbox, line, "0,0,0\n-0.5,-inf,7.5\n");
}
