//! Reads of local memory that nothing wrote, and of heap blocks that were freed.

use gcnlib::sim::{Access, FaultKind};

use crate::rig::{fault_of, hip, launch, opencl};

const BARRIER: &str = "barrier(CLK_LOCAL_MEM_FENCE);";

#[test]
fn each_group_must_write_what_it_reads() {
    let kernel = |writers: &str| {
        let body = format!("if ({writers}) tile[me] = me; {BARRIER}\nout[id] = tile[31 - me];");
        opencl("-O0", &body)
    };
    assert_eq!(launch(&kernel("me < 32"), 64, 32).unwrap()[32], 31);
    let fault = fault_of(
        launch(&kernel("id < 63"), 64, 32),
        FaultKind::UnwrittenLocalMemory,
    );
    assert_eq!(fault.work_item().unwrap().global_id, [32, 0, 0]);
    assert_eq!(fault.location().unwrap().line, 2);
}

#[test]
fn only_a_use_of_the_value_is_a_fault() {
    let start = "float kept[2]; kept[me % 2] = sin(fmax(tile[me], 1.0f)) + 1; \
        tile[100 + me] = kept[me % 2]; int x = tile[100 + me];\n";
    let run = |end: &str| launch(&opencl("-O0", &[start, end].concat()), 4, 4);
    for harmless in [
        "if (id > 100) out[id] = x;",
        "out[id] = select(x, 1, 1);",
        "if (me == 0) x = 3; out[id] = sub_group_broadcast(x, 0);",
        "tile[100 + me] = 1; out[id] = tile[100 + me];",
    ] {
        run(harmless).unwrap();
    }
    for using in [
        "out[id] = x;",
        "if (x == 5) out[id] = 1;",
        "out[id] = out[x & 1];",
        "vstore2((int2)(x, x), id, out);",
        "atomic_add(out, x);",
        "if (me == 0) x = 3; x = sub_group_reduce_add(x); if (me == 0) *out = x;",
        "if (me != 2) x = 3; out[id] = sub_group_broadcast(x, 2);",
        "__builtin_memcpy(out + id, kept + me % 2, 1 + me);",
    ] {
        let fault = fault_of(run(using), FaultKind::UnwrittenLocalMemory);
        assert_eq!(fault.location().unwrap().line, 1);
        let report = fault.to_string();
        let (_, used) = report.split_once("its value is used at").unwrap();
        assert!(used.contains("kernel.cl:2:"), "{report}");
    }
}

#[test]
fn an_atomic_reads_too() {
    let kernel = |start: &str| {
        opencl(
            "-O0",
            &format!("{start} {BARRIER} atomic_inc(tile); {BARRIER} out[id] = *tile;"),
        )
    };
    launch(&kernel("if (me == 0) *tile = 0;"), 8, 8).unwrap();
    launch(&kernel("atomic_xchg(tile, 0);"), 8, 8).unwrap();
    let fault = fault_of(launch(&kernel(""), 8, 8), FaultKind::UnwrittenLocalMemory);
    assert_eq!(fault.access(), Some(Access::Update));
}

#[test]
fn a_value_may_be_written_part_by_part_and_read_with_its_padding() {
    let body = "typedef struct { char tag; long value; } Record;
        local int4 vectors[8], pairs[8];
        local Record records[8];
        vectors[me].y = 1;
        pairs[me].zw = 2;
        records[me].value = 3;
        Record copy = records[me];
        out[id] = vectors[me].y + pairs[me].w + copy.value;";
    assert_eq!(launch(&opencl("-O0", body), 8, 8).unwrap()[..8], [6; 8]);
}

#[test]
fn so_may_a_bit_field() {
    let body =
        "static __attribute__((shared)) Bits bits[8]; bits[id].high = 3; out[id] = bits[id].high;";
    let program = hip(22, "-O0", "struct Bits { int low : 4, high : 4; };", body);
    assert_eq!(launch(&program, 8, 8).unwrap()[..8], [3; 8]);
}

#[test]
fn an_unwritten_private_variable_holds_garbage() {
    for (ty, lane) in [("int", ""), ("float", ""), ("float2", ".y")] {
        let body = format!("{ty} x; if (out[1]) x = 5; *out = as_int(x{lane});");
        let out = launch(&opencl("-O0", &body), 1, 1).unwrap();
        assert_eq!(out[0] as u32, 0xcdcd_cdcd, "{ty}");
    }
}

/// Each work-item makes three blocks in turn, and treats each as `ending` says.
fn with_blocks(ending: &str) -> gcnlib::sim::Program {
    let body = format!(
        "for (int i = 0; i < 3; i++) {{
            unsigned long block = __ockl_dm_alloc(24);
            int *p = (int *)block;
            p[5] = id;
            {ending}
        }}"
    );
    hip(22, "-O0", "", &body)
}

#[test]
fn a_heap_block_ends_when_it_is_freed() {
    let [read, free] = ["out[id] = p[5];", "__ockl_dm_dealloc(block);"];
    let out = launch(&with_blocks(&[read, free].concat()), 128, 64).unwrap();
    assert_eq!(out[..128], Vec::from_iter(0..128));
    for (ending, words) in [
        (
            [free, read],
            "4 bytes at offset 20 are in a heap block of 24 that has been freed",
        ),
        ([free, free], "a heap block of 24 bytes is freed twice"),
    ] {
        let outcome = launch(&with_blocks(&ending.concat()), 128, 64);
        let report = fault_of(outcome, FaultKind::UseAfterFree).to_string();
        assert!(report.contains(words), "{report}");
    }
}
