//! What kernels contain and the library does not.

use gcnlib::emit::Space;
use gcnlib::sim::{Approximation, Memory, Model};
use half::bf16;

use crate::calls::assert_gives;
use crate::rig::{launch, opencl};
use crate::{bare, support};

/// The results of `body`, which makes `%y` of a `%x`.
fn map<X: bytemuck::Pod, Y: bytemuck::Pod>([x, y]: [&str; 2], body: &str, inputs: &[X]) -> Vec<Y> {
    let ir = format!("define {y} @f({x} %x) {{ {body}\n ret {y} %y }}");
    let program = bare("gfx900", &ir).compile(["f"]).unwrap();
    let call = program.call("f").approximating(Approximation::Nearest);
    call.each(inputs).run().unwrap()
}

#[test]
fn frem_is_exact() {
    let inputs = [7.5f32, -7.5, 1e30, 0.25];
    let remainders: Vec<f32> = map(["float"; 2], "%y = frem float %x, 3.0", &inputs);
    assert_eq!(remainders, [1.5, -1.5, 0.0, 0.25]);
    let body = "%y = frem <2 x double> %x, <double 0.5, double -4.0>";
    let remainders: Vec<f64> = map(["<2 x double>"; 2], body, &[[1.75f64, 9.0]]);
    assert_eq!(remainders, [0.25, 1.0]);
}

#[test]
fn bfloat_rounds_once_and_keeps_subnormals() {
    let tie = 1.0 + 2f64.powi(-8);
    let inputs = [tie, tie.next_up(), 2f64.powi(-133), 1e39];
    let body = "%y = fptrunc double %x to bfloat";
    let bits: Vec<u16> = map(["double", "bfloat"], body, &inputs);
    assert_eq!(bits, [0x3f80, 0x3f81, 1, 0x7f80]);

    let all = Vec::from_iter((0..=u16::MAX).map(bf16::from_bits));
    let body = "%square = fmul bfloat %x, %x
        %y = call bfloat @llvm.maxnum.bf16(bfloat %square, bfloat 1.0)";
    let results: Vec<bf16> = map(["bfloat"; 2], body, &all);
    let expected = all
        .iter()
        .map(|&x| bf16::from_f32((x * x).to_f32().max(1.0)));
    assert!(expected.eq(results));
    let passed: Vec<u16> = map(["bfloat"; 2], "%y = freeze bfloat %x", &all);
    assert!((0..=u16::MAX).eq(passed));
}

#[test]
fn hip_computes_with_bf16() {
    let body = "__bf16 sum = 256; for (int i = 0; i < id; i++) sum += (__bf16)1.5f;
        out[id] = sum > (__bf16)258 ? (int)(sum / (__bf16)2) : (int)sum;";
    assert_gives("", body, &[256, 258, 130]);
}

#[test]
fn clangs_generic_builtins() {
    let definitions = "typedef float float4 __attribute__((ext_vector_type(4)));
        int varying(int n) {
            int sum = 0;
            for (int i = 0; i < 4; i++) { volatile int *p = (int *)__builtin_alloca(4); *p = n; sum += *p; }
            return sum;
        }";
    let body = "float x = id + 2.5f; float4 v = {x, 1, 7, -2}; int a[8];
        __builtin_amdgcn_sched_barrier(0);
        switch (id) {
        case 0: out[id] = __builtin_lroundf(x) + 10 * __builtin_lrintf(x); break;
        case 1: out[id] = __builtin_powif(x + 0.5f, 3); break;
        case 2: out[id] = __builtin_elementwise_pow(x - 0.5f, x - 2.0f); break;
        case 3: out[id] = __builtin_reduce_max(v) - __builtin_reduce_min(v); break;
        case 4: out[id] = (long)__builtin_align_down(a + id - 1, 8) % 8 + __builtin_flt_rounds(); break;
        case 5: out[id] = __builtin_expect_with_probability(varying(id), 1, 0.5); break;
        }";
    assert_gives(definitions, body, &[23, 64, 32, 9, 1, 20]);
}

#[test]
fn a_variable_of_a_loops_body_is_given_up_each_time_round() {
    let ir = "target datalayout = \"A5\"
        define i32 @f(i32 %n) {
          entry: br label %loop
          loop:
            %i = phi i32 [0, %entry], [%next, %loop]
            %mark = call ptr addrspace(5) @llvm.stacksave.p5()
            %p = alloca i32, i32 %n, addrspace(5)
            store volatile i32 %i, ptr addrspace(5) %p
            call void @llvm.stackrestore.p5(ptr addrspace(5) %mark)
            %next = add i32 %i, 1
            %more = icmp ult i32 %next, 5000
            br i1 %more, label %loop, label %end
          end: ret i32 %next
        }";
    let program = bare("gfx900", ir).compile(["f"]).unwrap();
    assert_eq!(program.call("f").all(2).run::<i32>().unwrap(), [5000]);
}

#[test]
fn lanes_send_and_compare() {
    let body = "int got = __builtin_amdgcn_ds_permute(4 * (id / 2), 10 + id);
        out[id] = 100 * __builtin_amdgcn_sicmp(id - 2, 0, 40) + got;";
    assert_gives("", body, &[311, 313, 300, 300]);
}

#[test]
fn arrays_and_structures_hold_local_and_private_pointers() {
    let body = "typedef struct { private int *own; local int *shared; int n; } Pair;
        local int *local rows[3];
        int mine = id;
        Pair pairs[2];
        tile[me] = 10 * me;
        if (me == 0) { rows[0] = tile; rows[1] = tile + 1; rows[2] = tile + 2; }
        barrier(CLK_LOCAL_MEM_FENCE);
        pairs[me % 2] = (Pair){&mine, rows[2 - me], sizeof pairs};
        Pair copy = pairs[me % 2];
        out[id] = 1000 * copy.n + *copy.shared + *copy.own;";
    for level in ["-O0", "-O2"] {
        let out = launch(&opencl(level, body), 3, 3).unwrap();
        assert_eq!(out[..3], [24020, 24011, 24002]);
    }
}

#[test]
fn a_shuffle_on_which_the_hosts_back_end_would_not_end() {
    const MASK: [u64; 16] = [12, 8, 1, 7, 10, 7, 3, 4, 13, 9, 1, 2, 3, 0, 1, 9];
    let source = format!(
        "kernel void k(global double8 *b, global double8 *a, global double16 *out) {{
            *out = shuffle2(*a, *b, (ulong16)({}));
        }}",
        MASK.map(|lane| lane.to_string()).join(",")
    );
    // Recording coverage would break the chain.
    let target = support::target("gfx1100");
    let model = Model::new(&target).link(support::model::opencl(&target, &source, &["-O2"]));
    let program = model
        .link_library(support::library_dir())
        .unwrap()
        .compile(["k"])
        .unwrap();
    let mut memory = Memory::new();
    let lanes = Vec::from_iter((0..16).map(f64::from));
    let [both, out] = [(); 2].map(|()| memory.allocate(Space::Global, &lanes).unwrap());
    let call = program.call("k").all(both + 64).all(both).all(out);
    call.launch::<()>(&mut memory).unwrap();
    assert_eq!(
        memory.read::<f64>(out, 16).unwrap(),
        MASK.map(|lane| lane as f64)
    );
}
