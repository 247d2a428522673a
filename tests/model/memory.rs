//! Accesses that a kernel must not make, each beside one that it may.

use gcnlib::emit::Space;
use gcnlib::sim::{Grid, Memory, Program};

use crate::{assert_says, bare, kernel};

/// `f` loads an `int` through a global pointer.
fn loader() -> Program {
    let ir = "define i32 @f(ptr addrspace(1) %p) {
        %x = load i32, ptr addrspace(1) %p, align 4
        ret i32 %x
    }";
    bare("gfx900", ir).compile(["f"]).unwrap()
}

#[test]
fn stray_accesses_are_caught() {
    let program = loader();
    let mut memory = Memory::new();
    let [global, local, constant] = [Space::Global, Space::Local, Space::Constant]
        .map(|space| memory.allocate(space, &[5u32, 6]).unwrap());
    let mut read = |address| program.call("f").all(address).run_in::<u32>(&mut memory);
    assert_eq!(read(global + 4).unwrap(), [6]);
    assert_says(read(global + 8), "out of bounds of a global buffer of 8");
    assert_says(read(global + 2), "alignment of 4");
    assert_says(read(local), "address space 1");
    assert_says(
        read(constant + 8),
        "out of bounds of a constant buffer of 8",
    );
    assert_says(read(4), "there is no buffer at 0x4");
    assert_says(read(u64::MAX - 3), "there is no buffer");
}

#[test]
fn an_access_before_a_buffer_blames_that_buffer() {
    let program = loader();
    let mut memory = Memory::new();
    let buffers = [1, 2, 3].map(|count| {
        let address = memory.allocate(Space::Global, &vec![0u32; count]).unwrap();
        (address, 4 * count)
    });
    for (address, size) in buffers {
        assert_says(
            program
                .call("f")
                .all(address - 4)
                .run_in::<u32>(&mut memory),
            &format!("4 bytes at offset -4 are out of bounds of a global buffer of {size}"),
        );
    }
}

#[test]
fn so_it_does_for_local_and_private_arrays() {
    for space in ["local", "private"] {
        let source = format!(
            "kernel void k(int i, int j) {{
                volatile {space} int a[2], b[3];
                a[i] = 1;
                b[j] = 2;
            }}"
        );
        let program = kernel("gfx1100", "-O2", &source);
        let store = |i: i32, j: i32| program.call("k").all(i).all(j).run::<()>();
        let before = |size| format!("offset -4 are out of bounds of a {space} buffer of {size}");
        store(1, 2).unwrap();
        assert_says(store(-1, 0), &before(8));
        assert_says(store(0, -1), &before(12));
    }
}

#[test]
fn a_kernel_cannot_use_a_freed_buffer() {
    let program = loader();
    let mut memory = Memory::new();
    let freed = memory.allocate(Space::Global, &[5u32]).unwrap();
    let read = |memory: &mut Memory, address| program.call("f").all(address).run_in::<u32>(memory);
    assert_eq!(read(&mut memory, freed).unwrap(), [5]);
    memory.free(freed).unwrap();
    assert_says(read(&mut memory, freed), "has been freed");
    let later = memory.allocate(Space::Global, &[6u32]).unwrap();
    assert_says(read(&mut memory, freed), "has been freed");
    assert_eq!(read(&mut memory, later).unwrap(), [6]);
    assert_says(memory.read::<u32>(freed, 1), "has been freed");
    assert_says(memory.free(freed), "no buffer begins");
}

#[test]
fn a_freed_buffer_is_blamed_up_to_its_end() {
    const BYTES: usize = 4 << 20;
    let mut memory = Memory::new();
    let freed = memory.allocate(Space::Local, &vec![0u8; BYTES]).unwrap();
    memory.allocate(Space::Local, &[0u8]).unwrap();
    memory.free(freed).unwrap();
    assert_says(
        memory.read::<u32>(freed + BYTES as u64 - 4, 1),
        "are in a buffer that has been freed",
    );
}

#[test]
fn the_address_that_was_freed_first_is_given_out_again_when_no_other_is_left() {
    for space in [Space::Global, Space::Local, Space::Private] {
        let mut memory = Memory::new();
        let all: Vec<u64> = std::iter::from_fn(|| memory.allocate(space, &[0u8]).ok()).collect();
        for freed in [all[7], all[2]] {
            memory.free(freed).unwrap();
        }
        assert_eq!(memory.allocate(space, &[1u8]).unwrap(), all[7]);
        assert_eq!(memory.allocate(space, &[2u8]).unwrap(), all[2]);
        assert_eq!(memory.read::<u8>(all[2], 1).unwrap(), [2]);
        assert_says(memory.allocate(space, &[3u8]), "the model has room for");
    }
}

#[test]
fn only_the_host_writes_a_constant_buffer() {
    for statement in [
        "*p = 9",
        "atomic_add(p, 2)",
        "atomic_cmpxchg(p, 7, 9)",
        "__builtin_memset(p, 9, n)",
        "char c[4] = {9}; __builtin_memcpy(p, c, n)",
    ] {
        let source = format!("kernel void k(global int *p, ulong n) {{ {statement}; }}");
        let program = kernel("gfx1100", "-O2", &source);
        let mut memory = Memory::new();
        let [global, constant] =
            [Space::Global, Space::Constant].map(|space| memory.allocate(space, &[0]).unwrap());
        let mut launch = |buffer| {
            memory.write(buffer, &[7]).unwrap();
            let call = program.call("k").all(buffer).all(1u64);
            let outcome = call.grid(Grid::new([1], [1])).run_in::<()>(&mut memory);
            (outcome, memory.read::<i32>(buffer, 1).unwrap()[0])
        };
        assert!(matches!(launch(global), (Ok(_), 9)), "{statement}");
        let (outcome, left) = launch(constant);
        assert_says(outcome, "written at offset 0 of a constant buffer of 4");
        assert_eq!(left, 7, "{statement}");
    }
}

#[test]
fn a_programs_variables_go_with_it() {
    let ir = "@v = addrspace(1) global [1000 x i8] zeroinitializer
        define ptr addrspace(1) @f() { ret ptr addrspace(1) @v }";
    let mut memory = Memory::new();
    let mut bytes_after_a_program = || {
        let program = bare("gfx900", ir).compile(["f"]).unwrap();
        program.call("f").run_in::<()>(&mut memory).unwrap();
        format!("{memory:?}")
    };
    let first = bytes_after_a_program();
    assert!(first.contains("bytes: 1000"), "{first}");
    assert_eq!(bytes_after_a_program(), first);
}

#[test]
fn a_constant_variable_cannot_be_written() {
    let store_to = |space: u32, kind: &str| {
        let ir = format!(
            "@v = addrspace({space}) {kind} i32 1
            define void @f() {{
                store volatile i32 2, ptr addrspacecast (ptr addrspace({space}) @v to ptr)
                ret void
            }}"
        );
        let program = bare("gfx900", &ir).compile(["f"]).unwrap();
        program.call("f").run::<()>()
    };
    store_to(1, "global").unwrap();
    // A `static const` object with a `mutable` member.
    store_to(4, "global").unwrap();
    assert_says(store_to(1, "constant"), "a constant buffer");
    assert_says(store_to(4, "constant"), "a constant buffer");
    assert_says(
        store_to(4, "externally_initialized global"),
        "a constant buffer",
    );
}
